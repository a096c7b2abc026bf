"""Automatic thresholds, from a sample of a scene's scores and its number of valid pixels."""

from __future__ import annotations

import numpy as np

RAREST_SHARE = 1e-4
MOST_TIED_SHARE = 1e-3


def tail_threshold(sample: np.ndarray, count: int) -> float:
    """The score that about one of `count` ordinary pixels in a hundred scenes would pass, were the tail exponential."""
    p90, p99 = np.percentile(sample, [90, 99]).astype(float)
    return float(np.nextafter(np.float32(p99 + (p99 - p90) * np.log10(max(count, 10))), np.inf))


def bounded_threshold(sample: np.ndarray, count: int) -> float:
    """For scores with a ceiling, as densities have: at most what one pixel in 10,000 reaches, unless many tie there."""
    level = np.quantile(sample, 1 - RAREST_SHARE, method="higher")
    if np.mean(sample >= level) >= MOST_TIED_SHARE:
        level = np.nextafter(level, np.float32(np.inf))
    return min(tail_threshold(sample, count), float(level))
