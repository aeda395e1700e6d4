"""The current language, and gettext messages in it."""

import gettext
import io
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "ru")

_locale_folders = [Path(__file__).parent / "locale"]
_language = "en"


def add_locale_folder(folder: Path) -> None:
    """Also read the catalogues `folder/<language>/*.po`."""
    _locale_folders.append(folder)
    _translations.cache_clear()


def current_language() -> str:
    return _language


def set_language(lang: str) -> None:
    global _language
    if lang not in LANGUAGES:
        raise ValueError(f"The language must be one of {', '.join(LANGUAGES)}, not {lang!r}.")
    _language = lang


@contextmanager
def language(lang: str) -> Iterator[None]:
    before = _language
    set_language(lang)
    try:
        yield
    finally:
        set_language(before)


def _(message: str) -> str:
    """The message in the current language."""
    return _translations(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(_language).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message that is passed to `_` later, when the reader's language is known."""
    return message


@cache
def _translations(lang: str) -> gettext.NullTranslations:
    # Compiled on first use, so that no generated .mo file can go stale.
    translations = gettext.NullTranslations()
    for folder in _locale_folders:
        for path in sorted((folder / lang).glob("*.po")):
            translations.add_fallback(_compile(path, lang))
    return translations


def _compile(path: Path, lang: str) -> gettext.GNUTranslations:
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    with path.open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source, locale=lang))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
