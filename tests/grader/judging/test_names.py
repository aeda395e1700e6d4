from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.grader.exercises.answering import verdict

SIGMOID, SOFTMAX = "Dense(1, activation='sigmoid')", 'Dense(K, activation="softmax")'
LOGITS, ENTROPY = "nn.BCEWithLogitsLoss", "nn.CrossEntropyLoss"
KERAS_LOGITS = "BinaryCrossentropy(from_logits=True)"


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
        ("binary", ("sigmoid", "log loss")),
        ("binary", ("Dense(1), Activation('linear')", KERAS_LOGITS)),
        ("binary", ("nn.Linear(in=d, out=1)", LOGITS)),
        ("binary", ("nn.Linear", "F.binary_cross_entropy_with_logits(logits, y.float())")),
        ("binary", ("torch.sigmoid(self.fc(x))", "nn.BCELoss")),
        ("binary", (SIGMOID, "loss='binary_crossentropy', optimizer='adam', metrics=['auc']")),
        ("binary", (f"{SIGMOID} — полносвязный слой", "binary_crossentropy")),
        ("binary", ("nn.Sigmoid, returns a probability", "nn.BCELoss")),
        ("binary", ("слой с линейной активацией", LOGITS)),
        ("binary", ("Linear(d, 16), ReLU activation, Linear", LOGITS)),
        *[
            ("binary", (f"nn.Linear({inputs}, 1)", LOGITS))
            for inputs in ["?", "*", "", "<in>", "hidden size", "число признаков", "x.size(1)"]
        ],
        *[
            ("multiclass", (f"nn.Linear(d, {outputs})", ENTROPY))
            for outputs in [
                "n_cls",
                "nc",
                "M",
                "кол_во_классов",
                "y.shape[1]",
                "<K>",
                "число классов",
                "len(np.unique(y))",
            ]
        ],
        ("multiclass", (f"{SOFTMAX}, a dense layer", "categorical_crossentropy")),
        ("multiclass", (SOFTMAX, "cross_entropy")),
        ("multiclass", (SOFTMAX, "categorical_crossentropy (one-hot labels)")),
        ("multiclass", (SOFTMAX, "sparse_categorical_crossentropy (integer labels)")),
        ("binary", ("nn.Linear", "nn.BCEWithLogitLoss")),
        ("binary", ("nn.Linear", "nn.BCELossWithLogits")),
        ("binary", ("Dense(1)", "BinaryCrossentropy(True)")),
        ("binary", ("Dense(1)", "binary_crossentropy (from logits)")),
        ("binary", ("Dense(1, name='sigmoid')", "tf.nn.sigmoid_cross_entropy_with_logits")),
        ("binary", (SIGMOID, "binary_focal_crossentropy")),
        ("binary", ("Dense(1), Activation('sigmoid')", "loss='binary_crossentropy'")),
        ("binary", ("Dense layer with 1 unit and sigmoid activation", "binary cross-entropy")),
        ("binary", ("nn.Sequential(nn.Linear(d, 16), nn.ReLU(), nn.Linear(16, 1))", LOGITS)),
        ("binary", ("self.fc = nn.Linear(in, 1)  # raw logits", f"{LOGITS}(pos_weight=w)")),
        ("binary", ("nn.Linear (no activation)", f"{LOGITS} (sigmoid inside)")),
        ("binary", ("линейный слой без активации", LOGITS)),
        ("binary", ("сигмоида", "бинарная кросс-энтропия")),
        ("binary", ("torch.sigmoid(nn.Linear(d, 1))", "nn.BCELoss")),
        ("binary", "nn.Sigmoid after nn.Linear / nn.BCELoss"),
        ("multiclass", ("nn.Linear(d, K), no softmax", "nn.CrossEntropyLoss")),
        ("multiclass", ("nn.Linear(d, К), softmax не нужен", "cross entropy")),
        ("multiclass", ("nn.Linear (softmax is inside the loss)", "F.cross_entropy(logits, y)")),
        ("multiclass", (SOFTMAX, "cross-entropy")),
        ("multiclass", (SOFTMAX, "categorical_crossentropy or sparse_categorical_crossentropy")),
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
        ("binary", ("nn.Linear(16,1), nn.GELU", LOGITS), "wrong_activation"),
        ("binary", ("nn.ReLU after nn.Linear", LOGITS), "wrong_activation"),
        ("binary", ("Dense(1, activation='elu')", "BinaryCrossentropy(True)"), "wrong_activation"),
        ("binary", (SIGMOID, "BinaryCrossentropy(True)"), "sigmoid_twice"),
        ("binary", ("Dense(activation='sigmoid', units=5)", "binary_crossentropy"), "wrong_units"),
        ("binary", ("nn.Linear(out_features=3, in_features=1)", LOGITS), "wrong_units"),
        ("binary", ("Dense with 3 neurons, sigmoid", "binary_crossentropy"), "wrong_units"),
        ("multiclass", ("Dense(K-1, 'softmax')", "categorical_crossentropy"), "wrong_units"),
        ("binary", ("nn.Tanh", "nn.L1Loss"), "regression"),
        ("binary", (SIGMOID, "nn.BCELoss"), "mixed_frameworks"),
        ("multiclass", ("Dense(K)", "F.cross_entropy"), "mixed_frameworks"),
        ("multiclass", ("nn.Linear, nn.Softmax", "cross entropy"), "softmax_twice"),
        ("multiclass", ("nn.Linear (logits, softmax)", ENTROPY), "softmax_twice"),
        ("binary", (f"{SIGMOID} — полносвязный слой", KERAS_LOGITS), "sigmoid_twice"),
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


