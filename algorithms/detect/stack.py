"""Joining the bands of a satellite product."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterRasterDestination

from ...engine.messages import ToolError, tr
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run


class StackBands(Tool):
    NAME, GROUP = "stackbands", "results"

    def displayName(self) -> str:
        return tr("Open a satellite product")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this first for a Landsat or Sentinel-2 download, which has one file for each band.\n"
            "It joins all bands on the finest grid in a small VRT file that every tool reads. "
            "To leave out clouds, give that file as the exclusion mask too."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.file_or_folder(
                "INPUT", tr("Product"), tr("The .zip, .tar or .tar.gz, the unpacked folder, or any one file in it.")
            ),
            p.helped(
                _VrtDestination("OUTPUT", tr("Stacked bands")), tr("Refers to the product's files, so keep them.")
            ),
        ]

    def work(self, run: Run) -> None:
        from ...engine.raster.products import stack_product

        if not run.outputs.files["OUTPUT"].lower().endswith(".vrt"):
            raise ToolError(tr("The output must be a .vrt file."))
        run.job.on_note(
            ", ".join(stack_product(run.settings.path("INPUT"), run.outputs.files["OUTPUT"], run.outputs.staging))
        )


class _VrtDestination(QgsProcessingParameterRasterDestination):
    def clone(self) -> _VrtDestination:
        return p.helped(_VrtDestination(self.name(), self.description()), self.help())

    def defaultFileExtension(self) -> str:
        return "vrt"

    def supportedOutputRasterLayerExtensions(self) -> list[str]:
        return ["vrt"]

    def supportedOutputRasterLayerFormatAndExtensions(self) -> list[tuple[str, str]]:
        return [("VRT", "vrt")]

    def isSupportedOutputValue(self, *_: object) -> tuple[bool, str]:
        return True, ""
