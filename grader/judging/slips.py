"""What can go wrong with an answer to any exercise."""

from grader.judging.verdict import Status, Verdict
from lessonlib.i18n import N_, _

SLIPS: dict[str, tuple[Status, str]] = {
    "decimal_comma": (
        "unreadable",
        N_("In Python a comma separates two values. Write decimals with a point, not a comma."),
    ),
    "cyrillic_name": (
        "unreadable",
        N_("The name has a Cyrillic letter that looks Latin. Retype it in the English layout."),
    ),
    "misspelt_name": (
        "unreadable",
        N_("The name is spelt differently from the one asked for. Capital letters matter too."),
    ),
    "quotes_left_out": (
        "unreadable",
        N_("Python took the answer for code. Put the text in quotes."),
    ),
    "cell_failed": ("unreadable", N_("The cell with this answer did not run to its end.")),
    "not_finite": (
        "wrong",
        N_(
            "The result is nan or infinite. Look for 0/0, the logarithm of zero or of a negative "
            "number, or an exponential that overflows."
        ),
    ),
    "percent": ("wrong", N_("This looks like a percentage. Give a plain fraction instead.")),
    "rounded_too_coarsely": (
        "wrong",
        N_("This is rounded too coarsely. Keep at least three significant digits."),
    ),
    "rounded_too_early": (
        "wrong",
        N_("Rounding on the way gives this value. Keep more digits, and round only at the end."),
    ),
    "sign_reversed": ("wrong", N_("The sign of the whole result is reversed.")),
    "prints_instead_of_returning": (
        "wrong",
        N_("The function prints its result and returns nothing. Use return instead of print."),
    ),
    "returns_nothing": ("wrong", N_("The function returns nothing. Is a return missing?")),
    "changes_its_input": (
        "wrong",
        N_(
            "The function changes the array that it is given. Operators such as -= and /= work "
            "in place: make a new array instead."
        ),
    ),
    "raises_an_error": ("wrong", N_("The function stops with an error.")),
    "rounds_its_result": (
        "wrong",
        N_("The results are close but not exact. Return them without rounding."),
    ),
    "borrowed": (
        "wrong",
        N_("This hands the work to a library's version of the same function. Write your own."),
    ),
    "picked_all": ("wrong", N_("You picked everything, but some of these are false.")),
    "picked_none": ("wrong", N_("You picked nothing, but some of these are true.")),
    "claim_missing": ("wrong", N_("All that you picked is true, but something true is missing.")),
    "step_missing": ("wrong", N_("Each of your steps is sound, but the proof has a gap.")),
    "step_too_early": (
        "wrong",
        N_("You have the right steps, but one comes before a step that it relies on."),
    ),
}


def slip(name: str, detail: str = "") -> Verdict:
    status, message = SLIPS[name]
    return Verdict(status, f"{_(message)} {detail}".strip(), name)


def right() -> Verdict:
    return Verdict("right", _("Right."))


class Unreadable(Exception):
    """The answer is not in a form that can be judged; the message tells the student why."""
