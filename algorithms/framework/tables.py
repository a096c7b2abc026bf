"""The features of a layer as columns, and the same features written back with more."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from statistics import median_high
from typing import Any

from qgis.core import QgsFeatureRequest, QgsField, QgsFields, QgsVectorLayer
from qgis.PyQt.QtCore import QDate, QDateTime, QTime, QVariant

from ...engine.messages import ToolError, tr
from . import outputs, styles
from .inputs import VectorInput, open_vector
from .run import Run

MOST_CELLS = 50_000_000
FIRST_ROWS = 200  # that decide where the header is
TEXT_FORMATS = ("CSV", "XLSX", "ODS", "XLS")
UNNAMED = re.compile(r"\s*|field_?\d+", re.I)
PLAIN = (str, int, float, bool, type(None))


class Features:
    """All rows of the feature source `name` but the empty ones, in their order. `table` holds their columns."""

    def __init__(self, run: Run, name: str = "INPUT") -> None:
        from ...engine.tables import columns
        from ...engine.tables.table import Table

        self._run, layer = run, run.inputs.vector(name)
        self.kind, self.crs = layer.geometry_type, layer.crs
        if layer.count * len(layer.fields) > MOST_CELLS:
            raise ToolError(tr("The table has more than {most:,} cells. Use a part of it.", most=MOST_CELLS))
        self.fields, features = _fields_and_features(layer)
        self.rows, self.geometries, self.ids = [], [], []
        for count, (number, feature) in enumerate(features):
            if not count % 5000:
                run.job.check()
            row, geometry = feature.attributes(), feature.geometry() if feature.hasGeometry() else None
            if geometry is not None or any(
                cell.strip() if isinstance(cell, str) else not is_null(cell) for cell in row
            ):
                self.rows.append(row)
                self.geometries.append(geometry)
                self.ids.append(number)
        if not self.rows:
            raise ToolError(tr("{name} has no rows.", name=run.settings.label(name)))
        self._flatten_nested_fields()
        cells = [_cleaned(column) for column in zip(*self.rows)]
        if not self.shape and any(str(column[-1]).lower() in columns.TOTALS for column in cells[:2]):
            raise ToolError(tr("The last row is a total. Remove it, or it would count as data."))
        dated = [f.name().strip() for f in self.fields if f.isDateOrTime() and f.typeName().lower() != "time"]
        self.table = Table(self.fields.names(), cells, dated)

    def _flatten_nested_fields(self) -> None:
        """Lists and objects become JSON text, which every format holds."""
        fields = QgsFields()
        for index, field in enumerate(self.fields):
            if nested := re.search("json|list|map", field.typeName(), re.I):
                for row in self.rows:
                    if not is_null(row[index]) and not isinstance(row[index], str):
                        row[index] = json.dumps(row[index], ensure_ascii=False, default=_plain)
            fields.append(QgsField(field.name(), outputs.FIELD_TYPES[str]) if nested else field)
        self.fields = fields

    def added_name(self, column: str) -> str:
        """What an added column is called: an input field of its name is never overwritten."""
        return outputs.make_fields({column: int}, self.fields).names()[-1]

    def write(
        self, name: str, added: Mapping[str, tuple[type, Sequence[Any]]], style: styles.VectorStyle | None = None
    ) -> None:
        """Write the rows with `added` columns, each a type and values. NaN becomes NULL."""
        fields = outputs.make_fields({column: kind for column, (kind, _) in added.items()}, self.fields)
        extras = zip(*([None if value != value else value for value in values] for _, values in added.values()))
        rows = ((geometry, [*row, *extra]) for geometry, row, extra in zip(self.geometries, self.rows, extras))
        outputs.write_features(
            self._run, name, fields, rows, self.kind, self.crs, style if self.shape else None, copied=len(self.fields)
        )

    @property
    def shape(self) -> str:
        return styles.shape_of(self.kind)


def is_null(cell: Any) -> bool:
    return cell is None or (isinstance(cell, (QVariant, QDate, QDateTime, QTime)) and cell.isNull())


def _plain(cell: Any) -> Any:
    """Dates as days, times of day as seconds."""
    if is_null(cell):
        return None
    if isinstance(cell, QDateTime):
        return cell.toMSecsSinceEpoch() / 86_400_000
    if isinstance(cell, QDate):
        return QDate(1970, 1, 1).daysTo(cell)
    return cell.msecsSinceStartOfDay() / 1000 if isinstance(cell, QTime) else str(cell)


def _cleaned(cells: Sequence[Any]) -> list[Any]:
    from ...engine.tables.columns import clean

    return [clean(cell if type(cell) in PLAIN else _plain(cell)) for cell in cells]


def _fields_and_features(layer: VectorInput) -> tuple[QgsFields, Iterable[tuple[int, Any]]]:
    """With each feature its id. A text table's header is looked for anew, since GDAL goes by the first line alone."""
    from ...engine.tables.headers import find_header

    features = ((feature.id(), feature) for feature in layer.features.getFeatures(QgsFeatureRequest()))
    if layer.storage not in TEXT_FORMATS or "HEADERS=" in layer.source.upper():
        return layer.fields, features
    source = "|".join(part for part in layer.source.split("|") if not part.startswith("subset="))
    whole, offset = _reopened(source, layer), _title_bytes(layer)
    below_title = _reopened(f"CSV:/vsisubfile/{offset}_0,{layer.file}|option:HEADERS=NO", layer) if offset else None
    text = below_title if below_title and _usual_width(below_title) > _usual_width(whole) else whole
    names = [None if UNNAMED.fullmatch(name) else name for name in text.fields().names()]
    first = list(islice(text.getFeatures(), FIRST_ROWS))
    rows = [_cleaned(names)] * any(names) + [_cleaned(feature.attributes()) for feature in first]
    rows[:1] = [[None if UNNAMED.fullmatch(str(cell)) else cell for cell in row] for row in rows[:1]]  # once converted
    header = find_header(rows, any(names)) if rows else 0
    if text is whole and header == (0 if any(names) else None):
        return layer.fields, features
    if header is None:
        text = _reopened(f"{source}|option:HEADERS={'NO' if layer.storage == 'CSV' else 'DISABLE'}", layer)
        fields, last_skipped = text.fields(), -1
    else:
        heading = first[header - any(names)]
        fields, last_skipped = outputs.make_fields({}), heading.id()
        for number, cell in enumerate(_cleaned(heading.attributes()), 1):
            title = f"field_{number}" if cell is None else f"{cell:g}" if isinstance(cell, float) else str(cell)
            fields = outputs.make_fields({title: str}, fields)
    everything = list(text.getFeatures())
    shift = max(whole.allFeatureIds(), default=0) - max((feature.id() for feature in everything), default=0)
    chosen = None if layer.count == whole.featureCount() else {number for number, _ in features}
    kept = ((feature.id() + shift, feature) for feature in everything if feature.id() > last_skipped)
    return fields, ((number, feature) for number, feature in kept if chosen is None or number in chosen)


def _reopened(source: str, like: VectorInput) -> QgsVectorLayer:
    layer = open_vector(source)
    layer.setProviderEncoding(like.encoding)
    return layer


def _usual_width(layer: QgsVectorLayer) -> int:
    rows = (_cleaned(feature.attributes()) for feature in islice(layer.getFeatures(), FIRST_ROWS))
    return median_high([sum(cell is not None for cell in row) for row in rows] or [0])


def _title_bytes(layer: VectorInput) -> int:
    """Where the first line starts that is about as wide as the table. GDAL cuts all rows to the very first's width."""
    from ...engine.tables.headers import TITLE_LINES

    if layer.storage != "CSV" or not os.path.isfile(layer.file):
        return 0
    with open(layer.file, "rb") as file:
        lines = list(islice(file, TITLE_LINES))
    counts = [len(re.findall(rb"[,;\t]", line)) + 1 for line in lines]
    wider = (index for index, count in enumerate(counts) if count > counts[0] and count >= max(counts) / 2)
    return sum(map(len, lines[: next(wider, 0)]))
