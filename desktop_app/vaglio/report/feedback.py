"""Students' feedback, one A4 page each."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Spacer, Table

from vaglio import __version__
from vaglio.domain.diagnostics import Feedback, Revisit, Standing, has_points
from vaglio.domain.grid import Criterion, Grid
from vaglio.domain.i18n import current_language, figure, labelled, tr
from vaglio.domain.rounds import Round
from vaglio.report import feedback_wording as words
from vaglio.report import round_views, wording
from vaglio.report.typesetting import ALL_CELLS, INK, REGULAR, Typesetter, padding

_MARGIN = 48
_WIDTH, _HEIGHT = A4[0] - 2 * _MARGIN, A4[1] - 2 * _MARGIN
_NAMES, _FIGURES, _TRACK_END = 112, 44, 22
_LONG_GRID = 10  # Criteria, past which a page has room for less about single items.


def render(pages: Sequence[Feedback], title: str, round: Round) -> tuple[bytes, set[str]]:
    """The PDF, and the signs that its font lacks."""
    typesetter, content = Typesetter(_WIDTH), io.BytesIO()
    font: dict[str, Any] = {"initialFontName": REGULAR}  # Or Helvetica is listed, not embedded.
    canvas = Canvas(content, A4, invariant=1, lang=current_language(), **font)
    canvas.setTitle(tr("Feedback"))
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(f"Vaglio {__version__}")
    for page in pages:
        parts = list(_parts(typesetter, page, title, round))
        whole = KeepInFrame(_WIDTH, _HEIGHT, parts, mode="shrink")
        Frame(_MARGIN, _MARGIN, _WIDTH, _HEIGHT, 0, 0, 0, 0).addFromList([whole], canvas)
        canvas.showPage()
    canvas.save()
    return content.getvalue(), typesetter.unprintable


def _parts(typesetter: Typesetter, page: Feedback, title: str, round: Round) -> Iterator[Flowable]:
    text, grid = typesetter.paragraph, round.grid
    yield text(tr("Feedback for {name}", name=page.rater), "title")
    facts = [words.cut(title, 60), tr("Round {n}", n=round.number)]
    if round.is_training:
        facts.append(round_views.round_kind(round))
    if round.simulated:
        facts.append(tr("Simulated answers"))
    yield text(" · ".join(facts), "subtitle")
    yield text(words.opening(page))
    yield text(tr("You and the class"), "label")
    yield from (text(line, "bullet") for line in words.observations(page, grid))
    yield Spacer(0, 4)
    yield _standings(typesetter, page.standings, grid)
    yield text(" ".join(words.key(page.standings, grid)), "caption")
    yield text(tr("Your pace"), "label")
    yield text(words.pace(page))
    if page.revisits:
        yield text(tr("Where you differed most"), "label")
        for revisit in page.revisits:
            yield from _revisit(typesetter, revisit, grid)
        yield text(tr("Read these again beside the grid. Would you answer the same today?"))


def _standings(typesetter: Typesetter, rows: list[Standing], grid: Grid) -> Table:
    def amounts(name: str) -> list[str]:
        return [words.amount(grid.criterion(row.criterion), getattr(row, name)) for row in rows]

    columns = {
        tr("You"): amounts("own"),
        tr("Class"): amounts("others"),
        tr("Your gap"): amounts("distance"),
        tr("Usual gap"): amounts("others_distance"),
        tr("Same as agreed"): list(map(words.matches, rows)),
        tr("Gap to agreed"): amounts("reference_distance"),
    }
    columns = {head: cells for head, cells in columns.items() if set(cells) != {wording.UNDEFINED}}
    text, criteria = typesetter.paragraph, [grid.criterion(row.criterion) for row in rows]
    track = _WIDTH - _NAMES - _FIGURES * len(columns)
    heads = [text(tr("Criterion"), "head"), "", *(text(head, "figure head") for head in columns)]
    body = [
        [text(words.name_of(c), "cell"), _Track(c, row, track), *(text(x, "figure") for x in cells)]
        for c, row, *cells in zip(criteria, rows, *columns.values(), strict=True)
    ]
    style: list[Any] = [
        ("FONT", *ALL_CELLS, REGULAR),
        ("VALIGN", *ALL_CELLS, "MIDDLE"),
        *padding(2, 1.5 if len(rows) > _LONG_GRID else 4),
        ("LINEBELOW", (0, 0), (-1, 0), 0.6, HexColor(INK.text)),
        ("LINEBELOW", (0, -1), (-1, -1), 0.6, HexColor(INK.text)),
    ]
    widths = [_NAMES, track, *[_FIGURES] * len(columns)]
    return Table([heads, *body], widths, style=style, hAlign="LEFT")


def _revisit(typesetter: Typesetter, revisit: Revisit, grid: Grid) -> Iterator[Flowable]:
    text, is_long = typesetter.paragraph, len(grid.criteria) > _LONG_GRID
    shown, length = revisit.contrasts[: 2 if is_long else 3], 100 if is_long else 190
    said = " ".join(words.contrast(found, grid) for found in shown)
    yield text(said, "body", tr("Your item {n:,}.", n=revisit.position))
    lines = [(grid.source_label, revisit.source), (grid.output_label, revisit.output)]
    for found in [each for each in shown if each.reason][:1]:
        lines.append(
            (tr("Agreed on {name}", name=grid.criterion(found.criterion).label), found.reason)
        )
    for name, line in lines:
        yield text(words.cut(line, length), "example", labelled(words.cut(name, 44), "").rstrip())
    yield Spacer(0, 8)


class _Track(Flowable):
    """A criterion's scale. The marks differ in shape, so a grey print keeps them apart."""

    def __init__(self, criterion: Criterion, standing: Standing, room: float) -> None:
        super().__init__()
        self.width, self.height = room - 4, 11
        self._criterion, self._standing = criterion, standing

    def draw(self) -> None:
        canvas, (low, high), middle = self.canv, words.ends_of(self._criterion), self.height / 2
        own, others, right = self._standing.own, self._standing.others, self.width - _TRACK_END

        def place(value: float) -> float:
            return _TRACK_END + (right - _TRACK_END) * (value - low) / ((high - low) or 1)

        if own is None:
            return
        canvas.setStrokeColor(HexColor(INK.rule))
        canvas.setLineWidth(2)
        canvas.line(_TRACK_END, middle, right, middle)
        canvas.setFont(REGULAR, 6.5)
        canvas.setFillColor(HexColor(INK.muted))
        ends = [figure(end, "g" if has_points(self._criterion) else ".0%") for end in (low, high)]
        canvas.drawRightString(_TRACK_END - 6, middle - 2.3, ends[0])
        canvas.drawString(right + 6, middle - 2.3, ends[1])
        canvas.setFillColor(HexColor(INK.accent))
        canvas.circle(place(own), middle, 3.4, stroke=0, fill=1)
        if others is not None:
            canvas.setStrokeColor(HexColor(INK.text))
            canvas.setLineWidth(1.2)
            canvas.line(place(others), -0.5, place(others), self.height + 0.5)
