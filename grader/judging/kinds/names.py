"""An output layer and a loss, by their PyTorch or Keras names: any working pairing is right."""

from grader.judging.answer import Answer
from grader.judging.network.pairing import read_pairing
from grader.judging.network.vocabulary import NAME, OTHER, ambiguous_loss
from grader.judging.plain import Json, bounded, leaves
from grader.judging.slips import Unreadable, right
from grader.judging.verdict import Verdict
from lessonlib.i18n import N_, _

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
    "regression": N_("This loss is for regression. Classes need a cross-entropy."),
    "wrong_units": N_("The layer has the wrong number of outputs for this loss."),
}


class Names(Answer):
    """The reference is the task: "binary" or "multiclass"."""

    in_quotes = True

    def __init__(self, task: str) -> None:
        super().__init__(task)
        self.diagnoses = DIAGNOSES

    def judge(self, data: Json, seed: int) -> Verdict:
        texts = [str(item) for item in leaves(data) or []]
        bounded(";".join(texts))
        loss, gives, units, frameworks = read_pairing(texts)
        if len(frameworks) > 1:
            return self.diagnose("mixed_frameworks")
        if loss.task in ("squared_error", "regression"):
            return self.diagnose(loss.task)
        if loss.task == "either":  # a bare "cross-entropy" of one logit names no loss
            if self.reference == "binary" and units != "2":
                raise ambiguous_loss()
            loss = loss._replace(task="multiclass")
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
        if (units, self.reference) in ((NAME, "binary"), ("2", "multiclass")):
            raise Unreadable(_("Write the number of outputs that the task states: 1 or K."))
        if units == OTHER or (units and (units == "1") != (loss.task == "binary")):
            return self.diagnose("wrong_units")
        return right()
