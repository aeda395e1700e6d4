"""The ways in which people write mathematics, brought to one plain line of text."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from grader.judging.slips import Unreadable
from lessonlib.i18n import _

# Without an r before the quotes, Python turns the start of \frac or \times into a control code.
_ESCAPED = re.compile(r"[\a\b\f]|\t(?=imes|ext|frac|anh)|\r(?=ight)")
_LETTERS = dict(zip("\a\b\f\t\r", "abftr", strict=True))

_FRACTIONS = {"frac", "dfrac", "tfrac", "cfrac"}
_STYLES = {
    "mathrm",
    "mathit",
    "mathbf",
    "mathtt",
    "mathcal",
    "text",
    "operatorname",
    "hat",
    "boxed",
}
_COMMANDS = {"cdot": "*", "times": "*", "div": "/", "partial": "∂", "mid": "|", "%": "%", "\\": ";"}
_COMMANDS |= {"{": "(", "}": ")"}
_COMMANDS |= {"*": "*", "_": "_"}  # as Markdown escapes them
_COMMANDS |= dict.fromkeys(["approx", "simeq", "sim"], "=")
_COMMANDS |= dict.fromkeys([*"()[],;:! ", "left", "right", "quad", "displaystyle", "ldots"], " ")
_COMMANDS |= dict.fromkeys(["big", "bigl", "bigr", "Big", "Bigl", "Bigr", "dots"], " ")

# These are applied in order, before and after LaTeX's groups are read.
_BEFORE = {
    r"\$|\\(begin|end)\{[pb]?matrix\}": "",
    r"\{,\}": ",",
    r"[⁺⁻⁰¹²³⁴-⁹ⁿ]+": r"^(\g<0>)",
    r"[¼-¾⅐-⅞]": r"(\g<0>)",
}
_AFTER = {
    r"\b(np|numpy|math|sp|sympy|ll)\.|\barray(?=\()": "",
    r"[≈≃≅]|[=:]=|~(?=\s*-?[\d.])": "=",
    "~": " ",  # elsewhere it is LaTeX's space
    r"^\s*(answer|ответ|class|класс)\s*—\s": "",
    r"(^|=)\s*(answer|ответ):\s": r"\1",
    # Any other dash after a word may be a minus or not, so the word stays and is refused.
    r"(^|=)\s*(answer|ответ|about|approx(imately|\.)?|примерно|около|class|класс|в)"
    r"\s(?!\s*(—|[-–‐]\s))": r"\1",
    r"\s(times|раза?)\s*$|\.{3}|(?<=[\w)%])\.\s*$": "",
    r"(per ?cent|процент(а|ов)?)\b": "%",
    r"(\d[.,]|\d,\d+)\((\d+)\)": r"\1\2\2\2\2\2\2",  # a repeating decimal, such as 0,1(6)
    r"\blog_e\b|\bln(?=\d)": "ln ",
    "√": " sqrt ",
}
_MIXED_NUMBER = re.compile(r"(?<![\w.,^])\d+\s*(\\[dt]?frac\s*\{?\d+\}?\s*\{?\d+(?!\w)|[¼-¾⅐-⅞])")

_NAME = re.compile(r"[^\W\d][\w'′\u0302 ]*([(\[][^()]*[)\]])?")
_FUNCTION_OF = re.compile(r"(ln|lg|log(2|10)?|exp|sqrt|abs)\s*(\(|\w\d?\b|\d)")
_DERIVATIVE = re.compile(r"[d∂δ]\w*/[d∂δ]\w+")


@lru_cache(maxsize=256)
def plain(text: str) -> str:
    """The text without LaTeX, special characters, or words such as "about"."""
    text = _ESCAPED.sub(lambda code: "\\" + _LETTERS[code[0]], text)
    if _MIXED_NUMBER.search(text):  # 2½ may be a sum or a product
        raise Unreadable(_("Put a sign between the whole number and the fraction."))
    if text.count("{") != text.count("}") or "sqrt[" in text:
        raise not_a_formula()
    text = unicodedata.normalize("NFKC", _replace(_BEFORE, text))
    tokens = iter(re.findall(r"\\[A-Za-z]+|\\?.", text, re.DOTALL))
    return _replace(_AFTER, "".join(_piece(token, tokens) for token in tokens)).strip()


def sides(text: str, not_a_name: str | None = None) -> list[str]:
    """The expressions of "p = 3/4 = 0.75", without the names in front."""
    parts = [part.strip() for part in re.split(r"=(?![^()]*\))", plain(text))]
    while len(parts) > 1 and _is_name(parts[0]) and parts[0].replace("_", "") != not_a_name:
        del parts[0]
    if re.search("[<>≤≥≠]", text) or any("=" in part for part in parts):
        raise not_one_expression()
    return parts


def not_a_formula() -> Unreadable:
    return Unreadable(_("This cannot be read as a formula. Check its brackets and signs."))


def not_one_expression() -> Unreadable:
    return Unreadable(_("Write one expression alone, with no equals or inequality sign."))


def _is_name(text: str) -> bool:
    """Such as x2, mean loss, P(y=1) or dL/dw. Neither 3*x2 nor ln(p) is one."""
    if not text or _DERIVATIVE.fullmatch(re.sub(r"[()\s]", "", text)):
        return True
    return bool(_NAME.fullmatch(text)) and not _FUNCTION_OF.match(text)


def _replace(rules: dict[str, str], text: str) -> str:
    for pattern, replacement in rules.items():
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text


def _piece(token: str, tokens: Iterator[str]) -> str:
    """One token of LaTeX, together with the arguments that it takes."""
    if token == "{":
        return f"({_group(tokens)})"
    if token == "_":
        return f"_{_argument(tokens)}"
    if not (command := token[1:]):
        return token
    if command in _FRACTIONS:
        return f"(({_argument(tokens)})/({_argument(tokens)}))"
    if command in _STYLES:
        return f" {_argument(tokens)}"
    return _COMMANDS.get(command, f" {command}" if command.isalpha() else token)


def _group(tokens: Iterator[str]) -> str:
    text = ""
    while (token := next(tokens, "}")) != "}":
        text += _piece(token, tokens)
    return text


def _argument(tokens: Iterator[str]) -> str:
    token = next((token for token in tokens if not token.isspace()), "")
    return _group(tokens) if token == "{" else _piece(token, tokens)
