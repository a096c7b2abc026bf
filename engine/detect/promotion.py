"""Raising the scores of what has the colours that a team was told."""

from __future__ import annotations

from collections.abc import Sequence

import cv2

from ..image import Image
from ..job import Job
from ..messages import tr
from ..numerics.planes import Plane
from ..people.colours import PROMOTION, ColourMatch, Shade
from ..tiles import Window
from .describe import Display


def promote_colours(scores: Plane, image: Image, shades: Sequence[Shade], job: Job) -> None:
    """Multiply `scores` in place. None falls, and a colour counts only as far as a pixel's neighbours share it."""
    if image.bands < 3:
        job.on_note(tr("The image has no colours, so none is favoured."))
        return
    display, match = Display(image), ColourMatch(shades)
    gains = 1 + PROMOTION * match.table_for(display(display.image.float_sample()))

    def promote(window: Window) -> None:
        padded = window.grown(1).clipped(image.shape)
        colours = cv2.blur(display(display.image.floats(padded)), (3, 3))
        scores[window.key] = scores[window.key] * gains[match.cell(colours)][window.within(padded).key]

    job.run(promote, job.tiles(image.shape, 3))
