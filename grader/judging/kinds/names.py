"""An output layer and a loss, by their PyTorch or Keras names: any working pairing is right."""

import re
from typing import NamedTuple

from grader.judging.answer import Answer
from grader.judging.names import latin
from grader.judging.plain import Json, bounded, leaves
from grader.judging.slips import Unreadable, right
from grader.judging.verdict import Verdict
from lessonlib.i18n import N_, _


class Loss(NamedTuple):
    task: str  # "binary", "multiclass" or "regression"
    takes: str  # what the layer before it must give


# Patterns for lower-case text without its spaces, dots, quotes and underscores.
LOSSES = {
    r"(bce|binarycrossentropy)(loss)?withlogits?": Loss("binary", "logits"),
    r"binarycrossentropy(?=.*fromlogits=true)": Loss("binary", "logits"),
    r"bce|binarycrossentropy": Loss("binary", "sigmoid"),
    r"categoricalcrossentropy(?=.*fromlogits=true)": Loss("multiclass", "logits"),
    r"categoricalcrossentropy": Loss("multiclass", "softmax"),
    r"crossentropy": Loss("multiclass", "logits"),
    r"nllloss": Loss("multiclass", "logsoftmax"),
    r"mse|meansquarederror": Loss("regression", "logits"),
}
ACTIVATIONS = r"logsoftmax|softmax|logsigmoid|sigmoid|relu|tanh"
NO_ACTIVATION = r"linear|dense|identity|none|logits"
UNITS = r"(?:dense\((?:units=)?|linear\([^,()]*,(?:outfeatures=)?)(\d+|k|n(?:um)?classes)\b"

# These two are for the lower-case text as it was written.
PYTORCH = r"(?<!tf\.)\bnn\.|torch|(bce|logits?|entropy|nll)loss|(^|;)cross"
KERAS = r"dense|keras|(binary|categorical)_?crossentropy"

DIAGNOSES = {
    "mixed_frameworks": N_("Take the layer and the loss from the same framework."),
    "softmax_twice": N_(
        "This loss applies softmax itself, so it would be applied twice. It needs raw logits."
    ),
    "sigmoid_twice": N_(
        "This loss applies the sigmoid itself, so it would be applied twice. It needs raw logits."
    ),
    "activation_left_out": N_("This loss does not take raw logits, which is what the layer gives."),
    "wrong_activation": N_("The layer's activation does not give what this loss takes."),
    "other_task": N_("This loss is meant for the other of the two tasks."),
    "squared_error": N_("Squared error is for regression. It learns slowly from confident errors."),
    "wrong_units": N_("The layer has the wrong number of outputs for this loss."),
}


class Names(Answer):
    """The reference is the task: "binary" or "multiclass"."""

    in_quotes = True

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.diagnoses = DIAGNOSES

    def judge(self, data: Json, seed: int) -> Verdict:
        text = latin(bounded(";".join(map(str, leaves(data) or [])))).lower()
        loss, gives, units = _pairing(text)
        if re.search(PYTORCH, text) and re.search(KERAS, text):
            return self.diagnose("mixed_frameworks")
        if loss.task == "regression":
            return self.diagnose("squared_error")
        # Two classes can also be told apart by softmax over two outputs.
        if loss.task != self.reference and not (self.reference == "binary" and units == "2"):
            return self.diagnose("other_task")
        # Log-softmax changes nothing the second time, so it may stand in for logits.
        harmless = gives == "logsoftmax" and loss == ("multiclass", "logits")
        if gives != loss.takes and not harmless:
            if loss.takes == "logits" and gives in ("softmax", "sigmoid"):
                own = "sigmoid" if loss.task == "binary" else "softmax"
                return self.diagnose(f"{own}_twice" if gives == own else "wrong_activation")
            return self.diagnose("activation_left_out" if gives == "logits" else "wrong_activation")
        if units and (units == "1") != (loss.task == "binary"):
            return self.diagnose("wrong_units")
        return right()


def _pairing(text: str) -> tuple[Loss, str, str | None]:
    """The loss, what the layer gives, and its number of outputs if that is written."""
    text = re.sub(r"[\s._'\"-]", "", text)
    losses = set()
    for pattern, loss in LOSSES.items():
        text, count = re.subn(pattern, ";", text)
        if count:
            losses.add(loss)
    text = text.replace("fromlogits", "")
    activations = set(re.findall(ACTIVATIONS, text))
    if not activations and re.search(NO_ACTIVATION, text):
        activations = {"logits"}
    if len(losses) != 1 or len(activations) != 1:
        raise Unreadable(
            _("Name one output layer and one loss for classification, each as text in quotes.")
        )
    units = re.search(UNITS, text)
    return losses.pop(), activations.pop(), units[1] if units else None
