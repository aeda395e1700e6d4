"""From text to terms, word by word."""

import re
from collections.abc import Iterator

from grader.judging.names import latin
from grader.judging.network.arguments import with_arguments
from grader.judging.network.vocabulary import MODULES, OTHER, WORDS, Term, not_understood
from grader.judging.slips import Unreadable

PREFIX = re.compile(rf"(({'|'.join(MODULES.values())}|model|self|math|ops|metrics)\.)*")
SIGNS = re.compile(r"""(?P<then>-+>|=>|[,;+&#→|\n])|(?P<or>/)|[\s()\[\]'"`:=.!–—]|-(?!\s*\d)""")
TYPOGRAPHY = str.maketrans(dict.fromkeys("‘’“”«»", "'") | {"…": "..."})
CALLED = ("layer", "activation", "regulariser", "loss")
REMARK = r"^[ ,(#:–—-]*"
DESCRIPTION = (
    r"(an? )?((dense|linear) layer|fully[ -]connected( layer)?|(полносвязный|линейный) слой)"
)
ONE_HOT, INTEGER = "one[ _-]?hot([ -]encoded)?", "int(eger)?|целочисленн[а-я]+|целые"


def terms_of(text: str) -> list[Term]:
    """The terms of a text, or Unreadable at the first word that is not understood."""
    # Look-alikes are mended only in Latin words, so that Russian ones stay as they are.
    text = re.sub(r"\w+", lambda w: latin(w[0]) if re.search("[A-Za-z]|^К$", w[0]) else w[0], text)
    return list(_scan(text.lower().translate(TYPOGRAPHY)))


def _scan(text: str) -> Iterator[Term]:
    while text:
        if sign := SIGNS.match(text):
            if sign.lastgroup:
                yield Term("then") if sign["then"] else Term("or", "/")
            text = text[sign.end() :]
            continue
        term, name, text = _word(text)
        terms = [term]
        text = _without_remark(text, name, terms)
        if term.kind in CALLED and (call := _brackets(text)):
            try:
                terms = with_arguments(term, name, call[0])
                text = re.sub(r"^\([a-z](, ?[a-z])?\)", "", call[1])  # the (x) of Dense(1)(x)
                text = _without_remark(text, name, terms)
            except Unreadable as reason:
                if not _is_prose(call[0]):
                    raise reason from None
        yield from terms


def _without_remark(text: str, name: str, terms: list[Term]) -> str:
    """The text after a name, without a remark that only repeats what the name says."""
    match terms:
        case [Term("layer"), Term("activation", gives)] if gives != OTHER:
            return re.sub(rf"{REMARK}{DESCRIPTION}\b", "", text)
        case [Term("loss"), *_]:
            either = ONE_HOT if "categorical" in name else f"{ONE_HOT}|{INTEGER}"
            labels = INTEGER if "sparse" in name else either
            return re.sub(rf"{REMARK}(with |for )?({labels})( labels| targets| метки)?\b", "", text)
    return text


def _word(text: str) -> tuple[Term, str, str]:
    """The first term, its name, and the rest of the text."""
    rest = PREFIX.sub("", text, count=1)
    modules = text[: len(text) - len(rest)].split(".")
    named = (name for name, words in MODULES.items() if set(words.split("|")) & set(modules))
    for pattern, term in WORDS:
        if word := re.match(pattern, rest):
            framework = next(named, term.framework)
            return term._replace(framework=framework), word[0], rest[word.end() :]
    raise not_understood(re.findall(r"[\w.]+|.", text, re.DOTALL)[0])


def _brackets(text: str) -> tuple[str, str] | None:
    """What is inside the brackets that the text starts with, and what follows them."""
    text, depth = text.lstrip(" "), 0
    for index, letter in enumerate(text if text.startswith("(") else ""):
        depth += (letter == "(") - (letter == ")")
        if depth == 0:
            return text[1:index], text[index + 1 :]
    return (text[1:], "") if depth else None  # the last bracket was forgotten


def _is_prose(text: str) -> bool:
    """Whether brackets hold more names, as in "Linear (no softmax)" or "sigmoid(Linear(d, 1))"."""
    try:
        _word(text.strip())
    except Unreadable:
        return False
    return not re.match(r"\s*\w+\s*=", text)
