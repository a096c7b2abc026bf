"""Small infrared targets, as what is left when each pixel's background is predicted from its neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Callable

import cv2
import numpy as np

from ..image import Image
from ..job import Job
from ..messages import ToolError, require_choice, tr
from ..numerics.planes import Plane
from ..tiles import Window
from . import spots
from .defects import Defects, find_defects
from .rings import nearest_differences

f32 = np.float32

METHODS = ("rings", "kknn", "knn", "maxmedian", "tophat")
SIGNED: dict[str, np.ufunc] = {"bright": np.positive, "dark": np.negative, "both": np.abs}
THRESHOLD = 15.0  # of the guard rings' signal-to-clutter ratio
KERNELS: dict[str, Callable[[np.ndarray], np.ndarray]] = {  # of a difference, in kernel widths
    "gaussian": lambda u: np.exp(np.maximum(u * u * f32(-0.5), f32(-40))),
    "exponential": lambda u: np.exp(np.maximum(-np.abs(u), f32(-40))),
    "epanechnikov": lambda u: np.maximum(1 - u * u, f32(1e-12)),
    "cauchy": lambda u: 1 / (1 + u * u),
}
SIGNS = {"bright": (1,), "dark": (-1,), "both": (1, -1)}
USUAL_WINDOW, LARGEST_WINDOW = 5, 31
USUAL_TARGET = 5  # pixels; the sizes above suit it, and grow with a larger one
LARGEST_TARGET = 60


@dataclass
class Prediction:
    """Scores, and the residual (image less predicted background) in the image's units."""

    scores: Plane
    compute_residual: Callable[[], Plane]

    @cached_property
    def residual(self) -> Plane:
        return self.compute_residual()


def kknn(
    image: Image,
    *,
    method: str = "rings",
    k: int = 0,
    sigma: float = 50,
    kernel: str = "gaussian",
    window: int = 0,
    polarity: str = "bright",
    target_size: float = 0,
    job: Job = Job(),
) -> Prediction:
    """Predict the background of the mean of the bands, and score the residual.

    Parameters
    ----------
    method : {"rings", "kknn", "knn", "maxmedian", "tophat"}
        Guard rings score the residual over the local clutter; the others, in grey levels.
    k : int
        Neighbours; 0 takes 1 on each ring, or 7 in the window.
    sigma : float
        Width of Kk-NN's kernel in grey levels, of which the image's range has 255.
    kernel : str
        A key of `KERNELS`.
    window : int
        Odd side of the published methods' window. 0 takes 5 x 5 pixels, spread out for a larger target.
    polarity : {"bright", "dark", "both"}
    target_size : float
        Width in pixels. Above 5, rings and windows grow with it.
    """
    require_choice("method", method, METHODS)
    require_choice("polarity", polarity, SIGNED)
    if target_size > LARGEST_TARGET:
        raise ToolError(tr("This tool finds targets up to {most} pixels wide.", most=LARGEST_TARGET))
    require_choice("kernel", kernel, KERNELS)
    if window and not (window % 2 and 3 <= window <= LARGEST_WINDOW):
        raise ToolError(tr("The window's side must be odd, from 3 to {most}.", most=LARGEST_WINDOW))
    scale, has_defects = max(1.0, target_size / USUAL_TARGET), method == "rings" and image.bands <= 3
    defects = find_defects(image, job.silent(), grey=True) if has_defects else Defects.none(image)
    low, level = _grey_scale(image)

    def read(tile: Window) -> np.ndarray:
        return (defects.repaired.floats(tile).mean(axis=0) - low) / level

    if method == "rings":
        measured = spots.measure(image, read, SIGNS[polarity], scale, k or 1, job.part(0, 0.6))
        scores = spots.score(image, measured, scale, job.part(0.6, 1))
        defects.demote(scores, THRESHOLD)
        return Prediction(scores, lambda: image.apply(lambda w: measured[w.key][spots.RESIDUAL] * level, job.silent()))
    reach = window // 2 or round(2 * scale)
    halo, weigh = (
        2 * reach,
        (lambda differences: KERNELS[kernel](differences / f32(sigma))) if method == "kknn" else None,
    )

    def residual_of(tile: Window) -> np.ndarray:
        grey = read(tile.grown(halo))
        if method in ("kknn", "knn"):
            return _window_residual(grey, halo, reach, window or USUAL_WINDOW, k or 7, weigh) * level
        above = {"maxmedian": _max_median, "tophat": _top_hat}[method]
        bright, dark = (above(sign * grey, reach)[halo:-halo, halo:-halo] for sign in (1, -1))
        return {"bright": bright, "dark": -dark, "both": np.where(bright >= dark, bright, -dark)}[polarity] * level

    residual = image.apply(residual_of, job.part(0, 0.7))
    return Prediction(
        image.apply(lambda w: SIGNED[polarity](residual[w.key]) / level, job.part(0.7, 1)), lambda: residual
    )


