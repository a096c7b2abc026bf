"""The odd rows of a table."""

from __future__ import annotations

from typing import Any

from ...engine.messages import tr
from ..framework import parameters as p
from ..framework import styles
from ..framework.base import Tool
from ..framework.run import Run
from ..framework.tables import Features
from ..similarity.rows import field_options, field_parameters


class FindAnomaliesTable(Tool):
    NAME, GROUP, NEEDS = "findanomaliestable", "search", ("numba",)

    def displayName(self) -> str:
        return tr("Find odd rows")

    def shortHelpString(self) -> str:
        return tr(
            "Choose this to find the rows that are unlike all others, by text and number fields together.\n"
            "The score is a row's distance to its nearest rows, over that of the median row. The field 'odd_fields' "
            "names what makes it odd. A missing value skips its field."
        )

    def declare(self) -> list[p.Parameter]:
        explain = p.boolean("EXPLAIN", tr("Add each field's contribution"), tr("Shows why a feature has its rank."))
        hint = tr("The input with score, rank and odd_fields.")
        return [
            p.table(),
            *field_parameters(),
            *p.advanced(explain, p.seed()),
            p.feature_output("OUTPUT", tr("Ranked features"), hint, p.TABLE, optional=False),
        ]

    def work(self, run: Run) -> None:
        import numpy as np

        from ...api.tables import find_anomalies_table

        rows, seed = Features(run), run.settings.integer("SEED")
        found = find_anomalies_table(rows.table, random_state=seed, job=run.job.part(0.3, 0.7), **field_options(run))
        added: dict[str, tuple[type, Any]] = {
            "score": (float, found.score.tolist()),
            "rank": (int, found.rank.tolist()),
            "odd_fields": (str, list(map(", ".join, found.reasons))),
        }
        if run.settings.boolean("EXPLAIN"):
            added.update({f"c_{name}": (float, shares.tolist()) for name, shares in found.shares.items()})
        edges = np.percentile(found.score, [0, 75, 90, 97, 99, 100]).tolist()
        rows.write("OUTPUT", added, styles.graduated(rows.added_name("score"), edges))
