import os
import subprocess
import sys
from datetime import datetime

import pytest

from grader.errors import UserError
from grader.lms.roster import RosterEntry, read_roster
from tests.lms_samples import Student, canvas_gradebook, moodle_worksheet, table
from tests.spreadsheets import FOLDER

PEOPLE = [Student("11", "Ann Lee", datetime(2027, 5, 1, 0, 5)), Student("12", "Пётр Ёж", None)]


@pytest.fixture
def roster(tmp_path):
    def roster(content, *known_ids):
        (tmp_path / "r.csv").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_roster(tmp_path / "r.csv", known_ids, lang="ru").entries

    return roster


@pytest.mark.parametrize(
    "content",
    [
        "student_id,name\n007,Ёж Пётр",
        "student_id,name\n007,Ёж Пётр\nTotal,1",
        "Name\tID\r\n Ёж\u00a0 Пётр \t 007 \r\n\t\r\n",
        "id,first_name,last_name,email\n007,Ёж,Пётр,p@example.org\n007,Ёж,Пётр,p@example.org\n",
        "Студент\n\n№;Ф.И.О.;Логин\n1;Ёж Пётр;007\n".encode("cp1251"),
        "Имя;Фамилия;Номер зачетки\nПётр;Ёж;007\nИмя;Фамилия;Номер зачетки\n".encode("utf-16"),
        "First Name,Last Name,Username,Student ID\nЁж,Пётр,007,555\n",
    ],
)
def test_tables_as_people_make_them(roster, content):
    assert roster(content) == [RosterEntry("007", "Ёж Пётр")]


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_moodle_worksheet_gives_the_time(roster, lang):
    assert roster(moodle_worksheet(PEOPLE, lang=lang)) == [
        RosterEntry("11", "Ann Lee", datetime(2027, 5, 1, 0, 5).astimezone(), None, "submitted"),
        RosterEntry("12", "Пётр Ёж"),
    ]


def test_the_canvas_gradebook(roster):
    sheet = canvas_gradebook([*PEOPLE, Student("99", "Test Student")])
    assert roster(sheet) == [RosterEntry("11", "Lee, Ann"), RosterEntry("12", "Ёж, Пётр")]


