"""Known classes from a raster or from features, and giving clusters their names."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING, Any

from qgis.core import QgsProcessingParameterField

from ...engine.messages import ToolError, tr
from ..framework import parameters as p
from ..framework.run import Run
from ..framework.tables import is_null

if TYPE_CHECKING:
    from ...engine.cluster import Model
    from ...engine.scene import Raster


def class_field(parent: str) -> p.Parameter:
    field = QgsProcessingParameterField("CLASS_FIELD", tr("Class field"), None, parent, optional=True)
    return p.helped(field, tr("Holds each feature's class. Unset, the field that is named like class or label."))


def naming_parameters(*, raster: bool) -> list[p.Parameter]:
    hint = tr("As in: 1=Forest; 2=Water; 3=Forest. Clusters of one name merge. The same seed gives the same numbers.")
    names = p.advanced(p.string("NAMES", tr("Names"), hint, lines=True))
    if not raster:
        return names
    hint = tr("Points or polygons with a class. Each cluster takes the name of the class that it meets most.")
    examples = p.features("EXAMPLES", tr("Examples of classes"), hint, p.SHAPES, optional=True)
    return [examples, *p.advanced(class_field("EXAMPLES")), *names]


def typed_names(run: Run) -> dict[int, str]:
    entries = run.settings.entries("NAMES", r"[,;\n](?=\s*\d+\s*=|\s*$)", r"(\d+)\s*=(.+)", "1=Forest; 2=Water")
    return {int(entry[1]): entry[2].strip() for entry in entries}


def named(run: Run, model: Model, raster: Raster | None = None) -> Model:
    """By what `naming_parameters` say. Typed names overrule examples."""
    names = {}
    if raster is not None and run.settings.given("EXAMPLES"):
        from ...engine.cluster.agreement import majority_classes

        names = majority_classes(model, raster.image, *known_classes(run, "EXAMPLES", raster), run.job.silent())
        if unnamed := [str(number) for number in range(1, model.count + 1) if number not in names]:
            run.warn(
                tr("No example lies in these clusters, which keep their numbers: {names}", names=", ".join(unnamed))
            )
    return model.named({**names, **typed_names(run)})


def known_classes(run: Run, name: str, raster: Raster) -> tuple[Any, dict[float, str]]:
    """A raster's source or a reader of the features' classes, and the names of its values."""
    from ...engine.raster.masks import class_burner
    from ...engine.tables.columns import clean

    if not run.inputs.is_vector(name):
        return run.inputs.source(name), {}
    field, layer, shapes = _field(run, name), run.inputs.vector(name), defaultdict(list)
    spelling: dict[str, str] = {}
    for feature in layer.features.getFeatures(run.inputs.request(name, run.inputs.raster("INPUT").crs)):
        value = None if is_null(feature[field]) else clean(feature[field])
        if value is not None and not feature.geometry().isEmpty():
            text = f"{value:g}" if isinstance(value, float) else str(value)
            shapes[spelling.setdefault(text.casefold(), text)].append(bytes(feature.geometry().asWkb()))
    names = sorted(shapes, key=lambda text: (len(text) * text.isdigit(), text.casefold()))
    reader = class_burner(raster.grid.part(raster.window), [shapes[each] for each in names])
    return reader, dict(enumerate(names, 1))


def _field(run: Run, name: str) -> str:
    from ...engine.tables.columns import is_label

    fields = run.inputs.vector(name).fields.names()
    own = [field for field in fields if field.lower() not in ("fid", "id")]
    chosen = run.settings.fields("CLASS_FIELD") or [field for field in own if is_label(field)] or own
    if len(chosen) != 1 or chosen[0] not in fields:
        raise ToolError(tr("Choose the class field among: {names}.", names=", ".join(fields)))
    return chosen[0]
