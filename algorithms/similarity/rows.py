"""Similarity of features by their attributes."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from qgis.core import QgsGeometry, QgsWkbTypes

from ...engine.messages import ToolError, tr
from ..framework import outputs, styles
from ..framework import parameters as p
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Table

if TYPE_CHECKING:
    import numpy as np

    from ...engine.similarity.rows import Population

KINDS = ("nominal", "ordinal", "numeric")


def _measure_parameters() -> list[p.Parameter]:
    measures = {"msm": tr("MSM: rare shared values count most"), "gower": "Gower", "meanp": "Mean-P"}
    by_type = tr(
        "If all three lists are empty, text is nominal, numbers and dates are numeric, "
        "and identifiers and labels are left out."
    )
    return [
        p.choice(
            "MEASURE", tr("Measure"), tr("Gower and Mean-P are often better at finding the same class."), measures
        ),
        *p.advanced(
            p.fields("NOMINAL", tr("Nominal fields"), by_type),
            p.fields("ORDINAL", tr("Ordinal fields"), by_type),
            p.fields("NUMERIC", tr("Numeric fields"), by_type),
            p.string(
                "LEVELS",
                tr("Order of levels"),
                tr("For ordinal text, as in: risk: low < medium < high; size: S < M < L"),
                lines=True,
            ),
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


def _by_field(run: Run, name: str, table: Table, example: str) -> dict[str, str]:
    """The entries "field: text" of a parameter."""
    entries = {}
    for entry in filter(str.strip, re.split("[;\n]", run[name])):
        if not (match := re.fullmatch(r"(.+?)[:=](.+)", entry)):
            raise ToolError(
                tr("Cannot understand {entry}. Write it like this: {example}", entry=repr(entry), example=example)
            )
        entries[table.spelling(match[1])] = match[2].strip()
    return entries


def _population(run: Run, table: Table, reference: Table | None) -> tuple[Population, np.ndarray]:
    """The input's fields, and the reference's values in them."""
    import numpy as np

    from ...engine.similarity.rows import Field, Population
    from ...engine.tables import columns

    levels = _by_field(run, "LEVELS", table, "risk: low < medium < high")
    weights = _by_field(run, "WEIGHTS", table, "depth: 2; cover: 0.5")
    listed = [(table.spelling(name), kind) for kind in KINDS for name in run[kind.upper()]]
    kinds = dict(listed)
    if len(kinds) < len(set(listed)):
        raise ToolError(tr("A field can be in only one of the three lists."))
    if not kinds:
        kinds = {name: "nominal" if values is None else "numeric" for name, values in table.usable().items()}
        if absent := [name for name in kinds if reference is not None and not reference.has(name)]:
            run.job.on_note(tr("Left out, as the reference lacks them: {names}", names=", ".join(absent)))
        kinds = {name: "ordinal" if name in levels else kind for name, kind in kinds.items() if name not in absent}
    if not kinds:
        raise ToolError(
            tr(
                "No field can be compared. QGIS reads these fields: {names}.",
                names=", ".join(table.names)[:300],
            )
        )
    if weights and run["MEASURE"] == "msm":
        raise ToolError(tr("MSM takes no weights. Choose Gower or Mean-P, or clear the weights."))
    run.job.on_note(tr("Fields used: {names}", names=", ".join(f"{name} ({kind})" for name, kind in kinds.items())))
    fields, wanted, both = [], [], [table] if reference is None else [table, reference]
    for name, kind in kinds.items():
        if kind == "nominal":
            values = columns.categories([cell for source in both for cell in source.cells(name)])
        elif kind == "ordinal" and (name in levels or not table.holds_numbers(name)):
            values = columns.levels(
                name, [cell for source in both for cell in source.cells(name)], levels.get(name, "")
            )
        else:
            values = np.concatenate([source.numbers(name) for source in both])
        weight = columns.numbers(name, [weights.get(name, "1").replace(",", ".")], False, required=True)[0]  # type: ignore[index]
        if not 0 <= weight < np.inf:
            raise ToolError(tr("A weight cannot be negative."))
        fields.append(Field(name, kind, values[: len(table.rows)], weight))
        wanted.append(values[len(table.rows) :])
    return Population(fields, run["MEASURE"], least_fields=run["MIN_FIELDS"], job=run.job), np.transpose(wanted)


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

        table, reference = Table(run), Table(run, "REFERENCE")
        population, wanted = _population(run, table, reference)
        ranking = population.rank(wanted, mean=run["MEAN"], job=run.job.part(0.3, 0.7))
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
        if run["EXPLAIN"]:
            terms = population.contributions(wanted, ranking).tolist()
            added.update({f"c_{field.name}": (float, values) for field, values in zip(population.fields, terms)})
        edges = np.percentile(np.nan_to_num(ranking.similarity), [0, 50, 75, 90, 98, 100]).tolist()
        table.write(
            "OUTPUT",
            added,
            styles.graduated(table.shape, table.added_name("similarity"), edges) if table.shape else None,
        )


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

        table = Table(run)
        others, similarity = _population(run, table, None)[0].neighbours(run["K"], run.job.part(0.1, 0.9))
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
        style = styles.graduated(
            "line", "similarity", np.percentile(np.nan_to_num(similarity), range(0, 101, 20)).tolist()
        )
        kind = QgsWkbTypes.Type.LineString if table.shape else outputs.NO_GEOMETRY
        outputs.write_features(run, "OUTPUT", fields, rows, kind, table.crs, style if table.shape else None)