@pytest.mark.parametrize("known", ["7", "alee", "a@example.org", "Ann Lee"])
def test_the_id_is_the_column_that_the_work_goes_by(roster, known):
    (entry,) = roster("id,login,email,name\n7,alee,a@example.org,Ann Lee", known)
    assert entry.student_id == known


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("11,Ann Lee\n12,Bo Roe\n", "no column of students' ids"),
        ("name\nAnn Lee\n", "no column of students' ids"),
        ("id,name\n1,Ann\n,Bo\n", "row 3: there is no id"),
        ("id,name\n1,Ann\n\n1,Bo\n", "row 4: the id 1"),
        ("id,name\n1,Lee, Ann\n", "row 2: there are more cells"),
        ("id,submitted at\n1,01/02/2027 10:00\n", "row 2: the date in “01/02/2027 10:00”"),
        ("id\n" + "1\n" * 100_000, "limit of 100000"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_unclear_is_refused(roster, content, message):
    with pytest.raises(UserError, match=message):
        roster(content)


EXTENDED = "Submitted for grading - Extension granted until: Monday, 8 March 2027, 6:00 PM"
FIFTH, EIGHTH = datetime(2027, 3, 5, 23, 59, 59).astimezone(), datetime(2027, 3, 8, 18).astimezone()


@pytest.mark.parametrize(
    ("status", "due_date", "expected"),
    [
        ("Submitted for grading - 2 days late - Graded", "", ("submitted", None)),
        ("Submitted for grading", "Monday, 8 March 2027, 6:00 PM", ("submitted", EIGHTH)),
        ("Submitted for grading", "2027-03-05", ("submitted", FIFTH)),
        (EXTENDED, "", ("submitted", EIGHTH)),
        (f"{EXTENDED} -  - ", "2027-03-05", ("submitted", EIGHTH)),
        ("No submission - Assignment is overdue by: 1 day", "-", ("", None)),
        ("Not submitted", "", ("", None)),
        ("Draft (not submitted) - 1 hour late", "", ("draft", None)),
        ("Reopened - Extension granted until: 8 March 2027, 6:00 PM", "", ("reopened", EIGHTH)),
        (
            "Черновик (не отправлен на проверку)",
            "понедельник, 8 марта 2027, 18:00",
            ("draft", EIGHTH),
        ),
        ("Возобновлено - Оценено", "", ("reopened", None)),
        (
            "Отправлено для оценивания - Продлено до: Понедельник, 8 Март 2027, 18:00",
            "",
            ("submitted", EIGHTH),
        ),
    ],
)
def test_the_status_and_the_students_own_due_date(roster, status, due_date, expected):
    english = ["Identifier", "Full name", "Status", "Due date", "Cut-off date"]
    russian = ["Идентификатор", "Полное имя", "Статус", "Последний срок сдачи", "Запретить после"]
    row = ["Participant 11", "Ann Lee", status, due_date, "2027-04-01 10:00"]
    (entry,) = roster(table([english if status.isascii() else russian, row]))
    assert (entry.status, entry.due) == expected


@pytest.mark.parametrize("known", [(), ("12",)])
@pytest.mark.parametrize(
    "content",
    [
        "ID,Vollständiger Name,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung)\n"
        "Teilnehmer/in12,A B,-,-",
        "Identificativo,Email,Ultima modifica (consegna),Ultima modifica (voto)\n"
        "Partecipante12,a@example.org,-,-",
        "Identifiant,Nom complet\nParticipant 12,A B",
    ],
)
def test_a_worksheet_in_another_language_is_refused(roster, content, known):
    with pytest.raises(UserError, match="English or Russian"):
        roster(content, *known)


def test_ids_that_only_look_like_a_foreign_worksheets(roster):
    content = "id,name,Score (spring),Score (autumn)\nstudent12,Ann Lee,1,2"
    assert roster(content, "STUDENT12") == [RosterEntry("student12", "Ann Lee")]


def test_a_roster_of_strangers_gets_a_note(tmp_path):
    (tmp_path / "r.csv").write_text("id,name\ns1,Ann Lee")
    assert "right table" in read_roster(tmp_path / "r.csv", ["s2"]).notes[0]
    assert read_roster(tmp_path / "r.csv", ["S1", "s2"]).notes == []


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
@pytest.mark.parametrize("name", ["moodle", "roster"])
def test_tables_that_libreoffice_saved(name, suffix):
    found = read_roster(FOLDER / f"{name}.{suffix}")
    first = {"moodle": "11", "roster": "202700000011"}[name]
    assert [(e.student_id, e.name, e.time) for e in found.entries[:2]] == [
        (first, "José Müller", datetime(2027, 3, 1, 14, 5).astimezone()),
        ("12", "Zoë O'Neil", datetime(2027, 3, 14, 0, 30).astimezone()),
    ]
    assert ["windows-1252" in note for note in found.notes] == [True] * (suffix == "csv")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces such a cap")
def test_a_roster_leaves_room_for_grading_under_a_cap_of_1_gb():
    code = "import sys, pathlib, psutil; from grader.lms.roster import read_roster; "
    code += "read_roster(pathlib.Path(sys.argv[1])); print(psutil.Process().memory_info().vms)"
    command = [sys.executable, "-c", code, FOLDER / "moodle.csv"]
    used = subprocess.check_output(command, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert int(used) < 600 * 10**6


def test_the_option_overrides_the_courses_code_page():
    assumed = read_roster(FOLDER / "moodle.csv", lang="ru")
    assert "windows-1251" in assumed.notes[0] and "--encoding" in assumed.notes[0]
    named = read_roster(FOLDER / "moodle.csv", encoding="cp1252", lang="ru")
    assert (named.entries[0].name, named.notes) == ("José Müller", [])
