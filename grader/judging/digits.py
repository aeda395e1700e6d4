"""Significant digits: when two numbers count as one, and when rounding explains a difference."""

import math

ZERO = 1e-9  # what rounding errors may leave of an exact 0


def unit(value: float) -> float:
    """One unit of the third significant digit."""
    if abs(value) < ZERO:
        return ZERO
    return 10.0 ** (math.floor(math.log10(abs(value)) + ZERO) - 2)


def close(given: float, value: float) -> bool:
    return abs(given - value) <= unit(value) * (1 + ZERO)


def apart(one: float, other: float) -> bool:
    """Whether neither, rounded to three digits, could pass for the other."""
    return abs(one - other) > 1.51 * max(unit(one), unit(other))


def last_place(given: float, digits: int = 1) -> float:
    """One unit of the last digit that was written, taking at least this many to be meant."""
    written = len(f"{abs(given):.5e}".partition("e")[0].replace(".", "").rstrip("0"))
    return unit(given) * 10.0 ** (3 - max(written, digits))


def rounds_to(given: float, value: float, digits: int = 3) -> bool:
    """Whether `given` is `value`, rounded to this many significant digits or more."""
    return abs(given - value) <= 0.5001 * last_place(given, digits)


def roughly(given: float, value: float) -> bool:
    """Whether `given` is `value`, perhaps rounded or cut off to fewer than three digits."""
    cut_off = given * value > 0 and 0 < abs(value) - abs(given) < last_place(given, 2)
    # A lone 1 or 2 is far more often another answer than a rounded one.
    rounded = rounds_to(given, float(f"{value:.3g}"), 2 if given.is_integer() else 1)
    return close(given, value) or cut_off or rounded or (given == 0 and abs(value) < 0.05)
