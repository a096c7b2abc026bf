"""What all tools share."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any, ClassVar

from qgis.core import (
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProcessingException,
    QgsProcessingFeedback,
    QgsProcessingOutputNumber,
)
from qgis.PyQt.QtGui import QIcon

from ...engine.job import Job
from ...engine.messages import Cancelled, ToolError, tr
from . import inputs, requirements
from .destinations import Destinations
from .parameters import Parameter
from .run import Run
from .settings import Settings

ICONS = Path(__file__).parents[2] / "anomaly_provider" / "icons"


class Tool(QgsProcessingAlgorithm):
    """A subclass gives `displayName`, `shortHelpString`, `declare` and `work`."""

    NAME: ClassVar[str]
    GROUP: ClassVar[str]
    NEEDS: ClassVar[tuple[str, ...]] = ("numba", "cv2", "scipy")

    def declare(self) -> list[Parameter]:
        raise NotImplementedError

    def figures(self) -> dict[str, str]:
        """Names and labels of the numbers that the tool returns."""
        return {}

    def work(self, run: Run) -> None:
        raise NotImplementedError

    def normalised(self, parameters: dict[Any, Any]) -> dict[Any, Any]:
        """For a tool that takes a value in more than one place."""
        return parameters

    def name(self) -> str:
        return self.NAME

    def groupId(self) -> str:
        return self.GROUP

    def group(self) -> str:
        return self._group()[0]

    def tags(self) -> list[str]:
        return [self.NAME, *self._group()[1].split(",")]

    def _group(self) -> tuple[str, str]:
        return {
            "search": (tr("Anomaly search"), tr("anomaly,rescue,drone,person,target,thermal,hyperspectral")),
            "review": (tr("Review and hand over"), tr("rescue,review,marks,waypoints,GPX,brief")),
            "detectors": (tr("Other detectors"), tr("anomaly,outlier,density,infrared,hyperspectral")),
            "results": (tr("Prepare and evaluate"), tr("satellite,outline,accuracy,ROC,validity")),
            "rasterclusters": (tr("Cluster rasters"), tr("fuzzy,classification,unsupervised,land cover")),
            "tableclusters": (tr("Cluster tables"), tr("fuzzy,classification,unsupervised,attributes")),
            "similarity": (tr("Similarity"), tr("similar,match,rank,retrieval,neighbours")),
        }[self.GROUP]

    def icon(self) -> QIcon:
        return QIcon(self.svgIconPath())

    def svgIconPath(self) -> str:
        kind = "cluster" if "clusters" in self.GROUP else "similar" if self.GROUP == "similarity" else "anomaly"
        return str(ICONS / f"{kind}.svg")

    def shortDescription(self) -> str:
        return self.shortHelpString().split("\n")[0]

    def createInstance(self) -> Tool:
        return type(self)()

    def initAlgorithm(self, configuration: Any = None) -> None:
        for parameter in self.declare():
            self.addParameter(parameter)
        for name, label in self.figures().items():
            self.addOutput(QgsProcessingOutputNumber(name, label))

    def canExecute(self) -> tuple[bool, str]:
        problem = requirements.problem(self.NEEDS)
        return not problem, problem

    def checkParameterValues(self, parameters: dict[Any, Any], context: QgsProcessingContext) -> tuple[bool, str]:
        right, message = super().checkParameterValues(self.normalised(parameters), context)
        if right:
            return True, ""
        rasters = (parameters.get(each.name()) for each in self.parameterDefinitions() if each.type() == "raster")
        return False, next(filter(None, map(inputs.why_no_layer, rasters)), message)

    def prepareAlgorithm(self, parameters: dict[Any, Any], context: QgsProcessingContext, feedback: Any) -> bool:
        self._inputs = inputs.take_inputs(self, self.normalised(parameters), context)
        return True

    def processAlgorithm(
        self, parameters: dict[Any, Any], context: QgsProcessingContext, feedback: QgsProcessingFeedback | None
    ) -> dict[str, Any]:
        ready, problem = self.canExecute()
        if not ready:
            raise QgsProcessingException(problem)
        from ...engine.numerics.jit import announcing_compilation

        log = feedback or QgsProcessingFeedback()
        job = Job(lambda done: log.setProgress(100 * done), log.pushInfo, log.isCanceled)
        settings = Settings(self, self.normalised(parameters), context)
        first_use = tr("First use: compiling for this processor. This takes some seconds, once.")
        try:
            run = Run(settings, inputs.Inputs(settings, self._inputs), Destinations(settings), job, log.pushWarning)
            with announcing_compilation(lambda: job.on_note(first_use)), run.outputs.staging:
                run.outputs.reserve(run.inputs)
                self.work(run)
                job.check()
        except Cancelled:
            message = tr("Cancelled. No output was changed.")
        except MemoryError:
            message = tr("There is not enough memory. Close other programs, or choose a smaller area.")
        except (ToolError, OSError) as error:
            message = str(error)
        else:
            known = {name: value for name, value in run.figures.items() if value is not None and math.isfinite(value)}
            return {**dict.fromkeys(run.figures), **known, **run.outputs.sources}
        raise QgsProcessingException(message)
