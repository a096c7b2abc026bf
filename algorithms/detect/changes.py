"""What appeared or vanished."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework.run import Run
from .base import Detector

if TYPE_CHECKING:
    from ...engine.detect.result import DetectionResult
    from ...engine.scene import Raster


class FindChanges(Detector):
    NAME, GROUP = "findchanges", "search"

    def displayName(self) -> str:
        return tr("Find changes")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to find what appeared or vanished between two images of one place.\n"
            "They may differ in grid, bands and light, and need not fit exactly. Unchanged ground scores near 1."
        )

    def own_parameters(self) -> list[p.Parameter]:
        return [
            p.raster("BEFORE", tr("Earlier image"), tr("Unless both are georeferenced, their content aligns them."))
        ]

    def detect(self, run: Run, raster: Raster, **common: Any) -> DetectionResult:
        from ...api.targets import find_changes
        from ...engine.change.registration import reading_for

        reading = reading_for(run.inputs.raster("BEFORE").source, raster, run.inputs.crs("BEFORE"))
        before = run.inputs.open_raster(
            run.job.silent(), "BEFORE", **{"bands": (), "exclude": None, "area": None, **reading}
        )
        return find_changes(raster, before, **common)
