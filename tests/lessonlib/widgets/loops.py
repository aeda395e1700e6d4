"""A training loop as a student would write it, with nothing from lessonlib."""

import numpy as np


def train(X, y, rate, steps):
    w, losses = np.zeros(X.shape[1]), []
    for _step in range(steps):
        p = 1 / (1 + np.exp(-X @ w))
        losses.append(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))
        w -= rate * X.T @ (p - y) / len(y)
    return w, losses
