"""logreg release"""

import math
import re
from argparse import Namespace
from dataclasses import replace
from datetime import datetime
from typing import Any

from grader.cli.changes import say_changes
from grader.cli.terminal import say
from grader.course.gradebook import open_gradebook
from grader.course.layout import Course
from grader.course.opening import opened
from grader.course.publishing import publish
from grader.course.release import found, release
from grader.course.settings import Settings
from grader.errors import UserError
from grader.exercises import EXERCISES
from grader.lms.times import UnclearTime, read_time
from grader.text import points
from lessonlib.i18n import _, current_language


def run(options: Namespace) -> None:
    changes = _changes(vars(options))
    due = _due(options.due) if "due" in options else None
    course = Course(options.course.resolve())
    found(course, Settings(current_language()))
    with opened(course, say) as settings:
        settings = replace(settings, **changes)
        release(course, settings)
        with open_gradebook(course) as book:
            if "due" in options:
                book.set_due(due)
            due = book.due
        record = publish(course)
    summary = _("Exercises: {count}. Points: {points}.")
    say(summary.format(count=len(record.exercises), points=points(record.max_total)))
    if due:
        terms = (
            _("Due {time}. Each day begun after that costs {percent}% of the points earned.")
            if settings.late_percent
            else _(
                "Due {time}. Late work is noted, and costs nothing until you set --late-penalty."
            )
        )
        time = f"{due.astimezone():%Y-%m-%d %H:%M %Z}"
        say(terms.format(time=time, percent=points(settings.late_percent)))
    say(_("Give your students {path}").format(path=course.download))
    say_changes(record)


def _changes(given: dict[str, Any]) -> dict[str, Any]:
    switches = given.keys() & {"personal", "show_solutions"}
    changes = {name: given[name] for name in switches}
    if given["lang"]:
        changes["lang"] = given["lang"]
    if "exercises" in given:
        changes["exercises"] = _exercises(given["exercises"])
    if "words_points" in given:
        changes["words_points"] = _amount(given["words_points"], "--words-points")
    if "late_penalty" in given:
        # "zero" and "none" are nbgrader's names for its two penalties.
        text = {"zero": "100", "none": "0"}.get(given["late_penalty"], given["late_penalty"])
        changes["late_percent"] = _amount(text.removesuffix("%"), "--late-penalty")
    return changes


def _exercises(text: str) -> tuple[int, ...] | None:
    if text.strip().lower() == "all":
        return None
    numbers: set[int] = set()
    for part in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(",; ")):
        span = re.fullmatch(r"(\d{1,3})(?:-(\d{1,3}))?", part)
        named = set(range(int(span[1]), int(span[2] or span[1]) + 1)) if span else set()
        if not named or not named <= EXERCISES.keys():
            message = _("--exercises: “{part}” is not a number or a range between 1 and {last}.")
            raise UserError(message.format(part=part, last=max(EXERCISES)))
        numbers |= named
    return tuple(sorted(numbers))


def _amount(text: str, option: str) -> float:
    try:
        amount = float(text.replace(",", "."))
    except ValueError:
        amount = math.nan
    if not 0 <= amount <= 100:
        message = _("{option}: “{text}” is not a number from 0 to 100.")
        raise UserError(message.format(option=option, text=text))
    return amount


def _due(text: str) -> datetime | None:
    text = text.strip()
    if text.lower() == "none":
        return None
    try:
        return read_time(text, deadline=True)
    except UnclearTime as error:
        raise UserError(f"--due: {error}") from None
