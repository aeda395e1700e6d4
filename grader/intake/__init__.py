"""From whatever was handed in to the cells that hold a student's work."""
