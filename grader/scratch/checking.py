"""What the notebook calls: a verdict on a step, its solution, and a gate for cells that need it."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from grader.building.sources import render
from grader.judging.calling import call, is_stub
from grader.judging.kinds.function import call_text
from grader.judging.slips import Unreadable
from grader.judging.verdict import Verdict
from grader.notebook import drawing, session
from grader.notebook.card import LOOKS
from grader.scratch.steps import STEPS, Step
from lessonlib.i18n import _, current_language

LESSON = "08_from_scratch"
SEED = 8  # no marks are at stake, so a failing example may stay the same until it is mended


def judge_step(number: int, namespace: Mapping[str, Any]) -> Verdict:
    step = STEPS[number]
    if is_stub(function := namespace.get(step.name)):
        return Verdict("unanswered", _("Not written yet. Replace the ... and run that cell."))
    try:
        with np.errstate(all="ignore"):
            verdict = step.answer.judge(step.answer.read(function, SEED), SEED)
            if verdict.status == "right":
                verdict = _flaw(step, function) or verdict
    except Unreadable as reason:
        return Verdict("unreadable", str(reason))
    if verdict.status != "right" and (earlier := _unfinished(step.uses, namespace)):
        message = _("This builds on what is not right yet. First finish: {steps}.")
        return Verdict("unanswered", message.format(steps=earlier))
    return verdict


def check_step(number: int) -> None:
    """Try the student's function on a few small inputs and say what is wrong with it."""
    if not _exists(number):
        return
    verdict = judge_step(number, session.namespace())
    sign, colour = LOOKS[verdict.status]
    lines = [f"{sign} {_title(number).capitalize()}", verdict.message]
    markup = [f"<strong>{drawing.as_text(lines[0])}</strong>", drawing.as_text(verdict.message)]
    if verdict.example:
        lines.append(verdict.example)
        markup.append(drawing.as_code(verdict.example))
    drawing.show(drawing.box(colour, "<br>".join(markup)), "\n".join(lines))


def show_step(number: int) -> None:
    """Show one way to write a step."""
    if not _exists(number):
        return
    if session.current.edition and not session.current.edition.solutions:
        drawing.show_notice(_("Your instructor has turned the solutions of these steps off."))
        return
    code = render(LESSON, current_language(), {}, parts=("solution",))[number - 1].text
    drawing.show_markdown(f"```python\n{code}\n```")


def ready(up_to: int) -> bool:
    """Whether steps 1 to `up_to` are right. If not, it names those that the cell is waiting for."""
    waiting = _unfinished(range(1, up_to + 1), session.namespace())
    if waiting:
        message = _("This cell is waiting for: {steps}. Run it again once their checks pass.")
        drawing.show_notice(message.format(steps=waiting))
    return not waiting


def table_was_read() -> bool:
    """Whether the latest try at reading a table gave one. If not, it says so."""
    # A cell that Python cannot even parse leaves the earlier table in place.
    tries = [run for run in session.current.runs if "read_table(" in run.source]
    if session.namespace().get("table") is not None and not (tries and tries[-1].error):
        return True
    drawing.show_notice(_("No table has been read. Mend the cell that reads it, and run it again."))
    return False


def _flaw(step: Step, function: Any) -> Verdict | None:
    for case in step.answer.inputs(SEED):
        results: list[Any] = []
        call(function, case.values(), observe=results.append)
        for result in results:
            if message := step.flaw(result, step.answer.reference(*case.values()), case):
                return Verdict("wrong", message, example=call_text(case))
    return None


def _unfinished(numbers: Iterable[int], namespace: Mapping[str, Any]) -> str:
    return ", ".join(_title(n) for n in numbers if judge_step(n, namespace).status != "right")


def _title(number: int) -> str:
    return _("step {number} ({name})").format(number=number, name=STEPS[number].name)


def _exists(number: int) -> bool:
    if number not in STEPS:
        drawing.show_notice(_("The steps are numbered from 1 to {last}.").format(last=len(STEPS)))
    return number in STEPS
