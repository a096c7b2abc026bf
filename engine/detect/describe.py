"""Why a detection stands out, in numbers and as a small picture."""

from __future__ import annotations

import base64
import math
from collections.abc import Sequence
from functools import partial

import cv2
import numpy as np

from ..image import Image
from ..job import Job
from ..numerics.jit import jit_no_alloc
from ..numerics.sampling import subsample
from ..tiles import Window
from .objects import Detection

CHIP = 128  # pixels on a side
NEIGHBOURHOOD = 0.5  # standard deviations within which another pixel counts as alike
DESCRIBED_BANDS = 16
BATCH = 100
CORE = np.mgrid[-1:1:5j, -1:1:5j].reshape(2, -1)
SURROUNDINGS = np.mgrid[-1:1:12j, -1:1:12j].reshape(2, -1)


def shown_bands(names: Sequence[str]) -> list[int]:
    """The indices of those that are shown as red, green and blue."""
    names = [name.lower() for name in names]
    if {"red", "green", "blue"} <= set(names):
        return [names.index(colour) for colour in ("red", "green", "blue")]
    if len(names) <= 3:
        return [min(band, len(names) - 1) for band in range(3)]
    return [int(share * len(names)) for share in (0.5, 0.3, 0.1)]


class Display:
    """Shows an image in 8-bit red, green and blue.

    Attributes
    ----------
    image : Image
        The three `bands` that are shown.
    """

    def __init__(self, image: Image) -> None:
        self.bands = shown_bands(image.names)
        self.image = image.only(self.bands)
        self._low, self._gain = np.zeros(3, np.float32), np.ones(3, np.float32)
        if image.dtype != np.uint8:
            low, high = np.percentile(self.image.float_sample(), [0.5, 99.9], axis=1)
            self._low[:], self._gain[:] = low, 255 / np.where(high > low, high - low, 1)

    def __call__(self, values: np.ndarray) -> np.ndarray:
        """From `floats` of the shown bands to uint8 of shape (..., 3); invalid pixels are black."""
        colours = np.empty((*values.shape[1:], 3), np.uint8)
        _to_bytes(np.ascontiguousarray(values).reshape(3, -1), self._low, self._gain, colours.reshape(-1))
        return colours

    def at(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        """The picture made of these rows and columns."""
        places = (axis.ravel() for axis in np.meshgrid(rows, columns, indexing="ij"))
        return self(self.image.floats_at(*places).reshape(3, len(rows), len(columns)))


@jit_no_alloc
def _to_bytes(values: np.ndarray, low: np.ndarray, gain: np.ndarray, colours: np.ndarray) -> None:
    for i in range(values.shape[1]):
        for band in range(3):
            level = (values[band, i] - low[band]) * gain[band] + np.float32(0.5)
            colours[3 * i + band] = min(level, np.float32(255)) if level > 0 else 0


def picture(colours: np.ndarray, size: tuple[int, ...] = (), quality: int = 80) -> str:
    """An RGB array as a base64 JPEG, of `size` (width, height) if that is given."""
    if size:
        colours = cv2.resize(colours, size, interpolation=cv2.INTER_AREA if len(colours) > size[1] else cv2.INTER_CUBIC)
    encoded = cv2.imencode(".jpg", cv2.cvtColor(colours, cv2.COLOR_RGB2BGR), [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return base64.b64encode(encoded.data).decode()


def describe(image: Image, detections: list[Detection], job: Job = Job()) -> None:
    """Add `contrast`, `rarity`, `band`, `colour` and `chip` to each detection's attributes.

    Contrast is the object's distance from its surroundings in their standard deviations, in
    the band where that is greatest. Rarity is -log10 of the share of the scene that is alike.
    """
    display, names = Display(image), image.names
    some = subsample(np.arange(image.bands), DESCRIBED_BANDS)
    sample = (subsample(image.sample, 5000) - image.origin[:, None]).astype(np.float32)
    spread = sample.std(axis=1) + np.float32(1e-30)
    scaled = sample[some] / spread[some, None]

    def in_batch(batch: list[Detection]) -> None:
        centres = np.array([(item.row, item.column) for item in batch]).T[:, :, None]
        halves = np.array([_reach(item) for item in batch])
        cores = np.minimum([int(item.width / 4) for item in batch], 4)

        def sample_at(steps: np.ndarray, reaches: np.ndarray) -> np.ndarray:
            places = centres + (steps[:, None] * reaches[:, None]).astype(int)
            return image.floats_at(*places.reshape(2, -1)).reshape(image.bands, len(batch), -1)

        values, around = np.nanmean(sample_at(CORE, cores), axis=2), np.sort(sample_at(SURROUNDINGS, halves))
        places = (np.isfinite(around[:1]).sum(axis=2, keepdims=True) * (0.16, 0.5, 0.84)).astype(int)
        low, middle, high = np.take_along_axis(around, places, 2).transpose(2, 0, 1)
        contrasts = np.nan_to_num((values - middle) / np.maximum((high - low) / 2, 0.05 * spread[:, None]))
        colours = display(values[display.bands])
        for item, value, contrast, colour in zip(batch, values.T, contrasts.T, colours):
            with np.errstate(over="ignore"):
                apart = scaled - (value / spread)[some, None]
                alike = np.count_nonzero(np.einsum("ij,ij->j", apart, apart) < len(apart) * NEIGHBOURHOOD**2)
            band = int(np.abs(contrast).argmax())
            item.attributes.update(
                contrast=round(float(contrast[band]), 2),
                rarity=round(math.log10((scaled.shape[1] + 1) / (alike + 1)), 2),
                band=names[band],
                colour="#" + colour.tobytes().hex(),
            )

    def add_chip(item: Detection) -> None:
        near = display.image.floats(Window(item.row, item.column, item.row, item.column).grown(_reach(item)))
        step = 1 + _reach(item) // CHIP
        item.attributes["chip"] = picture(display(near[:, ::step, ::step]), (CHIP, CHIP))

    batches = [detections[start : start + BATCH] for start in range(0, len(detections), BATCH)]
    steps = [*(partial(in_batch, batch) for batch in batches), *(partial(add_chip, item) for item in detections)]
    job.run(lambda step: step(), steps)


def _reach(item: Detection) -> int:
    """Pixels to each side of an object that count as its surroundings."""
    return min(max(int(1.5 * max(item.box.shape)), 20), 200)
