import pytest

from tests.grader.exercises.answering import verdict

SIGMOID, SOFTMAX = "Dense(1, activation='sigmoid')", 'Dense(K, activation="softmax")'


@pytest.mark.parametrize(
    ("task", "pair"),
    [
        ("binary", ("nn.Linear(64, 1)", "nn.BCEWithLogitsLoss()")),
        ("binary", ("nn.Linear + nn.Sigmoid", "torch.nn.BCELoss")),
        ("binary", ["nn.Linear", "nn.Sigmoid", "F.binary_cross_entropy"]),
        ("binary", ("Linear", "F.binary_cross_entropy_with_logits")),
        ("binary", (SIGMOID, "binary_crossentropy")),
        ("binary", ("Dense(1, activation=tf.nn.sigmoid)", "BinaryCrossentropy(from_logits=False)")),
        ("binary", ("Dense(units=1)", "BinaryCrossentropy(name='x', from_logits=True)")),
        ("binary", ("nn.Linear(8, 2)", "nn.CrossEntropyLoss")),
        ("binary", "sigmoid, BCELoss"),
        ("binary", ("nn.Linear", "nn.BCEWithLogitLoss")),
        ("binary", ("nn.Linear", "nn.BCELossWithLogits")),
        ("multiclass", ("nn.Linear(d, K)", "nn.CrossEntropyLoss")),
        ("multiclass", ("nn.CrossEntropyLoss", "nn.Linear")),
        ("multiclass", ("nn.LogSoftmax(dim=1)", "nn.NLLLoss")),
        ("multiclass", ("F.log_softmax", "F.cross_entropy")),
        ("multiclass", (SOFTMAX, "categorical_crossentropy")),
        ("multiclass", (SOFTMAX, "sparse_categorical_crossentropy")),
        ("multiclass", ("Dense(10)", "SparseCategoricalCrossentropy(from_logits=True)")),
    ],
)
def test_any_working_pairing_is_right(task, pair):
    assert verdict(f"ex30_{task}", pair).status == "right"


@pytest.mark.parametrize(
    ("task", "pair", "mistake"),
    [
        ("multiclass", ("nn.Softmax", "nn.CrossEntropyLoss"), "softmax_twice"),
        ("multiclass", (SOFTMAX, "CategoricalCrossentropy(from_logits=True)"), "softmax_twice"),
        ("binary", ("nn.Sigmoid", "nn.BCEWithLogitsLoss"), "sigmoid_twice"),
        ("binary", ("nn.Linear", "nn.BCELoss"), "activation_left_out"),
        ("multiclass", ("Dense(K)", "categorical_crossentropy"), "activation_left_out"),
        ("multiclass", ("nn.Softmax", "nn.NLLLoss"), "wrong_activation"),
        ("multiclass", ("nn.Sigmoid", "nn.CrossEntropyLoss"), "wrong_activation"),
        ("binary", ("Dense(1, activation='softmax')", "binary_crossentropy"), "wrong_activation"),
        ("multiclass", (SIGMOID, "binary_crossentropy"), "other_task"),
        ("binary", ("nn.Linear(8, 1)", "nn.CrossEntropyLoss"), "other_task"),
        ("binary", ("nn.Sigmoid", "nn.MSELoss"), "squared_error"),
        ("multiclass", ("nn.Linear(8, 1)", "nn.CrossEntropyLoss"), "wrong_units"),
        ("binary", ("nn.Linear(d, K)", "nn.BCEWithLogitsLoss"), "wrong_units"),
        ("binary", ("nn.Linear(d, num_classes)", "nn.BCEWithLogitsLoss"), "wrong_units"),
        ("binary", ("Dense(K, activation='sigmoid')", "binary_crossentropy"), "wrong_units"),
        ("binary", (SIGMOID, "nn.BCELoss"), "mixed_frameworks"),
        ("multiclass", ("Dense(K)", "cross_entropy"), "mixed_frameworks"),
    ],
)
def test_a_broken_pairing_is_diagnosed(task, pair, mistake):
    result = verdict(f"ex30_{task}", pair)
    assert (result.status, result.mistake) == ("wrong", mistake)


@pytest.mark.parametrize(
    "value",
    ["nn.BCELoss", "nn.Sigmoid", "sigmoid softmax BCELoss", "Linear BCELoss BCEWithLogitsLoss", 1],
)
def test_half_a_pair_or_several_are_unreadable(value):
    assert verdict("ex30_binary", value).status == "unreadable"
