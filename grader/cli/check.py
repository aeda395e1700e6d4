"""logreg check"""

import json
from argparse import Namespace

from grader.cli.terminal import say, say_list
from grader.exercises import EXERCISES
from grader.results import ExerciseResult, Result
from grader.scoring import earned_and_most, score_saved
from grader.text import points
from lessonlib.i18n import _


def run(options: Namespace) -> None:
    result = score_saved(options.path)
    if options.json:
        print(json.dumps(_as_json(result), indent=1))
    else:
        tell(result)


def tell(result: Result) -> None:
    unanswered = []
    for number, exercise in _set_exercises(result).items():
        if exercise.is_blank:
            unanswered.append(str(number))
            continue
        worth = EXERCISES[number].points
        say(
            f"{number:>2}. {_(EXERCISES[number].title)}: {points(exercise.share * worth)}/{worth:g}"
        )
        for name, verdict in exercise.verdicts.items():
            if verdict.status != "right":
                say(f"      {name}: {verdict.message} {verdict.example}".rstrip())
    if unanswered:
        say(_("Not answered yet: {numbers}.").format(numbers=", ".join(unanswered)))
    say_list(_("Notes:"), result.notes)
    total, most = earned_and_most(result, result.assigned)
    say()
    say(
        _("The saved files score {total} of {most}.").format(total=points(total), most=points(most))
    )


def _set_exercises(result: Result) -> dict[int, ExerciseResult]:
    return {n: exercise for n, exercise in result.exercises.items() if n in result.assigned}


def _as_json(result: Result) -> dict[str, object]:
    total, most = earned_and_most(result, result.assigned)
    answers = {
        name: {"status": verdict.status, "mistake": verdict.mistake, "message": verdict.message}
        for exercise in _set_exercises(result).values()
        for name, verdict in exercise.verdicts.items()
    }
    total = int(total) if total == int(total) else total
    notes = [str(note) for note in result.notes]
    return {"total": total, "max_total": most, "answers": answers, "notes": notes}
