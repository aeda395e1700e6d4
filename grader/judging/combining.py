"""Mistakes that nobody declared: a reversed sign, and known mistakes made together."""

from collections.abc import Callable, Iterator
from itertools import permutations
from typing import Any

import numpy as np

from grader.judging.answer import JOINER, Answer
from lessonlib.maths.checks import Array

type Candidate = tuple[tuple[str, ...], Array]


def combined_mistake(
    answer: Answer, values_of: Callable[[Any], Any], explains: Callable[[Array], bool]
) -> str | None:
    """The id of the simplest combination that explains an answer, unless two are as simple.

    `values_of` turns the reference, or a mistake's value, into the numbers that it gives.
    """
    with np.errstate(all="ignore"):
        found = [ids for ids, values in _candidates(answer, values_of) if explains(values)]
    fewest = min(map(len, found), default=0)
    simplest = {tuple(sorted(ids)) for ids in found if len(ids) == fewest}
    return JOINER.join(simplest.pop()) if len(simplest) == 1 else None


def _candidates(answer: Answer, values_of: Callable[[Any], Any]) -> Iterator[Candidate]:
    expected = np.ravel(values_of(answer.reference))
    known = {mistake.id: np.ravel(values_of(mistake.value)) for mistake in answer.mistakes}
    known = {name: values for name, values in known.items() if values.shape == expected.shape}
    factors = {mistake.id for mistake in answer.mistakes if mistake.is_factor}
    own_sign = next((name for name in known if np.allclose(known[name], -expected)), None)
    sign = own_sign or "sign_reversed"
    known.pop(sign, None)

    yield (sign,), -expected
    for name, values in known.items():
        # Where a lost sign is not a usual mistake, this match would be a coincidence.
        if own_sign or name in factors:
            yield (name, sign), -values
    for name, factor in permutations(known, 2):
        if factor in factors:
            both = known[name] * known[factor] / expected
            yield (name, factor), both
            yield (name, factor, sign), -both
