"""SACT: whether there are clusters, how many, and where, from cuts of a minimum spanning tree."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..job import Job
from ..numerics.fastmath import in_order
from ..numerics.jit import jit
from ..numerics.simd import LANES, load, store
from . import rules
from .kmeans import refine
from .validity import pair_distances, silhouette

SAMPLES = 2500
NEIGHBOURS = 5
SMALLEST_SIDE = 0.01
STEPS = 5
# Two samples of uniform noise differ in their best silhouette by up to LEAST_MARGIN + SAMPLING_MARGIN / sqrt(samples).
LEAST_MARGIN, SAMPLING_MARGIN = 0.02, 0.5
LEAST_CLASS_SHARE = 0.03  # of the pixels, for a class's coherence to count
COUNT_EXPONENT = 0.6  # on imagery a silhouette counts times the number of classes to this power
CLEAN, CLEAN_TWO = 0.7, 0.9  # silhouettes that need no more classes; water and land alone reach 0.8
COHERENT = 0.6  # share of a class's pixels whose neighbour is in it too; halving mere noise gives 0.5


@dataclass
class Tendency:
    """Silhouette and centres for each count, and the best silhouette that uniform data of the same extent reach.

    `weighted` holds what chose an image's count, if the silhouette alone did not.
    """

    silhouettes: dict[int, float]
    centres: dict[int, np.ndarray]
    uniform: float
    clustered: bool
    best: int
    weighted: dict[int, float]

    def runners_up(self) -> list[int]:
        by_silhouette = sorted(self.silhouettes, key=lambda count: -(self.weighted or self.silhouettes).get(count, -1))
        return [count for count in by_silhouette if count != self.best][:3]


def assess(
    x: np.ndarray, most: int, random: np.random.Generator, job: Job, pairs: tuple[np.ndarray, np.ndarray] | None = None
) -> Tendency:
    """Score partitions of `x` into 2 to `most` clusters.

    `pairs` holds the values of neighbouring pixels. An image's best silhouette tends to part
    water from land and no more, so there more classes are preferred while they form patches.
    """
    if x.shape[1] > SAMPLES:
        x = x[:, np.sort(random.choice(x.shape[1], SAMPLES, replace=False))]
    most = max(2, min(most, x.shape[1] // 2, np.unique(x, axis=1).shape[1]))
    silhouettes, centres = _partitions(x, most, job.part(0, 0.6))
    best = max(silhouettes, key=lambda count: silhouettes[count])
    noise = random.uniform(x.min(axis=1), x.max(axis=1), x.shape[::-1]).T.astype(x.dtype)
    uniform = max(_partitions(noise, min(most, max(best + 2, 12)), job.part(0.6, 1))[0].values())
    clustered = silhouettes[best] > uniform + LEAST_MARGIN + SAMPLING_MARGIN / np.sqrt(x.shape[1])
    weighted = {}
    if pairs is not None and silhouettes[best] < (CLEAN_TWO if best == 2 else CLEAN):
        coherent = [count for count in silhouettes if count > best and _coherence(centres[count], pairs) >= COHERENT]
        weighted = {count: silhouettes[count] * (count / best) ** COUNT_EXPONENT for count in (best, *coherent)}
        best = max(weighted, key=weighted.__getitem__)
    return Tendency(silhouettes, centres, uniform, bool(clustered), best, weighted)


def _coherence(centres: np.ndarray, pairs: tuple[np.ndarray, np.ndarray]) -> float:
    """Of the class that is least so, but for very small ones."""
    own, beside = (rules.distances(values, centres).argmin(axis=0) for values in pairs)
    sizes, same = np.bincount(own, minlength=len(centres)), np.bincount(own[own == beside], minlength=len(centres))
    return float((same / np.maximum(sizes, 1))[sizes >= LEAST_CLASS_SHARE * len(own)].min(initial=1))


def _partitions(x: np.ndarray, most: int, job: Job) -> tuple[dict[int, float], dict[int, np.ndarray]]:
    """For each count the better of the tree's next cut and a split of the last partition's widest cluster."""
    distances = pair_distances(x)
    cuts = _cuts(distances)
    silhouettes, centres, labels = {}, {}, np.zeros(x.shape[1], int)
    for count in job.each(range(2, most + 1)):
        starts = [start for start in (next(cuts, None), _split_widest(x, labels, count - 1)) if start is not None]
        options = [refine(x, rules.weighted_means(x, rules.one_hot(start, count, x.dtype)), STEPS) for start in starts]
        scores = [silhouette(distances, option[1]) for option in options]
        centres[count], labels, _ = options[int(np.argmax(scores))]
        silhouettes[count] = max(scores)
    return silhouettes, centres


def _split_widest(x: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    offsets = x - rules.weighted_means(x, rules.one_hot(labels, count, x.dtype))[labels].T
    squared = np.square(offsets).sum(axis=0)
    widest = labels == np.bincount(labels, squared).argmax()
    part = offsets[:, widest]
    axis = part[:, squared[widest].argmax()]
    for _ in range(4):  # power iteration
        axis = part @ (axis @ part)
        axis /= np.abs(axis).max() + rules.TINY
    return np.where(widest & (axis @ offsets > 0), count, labels)


def _cuts(distances: np.ndarray) -> Iterator[np.ndarray]:
    """Labels after each cut of the longest edge that leaves enough samples on both sides."""
    size = len(distances)
    neighbour = min(NEIGHBOURS, size // 4)
    order, parents, lengths = _spanning_tree(distances, _nth_smallest(distances, neighbour))
    cut, least = np.zeros(size, bool), max(2, int(SMALLEST_SIDE * size))
    labels, below = _components(order, parents, cut)
    while True:
        allowed = ~cut & (parents >= 0) & (below >= least) & (np.bincount(labels)[labels] - below >= least)
        if not allowed.any():
            return
        cut[np.where(allowed, lengths, -1).argmax()] = True
        labels, below = _components(order, parents, cut)
        yield labels


@jit
def _nth_smallest(distances: np.ndarray, n: int) -> np.ndarray:
    """Of each column, counting from 0."""
    least = np.full((n + 1, distances.shape[1]), np.inf, distances.dtype)
    for row in range(len(distances)):
        for column in range(0, distances.shape[1], LANES):
            carried = load(distances, (row, column))
            for place in range(n + 1):
                kept, carried = in_order(load(least, (place, column)), carried)
                store(least, (place, column), kept)
    return least[n]


@jit
def _spanning_tree(distances: np.ndarray, core: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Prim's algorithm under the mutual-reachability distance. Parents come before their children in the order."""
    size = len(distances)
    order, parents, lengths = np.zeros(size, np.int64), np.full(size, -1), np.full(size, np.inf, np.float32)
    joined = np.zeros(size, np.bool_)
    for step in range(1, size):
        last, nearest = order[step - 1], -1
        joined[last] = True
        for other in range(size):
            if not joined[other]:
                length = max(distances[last, other], core[last], core[other])
                if length < lengths[other]:
                    lengths[other], parents[other] = length, last
                if nearest < 0 or lengths[other] < lengths[nearest]:
                    nearest = other
        order[step] = nearest
    return order, parents, lengths


@jit
def _components(order: np.ndarray, parents: np.ndarray, cut: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each node's component, and the size of its subtree there."""
    labels, below, count = np.zeros(len(order), np.int64), np.ones(len(order), np.int64), 0
    for node in order[1:]:
        count += cut[node]
        labels[node] = count if cut[node] else labels[parents[node]]
    for node in order[:0:-1]:
        if not cut[node]:
            below[parents[node]] += below[node]
    return labels, below
