"""Input past a limit gets a clear refusal, and no file at all makes the intake raise."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.intake.submission import read_submission
from grader.lms.files import HandedFile, NotRead
from tests.classroom.notebooks import Notebooks, code_cell, handed, notes, write_files
from tests.lms_samples import zipped


def never_read():
    raise AssertionError("It should have been refused by its size.")


def locked():
    raise NotRead("{file} is protected by a password.", "elsewhere")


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
        (lambda: handed({"a.ipynb": b'{"cells": [' + b"{}," * 2**21}), "more values than"),
        (lambda: handed({"a.ipynb": b'{"cells": [], "x": [' + b"[]," * 2**21}), "more values than"),
        (lambda: handed({"a.zip": nested(3)}), "a zip inside 3 others"),
        (lambda: handed({"a.zip": b"PK\3\4 cut"}), "a.zip is damaged"),
        (lambda: [HandedFile("a.zip", 0, locked)], "a.zip is protected by a password"),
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


@pytest.mark.parametrize("folders", ["a/" * 30_000, " " * 60_000, ("я" * 100 + "/") * 300])
def test_any_path_in_a_zip_becomes_one_that_can_be_created(folders, tmp_path):
    content = Notebooks()["01_sigmoid.ipynb"]
    archive = zipped({f"{folders}01_sigmoid.ipynb": json.dumps(content)})
    (work,) = read_submission(handed({"a.zip": archive})).works
    assert work.lessons == ["01_sigmoid"]
    assert len(work.path.encode()) < 1000
    write_files({work.path: b""}, tmp_path)


def test_commas_in_printed_text_are_not_values():
    work = Notebooks().only(1)
    work.cell("ex02")["outputs"] = [{"output_type": "stream", "text": '{"a", [' * 10**6}]
    assert notes(read_submission(handed(work.files()))) == ""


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
