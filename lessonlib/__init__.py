"""The maths, data, figures and widgets of the lesson.

X holds one example a row. As in the formulas, a model has an intercept when the first column of X
is all ones: `fit(with_intercept(hours), passed).w` is (w0, w1).
"""

from lessonlib import data
from lessonlib.maths.boundaries import boundary_point, boundary_segment, boundary_x2
from lessonlib.maths.features import polynomial_features, standardise, with_intercept
from lessonlib.maths.fitting import Fit, FitWarning, fit, fit_softmax, is_separable
from lessonlib.maths.losses import (
    bernoulli,
    example_losses,
    example_losses_from_logits,
    likelihood,
    log_loss,
    log_loss_by_logit,
    log_loss_from_logits,
    mse,
    mse_by_logit,
)
from lessonlib.maths.metrics import (
    Confusion,
    accuracy,
    average_precision,
    confusion,
    cost_threshold,
    pr_curve,
    precision_recall,
    roc_auc,
    roc_curve,
)
from lessonlib.maths.model import (
    classify,
    logit,
    logits,
    predict,
    predict_proba,
    sigmoid,
    sigmoid_derivative,
)
from lessonlib.maths.multiclass import (
    categorical_cross_entropy,
    categorical_cross_entropy_from_logits,
    logsumexp,
    one_hot,
    softmax,
    softmax_gradient,
)
from lessonlib.maths.objective import (
    descent_step,
    gradient,
    hessian,
    loss,
    mse_gradient,
    standard_errors,
)
from lessonlib.maths.odds import apply_odds_ratio, odds, odds_ratio, probability_from_odds

__all__ = [
    "Confusion",
    "Fit",
    "FitWarning",
    "accuracy",
    "apply_odds_ratio",
    "average_precision",
    "bernoulli",
    "boundary_point",
    "boundary_segment",
    "boundary_x2",
    "categorical_cross_entropy",
    "categorical_cross_entropy_from_logits",
    "classify",
    "confusion",
    "cost_threshold",
    "data",
    "descent_step",
    "example_losses",
    "example_losses_from_logits",
    "fit",
    "fit_softmax",
    "gradient",
    "hessian",
    "is_separable",
    "likelihood",
    "log_loss",
    "log_loss_by_logit",
    "log_loss_from_logits",
    "logit",
    "logits",
    "logsumexp",
    "loss",
    "mse",
    "mse_by_logit",
    "mse_gradient",
    "odds",
    "odds_ratio",
    "one_hot",
    "polynomial_features",
    "pr_curve",
    "precision_recall",
    "predict",
    "predict_proba",
    "probability_from_odds",
    "roc_auc",
    "roc_curve",
    "sigmoid",
    "sigmoid_derivative",
    "softmax",
    "softmax_gradient",
    "standard_errors",
    "standardise",
    "with_intercept",
]
