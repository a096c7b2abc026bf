"""IKDE: the density of the blurred image, scored only around SIFT keypoints."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from ..density import kde
from ..image import Image
from ..job import Job
from ..messages import tr
from ..numerics.features import MANY_BANDS, Features
from ..numerics.linear import covariance, principal_axes, project
from ..numerics.planes import Plane, by_tiles
from ..tiles import Window, tiles
from .pyramid import blur, blur_halo

SIFT_TILE, SIFT_HALO = 640, 64  # a fixed grid, so that keypoints do not depend on the job's tiles
STRETCH_LIMIT = 20  # standard deviations; a hot pixel must not flatten the rest
OUTLIER_SIGMAS = 8  # standard deviations; SIFT can miss a flat, symmetric spot, or one that differs only in hue
WINDOW_PER_SIZE = 3  # a keypoint's size is about 0.7 of its blob's width


class Profile(NamedTuple):
    """The automatic settings: the blur, the components that are searched for keypoints, and their least contrast."""

    sigma: float = 1
    components: int = 1
    contrast: float = 0.04


# A cube's targets are a few pixels wide and differ in weak components, and its many bands average the noise out.
CUBE = Profile(sigma=0, components=3, contrast=0.005)


def _profile(image: Image) -> Profile:
    return CUBE if image.bands >= MANY_BANDS else Profile()


def ikde(
    image: Image,
    *,
    kernel: str = "hypercube",
    bandwidth: float = 0,
    sigma: float | None = None,
    window: int = 0,
    references: int = 0,
    gpu: bool = False,
    job: Job = Job(),
) -> Plane:
    """Score the pixels near keypoints as `kde` does; all other valid pixels get the lowest of those scores.

    Parameters
    ----------
    sigma : float, optional
        Of the Gaussian blur, in pixels. Unset, it is 1, or 0 for 20 bands or more.
    window : int
        Side of the square around each keypoint; 0 takes it from the keypoint's scale.
    """
    searched = keypoint_windows(image, window, job.part(0, 0.55))
    smooth = blurred(image, _profile(image).sigma if sigma is None else sigma, job.part(0.55, 0.6))
    scores = kde(
        smooth, kernel=kernel, bandwidth=bandwidth, references=references, gpu=gpu, where=searched, job=job.part(0.6, 1)
    )

    def lowest_in(tile: Window) -> float:
        return float(scores[tile.key].min(where=searched[tile.key] & image.valid(tile), initial=np.inf))

    def flatten(tile: Window) -> None:
        scores[tile.key] = np.where(searched[tile.key] | ~image.valid(tile), scores[tile.key], np.float32(lowest))

    lowest = min(job.silent().map(lowest_in, job.tiles(image.shape)))
    job.silent().run(flatten, job.tiles(image.shape))
    return scores


def blurred(image: Image, sigma: float, job: Job) -> Image:
    """The image under a Gaussian, in its own data type."""
    if not sigma:
        return image

    def smooth(tile: Window) -> np.ndarray:
        padded = tile.grown(blur_halo(sigma))
        block = np.stack([blur(band, sigma)[tile.within(padded).key] for band in image.floats(padded)])
        block = np.nan_to_num(block + image.origin[:, None, None] if image.origin.any() else block, copy=False)
        return block if image.dtype.kind == "f" else np.rint(block)

    return image.derive(smooth, job)


def _components(image: Image, count: int, job: Job) -> Plane:
    """The leading principal components of the standardised bands."""
    sample = image.float_sample()
    spread = sample.std(axis=1)
    spread[spread == 0] = 1
    axes = principal_axes(covariance(np.asarray(sample / spread[:, None], np.float32)))[1][:count] / spread
    mean, limits = sample.mean(axis=1), STRETCH_LIMIT * np.einsum("kb,bp->kp", axes, sample).std(axis=1)
    limits = np.where(limits > 0, limits, np.inf).astype(np.float32)[:, None, None]

    def in_tile(tile: Window) -> np.ndarray:
        return np.clip(project(image.floats(tile), mean, axes), -limits, limits)

    return by_tiles((len(axes), *image.shape), in_tile, job, bands=image.bands)


def keypoint_windows(image: Image, side: int, job: Job) -> Plane:
    """True around SIFT keypoints and on glaring pixels; everywhere if there is no keypoint."""
    features, profile = Features(image), _profile(image)
    components = _components(image, profile.components, job.silent())
    grid = tiles(image.shape, SIFT_TILE, SIFT_TILE)
    low, high = (
        pick.reduce([pick.reduce(components[tile.key], axis=(1, 2)) for tile in grid]) for pick in (np.fmin, np.fmax)
    )
    gains = 255 / np.where(high > low, high - low, 1)

    def windows_in(tile: Window) -> np.ndarray:
        padded = tile.grown(SIFT_HALO).clipped(image.shape)
        block = components[padded.key]
        gaps = np.isnan(block[0])
        if gaps.all():
            return np.empty((0, 4), int)
        sift = cv2.SIFT_create(contrastThreshold=profile.contrast)
        stretched = ((np.where(gaps, 0, block) - low[:, None, None]) * gains[:, None, None] + 0.5).astype(np.uint8)
        found = [point for plane in stretched for point in sift.detect(plane, np.uint8(~gaps))]
        x, y, size = np.array([(*point.pt, point.size) for point in found]).reshape(-1, 3).T
        rows, columns = np.rint(y).astype(int) + padded.top, np.rint(x).astype(int) + padded.left
        half = np.full(len(x), side // 2) if side else np.ceil(size * WINDOW_PER_SIZE / 2).astype(int)
        own = (tile.top <= rows) & (rows < tile.bottom) & (tile.left <= columns) & (columns < tile.right)
        return np.stack([rows - half, columns - half, rows + half + 1, columns + half + 1], axis=1)[own]

    squares = dict(zip(grid, job.map(windows_in, grid)))
    reach = max(side // 2, WINDOW_PER_SIZE * SIFT_TILE // 2)
    if not any(map(len, squares.values())):
        job.on_note(tr("The image has no keypoints, so every pixel is scored."))
        return image.apply(lambda tile: np.ones(tile.shape, bool), job.silent(), bool)

    def paint(tile: Window) -> np.ndarray:
        """Mark the corners of each square; running sums fill them."""
        cells = tile.grown(reach).clipped(image.shape).reduced(SIFT_TILE)
        across = -(-image.shape[1] // SIFT_TILE)
        near = [grid[r * across + c] for r in range(cells.top, cells.bottom) for c in range(cells.left, cells.right)]
        edges = np.concatenate([squares[cell] for cell in near]) - tile[:2] * 2
        edges = np.clip(edges, 0, tile.shape * 2)
        top, left, bottom, right = edges[(edges[:, :2] < edges[:, 2:]).all(axis=1)].T
        corners = np.zeros(np.add(tile.shape, 1), np.int32)
        for rows, columns, sign in ((top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)):
            np.add.at(corners, (rows, columns), sign)
        covered = corners.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32)[:-1, :-1] > 0
        return covered | (np.abs(features.read(tile)) > OUTLIER_SIGMAS).any(axis=0)

    return image.apply(paint, job.silent(), bool)
