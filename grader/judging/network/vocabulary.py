"""The words of PyTorch, Keras, English and Russian in which an output layer and a loss are named.

The patterns are for lower-case text. A space in one stands for any spaces, hyphens or underscores,
or none.
"""

import re
from typing import Any, Literal, NamedTuple

from grader.judging.plain import shorten
from grader.judging.slips import Unreadable
from lessonlib.i18n import _

TORCH, KERAS = "PyTorch", "Keras"
MANY = "K"  # a number of outputs that is the number of classes
NUMBER = "number"  # a number above two, which may be an example of K
NAME = "name"  # a variable whose name does not say what it counts
OTHER = "other"  # an activation that gives no probabilities, or a number of outputs such as K - 1

type Kind = Literal[
    "layer",  # with its number of outputs, if that is written
    "activation",
    "regulariser",  # such as dropout
    "logits",  # a word that says that the outputs are left as they are
    "activated",  # a word that says that they are not, without naming the activation
    "absent",  # with the activation that is said not to be there, or None for any
    "inside",  # a remark that the loss applies the activation itself
    "units",
    "loss",
    "from_logits",
    "then",
    "after",
    "or",
    "filler",
]


class Loss(NamedTuple):
    task: str  # "binary", "multiclass", "either", "squared_error" or "regression"
    takes: str  # what the layer before it must give


class Term(NamedTuple):
    kind: Kind
    value: Any = None
    framework: str | None = None


MODULES = {
    KERAS: "tf|tensorflow|keras|layers|losses|activations",
    TORCH: "torch|pytorch|nn|f|functional",
}
CLASSES = r"[kcn]|\w*(class|cls|label|categor|класс)\w*"
ACTIVATIONS = {
    "log soft max|лог софтмакс[ауе]?": "logsoftmax",
    "soft max|софтмакс(а|ом|е)?": "softmax",
    "(hard )?sigmoid(al)?|сигмоид[а-я]*|σ": "sigmoid",
    "(leaky |[pr])?relu6?|[cgs]?elu|glu|silu|swish|mish|tanh|soft (plus|sign|min)|log sigmoid"
    "|exponential": OTHER,
}
_ENTROPY = "cross entropy"
_RUSSIAN_ENTROPY = "(кросс|перекр[её]стн[а-я]+) энтропи[а-я]+"
_ON_LOGITS = r" \(?(with|from) logits?\)?(?!\s*=)"
_NOT = "no|not|without( any?)?|без|нет"
_ANY_ACTIVATION = "activations?( function)?|(функци[а-я] )?активаци[а-я]+"
_NAMED = f"({'|'.join(ACTIVATIONS)}|{_ANY_ACTIVATION})"
_INSIDE = "inside|included|internally|built in|внутри|встроен[а-я]*"
_OUTPUTS = "(output )?(output|unit|neuron|node|logit)s?|(выходн[а-я]+ )?(выход|нейрон|логит)[а-я]*"

