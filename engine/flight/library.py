"""A flight's frames as the cache holds them: what is too large to keep in memory for every frame."""

from __future__ import annotations

import cv2
import numpy as np

from ..job import Job
from ..messages import ToolError, tr
from .frames import Frame
from .picture import Picture
from .records import PROBLEM
from .search import search_task
from .sources import stills, video
from .store import Store


class Library(Store):
    def array(self, frame: Frame, name: str) -> np.ndarray | None:
        """One of the frame's arrays, if its search made it."""
        with self.opened(frame.task) as arrays:
            if arrays is not None:
                return arrays.get(frame.prefix + name)
        self.save(frame.task, found := search_task(frame.task))  # someone has emptied the cache
        if frame.prefix + "record" not in found:
            raise ToolError(tr("Cannot read {path}: {cause}", path=frame.label, cause=found.get(PROBLEM)))
        return found.get(frame.prefix + name)

    def pixels(self, frame: Frame) -> np.ndarray:
        """A video frame's BGR pixels."""
        if (jpeg := self.array(frame, "pixels")) is None:
            return video.read_frame(frame.path, frame.record.seconds or 0)
        return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)

    def picture(self, frame: Frame, job: Job) -> Picture:
        """The frame read again, as it was searched."""
        if frame.record.number is None:
            return stills.picture_of(frame.task, job)
        return video.picture_of(frame.task, self.pixels(frame), frame.camera, job)
