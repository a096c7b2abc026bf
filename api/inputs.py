"""Whatever a caller gives as an image."""

from __future__ import annotations

import os
from typing import Any, Callable

import numpy as np

from ..engine.image import Image, ambiguous_axes
from ..engine.job import Job
from ..engine.scene import Raster, Scene
from ..engine.tiles import Window


def as_scene(source: Any, channel_axis: int | None, job: Job, *, keep_bands: bool = False, **reading: Any) -> Scene:
    """From a scene, an `Image`, an array, or a path. `reading` holds further options of `open_raster`."""
    if isinstance(source, Scene):
        return source
    if isinstance(source, (str, os.PathLike)):
        from ..engine.raster import open_raster  # only files need GDAL

        return open_raster(source, keep_bands=keep_bands, job=job, **reading)
    if not isinstance(source, Image):
        source = np.ma.asarray(source)
        if source.ndim == 3 and channel_axis is None and not _has_bands_last(*source.shape):
            raise ambiguous_axes(source.shape)
        channel_axis = -1 if channel_axis is None else channel_axis
        source = Image.from_array(source, channel_axis=channel_axis, keep_redundant=keep_bands, job=job)
    return Scene(source, source.whole_shape, source.box)


def reader(layer: Any, scene: Scene, band: int = 1, *, literal: bool = False) -> Callable[[Window], np.ndarray]:
    """Reads an array on the input's grid, or a raster file on any grid, by windows of the scene's image."""
    if callable(layer):
        return layer
    if isinstance(layer, (str, os.PathLike)):
        from ..engine.raster import Grid
        from ..engine.raster.masks import Overlay

        overlay = Overlay(layer, scene.grid if isinstance(scene, Raster) else Grid(scene.shape), band, literal=literal)
        return lambda window: overlay.read(window.moved(*scene.window[:2]))
    values = np.ma.asarray(layer)
    if values.shape != scene.shape:
        raise ValueError(f"An array of shape {values.shape} does not lie on a grid of shape {scene.shape}.")
    return lambda window: np.ma.filled(values[window.moved(*scene.window[:2]).key].astype(float), np.nan)


def _has_bands_last(first: int, second: int, last: int) -> bool:
    """Only where no other reading is plausible: a cube may have more bands than rows."""
    return 2 * last <= min(first, second) or last <= min(first, 4) or first == second != last
