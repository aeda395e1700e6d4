import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.building import LESSONS
from grader.errors import UserError
from grader.lms.downloads import open_download
from tests.lms_samples import Student, blackboard_files, canvas_files, moodle_files, zipped

ANN, PETR, NAMESAKE = Student("11", "Ann Lee"), Student("12", "Пётр Ёж"), Student("13", "Пётр Ёж")
WORK = {
    ANN: {"01_sigmoid.ipynb": b"a1", "02_decision_boundary.ipynb": b"a2"},
    PETR: {"моя_работа_2_3_final.zip": zipped({"01_sigmoid.ipynb": b"p"})},
    NAMESAKE: {"01_sigmoid.ipynb": b"n"},
}
EXPECTED = {student.id: files for student, files in WORK.items()}
NINE = {f"{lesson}.ipynb": lesson.encode() for lesson in LESSONS}
SYSTEMS = {
    "moodle": moodle_files,
    "moodle, old folders": lambda work: moodle_files(work, layout="old folders"),
    "moodle, flat": lambda work: moodle_files(work, layout="flat"),
    "moodle, blind": lambda work: moodle_files(work, blind="ru"),
    "canvas": canvas_files,
    "blackboard": blackboard_files,
    "blackboard, no receipts": lambda work: blackboard_files(work, title="a_b", receipts=False),
}


def under(folder, files):
    return {folder + name: content for name, content in files.items()}


def save(files, folder, form, name="class"):
    if form == "zip":
        (folder / f"{name}.zip").write_bytes(zipped(files))
        return folder / f"{name}.zip"
    for path, content in files.items():
        (folder / name / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / name / path).write_bytes(content)
    return folder / name


def read(path):
    with open_download(path) as download:
        work = {h.student_id: {f.path: f.read() for f in h.files} for h in download.hand_ins}
        return work, download


@pytest.fixture(params=["zip", "folder"])
def opened(request, tmp_path):
    return lambda files, name="class": read(save(files, tmp_path, request.param, name))


@pytest.mark.parametrize("wrapper", ["", "submissions (1)/", "Загрузки/submissions/"])
@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("size", [1, 3])
def test_each_student_gets_their_own_files(opened, system, wrapper, size):
    files = SYSTEMS[system](dict(list(WORK.items())[:size]))
    work, download = opened(under(wrapper, files | {"list.pdf": b"", ".DS_Store": b""}))
    assert work == dict(list(EXPECTED.items())[:size])
    assert [note.details["file"] for note in download.strays] == [f"{wrapper}list.pdf"]


@given(
    st.sampled_from(list(SYSTEMS)),
    st.lists(st.text("aZЯё '-_.1", min_size=1).map("x{}".format), min_size=2, max_size=4),
    st.text("aЯ _-19", min_size=1).map("{}.ipynb".format),
)
def test_any_names_come_back(tmp_path_factory, system, names, file):
    # Canvas itself takes numbers between underscores out of a name.
    names = [name.replace("_", "") if system == "canvas" else name for name in names]
    sent = {Student(str(70 + n), name): {file: name.encode()} for n, name in enumerate(names)}
    work, _ = read(save(SYSTEMS[system](sent), tmp_path_factory.mktemp("any"), "zip"))
    assert work == {student.id: files for student, files in sent.items()}


def test_moodle_gives_names_and_folders(opened):
    text = {"Пётр Ёж_12_assignsubmission_onlinetext/onlinetext.html": b"see the zip"}
    work, download = opened(moodle_files(WORK, layout="flat") | text)
    assert [h.name for h in download.hand_ins] == ["Ann Lee", "Пётр Ёж", "Пётр Ёж"]
    assert download.hand_ins[1].moodle_folder == "Пётр Ёж_12_assignsubmission_file"
    assert "onlinetext.html" in work["12"]
    assert {h.time for h in download.hand_ins} == {None}


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_blind_marking_gives_no_name(opened, lang):
    assert {h.name for h in opened(moodle_files(WORK, blind=lang))[1].hand_ins} == {""}


