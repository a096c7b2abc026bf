"""Fill: a large flat region, such as a mosaic's collar or water clipped to black.

It enters no statistic and gets no score, but whatever lies in it or beside it stays valid.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..job import Job
from ..numerics.planes import Plane, gather
from ..tiles import Window, tiles

LARGEST_TARGET = 200  # pixels across; a flat region is large if it is wider, or lies so far along the image's edge
LARGEST_ISLAND = 150  # pixels across, of ground in the fill that may be a target
SLIVER = 1.9  # contact with the edge over the root of the area, which a corner reaches and no compact object does
LEAST_REPEATS, MOST_CANDIDATES = 8, 3  # in a sample, for a value to be suspected
TEXTURED = 32  # distinct values. With fewer, an image is a drawing or a map of classes, in which flat is ordinary
SPIKE = 10  # times as common as the values around it: nothing continuous leads up to such a value
NOISE, FRINGE, BLEED = 20, 16, 2  # lossy compression moves fill by these 8-bit levels, for so many pixels, and blurs
WIDEST_MARGIN, LEAST_STEPS = 0.25, 20  # share of the pixels that one band may lack; its data's least distance from 0
OVERVIEW_CELLS = 1 << 22
TILE = 1024


@dataclass(frozen=True)
class Fill:
    """`values` in all of `planes`, or if it is `partial` in any of them.

    Attributes
    ----------
    declared : bool
        The file names it as nodata, so a region of any size at the edge is fill.
    """

    planes: tuple[int, ...]
    values: tuple[float, ...]
    declared: bool = False
    partial: bool = False


def candidate_fills(
    pixels: Plane, planes: Sequence[int], valid: Plane, places: tuple[np.ndarray, np.ndarray]
) -> Iterator[Fill]:
    """Values that a sample of `places` and of the image's border shows to be common, flat and unlike real ground."""
    rows, columns = np.divmod(
        np.union1d(np.ravel_multi_index(places, valid.shape)[::2], _border(valid.shape)), valid.shape[1]
    )
    kept = gather(valid, rows, columns)
    rows, columns = rows[kept], columns[kept]
    sample = gather(pixels, rows, columns)[list(planes)]
    with np.errstate(over="ignore"):
        hashes = (sample[:32] * np.sqrt(np.arange(2, 2 + len(sample[:32])))[:, None]).sum(axis=0)
    _, firsts, repeats = np.unique(hashes, return_index=True, return_counts=True)
    commonest = np.argsort(-repeats, kind="stable")[:MOST_CANDIDATES]
    for first in firsts[commonest[repeats[commonest] >= LEAST_REPEATS]]:
        value, same = sample[:, first], hashes == hashes[first]
        at_limit = not value.any() or (sample.dtype.kind in "iu" and (value == np.iinfo(sample.dtype).max).all())
        if len(firsts) <= (TEXTURED // 4 if at_limit else TEXTURED):
            continue
        beside = gather(pixels, rows[same], np.where(columns[same] >= 4, columns[same] - 4, columns[same]))
        if np.mean((beside[list(planes)] == value[:, None]).all(axis=0)) >= 0.5 and (
            at_limit or _is_spike(sample, value)
        ):
            yield Fill(tuple(planes), tuple(value.tolist()))
    seen = sample.compress(sample.any(axis=0), axis=1)
    common = np.flatnonzero(np.count_nonzero(seen == 0, axis=1) >= LEAST_REPEATS)
    ended = [band for band in common if _ends_early(seen[band])]
    if ended and len(firsts) > TEXTURED:  # a satellite's bands end apart
        yield Fill(tuple(planes[band] for band in ended), (0,) * len(ended), partial=True)


def _ends_early(band: np.ndarray) -> bool:
    """Whether its zeros are a margin without data. An absorption band's, or those of clipped water, are data."""
    data = np.abs(band[band != 0].astype(float))
    if len(data) < (1 - WIDEST_MARGIN) * len(band):
        return False
    return np.median(data) > LEAST_STEPS * (band.dtype.kind in "iu") and _is_spike(band[None], np.zeros(1))


def _border(shape: Sequence[int]) -> np.ndarray:
    """Flat places along the four edges."""
    rows, columns = (np.unique(np.linspace(0, side - 1, 256).astype(int)) for side in shape)
    return np.concatenate([columns, rows * shape[1], rows * shape[1] + columns[-1], rows[-1] * shape[1] + columns])


def _is_spike(sample: np.ndarray, value: np.ndarray) -> bool:
    apart = np.abs(sample[:32] - value[:32, None].astype(float))
    others = apart.compress(apart.any(axis=0), axis=1)
    if not others.size:
        return False
    reach = np.maximum(0.05 * np.ptp(others, axis=1, keepdims=True), 3 * (sample.dtype.kind in "iu"))
    return bool(SPIKE * np.count_nonzero((others <= reach).all(axis=0)) <= apart.shape[1] - others.shape[1])


def _dilate(mask: np.ndarray, half: int) -> np.ndarray:
    return cv2.dilate(mask.view(np.uint8), np.ones((2 * half + 1,) * 2, np.uint8)).view(bool)


class Remover:
    """Finds the regions of one `fill` on an overview of square cells, and clears `valid` there."""

    def __init__(self, pixels: Plane, fill: Fill, valid: Plane, job: Job) -> None:
        self._pixels, self._fill, self._valid, self._job = pixels, fill, valid, job
        self._cell = 1
        while valid.shape[0] * valid.shape[1] > OVERVIEW_CELLS * self._cell**2 and self._cell < TILE // 4:
            self._cell *= 2
        self._tiles = tiles(valid.shape, TILE // (4 if len(fill.planes) > 16 else 1), TILE)
        self._overview_shape = Window.whole(valid.shape).reduced(self._cell).shape
        self._bytes = pixels.dtype == np.uint8
        self._large = self._large_regions()

    def remove(self, *, around_islands: bool) -> int:
        """Returns the number of pixels cleared.

        Fill that may be a clipped measurement stays valid `around_islands`, which stand out only against it.
        """
        fill = self._fill
        unmeasured = not self._bytes and not fill.partial and max(fill.values) <= 0  # 16 bits are not clipped to 0
        everywhere = (fill.declared and not any(fill.values)) or (unmeasured and bool(self._large.any()))
        tiles = [tile for tile in self._tiles if everywhere or self._large_in(tile.grown(FRINGE)).any()]
        noisy = self._bytes and not fill.partial and self._is_noisy(tiles)
        spared = np.zeros(self._overview_shape, bool)
        if around_islands and not fill.partial and not (unmeasured and (len(fill.planes) > 1 or min(fill.values) < 0)):
            spared = self._island_surroundings(tiles, noisy, everywhere)

        def erase(tile: Window) -> int:
            valid = self._valid[tile.key]
            lost = valid & self._mask(tile, noisy, everywhere, BLEED) & ~self._enlarged(spared, tile)
            self._valid[tile.key] = valid & ~lost
            return int(np.count_nonzero(lost))

        return sum(self._job.collect(erase, tiles))

    def _matches(self, window: Window, tolerance: int = 0) -> np.ndarray:
        found = np.full(window.shape, not self._fill.partial)
        for plane, value in zip(self._fill.planes, self._fill.values):
            values = self._pixels[(plane, *window.key[1:])]
            low, high = max(value - tolerance, 0), min(value + tolerance, 255)
            equal = (values >= low) & (values <= high) if tolerance else values == value
            found = found | equal if self._fill.partial else found & equal
            if not self._fill.partial and not found.any():
                break
        return found

    def _any_in_cells(self, mask: np.ndarray) -> np.ndarray:
        cell = self._cell
        return cv2.dilate(mask.view(np.uint8), np.ones((cell, cell), np.uint8), anchor=(0, 0))[::cell, ::cell] > 0

    def _enlarged(self, overview: np.ndarray, window: Window) -> np.ndarray:
        cells = window.reduced(self._cell)
        fine = overview[cells.key].repeat(self._cell, axis=0).repeat(self._cell, axis=1)
        return fine[window.within(cells.enlarged(self._cell)).key]

    def _large_in(self, window: Window) -> np.ndarray:
        return self._large[window.clipped(self._valid.shape).reduced(self._cell).key]

    def _large_regions(self) -> np.ndarray:
        """Their cells, and those around them that they fill in part."""
        flat, outside = np.zeros((2, *self._overview_shape), bool)

        def survey(tile: Window) -> None:
            valid, cells = self._valid[tile.key], tile.reduced(self._cell).key
            matches = self._matches(tile) & valid
            if matches.any():
                flat[cells] = self._any_in_cells(matches) & ~self._any_in_cells(valid & ~matches)
                outside[cells] = self._any_in_cells(~valid)

        self._job.run(survey, self._tiles)
        if not flat.any():
            return flat
        count, labels, stats, _ = cv2.connectedComponentsWithStats(flat.view(np.uint8), connectivity=8)
        at_edge = _dilate(np.pad(outside, 1, constant_values=True), 1)[1:-1, 1:-1]
        contact = np.bincount(labels[at_edge], minlength=count) * self._cell
        width = np.sqrt(stats[:, cv2.CC_STAT_AREA]) * self._cell
        large = (width > LARGEST_TARGET) | (contact >= min(LARGEST_TARGET, max(self._valid.shape) / 4))
        large[0] = False
        if self._fill.declared or large.any():
            large[1:] |= (contact > (0 if self._fill.declared else SLIVER * width))[1:]
        return _dilate(large[labels], min(self._cell - 1, 2))

    def _is_noisy(self, tiles: list[Window]) -> bool:
        """Whether most pixels along the fill are almost fill, although the ground beyond them is not."""

        def vote(tile: Window) -> tuple[int, int]:
            padded = tile.grown(2 * FRINGE).clipped(self._valid.shape)
            filled = self._matches(padded) & self._enlarged(self._large, padded)
            border = (_dilate(filled, 1) & ~filled & self._valid[padded.key])[tile.within(padded).key]
            noise = self._noise(padded, filled)[tile.within(padded).key] & border if border.any() else border
            return int(np.count_nonzero(border)), int(np.count_nonzero(noise))

        borders, noises = np.reshape(self._job.collect(vote, tiles), (-1, 2)).sum(axis=0)
        return bool(noises > borders / 2)

    def _noise(self, window: Window, filled: np.ndarray) -> np.ndarray:
        """Almost-fill that joins the fill beside clear ground. If it goes on beyond `FRINGE`, it is ground itself."""
        nearly, near = self._matches(window, NOISE) & self._valid[window.key] | filled, _dilate(filled, FRINGE)
        beside_ground = _dilate(~self._matches(window, 2 * NOISE), FRINGE)
        candidates = nearly & near & beside_ground & ~_dilate(nearly & ~near, FRINGE) | filled
        count, labels = cv2.connectedComponents(candidates.view(np.uint8))
        joined = np.zeros(count, bool)
        joined[labels[filled]] = True
        return joined[labels] & ~filled

    def _mask(self, tile: Window, noisy: bool, everywhere: bool, bleed: int) -> np.ndarray:
        padded = tile.grown((2 * FRINGE + BLEED) * noisy).clipped(self._valid.shape)
        matches = self._matches(padded)
        filled = matches & self._enlarged(self._large, padded)
        if noisy and filled.any() and not filled.all():
            filled = _dilate(filled | self._noise(padded, filled), bleed)
        return (filled | matches if everywhere else filled)[tile.within(padded).key]

    def _island_surroundings(self, tiles: list[Window], noisy: bool, everywhere: bool) -> np.ndarray:
        """The cells around each piece of ground that is no larger than a target, out to twice its width."""
        ground, distinct = np.ones((2, *self._overview_shape), bool)

        def survey(tile: Window) -> None:
            left, cells = self._valid[tile.key] & ~self._mask(tile, noisy, everywhere, 0), tile.reduced(self._cell).key
            ground[cells] = self._any_in_cells(left)
            if noisy:  # a faint speck beside clear ground is noise too
                padded = tile.grown(FRINGE).clipped(self._valid.shape)
                clear = ~self._matches(padded, 2 * NOISE)
                left &= (clear | ~_dilate(clear, FRINGE))[tile.within(padded).key]
            distinct[cells] = self._any_in_cells(left)

        self._job.run(survey, tiles)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(ground.view(np.uint8), connectivity=8)
        islands = stats[:, 2:4].max(axis=1) * self._cell <= LARGEST_ISLAND
        islands &= np.bincount(labels[distinct], minlength=count) > 0
        spared = np.zeros(self._overview_shape, bool)
        for left, top, width, height in stats[islands, :4].tolist():
            box = Window(top, left, top + height, left + width)
            spared[box.grown(2 * max(width, height) + -(-FRINGE // self._cell)).clipped(spared.shape).key] = True
        return spared
