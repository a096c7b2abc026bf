"""Similarity, from 0 to 1, of many descriptors to one example."""

from __future__ import annotations

from typing import Callable

import numpy as np

from .goodall import Goodall, chi_square_score

DISTANCES = ("intersection", "euclidean", "cityblock", "quadratic", "msm")
MSM_LEVELS, MSM_COMPONENTS = 255, 32

Measure = Callable[[np.ndarray], np.ndarray]


def similarity_matrix(centres: np.ndarray) -> np.ndarray:
    """The quadratic form's matrix: 1 less the distance between two labels, over the greatest."""
    apart = np.linalg.norm(centres[:, None] - centres, axis=2)
    return (1 - apart / (apart.max() or 1)).astype(np.float32)


def histogram_measure(distance: str, example: np.ndarray, centres: np.ndarray) -> Measure:
    """For histograms that sum to 1, of which city-block distance is the intersection again."""
    if distance in ("intersection", "cityblock"):
        used = np.flatnonzero(example)
        return lambda others: np.minimum(others[:, used], example[used]).sum(axis=1)
    matrix = similarity_matrix(centres) if distance == "quadratic" else None

    def measure(others: np.ndarray) -> np.ndarray:
        apart = others - example
        return 1 - np.sqrt(np.maximum(np.einsum("ij,ij->i", apart, apart if matrix is None else apart @ matrix), 0) / 2)

    return measure


def relative_measure(example: np.ndarray) -> Measure:
    """For correlograms, which are no histograms: 1 - sum |x - y| / sum (x + y)."""
    used = np.flatnonzero(example)
    return lambda others: (
        2
        * np.minimum(others[:, used], example[used]).sum(axis=1)
        / np.maximum(np.einsum("ij->i", others) + example.sum(), 1e-30)
    )


def msm_measure(example: np.ndarray, population: np.ndarray) -> Measure:
    """Goodall's score, from 0 up, over the example's largest components and the scene's.

    `population` says what is rare. Each level is counted once more, and its zeros not at all: they would
    make every near miss of a rare colour ordinary.
    """
    used = np.argsort(-example, kind="stable")[: max(1, min(MSM_COMPONENTS, np.count_nonzero(example)))]
    used = np.union1d(used, np.argsort(-population.sum(axis=0), kind="stable")[: MSM_COMPONENTS // 4])

    def levels(descriptors: np.ndarray) -> np.ndarray:
        return np.rint(np.sqrt(descriptors[..., used]) * MSM_LEVELS).astype(int)

    every = np.arange(MSM_LEVELS + 1.0)
    terms = np.stack(
        [
            Goodall(np.append(column[column > 0], every), "numeric").between(own, every)
            for column, own in zip(levels(population).T, levels(example))
        ]
    )
    return lambda others: chi_square_score(
        terms[np.arange(len(used)), levels(others)].sum(axis=1), np.full(len(others), len(used))
    )
