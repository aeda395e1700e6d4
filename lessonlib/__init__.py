"""The maths, data, figures and widgets of the lesson."""
