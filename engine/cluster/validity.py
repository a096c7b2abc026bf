"""Indices of how good a partition is. Samples have the shape (features, samples)."""

from __future__ import annotations

import numpy as np

from ..messages import ToolError, tr
from ..numerics.jit import jit
from . import rules

PAIR_SAMPLES = 4000  # silhouette and Dunn's index compare all pairs
MOST_CLASSES = 255


def pair_distances(x: np.ndarray) -> np.ndarray:
    """Euclidean distances between all samples."""
    x = (x - x.mean(axis=1, keepdims=True)).astype(np.float32)
    distances = rules.distances(x, np.ascontiguousarray(x.T))
    distances *= len(x)
    np.fill_diagonal(distances, 0)
    return np.sqrt(distances, out=distances)


def silhouette(distances: np.ndarray, labels: np.ndarray) -> float:
    """The mean silhouette (Rousseeuw 1987); 0 for a sample alone in its cluster."""
    used, labels = np.unique(labels, return_inverse=True)
    if len(used) < 2:
        return 0.0
    totals, sizes, every = _sum_rows(distances, labels, len(used)), np.bincount(labels), np.arange(len(labels))
    own = totals[labels, every] / np.maximum(sizes[labels] - 1, 1)
    totals[labels, every] = np.inf
    other = (totals / sizes[:, None]).min(axis=0)
    return float(
        np.mean(np.where(sizes[labels] > 1, (other - own) / np.maximum(np.maximum(own, other), rules.TINY), 0))
    )


@jit
def _sum_rows(distances: np.ndarray, labels: np.ndarray, count: int) -> np.ndarray:
    totals = np.zeros((count, len(distances)), distances.dtype)
    for row in range(len(distances)):
        total, line = totals[labels[row]], distances[row]
        for i in range(len(line)):
            total[i] += line[i]
    return totals


def internal_indices(x: np.ndarray, labels: np.ndarray, memberships: np.ndarray | None = None) -> dict[str, float]:
    """Indices that need no known classes. Without `memberships`, Bezdek's about the clusters' means stand in."""
    used, labels = np.unique(labels, return_inverse=True)
    if not 2 <= len(used) <= MOST_CLASSES:
        raise ToolError(
            tr("A labelling needs 2 to {most} clusters, and this has {count}.", most=MOST_CLASSES, count=len(used))
        )
    mean = x.mean(axis=1, keepdims=True, dtype=float)
    x = x - mean
    centres = rules.weighted_means(x, rules.one_hot(labels, len(used), float))
    fitted = centres[labels].T
    if memberships is None:
        memberships = rules.fcm_memberships(rules.distances(x, centres), 2)
    errors = np.square(x - fitted).sum(axis=0)
    radii = np.bincount(labels, np.sqrt(errors)) / np.bincount(labels)
    fuzzy_centres = rules.weighted_means(x, memberships**2)
    some = np.random.default_rng(0).permutation(len(labels))[:PAIR_SAMPLES]
    distances, together = pair_distances(x[:, some]), labels[some] == labels[some, None]
    varying = x.any(axis=1)
    explained, total = fitted.var(axis=1)[varying], x.var(axis=1)[varying]
    with np.errstate(divide="ignore", invalid="ignore"):
        return {
            "PC": float(rules.partition_coefficient(memberships)),
            "PE": float(-(memberships * np.log(memberships + 1e-30)).sum(axis=0).mean()),
            "MSE": float(errors.mean() / len(x)),
            "IQI": float(
                np.mean(2 * explained / (explained + total))
            ),  # the means agree, and the covariance is `explained`
            "DUNN": float(distances.min(where=~together, initial=np.inf) / distances.max(where=together, initial=0)),
            "DAVIES_BOULDIN": float(((radii + radii[:, None]) / _separations(centres)).max(axis=1).mean()),
            "XIE_BENI": float(
                (memberships**2 * rules.distances(x, fuzzy_centres)).sum()
                * len(x)
                / len(labels)
                / _separations(fuzzy_centres).min() ** 2
            ),
            "SILHOUETTE": silhouette(distances, labels[some]),
        }


def _separations(centres: np.ndarray) -> np.ndarray:
    distances = np.array([np.linalg.norm(centres - centre, axis=1) for centre in centres])
    np.fill_diagonal(distances, np.inf)
    return distances


def pair_counts(labels: np.ndarray, classes: np.ndarray) -> np.ndarray:
    """Three rows: label, class, and how often the two meet."""
    (names, rows), (kinds, columns) = (np.unique(values, return_inverse=True) for values in (labels, classes))
    pairs, counts = np.unique(rows * len(kinds) + columns, return_counts=True)
    return np.stack([names[pairs // max(len(kinds), 1)], kinds[pairs % max(len(kinds), 1)], counts])


def external_indices(labels: np.ndarray, classes: np.ndarray, counts: np.ndarray | None = None) -> dict[str, float]:
    """Agreement with known `classes`. Precision and recall are means over the classes, after the best matching."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = (np.unique(values, return_inverse=True)[1] for values in (labels, classes))
    if not len(rows) or columns.max() >= MOST_CLASSES:
        raise ToolError(
            tr("The known classes must be 1 to {most} distinct values that meet the labels.", most=MOST_CLASSES)
        )
    table = np.zeros((rows.max() + 1, columns.max() + 1))
    np.add.at(table, (rows, columns), 1 if counts is None else counts)
    by_label, by_class = table.sum(axis=1), table.sum(axis=0)
    both, same_label, same_class, pairs = (np.sum(n * (n - 1) / 2) for n in (table, by_label, by_class, table.sum()))
    chance = same_label * same_class / max(pairs, 1)
    most = (same_label + same_class) / 2
    label, matched = linear_sum_assignment(table, maximize=True)
    return {
        "PRECISION": float((table[label, matched] / by_label[label]).sum() / len(by_class)),
        "RECALL": float((table[label, matched] / by_class[matched]).sum() / len(by_class)),
        "ARI": float((both - chance) / (most - chance)) if most != chance else 1.0,
    }
