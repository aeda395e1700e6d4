"""Every widget's title, by the name of its function. Cheap to import."""

from lessonlib.i18n import N_

TITLES = {
    "line_against_sigmoid": N_("A line against the sigmoid"),
    "sigmoid_curve": N_("The sigmoid curve"),
    "decision_boundary": N_("The decision boundary, set by hand"),
    "boundary_refit": N_("Move the points, and the boundary follows"),
    "curved_classes": N_("XOR and rings"),
    "likelihood": N_("Likelihood and log loss, example by example"),
    "mse_against_cross_entropy": N_("MSE against cross-entropy"),
    "descent": N_("Gradient descent, step by step"),
    "regularisation": N_("What regularisation does to a model"),
    "softmax_bars": N_("From logits to probabilities"),
    "softmax_regions": N_("Three classes share a plane"),
    "odds_ratio": N_("One odds ratio, many base rates"),
    "feature_scaling": N_("Units of measurement and the penalty"),
    "threshold_and_costs": N_("Threshold, costs and class weights"),
    "own_training_loop": N_("Your training loop against the reference"),
}
