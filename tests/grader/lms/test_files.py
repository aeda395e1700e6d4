import io
import os
import stat
import struct
import tracemalloc
from itertools import product
from pathlib import PurePosixPath, PureWindowsPath
from zipfile import ZIP_BZIP2, ZipFile, ZipInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import UserError
from grader.lms import files
from grader.lms.downloads import open_download
from grader.lms.files import files_in_folder, files_in_zip
from grader.lms.names import dos_code_page, safe_id, safe_path
from tests.lms_samples import zipped


def listed(data):
    return {file.path: file for file in files_in_zip(ZipFile(io.BytesIO(data)))}


def without_flag(names, encoding):
    """A zip whose names are in `encoding`, as tools write it that set no UTF-8 flag."""
    raw = [name.encode(encoding) for name in names]
    stand_ins = [chr(65 + index) * len(name) for index, name in enumerate(raw)]
    data = zipped(dict.fromkeys(stand_ins, b"x"))
    for stand_in, name in zip(stand_ins, raw, strict=True):
        data = data.replace(stand_in.encode(), name)
    return data


def with_header_field(data, offset, layout, value):
    """The zip with a field of its first central directory record changed."""
    changed = bytearray(data)
    struct.pack_into(layout, changed, data.index(b"PK\x01\x02") + offset, value)
    return bytes(changed)


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Иванов Пётр/работа.ipynb"], "utf-8"),
        (["Иванов Пётр/работа.ipynb", "Ян/отчётfinal.zip"], "cp866"),
        (["Ян Ли/01.ipynb"], "cp866"),
        (["рад/01.ipynb", "Иванов/01.ipynb"], "cp866"),  # the first alone is also valid UTF-8
        (["Müller/Größe.ipynb", "José/01.ipynb"], "cp850"),
    ],
)
def test_names_without_the_utf8_flag(names, encoding):
    archive = ZipFile(io.BytesIO(without_flag(names, encoding)))
    code_page = dos_code_page(None, "en" if encoding == "cp850" else "ru")
    assert {file.path for file in files_in_zip(archive, code_page)} == set(names)


def test_a_download_says_which_code_page_it_assumed(tmp_path):
    def opened(saved_as, **options):
        (tmp_path / "class.zip").write_bytes(without_flag(["Ян/a.ipynb", "Ли/a.ipynb"], saved_as))
        with open_download(tmp_path / "class.zip", **options) as download:
            return {hand_in.student_id for hand_in in download.hand_ins}, download.notes

    ids, (note,) = opened("cp866", lang="ru")
    assert ids == {"Ян", "Ли"} and "cp866" in note and "--encoding" in note
    for saved_as, option in product(["cp866", "utf-8"], ["cp866", "windows-1251"]):
        assert opened(saved_as, encoding=option) == (ids, [])
    with pytest.raises(UserError, match="not the name of an encoding"):
        opened("cp866", encoding="klingon")


def test_debris_is_left_out(tmp_path):
    debris = ["__MACOSX/a/._x.ipynb", "a/.DS_Store", "a/.ipynb_checkpoints/x.ipynb", "Thumbs.db"]
    debris += ["a/venv/lib/site-packages/y.ipynb", "a/~$notes.docx"]
    content = dict.fromkeys([*debris, "a/x.ipynb", ". Ann/x.ipynb"], b"x")
    ZipFile(io.BytesIO(zipped(content))).extractall(tmp_path)
    assert list(listed(zipped(content))) == [". Ann/x.ipynb", "a/x.ipynb"]
    assert [file.path for file in files_in_folder(tmp_path)] == [". Ann/x.ipynb", "a/x.ipynb"]


