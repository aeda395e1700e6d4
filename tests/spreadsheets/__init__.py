"""Invented tables that LibreOffice Calc opened and saved, and what they hold.

`python -m tests.spreadsheets` makes the files in this folder again. It needs `soffice`.
"""

from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

from tests.lms_samples import Student, zipped

FOLDER = Path(__file__).parent
PEOPLE = [
    Student("11", "José Müller", datetime(2027, 3, 1, 14, 5)),
    Student("12", "Zoë O'Neil", datetime(2027, 3, 14, 0, 30), grade="7.5"),
    Student("13", "Ann Lee", None),
]
# As typed into a Russian sheet. The cells that begin with "=" are formulas.
TYPED_LOANS = """Кредиты, 2027

клиент;доход;ставка;доля;поручитель;выдан;вернул
Ёлкин;105 818,38 руб.;12,5%;1,234;ИСТИНА;01.03.2027;да
Рощина;9 500,00 руб.;7%;=1/8;ЛОЖЬ;14.03.2027;нет
Юдин;50 000,00 руб.;9%;=1/0;ЛОЖЬ;15.03.2027;нет

Яшина;-1 200,50 руб.;0,5%;0,000000000001;ИСТИНА;02.04.2027;да
Щукин;700,00 руб.;100%;2,125;ЛОЖЬ;03.04.2027;нет
"""
LOANS = [
    [105818.38, 0.125, 1.234, 1],
    [9500, 0.07, 0.125, 0],
    [-1200.5, 0.005, 1e-12, 1],
    [700, 1, 2.125, 0],
]
TYPED_ROSTER = """Student ID,Name,Submitted at
202700000011,José Müller,2027-03-01 14:05
12,Zoë O'Neil,2027-03-14 00:30
"""


def edited(name, folder, replacements):
    """A copy of a workbook, with these texts replaced in its XML."""
    with ZipFile(FOLDER / name) as book:
        parts = {part: book.read(part) for part in book.namelist()}
    for old, new in replacements.items():
        assert any(old.encode() in content for content in parts.values())
        parts = {
            part: content.replace(old.encode(), new.encode()) for part, content in parts.items()
        }
    (folder / name).write_bytes(zipped(parts))
    return folder / name
