"""Layer styles, so that a result is readable wherever it loads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Callable

from qgis.core import (
    QgsCategorizedSymbolRenderer,
    QgsColorRampShader,
    QgsFillSymbol,
    QgsGraduatedSymbolRenderer,
    QgsLayerMetadata,
    QgsLineSymbol,
    QgsMarkerSymbol,
    QgsPalettedRasterRenderer,
    QgsPalLayerSettings,
    QgsProperty,
    QgsRasterRenderer,
    QgsRasterShader,
    QgsRendererCategory,
    QgsRendererRange,
    QgsRuleBasedLabeling,
    QgsSingleBandPseudoColorRenderer,
    QgsSingleSymbolRenderer,
    QgsSymbol,
    QgsTextBufferSettings,
    QgsTextFormat,
    QgsVectorLayer,
    QgsWkbTypes,
)
from qgis.PyQt.QtGui import QColor
from qgis.PyQt.QtXml import QDomDocument

RAMP = ("#7e03a8", "#cc4778", "#f89540", "#f0f921")  # of Matplotlib's plasma: readable with any colour vision
YELLOW = "#ffe600"
BEST = 20  # ranks whose labels always show
CLOSE_SCALE = 400  # from 1 to this on, the other labels show too

RasterStyle = Callable[[], QgsRasterRenderer]
VectorStyle = Callable[[QgsVectorLayer], None]
Legend = Sequence[tuple[str, str]]  # a colour and a label for each value from 1 up


def metadata(title: str, settings: Mapping[str, str]) -> QgsLayerMetadata:
    """Names the tool and its settings."""
    facts = QgsLayerMetadata()
    facts.setTitle(title)
    facts.setAbstract("\n".join(f"{key}={value}" for key, value in settings.items()))
    return facts


def as_xml(write: Callable[[Any, QDomDocument], object], inside: str = "") -> str:
    """A .qml or .qmd document. ``write(element, document)`` fills its root, or a child of that name."""
    document = QDomDocument()
    element = document.appendChild(document.createElement("qgis")).toElement()
    element.setAttribute("version", "3.22.0")
    write(element.appendChild(document.createElement(inside)).toElement() if inside else element, document)
    return document.toString()


def _colour(name: str, alpha: int = 255) -> QColor:
    colour = QColor(name)
    colour.setAlpha(alpha)
    return colour


def scores(low: float, high: float, *, see_through: bool = False) -> RasterStyle:
    """Transparent up to `low`, and brightest at `high`. If `see_through`, it clears beyond, so that targets show."""
    high = high if high > low else low + max(abs(low), 1) * 1e-3
    alphas = (0, 90, 130, 170) if see_through else (0, 200, 200, 200)
    stops = [(low + (high - low) * step / 3, _colour(*look)) for step, look in enumerate(zip(RAMP, alphas))]
    if see_through:
        stops.append((high + (high - low) / 4, _colour(RAMP[-1], 20)))

    def renderer() -> QgsRasterRenderer:
        ramp, shader = QgsColorRampShader(low, stops[-1][0]), QgsRasterShader()
        ramp.setColorRampItemList([ramp.ColorRampItem(value, colour, f"{value:.3g}") for value, colour in stops])
        shader.setRasterShaderFunction(ramp)
        result = QgsSingleBandPseudoColorRenderer(None, 1, shader)
        result.setClassificationMin(low)
        result.setClassificationMax(stops[-1][0])
        return result

    return renderer


def classes(legend: Legend) -> RasterStyle:
    """Values that are not in the legend are transparent."""
    entries = [(value, QColor(colour), label) for value, (colour, label) in enumerate(legend, 1)]
    return lambda: QgsPalettedRasterRenderer(None, 1, [QgsPalettedRasterRenderer.Class(*entry) for entry in entries])


def shape_of(kind: Any) -> str:
    """For a WKB type "point", "line" or "polygon"; empty for a table."""
    name = QgsWkbTypes.geometryDisplayString(QgsWkbTypes.geometryType(kind)).lower()
    return name if name in ("point", "line", "polygon") else ""


def symbol(layer: QgsVectorLayer, colour: str, **changes: object) -> QgsSymbol:
    kind = {"point": QgsMarkerSymbol, "line": QgsLineSymbol}.get(shape_of(layer.wkbType()), QgsFillSymbol)
    properties = {"color": colour, "size": 2.6, "outline_color": "#333333"}
    if kind is QgsLineSymbol:
        properties = {"line_color": colour, "line_width": 0.6}
    return kind.createSimple({key: str(value) for key, value in {**properties, **changes}.items()})


def ring(layer: QgsVectorLayer, colour: str, size: float = 8, width: float = 0.6, **changes: object) -> QgsSymbol:
    """Hollow, so that the target stays visible. Sizes are millimetres."""
    return symbol(layer, "0,0,0,0", outline_color=colour, outline_width=width, size=size, **changes)


def coverage(layer: QgsVectorLayer) -> None:
    """Faint, so that overlap darkens and gaps show."""
    layer.setRenderer(QgsSingleSymbolRenderer(symbol(layer, "0,114,178,22", outline_color="0,114,178,70")))


def label_best_first(layer: QgsVectorLayer, text: str, always: str) -> None:
    """Label with the expression `text`: the features that meet `always` at any scale, and the others from close by."""
    halo, look = QgsTextBufferSettings(), QgsTextFormat()
    halo.setEnabled(True)
    look.setBuffer(halo)
    look.setSize(10)
    root = QgsRuleBasedLabeling.Rule(None)
    for is_best, condition in ((True, always), (False, f"NOT ({always})")):
        label = QgsPalLayerSettings()
        label.setFormat(look)
        label.fieldName, label.isExpression, label.dist = text, True, 4 if shape_of(layer.wkbType()) == "point" else 1
        label.displayAll, label.priority = is_best, 10 if is_best else 0
        label.obstacleSettings().setIsObstacle(False)
        label.dataDefinedProperties().setProperty(label.Property.ZIndex, QgsProperty.fromExpression('-"rank"'))
        root.appendChild(QgsRuleBasedLabeling.Rule(label, 0, 0 if is_best else CLOSE_SCALE, condition))
    layer.setLabeling(QgsRuleBasedLabeling(root))
    layer.setLabelsEnabled(True)


def ranked(layer: QgsVectorLayer) -> None:
    layer.setRenderer(QgsSingleSymbolRenderer(ring(layer, YELLOW)))
    label_best_first(layer, '"rank"', f'"rank" <= {BEST}')


def categories(field: str, legend: Legend) -> VectorStyle:
    def style(layer: QgsVectorLayer) -> None:
        entries = [QgsRendererCategory(n, symbol(layer, colour), label) for n, (colour, label) in enumerate(legend, 1)]
        layer.setRenderer(QgsCategorizedSymbolRenderer(field, entries))

    return style


def graduated(field: str, edges: Sequence[float]) -> VectorStyle:
    """Five classes of `field` between six `edges`, the highest brightest."""

    def style(layer: QgsVectorLayer) -> None:
        ranges = [
            QgsRendererRange(low, high, symbol(layer, colour), f"{low:.3g} - {high:.3g}")
            for low, high, colour in zip(edges, edges[1:], ("#0d0887", *RAMP))
        ]
        layer.setRenderer(QgsGraduatedSymbolRenderer(field, ranges))

    return style
