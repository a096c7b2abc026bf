"""The update rules that all methods share. They take NumPy or CuPy arrays; float32 on the processor is compiled.

Samples have the shape (features, samples); centres and weights (clusters, features);
distances and memberships (clusters, samples), in a swarm with a leading axis.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from . import kernels

Array = Any
TINY = kernels.TINY
WEIGHT_TEMPERATURE = 6.0  # times a cluster's mean scatter
MEMBERSHIP_TEMPERATURE = 0.05  # times the mean scatter at the start


class Moments(NamedTuple):
    """Sums over the samples, for each cluster: of the mass, of mass times x, and of mass times x squared."""

    mass: Array
    first: Array
    second: Array

    @classmethod
    def of(cls, x: Array, mass: Array) -> Moments:
        sums: Array
        if _has_kernel(x):
            sums = np.empty((2, len(mass), len(x)), np.float32)
            kernels.moments(np.ascontiguousarray(x), np.ascontiguousarray(mass, np.float32), sums)
        else:
            sums = mass @ x.T, mass @ (x * x).T
        return cls(mass.sum(axis=-1, keepdims=True), *sums)

    @property
    def means(self) -> Array:
        return self.first / (self.mass + TINY)

    def scatter(self, centres: Array) -> Array:
        """Sum over samples of mass times squared difference from the centre."""
        return np.maximum(self.second + centres * (self.mass * centres - 2 * self.first), 0)


def _has_kernel(array: Array) -> bool:
    return isinstance(array, np.ndarray) and array.dtype == np.float32


def distances(x: Array, centres: Array, weights: Array | None = None) -> Array:
    """Weighted sums of squared differences. Without `weights`, the mean over features."""
    weights = np.full_like(centres, 1 / len(x)) if weights is None else weights
    if _has_kernel(x):
        result, gains = np.empty((len(centres), x.shape[1]), np.float32), np.sqrt(weights)
        gains, offsets = (np.ascontiguousarray(part, np.float32) for part in (gains, gains * centres))
        kernels.distances(np.ascontiguousarray(x), gains, offsets, result)
        return result
    result = weights @ (x * x) - (2 * weights * centres) @ x + (weights * centres**2).sum(axis=-1, keepdims=True)
    return np.maximum(result, 0, out=result)


def nearest(costs: np.ndarray) -> np.ndarray:
    """Each sample's first cluster of least cost."""
    if not _has_kernel(costs):
        return costs.argmin(axis=0)
    labels, least = np.empty((2, costs.shape[1]), np.float32)
    kernels.nearest(np.ascontiguousarray(costs), labels, least)
    return labels.astype(int)


def softmin(costs: Array, temperature: Array, axis: int) -> Array:
    """Shares that sum to 1 along `axis` and fall exponentially with the cost."""
    shares = costs.min(axis=axis, keepdims=True) - costs
    shares /= temperature
    np.exp(np.maximum(shares, kernels.LEAST_EXPONENT, out=shares), out=shares)
    shares /= shares.sum(axis=axis, keepdims=True)
    return shares


def soft_memberships(costs: Array, temperature: float) -> Array:
    """Co-clustering's memberships: the `softmin` over the clusters."""
    if not _has_kernel(costs):
        return softmin(costs, temperature, axis=-2)
    stacked = np.ascontiguousarray(costs).reshape(-1, *costs.shape[-2:])
    shares = np.empty_like(stacked)
    kernels.softmin(stacked, np.float32(1 / temperature), shares)
    return shares.reshape(costs.shape)


def fcm_memberships(costs: Array, fuzzifier: float) -> Array:
    """Bezdek's memberships."""
    costs = costs + TINY
    shares = (costs.min(axis=-2, keepdims=True) / costs) ** (1 / (fuzzifier - 1))
    return shares / shares.sum(axis=-2, keepdims=True)


def weighted_means(x: Array, mass: Array) -> Array:
    return Moments.of(x, mass).means


def feature_weights(spread: Array, multiplier: float = 1, temperature: float | None = None) -> Array:
    """Each cluster's weights from its scatter. One temperature for all would let a near-constant feature take all."""
    temperature = temperature or WEIGHT_TEMPERATURE * spread.mean(axis=-1, keepdims=True) + TINY
    return softmin(spread, multiplier * temperature, axis=-1)


def co_cluster(x: Array, centres: Array, temperature: float, steps: int) -> tuple[Array, Array]:
    """Take some steps of FCoC from several sets of `centres` at once. Returns where they end, and their distances."""
    shape = centres.shape
    if _has_kernel(x):
        centres, costs = np.array(centres, np.float32, order="C"), np.empty((*shape[:2], x.shape[1]), np.float32)
        for own_centres, own_costs in zip(centres, costs):
            kernels.co_cluster(x, steps, np.float32(1 / temperature), WEIGHT_TEMPERATURE, own_centres, own_costs)
        return centres, costs
    centres = centres.reshape(-1, len(x))
    costs = distances(x, centres).reshape(*shape[:2], -1)
    for _ in range(steps):
        moments = Moments.of(x, soft_memberships(costs, temperature).reshape(len(centres), -1))
        centres = moments.means
        costs = distances(x, centres, feature_weights(moments.scatter(centres))).reshape(costs.shape)
    return centres.reshape(shape), costs


def partition_coefficient(memberships: Array) -> Array:
    return (memberships * memberships).sum(axis=-2).mean(axis=-1)


def one_hot(labels: np.ndarray, count: int, dtype: Any = np.float32) -> np.ndarray:
    return (labels == np.arange(count)[:, None]).astype(dtype)
