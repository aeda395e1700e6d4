"""hint(n), solution(n) and practice(n)."""

import secrets

from grader.building.sources import Block, exercise_file, joined, render
from grader.errors import UserError
from grader.notebook import drawing, session
from grader.notebook.attempts import Attempt, edition, find_attempt, without_traceback
from lessonlib.i18n import _

DRAWS_TRIED = 50  # before concluding that an exercise has nothing to vary


@without_traceback
def hint(number: object, practice: bool) -> None:
    """The earlier hints are shown again, since running the cell again has wiped them."""
    attempt = find_attempt(number, practice)
    session.current.hints_given[attempt.number, attempt.draw] += 1
    given, hints = session.current.hints_given[attempt.number, attempt.draw], attempt.task.hints
    label = _("Hint {place} of {count}.")
    lines = [
        f"**{label.format(place=place, count=len(hints))}** {text}"
        for place, text in enumerate(hints[:given], start=1)
    ]
    if given < len(hints):
        lines.append("*" + _("Run this cell again for a stronger hint.") + "*")
    elif edition().solutions:
        last = _("That was the last hint. `{call}` shows the worked solution.")
        lines.append(last.format(call=attempt.call("solution")))
    drawing.show_markdown(attempt.renamed("\n\n".join(lines)))


@without_traceback
def solution(number: object, practice: bool) -> None:
    attempt = find_attempt(number, practice)
    if not edition().solutions:
        message = _("Your instructor has turned the solutions off. {call} still works.")
        raise UserError(message.format(call=attempt.call("hint")))
    blocks = _blocks(attempt)
    heading = _("Solution of exercise {number}").format(number=attempt.number)
    text = f"**{heading}**\n\n{joined(blocks, 'worked')}\n\n{_fenced(joined(blocks, 'solution'))}"
    drawing.show_markdown(attempt.renamed(text))


@without_traceback
def practice(number: object) -> None:
    graded = find_attempt(number, practice=False)
    attempt = _fresh(graded)
    session.current.draws[attempt.number] = str(attempt.draw)
    blocks = _blocks(attempt)
    heading = _("Exercise {number}, for practice: no points").format(number=attempt.number)
    paragraphs = [f"**{heading}**"]
    if attempt.task.drawn == graded.task.drawn:
        paragraphs.append("*" + _("This exercise has no numbers to change.") + "*")
    paragraphs += [
        joined(blocks, "statement"),
        _(
            "Copy this into a new cell and fill it in. The names begin with `try`, so your "
            "graded answers stay as they are."
        ),
        _fenced(f"{joined(blocks, 'stub')}\n\n{attempt.call('check')}"),
        _("For help, run `{call}`. For another task, run this cell again.").format(
            call=attempt.call("hint")
        ),
    ]
    drawing.show_markdown(attempt.renamed("\n\n".join(paragraphs)))


def _fresh(graded: Attempt) -> Attempt:
    """A draw whose numbers differ from the graded ones and, if they can, from the last draw's."""
    last = Attempt(graded.number, session.current.draws.get(graded.number, graded.draw))
    best = None
    for _try in range(DRAWS_TRIED):
        attempt = Attempt(graded.number, secrets.token_hex(8), practice=True)
        if attempt.task.drawn != graded.task.drawn:
            best = attempt
            if attempt.task.drawn != last.task.drawn:
                break
    return best or attempt


def _blocks(attempt: Attempt) -> list[Block]:
    return render(exercise_file(attempt.number), edition().lang, attempt.task.parameters)


def _fenced(code: str) -> str:
    return f"```python\n{code}\n```"
