"""What the terms say together: the loss, and what the last layer hands to it."""

from typing import Any, NamedTuple

from grader.judging.network.terms import terms_of
from grader.judging.network.vocabulary import (
    KERAS,
    NUMBER,
    OTHER,
    TORCH,
    Loss,
    Term,
    ambiguous_loss,
    not_understood,
)


class Pairing(NamedTuple):
    loss: Loss
    gives: str  # an activation, or "logits"
    units: str | None  # the number of outputs, if that is written
    frameworks: set[str]


def read_pairing(texts: list[str]) -> Pairing:
    """Raises Unreadable for whatever has no reading, or two."""
    items = [terms_of(text) for text in texts]
    frameworks = {term.framework for item in items for term in item if term.framework}
    terms = _without_alternatives(
        [term for item in items for term in [*item, Term("then")] if term.kind != "filler"]
    )
    gives, units = _output(terms)
    loss = _loss(terms, gives, frameworks)
    for item in items:
        kinds = [term.kind for term in item]
        at = kinds.index("loss") if "loss" in kinds else len(kinds)
        _require("inside" not in (kinds[:at] if loss.takes == "logits" else kinds))
        # In "CrossEntropyLoss (softmax)" the activation may be the one inside the loss.
        _require("activation" not in kinds[at:] or loss.takes != "logits")
    return Pairing(loss, gives, units, frameworks)


def _without_alternatives(terms: list[Term]) -> list[Term]:
    """An "or" may only join two names for one thing. A slash may also lead to the loss."""
    kept: list[Term] = []
    rest = iter(terms)
    for term in rest:
        if term.kind != "or":
            kept.append(term)
            continue
        _require(bool(kept))
        other = next(rest, term)
        if term.value == "/" and kept[-1].kind != other.kind == "loss":
            kept += [Term("then"), other]
        else:
            _require(kept[-1][:2] == other[:2])
    return kept


def _output(terms: list[Term]) -> tuple[str, str | None]:
    """What the last layer gives, and its number of outputs."""
    layers = [index for index, term in enumerate(terms) if term.kind == "layer"]
    # A bare "linear" straight after a layer only describes that layer.
    while len(layers) > 1 and terms[layers[-1]].value is None:
        if between := _values(terms[layers[-2] : layers[-1]], "activation"):
            # After an activation it is a new layer, if the one before it looks like a hidden one.
            hidden = between == [OTHER] and terms[layers[-2]].value in (None, NUMBER)
            _require(hidden or terms[layers[-1]].framework == TORCH)
            break
        layers.pop()
    start = layers[-1] if layers else 0
    before, after = terms[:start], terms[start:]
    activations = _values(after, "activation")
    _require(not _values(after, "after") and not _values(after, "regulariser"))

    # "Sigmoid after Dense", "a softmax Dense layer" and "sigmoid(Linear)" name it first.
    in_front = [term for term in before if term.kind not in ("after", "units")][-1:]
    if _values(in_front, "activation"):
        _require(len(layers) == 1 and (in_front[0].value != OTHER or before[-1].kind == "after"))
        activations += _values(before, "activation")
    else:
        _require(not _values(before, "after"))
        _require(len(layers) > 1 or set(_values(before, "activation")) <= {OTHER})

    absent = _values(terms, "absent")
    _require(len(activations) <= 1)
    _require(bool(activations or layers or absent or _values(terms, "logits")))
    _require(not (activations and {None, *activations} & set(absent)))
    # "With an activation" and "gives probabilities" need the activation's name.
    said = _values(after if _values(before, "activation") else terms, "activated")
    _require(not said or bool(activations))
    _require("probabilities" not in said or activations in (["sigmoid"], ["softmax"]))
    units = {*_values(terms, "units"), *_values(after[:1], "layer")} - {None}
    _require(len(units) <= 1)
    return next(iter(activations), "logits"), next(iter(units), None)


def _loss(terms: list[Term], gives: str, frameworks: set[str]) -> Loss:
    losses = [term for term in terms if term.kind == "loss"]
    from_logits = set(_values(terms, "from_logits"))
    _require(len({term.value for term in losses}) == 1 and len(from_logits) <= 1)
    _kind, loss, framework = losses[0]
    if loss.task == "either":  # "cross-entropy" takes logits in PyTorch, and not in Keras
        if loss.takes == "logits":
            raw = KERAS not in frameworks and gives in ("logits", "logsoftmax")
            if framework == TORCH or raw:
                return Loss("multiclass" if framework else "either", "logits")
            # Only nn.Softmax is surely a layer: "softmax cross-entropy" may be the loss's name.
            if frameworks == {TORCH} and Term("activation", "softmax", TORCH) in terms:
                return Loss("multiclass", "logits")
        if gives not in ("sigmoid", "softmax") or (
            loss.takes == "logits" and frameworks != {KERAS}
        ):
            raise ambiguous_loss()
        loss = Loss("binary" if gives == "sigmoid" else "multiclass", gives)
    if from_logits == {True}:
        _require(loss.takes == "logits" or framework != TORCH)
        return Loss(loss.task, "logits")
    # A loss that is only described may be meant in the form that takes what the layer gives.
    if (
        framework is None
        and gives != loss.takes
        and (gives == "logits" or loss.takes == "logsoftmax")
    ):
        raise ambiguous_loss()
    return Loss(*loss)


def _values(terms: list[Term], kind: str) -> list[Any]:
    return [term.value for term in terms if term.kind == kind]


def _require(understood: bool) -> None:
    if not understood:
        raise not_understood()