@pytest.mark.parametrize(("anonymous", "ids"), [(False, "11 12"), (True, "anon_aaa11 anon_aaa12")])
def test_canvas_tells_who_was_late(opened, anonymous, ids):
    sent = {ANN: WORK[ANN], replace(PETR, late=True): WORK[PETR]}
    _, download = opened(canvas_files(sent, anonymous=anonymous))
    assert {h.student_id: h.late for h in download.hand_ins} == dict(
        zip(ids.split(), [False, True], strict=True)
    )


def test_canvas_links_and_repeated_names(opened):
    files = {"lee_5_70_a.ipynb": b"1", "lee_5_71_a.ipynb": b"2", "roe_6_link.html": b"3"}
    assert opened(files)[0] == {
        "5": {"a.ipynb": b"1", "a (2).ipynb": b"2"},
        "6": {"link.html": b"3"},
    }


@pytest.mark.parametrize("name", ["yılmazi̇pek", "शर्मा", "ทองดี", "nguye\u0302\u0303n", "o_neil", ""])
def test_canvas_names_in_any_script(opened, name):
    files = {f"{name}_{user}_900{user}_01_sigmoid.ipynb": b"" for user in (104, 105, 106)}
    work, download = opened(files)
    assert list(work) == ["104", "105", "106"] and download.from_lms


@pytest.mark.parametrize("classmates", [{}, {"roe_250_9100_a.ipynb": b""}])
@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("team_1_101_9001_a.ipynb", "a.ipynb"),
        ("team_12_LATE_101_9001_a.ipynb", "a.ipynb"),
        ("team_1_101_9001_2_a.ipynb", "2_a.ipynb"),
        ("team_1_101_text.html", "text.html"),
        ("lee_101_9001_1_sigmoid.ipynb", "1_sigmoid.ipynb"),
        ("lee_101_9001_2027_hw.ipynb", "2027_hw.ipynb"),
        ("lee_101_9001_20270001_hw.zip", "20270001_hw.zip"),
    ],
)
def test_canvas_numbers_in_the_names_of_teams_and_files(opened, name, file, classmates):
    assert opened({name: b"x"} | classmates)[0]["101"] == {file: b"x"}


def test_a_class_of_canvas_teams(opened):
    files = {f"group_{n}_{30 + n}_{900 + 2 * n + k}_{k}.ipynb": b"" for n in (1, 2) for k in (0, 1)}
    assert opened(files)[0] == {user: {"0.ipynb": b"", "1.ipynb": b""} for user in ("31", "32")}


@pytest.mark.parametrize("copy", ["-1", "-7", "-3f2a1c9e-0b1d-4c7a-9e55-0123456789ab"])
def test_files_that_canvas_numbered_are_found_by_their_own_names(opened, copy):
    names = [
        f"helpers{copy}.py",
        f"tools{copy}.ipynb",
        f"01_sigmoid{copy}.ipynb",
        "a-1.csv",
        "a-2.csv",
    ]
    work, _ = opened(canvas_files({ANN: {name: name.encode() for name in names}}))
    assert work["11"]["helpers.py"] == names[0].encode()
    assert set(work["11"]) == {*names, "helpers.py", "tools.ipynb"} - {names[1]}


def test_canvass_test_student_is_left_out(opened):
    work, download = opened(canvas_files(WORK | {Student("99", "Test Student"): {"a.ipynb": b""}}))
    assert work == EXPECTED and not download.strays


def test_the_latest_blackboard_attempt_counts(opened):
    days = [Student("st_a_lee", "Ann Lee", datetime(2027, 3, day, 9)) for day in (1, 12, 13)]
    sent = {days[1]: {"new.ipynb": b"2"}, days[0]: {"old.ipynb": b"1"}, days[2]: {}}
    sent[Student("st_a_roe", "Bo Roe")] = {"x.ipynb": b"3"}
    work, download = opened(blackboard_files(sent, title="HW_1"))
    assert work == {"st_a_lee": {"new.ipynb": b"2"}, "st_a_roe": {"x.ipynb": b"3"}}
    ann, bo = download.hand_ins
    assert (ann.name, ann.time) == ("Ann Lee", datetime(2027, 3, 12, 9).astimezone())
    assert "3 attempts" in str(ann.notes[0]) and not bo.notes


