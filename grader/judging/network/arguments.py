"""What stands in the brackets after the name of a layer, an activation or a loss."""

import re

from grader.judging.network.vocabulary import (
    ACTIVATIONS,
    CLASSES,
    KERAS,
    MANY,
    NAME,
    NUMBER,
    OTHER,
    TORCH,
    WORDS,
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
TENSOR = rf"({TENSOR})(\.(float|long|(un)?squeeze|view|reshape|flatten|to)\([^()]*\))*"
PLACEHOLDER = r"\w*(out|unit|neuron)\w*|_|\.\.\."
VARIABLE = r"[^\W\d][\w.]*(\[-?1\])?"
NOT_OUTPUTS = r"[dhx]|x[._].*|(n_?)?in|one|two|.*(feat|hid|input|in_|sample|batch|признак).*"
SHORT_NAMES = {"in": "in_features", "out": "out_features"}


def with_arguments(term: Term, name: str, text: str) -> list[Term]:
    """The terms that a call stands for, or Unreadable."""
    given, named = _split(text)
    if term.kind == "layer":
        return _layer(term, name, given, named)
    if term.kind == "loss":
        return _loss(term, name, given, named)
    if term.kind == "activation" and term.value != OTHER:
        return _activation(term, given, named)
    _expect(given, rf"{TENSOR}|[\d.]+|\w*(hidden|features|dim)\w*|d")
    return [term]


def _split(text: str) -> tuple[list[str], dict[str, str]]:
    """The arguments by position and by name. They need not be Python: a size may be "?"."""
    parts, depth = [""], 0
    for letter in re.sub("->|→", ",", text):
        depth += (letter in "([") - (letter in ")]")
        if letter == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += letter
    given, named = [], {}
    for part in parts if parts[-1].strip() else parts[:-1]:
        name = re.match(r"\s*(\w+)\s*=", part)
        value = part[name.end() if name else 0 :].strip().strip("'\"")
        if name:
            named[SHORT_NAMES.get(name[1], name[1])] = value
        else:
            given.append(value)
    return given, named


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
    _expect([named.get("bias", "true")], "true|false|[01]|bias")  # Linear takes no activation
    inputs, outputs = (
        named.get("in_features", ""),
        named.get("units", named.get("out_features", "_")),
    )
    for size in (inputs, outputs):
        if re.search("|".join(ACTIVATIONS).replace(" ", ".?"), size):
            raise not_understood(size)
    layer = term._replace(value=_outputs(outputs))
    if re.fullmatch(rf"(?![cn]$)({CLASSES})", inputs) and layer.value in (NUMBER, NAME):
        raise not_understood(f"{inputs}, {outputs}")  # Linear(K, 64) has its sizes swapped
    activation = named.get("activation", "none")
    function = re.sub(r"\(.*\)$", "", activation).rpartition(".")[2]
    if function in ("none", "linear"):
        return [layer]
    if not (gives := activation_named(function)):
        raise not_understood(activation)
    return [layer, Term("activation", gives)]


def _outputs(text: str) -> str | None:
    size = re.sub(r"^self\.|(number of|число|количество) ", "", text.strip("<>{}$"))
    count = rf"({CLASSES}|len\(.*(class|label|categor|(unique|set)\(y).*\))"
    if re.fullmatch(rf"0|{count} *[-+*] *[1-9]\d*|[1-9]\d* *[+*] *{count}", size):
        return OTHER
    if size.isdecimal():
        return size if size in ("1", "2") else NUMBER
    if re.fullmatch(count, size):
        return MANY
    if re.fullmatch(PLACEHOLDER, size):
        return None
    # A word of the vocabulary is a remark, as in "Dense (logits)".
    if any(re.fullmatch(words, size) for words in [NOT_OUTPUTS, *dict(WORDS)]):
        raise not_understood(text)
    _expect([size], VARIABLE)
    return NAME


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
    _expect([f"axis={named.get('axis', 1)}"], "axis=-?1")
    _expect([named[key] for key in ("input", "y_pred", "logits") if key in named], TENSOR)
    return [term, *flags]


def _expect(texts: list[str], pattern: str) -> None:
    for text in texts:
        if not re.fullmatch(pattern, text):
            raise not_understood(text)
