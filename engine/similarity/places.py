"""Finding the windows of an image that look like an example."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from ..image import Image
from ..job import TILE_VALUES, Job
from ..messages import ToolError, require_choice, tr
from ..numerics.planes import Plane, allocate
from ..scene import Raster, Scene
from ..tiles import Window, strips, tiles
from . import distances
from .descriptors import HALO, describe, length
from .quantise import NONE, Quantiser, is_grey, require_alike

LARGEST_WINDOW, MOST_EXAMPLES = 6000, 200
TILE_COUNTS = 1 << 22
OVERLAP = 0.3  # intersection over union beyond which two matches are one
POPULATION = 1000
SAME_SCALE = 0.05  # relative difference in resolution that needs no zoom


@dataclass
class Example:
    """The pixels of `window` in `image`, or of `mask` within it.

    Attributes
    ----------
    zoom : float
        Brings them to the searched resolution.
    metres : float, optional
        The side of a pixel on the ground.
    place : Window, optional
        Where the example lies on the grid of the searched input.
    """

    image: Image
    window: Window
    mask: np.ndarray | None = None
    zoom: float = 1
    metres: float | None = None
    place: Window | None = None

    @classmethod
    def of(cls, scene: Scene) -> Example:
        """A whole picture."""
        return cls(scene.image, Window.whole(scene.image.shape), metres=_pixel_metres(scene))

    def zoom_to(self, scene: Scene) -> float:
        """The zoom that matches the resolution of `scene`, where both are known."""
        theirs = self.metres and _pixel_metres(scene)
        ratio = self.metres / theirs if self.metres and theirs else self.zoom
        return ratio if abs(ratio - 1) > SAME_SCALE else 1

    def cut_out(self) -> Example:
        """The same example, holding on to no more of its image than it needs."""
        around = self.window.grown(HALO).clipped(self.image.shape)
        image = Image(np.array(self.image.read(around)[0]), np.array(self.image.valid(around)), keep_redundant=True)
        return Example(image, self.window.within(around).within(image.box), self.mask, self.zoom)


def _pixel_metres(scene: Scene) -> float | None:
    return scene.grid.pixel_metres() if isinstance(scene, Raster) and scene.grid.on_map else None


class Match(NamedTuple):
    similarity: float
    window: Window


class Found(NamedTuple):
    """`similarity` has one cell for each window of `size`, the windows being `stride` apart."""

    similarity: Plane
    size: tuple[int, int]
    stride: tuple[int, int]
    matches: list[Match]


class Search:
    """Examples, described with a quantiser that is fitted to `image`, the first that will be searched.

    Parameters
    ----------
    descriptor : {"histogram", "autocorrelogram", "correlogram"}
    distance : {"intersection", "euclidean", "cityblock", "quadratic", "msm"}
        Correlograms are compared by relative city-block distance, unless this is "msm".
    window, stride : int
        In pixels; 0 takes the examples' median size, and a quarter of the window.
    other_samples : sequence of ndarray
        The `sample` of some other images that will be searched.
    """

    def __init__(
        self,
        image: Image,
        examples: Sequence[Example],
        *,
        descriptor: str = "histogram",
        distance: str = "intersection",
        window: int = 0,
        stride: int = 0,
        other_samples: Sequence[np.ndarray] = (),
    ) -> None:
        require_choice("descriptor", descriptor, ("histogram", "autocorrelogram", "correlogram"))
        require_choice("distance", distance, distances.DISTANCES)
        for example in examples:
            require_alike(example.image, image)
        coloured = not all(is_grey(example.image.sample) for example in examples)
        hues = 6 if descriptor == "correlogram" else 18
        self._quantiser = Quantiser(image, hues=hues, other_samples=other_samples, coloured=coloured)
        self._descriptor, self._distance, self._window, self._stride = descriptor, distance, window, stride
        self._usual: np.ndarray | None = None
        self._zooms: list[float] | None = None
        self._image: Image | None = image
        self.look_for(examples)

    def look_for(self, examples: Sequence[Example]) -> None:
        """Take the same examples at other zooms."""
        if [example.zoom for example in examples] == self._zooms:
            return
        if not 0 < len(examples) <= MOST_EXAMPLES:
            raise ToolError(tr("Give 1 to {most} examples that lie on the image.", most=MOST_EXAMPLES))
        sizes = np.array([np.multiply(example.window.shape, example.zoom) for example in examples])
        if max(sizes.max(), self._window) > LARGEST_WINDOW:
            raise ToolError(tr("An example or window may be at most {most} pixels wide.", most=LARGEST_WINDOW))
        self._zooms = [example.zoom for example in examples]
        self._size = np.maximum(
            np.rint([self._window] * 2 if self._window else np.median(sizes, axis=0)).astype(int), 1
        )
        described = [self._describe(example) for example in examples]
        if not all(valid[0] for _, valid in described):
            raise ToolError(tr("An example holds no valid pixel."))
        if self._image is not None and self._distance == "msm":
            self._usual = self._population(self._image)
        self._image = None
        self._measures = [self._measure(descriptors[0]) for descriptors, _ in described]

    def _measure(self, example: np.ndarray) -> distances.Measure:
        if self._usual is not None:
            return distances.msm_measure(example, self._usual)
        if self._descriptor == "histogram":
            return distances.histogram_measure(self._distance, example, self._quantiser.centres)
        return distances.relative_measure(example)

    def _labels(self, image: Image, window: Window) -> np.ndarray:
        parts = strips(window.shape, TILE_VALUES // max(image.bands, 16 * (image.bands > 3)))
        return np.concatenate([self._quantiser.labels(image, part.moved(window.top, window.left)) for part in parts])

    def _describe(self, example: Example) -> tuple[np.ndarray, np.ndarray]:
        labels, mask = self._labels(example.image, example.window.grown(HALO)), example.mask
        if example.zoom != 1:
            size = [max(1, round(side * example.zoom)) for side in example.window.shape[::-1]]
            inside = np.where(True if mask is None else mask, labels[HALO:-HALO, HALO:-HALO], np.uint8(NONE))
            labels, mask = (
                np.pad(cv2.resize(inside, size, interpolation=cv2.INTER_NEAREST), HALO, constant_values=NONE),
                None,
            )
        rows, columns = (np.array([[0, side - 2 * HALO]]) for side in labels.shape)
        return describe(labels, len(self._quantiser), self._descriptor, rows, columns, mask)

    def _population(self, image: Image) -> np.ndarray:
        """Descriptors of windows at seeded places."""
        height, width = np.minimum(self._size, 256).tolist()
        corners = np.stack(image.draw(POPULATION), axis=1) - (height // 2, width // 2)
        return np.concatenate(
            [self._describe(Example(image, Window(y, x, y + height, x + width)))[0] for y, x in corners.tolist()]
        )

    def run(self, image: Image, count: int = 20, *, avoid: Sequence[Window] = (), job: Job = Job()) -> Found:
        """Compare every window, and pick the best `count` that overlap little, and touch nothing in `avoid`."""
        size = np.minimum(self._size, image.shape)
        stride = np.maximum(self._stride or np.maximum(size // 4, np.minimum(size, 3)), -(-size // 16))
        regular = (image.shape - size) // stride + 1
        starts = [
            np.union1d(np.arange(n) * step, [whole - side])
            for n, step, whole, side in zip(regular, stride, image.shape, size)
        ]
        cells = int((TILE_COUNTS / length(self._descriptor, len(self._quantiser))) ** 0.5)
        starts_fitting = cells // np.where(size % stride, 2, 1)  # or a window ends where a later one starts
        per_tile = np.maximum(np.minimum(starts_fitting - size // stride, 2 * job.tile // stride), 4).tolist()
        similarity = allocate(regular.tolist())
        kept = count * int(np.prod(2 * size // stride + 2))  # no pick rules out more
        avoided = np.array(avoid).reshape(-1, 4)

        def compare(tile: Window) -> np.ndarray:
            tops, lefts = starts[0][tile.top : tile.bottom], starts[1][tile.left : tile.right]
            block = Window(int(tops[0]), int(lefts[0]), int(tops[-1] + size[0]), int(lefts[-1] + size[1]))
            spans = [(first - first[0])[:, None] + (0, side) for first, side in zip((tops, lefts), size)]
            descriptors, valid = describe(
                self._labels(image, block.grown(HALO)), len(self._quantiser), self._descriptor, *spans
            )
            best = np.max([measure(descriptors) for measure in self._measures], axis=0)
            best = np.where(2 * valid >= size.prod(), best, np.nan).reshape(tile.shape)
            on_grid = tile.clipped(similarity.shape)
            similarity[on_grid.key] = best[: on_grid.shape[0], : on_grid.shape[1]]
            for top, left, bottom, right in avoided:
                best[np.ix_((tops < bottom) & (tops + size[0] > top), (lefts < right) & (lefts + size[1] > left))] = (
                    np.nan
                )
            rows, columns = np.nonzero(~np.isnan(best))
            return _best(np.stack([best[rows, columns], tops[rows], lefts[columns]], axis=1), kept)

        candidates = np.empty((0, 3))
        for more in job.map(compare, tiles([len(first) for first in starts], *per_tile)):
            more = more[more[:, 0] >= candidates[-1, 0]] if len(candidates) == kept else more
            candidates = _best(np.concatenate([candidates, more]), kept) if len(more) else candidates
        return Found(similarity, tuple(size.tolist()), tuple(stride.tolist()), _pick(candidates, size, count))


def _best(candidates: np.ndarray, count: int) -> np.ndarray:
    """The best rows of (similarity, top, left), best first; of equals, the first in row order."""
    if len(candidates) > count:
        candidates = candidates[candidates[:, 0] >= np.partition(candidates[:, 0], -count)[-count]]
    return candidates[np.lexsort((candidates[:, 2], candidates[:, 1], -candidates[:, 0]))[:count]]


def _pick(candidates: np.ndarray, size: np.ndarray, count: int) -> list[Match]:
    matches: list[Match] = []
    while len(candidates) and len(matches) < count:
        corner = candidates[0, 1:].astype(int)
        matches.append(Match(float(candidates[0, 0]), Window(*corner.tolist(), *(corner + size).tolist())))
        shared = np.maximum(size - np.abs(candidates[:, 1:] - corner), 0).prod(axis=1)
        candidates = candidates[shared <= OVERLAP * (2 * size.prod() - shared)]
    return matches
