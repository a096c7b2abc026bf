"""How rare a value is in its scene, by a density with heavy tails."""

from __future__ import annotations

import numpy as np

from ..fastmath import square
from ..jit import bare_kernel
from ..simd import LANES, load, splat, sqrt, store

f32 = np.float32
BANDWIDTH = 0.5  # in standard deviations of the whitened features
PROTOTYPES = 32


class Rarity:
    """A mixture of kernels 1/(h² + d²)² on prototypes, each weighted by the share of the sample nearest to it.

    Far from the scene's values the result grows like a distance, so that rare values never tie.
    A target that happens to be a prototype has almost no weight, and stays rare.
    """

    def __init__(self, sample: np.ndarray) -> None:
        sample = sample[:, :: 1 + sample.shape[1] // 4096].T
        ordered = sample[np.argsort(sample[:, 0], kind="stable")]
        self._prototypes = ordered[((np.arange(PROTOTYPES) + 0.5) * len(sample) / PROTOTYPES).astype(int)]
        closeness = np.einsum("ik,jk->ij", sample, self._prototypes) - (self._prototypes**2).sum(axis=1) / 2
        self._weights = (np.bincount(closeness.argmax(axis=1), minlength=PROTOTYPES) / len(sample)).astype(f32)

    def __call__(self, features: np.ndarray) -> np.ndarray:
        """The density to the power -1/4, for float32 `features` of shape (count, rows, columns)."""
        flat = np.ascontiguousarray(features).reshape(len(features), -1)
        rarity = np.empty(flat.shape[1], f32)
        _rarity(flat, self._prototypes, self._weights, rarity)
        return rarity.reshape(features.shape[1:])


@bare_kernel
def _rarity(flat: np.ndarray, prototypes: np.ndarray, weights: np.ndarray, rarity: np.ndarray) -> None:
    for pixel in range(0, len(rarity), LANES):
        density = splat(1e-30)
        for prototype in range(len(prototypes)):
            squared = splat(BANDWIDTH**2)
            for feature in range(len(flat)):
                squared += square(load(flat, (feature, pixel)) - prototypes[prototype, feature])
            density += weights[prototype] / square(squared)
        store(rarity, (pixel,), 1 / sqrt(sqrt(density)))
