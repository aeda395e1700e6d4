"""Saving a file whole or not at all, and our own dataclasses as JSON."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from grader.errors import UserError
from lessonlib.i18n import _


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write to, which takes the file's place once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.draft")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write(path: Path, content: str | bytes) -> None:
    data = content if isinstance(content, bytes) else content.encode()
    if path.is_file() and path.read_bytes() == data:
        return  # replacing a file waits for the disk, and most feedback is as it was
    with replacing(path) as draft:
        draft.write_bytes(data)


def save(path: Path, value: object) -> None:
    write(path, _adapter(type(value)).dump_json(value, indent=1))


def to_json(value: object) -> str:
    return _adapter(type(value)).dump_json(value).decode()


def from_json[T](text: str | bytes, kind: type[T]) -> T:
    value: T = _adapter(kind).validate_json(text)
    return value


def load[T](path: Path, kind: type[T]) -> T | None:
    """What was saved, or None if nothing was."""
    try:
        return from_json(path.read_bytes(), kind)
    except FileNotFoundError:
        return None
    except ValidationError as error:
        problem = error.errors()[0]
        where = ".".join(map(str, problem["loc"]))
        message = _("{path} is damaged, or comes from a newer version: {problem}")
        raise UserError(message.format(path=path, problem=f"{where} {problem['msg']}")) from error


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