@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_a_subfolder_zip_or_notebook_for_each_student(opened, wrapper):
    files = {"Иванов Пётр/hw/a.ipynb": b"1", "bob.zip": b"2", "c.d.ipynb": b"3", "eve/x.pdf": b"4"}
    work, download = opened(under(wrapper, files | {"marks.xlsx": b"", "01_sigmoid.ipynb": b""}))
    assert work == {
        "Иванов Пётр": {"hw/a.ipynb": b"1"},
        "bob": {"bob.zip": b"2"},
        "c.d": {"c.d.ipynb": b"3"},
        "eve": {"x.pdf": b"4"},
    }
    assert {note.details["file"] for note in download.strays} == {"marks.xlsx", "01_sigmoid.ipynb"}
    assert {h.time for h in download.hand_ins} == {None}


@pytest.mark.parametrize("inside", ["", "logreg/", "hw/part/"])
def test_a_class_of_one(opened, inside):
    assert list(opened(under(f"ann/{inside}", NINE) | {"bob/x.pdf": b""})[0]) == ["ann", "bob"]


@pytest.mark.parametrize(
    "files",
    [
        NINE,
        under("logreg/", NINE),
        {"a.ipynb": b"", "b.ipynb": b""},
        under("old/", NINE) | under("new/", NINE),
        {"hw_1_2_final.ipynb": b""},
    ],
)
def test_a_lone_subfolder_is_a_student(tmp_path, files):
    assert list(read(save(under("ann/", files), tmp_path, "folder"))[0]) == ["ann"]


@pytest.mark.parametrize(
    "files",
    [
        NINE,
        under("work/", NINE),
        under("Copy of ", NINE),
        NINE | {"Untitled.ipynb": b"", "01_sigmoid (1).ipynb": b"", "ann.zip": b"", "d/t.csv": b""},
        {f"{n}/{name}": b"" for n, name in enumerate(NINE)},
        {
            f"лаба {n}.ipynb": json.dumps({"metadata": {"logreg": {"lesson": lesson}}}).encode()
            for n, lesson in enumerate(LESSONS)
        },
    ],
)
def test_one_students_notebooks_are_not_a_class(opened, files):
    work, download = opened(files, "ann")
    assert work == {"ann": files}
    assert [note.needs_a_look for note in download.hand_ins[0].notes] == [True]


def test_loose_notebooks_with_their_owners_names(opened):
    work, _ = opened(under("ann_", NINE) | under("bob - ", NINE))
    assert work == {"ann": under("ann_", NINE), "bob": under("bob - ", NINE)}


def test_loose_notebooks_numbered_by_student(opened):
    assert list(opened(under("1_", NINE) | under("2_", NINE))[0]) == ["1", "2"]


@pytest.mark.parametrize(
    "files",
    [
        {"lee_2024_10_hw.ipynb": b"", "roe_2024_10_hw.ipynb": b""},
        {"ann/hw_1_2_final.ipynb": b"", "bob/a.ipynb": b""},
        {"ann/lee_5_70_a.ipynb": b"", "bob/roe_6_71_a.ipynb": b""},
        under("ann/", moodle_files(WORK)) | {"bob/a.ipynb": b""},
    ],
)
@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_names_that_only_look_like_an_lms(opened, files, wrapper):
    work, _ = opened(under(wrapper, files))
    assert set(work) == {name.split("/")[0].removesuffix(".ipynb") for name in files}


