"""Input past a limit gets a clear refusal, and no file at all makes the intake raise."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake.submission import read_submission
from grader.lms.files import HandedFile
from tests.classroom.notebooks import Notebooks, code_cell, handed, notes
from tests.lms_samples import zipped


def never_read():
    raise AssertionError("It should have been refused by its size.")


def notebook(*cells):
    return json.dumps({"cells": cells}).encode()


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)}) if depth else zipped({})


@pytest.mark.parametrize(
    ("files", "refusal"),
    [
        (lambda: [HandedFile("a.ipynb", 51 * 2**20, never_read)], "larger than the limit of 50 MB"),
        (lambda: handed({"a.ipynb": notebook(*[{}] * 2001)}), "more cells than the limit of 2000"),
        (lambda: handed({"a.ipynb": notebook(code_cell("1" * 2_000_001))}), "more code than"),
        (lambda: handed({"a.ipynb": b"[" * 10**6}), "nested far deeper"),
        (lambda: handed({"a.zip": nested(3)}), "a zip inside 3 others"),
        (lambda: handed({"a.zip": b"PK\3\4 cut"}), "a.zip could not be opened"),
        (lambda: handed({"a.rar": b"Rar!"}), "Only zip archives"),
    ],
)
def test_one_file_is_refused_and_the_rest_is_read(files, refusal):
    submission = read_submission(files() + handed(Notebooks().only(1).files()))
    assert refusal in notes(submission)
    assert [work.lessons for work in submission.works] == [["01_sigmoid"]]


@pytest.mark.parametrize(
    ("files", "refusal"),
    [
        (lambda: handed({"a.zip": zipped({f"{n}.py": b"" for n in range(10_001)})}), "more files"),
        (lambda: handed({f"{n}.ipynb": b"{}" for n in range(101)}), "more notebooks"),
        (lambda: [HandedFile(f"{n}.ipynb", 40 * 2**20, bytes) for n in range(13)], "500 MB"),
    ],
)
def test_the_submission_is_refused(files, refusal):
    submission = read_submission(files())
    assert refusal in notes(submission)
    assert submission.works == []


KEYS = st.sampled_from(["cells", "source", "cell_type", "metadata", "nbgrader", "grade_id", "id"])
TEXTS = st.sampled_from(["code", "ex02_p = 1", "start(student='\\N')", "\ud800", "ex17_words"])
JSON = st.recursive(
    st.none() | st.integers() | TEXTS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)
)


@given(st.lists(st.dictionaries(KEYS, JSON) | JSON), JSON)
def test_any_json_is_read_as_text_that_can_be_saved(cells, metadata):
    data = json.dumps({"cells": cells, "metadata": metadata}).encode()
    (work,) = read_submission(handed({"a.ipynb": data})).works
    for text in [*(cell.source for cell in work.cells), *work.words.values()]:
        assert text.encode().decode() == text
