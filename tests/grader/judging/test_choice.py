from itertools import combinations, permutations

import pytest

from grader.judging.kinds.choice import Claims, Proof
from tests.grader.exercises.answering import answers_of, verdict

# Every sound order, written out apart from the declared dependencies.
ORDERS = {
    "ex18_proof": [
        "hessian form weights positive convex",
        "hessian weights form positive convex",
        "weights hessian form positive convex",
    ],
    "ex26_proof": [
        "convex unique stationary agree",
        "convex stationary unique agree",
        "stationary convex unique agree",
    ],
    "ex27_proof": ["boundary monotone linear plane", "monotone boundary linear plane"],
}


@pytest.mark.parametrize("student", [None, "ivanov"])
@pytest.mark.parametrize("name", ORDERS)
def test_exactly_the_sound_orders_are_right(name, student):
    proof = answers_of(Proof, student)[name]
    for order in permutations(proof.reference):
        result = verdict(name, [proof.labels[step] for step in order], student)
        sound = " ".join(order) in ORDERS[name]
        expected = ("right", None) if sound else ("wrong", "step_too_early")
        assert (result.status, result.mistake) == expected


@pytest.mark.parametrize("name", answers_of(Proof))
def test_a_gap_a_false_step_and_a_repeat_are_named(name):
    proof = answers_of(Proof)[name]
    steps = proof.key()
    assert verdict(name, steps[1:]).mistake == "step_missing"
    assert verdict(name, [*steps, steps[0]]).status == "unreadable"
    assert verdict(name, set(steps)).status == "unreadable"
    for fallacy in proof.mistakes:
        assert verdict(name, [proof.labels[fallacy.id], *steps]).mistake == fallacy.id


@pytest.mark.parametrize("name", answers_of(Claims))
def test_one_pick_of_claims_is_right(name):
    claims = answers_of(Claims, "ivanov")[name]
    letters = sorted(claims.labels.values())
    picks = [list(pick) for n in range(len(letters) + 1) for pick in combinations(letters, n)]
    verdicts = [verdict(name, pick, "ivanov") for pick in picks]
    assert [p for p, v in zip(picks, verdicts, strict=True) if v.status != "wrong"] == [
        claims.key()
    ]
    assert (verdicts[0].mistake, verdicts[-1].mistake) == ("picked_none", "picked_all")
    assert verdict(name, claims.key()[1:], "ivanov").mistake == "claim_missing"


def test_letters_may_be_written_in_any_usual_way():
    a, b, c = answers_of(Claims)["ex19_claims"].key()
    cyrillic = f"{a}{b}{c}".translate(str.maketrans("ABCE", "АВСЕ"))
    assert not cyrillic.isascii()
    forms = [{a, b, c}, (c, a, b), f"{a}, {b} and {c}", f"{a} -> {b} -> {c}".lower(), cyrillic]
    assert {verdict("ex19_claims", form).status for form in forms} == {"right"}


@pytest.mark.parametrize("value", [["X", "Y"], [1, 2], "A, Б", {"A": True}, [True, False]])
def test_what_is_not_a_label_is_unreadable(value):
    result = verdict("ex19_claims", value)
    assert result.status == "unreadable"
    assert "from A to F" in result.message


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("ex19_claims", "B-D"),
        ("ex19_claims", "B, C, D, !A"),
        ("ex18_proof", "H <- E <- D <- C <- F"),
    ],
)
def test_signs_that_may_change_the_meaning_are_not_skipped(name, text):
    assert verdict(name, text).status == "unreadable"
