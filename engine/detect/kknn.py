"""Small infrared targets, as what is left when each pixel's background is predicted from its neighbours."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..image import Image
from ..job import Job
from ..messages import ToolError, require_choice, tr
from ..numerics.planes import Plane, gather, read_padded
from ..tiles import Window
from .defects import Defects, find_defects
from .pyramid import blur, blur_halo
from .rings import nearest_differences, ring_offsets

f32 = np.float32

METHODS = ("rings", "kknn", "knn", "maxmedian", "tophat")
SIGNED: dict[str, np.ufunc] = {"bright": np.positive, "dark": np.negative, "both": np.abs}
THRESHOLD = 15.0  # of the guard rings' signal-to-clutter ratio
RADII = (3, 5, 8)
SMOOTHING = 0.7
CLUTTER_HALF = 24
CLIP = 1.8  # standard deviations; a target must not count as its own clutter
NOISE_FLOOR = 0.3  # grey levels
USUAL_TARGET = 5  # pixels; the sizes above suit it, and grow with a larger one
LARGEST_TARGET = 60


@dataclass
class Prediction:
    """Scores, and the residual (image less predicted background) in the image's units."""

    scores: Plane
    residual: Plane


def kknn(
    image: Image,
    *,
    method: str = "rings",
    k: int = 0,
    sigma: float = 50,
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
        Neighbours; 0 takes 3 on each ring, or 7 in the window.
    sigma : float
        Width of Kk-NN's kernel in grey levels, of which the image's range has 255.
    polarity : {"bright", "dark", "both"}
    target_size : float
        Width in pixels. Above 5, rings and windows grow with it.
    """
    require_choice("method", method, METHODS)
    require_choice("polarity", polarity, SIGNED)
    if target_size > LARGEST_TARGET:
        raise ToolError(tr("This tool finds targets up to {most} pixels wide.", most=LARGEST_TARGET))
    scale = max(1.0, target_size / USUAL_TARGET)
    defects = (
        find_defects(image, job.silent(), grey=True) if method == "rings" and image.bands <= 3 else Defects.none(image)
    )
    low, level = _grey_scale(image)
    reach, k = round(2 * scale), k or (3 if method == "rings" else 7)
    halo = round(RADII[-1] * scale) + blur_halo(SMOOTHING * scale) if method == "rings" else 2 * reach

    def residual_of(window: Window) -> np.ndarray:
        grey = (defects.repaired.floats(window.grown(halo)).mean(axis=0) - low) / level
        if method == "rings":
            return _ring_residual(grey, halo, scale, k) * level
        if method in ("kknn", "knn"):
            return _window_residual(grey, halo, reach, k, sigma if method == "kknn" else None) * level
        above = {"maxmedian": _max_median, "tophat": _top_hat}[method]
        bright, dark = (above(sign * grey, reach)[halo:-halo, halo:-halo] for sign in (1, -1))
        return {"bright": bright, "dark": -dark, "both": np.where(bright >= dark, bright, -dark)}[polarity] * level

    residual = image.apply(residual_of, job.part(0, 0.7))
    signed = SIGNED[polarity]
    if method != "rings":
        return Prediction(image.apply(lambda w: signed(residual[w.key]) / level, job.part(0.7, 1)), residual)
    clip = f32(CLIP * gather(residual, *image.positions).std(dtype=float) / level)
    half, ring = round(CLUTTER_HALF * scale), round(RADII[-1] * scale)

    def score(window: Window) -> np.ndarray:
        def mean(values: np.ndarray, reach: int) -> np.ndarray:
            return cv2.blur(values, (2 * reach + 1,) * 2)[half:-half, half:-half]

        block = read_padded(residual, window.grown(half))
        block /= level
        energy, gaps = np.minimum(block * block, clip * clip), np.isnan(block)
        in_window = in_rings = np.ones((), f32)  # the shares that are valid
        if gaps.any():
            energy[gaps], valid = 0, (~gaps).astype(f32)
            in_window, in_rings = np.maximum(mean(valid, half), f32(1e-9)), np.abs(mean(valid, ring))
        clutter = np.sqrt(np.abs(mean(energy, half)) / in_window)
        # Where part of the rings is missing, a line that runs off the image looks like a spot.
        return signed(block[half:-half, half:-half]) * np.sqrt(in_rings) / (f32(NOISE_FLOOR) + clutter)

    scores = image.apply(score, job.part(0.7, 1))
    defects.demote(scores, THRESHOLD)
    return Prediction(scores, residual)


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


def _ring_residual(grey: np.ndarray, halo: int, scale: float, k: int) -> np.ndarray:
    smooth = blur(grey, SMOOTHING * scale) + grey * f32(0)
    total = _gaps(grey, halo)
    for radius in RADII:
        total += _nearest(smooth, ring_offsets((radius * scale,), 16), halo, k)[0].mean(axis=0)
    return total / f32(len(RADII))


def _window_residual(grey: np.ndarray, halo: int, reach: int, k: int, sigma: float | None) -> np.ndarray:
    """Kk-NN in a 5 x 5 window, spread out to `reach`; without `sigma`, the plain mean of the neighbours."""
    steps = np.rint(np.linspace(-reach, reach, 5)).astype(np.int64)
    offsets = np.array([(row, column) for row in steps for column in steps if row or column])
    differences, exists = _nearest(grey, offsets, halo, k)
    if sigma is None:
        return differences.sum(axis=0) / np.maximum(exists.sum(axis=0, dtype=f32), 1) + _gaps(grey, halo)
    kernel = np.exp(np.maximum(differences**2 * f32(-0.5 / sigma**2), f32(-40))) * exists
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
