"""Known targets as boxes in pixels, the form in which detection data sets give them."""

from __future__ import annotations

import re
from pathlib import PurePosixPath
from typing import Callable

import numpy as np

from ..messages import ToolError, tr
from ..tables.table import Table
from ..tiles import Window

EDGES = ("ymin", "xmin", "ymax", "xmax")
IMAGE_FIELDS = ("image", "filename", "file", "image_path")


def _stem(name: object) -> str:
    return PurePosixPath(str(name).replace("\\", "/")).stem.casefold()


def boxes_of(table: Table, image: str) -> list[Window]:
    """The boxes of `image`, or all if the table names only one. A box ends before `xmax` and `ymax`."""
    fields = {re.sub(r"[\W_]", "", name.lower()): name for name in table.names}
    edges = np.stack([table.numbers(fields.get(edge, edge)) for edge in EDGES], axis=1)
    if field := next(filter(table.has, IMAGE_FIELDS), None):
        stems = np.array(list(map(_stem, table.cells(field))))
        if len(set(stems)) > 1:
            edges = edges[stems == _stem(image)]
    if not len(edges):
        raise ToolError(tr("The table has no box for {name}. Give the image's name.", name=_stem(image)))
    if not (edges[:, 2:] >= edges[:, :2]).all():
        raise ToolError(tr("A box lacks a value, or ends before it starts."))
    starts = np.floor(edges[:, :2])
    return [
        Window(*box) for box in np.hstack([starts, np.maximum(np.ceil(edges[:, 2:]), starts + 1)]).astype(int).tolist()
    ]


def box_reader(boxes: list[Window], searched: Window) -> Callable[[Window], np.ndarray]:
    """Gives 1 in the boxes and else 0, by windows of the `searched` part of the image."""

    def read(window: Window) -> np.ndarray:
        marks, place = np.zeros(window.shape, np.float32), window.moved(searched.top, searched.left)
        for box in filter(place.meets, boxes):
            marks[box.within(place).clipped(window.shape).key] = 1
        return marks

    return read
