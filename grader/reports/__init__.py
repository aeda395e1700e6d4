"""What grading hands back: the table of grades, each student's feedback, the class report."""

from grader.reports.class_report import report_page
from grader.reports.feedback import feedback_page
from grader.reports.feedback_zip import write_feedback_zip
from grader.reports.grades import write_grades

__all__ = ["feedback_page", "report_page", "write_feedback_zip", "write_grades"]
