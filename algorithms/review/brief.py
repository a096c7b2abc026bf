"""The commander's brief, as a PDF."""

from __future__ import annotations

from collections import Counter

from qgis.PyQt.QtCore import QBuffer, QDateTime, QLocale, QMarginsF, QUrl
from qgis.PyQt.QtGui import QFont, QImage, QPageLayout, QPageSize, QPainter, QPdfWriter, QTextDocument

from ...engine.messages import tr
from ...engine.reports.html import Markup, tag
from ...engine.review import facts
from ...engine.review.coordinates import coordinates
from ...engine.review.marks import CONFIRMED, REJECTED, UNREVIEWED, Hit, status_of
from ...engine.review.summary import Summary
from .coverage import Coverage
from .hits import chip_image

DOTS_PER_INCH, MARGIN_MM, TEXT, CHIP, GAP = 96, 14, 12, 104, 8  # the last three in dots
LETTER_COUNTRIES = ("US", "CA", "MX", "PH")
LONGEST_NOTE = 1500  # characters: a hit stays on one page


def write_brief(hits: list[Hit], coverage: Coverage | None) -> bytes:
    """For ranked `hits` with a longitude and a latitude."""
    summary, pages = Summary.of(hits), _Pages()
    title = tr("Search of {name}", name=summary.name) if summary.name else tr("Search")
    pages.add(tag("div", tag("h2", title), _figures(hits, summary, coverage)))
    if coverage:
        pages.add(tag("img", src="picture", width=pages.width - GAP), coverage.map())
    for problem in summary.problems():
        pages.add(tag("p", problem, style="color:#a33c00"))
    confirmed = [hit for hit in hits if status_of(hit) == CONFIRMED]
    pages.add(tag("h3", tr("Confirmed: {count}", count=len(confirmed))))
    for hit in confirmed:
        chip = chip_image(hit)
        pages.add(_card(hit, not chip.isNull()), chip)
    return pages.finish()


def _figures(hits: list[Hit], summary: Summary, coverage: Coverage | None) -> Markup:
    counts = Counter(map(status_of, hits))
    reviewed = tr(
        "{done} of {total} detections: {confirmed} confirmed, {rejected} rejected",
        done=len(hits) - counts[UNREVIEWED],
        total=len(hits),
        confirmed=counts[CONFIRMED],
        rejected=counts[REJECTED],
    )
    rows = {tr("Written"): QDateTime.currentDateTime().toString("yyyy-MM-dd HH:mm t")}
    if summary.first:
        rows[tr("Flown, by the camera's clock")] = f"{summary.first} \u2013 {summary.last}"
    if summary.frames:
        rows[tr("Frames searched")] = str(summary.frames)
        rows[tr("Files and folders that were not searched")] = str(summary.failed_count)
    if coverage and not coverage.seen.isEmpty():
        gaps = tr("Not seen, of the area") if coverage.has_area else tr("Not seen, between the frames")
        for label, shape in ((tr("Ground seen"), coverage.seen), (gaps, coverage.gaps)):
            rows[label] = f"{max(shape.area(), 0) / 10_000:.2f} ha"
    rows[tr("Reviewed")] = reviewed
    cells = ((tag("td", label, style="padding-right:16px"), tag("td", value)) for label, value in rows.items())
    return tag("table", *(tag("tr", *pair) for pair in cells))


def _card(hit: Hit, has_chip: bool) -> Markup:
    note = str(hit.get("note") or "")
    note = note if len(note) <= LONGEST_NOTE else note[:LONGEST_NOTE] + "\u2026"
    place = [tag("div", tag("b", hit["id"], style="font-size:17px"))]
    place += [tag("div", f"{label}: ", tag("b", text)) for label, text in coordinates(hit).items()]
    place.append(tag("div", facts.accuracy(hit)))
    about = tag("div", " / ".join(note.splitlines()), style="font-weight:bold"), tag("div", facts.seen_in(hit))
    picture = tag("img", src="picture", width=CHIP, height=CHIP) if has_chip else ""
    return tag(
        "table", tag("tr", tag("td", picture, width=CHIP + GAP), tag("td", *place, width=290), tag("td", *about))
    )


class _Pages:
    """Lays blocks of HTML below each other, and never parts one."""

    def __init__(self) -> None:
        self._buffer, self._top = QBuffer(), 0.0
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        is_letter = QLocale.system().name().rpartition("_")[2] in LETTER_COUNTRIES
        self._writer.setResolution(DOTS_PER_INCH)
        self._writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if is_letter else QPageSize.PageSizeId.A4))
        self._writer.setPageMargins(QMarginsF(*[MARGIN_MM] * 4), QPageLayout.Unit.Millimeter)
        self._painter, self.width = QPainter(self._writer), self._writer.width()

    def add(self, html: Markup, picture: QImage | None = None) -> None:
        document, font = QTextDocument(), QFont()
        font.setPixelSize(TEXT)
        document.setDefaultFont(font)
        document.setDocumentMargin(0)
        if picture is not None:
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl("picture"), picture)
        document.setHtml(tag("div", html, style="color:black"))
        document.setTextWidth(self.width)
        height = document.size().height()
        if self._top and self._top + height > self._writer.height():
            self._writer.newPage()
            self._top = 0
        self._painter.save()
        self._painter.translate(0, self._top)
        document.drawContents(self._painter)
        self._painter.restore()
        self._top += height + GAP

    def finish(self) -> bytes:
        self._painter.end()
        return bytes(self._buffer.data())
