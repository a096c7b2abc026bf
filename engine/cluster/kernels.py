"""The passes over all samples that `rules` and `kmeans` make, compiled. Arrays are C-ordered float32.

Matrix products give the same, but with so few rows BLAS spends its time copying, and its threads fight the job's.
Three clusters are taken at a time, so that their sums stay in registers; the last cluster fills up a group.
"""

from __future__ import annotations

import numpy as np

from ..numerics.fastmath import exp, minimum, square
from ..numerics.jit import jit, jit_no_alloc
from ..numerics.simd import LANES, load, splat, store, total, where

f32 = np.float32
TINY = 1e-12
SETTLED = 1e-3  # share of the samples that still change their cluster when k-means stops
LEAST_EXPONENT = -40  # exponent of a membership, so that none is 0


@jit_no_alloc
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


@jit_no_alloc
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


@jit_no_alloc
def softmin(costs: np.ndarray, inverse_temperature: np.float32, shares: np.ndarray) -> None:
    """Along the middle axis of (partitions, clusters, samples)."""
    for partition in range(len(costs)):
        for sample in range(0, costs.shape[2], LANES):
            least, sums = splat(np.inf), splat(0)
            for cluster in range(costs.shape[1]):
                least = minimum(load(costs, (partition, cluster, sample)), least)
            for cluster in range(costs.shape[1]):
                exponent = (least - load(costs, (partition, cluster, sample))) * inverse_temperature
                share = exp(where(exponent > LEAST_EXPONENT, exponent, LEAST_EXPONENT))
                store(shares, (partition, cluster, sample), share)
                sums += share
            scale = 1 / sums
            for cluster in range(costs.shape[1]):
                store(shares, (partition, cluster, sample), load(shares, (partition, cluster, sample)) * scale)


@jit_no_alloc
def nearest(costs: np.ndarray, labels: np.ndarray, least: np.ndarray) -> None:
    """Each sample's first cluster of least cost, and that cost; infinity where the costs are NaN."""
    for sample in range(0, costs.shape[1], LANES):
        label, best = splat(0), splat(np.inf)
        for cluster in range(len(costs)):
            cost = load(costs, (cluster, sample))
            label, best = where(cost < best, cluster, label), minimum(cost, best)
        store(labels, (sample,), label)
        store(least, (sample,), best)


@jit_no_alloc
def tally(
    centres: np.ndarray, least: np.ndarray, cluster_of: np.ndarray, labels: np.ndarray, sizes: np.ndarray
) -> None:
    """From the result of `nearest` to labels, which are 0 where no cost was known. `sizes` has four rows to add up."""
    for sample in range(len(labels)):
        labels[sample] = cluster_of[np.uint32(centres[sample])] if least[sample] < np.inf else 0
        sizes[sample & 3, labels[sample]] += 1  # in turn, or each count would wait for the last


@jit
def _mean_squares(x: np.ndarray, centres: np.ndarray, result: np.ndarray) -> None:
    gain = f32(1 / np.sqrt(len(x)))
    gains, offsets = np.empty_like(centres), np.empty_like(centres)
    for cluster in range(len(centres)):
        for feature in range(len(x)):
            gains[cluster, feature], offsets[cluster, feature] = gain, gain * centres[cluster, feature]
    distances(x, gains, offsets, result)


@jit
def co_cluster(
    x: np.ndarray,
    steps: int,
    inverse_temperature: np.float32,
    weight_temperature: float,
    centres: np.ndarray,
    costs: np.ndarray,
) -> None:
    """`rules.co_cluster` for one partition. Its steps are so short that between them threads would queue for Python."""
    gains, offsets = np.empty_like(centres), np.empty_like(centres)
    shares, sums = np.empty((1, *costs.shape), f32), np.empty((2, *centres.shape), f32)
    _mean_squares(x, centres, costs)
    for _ in range(steps):
        softmin(costs.reshape(shares.shape), inverse_temperature, shares)
        moments(x, shares[0], sums)
        for cluster in range(len(centres)):
            mass, scatter, weights = _sum(shares[0, cluster]) + TINY, sums[1, cluster], gains[cluster]
            for feature in range(len(x)):
                centres[cluster, feature] = sums[0, cluster, feature] / mass
                scatter[feature] = max(scatter[feature] - centres[cluster, feature] * sums[0, cluster, feature], 0)
            temperature = weight_temperature * _sum(scatter) / len(x) + TINY
            for feature in range(len(x)):
                weights[feature] = np.exp(-scatter[feature] / temperature)
            scale = 1 / _sum(weights)
            for feature in range(len(x)):
                gains[cluster, feature] = np.sqrt(weights[feature] * scale)
                offsets[cluster, feature] = gains[cluster, feature] * centres[cluster, feature]
        distances(x, gains, offsets, costs)


@jit_no_alloc
def _sum(values: np.ndarray) -> np.float32:
    sums = splat(0)
    for i in range(0, len(values), LANES):
        sums += load(values, (i,))
    return total(sums)


@jit_no_alloc
def _move_to_sample(centres: np.ndarray, cluster: int, x: np.ndarray, sample: int) -> None:
    for feature in range(len(x)):
        centres[cluster, feature] = x[feature, sample]


@jit
def kmeans_plus_plus(x: np.ndarray, first: int, draws: np.ndarray, centres: np.ndarray) -> None:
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


@jit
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
            population = _sum(members[cluster])
            if population > 0:
                for feature in range(len(x)):
                    centres[cluster, feature] = sums[0, cluster, feature] / population
            else:
                farthest = int(least.argmax())
                _move_to_sample(centres, cluster, x, farthest)
                least[farthest] = 0
