"""Seeded samples of an image's valid pixels."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..tiles import strips
from .planes import Plane


def subsample(values: np.ndarray, most: float) -> np.ndarray:
    """A view of evenly spaced entries along the last axis, fewer than about `most`."""
    return values[..., :: 1 + int(values.shape[-1] // most)]


def sample_positions(
    shape: Sequence[int], valid: Plane | None, count: int, size: int, seed: int = 0
) -> tuple[np.ndarray, np.ndarray]:
    """Rows and columns of up to `size` of the `count` valid pixels, in row order.

    One pixel is drawn from each of `size` equal runs of the valid pixels, so a scene
    gives the same sample whatever invalid pixels surround it.
    """
    if count <= size:
        ranks = np.arange(count)
    else:
        edges = np.arange(size + 1) * count // size
        ranks = edges[:-1] + (np.random.default_rng(seed).random(size) * np.diff(edges)).astype(np.int64)
    if valid is not None:
        found, before = [], 0
        for strip in strips(shape):
            places = np.flatnonzero(valid[strip.key])
            first, last = np.searchsorted(ranks, [before, before + len(places)])
            found.append(places[ranks[first:last] - before] + strip.top * shape[-1])
            before += len(places)
        ranks = np.concatenate(found)
    return ranks // shape[-1], ranks % shape[-1]
