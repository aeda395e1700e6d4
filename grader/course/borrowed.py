"""In a course with personal numbers, noticing work that was done on a classmate's."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from grader.exercises.draws import same_id
from grader.lms.names import safe_id
from grader.results import ExerciseResult, Note, Result
from lessonlib.i18n import N_

MIN_BORROWED_EXERCISES = 3

_NO_ID = N_("Work was done on the lesson's numbers instead of personal ones, and marked on those.")
_CLASSMATES_ID = N_("Work was done on the numbers of {other}, and marked on those.")
_SHARED_ID = N_("Work was done on the numbers for “{id}”, as was the work of {others}.")
_SEVERAL_IDS = N_("The notebooks have the numbers of several ids: {ids}.")
_CLASSMATES_ANSWERS = N_("Wrong answers match the right ones of {other} in exercises {numbers}.")


def borrowed(results: Mapping[str, Result]) -> dict[str, list[Note]]:
    notes = defaultdict(list)
    for student, message, details in (*_by_id(results), *_by_answers(results)):
        notes[student].append(Note(message, details, needs_a_look=True, for_student=False))
    return notes


Finding = tuple[str, str, dict[str, str]]


def _by_id(results: Mapping[str, Result]) -> Iterator[Finding]:
    """An LMS's ids are often not those that students know, so a strange id alone means nothing."""
    classmates = {_key(student): student for student in results}
    ids = {
        student: {
            _key(answer.student) for answer in result.exercises.values() if not answer.is_blank
        }
        for student, result in results.items()
    }
    users = defaultdict(list)
    for student, used in ids.items():
        for key in used:
            users[key].append(student)
    for student, used in ids.items():
        if len(used - {""}) > 1:
            yield student, _SEVERAL_IDS, {"ids": ", ".join(sorted(used - {""}))}
        for key in sorted(used - {_key(student)}):
            if not key:
                yield student, _NO_ID, {}
            elif key in classmates:
                yield student, _CLASSMATES_ID, {"other": classmates[key]}
            elif len(users[key]) > 1:
                others = [other for other in users[key][:6] if other != student]
                yield student, _SHARED_ID, {"id": key, "others": ", ".join(others)}


def _by_answers(results: Mapping[str, Result]) -> Iterator[Finding]:
    """A few wrong answers match someone's by chance; most of them matching one person do not."""
    right = defaultdict(list)
    for student, result in results.items():
        for answer in result.exercises.values():
            for name, verdict in answer.verdicts.items():
                if verdict.status == "right":
                    right[name, verdict.given].append(student)
    for student, result in results.items():
        matches = {
            number: set().union(*(right.get(key, []) for key in wrong))
            for number, answer in result.exercises.items()
            if (wrong := _unexplained(answer))
        }
        counts = Counter(other for others in matches.values() for other in sorted(others))
        for other, count in counts.most_common(1):
            if count >= max(MIN_BORROWED_EXERCISES, 2 * len(matches) / 3):
                numbers = ", ".join(str(n) for n, others in matches.items() if other in others)
                yield student, _CLASSMATES_ANSWERS, {"other": other, "numbers": numbers}


def _unexplained(answer: ExerciseResult) -> list[tuple[str, str]]:
    """The wrong answers that no known mistake accounts for."""
    return [
        (name, verdict.given)
        for name, verdict in answer.verdicts.items()
        if verdict.status == "wrong" and verdict.given and not verdict.mistake
    ]


def _key(student: str | None) -> str:
    return same_id(safe_id(student)) if student else ""
