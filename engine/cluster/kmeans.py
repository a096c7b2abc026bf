"""k-means, as the start of the fuzzy methods."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..job import Job
from ..numerics.sampling import subsample
from . import kernels

RESTARTS, STEPS = 6, 25


class Draws(NamedTuple):
    """The random numbers of one start, drawn beforehand so that starts may run on any thread."""

    first: int
    candidates: np.ndarray

    @classmethod
    def of(cls, random: np.random.Generator, samples: int, count: int, trials: int = 0) -> Draws:
        return cls(int(random.integers(samples)), random.random((count - 1, trials or 3 + int(np.log(count)))))


class Clusters(NamedTuple):
    centres: np.ndarray
    labels: np.ndarray
    mse: float  # mean squared difference from the centres


def initial_centres(x: np.ndarray, draws: Draws) -> np.ndarray:
    """k-means++ (Arthur and Vassilvitskii 2007): each next centre is the best of a few candidates."""
    centres = np.empty((len(draws.candidates) + 1, len(x)), np.float32)
    kernels.kmeans_plus_plus(np.ascontiguousarray(x, np.float32), *draws, centres)
    return centres


def refine(x: np.ndarray, centres: np.ndarray, steps: int) -> Clusters:
    """Take up to so many of Lloyd's `steps`."""
    centres, (labels, least) = np.array(centres, np.float32, order="C"), np.empty((2, x.shape[1]), np.float32)
    kernels.lloyd(np.ascontiguousarray(x, np.float32), steps, centres, labels, least)
    return Clusters(centres, labels.astype(int), float(least.mean()))


def kmeans(x: np.ndarray, count: int, random: np.random.Generator, job: Job) -> np.ndarray:
    """The best centres of a few restarts, which share a part of the samples."""
    some = np.ascontiguousarray(subsample(x, max(2500, 100 * count)))
    starts = [Draws.of(random, some.shape[1], count) for _ in range(RESTARTS)]
    results = job.collect(lambda draws: refine(some, initial_centres(some, draws), STEPS), starts)
    return min(results, key=lambda result: result.mse).centres
