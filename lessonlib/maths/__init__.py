"""The formulas of the course, in NumPy alone. `lessonlib` exports them."""
