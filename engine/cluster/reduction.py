"""Feature reduction (Yang and Nataliani 2018): weigh each feature, and keep the telling ones."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..job import Job
from ..numerics.linear import covariance
from . import rules
from .iteration import Partition, Schedule, iterate

MANY_FEATURES = 20
ROUNDS, ROUND_ITERATIONS = 8, 6
CRISP_FUZZIFIER = 1.2  # a fuzzifier under which centres do not fall together while noisy features are still there


def reduce_features(
    x: np.ndarray, partition: Partition, keep: int, job: Job, schedule: Schedule = Schedule()
) -> tuple[Partition, np.ndarray]:
    """Fit with global weights w, drop features, and fit again. Returns w too; dropped features have none.

    `keep` of 0 keeps a fifth of many features, and of a few those with at least half the mean weight.
    A kept feature then stands for the dropped ones that are most like it, and weighs as much as they did.
    """
    crisp = replace(partition, fuzzifiers=(CRISP_FUZZIFIER,)) if not partition.temperature else partition
    weights = _fit_relevance(x, crisp, np.ones(len(x)), job.part(0, 0.6), schedule)[1]
    shared = covariance(x)
    variance = np.diag(shared) + rules.TINY
    r_squared = shared**2 / np.outer(variance, variance)
    if keep or len(x) > MANY_FEATURES:
        kept = _select_diverse(r_squared, weights, min(keep or round(len(x) / 5), len(x)))
    else:
        kept = np.flatnonzero(weights >= weights.mean() / 2)
    proxy = r_squared[kept].argmax(axis=0)
    proxy[kept] = np.arange(len(kept))
    represented_variance = np.bincount(proxy, variance * r_squared[kept].max(axis=0) + rules.TINY) / variance[kept]
    part = replace(
        partition,
        centres=partition.centres[:, kept],
        weights=np.tile(represented_variance / represented_variance.sum(), (len(partition.centres), 1)),
    )
    part, kept_weights = _fit_relevance(x[kept], part, represented_variance, job.part(0.6, 1), schedule)
    centres = rules.weighted_means(x, part.bounds(part.costs(x[kept]))[0])
    local, weights = np.zeros_like(centres), np.zeros(len(x))
    centres[:, kept], local[:, kept], weights[kept] = part.centres, part.weights, kept_weights
    return replace(part, centres=centres, weights=local), weights


def _fit_relevance(
    x: np.ndarray, partition: Partition, represented_variance: np.ndarray, job: Job, schedule: Schedule
) -> tuple[Partition, np.ndarray]:
    """Weigh distances by w d, where w = exp(-d s / T) / d for a feature's scatter s and mean-to-variance ratio d.

    The scatter is that of the crisp partition: among many noisy features, soft memberships blur it.
    """
    low, span = x.min(axis=1), np.ptp(x, axis=1) + rules.TINY
    ratio = (x.mean(axis=1) - low + rules.TINY) * span / (x.var(axis=1) + rules.TINY)
    relevance = np.full(len(x), 1 / len(x))
    for _ in job.each(range(ROUNDS)):
        members = rules.one_hot(rules.nearest(partition.costs(x)), len(partition.centres), x.dtype)
        moments = rules.Moments.of(x, members)
        spread = moments.scatter(moments.means).sum(axis=0)
        cost = ratio * spread / span**2
        previous, relevance = relevance, rules.softmin(cost, cost.mean() + rules.TINY, axis=0)
        some = schedule._replace(iterations=min(ROUND_ITERATIONS, schedule.iterations - partition.iterations))
        partition = iterate(x, partition, job.silent(), some, relevance * represented_variance)
        if np.abs(relevance - previous).sum() < 0.01:
            break
    return partition, relevance / ratio / (relevance / ratio).sum()


def _select_diverse(r_squared: np.ndarray, weights: np.ndarray, count: int) -> np.ndarray:
    """The heaviest features, each discounted by its likeness to those taken, so that they are not all neighbours."""
    candidates = np.argsort(-weights, kind="stable")[: 3 * count]
    r_squared = r_squared[np.ix_(candidates, candidates)]
    novelty = np.ones(len(candidates))
    taken: list[int] = []
    for _ in range(count):
        merit = weights[candidates] * novelty**0.25
        merit[taken] = -1
        taken.append(int(merit.argmax()))
        novelty = np.minimum(novelty, np.abs(1 - r_squared[taken[-1]]) + 1e-6)
    return np.sort(candidates[taken])
