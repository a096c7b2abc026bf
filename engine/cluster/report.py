"""The HTML reports of clustering."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..messages import tr
from ..reports import html
from .fit import Fit
from .model import Model
from .validity import internal_indices

LISTED_FEATURES = 24  # more are only charted


def report(
    model: Model, sizes: np.ndarray, cell_area: float | None, fit: Fit | None, labels: Mapping[str, str], name: str
) -> str:
    """`labels` names the validity indices; `cell_area` is a pixel's area in map units."""
    legend, means, weights = model.legend(), model.by_cluster(model.means), model.by_cluster(model.partition.weights)
    rows = [
        (
            html.tag("span", class_="swatch", style=f"background:{colour}"),
            number,
            title,
            size,
            f"{size / max(sizes.sum(), 1):.1%}",
        )
        + (() if cell_area is None else (f"{size * cell_area:,.0f}" if size * cell_area > 100 else size * cell_area,))
        for number, ((colour, title), size) in enumerate(zip(legend, sizes.tolist()), 1)
    ]
    header = [
        "",
        tr("Cluster"),
        tr("Name"),
        tr("Size"),
        tr("Share"),
        *([tr("Ground area")] if cell_area is not None else []),
    ]
    body = [html.table(rows, header)]
    for title, values in ((tr("Centres"), means), (tr("Weights"), weights)):
        body.append(html.tag("h2", title))
        if model.bands and len(model.bands) > 1:
            lines = [html.Line(model.bands, row, colour, label) for row, (colour, label) in zip(values, legend)]
            body.append(html.chart(lines, tr("Band"), title))
        if len(model.features) <= LISTED_FEATURES or not model.bands:
            body.append(html.table(zip(model.features, *values), ["", *model.names]))
    if fit is not None:
        body += _findings(fit, labels)
    return html.page(tr("Clusters of {name}", name=name), *body)


def _findings(fit: Fit, labels: Mapping[str, str]) -> list[html.Markup]:
    model, tendency, body = fit.model, fit.tendency, []
    if fit.relevance is not None:
        kept = [name for name, weight in zip(model.features, fit.relevance) if weight]
        body += [html.tag("h2", tr("Kept features")), html.tag("p", ", ".join(kept))]
    if model.count > 1:
        costs = model.partition.costs(fit.sample)
        indices = internal_indices(fit.sample, costs.argmin(axis=0), np.mean(model.partition.bounds(costs), axis=0))
        body += [
            html.tag("h2", tr("Validity, on the scaled sample")),
            html.table((labels[name], value) for name, value in indices.items()),
        ]
    if tendency is not None:
        counts = list(tendency.silhouettes)
        lines = [
            html.Line(counts, list(tendency.silhouettes.values())),
            html.Line(counts, [tendency.uniform] * len(counts), "#999"),
        ]
        verdict = tr("There are no clusters: the data part no better than uniform noise does.")
        if tendency.clustered:
            others = ", ".join(map(str, tendency.runners_up()))
            verdict = tr(
                "Best count: {best}. Runners-up: {others}. The grey line is uniform noise.",
                best=tendency.best,
                others=others,
            )
        body += [
            html.tag("h2", "SACT"),
            html.tag("p", verdict),
            html.chart(lines, tr("Number of clusters"), tr("Silhouette")),
        ]
    return body
