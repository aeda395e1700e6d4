"""Cyrillic letters that look Latin."""

_LOOK_ALIKES = str.maketrans("АВЕКМНОРСТХУаеорсхукіѕјІЅЈ", "ABEKMHOPCTXYaeopcxykisjISJ")


def latin(text: str) -> str:
    """The text with each look-alike replaced by the Latin letter."""
    return text.translate(_LOOK_ALIKES)
