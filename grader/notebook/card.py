"""The verdicts on one exercise, as the student sees them."""

from collections.abc import Iterable

from grader.exercises import EXERCISES
from grader.judging.verdict import SIGNS, Verdict
from grader.notebook import drawing
from grader.notebook.attempts import Attempt
from grader.notebook.drawing import as_code, as_formula, as_text, box
from lessonlib.i18n import _

_COLOURS = {
    "right": drawing.GREEN,
    "wrong": drawing.RED,
    "unreadable": drawing.AMBER,
    "unanswered": drawing.GREY,
}
LOOKS = {status: (sign, _COLOURS[status]) for status, sign in SIGNS.items()}


def show_card(
    attempt: Attempt,
    verdicts: dict[str, Verdict],
    points: float | None,
    warnings: Iterable[str] = (),
) -> None:
    """`points` is None where none are at stake."""
    heading, advice = _heading(attempt, points), _advice(attempt, verdicts)
    markup = [f"<div><strong>{as_text(heading)}</strong></div>"]
    plain = [heading]
    for warning in warnings:
        markup.append(box(drawing.AMBER, as_text(f"⚠ {warning}")))
        plain.append(f"⚠ {warning}")
    for name, verdict in verdicts.items():
        markup.append(_markup(attempt, name, verdict))
        plain.append(_plain(attempt, name, verdict))
    if advice:
        markup.append(f"<div><small>{as_text(advice)}</small></div>")
        plain.append(advice)
    drawing.show("".join(markup), "\n".join(plain))


def _heading(attempt: Attempt, points: float | None) -> str:
    if points is None:
        return _("Exercise {number}, for practice: no points").format(number=attempt.number)
    score = drawing.out_of(points, EXERCISES[attempt.number].points)
    return _("Exercise {number}. Points: {score}").format(number=attempt.number, score=score)


def _markup(attempt: Attempt, name: str, verdict: Verdict) -> str:
    sign, colour = LOOKS[verdict.status]
    answer = as_code(attempt.renamed(name))
    if verdict.typeset:
        answer += f" = {as_formula(verdict.typeset)}"
    elif verdict.given:
        answer += f" = {as_code(verdict.given)}"
    # Only a diagnosis is long enough to need a line of its own.
    gap = " &emsp;" if verdict.status in ("right", "unanswered") else "<br>"
    lines = [f"<strong>{sign}</strong> {answer}{gap}{as_text(attempt.renamed(verdict.message))}"]
    if verdict.example:
        lines.append(as_code(attempt.renamed(verdict.example)))
    return box(colour, "<br>".join(lines))


def _plain(attempt: Attempt, name: str, verdict: Verdict) -> str:
    given = f" = {verdict.given}" if verdict.given else ""
    lines = [f"{LOOKS[verdict.status][0]} {name}{given}", verdict.message, verdict.example]
    return attempt.renamed("\n    ".join(filter(None, lines)))


def _advice(attempt: Attempt, verdicts: dict[str, Verdict]) -> str:
    statuses = {verdict.status for verdict in verdicts.values()}
    if statuses == {"right"}:
        return ""
    advice = _("Stuck? Run {call} in a new cell.").format(call=attempt.call("hint"))
    if "unanswered" in statuses:
        return _("Typed an answer? It counts once its cell is run (Shift+Enter).") + " " + advice
    return advice
