"""Learning from a review."""

from __future__ import annotations

from ...engine.messages import ToolError, tr
from ...engine.review.marks import Hit, is_marked, status_of
from ..framework import outputs
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from .hits import GEOMETRY, NUMBERS, detections_parameter, input_hits
from .layer import earlier_hits, network_parameter
from .style import reviewed


class Rerank(Tool):
    NAME, GROUP = "rerank", "review"

    def displayName(self) -> str:
        return tr("More like the confirmed")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this once a detection is confirmed: the unreviewed ones that look like it come next.\n"
            "Reviewed detections keep their ranks. Rejections alone change nothing."
        )

    def declare(self) -> list[p.Parameter]:
        hint = tr("The same detections, with new ranks for the unreviewed.")
        return [
            detections_parameter(),
            *p.advanced(network_parameter()),
            p.feature_output("OUTPUT", tr("Detections"), hint, p.SHAPES, optional=False),
        ]

    def work(self, run: Run) -> None:
        from ...engine.review.learning import has_confirmed, rerank

        layer, hits = run.inputs.vector("INPUT"), input_hits(run)
        old, user_fields = earlier_hits(run, "OUTPUT", NUMBERS, layer.geometry_type, layer.crs)
        users = [field.name() for field in user_fields]
        if {_mark(hit, users) for hit in old if is_marked(hit, users)} - {_mark(hit, users) for hit in hits}:
            raise ToolError(tr("The output holds reviewed detections that cannot stay in it. Choose another name."))
        if not has_confirmed(hits):
            run.job.on_note(tr("No detection is confirmed, so the order stays."))
        names = layer.fields.names()
        ranked = rerank(hits, network=run.settings.boolean("NETWORK"), job=run.job)
        rows = ((hit[GEOMETRY], [hit.get(name) for name in names]) for hit in ranked)
        key = "fid" if names[0] == "fid" else ""
        outputs.write_features(run, "OUTPUT", layer.fields, rows, layer.geometry_type, layer.crs, reviewed, key=key)


def _mark(hit: Hit, user_fields: list[str]) -> tuple[object, ...]:
    return hit.get("px"), hit.get("py"), status_of(hit), *(str(hit.get(name)) for name in ("note", *user_fields))
