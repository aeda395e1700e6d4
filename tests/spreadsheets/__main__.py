import os
import subprocess
import tempfile
from pathlib import Path

from tests.lms_samples import canvas_gradebook, moodle_worksheet
from tests.spreadsheets import FOLDER, PEOPLE, TYPED_LOANS, TYPED_ROSTER

# Calc's CSV options: the delimiter, the quotation mark, the character set (76 is UTF-8, 1 is
# Windows-1252 and 34 is Windows-1251), the first row, the columns' formats and the language.
OPENED_AS = {
    "en": "44,34,76,1,,1033,false,true,false,false,false,-1,true",
    "ru": "59,34,76,1,,1049,false,true,false,false,false,-1,true",
}
SAVED_AS = {"en": "59,34,1,1,,1033,false,true,true", "ru": "59,34,34,1,,1049,false,true,true"}
LOCALES = {"en": "en_US.UTF-8", "ru": "ru_RU.UTF-8"}
SOURCES = {
    "loans": ("ru", TYPED_LOANS.encode()),
    "roster": ("en", TYPED_ROSTER.encode()),
    "moodle": ("en", moodle_worksheet(PEOPLE, maximum=20)),
    "canvas": ("en", canvas_gradebook(PEOPLE, assignments={"Quiz (500)": 10, "HW (501)": 20})),
}

with tempfile.TemporaryDirectory() as scratch:
    for name, (lang, content) in SOURCES.items():
        source = Path(scratch, f"{name}.csv")
        source.write_bytes(content)
        forms = ["xlsx", "ods", f"csv:Text - txt - csv (StarCalc):{SAVED_AS[lang]}"]
        for form in forms + ["xls"] * (name == "roster"):
            profile = f"-env:UserInstallation={Path(scratch, lang).as_uri()}"
            options = [profile, "--headless", f"--infilter=CSV:{OPENED_AS[lang]}"]
            command = ["soffice", *options, "--convert-to", form, "--outdir", FOLDER, source]
            subprocess.run(command, env=os.environ | {"LC_ALL": LOCALES[lang]}, check=True)
