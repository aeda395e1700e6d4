"""Every message has a Russian translation with the same placeholders, and none is left over."""

import json
import re
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po
from jinja2.ext import babel_extract

ROOT = Path(__file__).parents[1]
PACKAGES = ["lessonlib", "grader"]


def first(message):
    return message if isinstance(message, str) else message[0]


def placeholders(text):
    return set(re.findall(r"(?<![\w\\}^{])\{([a-z_]\w*)[^{}]*\}|%\((\w+)\)", text))


def in_python(path):
    for line, message, *_ in extract_from_file("python", path):
        yield line, first(message)


def in_template(path):
    options = {"trimmed": "true", "silent": "false"}
    for line, message, *_ in extract_from_file(babel_extract, path, options=options):
        yield line, first(message)


@pytest.fixture(scope="module")
def used():
    return {
        text: f"{path.relative_to(ROOT)}:{line}"
        for package in PACKAGES
        for pattern, messages in (("*.py", in_python), ("*.html", in_template))
        for path in (ROOT / package).rglob(pattern)
        for line, text in messages(path)
    }


@pytest.fixture(scope="module")
def entries():
    found = []
    for package in PACKAGES:
        for path in (ROOT / package / "locale" / "ru").glob("*.po"):
            with path.open("rb") as file:
                found += [entry for entry in read_po(file, "ru", abort_invalid=True) if entry.id]
    return found


def forms(entry):
    return [entry.string] if isinstance(entry.string, str) else entry.string


def test_every_message_is_translated(used, entries):
    done = {first(entry.id) for entry in entries if all(forms(entry)) and not entry.fuzzy}
    assert used
    missing = [
        f'#: {place}\nmsgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""\n'
        for text, place in used.items()
        if text not in done
    ]
    if missing:
        pytest.fail("\n".join(["Translate these in a catalogue:\n", *missing]), pytrace=False)


def test_no_translation_is_left_over(used, entries):
    assert [entry.id for entry in entries if first(entry.id) not in used] == []


def test_a_message_has_one_translation(entries):
    seen = {}
    assert [e.id for e in entries if seen.setdefault(e.id, e.string) != e.string] == []


def test_translations_keep_their_placeholders(entries):
    assert [
        entry.id
        for entry in entries
        if any(placeholders(form) != placeholders(first(entry.id)) for form in forms(entry))
    ] == []


def test_translated_sentences_are_in_russian(entries):
    sentences = [entry for entry in entries if re.search(r"[a-z]{2,} [a-z]{2,}", first(entry.id))]
    assert [e.id for e in sentences if not re.search("[а-я]", forms(e)[0])] == []
