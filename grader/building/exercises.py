"""The cells of one exercise: its statement, answer and check, and "in your own words"."""

from grader.building.cells import Cell, Form, for_nbgrader, new_cell, statement_id
from grader.building.sources import Block, exercise_file, joined, render
from grader.edition import Edition
from grader.exercises import EXERCISES
from lessonlib.i18n import _, language, ngettext


def exercise_cells(number: int, edition: Edition, form: Form = "student") -> list[Cell]:
    """An exercise that is not set has cells only in the source, where it is worth nothing.

    The gradebook then keeps its marks, should the instructor set it again.
    """
    if not edition.sets(number) and form != "source":
        return []
    with language(edition.lang):
        parameters = EXERCISES[number].task(edition.student).parameters
        parts = ("statement", "stub", "words", *(() if form == "student" else ("solution",)))
        blocks = render(exercise_file(number), edition.lang, parameters, parts)
        cells = [_statement(number, blocks), _answer(number, blocks, form), _check(number, edition)]
        if EXERCISES[number].own_words:
            cells += [_prompt(number, blocks, edition), _words(number, edition, form)]
        return cells


def _statement(number: int, blocks: list[Block]) -> Cell:
    exercise = EXERCISES[number]
    title = _("Exercise {number}. {title}").format(number=number, title=_(exercise.title))
    text = f"### {title} ({_points(exercise.points)})\n\n{joined(blocks, 'statement')}"
    return new_cell("markdown", statement_id(number), text, "statement", number)


def _answer(number: int, blocks: list[Block], form: Form) -> Cell:
    stub, solution = joined(blocks, "stub"), joined(blocks, "solution")
    code = solution if form == "solved" else _to_fill_in(stub, solution, form)
    return for_nbgrader(new_cell("code", f"ex{number:02}", code, "answer", number), solution=True)


def _check(number: int, edition: Edition) -> Cell:
    # With its own import the cell can still explain itself after a restart of the kernel.
    code = f"from grader.notebook import check\n\ncheck({number})"
    cell = new_cell("code", f"ex{number:02}_check", code, "check", number)
    points = EXERCISES[number].points if edition.sets(number) else 0
    return for_nbgrader(cell, solution=False, points=points)


def _prompt(number: int, blocks: list[Block], edition: Edition) -> Cell:
    worth = _points(edition.words_points) if edition.words_points else _("no points")
    label = _("In your own words")
    text = f"**{label}** ({worth}). {joined(blocks, 'words')}"
    return new_cell("markdown", f"ex{number:02}_prompt", text, "statement", number)


def words_placeholder(lang: str) -> str:
    with language(lang):
        placeholder = _("Double-click here and write your answer.")
    return f"*{placeholder}*"


def _words(number: int, edition: Edition, form: Form) -> Cell:
    text = _to_fill_in(words_placeholder(edition.lang), "", form)
    cell = new_cell("markdown", f"ex{number:02}_words", text, "words", number)
    points = edition.words_points if edition.sets(number) else 0
    return for_nbgrader(cell, solution=True, points=points)


def _to_fill_in(stub: str, solution: str, form: Form) -> str:
    if form == "source":
        return f"{stub}\n### BEGIN SOLUTION\n{solution}\n### END SOLUTION"
    return f"{stub}\n"  # nbgrader leaves an empty line where the solution stood


def _points(points: float) -> str:
    # Russian counts any fraction as it counts two.
    count = int(points) if points == int(points) else 2
    return ngettext("{points} point", "{points} points", count).format(points=f"{points:g}")
