"""How rare a value is in its scene, by a density with heavy tails."""

from __future__ import annotations

import numpy as np

from ..numerics.fastmath import exp, log, square
from ..numerics.jit import jit_no_alloc
from ..numerics.sampling import subsample
from ..numerics.simd import LANES, load, splat, store, where

f32 = np.float32
BANDWIDTH = 0.5  # in standard deviations of the whitened features
PROTOTYPES = 32
LEAST = 0.5  # rarity, also that of invalid pixels
DENSEST = 1e9


class Rarity:
    """A mixture of kernels 1/(h² + d²)² on prototypes, each weighted by the share of the sample nearest to it.

    Far from the scene's values the result grows like a distance, so that rare values never tie.
    A target that happens to be a prototype has almost no weight, and stays rare.
    """

    def __init__(self, sample: np.ndarray, power: float) -> None:
        self._power = power
        sample = subsample(sample, 4096).T
        ordered = sample[np.argsort(sample[:, 0], kind="stable")]
        self._prototypes = ordered[((np.arange(PROTOTYPES) + 0.5) * len(sample) / PROTOTYPES).astype(int)]
        closeness = np.einsum("ik,jk->ij", sample, self._prototypes) - (self._prototypes**2).sum(axis=1) / 2
        self._weights = (np.bincount(closeness.argmax(axis=1), minlength=PROTOTYPES) / len(sample)).astype(f32)

    def __call__(self, features: np.ndarray, halo: int) -> np.ndarray:
        """The density to the power ``-power / 4``, inside the `halo` of `features` of shape (count, rows, columns)."""
        rarity = np.empty([size - 2 * halo for size in features.shape[1:]], f32)
        _rarity(features, halo, self._prototypes, self._weights, f32(self._power / 4), rarity)
        return rarity


@jit_no_alloc
def _rarity(
    features: np.ndarray, halo: int, prototypes: np.ndarray, weights: np.ndarray, power: np.float32, rarity: np.ndarray
) -> None:
    for row in range(rarity.shape[0]):
        for column in range(0, rarity.shape[1], LANES):
            density = splat(1e-30)
            for prototype in range(len(prototypes)):
                squared = splat(BANDWIDTH**2)
                for feature in range(len(features)):
                    values = load(features, (feature, row + halo, column + halo))
                    squared += square(values - prototypes[prototype, feature])
                density += weights[prototype] / square(squared)
            result = 1 / exp(power * log(where(density > 0, density, DENSEST)))
            store(rarity, (row, column), where(result > LEAST, result, LEAST))
