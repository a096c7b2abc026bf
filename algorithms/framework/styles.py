"""Layer styles as QML, so that a result is readable wherever it loads."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any
from xml.etree.ElementTree import Element, tostring

from qgis.core import Qgis

from ...engine.messages import tr

RAMP = ("#7e03a8", "#cc4778", "#f89540", "#f0f921")  # of Matplotlib's plasma: readable with any colour vision
CHIP = '<img width="256" src="data:image/jpeg;base64,{}">'
CHIP_EXPRESSION = "[% regexp_replace(chip, '[^A-Za-z0-9+/=]', '') %]"
STATUS_COLOURS = "CASE status WHEN 'confirmed' THEN '#00e5ff' WHEN 'rejected' THEN '#999999' ELSE '#ffe600' END"

Style = list[Element]


def _node(tag: str, *content: Element | str, **attributes: Any) -> Element:
    node = Element(tag, {key.replace("_", "-"): str(value) for key, value in attributes.items()})
    for part in content:
        if isinstance(part, str):
            node.text = part
        else:
            node.append(part)
    return node


def _option(value: Any, **name: str) -> Element:
    if isinstance(value, dict):
        return _node("Option", *(_option(item, name=key) for key, item in value.items()), type="Map", **name)
    if isinstance(value, list):
        return _node("Option", *map(_option, value), type="List", **name)
    return _node("Option", value=value, type="QString", **name)


def qml(style: Style) -> str:
    """A whole style document."""
    labelled = int(any(part.tag == "labeling" for part in style))
    return tostring(_node("qgis", *style, version="3.22.0", labelsEnabled=labelled), "unicode")


def qmd(title: str, settings: Mapping[str, str]) -> str:
    """Layer metadata that name the tool and its settings."""
    abstract = "\n".join(f"{key}={value}" for key, value in settings.items())
    return tostring(_node("qgis", _node("title", title), _node("abstract", abstract), version="3.22.0"), "unicode")


def _raster(kind: str, content: Element, **attributes: Any) -> Style:
    return [_node("pipe", _node("rasterrenderer", content, type=kind, band=1, opacity=1, alphaBand=-1, **attributes))]


def scores(low: float, high: float) -> Style:
    """Transparent up to `low`, brightest from `high`."""
    high = high if high > low else low + max(abs(low), 1) * 1e-3
    stops = [(low + (high - low) * step / 3, colour) for step, colour in enumerate(RAMP)]
    items = [_node("item", value=v, label=f"{v:.3g}", color=c, alpha=200 if v > low else 0) for v, c in stops]
    shader = _node("colorrampshader", *items, colorRampType="INTERPOLATED", minimumValue=low, maximumValue=high)
    return _raster(
        "singlebandpseudocolor", _node("rastershader", shader), classificationMin=low, classificationMax=high
    )


def classes(entries: Sequence[tuple[str, str]]) -> Style:
    """Values from 1 up, each with its colour and label. Other values are transparent."""
    items = [_node("paletteEntry", value=v, color=c, label=name, alpha=255) for v, (c, name) in enumerate(entries, 1)]
    return _raster("paletted", _node("colorPalette", *items))


def _symbol(shape: str, name: object, colour: str, *, hollow: bool = False, by: str = "") -> Element:
    """A symbol for a `shape`: "point", "line" or "polygon". The expression `by` overrides an outline's colour."""
    kind, layer = {
        "point": ("marker", "SimpleMarker"),
        "line": ("line", "SimpleLine"),
        "polygon": ("fill", "SimpleFill"),
    }[shape]
    properties = {"color": colour, "line_color": colour, "line_width": 0.6, "size": 2.6, "outline_color": "#333333"}
    if hollow:
        properties.update(color="0,0,0,0", outline_color=colour, outline_width=0.6, size=8)
    parts = [_option(properties)]
    if by:
        rule = {"type": "collection", "properties": {"outlineColor": {"active": "true", "type": 3, "expression": by}}}
        parts.append(_node("data_defined_properties", _option(rule)))
    return _node("symbol", _node("layer", *parts, **{"class": layer}), type=kind, name=name, alpha=1)


