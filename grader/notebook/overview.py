"""progress(): every exercise that is set, with its points and a link."""

from grader.building import LESSONS, lesson_title
from grader.building.cells import statement_id
from grader.building.outline import exercises_in
from grader.exercises import EXERCISES
from grader.notebook import drawing, session
from grader.notebook.attempts import edition, without_traceback
from grader.notebook.drawing import as_text, box, out_of
from grader.results import ExerciseResult, Result
from grader.scoring import earned_and_most, score_saved
from lessonlib.i18n import _

LEFT = 'style="text-align: left"'


@without_traceback
def progress() -> None:
    if session.under_nbgrader():
        return  # nbgrader is about to score these very notebooks
    numbers = [number for number in EXERCISES if edition().sets(number)]
    _show(score_saved(session.current.folder), numbers, edition().lang)


def _show(result: Result, numbers: list[int], lang: str) -> None:
    heading = _("Your points: {score}").format(score=_score(result, numbers))
    caveat = _(
        "This reads the notebooks as they are saved. Save first (File → Save All), "
        "then run this cell again."
    )
    notes = [str(note) for note in result.notes if note.for_student]
    rows, plain = [], [heading, caveat, *notes]
    for lesson in LESSONS:
        if not (own := [number for number in exercises_in(lesson) if number in numbers]):
            continue
        title = lesson_title(lesson, lang)
        link = f'<a href="{lesson}.ipynb">{as_text(title)}</a>'
        rows.append(f'<tr><th colspan="2" {LEFT}>{link}</th><th>{_score(result, own)}</th></tr>')
        plain.append(f"\n{title} ({lesson}.ipynb): {_score(result, own)}")
        for number in own:
            name = f"{number}. {_(EXERCISES[number].title)}"
            state, score = _state(result.exercises[number]), _score(result, [number])
            link = f'<a href="{lesson}.ipynb#cell-id={statement_id(number)}">{as_text(name)}</a>'
            rows.append(f"<tr><td {LEFT}>{link}</td><td {LEFT}>{state}</td><td>{score}</td></tr>")
            plain.append(f"  {name}: {state}, {score}")
    markup = [
        box(drawing.GREY, f"<strong>{heading}</strong><br>{as_text(caveat)}"),
        *(box(drawing.AMBER, as_text(note)) for note in notes),
        f"<table>{''.join(rows)}</table>",
    ]
    drawing.show("".join(markup), "\n".join(plain))


def _score(result: Result, numbers: list[int]) -> str:
    return out_of(*earned_and_most(result, numbers))


def _state(result: ExerciseResult) -> str:
    if result.share == 1:
        return "✓ " + _("solved")
    if result.is_blank:
        return "○ " + _("not started")
    return "◐ " + _("partly solved") if result.share else "✗ " + _("not right yet")
