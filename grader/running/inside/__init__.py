"""What runs beside the student's code. Nothing that it reports is trusted."""
