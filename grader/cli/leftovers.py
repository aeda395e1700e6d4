"""The words that argparse leaves over: options for JupyterLab, or slips of the user's."""

import re
from argparse import Namespace
from itertools import pairwise, product
from pathlib import Path

from lessonlib.i18n import _

_JUPYTER_SWITCHES = ("--no-browser", "--allow-root", "--debug")
_NAME = r"[^\W\d_]([^\W\d_]|[-.'’])*"
# Two words that read as one value of the option, and not as a value and a folder.
_SPLIT = {
    "--student": f"{_NAME} (?!work){_NAME}",
    "--due": r"\S+ \d\d?:\d\d\S*",
    "--exercises": r"\S+ \d\d?([-,]\d\d?)*",
}


def split_value(options: Namespace, argv: list[str], rest: list[str]) -> str | None:
    """Of --student Ada Lovelace, the second word is left over or is taken for the folder."""
    folder = getattr(options, "dir", None) or getattr(options, "course", None)
    for option, (first, second) in product(_SPLIT, pairwise(argv)):
        value = getattr(options, option.removeprefix("--"), None)
        if not value or first not in (value, f"{option}={value}") or second.startswith("-"):
            continue
        is_new_folder = Path(second) == folder and not Path(second).is_dir()
        if second in rest or (is_new_folder and re.fullmatch(_SPLIT[option], f"{value} {second}")):
            message = _(
                'put a value with a space in quotes, as in {option} "{value}", '
                "and name the folder before {option}"
            )
            return message.format(option=option, value=f"{value} {second}")
    return None


def stray_words(options: Namespace, argv: list[str], rest: list[str]) -> str | None:
    """Only options go on to JupyterLab, which would take any other word for a file to open."""
    stray = rest
    if options.command in ("lab", "review"):
        stray = [word for word in with_values(rest) if not word.startswith("-")]
        # The value of an option that we do not know would be taken for the folder.
        for option, word in pairwise(argv):
            if option in rest and _is_value_of(option, word) and word not in rest:
                return _("write an option for JupyterLab as {option}=VALUE").format(option=option)
    # A word processor turns the two hyphens of an option into a dash.
    stray = [word for word in argv if word.startswith(("–", "—"))] or stray
    return _("unknown arguments: {arguments}").format(arguments=" ".join(stray)) if stray else None


def with_values(words: list[str]) -> list[str]:
    """Each --name VALUE as the one word --name=VALUE."""
    joined: list[str] = []
    for word in words:
        if joined and _is_value_of(joined[-1], word):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _is_value_of(option: str, word: str) -> bool:
    lacks_one = option.startswith("-") and "=" not in option and option not in _JUPYTER_SWITCHES
    return lacks_one and not word.startswith("-")
