"""A change is a pixel with no like near its place in the other image, where the ground around it has one."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np
from scipy.ndimage import map_coordinates

from ..detect.objects import Detection
from ..detect.pyramid import blur, blur_halo
from ..detect.rings import FAR
from ..image import Image
from ..job import Job
from ..numerics.fastmath import minimum, square
from ..numerics.features import Features
from ..numerics.jit import jit_no_alloc
from ..numerics.linear import principal_axes, project
from ..numerics.planes import Plane, by_tiles, gather, read_padded
from ..numerics.simd import LANES, load, splat, sqrt, store, where
from ..scene import Scene
from ..tiles import Window, tiles
from .registration import CELL, Locator, agreed_shifts, no_overlap, scale_of, shift_between

f32 = np.float32
THRESHOLD = 5.0
TOLERANCE = 2  # pixels of misregistration, of the coarser image
SMOOTHING, POOLING = 0.8, 2.2  # of the images, and of their distance
LIGHT_HALF, CLUTTER_HALF = 48, 24  # pixels to each side, over which light and clutter are taken to be even
LIGHT_CLIP, CLUTTER_CLIP, FLOOR = 2, 8, 0.3  # deviations of the difference; and times the usual distance
NODE_SPACING = 32  # pixels between the places that are located exactly
TRIMMED, FITTED, LEAST_FITTED = 0.1, 2000, 30
MANY_PIXELS = 4e6  # from which only every other cell of a row or column is registered
NOISE = 0.1  # of the features, whose spread is 1
PRIOR_WEIGHT, ORDINARY_PERCENTILE, ODD_SHARE = 0.3, 99, 0.3

Map = tuple[np.ndarray, np.ndarray]  # a mean and a matrix, as `project` takes them


class _Earlier:
    """The earlier image's features on the later one's grid."""

    def __init__(self, image: Image, locate: Locator) -> None:
        self._image, self._locate, self.features = image, locate, Features(image)
        self.shifts, self.spacing = np.zeros((1, 1, 2)), CELL  # of cells that start so many pixels apart

    def read(self, window: Window) -> np.ndarray:
        nodes = (np.arange(-1, -(-side // NODE_SPACING) + 1) for side in window.shape)
        x, y = np.meshgrid(*((own + 0.5) * NODE_SPACING + start for own, start in list(zip(nodes, window[:2]))[::-1]))
        cells = (np.array([y, x]) - CELL / 2) / self.spacing
        shifts = [map_coordinates(self.shifts[..., axis], cells, order=1, mode="nearest") for axis in range(2)]
        places = np.nan_to_num(self._locate(np.stack([x + shifts[0], y + shifts[1]], axis=-1)) - 0.5, nan=-1e6)
        (left, top), (right, bottom) = np.clip([places.min(axis=(0, 1)), places.max(axis=(0, 1)) + 2], -1, 2**30)
        source = Window(int(top), int(left), int(bottom), int(right)).clipped(self._image.shape)
        if min(source.shape) <= 0:
            return np.full((self.features.count, *window.shape), np.nan, f32)
        places = cv2.resize(f32(places - (source.left, source.top)), None, fx=NODE_SPACING, fy=NODE_SPACING)
        places = places[Window.whole(window.shape).moved(NODE_SPACING, NODE_SPACING).key[1:]]
        inside = ((places > -1) & (places < source.shape[::-1])).all(axis=-1)
        planes = [
            cv2.remap(plane, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
            for plane in self.features.read(source)
        ]
        return np.where(inside, planes, f32(np.nan))


def find_changes(image: Image, before: Image, locate: Locator, job: Job = Job()) -> tuple[Plane, Plane]:
    """Scores, which are near 1 on unchanged ground; and a plane that is positive where something appeared."""
    later, earlier = Features(image), _Earlier(before, locate)
    coarseness = float(np.clip(np.nan_to_num(1 / scale_of(locate, image.shape), nan=1), 1, 8))
    pairs = _register(image, later, earlier, coarseness, job.part(0, 0.35))
    own_map, other_map = _common_space(later, earlier.features, *np.split(pairs, [later.count]))
    ordinary = f32(np.percentile(np.linalg.norm(project(later.sample, *own_map), axis=0), ORDINARY_PERCENTILE))
    offsets = np.mgrid[-TOLERANCE : TOLERANCE + 1, -TOLERANCE : TOLERANCE + 1].reshape(2, -1).T
    offsets = np.rint(offsets * coarseness).astype(np.int64)
    reach = int(offsets.max())
    halo = reach + blur_halo(coarseness)

    def distances(window: Window) -> np.ndarray:
        padded = window.grown(max(halo, LIGHT_HALF))
        now, then = project(later.read(padded), *own_map), project(earlier.read(padded), *other_map)
        inside = window.grown(halo).within(padded).key
        light = [_local_mean(np.clip(plane, -LIGHT_CLIP, LIGHT_CLIP), LIGHT_HALF) for plane in now - then]
        now, then = now[inside], then[inside] + np.stack(light)[inside]
        now, then = _smoothed(now, np.hypot(SMOOTHING, 0.4 * (coarseness - 1))), _smoothed(then, SMOOTHING)
        found = np.empty((2, *window.shape), f32)
        nearest_distance(now, then, offsets, halo, found[0])
        nearest_distance(then, now, offsets, halo, found[1])
        # What is odd in both images cannot be predicted well from ordinary ground, and so must differ by more.
        square = np.ones((2 * reach + 1,) * 2, np.uint8)
        oddness = np.minimum(
            *(cv2.dilate(np.sqrt(np.fmax(np.einsum("kij,kij->ij", each, each), 0)), square) for each in (now, then))
        )
        return found / (1 + ODD_SHARE * np.maximum(oddness[halo:-halo, halo:-halo] - ordinary, 0))

    apart = by_tiles((2, *image.shape), distances, job.part(0.35, 0.85), bands=later.count)
    sample = gather(apart, *image.positions).max(axis=0)
    usual = f32(max(np.median(sample[np.isfinite(sample)]), NOISE))

    def score(window: Window) -> np.ndarray:
        padded = window.grown(CLUTTER_HALF)
        distance = read_padded(apart, padded).max(axis=0)
        clutter = _local_mean(np.minimum(distance, CLUTTER_CLIP * usual), CLUTTER_HALF)
        ratio = (blur(distance, POOLING) + 0 * distance) * f32(1 + FLOOR) / (clutter + FLOOR * usual)
        return ratio[window.within(padded).key]

    change = by_tiles(image.shape, lambda window: np.subtract(*apart[window.key]), job.silent())
    return by_tiles(image.shape, score, job.part(0.85, 1)), change


def _register(image: Image, later: Features, earlier: _Earlier, coarseness: float, job: Job) -> np.ndarray:
    """Find the shifts that remain, and return a sample of both images' features, one above the other."""
    spacing, side = CELL * (1 if image.count < MANY_PIXELS else 2), round(4 * coarseness)
    cells = [
        Window(0, 0, CELL, CELL).moved(*tile[:2]).clipped(image.shape) for tile in tiles(image.shape, spacing, spacing)
    ]
    step = max(round((image.count / FITTED / 4) ** 0.5 * CELL / spacing / side), 1)

    def in_cell(cell: Window) -> tuple[tuple[float, float], np.ndarray]:
        """Its shift, and pairs of features averaged over squares, which a small misregistration hardly changes."""
        now, then = later.read(cell), earlier.read(cell)
        shift = shift_between(now[0], then[0])
        x, y = np.nan_to_num(shift)
        moved = [
            cv2.warpAffine(plane, np.array([[1, 0, -x], [0, 1, -y]]), cell.shape[::-1], borderValue=np.nan)
            for plane in then
        ]
        pairs = np.array([cv2.boxFilter(np.nan_to_num(plane, nan=1e6), -1, (side, side)) for plane in (*now, *moved)])
        return shift, pairs[:, side // 2 :: step * side, side // 2 :: step * side].reshape(len(pairs), -1)

    shifts, pairs = zip(*job.collect(in_cell, cells))
    earlier.shifts = agreed_shifts(np.reshape(shifts, (*Window.whole(image.shape).reduced(spacing).shape, 2)))
    earlier.spacing = spacing
    sample = np.hstack(pairs).astype(float)
    sample = sample[:, (np.abs(sample) < 1e6 / side**2 / 2).all(axis=0)]
    if sample.shape[1] < LEAST_FITTED:
        raise no_overlap()
    return sample


def _common_space(own: Features, other: Features, ours: np.ndarray, theirs: np.ndarray) -> tuple[Map, Map]:
    """For each image, the map into a space in which unchanged ground agrees, and what remains is white.

    The one with more features is regressed onto the other. Where the ground says little, like bands stay like.
    """
    if other.count < own.count:
        return _common_space(other, own, theirs, ours)[::-1]
    is_alike = own.image.bands == other.image.bands
    prior = np.linalg.pinv(_loadings(own)) @ _loadings(other) if is_alike else np.zeros((own.count, other.count))
    kept, ridge = np.ones(ours.shape[1], bool), (PRIOR_WEIGHT if is_alike else 1e-6) * np.eye(other.count)
    for _ in range(3):
        means = [each[:, kept].mean(axis=1) for each in (ours, theirs)]
        y, x = (each - mean[:, None] for each, mean in zip((ours, theirs), means))
        shared = np.cov(y[:, kept], x[:, kept])[:, own.count :]
        mixing = (shared[: own.count] + prior @ ridge) @ np.linalg.inv(shared[own.count :] + ridge)
        rest = y - mixing @ x
        variances, axes = principal_axes(np.cov(rest[:, kept]))
        whitening = axes / np.sqrt(variances + NOISE**2 + own.step**2)[:, None]
        lengths = np.linalg.norm(whitening @ rest, axis=0)
        kept = lengths <= np.quantile(lengths, 1 - TRIMMED)
    return (means[0], whitening), (means[1], whitening @ mixing)


def _loadings(features: Features) -> np.ndarray:
    """The standardised bands as a linear function of the features, of shape (bands, features)."""
    bands = features.image.float_sample()
    bands = (bands - bands.mean(axis=1, keepdims=True)) / (bands.std(axis=1, keepdims=True) + 1e-30)
    return np.linalg.lstsq(features.sample.T - features.sample.mean(axis=1), bands.T, rcond=None)[0].T


def _local_mean(plane: np.ndarray, half: int) -> np.ndarray:
    box, gaps = (2 * half + 1,) * 2, np.isnan(plane)
    if not gaps.any():
        return cv2.blur(plane, box)
    return cv2.blur(np.where(gaps, f32(0), plane), box) / np.maximum(cv2.blur((~gaps).astype(f32), box), f32(1e-6))


def _smoothed(block: np.ndarray, sigma: float) -> np.ndarray:
    return np.stack([blur(plane, sigma) + 0 * plane for plane in block])


@jit_no_alloc
def nearest_distance(own: np.ndarray, other: np.ndarray, offsets: np.ndarray, halo: int, result: np.ndarray) -> None:
    """The distance from each pixel inside the `halo` of `own` to the most alike of the `other`'s at `offsets` from it.

    Both have the shape (features, rows, columns). It is NaN where either is.
    """
    for row in range(result.shape[0]):
        for column in range(0, result.shape[1], LANES):
            y, x, least = row + halo, column + halo, splat(FAR)
            for sample in range(len(offsets)):
                squared = splat(0)
                for feature in range(len(own)):
                    there = load(other, (feature, y + offsets[sample, 0], x + offsets[sample, 1]))
                    squared += square(there - load(own, (feature, y, x)))
                least = minimum(where(squared == squared, squared, FAR), least)
            both = load(own, (0, y, x)) + load(other, (0, y, x))
            store(result, (row, column), where(both == both, sqrt(least), both))


def overlap_of(scene: Scene, scores: Plane, change: Plane, job: Job) -> tuple[Scene, Plane, Plane]:
    """All three, cut down to the pixels that have a score."""
    image = scene.image.restricted(by_tiles(scores.shape, lambda tile: ~np.isnan(scores[tile.key]), job, bool), job)
    part = image.box.within(scene.image.box)

    def cut(plane: Plane) -> Plane:
        return (
            plane if part.shape == plane.shape else by_tiles(part.shape, lambda w: plane[w.moved(*part[:2]).key], job)
        )

    return replace(scene, image=image, window=part.moved(*scene.window[:2])), cut(scores), cut(change)


def label_changes(change: Plane, detections: list[Detection]) -> None:
    """A new object is unlike all that was there, while the ground that it covers is like that beside it."""
    for item in detections:
        balance = np.nansum(read_padded(change, item.box.grown(TOLERANCE)))
        item.attributes["change"] = "appeared" if balance >= 0 else "vanished"