@given(st.text(st.sampled_from("./\\:aЯ \x00\n*") | st.characters()))
def test_a_safe_path_stays_inside_on_every_system(text):
    for kind in (PurePosixPath, PureWindowsPath):
        path = kind(safe_path(text))
        assert path.parts and not path.anchor and ".." not in path.parts
        assert not any(part.endswith((".", " ")) for part in path.parts)
    assert safe_path(safe_path(text)) == safe_path(text)


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_every_entry_can_be_written_and_none_is_lost(tmp_path):
    names = ["../a", "/etc/a", "C:\\a", "b/../../a", "x.ipynb", "x.ipynb", "d", "d/e", "NUL.txt"]
    names += ["я" * 300 + "1.ipynb", "я" * 300 + "2.ipynb"]
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for index, name in enumerate(names):
            archive.writestr(name, str(index))
    for file in listed(packed.getvalue()).values():
        target = tmp_path / "in" / file.path
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.read())
    written = [path for path in (tmp_path / "in").rglob("*") if path.is_file()]
    assert sorted(int(path.read_bytes()) for path in written) == list(range(len(names)))
    assert sum(path.suffix == ".ipynb" for path in written) == 4


def test_names_that_differ_only_in_case_are_kept_apart():
    assert list(listed(zipped({"A.ipynb": b"", "a.ipynb": b""}))) == ["A.ipynb", "a (2).ipynb"]


def test_links_and_pipes_in_a_folder_are_not_opened(tmp_path):
    (tmp_path / "outside").mkdir()
    (tmp_path / "outside/key.ipynb").write_bytes(b"key")
    (tmp_path / "in").mkdir()
    (tmp_path / "in/folder").symlink_to(tmp_path / "outside")
    (tmp_path / "in/file.ipynb").symlink_to(tmp_path / "outside/key.ipynb")
    os.mkfifo(tmp_path / "in/pipe.ipynb")
    found = files_in_folder(tmp_path / "in")
    assert [file.path for file in found] == ["file.ipynb", "folder", "pipe.ipynb"]
    for file in found:
        with pytest.raises(UserError, match="link"):
            file.read()


def special(**fields):
    entry = ZipInfo("bad")
    for field, value in fields.items():
        setattr(entry, field, value)
    return zipped({entry: b"x" * 99, "good": b"fine"})


SOUND = zipped({"bad": b"x" * 99, "good": b"fine"})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (with_header_field(SOUND, 8, "<H", 1), "password"),
        (with_header_field(SOUND, 16, "<I", 1), "damaged"),  # the checksum
        (with_header_field(SOUND, 42, "<I", 7), "damaged"),  # where it starts
        (with_header_field(SOUND, 24, "<I", 2**31), "limit of 200 MB"),
        (SOUND[:33] + b"\xff\xff" + SOUND[35:], "damaged"),
        (special(compress_type=ZIP_BZIP2), "unusual method"),
        (special(external_attr=(stat.S_IFLNK | 0o777) << 16), "link"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_entry_touches_no_other(data, cause):
    found = listed(data)
    with pytest.raises(UserError, match=cause):
        found["bad"].read()
    assert found["good"].read() == b"fine"


def test_no_more_is_unpacked_than_was_declared():
    (file,) = listed(with_header_field(zipped({"a": bytes(20_000_000)}), 24, "<I", 10)).values()
    tracemalloc.start()
    with pytest.raises(UserError):
        file.read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 1_000_000


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_ENTRIES", 2)
    data = zipped(dict.fromkeys("abc", b""))
    ZipFile(io.BytesIO(data)).extractall(tmp_path)
    with pytest.raises(UserError, match="limit of 2"):
        listed(data)
    with pytest.raises(UserError, match="limit of 2"):
        files_in_folder(tmp_path)


@pytest.mark.parametrize("text", ["ann", "007", "Иванов Пётр", "a.lee-2@example.org", "anon_x1"])
def test_ordinary_ids_are_unchanged(text):
    assert safe_id(text) == text


def test_an_id_from_macos_is_the_same_id():
    assert safe_id("Андреи\u0306") == "Андрей"


@given(st.lists(st.text(st.sampled_from("aЯ.*?[(+/\\'\"<=-%#\n")), unique_by=str.strip, min_size=2))
def test_ids_are_safe_and_stay_different(texts):
    ids = [safe_id(text) for text in [*texts, "CON", "x" * 99, "x" * 100]]
    assert len(set(ids)) == len(ids)
    for made in ids:
        assert made == safe_id(made) == safe_path(made)
        assert len(made) <= 60 and made[0].isalnum()
        assert all(c.isalnum() or c in "_.-" for c in made)
