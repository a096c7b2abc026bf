"""Giving every pixel one of a few labels, the same way in all images that are compared."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..cluster import rules
from ..cluster.kmeans import Draws, initial_centres, refine
from ..image import Image
from ..messages import ToolError, tr
from ..numerics.jit import jit
from ..numerics.sampling import subsample
from ..tiles import Window

NONE = 255  # the label of an invalid pixel
GREY_LEVELS, SPECTRA = 32, 64
GREY_CHROMA = 8  # below it, hue is noise


def require_alike(first: Image, second: Image) -> None:
    if first.bands != second.bands or (first.dtype == np.uint8) != (second.dtype == np.uint8):
        raise ToolError(tr("The images differ in their bands or data type, so they cannot be compared."))


def is_grey(sample: np.ndarray) -> bool:
    return bool((sample == sample[0]).all())


def needs_fitting(image: Image) -> bool:
    """All but colour photos have labels that depend on their values."""
    return image.dtype != np.uint8 or image.bands != 3 or is_grey(image.sample)


class Quantiser:
    """HSV bins for three bands, grey levels or classes for one, and k-means centres for more.

    Attributes
    ----------
    centres : ndarray of shape (labels, coordinates)
        Where each label lies, for distances that know near colours from far ones.
    """

    def __init__(
        self, image: Image, *, hues: int = 18, other_samples: Sequence[np.ndarray] = (), coloured: bool = False
    ) -> None:
        """Fit to the samples of `image` and others. Three equal bands count as grey unless an example is `coloured`."""
        self._hues = hues
        sample = np.hstack([image.sample, *other_samples]).astype(float)
        self._kind = "grey" if is_grey(sample) and not coloured else "colour" if image.bands == 3 else "spectra"
        low, high = (0, 255) if self._kind == "colour" and image.dtype == np.uint8 else np.percentile(sample, [2, 98])
        self._low, self._span = float(low), float(high - low) or float(np.ptp(sample)) or 1.0
        classes = np.unique(sample[0])
        if self._kind == "colour":
            hue, saturation, value = np.mgrid[:hues, :3, :3].reshape(3, -1) + 0.5
            chroma = saturation * value / 9 * np.exp(2j * np.pi * hue / hues)
            self.centres = np.stack([chroma.real, chroma.imag, value / 3], axis=1)
        elif self._kind == "grey" and image.dtype.kind != "f" and len(classes) <= GREY_LEVELS:
            self._kind, self._classes, self.centres = "classes", classes, np.eye(len(classes) + 1)
        elif self._kind == "grey":
            self.centres = np.arange(GREY_LEVELS, dtype=float)[:, None]
        else:
            self._mean, self._spread = sample.mean(axis=1), np.where(sample.std(axis=1) > 0, sample.std(axis=1), 1)
            x = ((subsample(sample, 8000).T - self._mean) / self._spread).T.astype(np.float32)
            self.centres = refine(
                x, initial_centres(x, Draws.of(np.random.default_rng(0), x.shape[1], SPECTRA)), 10
            ).centres

    def __len__(self) -> int:
        return len(self.centres)

    def labels(self, image: Image, window: Window) -> np.ndarray:
        """uint8 labels; `NONE` where invalid or off the image."""
        block = image.floats(window)
        origin = image.origin.astype(np.float32)[:, None, None]
        if self._kind == "colour":
            labels = np.empty(window.shape, np.uint8)
            block = block + origin if origin.any() else block
            hsv_labels(
                block.reshape(3, -1), self._low, 255 / self._span, GREY_CHROMA, 18 // self._hues, labels.reshape(-1)
            )
            return labels
        gaps = np.isnan(block[0])
        block = np.where(gaps, np.float32(0), block + origin)
        if self._kind == "classes":
            labels = np.searchsorted(self._classes, block[0])
            labels[self._classes.take(labels, mode="clip") != block[0]] = len(self._classes)
        elif self._kind == "grey":
            labels = np.clip((block[0] - self._low) * (GREY_LEVELS / self._span), 0, GREY_LEVELS - 1)
        else:
            x = ((block.reshape(len(block), -1) - self._mean[:, None]) / self._spread[:, None]).astype(np.float32)
            labels = rules.nearest(rules.distances(x, self.centres)).reshape(gaps.shape)
        return np.where(gaps, np.uint8(NONE), labels.astype(np.uint8))


@jit
def hsv_labels(pixels: np.ndarray, low: float, gain: float, grey: int, merged_hues: int, labels: np.ndarray) -> None:
    """9 h + 3 s + v, with 18 hues, of float32 red, green and blue that `low` and `gain` bring to 0..255.

    The arithmetic is that of integers, done exactly in floats so that it vectorises.
    """
    f32 = np.float32
    zero, scale, top = f32(low), f32(gain), f32(255)
    for i in range(len(labels)):
        r = np.rint(min(max((pixels[0, i] - zero) * scale, f32(0)), top))
        g = np.rint(min(max((pixels[1, i] - zero) * scale, f32(0)), top))
        b = np.rint(min(max((pixels[2, i] - zero) * scale, f32(0)), top))
        most = max(r, g, b)
        chroma = most - min(r, g, b)
        turn, start = (g - b, f32(0)) if most == r else (b - r, f32(6)) if most == g else (r - g, f32(12))
        hue = np.floor(f32(3) * turn / max(chroma, f32(1)) + f32(1e-3)) + start
        hue = f32(0) if chroma < grey else np.floor((hue + f32(18.5 if hue < 0 else 0.5)) / f32(merged_hues))
        saturation = f32(f32(3) * chroma >= max(most, f32(1))) + f32(f32(3) * chroma >= f32(2) * max(most, f32(1)))
        label = f32(9) * hue + f32(3) * saturation + f32(most >= f32(85)) + f32(most >= f32(170))
        labels[i] = np.uint8(label) if pixels[0, i] == pixels[0, i] else NONE
