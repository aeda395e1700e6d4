"""The instructor's side: a pure function from an untrusted reading to a verdict."""

from dataclasses import replace

from grader.judging.answer import Answer
from grader.judging.plain import Json, shorten, show
from grader.judging.slips import Unreadable, slip
from grader.judging.task import Task
from grader.judging.verdict import Verdict
from lessonlib.i18n import _


def judge(task: Task, name: str, reading: Json, seed: int) -> Verdict:
    """The verdict on what `collect` read. Any other JSON value gets a verdict too."""
    if reading is None:
        return Verdict("unanswered", _("No answer yet."))
    if not isinstance(reading, dict):
        reading = {}
    verdict = _on_data(task.answers[name], reading["data"], seed) if "data" in reading else None
    if verdict and verdict.status == "right":
        return verdict
    match reading.get("slip"):
        case "cell_failed" | "quotes_left_out" as known:
            return slip(known, shorten(reading.get("detail")))
        case "decimal_comma" | "cyrillic_name" | "misspelt_name" as known:
            return slip(known)
    message = _("This answer could not be read.")
    return verdict or Verdict("unreadable", f"{message} {shorten(reading.get('error'))}".strip())


def _on_data(answer: Answer, data: Json, seed: int) -> Verdict:
    given = ""
    try:
        given = show(data)
        return replace(answer.judge(data, seed), given=given)
    except Unreadable as reason:
        return Verdict("unreadable", str(reason), given=given)
