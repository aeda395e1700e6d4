"""What the formulas accept: each function returns a float array or says what is wrong."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lessonlib.i18n import _

type Array = NDArray[np.float64]
type Numbers = Any  # as in NumPy: a number for a number, an array for an array


def numbers(name: str, values: ArrayLike) -> Array:
    array = _floats(name, values)
    if np.isnan(array).any():
        raise ValueError(
            _("{name} contains NaN: a value is missing or undefined.").format(name=name)
        )
    return array


def finite(name: str, values: ArrayLike) -> Array:
    array = _floats(name, values)
    if not np.isfinite(array).all():
        numbers(name, array)
        raise ValueError(_("{name} contains an infinite value.").format(name=name))
    return array


def non_negative(name: str, values: ArrayLike) -> Array:
    array = numbers(name, values)
    if (array < 0).any():
        raise ValueError(_("{name} cannot be negative.").format(name=name))
    return array


def positive(name: str, values: ArrayLike) -> Array:
    array = finite(name, values)
    if (array <= 0).any():
        raise ValueError(_("{name} must be greater than zero.").format(name=name))
    return array


def probabilities(name: str, values: ArrayLike) -> Array:
    array = numbers(name, values)
    if ((array < 0) | (array > 1)).any():
        message = _("{name} must lie between 0 and 1. Is it a logit or a percentage?")
        raise ValueError(message.format(name=name))
    return array


def labels(values: ArrayLike, name: str = "y") -> Array:
    array = numbers(name, values)
    others = array[(array != 0) & (array != 1)]
    if others.size:
        message = _("{name} must hold the labels 0 and 1 only, but it holds {value:g}.")
        raise ValueError(message.format(name=name, value=others[0]))
    return array


def matrix(values: ArrayLike) -> Array:
    X = finite("X", values)
    if X.ndim != 2 or X.size == 0:
        message = _("X must have a row per example and a column per feature; its shape is {shape}.")
        raise ValueError(message.format(shape=X.shape))
    return X


def shaped(name: str, array: Array, shape: tuple[int, ...]) -> Array:
    if array.shape != shape:
        message = _("{name} must have the shape {expected}, but its shape is {shape}.")
        raise ValueError(message.format(name=name, expected=shape, shape=array.shape))
    return array


def weights(values: ArrayLike, X: Array) -> Array:
    w = finite("w", values)
    if w.shape == (X.shape[1] + 1,):
        message = _("w has one more entry than X has columns. Add the ones: with_intercept(X).")
        raise ValueError(message)
    return shaped("w", w, X.shape[1:])


def paired(y: Array, name: str, values: Array) -> tuple[Array, Array]:
    """Refuse a column against a row, which NumPy would silently broadcast to a square."""
    if y.ndim and values.ndim:
        shaped(name, values, y.shape)
    if y.size == 0 or values.size == 0:
        raise ValueError(_("There are no examples."))
    return y, values


def _floats(name: str, values: ArrayLike) -> Array:
    try:
        return np.asarray(values, dtype=float)
    except TypeError, ValueError:
        message = _("{name} must be a number or a rectangular array of numbers.")
        raise ValueError(message.format(name=name)) from None
