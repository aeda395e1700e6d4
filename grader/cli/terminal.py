"""Printing names and answers as text: no escape sequence of theirs reaches the terminal."""

import re
import sys
from collections.abc import Iterable
from typing import TextIO

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
MAX_LISTED = 20


def say(text: str = "", to: TextIO | None = None) -> None:
    to = to or sys.stdout
    encoding = to.encoding or "utf-8"
    print(_CONTROL.sub("\ufffd", text).encode(encoding, "replace").decode(encoding), file=to)


def complain(text: str) -> None:
    say(text, sys.stderr)


def say_list(heading: str, items: Iterable[object], most: int | None = None) -> None:
    lines = [" ".join(str(item).split()) for item in items]
    if lines:
        say(f"\n{heading}")
        for line in lines[:most]:
            say(f"  {line}")
        if most and len(lines) > most:
            say(f"  … +{len(lines) - most}")
