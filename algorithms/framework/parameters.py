"""Short ways to declare parameters, each with its help."""

from __future__ import annotations

import os
from collections.abc import Mapping
from typing import Any

from qgis.core import (
    QgsProcessing,
    QgsProcessingParameterBand,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterEnum,
    QgsProcessingParameterFeatureSink,
    QgsProcessingParameterFeatureSource,
    QgsProcessingParameterField,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterRasterDestination,
    QgsProcessingParameterRasterLayer,
    QgsProcessingParameterString,
)
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ...engine.messages import tr

TABLE = QgsProcessing.SourceType.TypeVector
POLYGONS = QgsProcessing.SourceType.TypeVectorPolygon
POINTS = QgsProcessing.SourceType.TypeVectorPoint
SHAPES = QgsProcessing.SourceType.TypeVectorAnyGeometry


def helped(parameter: Parameter, hint: str) -> Parameter:
    parameter.setHelp(hint)
    return parameter


def advanced(*parameters: Parameter) -> list[Parameter]:
    for parameter in parameters:
        parameter.setFlags(parameter.flags() | Parameter.Flag.FlagAdvanced)
    return list(parameters)


def raster(name: str, label: str, hint: str, *, optional: bool = False) -> Parameter:
    return helped(QgsProcessingParameterRasterLayer(name, label, optional=optional), hint)


def features(name: str, label: str, hint: str, kind: Any = TABLE, *, optional: bool = False) -> Parameter:
    return helped(QgsProcessingParameterFeatureSource(name, label, [kind], optional=optional), hint)


def fields(name: str, label: str, hint: str, *, many: bool = True, optional: bool = True) -> Parameter:
    return helped(QgsProcessingParameterField(name, label, None, "INPUT", allowMultiple=many, optional=optional), hint)


def number(
    name: str, label: str, hint: str, *, default: float | None, minimum: float = 0, maximum: float = 1e300
) -> Parameter:
    """A real number; optional if it has no default."""
    kind, optional = QgsProcessingParameterNumber.Type.Double, default is None
    return helped(QgsProcessingParameterNumber(name, label, kind, default, optional, minimum, maximum), hint)


def integer(name: str, label: str, hint: str, *, default: int, minimum: int = 0, maximum: int = 2**31 - 1) -> Parameter:
    kind = QgsProcessingParameterNumber.Type.Integer
    return helped(QgsProcessingParameterNumber(name, label, kind, default, False, minimum, maximum), hint)


def choice(name: str, label: str, hint: str, options: Mapping[str, str]) -> Parameter:
    """One of `options`, which map the engine's keys to labels. Models hold the position, so append only."""
    parameter = QgsProcessingParameterEnum(name, label, list(options.values()), defaultValue=0)
    parameter.setMetadata({"keys": list(options)})
    return helped(parameter, hint)


def boolean(name: str, label: str, hint: str, *, default: bool = False) -> Parameter:
    return helped(QgsProcessingParameterBoolean(name, label, default), hint)


def string(name: str, label: str, hint: str, *, lines: bool = False) -> Parameter:
    return helped(QgsProcessingParameterString(name, label, multiLine=lines, optional=True), hint)


def file(name: str, label: str, hint: str, *, folder: bool = False, optional: bool = False) -> Parameter:
    kind = QgsProcessingParameterFile.Behavior.Folder if folder else QgsProcessingParameterFile.Behavior.File
    return helped(QgsProcessingParameterFile(name, label, kind, optional=optional), hint)


class _FileOrFolder(QgsProcessingParameterFile):
    def clone(self) -> _FileOrFolder:
        return helped(_FileOrFolder(self.name(), self.description()), self.help())

    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        return (isinstance(value, str) and os.path.isdir(value)) or super().checkValueIsAcceptable(value, context)


def file_or_folder(name: str, label: str, hint: str) -> Parameter:
    """The dialog's button picks a file; a folder can be typed, or given by a script."""
    return helped(_FileOrFolder(name, label), hint)


def raster_output(name: str, label: str, hint: str, *, optional: bool = True, shown: bool = False) -> Parameter:
    """An optional output is made only on request, unless it is `shown`."""
    return helped(QgsProcessingParameterRasterDestination(name, label, None, optional, shown or not optional), hint)


def feature_output(
    name: str, label: str, hint: str, kind: Any, *, optional: bool = True, shown: bool = False
) -> Parameter:
    return helped(QgsProcessingParameterFeatureSink(name, label, kind, None, optional, shown or not optional), hint)


def file_output(
    name: str, label: str, hint: str, kind: str, *, optional: bool = True, shown: bool = False
) -> Parameter:
    pattern = f"{kind.upper()} (*.{kind})"
    return helped(
        QgsProcessingParameterFileDestination(name, label, pattern, None, optional, shown or not optional), hint
    )


def seed() -> Parameter:
    return integer("SEED", tr("Random seed"), tr("The same seed gives the same result."), default=0)


def gpu(hint: str) -> Parameter:
    return boolean("GPU", tr("Use the GPU"), tr("Needs an NVIDIA card and CuPy.") + " " + hint)


def image(*, optional: bool = False) -> Parameter:
    return raster(
        "INPUT", tr("Image"), tr("A photo, orthomosaic, satellite scene or cube that GDAL can read."), optional=optional
    )


def table() -> Parameter:
    return features("INPUT", tr("Table or layer"), tr("Any vector layer or table, such as a CSV file."))


def numeric_fields() -> Parameter:
    return fields("FIELDS", tr("Fields"), tr("Empty takes all fields that hold numbers, but identifiers and labels."))


def band() -> Parameter:
    return helped(
        QgsProcessingParameterBand("BAND", tr("Band"), 1, "INPUT", True), tr("The band that holds the scores.")
    )


def area() -> Parameter:
    return features(
        "AREA", tr("Area"), tr("Only what lies in these polygons is used. Any CRS."), POLYGONS, optional=True
    )


def pixel_choice() -> list[Parameter]:
    """Which pixels and bands of the image `Run.raster` reads."""
    bands = QgsProcessingParameterBand("BANDS", tr("Bands"), None, "INPUT", optional=True, allowMultiple=True)
    presets = {
        "auto": tr("By the mask's name"),
        "nonzero": tr("Every value but 0"),
        "landsat": tr("Clouds and shadows of Landsat QA_PIXEL"),
        "sentinel2": tr("Clouds and shadows of Sentinel-2 SCL"),
        "hls": tr("Clouds and shadows of HLS Fmask"),
    }
    return [
        area(),
        *advanced(
            helped(bands, tr("Empty takes all bands but alpha, quality layers and bad bands.")),
            raster(
                "EXCLUDE", tr("Exclusion mask"), tr("Pixels to leave out, such as clouds. Any grid."), optional=True
            ),
            choice(
                "EXCLUDE_PRESET",
                tr("Excluded values"),
                tr("By default a file or band named QA_PIXEL or SCL is read as such; otherwise all but 0 is excluded."),
                presets,
            ),
        ),
    ]
