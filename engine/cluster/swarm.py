"""A particle swarm that finds co-clustering's start. A particle is a set of centres."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..job import Job
from ..numerics.linear import covariance, principal_axes, project
from ..numerics.sampling import subsample
from . import rules
from .iteration import Partition, Schedule, iterate
from .kmeans import Draws, initial_centres, refine

ROUNDS, PATIENCE = 20, 4
SAMPLES = 2500
COMPONENTS = 8
BATCH_WORK = 10**7  # values times clusters; for each so many the swarm is split once more, so that a cancel is seen
ACCELERATION = 2.0  # towards a particle's own best, and towards the swarm's
INERTIA = (0.9, 0.4)
LOCAL_STEPS = 12  # co-clustering steps after each move, so that a particle is judged by where it leads
SOFTENING = 10  # at the method's own temperature the partition coefficient is almost 1 for any centres
SMALLEST_SHARE = 0.06  # of an even share; the coefficient is highest when one cluster takes everything
MOST_MSE_RATIO = 1.35  # times the scatter of the tightest partition seen


def swarm_start(
    x: np.ndarray,
    start: np.ndarray,
    temperature: float,
    fitness: str,
    random: np.random.Generator,
    xp: Any,
    job: Job,
    particles: int,
) -> np.ndarray:
    """The best centres by `fitness`: "coefficient" (MHFCoC) or "objective" (HFCoC). `xp` is NumPy or CuPy.

    Among many features the swarm flies in their leading principal components, and only the winner settles in all.
    """
    x = np.ascontiguousarray(subsample(x, max(SAMPLES, 60 * len(start))))
    variances, axes = principal_axes(covariance(x))
    others = _seeds(x, variances[:COMPONENTS], axes[:COMPONENTS], len(start), particles - 1, random, job.silent())
    seeds = np.stack([start, *others])
    count = max(COMPONENTS, len(start))
    if len(x) <= 2 * count:
        return _optimise(x, seeds, temperature, fitness, random, xp, job)
    basis = (_cosine_basis(count) @ axes[:count] * np.sqrt(count / len(x))).astype(x.dtype)  # keeps mean squares
    reduced = project(x, np.zeros(len(x)), basis)
    best = _optimise(reduced, seeds @ basis.T, temperature, fitness, random, xp, job)
    centres = rules.weighted_means(x, rules.soft_memberships(rules.distances(reduced, best), temperature))
    return _refine(x, temperature, centres[None]).centres[0]


def _cosine_basis(count: int) -> np.ndarray:
    """A rotation that spreads the first component evenly over all axes, or feature weights would shun it."""
    basis = np.cos(np.outer(np.arange(count) + 0.5, np.arange(count)) * np.pi / count)
    return basis / np.linalg.norm(basis, axis=0)


def _optimise(
    x: Any, positions: Any, temperature: float, fitness: str, random: np.random.Generator, xp: Any, job: Job
) -> np.ndarray:
    """Move the particles from their first `positions`, and return the best place that any of them found."""
    x, positions = xp.asarray(x), xp.asarray(positions, x.dtype)
    low, high = x.min(axis=1), x.max(axis=1)
    velocities, best, best_fitness = xp.zeros_like(positions), positions, xp.full(len(positions), -np.inf)
    least_mse, record, stalled = np.inf, -np.inf, 0
    batches = min(max(job.threads, x.size * len(positions[0]) // BATCH_WORK), len(positions)) if xp is np else 1
    for inertia in job.each(np.linspace(*INERTIA, ROUNDS).tolist()):
        outcomes = job.silent().collect(partial(_refine, x, temperature), xp.array_split(positions, batches))
        positions, mse, smallest, coefficient = map(xp.concatenate, zip(*outcomes))
        least_mse = min(least_mse, float(mse.min()))
        fit = -mse
        if fitness == "coefficient":
            admissible = (smallest >= SMALLEST_SHARE) & (mse <= MOST_MSE_RATIO * least_mse + rules.TINY)
            fit = xp.where(admissible, coefficient, fit / (least_mse + rules.TINY))
        best, best_fitness = (
            xp.where((fit > best_fitness)[:, None, None], positions, best),
            xp.maximum(fit, best_fitness),
        )
        leader = int(best_fitness.argmax())
        stalled = stalled + 1 if float(best_fitness[leader]) < record + 1e-4 * abs(record) else 0
        record = float(best_fitness[leader]) if not stalled else record
        if stalled == PATIENCE:
            break
        own, shared = xp.asarray(ACCELERATION * random.random((2, *positions.shape[:2], 1)), x.dtype)
        velocities = inertia * velocities + own * (best - positions) + shared * (best[leader] - positions)
        positions = xp.clip(positions + velocities, low, high)
    return best[leader] if xp is np else xp.asnumpy(best[leader])


def polish(x: np.ndarray, partition: Partition, job: Job, schedule: Schedule) -> Partition:
    """MHFCoC's second phase: co-cluster all samples for as long as the partition coefficient rises."""
    best, record = partition, -np.inf
    for _ in job.each(range(schedule.iterations)):
        partition = iterate(x, best, job.silent(), schedule._replace(iterations=1))
        coefficient = _softened_coefficient(partition.costs(x), partition.temperature)
        if coefficient < record + 1e-5:
            break
        best, record = partition, coefficient
    return best


def _softened_coefficient(costs: Any, temperature: float) -> Any:
    return rules.partition_coefficient(rules.soft_memberships(costs, SOFTENING * temperature))


def _seeds(
    x: np.ndarray,
    variances: np.ndarray,
    axes: np.ndarray,
    count: int,
    particles: int,
    random: np.random.Generator,
    job: Job,
) -> list[np.ndarray]:
    """k-means in ever more whitened components, where a small class of another hue outweighs a spread in brightness."""
    components, variances = project(x, np.zeros(len(x)), axes), variances + 1e-3 * variances[0]

    def seed(start: tuple[float, Draws]) -> np.ndarray:
        power, draws = start
        whitened = components * np.float32(variances[:, None] ** -power)
        labels = refine(whitened, initial_centres(whitened, draws), 4).labels
        return rules.weighted_means(x, rules.one_hot(labels, count))

    powers = np.linspace(0, 0.5, particles).tolist()
    return job.collect(seed, [(power, Draws.of(random, x.shape[1], count, trials=2)) for power in powers])


class _Outcome(NamedTuple):
    """For each particle."""

    centres: Any
    mse: Any
    smallest: Any  # cluster, over an even share
    coefficient: Any


def _refine(x: Any, temperature: float, centres: Any) -> _Outcome:
    """Co-cluster from the `centres` of several particles at once."""
    centres, costs = rules.co_cluster(x, centres, temperature, LOCAL_STEPS)
    smallest = rules.soft_memberships(costs, temperature).mean(axis=2).min(axis=1) * costs.shape[1]
    return _Outcome(centres, costs.min(axis=1).mean(axis=1), smallest, _softened_coefficient(costs, temperature))
