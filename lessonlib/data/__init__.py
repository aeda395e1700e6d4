"""The course's data sets, and a reader for tables of one's own."""

from lessonlib.data.sets import (
    Dataset,
    blobs,
    breast_cancer,
    imbalanced,
    rings,
    study_hours,
    tumour_sizes,
    xor,
)

__all__ = [
    "Dataset",
    "blobs",
    "breast_cancer",
    "imbalanced",
    "rings",
    "study_hours",
    "tumour_sizes",
    "xor",
]