@pytest.mark.parametrize("system", ["canvas", "blackboard", "moodle, flat"])
@pytest.mark.parametrize("wrapper", ["", "submissions/"])
def test_a_files_name_cannot_pose_as_another_student(opened, system, wrapper):
    posing = {"Ann Lee_11_assignsubmission_file_a.ipynb": b"x", "lee_11_5_a.ipynb": b"y"}
    work, _ = opened(under(wrapper, SYSTEMS[system](WORK | {NAMESAKE: posing})))
    assert work == EXPECTED | {"13": posing}


def test_a_download_unpacked_beside_its_zip(opened):
    files = moodle_files(WORK)
    work, download = opened(under("unpacked/", files) | {"download.zip": zipped(files)})
    assert work == EXPECTED and len(download.strays) == 1


@pytest.mark.parametrize(
    "files",
    [
        {"ann/a.ipynb": b"1", "ann.zip": b"2", "ann.ipynb": b"3"},
        {"ann/a.ipynb": b"1", "Ann/a.ipynb": b"2", "ANN.zip": b"3"},
        {"й/a.ipynb": b"1", "и\u0306/a.ipynb": b"2", "й.zip": b"3"},
        moodle_files({Student("5", name): {"a.ipynb": name.encode()} for name in "123"}),
    ],
)
def test_two_sources_never_become_one_student(opened, files):
    work, download = opened(files)
    assert sorted([*own.values()] for own in work.values()) == [[b"1"], [b"2"], [b"3"]]
    assert len({student_id.casefold() for student_id in work}) == 3
    assert all(h.notes[-1].needs_a_look for h in download.hand_ins)


def test_a_path_cannot_lead_to_a_classmate(tmp_path):
    files = {"ann/../bob/a.ipynb": b"1", "../bob/b.ipynb": b"2", "bob/c.ipynb": b"3"}
    work, download = read(save(files, tmp_path, "zip"))
    assert work["bob"] == {"c.ipynb": b"3"} and list(work) == ["ann", "bob"]
    assert len(download.strays) == 1


@pytest.mark.parametrize(
    ("stamp", "hour"),
    [("12:00:00.5 UTC", 12), ("12:00:00.5\n", 12), ("12:00:00.5 Europe/Moscow", 9), ("noon", None)],
)
def test_nbgraders_layout_gives_the_time(opened, stamp, hour):
    files = {"logreg/a.ipynb": b"1", "logreg/timestamp.txt": f"2027-03-01 {stamp}".encode()}
    work, download = opened(under("ann/", files | {"ps1/b.ipynb": b""}))
    assert work == {"ann": {"a.ipynb": b"1"}}
    (ann,) = download.hand_ins
    assert ann.time == (hour and datetime(2027, 3, 1, hour, 0, 0, 500_000, UTC))
    assert bool(ann.notes) == (hour is None)


def test_an_empty_subfolder_handed_in_nothing_and_a_link_is_listed(tmp_path):
    folder = save({"ann/a.ipynb": b"1"}, tmp_path, "folder")
    (folder / "bob").mkdir()
    (folder / "eve").symlink_to(folder / "ann")
    work, download = read(folder)
    assert work == {"ann": {"a.ipynb": b"1"}, "bob": {}}
    assert "eve is a link" in str(download.strays[0])


def test_a_single_notebook(tmp_path):
    folder = save({"ann.ipynb": b"1"}, tmp_path, "folder")
    assert read(folder / "ann.ipynb")[0] == {"ann": {"ann.ipynb": b"1"}}


@pytest.mark.parametrize(
    ("files", "given", "message"),
    [
        ({"a.txt": b""}, "missing", "There is no file"),
        ({"a.txt": b""}, "", "No student's work"),
        ({"a.zip": zipped(NINE)[:-30]}, "a.zip", "download it again"),
        ({"a.zip": zipped(moodle_files(WORK))}, "", "holds the whole class"),
    ],
)
def test_what_is_not_a_download_is_refused(tmp_path, files, given, message):
    with pytest.raises(UserError, match=message):
        read(save(files, tmp_path, "folder") / given)
