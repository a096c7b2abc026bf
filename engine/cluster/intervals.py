"""Centres of interval-valued memberships, by the algorithm of Karnik and Mendel (2001)."""

from __future__ import annotations

import numpy as np

from ..numerics.jit import jit
from ..numerics.simd import LANES, load, splat, total, where
from . import rules

CERTAIN = 1e-3  # of a cluster's widest interval: a narrower one hardly moves a centre, and counts as its middle
CONVERGED = 1e-4  # step of a mean, on data whose variance is 1
MOST_STEPS = 100


def interval_centres(x: np.ndarray, middle: rules.Moments, widths: np.ndarray) -> np.ndarray:
    """The least and greatest weighted means, of shape (2, clusters, features), for weights within intervals.

    `middle` holds the moments under the intervals' middles, and `widths` has the shape (clusters, samples).
    """
    ends = np.empty((2, *middle.first.shape))
    x, widths = (np.ascontiguousarray(part, np.float32) for part in (x, widths))
    _karnik_mendel(x, widths, middle.mass.astype(float), middle.means.astype(float), ends)
    return ends


@jit
def _karnik_mendel(x: np.ndarray, widths: np.ndarray, masses: np.ndarray, means: np.ndarray, ends: np.ndarray) -> None:
    """Samples beyond the switch point take their upper weight, others their lower. It follows the mean."""
    for cluster in range(len(widths)):
        samples = np.flatnonzero(widths[cluster] > CERTAIN * widths[cluster].max())
        slack, values = np.empty(len(samples), np.float32), np.empty(len(samples), np.float32)
        for i in range(len(samples)):
            slack[i] = widths[cluster, samples[i]] / 2
        for feature in range(len(x)):
            for i in range(len(samples)):
                values[i] = x[feature, np.uint64(samples[i])]
            for side in range(2):
                outwards, switch = 2 * side - 1, means[cluster, feature]
                for _ in range(MOST_STEPS):
                    extra_moment = extra_mass = splat(0)
                    for i in range(0, len(samples), LANES):
                        beyond, half_width = (load(values, (i,)) - switch) * outwards, load(slack, (i,))
                        extra = where(beyond > 0, half_width, 0 - half_width)
                        extra_moment += extra * beyond
                        extra_mass += extra
                    moment = masses[cluster, 0] * (means[cluster, feature] - switch) + outwards * total(extra_moment)
                    step = moment / (masses[cluster, 0] + total(extra_mass) + rules.TINY)
                    switch += step
                    if abs(step) < CONVERGED:
                        break
                ends[side, cluster, feature] = switch
