"""Writing a file whole or not at all."""

import os
from pathlib import Path


def save(path: Path, content: bytes) -> None:
    """If this is interrupted or the disk is full, what was at `path` is still there."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
