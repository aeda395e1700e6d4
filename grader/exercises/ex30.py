from grader.exercises.declaration import Problem, exercise
from grader.judging.kinds.choice import Claims, Fallacy, Truth
from grader.judging.kinds.names import Names
from lessonlib.i18n import N_

CLAIMS = (
    Truth(
        "last_layer",
        N_(
            "Such an output layer is a logistic or softmax regression on the features that the "
            "earlier layers make."
        ),
    ),
    Truth(
        "no_hidden_layer",
        N_(
            "A network with no hidden layer, one sigmoid output and cross-entropy is logistic "
            "regression."
        ),
    ),
    Truth(
        "logits",
        N_(
            "Computing the loss from logits is numerically safer than computing it from "
            "probabilities."
        ),
    ),
    Fallacy(
        "still_convex",
        N_("With hidden layers, the loss is still convex in all the network's weights."),
        N_("Convexity needed logits that are linear in the weights. Are they, with hidden layers?"),
    ),
    Fallacy(
        "still_flat",
        N_("With hidden layers, the boundary is still a hyperplane in the original features."),
        N_("The boundary is flat in the last layer's inputs. Are those the original features?"),
    ),
    Fallacy(
        "sigmoids_sum",
        N_("A separate sigmoid for each class gives probabilities that always add up to one."),
        N_("Try three logits of zero, each through its own sigmoid, and add up the results."),
    ),
)


@exercise(
    "05_softmax",
    N_("The last layer of a neural network"),
    points=5,
    widget="softmax_regions",
    own_words=True,
)
def ex30() -> Problem:
    return Problem(
        {"binary": Names("binary"), "multiclass": Names("multiclass"), "claims": Claims(*CLAIMS)},
        hints=(
            N_(
                "Two classes call for the sigmoid and more classes for softmax, each applied "
                "exactly once."
            ),
            N_(
                "Some losses apply the activation themselves and take raw logits. Others take "
                "probabilities."
            ),
            N_(
                "In PyTorch, `nn.BCEWithLogitsLoss` and `nn.CrossEntropyLoss` have the activation "
                "inside. By default the losses of Keras do not."
            ),
        ),
    )
