"""Kk-NN on guard rings: a small target is brighter than a whole ring around it, and sharper than its surroundings."""

from __future__ import annotations

from typing import Callable

import cv2
import numpy as np

from ..image import Image
from ..job import Job
from ..numerics.fastmath import in_order
from ..numerics.jit import jit_no_alloc
from ..numerics.planes import Plane, by_tiles, gather, read_padded
from ..numerics.simd import LANES, load, splat, store, where
from ..tiles import Window
from .pyramid import blur, blur_halo
from .rings import FAR, ring_offsets

f32 = np.float32
RINGS = {3: 16, 6: 32, 12: 64}  # radius and samples, which lie so close that no line passes between them
SMOOTHING, DETAIL_SMOOTHING = 0.7, 1.5
CLUTTER_HALF, BORDER = 24, 8  # pixels to each side
CLIP = 1.8  # standard deviations; a target must not count as its own clutter
RING_FLOOR, DETAIL_FLOOR = 0.1, 0.3  # grey levels of clutter that always count
BORDER_POWER = 0.8
RESIDUAL, RING_MEAN, DETAIL = range(3)


def measure(
    image: Image, read: Callable[[Window], np.ndarray], signs: tuple[int, ...], scale: float, k: int, job: Job
) -> Plane:
    """For the grey levels that `read` gives, three planes.

    They are the most by which a pixel stands out from the `k` brightest samples of a ring, the mean of that over the
    rings, and what smoothing takes away. `signs` holds 1 for bright targets and -1 for dark ones.
    """
    halo = round(max(RINGS) * scale) + blur_halo(SMOOTHING * scale)
    rings = [ring_offsets((radius * scale,), samples) for radius, samples in RINGS.items()]

    def in_tile(window: Window) -> np.ndarray:
        grey, found = read(window.grown(halo)), np.zeros((3, *window.shape), f32)
        smooth, inside = blur(grey, SMOOTHING * scale), np.s_[halo:-halo, halo:-halo]
        found[DETAIL], smooth = grey[inside] - smooth[inside], smooth + grey * f32(0)
        for sign in signs:
            negated, above = np.fmin(smooth * f32(-sign), FAR), np.empty((len(rings), *window.shape), f32)
            for offsets, own in zip(rings, above):
                ring_excess(negated, offsets, halo, np.empty((min(k, len(offsets)), LANES), f32), own)
            found[RESIDUAL] += sign * above.max(axis=0)
            found[RING_MEAN] += above.mean(axis=0)
        found[:DETAIL] += found[DETAIL] * f32(0)  # invalid pixels stay so
        return found

    return by_tiles((3, *image.shape), in_tile, job, bands=max(image.bands, 3))


@jit_no_alloc
def ring_excess(negated: np.ndarray, offsets: np.ndarray, halo: int, least: np.ndarray, excess: np.ndarray) -> None:
    """By how much each pixel lies below the mean of the least of its ring's samples, or 0. `FAR` is invalid.

    `least` is room for so many samples.
    """
    for row in range(excess.shape[0]):
        for column in range(0, excess.shape[1], LANES):
            y, x, first = row + halo, column + halo, splat(FAR)
            for place in range(1, len(least)):
                store(least, (place, 0), first)
            for sample in range(len(offsets)):
                first, carried = in_order(first, load(negated, (y + offsets[sample, 0], x + offsets[sample, 1])))
                for place in range(1, len(least)):
                    kept, carried = in_order(load(least, (place, 0)), carried)
                    store(least, (place, 0), kept)
            for place in range(1, len(least)):
                first += load(least, (place, 0))
            below = first * f32(1 / len(least)) - load(negated, (y, x))
            store(excess, (row, column), where(first < FAR, where(below > 0, below, 0), 0))


def score(image: Image, measured: Plane, scale: float, job: Job) -> Plane:
    """The geometric mean of two signal-to-clutter ratios: of the residual, and of the detail around the pixel."""
    _, ring_clip, detail_clip = f32(CLIP) * gather(measured, *image.positions).std(axis=1)
    half = round(CLUTTER_HALF * scale)

    def in_tile(window: Window) -> np.ndarray:
        inside = np.s_[half:-half, half:-half]

        def mean(values: np.ndarray, reach: int) -> np.ndarray:
            return np.abs(cv2.blur(values, (2 * reach + 1,) * 2)[inside])

        residual, ring_mean, detail = read_padded(measured, window.grown(half))
        gaps = np.isnan(detail)
        in_window = in_border = np.ones((), f32)  # the shares that are valid
        ring_energy, detail_energy = ring_mean * ring_mean, detail * detail
        near = window.grown(blur_halo(DETAIL_SMOOTHING * scale))
        sharpness = blur(detail_energy[near.within(window.grown(half)).key], DETAIL_SMOOTHING * scale)
        height = np.abs(residual[inside])  # detail beyond this stems from an edge or a line
        sharpness = np.minimum(np.sqrt(sharpness[window.within(near).key]), height) + f32(DETAIL_FLOOR)
        if gaps.any():
            ring_energy[gaps], detail_energy[gaps], valid = 0, 0, (~gaps).astype(f32)
            in_window = np.maximum(mean(valid, half), f32(1e-9))
            # Where part of the rings is missing, a line that runs off the image looks like a spot.
            in_border = mean(valid, round(BORDER * scale)) ** f32(BORDER_POWER)
        ring_clutter = f32(RING_FLOOR) + np.sqrt(mean(np.minimum(ring_energy, ring_clip**2), half) / in_window)
        clutter = f32(DETAIL_FLOOR) + np.sqrt(mean(np.minimum(detail_energy, detail_clip**2), half) / in_window)
        return np.sqrt(height * sharpness / (ring_clutter * clutter)) * in_border

    return by_tiles(image.shape, in_tile, job, bands=3)
