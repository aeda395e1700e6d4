"""The course's data sets, and a reader for tables of one's own."""

from lessonlib.data.sets import (
    Dataset,
    blobs,
    breast_cancer,
    imbalanced,
    rings,
    sample_table,
    study_hours,
    tumour_sizes,
    xor,
)
from lessonlib.data.spreadsheet import SpreadsheetError
from lessonlib.data.table import Table, TableWarning, read_table

__all__ = [
    "Dataset",
    "SpreadsheetError",
    "Table",
    "TableWarning",
    "blobs",
    "breast_cancer",
    "imbalanced",
    "read_table",
    "rings",
    "sample_table",
    "study_hours",
    "tumour_sizes",
    "xor",
]
