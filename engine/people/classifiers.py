"""Telling drawn figures from a flight's own candidates. Each fit returns a function that gives log odds."""

from __future__ import annotations

from typing import Callable

import numpy as np
from scipy.special import expit

from ..numerics.linear import gram, product

f32 = np.float32
Scorer = Callable[[np.ndarray], np.ndarray]
Fit = Callable[[np.ndarray, np.ndarray], Scorer]  # from standardised positives and negatives

FOLDS = 3
NEWTON_STEPS = 7
HIDDEN, STEPS, BATCH, POSITIVES_IN_BATCH = 48, 400, 256, 64
LEARNING_RATE, WEIGHT_DECAY, MOMENTA = 0.01, 0.003, (0.9, 0.99)
INPUT_NOISE = 0.6  # standard deviations; without it the network learns what is peculiar to drawings


def logistic(positives: np.ndarray, negatives: np.ndarray, ridge: float) -> Scorer:
    """Logistic regression in which both classes weigh alike."""
    x = np.vstack([positives, negatives])
    x = np.hstack([x, np.ones((len(x), 1), f32)])
    is_positive = np.arange(len(x)) < len(positives)
    mass = np.where(is_positive, f32(0.5 / len(positives)), f32(0.5 / len(negatives)))
    weights = np.zeros(x.shape[1], f32)
    for _ in range(NEWTON_STEPS):
        chance = expit(x @ weights)
        weighted = x * np.sqrt(mass * chance * (1 - chance))[:, None]
        curvature = gram(weighted.T) + ridge * np.eye(len(weights), dtype=f32)
        weights -= np.linalg.solve(curvature, x.T @ (mass * (chance - is_positive)) + ridge * weights)
    return lambda features: np.einsum("ij,j->i", features, weights[:-1]) + weights[-1]


def perceptron(positives: np.ndarray, negatives: np.ndarray) -> Scorer:
    """One hidden layer of rectifiers, trained by Adam (Kingma and Ba 2015) on noisy inputs."""
    random, size = np.random.default_rng(0), positives.shape[1]
    first = random.normal(0, size**-0.5, (size, HIDDEN)).astype(f32)
    bias, second, offset = np.zeros(HIDDEN, f32), random.normal(0, 0.1, HIDDEN).astype(f32), np.zeros(1, f32)
    parameters = first, bias, second, offset
    means, squares = ([np.zeros_like(each) for each in parameters] for _ in range(2))
    noise = f32(INPUT_NOISE) * random.standard_normal((17 * BATCH, size), f32)
    is_positive = np.arange(BATCH) < POSITIVES_IN_BATCH
    for step in range(1, STEPS + 1):
        x = np.vstack(
            [random.choice(positives, POSITIVES_IN_BATCH), random.choice(negatives, BATCH - POSITIVES_IN_BATCH)]
        )
        x += noise[random.integers(16 * BATCH) :][:BATCH]
        hidden = np.maximum(product(x, first) + bias, 0)
        error = (expit(hidden @ second + offset) - is_positive) / f32(BATCH)
        back = error[:, None] * second * (hidden > 0)
        gradients = (
            product(x.T, back) + WEIGHT_DECAY * first,
            back.sum(axis=0),
            error @ hidden + WEIGHT_DECAY * second,
            error.sum(keepdims=True),
        )
        rate = LEARNING_RATE * (1 - step / STEPS) * (1 - MOMENTA[1] ** step) ** 0.5 / (1 - MOMENTA[0] ** step)
        for value, mean, square, gradient in zip(parameters, means, squares, gradients):
            mean += (1 - MOMENTA[0]) * (gradient - mean)
            square += (1 - MOMENTA[1]) * (gradient * gradient - square)
            value -= rate * mean / (np.sqrt(square) + 1e-8)
    return lambda features: np.maximum(product(features, first) + bias, 0) @ second + offset


class CrossFitted:
    """One model for each fold, fitted without that fold's negatives.

    Real people are among the negatives, and so none is scored by a model that was told it is no person. With `purge`,
    that share of the negatives which look most like people is then dropped, and the models are fitted again.
    """

    def __init__(
        self, fit: Fit, positives: np.ndarray, negatives: np.ndarray, folds: np.ndarray, purge: float = 0
    ) -> None:
        self._mean = negatives.mean(axis=0, dtype=f32)
        self._spread = np.vstack([positives, negatives]).std(axis=0, dtype=f32) + f32(1e-4)
        ours, theirs = self._standard(positives), self._standard(negatives)
        self._models = [fit(ours, theirs[folds != fold]) for fold in range(FOLDS)]
        if purge:
            odds = self(negatives, folds)
            kept = odds <= np.quantile(odds, 1 - purge)
            self._models = [fit(ours, theirs[kept & (folds != fold)]) for fold in range(FOLDS)]

    def _standard(self, features: np.ndarray) -> np.ndarray:
        return (features.astype(f32) - self._mean) / self._spread

    def __call__(self, features: np.ndarray, folds: np.ndarray) -> np.ndarray:
        odds = np.empty(len(features), f32)
        for fold in np.unique(folds):
            odds[folds == fold] = self._models[fold](self._standard(features[folds == fold]))
        return odds
