"""What stands in the brackets after the name of a layer, an activation or a loss."""

import ast
import re
import warnings

from grader.judging.network.vocabulary import (
    CLASSES,
    KERAS,
    MANY,
    OTHER,
    TORCH,
    Term,
    activation_named,
    not_understood,
)

# The parameters that can be given by position, and then the names of those that change nothing.
DENSE = ["units", "activation"], r"name|use_bias|input_\w+|(kernel|bias|activity)_\w+|dtype"
LINEAR = ["in_features", "out_features", "bias"], "device|dtype"
OF_A_LOSS = r"(pos_)?weight|reduction|label_smoothing|ignore_\w+|name|axis|dtype|alpha|gamma"
OF_A_LOSS += r"|apply_class_balancing|input|target|y_true|y_pred|labels|logits"

FROM_LOGITS_FIRST = "(binary|(sparse)?categorical)crossentropy"  # the classes, not the functions
TENSOR = r"[xyzht]\w?|(y|out|input|target|label|logit|pred|prob|score|log_p)\w*|p|\.\.\."
PLACEHOLDER = r"\w*(out|unit|neuron)\w*|_|\.\.\."


def with_arguments(term: Term, name: str, text: str) -> list[Term]:
    """The terms that a call stands for, or Unreadable."""
    call = _parse(text)
    given = [ast.unparse(argument).strip("'") for argument in call.args]
    named = {str(word.arg): ast.unparse(word.value).strip("'") for word in call.keywords}
    if term.kind == "layer":
        return _layer(term, name, given, named)
    if term.kind == "loss":
        return _loss(term, name, given, named)
    if term.kind == "activation" and term.value != OTHER:
        return _activation(term, given, named)
    _expect(given, rf"{TENSOR}|[\d.]+|\w*(hidden|features|dim)\w*|d")
    return [term]


def _parse(text: str) -> ast.Call:
    code = re.sub(r"\bin\b", "in_", re.sub("->|→", ",", text))
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(f"call({code})", mode="eval").body
    except SyntaxError, ValueError:
        raise not_understood(text) from None
    if not isinstance(tree, ast.Call) or len(list(ast.walk(tree))) > 60:
        raise not_understood(text)
    return tree


def _layer(term: Term, name: str, given: list[str], named: dict[str, str]) -> list[Term]:
    in_order, harmless = DENSE if term.framework == KERAS else LINEAR
    allowed = "|".join([*in_order, harmless])
    if name.startswith("lazy"):
        in_order = in_order[1:]
    elif term.framework != KERAS and len(given) == 1 and "out_features" not in named:
        _expect(given, rf"1|{CLASSES}|\.\.\.")  # Linear(64) may count inputs or outputs
        in_order = in_order[1:]
    if len(given) > len(in_order) or set(in_order[: len(given)]) & named.keys():
        raise not_understood(", ".join(given))
    named = dict(zip(in_order, given, strict=False)) | named
    _expect(list(named), allowed)
    layer = term._replace(value=_outputs(named.get("units", named.get("out_features", "_"))))
    activation = named.get("activation", "none")
    function = re.sub(r"\(.*\)$", "", activation).rpartition(".")[2]
    if function in ("none", "linear"):
        return [layer]
    if not (gives := activation_named(function)):
        raise not_understood(activation)
    return [layer, Term("activation", gives)]


def _outputs(text: str) -> str | None:
    count = rf"({CLASSES}|len\(.+\))"
    if re.fullmatch(rf"0|{count} [-+*] [1-9]\d*|[1-9]\d* [+*] {count}", text):
        return OTHER
    if text.isdecimal():
        return text if text in ("1", "2") else MANY
    if re.fullmatch(count, text.removeprefix("self.")):
        return MANY
    _expect([text], PLACEHOLDER)
    return None


def _activation(term: Term, given: list[str], named: dict[str, str]) -> list[Term]:
    if len(given) == 1 and not named and re.fullmatch(CLASSES, given[0]):
        return [term, Term("units", MANY)]
    _expect(given, f"{TENSOR}|-?1")
    # Along axis 0, softmax would run over the examples of a batch.
    _expect([f"{name}={value}" for name, value in named.items()], "(dim|axis)=-?1|name=.*")
    return [term]


def _loss(term: Term, name: str, given: list[str], named: dict[str, str]) -> list[Term]:
    if given[:1] in (["true"], ["false"]) and re.fullmatch(FROM_LOGITS_FIRST, name):
        named = {"from_logits": given.pop(0)} | named
    _expect(given, TENSOR)
    flags = []
    if term.framework != TORCH and named.get("from_logits") in ("true", "false"):
        flags = [Term("from_logits", named.pop("from_logits") == "true")]
    _expect(list(named), OF_A_LOSS)
    _expect([named[key] for key in ("input", "y_pred", "logits") if key in named], TENSOR)
    return [term, *flags]


def _expect(texts: list[str], pattern: str) -> None:
    for text in texts:
        if not re.fullmatch(pattern, text):
            raise not_understood(text)
