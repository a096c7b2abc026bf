"""The HTML reports of clustering."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..messages import tr
from ..reports import html
from ..reports.charts import Axis, Line, chart
from .accuracy import Accuracy
from .agreement import Validity
from .fit import Fit
from .indices import index_labels
from .model import Model
from .sact import Tendency
from .validity import internal_indices

LISTED_LABELS = 255
LISTED_FEATURES = 24  # more are only charted


def report(
    model: Model,
    sizes: np.ndarray,
    hectares: Mapping[float, float],
    fit: Fit | None,
    method: str,
    name: str,
    misfit: str = "",
) -> str:
    """`hectares` holds each cluster's area, if that is known. `method` and `name` are for the opening."""
    legend, shares = model.legend(), sizes / max(sizes.sum(), 1)
    opening = tr("{method} gives {count} classes. The largest, {name}, has {share:.0%} of the data.")
    largest = {"name": model.names[shares.argmax()], "share": shares.max()}
    body = [html.tag("p", opening.format(method=method, count=model.count, **largest))]
    if misfit:
        body.append(html.tag("p", misfit, style="color:var(--warning)"))
    if fit is not None and fit.tendency is not None:
        body += _tendency(fit.tendency)
    rows = []
    for number, ((colour, title), size, share) in enumerate(zip(legend, sizes.tolist(), shares), 1):
        swatch = html.tag("span", class_="swatch", style=f"background:{colour}")
        area = [_area(hectares.get(number, 0))] if hectares else []
        rows.append([swatch, number, title, f"{size:,}", f"{share:.1%}", *area])
    header = ["", tr("Cluster"), tr("Name"), tr("Pixels") if model.bands else tr("Rows"), tr("Share")]
    body += [html.tag("h2", tr("Clusters")), html.table(rows, [*header, tr("Hectares")] if hectares else header)]
    for title, unit, values in (
        (tr("Centres"), tr("Mean, in the input's units"), model.by_cluster(model.means)),
        (tr("Weights"), tr("Share of the cluster's weight"), model.by_cluster(model.partition.weights)),
    ):
        body.append(html.tag("h2", title))
        if len(model.bands) > 1:
            lines = [Line(model.bands, row, colour, label) for row, (colour, label) in zip(values, legend)]
            body.append(chart(tr("{what} by band", what=title), lines, Axis(tr("Band"), whole=True), Axis(unit)))
        if len(model.features) <= LISTED_FEATURES or not model.bands:
            body.append(html.table(zip(model.features, *values), ["", *model.names]))
    return html.page(tr("Clusters of {name}", name=name), *body, *(_findings(fit) if fit else ()))


def _area(hectares: float) -> str:
    return f"{hectares:,.1f}" if hectares >= 100 else f"{hectares:.4g}"


def _indices(indices: Mapping[str, float]) -> html.Markup:
    return html.table((index_labels()[name], value) for name, value in indices.items())


def _findings(fit: Fit) -> list[html.Markup]:
    model, body = fit.model, []
    if fit.relevance is not None:
        kept = [name for name, weight in zip(model.features, fit.relevance) if weight]
        body += [html.tag("h2", tr("Kept features")), html.tag("p", ", ".join(kept))]
    if model.count > 1:
        costs = model.partition.costs(fit.sample)
        indices = internal_indices(fit.sample, costs.argmin(axis=0), np.mean(model.partition.bounds(costs), axis=0))
        body += [html.tag("h2", tr("Validity, on the scaled sample")), _indices(indices)]
    return body


def _tendency(tendency: Tendency) -> list[html.Markup]:
    counts, silhouettes = list(tendency.silhouettes), list(tendency.silhouettes.values())
    lines = [
        Line(counts, silhouettes, label=tr("Silhouette")),
        Line(counts, [tendency.uniform] * len(counts), "#999", tr("Uniform noise")),
    ]
    verdict = tr("There are no clusters: the data part no better than uniform noise does.")
    if tendency.clustered:
        others = ", ".join(map(str, tendency.runners_up())) or "-"
        verdict = tr("Best count: {best}. Runners-up: {others}.", best=tendency.best, others=others)
    if tendency.clustered and (peak := counts[int(np.argmax(silhouettes))]) != tendency.best:
        reason = tr(
            "The silhouette peaks at {peak}, but in imagery that parts only the coarsest covers, such as water and "
            "land. So more classes are preferred while they form patches, as the weighted curve shows."
        )
        verdict += " " + reason.format(peak=peak)
        lines.append(
            Line(list(tendency.weighted), list(tendency.weighted.values()), "#d55e00", tr("Weighted by count"))
        )
    axes = Axis(tr("Number of clusters"), whole=True), Axis(tr("Silhouette"))
    return [
        html.tag("h2", "SACT"),
        html.tag("p", verdict),
        chart(tr("How well each count parts the data"), lines, *axes),
    ]


def validity_report(found: Validity, name: str) -> str:
    accuracy, body = found.accuracy, []
    if accuracy is not None:
        opening = tr(
            "Overall accuracy is {overall:.1%} and kappa {kappa:.3f}, over {count:,} pixels or rows of known class."
        )
        body.append(
            html.tag("p", opening.format(overall=accuracy.overall, kappa=accuracy.kappa, count=accuracy.matrix.sum()))
        )
        if accuracy.by_majority:
            pairs = ", ".join(f"{label:g}: {accuracy.classes[index]}" for label, index in accuracy.class_of.items())
            text = tr("Each unnamed cluster counts as the class that it meets most, which flatters the map.")
            body.append(html.tag("p", text, f" ({pairs})" if found.hectares else ""))
        body += _confusion(accuracy, found.hectares)
    elif "SILHOUETTE" in found:
        text = tr("With no known classes, the labelling is judged by the values alone. Its silhouette is {value:.2f}.")
        body.append(html.tag("p", text.format(value=found["SILHOUETTE"])))
    if found.hectares:
        rows = [(f"{label:g}", _area(area)) for label, area in sorted(found.hectares.items())[:LISTED_LABELS]]
        body += [html.tag("h2", tr("Areas")), html.table(rows, [tr("Cluster"), tr("Hectares")])]
    return html.page(tr("Evaluation of {name}", name=name), *body, html.tag("h2", tr("Indices")), _indices(found))


def _confusion(accuracy: Accuracy, hectares: Mapping[float, float]) -> list[html.Markup]:
    counts = [
        [name, *(html.tag("b" if row == column else "span", f"{count:,}") for column, count in enumerate(own))]
        for row, (name, own) in enumerate(zip(accuracy.classes, accuracy.matrix.tolist()))
    ]
    shares = {tr("User's accuracy"): accuracy.users, tr("Producer's accuracy"): accuracy.producers, "F1": accuracy.f1}
    figures = {title: [None if np.isnan(value) else f"{value:.1%}" for value in own] for title, own in shares.items()}
    if hectares:
        figures[tr("Hectares")] = list(map(_area, accuracy.class_hectares(hectares)))
    return [
        html.tag("h2", tr("Confusion matrix")),
        html.table(counts, [tr("Mapped (rows), known (columns)"), *accuracy.classes]),
        html.table(zip(accuracy.classes, *figures.values()), [tr("Class"), *figures]),
    ]
