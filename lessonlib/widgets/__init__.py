"""The lesson's widgets. Each function displays its widget in the notebook.

Nothing heavy is imported until one is called, which keeps a notebook's first cell quick.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

lazy from lessonlib.widgets.card import Card

__all__ = [
    "boundary_refit",
    "curved_classes",
    "decision_boundary",
    "descent",
    "feature_scaling",
    "likelihood",
    "line_against_sigmoid",
    "mse_against_cross_entropy",
    "odds_ratio",
    "own_training_loop",
    "regularisation",
    "sigmoid_curve",
    "softmax_bars",
    "softmax_regions",
    "threshold_and_costs",
]


def line_against_sigmoid() -> None:
    """Add a far-off tumour, and see which of the two models it upsets."""
    _show("line_against_sigmoid")


def sigmoid_curve() -> None:
    """The sigmoid with its weights, threshold and tangent."""
    _show("sigmoid_curve")


def decision_boundary() -> None:
    """Set the weights and the threshold of a straight boundary by hand."""
    _show("decision_boundary")


def boundary_refit() -> None:
    """Add and drag points, and the model is fitted again."""
    _show("boundary_refit")


def curved_classes() -> None:
    """XOR and rings, with polynomial features."""
    _show("curved_classes")


def likelihood() -> None:
    """What each example adds to the likelihood and to the log loss."""
    _show("likelihood")


def mse_against_cross_entropy() -> None:
    """The two losses, their gradients, and a race from a confidently wrong start."""
    _show("mse_against_cross_entropy")


def descent() -> None:
    """Gradient descent on the loss contours, with the fit and the loss curve."""
    _show("descent")


def regularisation() -> None:
    """The ridge penalty against overfitting."""
    _show("regularisation")


def softmax_bars() -> None:
    """Softmax of three logits, and its overflow."""
    _show("softmax_bars")


def softmax_regions() -> None:
    """The regions of three classes."""
    _show("softmax_regions")


def odds_ratio() -> None:
    """What an odds ratio does to the probability at each base rate."""
    _show("odds_ratio")


def feature_scaling() -> None:
    """Why features are standardised before they are regularised."""
    _show("feature_scaling")


def threshold_and_costs() -> None:
    """The threshold, the confusion matrix, and the ROC and PR curves."""
    _show("threshold_and_costs")


def own_training_loop(train: Callable[..., Any]) -> None:
    """Your `train(X, y, rate, steps) -> (w, losses)` beside the reference."""
    _show("own_training_loop", train)


def scene_class(name: str) -> Any:
    """The scene behind a widget: `SigmoidCurve` in `scenes.sigmoid_curve`, and so on."""
    module = import_module(f"lessonlib.figures.scenes.{name}")
    return getattr(module, name.title().replace("_", ""))


def _show(name: str, *arguments: object) -> None:
    Card(name, scene_class(name)(*arguments)).show()
