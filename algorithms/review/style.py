"""How a layer of detections looks, on the map and in its form."""

from __future__ import annotations

import qgis.core
from qgis.core import (
    QgsAttributeEditorField,
    QgsAttributeEditorHtmlElement,
    QgsEditorWidgetSetup,
    QgsFeatureRequest,
    QgsRuleBasedRenderer,
    QgsVectorLayer,
)

from ...engine.messages import tr
from ...engine.review.marks import status_labels
from ..framework import styles
from ..framework.styling import ON_TOP

CHIP = '<img width="256" src="data:image/jpeg;base64,{}">'
CHIP_EXPRESSION = "[% regexp_replace(chip, '[^A-Za-z0-9+/=]', '') %]"
HIDDEN = ("chip", "identity", "search")  # fields for programs


def reviewed(layer: QgsVectorLayer) -> None:
    """Rings by status and rank with the best on top, and a form that starts with the picture and the mark."""
    labels, root = status_labels(), QgsRuleBasedRenderer.Rule(None)
    best, waiting = f'"rank" <= {styles.BEST}', "coalesce(status, '') NOT IN ('confirmed', 'rejected')"
    for label, condition, symbol in (
        (labels["confirmed"], "status = 'confirmed'", styles.ring(layer, "#00e5ff", 10, 1.1, name="diamond")),
        (tr("Best {count}", count=styles.BEST), f"{waiting} AND {best}", styles.ring(layer, styles.YELLOW, 8, 0.7)),
        (labels["unreviewed"], f"{waiting} AND NOT {best}", styles.ring(layer, "255,150,0,190", 4.5, 0.3)),
        (labels["rejected"], "status = 'rejected'", styles.ring(layer, "150,150,150,190", 3, 0.25, name="square")),
    ):
        root.appendChild(QgsRuleBasedRenderer.Rule(symbol, 0, 0, condition, label))
    renderer = QgsRuleBasedRenderer(root)
    renderer.setOrderBy(QgsFeatureRequest.OrderBy([QgsFeatureRequest.OrderByClause('"rank"', False)]))
    renderer.setOrderByEnabled(True)
    layer.setRenderer(renderer)
    styles.label_best_first(
        layer, """if(status = 'confirmed', id, "rank")""", f"status = 'confirmed' OR ({waiting} AND {best})"
    )
    layer.setDisplayExpression("""concat("rank", '. ', id)""")
    layer.setCustomProperty(ON_TOP, True)
    _arrange_form(layer)


def _arrange_form(layer: QgsVectorLayer) -> None:
    fields, form = layer.fields(), layer.editFormConfig()
    choices = [{label: status} for status, label in status_labels().items()]
    layer.setEditorWidgetSetup(fields.indexOf("status"), QgsEditorWidgetSetup("ValueMap", {"map": choices}))
    form.setLayout(form.EditorLayout.TabLayout)
    root = form.invisibleRootContainer()
    root.clear()
    if "chip" in fields.names():
        root.addChildElement(_chip_element(root))
        layer.setMapTipTemplate(CHIP.format(CHIP_EXPRESSION))
    for name in dict.fromkeys(["status", "note", *fields.names()]):
        if name not in HIDDEN:
            root.addChildElement(QgsAttributeEditorField(name, fields.indexOf(name), root))
    layer.setEditFormConfig(form)


def _chip_element(parent: object) -> object:
    """QGIS 4 runs no JavaScript in a form, and before 3.30 nothing else shows a field as a picture."""
    if hasattr(qgis.core, "QgsAttributeEditorTextElement"):
        element = qgis.core.QgsAttributeEditorTextElement("chip", parent)
        element.setText(CHIP.format(CHIP_EXPRESSION))
    else:
        element = QgsAttributeEditorHtmlElement("chip", parent)
        picture = CHIP.format("' + encodeURI(expression.evaluate('chip')) + '")
        element.setHtmlCode(f"<script>document.write('{picture}')</script>")
    element.setShowLabel(False)
    return element
