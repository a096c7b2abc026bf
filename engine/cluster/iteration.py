"""The one iteration behind FCM, FCoC, IVFCoC and their feature-reducing forms."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ..job import Job
from . import rules
from .intervals import interval_centres
from .settings import Settings


class Schedule(NamedTuple):
    """
    Attributes
    ----------
    tolerance : float
        Of the largest change in a membership.
    iterations : int
        At most.
    weight_temperature : float
        Of co-clustering's feature weights; 0 takes it from each cluster's scatter.
    """

    tolerance: float = Settings.tolerance
    iterations: int = Settings.max_iterations
    weight_temperature: float = 0


@dataclass(frozen=True)
class Partition:
    """Centres and weights, and the rule that turns distances into memberships.

    Attributes
    ----------
    centres, weights : ndarray of shape (clusters, features)
    temperature : float
        Of co-clustering's memberships; 0 takes Bezdek's rule instead.
    fuzzifiers : tuple of float
        One for Bezdek's rule. Two make co-clustering interval-valued.
    iterations : int
        Updates that led to it. A saved model does not record them.
    """

    centres: np.ndarray
    weights: np.ndarray
    temperature: float = 0
    fuzzifiers: tuple[float, ...] = (2,)
    iterations: int = 0

    def costs(self, x: np.ndarray) -> np.ndarray:
        return rules.distances(x, self.centres, self.weights)

    def bounds(self, costs: np.ndarray) -> list[np.ndarray]:
        """The memberships under each fuzzifier."""
        if not self.temperature:
            return [rules.fcm_memberships(costs, self.fuzzifiers[0])]
        return [rules.soft_memberships(costs, self.temperature * m / 2) for m in self.fuzzifiers]


def iterate(
    x: np.ndarray,
    partition: Partition,
    job: Job,
    schedule: Schedule = Schedule(),
    relevance: np.ndarray | None = None,
) -> Partition:
    """Renew centres, weights and memberships in turn until the memberships settle.

    `relevance` multiplies every cluster's weights.
    """
    interval = len(partition.fuzzifiers) == 2
    (tolerance, iterations, weight_temperature), previous = schedule, None
    for _ in job.each(range(iterations)):
        bounds = partition.bounds(partition.costs(x))
        memberships = (bounds[0] + bounds[1]) / 2 if interval else bounds[0]
        if previous is not None and np.abs(memberships - previous).max() < tolerance:
            break
        previous, mass = memberships, memberships if partition.temperature else memberships ** partition.fuzzifiers[0]
        moments = rules.Moments.of(x, mass)
        centres = (
            interval_centres(x, moments, np.abs(bounds[0] - bounds[1])).mean(axis=0) if interval else moments.means
        )
        centres = np.where(moments.mass > 1e-6, centres, partition.centres).astype(x.dtype)
        weights = np.ones_like(centres)
        if partition.temperature:
            spread = moments.scatter(centres)
            weights = np.mean(
                [rules.feature_weights(spread, m / 2, weight_temperature) for m in partition.fuzzifiers], axis=0
            )
        weights = weights if relevance is None else weights * relevance
        weights = weights / weights.sum(axis=1, keepdims=True)
        partition = replace(partition, centres=centres, weights=weights, iterations=partition.iterations + 1)
    return partition
