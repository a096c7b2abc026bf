"""Which pixels and bands are data."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from ..numerics.features import MANY_BANDS
from ..numerics.planes import Plane, gather
from ..numerics.sampling import sample_positions
from ..tiles import Window
from . import fill, gaps
from .bands import is_transparency

Ranges = Sequence[tuple[float, float]]
HUGE = 1e30  # no measurement is this large: it is a nodata value that the file fails to declare
SENTINELS = (-999, -9999, -99999, -32767, -32768)  # the same, where the data lie nowhere near them
SAMPLE = 1 << 13
LEAST_PRESENT = 0.5  # of the fullest band's pixels, below which a band is left out
LEAST_USABLE = 0.8  # of the pixels that have any band


@dataclass
class Marks:
    """What a file says about its planes."""

    nodata: Mapping[int, Ranges] = field(default_factory=dict)
    alpha: Sequence[int] = ()  # tagged so, perhaps wrongly
    only_as_alpha: Sequence[int] = ()  # of those, the ones that the user did not choose as data
    literal: bool = False  # a nodata value is never data, and nothing else is nodata


def apply_marks(
    pixels: Plane, valid: Plane, marks: Marks, job: Job, *, keep_empty: bool = False, around_islands: bool = True
) -> list[int]:
    """Clear `valid` where `pixels` hold no data, fill gaps in single bands, and return the planes that are data."""
    shape = valid.shape
    places = sample_positions(shape, None, shape[0] * shape[1], SAMPLE)
    sample = gather(pixels, *places, job)
    alpha = [plane for plane in marks.alpha if len(sample) > 1 and is_transparency(sample[plane])]
    planes = [plane for plane in range(len(sample)) if plane not in (*alpha, *marks.only_as_alpha)]
    nodata = {plane: list(marks.nodata.get(plane, ())) for plane in planes}
    shared = None if marks.literal else _shared_nodata(nodata, pixels.dtype)
    for plane, sentinels in zip(planes, _sentinels(sample[planes], marks.literal)):
        nodata[plane] = [pair for pair in nodata[plane] if pair != (shared, shared)] + sentinels
    missing = _missing(sample, planes, nodata)
    missing = np.zeros((len(planes), sample.shape[1]), bool) if missing is None else missing
    present = np.mean(~missing, axis=1)
    full = present >= LEAST_PRESENT * present.max()
    if not keep_empty:
        planes, missing = np.compress(full, planes).tolist(), missing[full]
    least_present = len(planes) if keep_empty and not full.all() else gaps.LEAST_PRESENT * len(planes)
    counts = np.count_nonzero(~missing, axis=0) * gather(valid, *places) * sample[alpha].all(axis=0)
    usable = counts >= least_present
    if np.count_nonzero(usable) < LEAST_USABLE * np.count_nonzero(counts):
        raise ToolError(
            tr(
                "Its bands have their gaps in different places, and only {share:.0%} of the pixels have enough "
                "of them. Choose bands that overlap.",
                share=np.count_nonzero(usable) / np.count_nonzero(counts),
            )
        )
    predictor = cache(lambda: gaps.Gaps(sample[planes][:, usable], missing[:, usable]))

    def mark(window: Window) -> int:
        """Returns the number of pixels whose gaps it filled."""
        block, good, filled = pixels[window.key], valid[window.key], 0
        for plane in alpha:
            good &= block[plane] != 0
        if (absent := _missing(block, planes, nodata)) is not None:
            count = np.count_nonzero(absent, axis=0)
            good &= len(planes) - count >= (least_present if usable.any() else len(planes))
            if filled := np.count_nonzero(gapped := good & (count > 0)):
                values = block[:, gapped]
                values[planes] = predictor().filled(values[planes], absent[:, gapped])
                block[:, gapped] = values
                pixels[window.key] = block
        valid[window.key] = good
        return int(filled)

    marked = alpha or pixels.dtype.kind == "f" or any(nodata[plane] for plane in planes)
    if marked and (count := sum(job.collect(mark, job.tiles(shape, len(sample))))):
        job.on_note(tr("{count:,} pixels lack some bands, which are estimated from their others.", count=count))
    if not marks.literal:
        _remove_fill(pixels, planes, valid, places, shared, around_islands, job)
    return planes


def _remove_fill(
    pixels: Plane,
    planes: list[int],
    valid: Plane,
    places: tuple[np.ndarray, np.ndarray],
    declared: int | None,
    around_islands: bool,
    job: Job,
) -> None:
    fills = [] if declared is None else [fill.Fill(tuple(planes), (declared,) * len(planes), declared=True)]
    suspected = fill.candidate_fills(pixels, planes, valid, places)
    fills += [each for each in suspected if each.partial or set(each.values) != {declared}]
    for each in fills:
        cleared = fill.Remover(pixels, each, valid, job.silent()).remove(around_islands=around_islands)
        if cleared and not each.declared:
            share = cleared / (valid.shape[0] * valid.shape[1])
            text = tr("{share:.1%} of the image is flat fill of value {value:g}, and is left out.")
            job.on_note(text.format(share=share, value=each.values[0]))


def _missing(block: np.ndarray, planes: list[int], nodata: Mapping[int, Ranges]) -> np.ndarray | None:
    """Where each of `planes` has no value; None if the extremes of the whole block show that all have."""
    least, greatest = float(block.min()), float(block.max())
    finite = max(abs(least), abs(greatest)) < HUGE
    if finite and not any(low <= greatest and least <= high for plane in planes for low, high in nodata[plane]):
        return None
    missing = np.zeros((len(planes), *block.shape[1:]), bool)
    for plane, absent in zip(planes, missing):
        if not finite:
            absent |= ~(np.abs(block[plane]) < HUGE)
        for low, high in nodata[plane]:
            absent |= block[plane] == low if low == high else (block[plane] >= low) & (block[plane] <= high)
    return missing


def _sentinels(sample: np.ndarray, literal: bool) -> list[list[tuple[float, float]]]:
    """For each band, the usual nodata values that lie far below its data."""
    if literal or sample.dtype.kind == "u":
        return [[] for _ in sample]
    some = sample[:, ::8]
    floors = np.where(np.isin(some, SENTINELS) | ~(np.abs(some) < HUGE), 0, some).min(axis=1)
    return [[(value, value) for value in SENTINELS if value < 2 * floor] for floor in floors.tolist()]


def _shared_nodata(nodata: Mapping[int, Ranges], dtype: np.dtype) -> int | None:
    """A nodata value that real pixels also reach in single bands, as a red jacket does 255 and 0."""
    for value in (0, 255) if dtype == np.uint8 else (0,) if len(nodata) >= MANY_BANDS else ():
        if all((value, value) in ranges for ranges in nodata.values()):
            return value
    return None
