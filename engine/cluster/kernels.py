"""The passes over all samples that `rules` and `kmeans` make, compiled. Arrays are C-ordered float32.

Matrix products give the same, but with so few rows BLAS spends its time copying, and its threads fight the job's.
Three clusters are taken at a time, so that their sums stay in registers; the last cluster fills up a group.
"""

from __future__ import annotations

import numpy as np

from ..fastmath import exp, minimum, square
from ..jit import bare_kernel, kernel
from ..simd import LANES, load, splat, store, total, where

f32 = np.float32
SETTLED = 1e-3  # share of the samples that still change their cluster when k-means stops
STEEPEST = -40  # exponent of a membership, so that none is 0


@bare_kernel
def distances(x: np.ndarray, gains: np.ndarray, offsets: np.ndarray, result: np.ndarray) -> None:
    """Sums over the features of ``(gain * x - offset) ** 2``, for each cluster and sample."""
    last = len(gains) - 1
    for sample in range(0, x.shape[1], LANES):
        for first in range(0, len(gains), 3):
            second, third = min(first + 1, last), min(first + 2, last)
            a = b = c = splat(0)
            for feature in range(len(x)):
                values = load(x, (feature, sample))
                a += square(values * gains[first, feature] - offsets[first, feature])
                b += square(values * gains[second, feature] - offsets[second, feature])
                c += square(values * gains[third, feature] - offsets[third, feature])
            store(result, (first, sample), a)
            store(result, (second, sample), b)
            store(result, (third, sample), c)


@bare_kernel
def moments(x: np.ndarray, mass: np.ndarray, sums: np.ndarray) -> None:
    """Fill `sums`, of shape (2, clusters, features), with those of mass times x and of mass times x squared."""
    last = len(mass) - 1
    for first in range(0, len(mass), 3):
        second, third = min(first + 1, last), min(first + 2, last)
        for feature in range(len(x)):
            a = b = c = a2 = b2 = c2 = splat(0)
            for sample in range(0, x.shape[1], LANES):
                values = load(x, (feature, sample))
                squares = square(values)
                of_a, of_b, of_c = (
                    load(mass, (first, sample)),
                    load(mass, (second, sample)),
                    load(mass, (third, sample)),
                )
                a, b, c = a + of_a * values, b + of_b * values, c + of_c * values
                a2, b2, c2 = a2 + of_a * squares, b2 + of_b * squares, c2 + of_c * squares
            sums[0, first, feature], sums[1, first, feature] = total(a), total(a2)
            sums[0, second, feature], sums[1, second, feature] = total(b), total(b2)
            sums[0, third, feature], sums[1, third, feature] = total(c), total(c2)


@bare_kernel
def softmin(costs: np.ndarray, coldness: np.float32, shares: np.ndarray) -> None:
    """Along the middle axis of (partitions, clusters, samples)."""
    for partition in range(len(costs)):
        for sample in range(0, costs.shape[2], LANES):
            least, sums = splat(np.inf), splat(0)
            for cluster in range(costs.shape[1]):
                least = minimum(load(costs, (partition, cluster, sample)), least)
            for cluster in range(costs.shape[1]):
                exponent = (least - load(costs, (partition, cluster, sample))) * coldness
                share = exp(where(exponent > STEEPEST, exponent, STEEPEST))
                store(shares, (partition, cluster, sample), share)
                sums += share
            scale = 1 / sums
            for cluster in range(costs.shape[1]):
                store(shares, (partition, cluster, sample), load(shares, (partition, cluster, sample)) * scale)


@bare_kernel
def nearest(costs: np.ndarray, labels: np.ndarray, least: np.ndarray) -> None:
    """Each sample's first cluster of least cost, and that cost; infinity where the costs are NaN."""
    for sample in range(0, costs.shape[1], LANES):
        label, best = splat(0), splat(np.inf)
        for cluster in range(len(costs)):
            cost = load(costs, (cluster, sample))
            label, best = where(cost < best, cluster, label), minimum(cost, best)
        store(labels, (sample,), label)
        store(least, (sample,), best)


@kernel
def _mean_squares(x: np.ndarray, centres: np.ndarray, result: np.ndarray) -> None:
    gain = f32(1 / np.sqrt(len(x)))
    gains, offsets = np.empty_like(centres), np.empty_like(centres)
    for cluster in range(len(centres)):
        for feature in range(len(x)):
            gains[cluster, feature], offsets[cluster, feature] = gain, gain * centres[cluster, feature]
    distances(x, gains, offsets, result)


@bare_kernel
def _move_to_sample(centres: np.ndarray, cluster: int, x: np.ndarray, sample: int) -> None:
    for feature in range(len(x)):
        centres[cluster, feature] = x[feature, sample]


@kernel
def plus_plus(x: np.ndarray, first: int, draws: np.ndarray, centres: np.ndarray) -> None:
    """Fill `centres`, starting at sample `first`. A row of `draws`, from 0 to 1, picks each next one's candidates."""
    trials, size = draws.shape[1], x.shape[1]
    candidates, costs = np.empty((trials, len(x)), f32), np.empty((trials, size), f32)
    least, running, picked = np.empty((1, size), f32), np.empty(size), np.empty(trials, np.int64)
    _move_to_sample(centres, 0, x, first)
    _mean_squares(x, centres[:1], least)
    for cluster in range(1, len(centres)):
        so_far = 0.0
        for sample in range(size):
            so_far += least[0, sample]
            running[sample] = so_far
        for trial in range(trials):
            picked[trial] = min(np.searchsorted(running, draws[cluster - 1, trial] * so_far), size - 1)
            _move_to_sample(candidates, trial, x, picked[trial])
        _mean_squares(x, candidates, costs)
        best, record = 0, np.inf
        for trial in range(trials):
            sums = splat(0)
            for sample in range(0, size, LANES):
                sums += minimum(load(costs, (trial, sample)), load(least, (0, sample)))
            if total(sums) < record:
                best, record = trial, total(sums)
        for sample in range(0, size, LANES):
            store(least, (0, sample), minimum(load(costs, (best, sample)), load(least, (0, sample))))
        _move_to_sample(centres, cluster, x, picked[best])


@kernel
def lloyd(x: np.ndarray, steps: int, centres: np.ndarray, labels: np.ndarray, least: np.ndarray) -> None:
    """Move `centres`, and leave the last result of `nearest`. An empty cluster takes the farthest sample."""
    count, size = len(centres), x.shape[1]
    costs, previous, sums = np.empty((count, size), f32), np.empty(size, f32), np.empty((2, count, len(x)), f32)
    for step in range(steps + 1):
        _mean_squares(x, centres, costs)
        nearest(costs, labels, least)
        changed = 0
        for sample in range(size):
            changed += previous[sample] != labels[sample]
            previous[sample] = labels[sample]
        if step == steps or (step and changed < SETTLED * size):
            return
        members = costs
        for cluster in range(count):
            for sample in range(0, size, LANES):
                store(members, (cluster, sample), where(load(labels, (sample,)) == cluster, 1, 0))
        moments(x, members, sums)
        for cluster in range(count):
            population = members[cluster].sum()
            if population > 0:
                for feature in range(len(x)):
                    centres[cluster, feature] = sums[0, cluster, feature] / population
            else:
                farthest = int(least.argmax())
                _move_to_sample(centres, cluster, x, farthest)
                least[farthest] = 0
