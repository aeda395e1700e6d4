"""Putting points and users' text into words, the same way everywhere."""


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def readable(text: str) -> str:
    """The text without half characters, which JSON can carry and no file can."""
    return text.encode(errors="replace").decode()
