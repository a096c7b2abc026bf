"""Which pixels are data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from ..features import MANY_BANDS
from ..job import Job
from ..planes import Plane, gather
from ..sampling import sample_positions
from ..tiles import Window
from .bands import is_transparency
from .collar import Collar

Ranges = Sequence[tuple[float, float]]
HUGE = 1e30  # no measurement is this large: it is a nodata value that the file fails to declare


@dataclass
class Marks:
    """What a file says about its planes."""

    nodata: Mapping[int, Ranges] = field(default_factory=dict)
    alpha: Sequence[int] = ()  # tagged so, perhaps wrongly
    only_as_alpha: Sequence[int] = ()  # of those, the ones that the user did not choose as data
    may_have_collar: bool = False
    literal: bool = False  # a nodata value is never data


def _missing(values: np.ndarray, ranges: Ranges) -> np.ndarray:
    missing = ~(np.abs(values) < HUGE) if values.dtype.kind == "f" else np.zeros(values.shape, bool)
    for low, high in ranges:
        missing |= values == low if low == high else (values >= low) & (values <= high)
    return missing


def _suspects(block: np.ndarray, planes: list[int], nodata: Mapping[int, Ranges]) -> list[int]:
    """Those of `planes` in which a value may be missing, to judge by the extremes of the whole block."""
    if not planes or not np.abs(ends := np.array([block.min(), block.max()], float)).max() < HUGE:
        return planes
    return [plane for plane in planes if any(low <= ends[1] and ends[0] <= high for low, high in nodata[plane])]


def apply_marks(pixels: Plane, valid: Plane, marks: Marks, job: Job, *, keep_empty: bool = False) -> list[int]:
    """Clear `valid` where `pixels` hold no data, and return the planes that are data."""
    shape = valid.shape
    sample = gather(pixels, *sample_positions(shape, None, shape[0] * shape[1], 1 << 13), job)
    alpha = [plane for plane in marks.alpha if len(sample) > 1 and is_transparency(sample[plane])]
    planes = [plane for plane in range(len(sample)) if plane not in (*alpha, *marks.only_as_alpha)]
    nodata = {plane: list(marks.nodata.get(plane, ())) for plane in planes}
    fill = None if marks.literal else _shared_fill(nodata, pixels.dtype)
    if fill is not None:
        nodata = {plane: [pair for pair in ranges if pair != (fill, fill)] for plane, ranges in nodata.items()}
    present = np.ones(len(sample))
    for plane in _suspects(sample, planes, nodata):
        present[plane] = np.mean(~_missing(sample[plane], nodata[plane]))
    if not keep_empty:
        planes = np.compress(present[planes] >= 0.5 * present[planes].max(), planes).tolist()
    tested = [plane for plane in planes if nodata[plane] or pixels.dtype.kind == "f"]

    def mark(window: Window) -> None:
        block, good = pixels[window.key], valid[window.key]
        for plane in alpha:
            good &= block[plane] != 0
        for plane in _suspects(block, tested, nodata):
            good &= ~_missing(block[plane], nodata[plane])
        if fill == 0:
            good &= block[planes].any(axis=0)
        valid[window.key] = good

    if alpha or tested or fill == 0:
        job.run(mark, job.tiles(shape, len(sample)))
    if fill is not None or marks.may_have_collar:
        Collar(pixels, planes, fill or 0, valid, job.silent()).remove(declared=fill is not None)
    if alpha and pixels.dtype == np.uint8:  # a mosaic's white filling often reaches further than its alpha band says
        hidden = sample[planes][:, sample[alpha[0]] == 0]
        if hidden.size and (hidden == 255).all():
            Collar(pixels, planes, 255, valid, job.silent()).remove_margin()
    return planes


def _shared_fill(nodata: Mapping[int, Ranges], dtype: np.dtype) -> int | None:
    """A nodata value that real pixels also reach in single bands, as a red jacket does 255 and 0."""
    for fill in (0, 255) if dtype == np.uint8 else (0,) if len(nodata) >= MANY_BANDS else ():
        if all((fill, fill) in ranges for ranges in nodata.values()):
            return fill
    return None
