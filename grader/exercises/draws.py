"""Personal numbers. They rest on SHA-256 alone, so no version of Python or NumPy changes them."""

import hashlib
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Given:
    """A parameter: the lesson's value, and those that a student may draw."""

    default: Any
    options: Sequence[Any]


def grid(low: float, high: float, step: float = 1, without: Sequence[float] = ()) -> list[float]:
    """Evenly spaced values, ends included. Whole ones are ints, so that they print as 5."""
    values = (round(low + i * step, 9) for i in range(round((high - low) / step) + 1))
    return [int(value) if value % 1 == 0 else value for value in values if value not in without]


def same_id(student: str | None) -> str:
    """The form in which ids are compared; empty for the lesson's own numbers."""
    return unicodedata.normalize("NFC", (student or "").strip().casefold())


def lot(*key: object) -> int:
    """A large number that looks random and depends on the key alone."""
    text = "\n".join(map(str, key)).encode("utf-8", "replace")
    return int.from_bytes(hashlib.sha256(text).digest(), "big")
