"""Similarity of features by their attributes."""

from __future__ import annotations

from typing import Any

from qgis.core import QgsGeometry, QgsWkbTypes

from ...engine.messages import tr
from ..framework import outputs, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Features


def field_parameters() -> list[p.Parameter]:
    by_type = tr(
        "If all three lists are empty, text is nominal, numbers and dates are numeric, "
        "and identifiers and labels are left out."
    )
    order = tr("For ordinal text, as in: risk: low < medium < high; size: S < M < L")
    return p.advanced(
        p.fields("NOMINAL", tr("Nominal fields"), by_type),
        p.fields("ORDINAL", tr("Ordinal fields"), by_type),
        p.fields("NUMERIC", tr("Numeric fields"), by_type),
        p.string("LEVELS", tr("Order of levels"), order, lines=True),
    )


def _measure_parameters() -> list[p.Parameter]:
    measures = {"msm": tr("MSM: rare shared values count most"), "gower": "Gower", "meanp": "Mean-P"}
    return [
        p.choice(
            "MEASURE", tr("Measure"), tr("Gower and Mean-P are often better at finding the same class."), measures
        ),
        *field_parameters(),
        *p.advanced(
            p.string(
                "WEIGHTS", tr("Field weights"), tr("For Gower and Mean-P, as in: depth: 2; cover: 0.5"), lines=True
            ),
            p.integer(
                "MIN_FIELDS",
                tr("Least shared fields"),
                tr("Pairs with fewer values in common get no similarity."),
                default=1,
                minimum=1,
            ),
        ),
    ]


def field_options(run: Run) -> dict[str, Any]:
    """What `field_parameters` say, as keywords of the Python API."""
    settings = run.settings
    levels = settings.entries("LEVELS", "[;\n]", r"(.+?)[:=](.+)", "risk: low < medium < high")
    kinds = {kind: settings.fields(kind.upper()) for kind in ("nominal", "ordinal", "numeric")}
    return {**kinds, "levels": {entry[1]: entry[2].strip() for entry in levels}}


def _measure_options(run: Run) -> dict[str, Any]:
    entries = run.settings.entries("WEIGHTS", "[;\n]", r"(.+?)[:=]\s*(-?\d*[.,]?\d+)", "depth: 2; cover: 0.5")
    weights = {entry[1]: float(entry[2].replace(",", ".")) for entry in entries}
    return {
        "measure": run.settings.choice("MEASURE"),
        "min_fields": run.settings.integer("MIN_FIELDS"),
        "weights": weights,
        **field_options(run),
    }


class Msm(Tool):
    NAME, GROUP, NEEDS = "msm", "similarity", ("numba",)

    def displayName(self) -> str:
        return tr("Rank features by similarity (MSM)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to find the features most like a few that you pick, by text and number fields together.\n"
            "Under MSM two features are similar if a random pair from the input would seldom agree as well. "
            "A missing value skips its field for that pair."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.table(),
            p.features(
                "REFERENCE",
                tr("Reference features"),
                tr("What to resemble: a selection, or a layer with the same fields."),
            ),
            *_measure_parameters(),
            *p.advanced(
                p.boolean("MEAN", tr("Resemble all references"), tr("Take the mean score instead of the best.")),
                p.boolean("EXPLAIN", tr("Add each field's contribution"), tr("Shows why a feature has its rank.")),
            ),
            p.feature_output(
                "OUTPUT", tr("Ranked features"), tr("The input with similarity and rank."), p.TABLE, optional=False
            ),
        ]

    def work(self, run: Run) -> None:
        import numpy as np

        from ...api.similarity import msm

        rows, reference = Features(run), Features(run, "REFERENCE")
        ranking = msm(
            rows.table,
            reference.table,
            mean=run.settings.boolean("MEAN"),
            job=run.job.part(0.3, 0.7),
            **_measure_options(run),
        )
        added: dict[str, tuple[type, Any]] = {
            "similarity": (float, ranking.similarity.tolist()),
            "rank": (int, ranking.rank.tolist()),
            "score": (float, ranking.score.tolist()),
            "match_id": (
                int,
                [reference.ids[match] if used else None for match, used in zip(ranking.match.tolist(), ranking.used)],
            ),
            "n_used": (int, ranking.used.tolist()),
        }
        if run.settings.boolean("EXPLAIN"):
            added.update({f"c_{name}": (float, terms.tolist()) for name, terms in ranking.contributions.items()})
        edges = np.percentile(np.nan_to_num(ranking.similarity), [0, 50, 75, 90, 98, 100]).tolist()
        rows.write("OUTPUT", added, styles.graduated(rows.added_name("similarity"), edges))


class MsmNeighbours(Tool):
    NAME, GROUP, NEEDS = "msmneighbours", "similarity", ("numba",)

    def displayName(self) -> str:
        return tr("Most similar neighbours (MSM)")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to list, for every feature, the others that are most like it.\n"
            "All pairs are compared, so time grows with the square of the rows."
        )

    def declare(self) -> list[p.Parameter]:
        return [
            p.table(),
            p.integer(
                "K", tr("Neighbours"), tr("How many to list for each feature."), default=5, minimum=1, maximum=100
            ),
            *_measure_parameters(),
            p.feature_output(
                "OUTPUT",
                tr("Similar pairs"),
                tr("Feature ids, joined by lines if the input has geometry."),
                p.TABLE,
                optional=False,
            ),
        ]

    def work(self, run: Run) -> None:
        import numpy as np

        from ...api.similarity import msm_neighbours

        table = Features(run)
        others, similarity = msm_neighbours(
            table.table, run.settings.integer("K"), job=run.job.part(0.1, 0.9), **_measure_options(run)
        )
        centres = [
            None if shape is None or shape.isEmpty() else shape.centroid().asPoint() for shape in table.geometries
        ]

        def line(a: int, b: int) -> QgsGeometry | None:
            return (
                None
                if centres[a] is None or centres[b] is None
                else QgsGeometry.fromPolylineXY([centres[a], centres[b]])
            )

        rows = (
            (line(row, other), [table.ids[row], table.ids[other], rank, value])
            for row in range(len(others))
            for rank, (other, value) in enumerate(zip(others[row].tolist(), similarity[row].tolist()), 1)
            if value == value
        )
        fields = outputs.make_fields({"source_id": int, "neighbour": int, "rank": int, "similarity": float})
        style = styles.graduated("similarity", np.percentile(np.nan_to_num(similarity), range(0, 101, 20)).tolist())
        kind = QgsWkbTypes.Type.LineString if table.shape else outputs.NO_GEOMETRY
        outputs.write_features(run, "OUTPUT", fields, rows, kind, table.crs, style if table.shape else None)
