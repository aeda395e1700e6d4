"""What a reader can set in a scene, as plain data. Labels are translated when they are shown."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Slider:
    label: str
    low: float
    high: float
    step: float
    value: float


@dataclass(frozen=True)
class Scale:
    """A slider over unevenly spaced numbers."""

    label: str
    options: tuple[float, ...]
    value: float


@dataclass(frozen=True)
class Player:
    """A count of steps from 0, which can also be played or advanced by one."""

    label: str
    high: int
    value: int


@dataclass(frozen=True)
class Choice:
    label: str
    options: Mapping[str, str]  # each value's label
    value: str


@dataclass(frozen=True)
class Switch:
    label: str
    value: bool


Control = Slider | Scale | Player | Choice | Switch
