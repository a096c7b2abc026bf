"""A particle swarm that finds co-clustering's start. A particle is a set of centres."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..job import Job
from ..numerics.linear import covariance, principal_axes, project
from . import rules
from .iteration import ITERATIONS, Partition, iterate
from .kmeans import Draws, refine, spread_centres

PARTICLES, ROUNDS, PATIENCE = 24, 20, 4
SAMPLES = 2500
COMPONENTS = 8
FLOCK_WORK = (
    10**7
)  # values times clusters; for each so many the swarm is split once more, so that a cancel is soon seen
PULL = 2.0  # towards a particle's own best, and towards the swarm's
INERTIA = (0.9, 0.4)
SETTLING = 12  # co-clustering steps after each move, so that a particle is judged by where it leads
SOFTENING = 10  # at the method's own temperature the partition coefficient is almost 1 for any centres
SMALLEST_SHARE = 0.06  # of an even share; the coefficient is highest when one cluster takes everything
LOOSEST = 1.35  # times the scatter of the tightest partition seen


def swarm_start(
    x: np.ndarray, start: np.ndarray, temperature: float, fitness: str, random: np.random.Generator, xp: Any, job: Job
) -> np.ndarray:
    """The best centres by `fitness`: "coefficient" (MHFCoC) or "objective" (HFCoC). `xp` is NumPy or CuPy.

    Among many features the swarm flies in their leading principal components, and only the winner settles in all.
    """
    x = np.ascontiguousarray(x[:, :: 1 + x.shape[1] // max(SAMPLES, 60 * len(start))])
    variances, axes = principal_axes(covariance(x))
    seeds = np.stack([start, *_seeds(x, variances[:COMPONENTS], axes[:COMPONENTS], len(start), random, job.silent())])
    count = max(COMPONENTS, len(start))
    if len(x) <= 2 * count:
        return _fly(x, seeds, temperature, fitness, random, xp, job)
    basis = (_cosine_basis(count) @ axes[:count] * np.sqrt(count / len(x))).astype(x.dtype)  # keeps mean squares
    reduced = project(x, np.zeros(len(x)), basis)
    best = _fly(reduced, seeds @ basis.T, temperature, fitness, random, xp, job)
    centres = rules.weighted_means(x, rules.soft_memberships(rules.distances(reduced, best), temperature))
    return _settle(x, temperature, centres[None]).centres[0]


def _cosine_basis(count: int) -> np.ndarray:
    """A rotation that spreads the first component evenly over all axes, or feature weights would shun it."""
    basis = np.cos(np.outer(np.arange(count) + 0.5, np.arange(count)) * np.pi / count)
    return basis / np.linalg.norm(basis, axis=0)


def _fly(
    x: Any, places: Any, temperature: float, fitness: str, random: np.random.Generator, xp: Any, job: Job
) -> np.ndarray:
    """Move the particles from their first `places`, and return the best place that any of them found."""
    x, places = xp.asarray(x), xp.asarray(places, x.dtype)
    low, high = x.min(axis=1), x.max(axis=1)
    speeds, best, best_fit = xp.zeros_like(places), places, xp.full(PARTICLES, -np.inf)
    tightest, record, stalled = np.inf, -np.inf, 0
    flocks = min(max(job.threads, x.size * len(places[0]) // FLOCK_WORK), PARTICLES) if xp is np else 1
    for inertia in job.each(np.linspace(*INERTIA, ROUNDS).tolist()):
        outcomes = job.silent().collect(partial(_settle, x, temperature), xp.array_split(places, flocks))
        places, mse, smallest, crispness = map(xp.concatenate, zip(*outcomes))
        tightest = min(tightest, float(mse.min()))
        fit = -mse
        if fitness == "coefficient":
            sound = (smallest >= SMALLEST_SHARE) & (mse <= LOOSEST * tightest + rules.TINY)
            fit = xp.where(sound, crispness, fit / (tightest + rules.TINY))
        best, best_fit = xp.where((fit > best_fit)[:, None, None], places, best), xp.maximum(fit, best_fit)
        leader = int(best_fit.argmax())
        stalled = stalled + 1 if float(best_fit[leader]) < record + 1e-4 * abs(record) else 0
        record = float(best_fit[leader]) if not stalled else record
        if stalled == PATIENCE:
            break
        own, shared = xp.asarray(PULL * random.random((2, *places.shape[:2], 1)), x.dtype)
        speeds = inertia * speeds + own * (best - places) + shared * (best[leader] - places)
        places = xp.clip(places + speeds, low, high)
    return best[leader] if xp is np else xp.asnumpy(best[leader])


def polish(x: np.ndarray, partition: Partition, job: Job) -> Partition:
    """MHFCoC's second phase: co-cluster all samples for as long as the partition coefficient rises."""
    best, record = partition, -np.inf
    for _ in job.each(range(ITERATIONS)):
        partition = iterate(x, best, job.silent(), iterations=1)
        crispness = _crispness(partition.costs(x), partition.temperature)
        if crispness < record + 1e-5:
            break
        best, record = partition, crispness
    return best


def _crispness(costs: Any, temperature: float) -> Any:
    return rules.partition_coefficient(rules.soft_memberships(costs, SOFTENING * temperature))


def _seeds(
    x: np.ndarray, variances: np.ndarray, axes: np.ndarray, count: int, random: np.random.Generator, job: Job
) -> list[np.ndarray]:
    """k-means in ever more whitened components, where a small class of another hue outweighs a spread in brightness."""
    components, variances = project(x, np.zeros(len(x)), axes), variances + 1e-3 * variances[0]

    def seed(start: tuple[float, Draws]) -> np.ndarray:
        power, draws = start
        whitened = components * np.float32(variances[:, None] ** -power)
        labels = refine(whitened, spread_centres(whitened, draws), 4).labels
        return rules.weighted_means(x, rules.one_hot(labels, count))

    powers = np.linspace(0, 0.5, PARTICLES - 1).tolist()
    return job.collect(seed, [(power, Draws.of(random, x.shape[1], count, trials=2)) for power in powers])


class _Outcome(NamedTuple):
    """For each particle."""

    centres: Any
    mse: Any
    smallest: Any  # cluster, over an even share
    crispness: Any


def _settle(x: Any, temperature: float, centres: Any) -> _Outcome:
    """Co-cluster from the `centres` of several particles at once."""
    centres, costs = rules.co_cluster(x, centres, temperature, SETTLING)
    smallest = rules.soft_memberships(costs, temperature).mean(axis=2).min(axis=1) * costs.shape[1]
    return _Outcome(centres, costs.min(axis=1).mean(axis=1), smallest, _crispness(costs, temperature))
