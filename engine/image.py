"""The image that every method works on: informative bands, cropped to the valid pixels."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Callable

import numpy as np

from .job import TILE_VALUES, Job
from .messages import ToolError, tr
from .numerics.jit import jit_no_alloc
from .numerics.planes import Plane, bordered, by_tiles, gather, placed
from .numerics.sampling import sample_positions, subsample
from .tiles import Window, strips

SAMPLE, SAMPLE_VALUES = 1 << 15, 1 << 21
FEW_BANDS = 16


def ambiguous_axes(shape: tuple[int, ...]) -> ValueError:
    return ValueError(
        f"Say where the bands are in an array of shape {shape}: channel_axis=0 if first, channel_axis=-1 if last."
    )


class Image:
    """Pixels in memory or on disk, read by windows counted from the corner of `box`.

    Parameters
    ----------
    pixels : Plane of shape (bands, rows, columns)
    valid : Plane of bool, optional
        Without it every pixel is valid.
    use : sequence of int, optional
        The planes of `pixels` that are data.
    names : sequence of str, optional
        A name for each plane of `pixels`.
    keep_redundant : bool
        Keep constant and duplicate bands.

    Attributes
    ----------
    box : Window
        The smallest window of `pixels` that holds all valid ones.
    count : int
        Valid pixels.
    positions : (rows, columns)
        A seeded sample of them. `sample` holds the raw values of these, or with many bands of a part.
    removed_offset : float
        For a stacked satellite product, what was taken off its stored values.
    """

    removed_offset: float = 0
    _patches: tuple[np.ndarray, ...] = ()

    def __init__(
        self,
        pixels: Plane,
        valid: Plane | None = None,
        *,
        use: Sequence[int] | None = None,
        names: Sequence[str] = (),
        keep_redundant: bool = False,
        job: Job = Job(),
    ) -> None:
        self._pixels, self._valid = pixels, valid
        self._names = list(names) or [f"band {number + 1}" for number in range(pixels.shape[0])]
        self.planes = list(range(pixels.shape[0]) if use is None else use)
        self._data_planes = list(self.planes)
        self.dtype = pixels.dtype
        self.whole_shape: tuple[int, int] = pixels.shape[1], pixels.shape[2]
        self.box, self.count = _valid_box(pixels.shape, valid, job)
        self.shape = self.box.shape
        self._dense = self.count == self.shape[0] * self.shape[1]
        self.positions = self.draw(SAMPLE)
        self.sample = self._read_sample(job)
        if not keep_redundant:
            self._drop_redundant_bands(job)

    def _read_sample(self, job: Job) -> np.ndarray:
        rows, columns = (subsample(axis, SAMPLE_VALUES / self.bands) for axis in self.positions)
        return self.at(rows, columns, job)

    @classmethod
    def from_array(cls, array: Any, *, channel_axis: int | None = None, **options: Any) -> Image:
        """Wrap an array of shape (rows, columns) or (rows, columns, bands). NaN and masked pixels are invalid.

        If the bands lie along another axis, `channel_axis` names it. `options` are those of `Image`.
        """
        array = np.ma.asarray(array)
        if array.ndim not in (2, 3) or array.dtype.kind not in "biuf" or not array.size:
            raise ToolError(tr("An image is an array of real numbers with rows, columns and perhaps bands."))
        if array.ndim == 3 and channel_axis is not None:
            array = np.moveaxis(array, channel_axis, -1)
        elif array.ndim == 3 and len(array) <= FEW_BANDS and min(array.shape[1:]) >= max(4 * len(array), 2 * FEW_BANDS):
            raise ambiguous_axes(array.shape)
        pixels = np.atleast_3d(np.ma.getdata(array))
        valid = None
        if pixels.dtype.kind == "f" or np.ma.is_masked(array):
            valid = (np.isfinite(pixels) & ~np.atleast_3d(np.ma.getmaskarray(array))).all(axis=2)
        dtype = {"?": np.uint8, "e": np.float32}.get(pixels.dtype.char, pixels.dtype.newbyteorder("="))
        return cls(np.ascontiguousarray(pixels.transpose(2, 0, 1), dtype), valid, **options)

    @property
    def bands(self) -> int:
        return len(self.planes)

    @property
    def names(self) -> list[str]:
        return [self._names[plane] for plane in self.planes]

    @cached_property
    def origin(self) -> np.ndarray:
        """What `floats` subtracts from each band: zero, unless single precision would lose digits."""
        return np.zeros(self.bands) if np.can_cast(self.dtype, np.float32) else np.median(self.sample, axis=1)

    @cached_property
    def steps(self) -> np.ndarray:
        """The step to which each band's values are rounded, as far as the sample shows; near 0 if they are not.

        A few values far apart are a drawing, not rounded measurements, so a step is at most a sixteenth of the range.
        """
        gaps = np.diff(np.sort(subsample(self.sample, 25_000 / self.bands), kind="stable").astype(float))
        least = gaps.min(axis=1, where=gaps > 0, initial=np.inf)
        return np.maximum(np.minimum(least, gaps.sum(axis=1) / 16), self.dtype.kind in "iu")

    def select(self, bands: Sequence[int]) -> None:
        """Keep only these of the bands, counted from 0."""
        self.planes, self.sample = [self.planes[band] for band in bands], self.sample[list(bands)]
        for derived in ("origin", "steps"):
            vars(self).pop(derived, None)

    def only(self, bands: Sequence[int]) -> Image:
        """A view of some of the bands."""
        view = copy.copy(self)
        view.select(bands)
        view.origin = self.origin[list(bands)]
        return view

    @property
    def stored_bands(self) -> int:
        """How many planes its pixels have, whether or not they are data."""
        return self._pixels.shape[0]

    def restricted(self, valid: Plane, job: Job) -> Image:
        """The same pixels, valid only where `valid`, which has this image's shape, is true."""
        whole = placed(valid, self.box, self.whole_shape, False)
        return Image(self._pixels, whole, use=self.planes, names=self._names, keep_redundant=True, job=job)

    @property
    def dropped_bands(self) -> int:
        """How many bands were set aside as constant or duplicate."""
        return len(self._data_planes) - self.bands

    def named(self, names: Sequence[str]) -> Image | None:
        """A view of the bands with these names, dropped ones included; None if one is missing."""
        if list(names) == self.names:
            return self
        planes = {self._names[plane]: plane for plane in self._data_planes}
        if len(set(names)) < len(names) or not set(names) <= planes.keys():
            return None
        view = copy.copy(self)
        view.planes = [planes[name] for name in names]
        view.sample = view._read_sample(Job(threads=1))
        view.select(range(view.bands))
        return view

    def patched(self, rows: np.ndarray, columns: np.ndarray, values: np.ndarray) -> Image:
        """A view whose windows hold `values`, of shape (bands, pixels), at some pixels in row order."""
        view = copy.copy(self)
        view._patches = rows, columns, values
        return view

    def draw(self, size: int, seed: int = 0) -> tuple[np.ndarray, np.ndarray]:
        """Rows and columns of a seeded sample of valid pixels."""
        if self._valid is None or self._dense:
            return sample_positions(self.shape, None, self.count, size, seed)
        rows, columns = sample_positions(self._valid.shape, self._valid, self.count, size, seed)
        return rows - self.box.top, columns - self.box.left

    def at(self, rows: np.ndarray, columns: np.ndarray, job: Job = Job(threads=1)) -> np.ndarray:
        """Raw values of some pixels in row order, of shape (bands, pixels)."""
        return self._used(gather(self._pixels, rows + self.box.top, columns + self.box.left, job))

    def _used(self, values: np.ndarray) -> np.ndarray:
        return values if self.planes == list(range(len(values))) else values[self.planes]

    def read(self, window: Window) -> tuple[np.ndarray, np.ndarray | None]:
        """Raw values of shape (bands, rows, columns), not to be changed, and their validity (None: all valid)."""
        key = window.moved(self.box.top, self.box.left).key
        pixels = self._used(self._pixels[key])
        if self._patches:
            rows, columns, values = self._patches
            own = np.arange(*np.searchsorted(rows, (window.top, window.bottom)))
            if len(own := own[(window.left <= columns[own]) & (columns[own] < window.right)]):
                pixels = pixels.copy()
                pixels[:, rows[own] - window.top, columns[own] - window.left] = values[:, own]
        valid = None if self._valid is None or self._dense else self._valid[key]
        return pixels, None if valid is None or valid.all() else valid

    def valid(self, window: Window) -> np.ndarray:
        """Which pixels of `window` are valid."""
        if self._valid is None:
            return np.ones(window.shape, bool)
        return self._valid[window.moved(self.box.top, self.box.left).key]

    def extremes(self, job: Job) -> tuple[np.ndarray, np.ndarray]:
        """The least and the greatest raw value of each band."""

        def in_strip(strip: Window) -> np.ndarray:
            values = self.values(strip)
            return np.stack([values.min(axis=1), values.max(axis=1)], axis=1) if values.size else self.sample[:, :1]

        found = np.hstack(job.silent().collect(in_strip, strips(self.shape, TILE_VALUES // self.bands)))
        return found.min(axis=1), found.max(axis=1)

    def values(self, window: Window) -> np.ndarray:
        """Raw values of the valid pixels, of shape (bands, pixels)."""
        pixels, valid = self.read(window)
        return pixels.reshape(self.bands, -1) if valid is None else pixels[:, valid]

    def floats(self, window: Window, table: np.ndarray | None = None) -> np.ndarray:
        """Values less `origin` as float32, NaN where invalid or off the image.

        8-bit values may instead be looked up in a `table` of shape (bands, 256).
        """
        inside = window.clipped(self.shape)
        block = bordered((self.bands, *window.shape), np.float32, inside.within(window), np.nan)
        pixels, valid = self.read(inside)
        part = block[inside.within(window).key]
        if table is not None:
            _look_up(np.ascontiguousarray(pixels), table, *inside.within(window)[:2], block)
        elif np.can_cast(self.dtype, np.float32):
            part[...] = pixels
        else:
            with np.errstate(over="ignore", invalid="ignore"):  # invalid pixels hold anything
                part[...] = pixels - self.origin[:, None, None]
        if valid is not None:
            np.copyto(part, np.nan, where=~valid)
        return block

    def floats_at(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """As `floats`, for some pixels in row order."""
        inside = np.clip(rows, 0, self.shape[0] - 1), np.clip(columns, 0, self.shape[1] - 1)
        valid = (inside[0] == rows) & (inside[1] == columns)
        if self._valid is not None and not self._dense:
            valid &= gather(self._valid, inside[0] + self.box.top, inside[1] + self.box.left)
        values = self.at(*inside)
        with np.errstate(over="ignore", invalid="ignore"):  # invalid pixels hold anything
            values = (values - self.origin[:, None] if self.origin.any() else values).astype(np.float32, copy=False)
        values[:, ~valid] = np.nan
        return np.ascontiguousarray(values)

    def float_sample(self) -> np.ndarray:
        """The sample in the units of `floats`, as float64."""
        return self.sample - self.origin[:, None]

    def derive(self, function: Callable[[Window], np.ndarray], job: Job) -> Image:
        """An image with this one's bands, type and validity, whose tiles are ``function(window)``."""
        pixels = by_tiles((self.bands, *self.shape), function, job, self.dtype, self.bands)
        valid = None if self._dense else self.apply(self.valid, job.silent(), bool)
        return Image(pixels, valid, names=self.names, keep_redundant=True, job=job)

    def apply(self, function: Callable[[Window], np.ndarray], job: Job, dtype: Any = np.float32) -> Plane:
        """A plane of this image's shape, filled tile by tile with ``function(window)``."""
        return by_tiles(self.shape, function, job, dtype, self.bands)

    def _drop_redundant_bands(self, job: Job) -> None:
        """Find candidates in the sample, then check all pixels: a target may be all that differs."""
        first = self.sample[:, 0]
        constant = set(np.flatnonzero((self.sample == first[:, None]).all(axis=1)))
        alike: dict[bytes, list[int]] = {}
        for band, values in enumerate(self.sample):
            alike.setdefault(values[::16].tobytes(), []).append(band)
        copies = {(band, other) for group in alike.values() for band in group for other in group if other < band}
        copies = {(band, other) for band, other in copies if np.array_equal(self.sample[band], self.sample[other])}
        for window in job.tiles(self.shape, self.bands):
            if not constant and not copies:
                return
            job.check()
            values = self.values(window)
            constant = {band for band in constant if (values[band] == first[band]).all()}
            copies = {(band, other) for band, other in copies if np.array_equal(values[band], values[other])}
        keep = sorted(set(range(self.bands)) - constant - {band for band, _ in copies})
        if not keep:
            raise ToolError(tr("All valid pixels have the same value, so nothing stands out."))
        self.select(keep)


@jit_no_alloc
def _look_up(pixels: np.ndarray, table: np.ndarray, top: int, left: int, block: np.ndarray) -> None:
    for band in range(len(pixels)):
        for row in range(pixels.shape[1]):
            levels, values, line = pixels[band, row], table[band], block[band, top + row, left:]
            for x in range(len(levels)):
                line[x] = values[levels[x]]


def _valid_box(shape: Sequence[int], valid: Plane | None, job: Job) -> tuple[Window, int]:
    if valid is None:
        return Window.whole(shape), shape[-2] * shape[-1]

    def survey(strip: Window) -> tuple[np.ndarray, np.ndarray, int]:
        part = valid[strip.key]
        if (count := int(np.count_nonzero(part))) == part.size:
            return np.ones(part.shape[0], bool), np.ones(part.shape[1], bool), count
        return part.any(axis=1), part.any(axis=0), count

    in_rows, in_columns, counts = zip(*job.silent().collect(survey, strips(shape)))
    rows, columns, count = np.concatenate(in_rows), np.any(in_columns, axis=0), sum(counts)
    if not count:
        raise ToolError(tr("No pixel is valid: all are nodata, masked, excluded or outside the area."))
    (top, bottom), (left, right) = (np.flatnonzero(used)[[0, -1]].tolist() for used in (rows, columns))
    return Window(top, left, bottom + 1, right + 1), count
