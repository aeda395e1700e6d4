"""Proofs and claims: the student picks from a shuffled list, by letter."""

import re
from abc import abstractmethod
from collections.abc import Callable, Set
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, NamedTuple

from grader.judging.answer import Answer, Mistake
from grader.judging.names import latin
from grader.judging.plain import Json, leaves
from grader.judging.slips import Unreadable, right, slip
from grader.judging.verdict import Verdict
from lessonlib.i18n import _

BETWEEN = re.compile(
    r"(?i)\b(and|then|и|затем|потом)\b|<(?![-=])|[-–—,;.:+&/|=>→⇒⟶*()\[\]{}'\"`«»“”‘’]"
)
RANGE = re.compile(r"\W*\w\s*([-–—]|\.\.+)\s*\w\W*")  # "B-D" may or may not take C in


@dataclass(frozen=True)
class Truth:
    id: str
    text: str  # Markdown, marked with N_
    after: tuple[str, ...] = ()  # in a proof, the steps that this one relies on


@dataclass(frozen=True)
class Fallacy:
    id: str
    text: str  # Markdown, marked with N_
    message: str  # the diagnosis, marked with N_


class Option(NamedTuple):
    """A line of the list in the statement."""

    label: str
    source: str

    @property
    def text(self) -> str:
        return _(self.source)


class Choice(Answer):
    in_quotes = True

    def __init__(self, *items: Truth | Fallacy) -> None:
        """The truths are declared in an order that is itself a right answer."""
        self.truths = [item for item in items if isinstance(item, Truth)]
        fallacies = [item for item in items if isinstance(item, Fallacy)]
        super().__init__(
            [truth.id for truth in self.truths],
            *(Mistake(fallacy.id, fallacy.id, fallacy.message) for fallacy in fallacies),
        )
        self.items = items
        self.labels: dict[str, str] = {}  # by id

    def shuffle(self, lot: Callable[[str], int]) -> list[Option]:
        """Give out the labels in the order of each id's lot; the list for the statement."""
        order = sorted(self.items, key=lambda item: lot(item.id))
        self.labels = dict(zip((item.id for item in order), ascii_uppercase, strict=False))
        return [Option(self.labels[item.id], item.text) for item in order]

    def judge(self, data: Json, seed: int) -> Verdict:
        picked = self.picked(data)
        if not picked:
            return slip("picked_none")
        if len(set(picked)) == len(self.items):
            return slip("picked_all")
        for item in picked:
            if item not in self.reference:
                return self.diagnose(item)
        return self.judge_truths(picked)

    @abstractmethod
    def judge_truths(self, picked: list[str]) -> Verdict:
        """The verdict on a pick that holds nothing false."""

    def picked(self, data: Json) -> list[str]:
        """The ids behind ["B", "A"], "B, A", "ba" or "B -> A"."""
        ids = {label: item for item, label in self.labels.items()}
        items = leaves(data)
        text = latin(BETWEEN.sub(" ", written := " ".join(map(str, items or []))).upper())
        letters = list("".join(text.split()))
        if items is None or not set(letters) <= set(ids) or RANGE.fullmatch(written):
            message = _("Give a list of letters from {first} to {last}, each in quotes.")
            raise Unreadable(message.format(first=min(ids), last=max(ids)))
        return [ids[letter] for letter in letters]

    def key(self) -> list[str]:
        return [self.labels[item] for item in self.reference]


class Claims(Choice):
    def judge_truths(self, picked: list[str]) -> Verdict:
        return right() if set(picked) == set(self.reference) else slip("claim_missing")

    def key(self) -> list[str]:
        return sorted(super().key())


class Proof(Choice):
    def read(self, value: Any, seed: int) -> Json:
        return None if isinstance(value, Set) else super().read(value, seed)  # a set has no order

    def judge_truths(self, picked: list[str]) -> Verdict:
        if len(set(picked)) < len(picked):
            raise Unreadable(_("Use each step only once."))
        if len(picked) < len(self.truths):
            return slip("step_missing")
        for step in self.truths:
            if not set(step.after) <= set(picked[: picked.index(step.id)]):
                return slip("step_too_early")
        return right()
