"""From raw values to the space in which clusters are found."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..numerics.jit import jit_no_alloc

OTHER_UNITS = 30  # ratio of spreads beyond which a few bands are taken to have different units
FEW_BANDS = 20


@dataclass(frozen=True)
class Scaling:
    """``(shape(value - zero) - offset) * gain`` for each feature; a gain of 0 leaves the feature out.

    `shape` is "linear", "root" (which evens out the spread of dark and bright classes) or
    "unit" (spectra of length 1).
    """

    shape: str
    zero: np.ndarray
    offset: np.ndarray
    gain: np.ndarray

    @classmethod
    def fit(cls, sample: np.ndarray, kind: str, *, raster: bool, square_root: bool = False) -> Scaling:
        """Fit to a `sample` of shape (features, samples) without gaps. "auto" may take a raster's `square_root`."""
        spread = sample.std(axis=1) * (np.ptp(sample, axis=1) > 0)
        if kind == "auto":
            seen = spread[spread > 0]
            mixed = len(sample) < FEW_BANDS and seen.size and seen.max() > OTHER_UNITS * seen.min()
            kind = "standard" if mixed or not raster else "root" if square_root else "none"
        zero = {"unit": np.zeros(len(sample)), "root": np.full(len(sample), sample.min())}.get(
            kind, sample.mean(axis=1)
        )
        ones = np.ones(len(sample))
        shaped = cls(kind if kind in ("root", "unit") else "linear", zero, 0 * ones, ones)
        values = shaped(sample)
        spread = values.std(axis=1) * (spread > 0)
        size = spread if kind == "standard" else np.sqrt(np.mean(spread**2))
        return cls(shaped.shape, zero, values.mean(axis=1), np.divide(ones, size, out=0 * ones, where=spread > 0))

    def __call__(self, values: np.ndarray, origin: np.ndarray | float = 0) -> np.ndarray:
        """Scale floats of shape (features, ...), from which `origin` has already been taken."""
        return self.in_place(np.array(values, order="C"), origin)

    def in_place(self, values: np.ndarray, origin: np.ndarray | float = 0) -> np.ndarray:
        """The same, overwriting C-ordered `values`."""
        flat = values.reshape(len(values), -1)
        zero, offset, gain = (part.astype(values.dtype) for part in (self.zero - origin, self.offset, self.gain))
        if self.shape == "unit":
            flat -= zero[:, None]
            flat /= np.sqrt(np.nansum(flat * flat, axis=0)) + 1e-30
            zero = 0 * zero
        _scale(flat, zero, self.shape == "root", offset, gain)
        return values


@jit_no_alloc
def _scale(flat: np.ndarray, zero: np.ndarray, square_root: bool, offset: np.ndarray, gain: np.ndarray) -> None:
    for feature in range(len(flat)):
        values, own_zero, own_offset, own_gain = flat[feature], zero[feature], offset[feature], gain[feature]
        for i in range(len(values)):
            value = values[i] - own_zero
            if square_root:
                value = np.sqrt(np.float32(0) if value < 0 else value)
            values[i] = (value - own_offset) * own_gain
