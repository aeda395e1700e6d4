"""Ungraded checks for the notebook in which the student builds the model from scratch."""

from grader.scratch.checking import check_step, ready, show_step, table_was_read

__all__ = ["check_step", "ready", "show_step", "table_was_read"]