def outlines(shape: str, colour: str = "#ffe600", by: str = "") -> Style:
    return [_node("renderer-v2", _node("symbols", _symbol(shape, 0, colour, hollow=True, by=by)), type="singleSymbol")]


def coverage() -> Style:
    """Translucent, so that overlap darkens and gaps show."""
    return [_node("renderer-v2", _node("symbols", _symbol("polygon", 0, "0,114,178,40")), type="singleSymbol")]


def ranked(shape: str, by: str = "") -> Style:
    """Hollow, so that the target stays visible, and labelled by rank."""
    buffer = _node("text-buffer", bufferDraw=1, bufferSize=1, bufferColor="255,255,255,255", bufferSizeUnits="MM")
    text = _node("text-style", buffer, fieldName="rank", fontSize=11, fontWeight=75, textColor="0,0,0,255")
    placement = _node("placement", placement=0, dist=4 if shape == "point" else 1, distUnits="MM")
    return [*outlines(shape, by=by), _node("labeling", _node("settings", text, placement), type="simple")]


def reviewed(shape: str, fields: Sequence[str]) -> Style:
    """Ranked, coloured by status, with the chip as map tip and at the top of the form."""
    statuses = [{tr("Unreviewed"): "unreviewed"}, {tr("Confirmed"): "confirmed"}, {tr("Rejected"): "rejected"}]
    widget = _node("editWidget", _node("config", _option({"map": statuses})), type="ValueMap")
    shown = ["status", "note", *(name for name in fields if name not in ("status", "note", "chip"))]
    form = [_node("attributeEditorField", name=name, index=-1, showLabel=1) for name in shown]
    style = [*ranked(shape, STATUS_COLOURS), _node("fieldConfiguration", _node("field", widget, name="status"))]
    if "chip" in fields:
        form.insert(0, _chip_element())
        style.append(_node("mapTip", CHIP.format(CHIP_EXPRESSION)))
    return [*style, _node("editorlayout", "tablayout"), _node("attributeEditorForm", *form)]


def _chip_element() -> Element:
    """QGIS 4 runs no JavaScript in a form, and before 3.30 nothing else shows a field as a picture."""
    if Qgis.QGIS_VERSION_INT >= 33000:
        return _node("attributeEditorTextElement", CHIP.format(CHIP_EXPRESSION), name="chip", showLabel=0)
    picture = CHIP.format("' + encodeURI(expression.evaluate('chip')) + '")
    return _node(
        "attributeEditorHtmlElement", f"<script>document.write('{picture}')</script>", name="chip", showLabel=0
    )


def categories(shape: str, field: str, entries: Sequence[tuple[str, str]]) -> Style:
    """Values of `field` from 1 up, each with its colour and label."""
    listed = [_node("category", value=v, symbol=v, label=name, render="true") for v, (_, name) in enumerate(entries, 1)]
    symbols = [_symbol(shape, value, colour) for value, (colour, _) in enumerate(entries, 1)]
    return [
        _node(
            "renderer-v2",
            _node("categories", *listed),
            _node("symbols", *symbols),
            type="categorizedSymbol",
            attr=field,
        )
    ]


def graduated(shape: str, field: str, edges: Sequence[float]) -> Style:
    """Five classes of `field` between six `edges`, the highest brightest."""
    ranges = [
        _node("range", lower=low, upper=high, symbol=index, label=f"{low:.3g} - {high:.3g}", render="true")
        for index, (low, high) in enumerate(zip(edges, edges[1:]))
    ]
    symbols = [_symbol(shape, index, colour) for index, colour in enumerate(("#0d0887", *RAMP))]
    return [
        _node("renderer-v2", _node("ranges", *ranges), _node("symbols", *symbols), type="graduatedSymbol", attr=field)
    ]
