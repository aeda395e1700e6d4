"""The exercises, and everything that checks and grades them."""

from pathlib import Path

from lessonlib.i18n import add_locale_folder

add_locale_folder(Path(__file__).parent / "locale")