@pytest.mark.parametrize(
    "pair",
    [
        ("nn.Linear + nn.Unknown", LOGITS),
        ("nn.Linear", f"not {LOGITS}"),
        ("nn.Linear(64)", LOGITS),
        ("nn.Linear(d, 1, 'sigmoid')", LOGITS),
        ("nn.Linear(1, d)", LOGITS),
        ("nn.Linear with sigmoid inside", LOGITS),
        ("nn.Linear", f"{LOGITS} (sigmoid)"),
        ("nn.Linear or nn.Sigmoid", LOGITS),
        ("nn.Sigmoid, nn.Linear", "nn.BCELoss"),
        ("nn.Linear, nn.Sigmoid, nn.Sigmoid", "nn.BCELoss"),
        ("nn.Sigmoid, no activation", "nn.BCELoss"),
        ("nn.Sigmoid", "nn.BCELoss(from_logits=True)"),
        ("Dense(1, activation='unknown')", "BinaryCrossentropy(from_logits=True)"),
        ("Dense(1)", "BinaryFocalCrossentropy(True)"),
        ("sigmoid", "cross-entropy"),
        ("nn.Linear", "binary cross-entropy"),
    ],
)
def test_what_has_no_reading_or_two_is_unreadable_and_shows_the_form(pair):
    result = verdict("ex30_binary", pair)
    assert result.status == "unreadable"
    assert '("nn.Tanh", "nn.L1Loss")' in result.message


@pytest.mark.parametrize(
    ("task", "pair", "words"),
    [
        ("multiclass", ("nn.Linear(d,K) returning probabilities", ENTROPY), "no remarks"),
        ("multiclass", ("nn.Linear(d,K), выдаёт вероятности", ENTROPY), "no remarks"),
        ("binary", ("линейный слой с активацией", LOGITS), "no remarks"),
        ("binary", ("nn.Linear(d,1) with activation", LOGITS), "no remarks"),
        ("binary", ("Dense(1, activation='relu'), linear", KERAS_LOGITS), "no remarks"),
        ("multiclass", ("nn.Linear(d,K) + nn.ReLU, linear layer", ENTROPY), "no remarks"),
        ("multiclass", ("nn.Linear(d,2)", ENTROPY), "1 or K"),
        ("binary", ("nn.Linear(d, M)", LOGITS), "1 or K"),
        ("multiclass", ("nn.Linear(K,64)", ENTROPY), "“k, 64”"),
        ("multiclass", ("nn.Linear(d, n_features)", ENTROPY), "“n_features”"),
        ("multiclass", ("Dense(len(X), 'softmax')", "categorical_crossentropy"), "“len(x)”"),
        ("multiclass", (SOFTMAX, "categorical_crossentropy (integer labels)"), "integer"),
        ("multiclass", (SOFTMAX, "sparse_categorical_crossentropy (one-hot labels)"), "one"),
        ("multiclass", (SOFTMAX, "CategoricalCrossentropy(axis=0)"), "axis=0"),
        ("multiclass", ("softmax", "cross-entropy"), "several losses"),
        ("multiclass", ("nn.Linear(d, K)", "softmax cross entropy"), "several losses"),
        ("multiclass", ("nn.Linear(d, K)", "log loss"), "several losses"),
        ("binary", ("nn.Sigmoid", "NLL"), "several losses"),
    ],
)
def test_a_doubtful_pairing_is_unreadable_and_the_doubt_is_named(task, pair, words):
    result = verdict(f"ex30_{task}", pair)
    assert result.status == "unreadable"
    assert words in result.message


def test_of_all_keras_layers_and_losses_only_the_working_pairs_are_right():
    activations = [None, "sigmoid", "softmax", "relu", "elu", "softplus", "tanh", "mish"]
    losses = ["BinaryCrossentropy", "CategoricalCrossentropy"]
    right = {
        (task, units, activation, loss[0], from_logits)
        for task, units, activation, loss, from_logits in product(
            ["binary", "multiclass"], ["1", "K", "K+1"], activations, losses, [True, False]
        )
        for layer in [f"Dense(activation={activation!r}, units={units})"]
        if verdict(f"ex30_{task}", (layer, f"{loss}({from_logits})")).status == "right"
    }
    assert right == {
        ("binary", "1", None, "B", True),
        ("binary", "1", "sigmoid", "B", False),
        ("multiclass", "K", None, "C", True),
        ("multiclass", "K", "softmax", "C", False),
    }


@given(st.from_regex(r"q[a-z]{2,8}", fullmatch=True), st.integers(0, 3))
def test_an_unknown_word_anywhere_is_named(word, place):
    words = ["nn.Linear(d, 1)", "nn.Sigmoid()", "nn.BCELoss()"]
    words.insert(place, word)
    result = verdict("ex30_binary", " ".join(words))
    assert result.status == "unreadable"
    assert word in result.message