# The first pattern that fits is taken.
_WORDS = {
    r"from logits\s*=\s*true": Term("from_logits", True),
    r"from logits\s*=\s*false": Term("from_logits", False),
    r"(sparse )?softmax cross entropy with logits": Term("loss", Loss("multiclass", "logits")),
    r"sigmoid cross entropy with logits": Term("loss", Loss("binary", "logits")),
    "bcewithlogits?loss|bcelosswithlogits?": Term("loss", Loss("binary", "logits"), TORCH),
    f"(bce|binary (focal )?{_ENTROPY})( loss)?{_ON_LOGITS}": Term("loss", Loss("binary", "logits")),
    f"((sparse )?categorical (focal )?)?{_ENTROPY}( loss)?{_ON_LOGITS}": Term(
        "loss", Loss("multiclass", "logits")
    ),
    "bceloss": Term("loss", Loss("binary", "sigmoid"), TORCH),
    "binary_?(focal_?)?crossentropy": Term("loss", Loss("binary", "sigmoid"), KERAS),
    f"bce|binary (focal )?{_ENTROPY}( loss)?|(бинарн|двоичн)[а-я]+ {_RUSSIAN_ENTROPY}": Term(
        "loss", Loss("binary", "sigmoid")
    ),
    "(sparse_?)?categorical_?(focal_?)?crossentropy": Term(
        "loss", Loss("multiclass", "softmax"), KERAS
    ),
    f"(sparse )?categorical {_ENTROPY}( loss)?|категориальн[а-я]+ {_RUSSIAN_ENTROPY}": Term(
        "loss", Loss("multiclass", "softmax")
    ),
    "cross_?entropy_?loss": Term("loss", Loss("multiclass", "logits"), TORCH),
    f"{_ENTROPY}( loss)?|{_RUSSIAN_ENTROPY}": Term("loss", Loss("either", "logits")),
    "log(istic)? loss|лог лосс|(логистическ|логарифмическ)[а-я]+ (функци[а-я] )?потер[а-я]+": Term(
        "loss", Loss("either", "probabilities")
    ),
    "nll loss": Term("loss", Loss("multiclass", "logsoftmax"), TORCH),
    "nll|negative log likelihood": Term("loss", Loss("multiclass", "logsoftmax")),
    "mse( loss)?|mean squared error": Term("loss", Loss("squared_error", "logits")),
    "(smooth )?l1 loss|mae|mean absolute error|huber( loss)?": Term(
        "loss", Loss("regression", "logits")
    ),
    **{f"({_NOT}) ({name})": Term("absent", gives) for name, gives in ACTIVATIONS.items()},
    **{
        f"({name}) ((is )?not needed|не нуж[а-я]+|нет)": Term("absent", gives)
        for name, gives in ACTIVATIONS.items()
    },
    f"{_NAMED} ((is )?(applied )?|уже )(in|inside|в|внутри) (the )?(loss|функции потерь)": Term(
        "absent"
    ),
    f"(includes|applies|contains|включает|содержит) (the )?{_NAMED}( ({_INSIDE}|itself))?"
    f"|{_NAMED} (is |уже )?(applied )?({_INSIDE})|built in {_NAMED}": Term("inside"),
    f"({_NOT}) (final |output )?({_ANY_ACTIVATION})": Term("absent"),
    rf"({_ANY_ACTIVATION})[\s=:('\"]*(linear|identity|none|нет)": Term("absent"),
    f"(linear|identity|линейн[а-я]+) ({_ANY_ACTIVATION})": Term("absent"),
    rf"({_ANY_ACTIVATION})(?!\s*=)": Term("activated"),
    "probabilit(y|ies)|вероятност[а-я]+": Term("activated", "probabilities"),
    f"(1|one|single|один|одним) ({_OUTPUTS})": Term("units", "1"),
    f"(2|two|два|двумя) ({_OUTPUTS})": Term("units", "2"),
    f"[1-9][0-9]* ({_OUTPUTS})": Term("units", NUMBER),
    f"[kcn] ({_OUTPUTS})": Term("units", MANY),
    r"(units|out features)\s*=\s*1": Term("units", "1"),
    rf"(units|out features)\s*=\s*({CLASSES})": Term("units", MANY),
    r"(optimi[sz]er|metrics)\s*=\s*(\[[^]]*]|[\w.'\"]+(\([^()]*\))?)": Term("filler"),
    r"\w+(?=\s*=)": Term("filler"),  # the criterion in "criterion = nn.BCELoss()"
    r"(fc|linear|out|output|head|classifier)\d*\([xzh]\)": Term("layer"),  # as in self.fc(x)
    "dense": Term("layer", None, KERAS),
    "(lazy )?linear|fully connected|fc|(линейн|полносвязн)[а-я]+": Term("layer"),
    **{name: Term("activation", gives) for name, gives in ACTIVATIONS.items()},
    "dropout|flatten|(batch|layer) norm(1d|alization)?": Term("regulariser"),
    "logits?|identity|none|логит[а-я]*": Term("logits"),
    "and|then|followed by|plus|и|затем|потом": Term("then"),
    "after|on top of|после|поверх": Term("after"),
    "or|или": Term("or"),
    "([k2]|two|двух|два) (classes|класс[а-я]*)|multi class"
    "|an?|the|over|which|that|plain|simple|standard|head|model|with|of|for|in|as|to|is|it|its|on|use|using|just|only|raw|last|final|outputs?"
    "|layers?|loss|function|binary|classification|classes|scores"
    "|returns?|returning|gives?|giving|produc(es|ing)|outputting|expects|takes|directly"
    "|sequential|add|compile|criterion|optional|default"
    "|[свн]|на|для|из|от|сло[а-я]+|последн[а-я]+|выход[а-я]*|функци[а-я]+|потер[а-я]+"
    "|сыры[а-я]+|просто|только|выда[её]т|возвращает|принимает": Term("filler"),
    **{names: Term("filler", None, framework) for framework, names in MODULES.items()},
}
WORDS = [(f"(?:{words.replace(' ', r'[\s_-]*')})(?!\\w)", term) for words, term in _WORDS.items()]


def activation_named(name: str) -> str | None:
    for pattern, gives in ACTIVATIONS.items():
        if re.fullmatch(pattern.replace(" ", "_?"), name):
            return gives
    return None


def ambiguous_loss() -> Unreadable:
    return Unreadable(
        _(
            "This name fits several losses, which take different inputs. Give the one that you "
            'mean its name in PyTorch or Keras, in the form ("nn.Tanh", "nn.L1Loss").'
        )
    )


def not_understood(part: str = "") -> Unreadable:
    form = _(
        "Name one output layer and one loss as PyTorch or Keras does, with no remarks, in the form "
        '("nn.Tanh", "nn.L1Loss").'
    )
    unknown = _("“{name}” is not understood.").format(name=shorten(part[:40])) if part else ""
    return Unreadable(f"{unknown} {form}".strip())
