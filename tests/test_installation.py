"""Installed outside the checkout, the course does its main job offline and without root."""

import json
import shutil
import subprocess
import sys

import pytest

from grader.running.reach import can_confine
from tests.classroom.commands import SCRIPTS, totals
from tests.classroom.notebooks import FULL
from tests.classroom.ordinary_user import CHECKOUT, as_ordinary_user, open_folder

pytestmark = pytest.mark.skipif(not can_confine(), reason="grading needs Linux with Landlock")

JOURNEY = """
set -e
logreg notebooks class/solved --solved
logreg notebooks class/untouched
logreg grade class --course course
logreg lab --no-browser --port=0 2> lab.log &
for second in $(seq 120); do grep -q "is running at" lab.log && break; sleep 1; done
kill $!
grep -q "is running at" lab.log
jupyter execute --inplace work/01_sigmoid.ipynb
"""


def uv(*arguments):
    subprocess.run([SCRIPTS / "uv", "--quiet", *map(str, arguments)], check=True)


def repository(folder):
    """The working tree as a git repository, so that uncommitted work is tested too."""
    listed = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listed, cwd=CHECKOUT, text=True).split("\0"):
        if (CHECKOUT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, folder / name)
    who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init", "-q"], ["add", "."], ["commit", "-qm", "test", "--no-gpg-sign"]):
        subprocess.run(["git", *who, *command], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def home():
    """With an empty environment in it. The libraries, once there, serve both installations."""
    with open_folder() as home:
        uv("venv", "--python", sys.executable, home / "environment")
        yield home


@pytest.mark.parametrize(("source", "lang"), [("wheel", "en"), ("git", "ru")])
def test_the_main_job(source, lang, home, tmp_path):
    if source == "wheel":
        uv("build", "--wheel", "--out-dir", tmp_path, CHECKOUT)
        (package,) = tmp_path.glob("*.whl")
    else:
        package = f"git+{repository(tmp_path).as_uri()}"
    environment, folder = home / "environment", home / lang
    options = "--link-mode=copy", "--reinstall-package=logreg-course", f"--python={environment}"
    uv("pip", "install", *options, "--constraint", CHECKOUT / "requirements.lock", package)
    folder.mkdir()
    subprocess.run(["chown", "-hR", "--reference", home, environment, folder], check=True)

    variables = [f"PATH={environment}/bin:/usr/bin:/bin", f"LANGUAGE={lang}"]
    journey = as_ordinary_user([*variables, "sh", "-c", JOURNEY], home, offline=True)
    subprocess.run(journey, cwd=folder, check=True)

    assert totals(folder / "course") == {"solved": FULL, "untouched": 0}
    feedback = folder / "course/feedback/solved/logreg/index.html"
    assert f'lang="{lang}"' in feedback.read_text("utf-8")
    opened = json.loads((folder / "work/01_sigmoid.ipynb").read_bytes())
    assert opened["metadata"]["logreg"]["lang"] == lang
    assert "application/vnd.jupyter.widget-view+json" in json.dumps(opened)