def background(image: Image, residual: Plane, job: Job = Job()) -> Plane:
    """The predicted background: the mean of the bands less `residual`."""
    return image.apply(lambda w: image.floats(w).mean(axis=0) + image.origin.mean() - residual[w.key], job)


def _grey_scale(image: Image) -> tuple[np.float32, np.float32]:
    """The darkest value and the size of a grey level: a 255th of the range, or the step of coarser data."""
    low, high = np.percentile(image.float_sample().mean(axis=0), [0.1, 99.9])
    if high == low:
        least, greatest = image.extremes(Job())
        high += np.max(greatest.astype(float) - least)
    return f32(low), f32(max((high - low) / 255, image.steps[0]))


def _nearest(grey: np.ndarray, offsets: np.ndarray, halo: int, k: int) -> tuple[np.ndarray, np.ndarray]:
    """Differences from the k nearest neighbours (0 where there is none), and which of them exist."""
    differences = np.empty((min(k, len(offsets)), *(size - 2 * halo for size in grey.shape)), f32)
    nearest_differences(grey, offsets, halo, differences)
    missing = np.isinf(differences)
    np.copyto(differences, 0, where=missing)
    return differences, ~missing


def _gaps(grey: np.ndarray, halo: int) -> np.ndarray:
    """0 inside the halo, NaN where invalid."""
    return grey[halo:-halo, halo:-halo] * f32(0)


def _window_residual(
    grey: np.ndarray, halo: int, reach: int, side: int, k: int, weigh: Callable[[np.ndarray], np.ndarray] | None
) -> np.ndarray:
    """Kk-NN among `side` x `side` pixels, spread out to `reach`; without a kernel to `weigh` by, their plain mean."""
    steps = np.rint(np.linspace(-reach, reach, side)).astype(np.int64)
    offsets = np.array([(row, column) for row in steps for column in steps if row or column])
    differences, exists = _nearest(grey, offsets, halo, k)
    if weigh is None:
        return differences.sum(axis=0) / np.maximum(exists.sum(axis=0, dtype=f32), 1) + _gaps(grey, halo)
    kernel = weigh(differences) * exists
    weights = kernel / np.maximum(kernel.sum(axis=0), f32(1e-30))
    own = grey[halo:-halo, halo:-halo]
    neighbours = (own - differences) * exists
    energy = (neighbours**2).sum(axis=0) + 1
    error = own - (weights * neighbours).sum(axis=0)
    for weight, closeness, value in zip(weights, kernel, neighbours):
        step = closeness * error * value / energy
        weight += step
        error -= step * value
    np.maximum(weights, 0, out=weights)
    return (weights * differences).sum(axis=0) / np.maximum(weights.sum(axis=0), f32(1e-30))


def _max_median(grey: np.ndarray, reach: int) -> np.ndarray:
    """The image less the largest of its medians along four lines (Deshpande et al. 1999)."""
    predicted = np.full_like(grey, -np.inf)
    for direction in np.array([(0, 1), (1, 0), (1, 1), (1, -1)]):
        a, b, c, d = (
            np.where(np.isnan(moved), grey, moved)
            for moved in (
                np.roll(grey, step * direction, (0, 1)) for step in (-reach, -(reach // 2), reach // 2, reach)
            )
        )
        low, high = np.maximum(np.minimum(a, b), np.minimum(c, d)), np.minimum(np.maximum(a, b), np.maximum(c, d))
        np.maximum(predicted, np.clip(grey, np.minimum(low, high), np.maximum(low, high)), out=predicted)
    return grey - predicted


def _top_hat(grey: np.ndarray, reach: int) -> np.ndarray:
    square, gaps = np.ones((2 * reach + 1,) * 2, np.uint8), np.isnan(grey)
    eroded = cv2.erode(np.where(gaps, f32(np.inf), grey), square)
    return grey - cv2.dilate(np.where(gaps, f32(-np.inf), eroded), square)
