"""The seven kernels."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from ..numerics.jit import inline, jit

f32 = np.float32
HYPERCUBE, TRIANGULAR, EPANECHNIKOV, QUARTIC, TRIWEIGHT, COSINE, GAUSSIAN = range(7)


class Kernel(NamedTuple):
    code: int
    peak: float  # K(0)
    reach: float  # |u| beyond which K is 0, or adds under 1e-4 to any density
    deviation: float


KERNELS = {
    "hypercube": Kernel(HYPERCUBE, 1, 0.5, 0.2887),
    "triangular": Kernel(TRIANGULAR, 1, 1, 0.4082),
    "epanechnikov": Kernel(EPANECHNIKOV, 3 / 4, 1, 0.4472),
    "quartic": Kernel(QUARTIC, 15 / 16, 1, 0.3780),
    "triweight": Kernel(TRIWEIGHT, 35 / 32, 1, 0.3333),
    "cosine": Kernel(COSINE, math.pi / 4, 1, 0.4352),
    "gaussian": Kernel(GAUSSIAN, 1 / math.sqrt(2 * math.pi), 7.7, 1),
}


@inline
def compact_shape(code: int, u: np.float32) -> np.float32:
    """K(u)/K(0) of the five kernels that fall to zero at 1."""
    slope = f32(1) - abs(u) if abs(u) < f32(1) else f32(0)
    t = slope * (f32(1) + abs(u))
    cosine = t * (f32(0.78539816) + t * (f32(0.19636) + t * (f32(0.01736) + t * f32(0.00088184))))
    power = t * (t if code >= QUARTIC else f32(1)) * (t if code == TRIWEIGHT else f32(1))
    return slope if code == TRIANGULAR else cosine if code == COSINE else power


@jit
def taps(code: int, bandwidth: float, reach: int) -> np.ndarray:
    """K/K(0) at the whole steps from -reach to reach, all of which lie within the kernel's reach."""
    weights = np.ones(2 * reach + 1, f32)
    for i in range(len(weights) if code != HYPERCUBE else 0):
        u = f32((i - reach) / bandwidth)
        weights[i] = np.exp(f32(-0.5) * u * u) if code == GAUSSIAN else compact_shape(code, u)
    return weights
