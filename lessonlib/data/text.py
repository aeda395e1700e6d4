"""Turning the bytes of a user's file into text."""

import codecs
from dataclasses import dataclass, field

lazy from bs4 import UnicodeDammit

from lessonlib.i18n import current_language

# The language is better evidence of the code page than the bytes of a small file are.
CODE_PAGES = {"en": "windows-1252", "ru": "windows-1251"}


@dataclass(frozen=True)
class Decoded:
    text: str = field(repr=False)
    encoding: str
    assumed: bool  # neither the file nor the user named this encoding


def decode(
    data: bytes, encoding: str | None = None, lang: str | None = None, code_page: str | None = None
) -> Decoded:
    """By its byte order mark, else as `encoding` or UTF-8, else in the language's code page.

    Raises LookupError if `encoding` is not the name of one.
    """
    named = [codecs.lookup(encoding).name] if encoding else []
    if data in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16):  # UnicodeDammit would log a complaint
        return Decoded("", "utf-8", assumed=False)
    code_page = code_page or CODE_PAGES[lang or current_language()]
    found = UnicodeDammit(data, user_encodings=[*named, "utf-8", code_page])
    used = found.original_encoding or "utf-8"
    known = used in (*named, "utf-8", found.detector.sniffed_encoding)
    return Decoded(found.unicode_markup or "", used, assumed=not known)
