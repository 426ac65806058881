"""An A4 document with numbered sections, contents, bookmarks and page numbers."""

import io
from collections import Counter
from string import ascii_uppercase
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    PageBreak,
    PageTemplate,
    TableStyle,
)
from reportlab.platypus.tableofcontents import TableOfContents

from vaglio import __version__
from vaglio.domain.i18n import current_language, tr
from vaglio.domain.progress import Progress
from vaglio.report.drawing import Chart
from vaglio.report.tables import TextTable
from vaglio.report.typesetting import ALL_CELLS, INK, REGULAR, STYLES, Typesetter, padding

_MARGIN = 56
_FOOTER_CHARACTERS = 80
# A table up to this height starts a new page rather than split.
_KEPT_WHOLE = 220
_TABLE_START = 110
_MOST_ROOM = 700


class Pages:
    def __init__(self) -> None:
        self.typesetter = Typesetter(A4[0] - 2 * _MARGIN)
        self._story: list[Flowable] = []
        self._bookmarks: dict[Flowable, tuple[int, str]] = {}
        self._numbers: Counter[str] = Counter()
        self._leading: list[Flowable] = []

    def _next(self, kind: str) -> int:
        self._numbers[kind] += 1
        return self._numbers[kind]

    def _add(self, flowables: list[Any], room: float = 30) -> None:
        """With `room` points for their start, and what leads into them on the same page."""
        room += sum(self._height(paragraph) for paragraph in self._leading)
        self._story += [CondPageBreak(min(room, _MOST_ROOM)), *self._leading, *flowables]
        self._leading = []

    def _height(self, flowable: Flowable) -> float:
        height = flowable.wrap(self.typesetter.width, A4[1])[1]
        return height + flowable.getSpaceBefore() + flowable.getSpaceAfter()

    def text(self, text: str, style: str = "body", lead: str = "") -> None:
        self._add([self.typesetter.paragraph(text, style, lead)])

    def lead_in(self, text: str, style: str = "body", lead: str = "") -> None:
        """A paragraph that stays with what follows it."""
        if text:
            self._leading.append(self.typesetter.paragraph(text, style, lead))

    def heading(self, title: str, style: str = "label") -> None:
        self.lead_in(title, style)
        if style != "label":
            self._bookmarks[self._leading[-1]] = int(style == "subsection"), title

    def section(self, title: str) -> None:
        self.heading(f"{self._next('section')}\xa0\xa0{title}", "section")

    def subsection(self, title: str) -> None:
        self.heading(title, "subsection")

    def appendix(self, title: str) -> None:
        letter = ascii_uppercase[self._next("appendix") - 1]
        self.heading(tr("Appendix {letter}: {title}", letter=letter, title=title), "section")

    def contents(self) -> None:
        self.heading(tr("Contents"))
        styles: list[Any] = [STYLES["contents"], STYLES["contents below"]]
        table_style = TableStyle(
            [("FONT", *ALL_CELLS, REGULAR), ("VALIGN", *ALL_CELLS, "TOP"), *padding(0, 0)]
        )
        contents = TableOfContents(levelStyles=styles, dotsMinLevel=0, tableStyle=table_style)
        self._add([contents, PageBreak()])

    def table(self, table: TextTable, caption: str = "", signature: str = "") -> None:
        if table.rows:
            chunks = self.typesetter.tables(table)
            height = self._height(chunks[0])
            self.lead_in(caption, "caption", caption and tr("Table {n}.", n=self._next("table")))
            below = self.typesetter.paragraph(signature, "signature")
            self._add([*chunks, below], height + 24 if height < _KEPT_WHOLE else _TABLE_START)

    def chart(self, chart: Chart, caption: str) -> None:
        if parts := self.typesetter.charts(chart):
            self.lead_in(caption, "caption", tr("Figure {n}.", n=self._next("figure")))
            self._add(parts, parts[0].height)

    def build(self, title: str, notice: str, progress: Progress) -> bytes:
        self._add([], 0)
        content = io.BytesIO()
        document = _Document(content, title, self, progress)
        short = title if len(title) <= _FOOTER_CHARACTERS else title[:_FOOTER_CHARACTERS] + "…"
        document.footer = self.typesetter.printable(" · ".join(filter(None, [notice, short])))
        document.bookmarks = self._bookmarks
        document.multiBuild(self._story)
        return content.getvalue()


class _Document(BaseDocTemplate):
    footer = ""
    bookmarks: dict[Flowable, tuple[int, str]]

    def __init__(self, file: io.BytesIO, title: str, pages: Pages, progress: Progress) -> None:
        self.typesetter, self.progress = pages.typesetter, progress
        frame = Frame(
            _MARGIN, _MARGIN + 8, self.typesetter.width, A4[1] - 2 * _MARGIN - 8, 0, 0, 0, 0
        )
        super().__init__(
            file,
            pagesize=A4,
            pageTemplates=[PageTemplate(frames=[frame], onPage=self._decorate)],
            title=title,
            author="",
            subject="",
            creator=f"Vaglio {__version__}",
            lang=current_language(),
            initialFontName=REGULAR,  # Or Helvetica is listed, and not embedded.
            invariant=1,
        )

    def _decorate(self, canvas: Any, document: BaseDocTemplate) -> None:
        self.progress(0, 0)
        canvas.saveState()
        canvas.setFont(REGULAR, 8)
        canvas.setFillColor(HexColor(INK.muted))
        canvas.drawString(_MARGIN, 38, self.footer)
        canvas.drawRightString(A4[0] - _MARGIN, 38, str(self.page))
        canvas.restoreState()

    def afterFlowable(self, flowable: Flowable) -> None:
        if flowable in self.bookmarks:
            level, title = self.bookmarks[flowable]
            name = f"heading{list(self.bookmarks).index(flowable)}"
            self.canv.bookmarkHorizontalAbsolute(name, vars(self.frame)["_y"] + 40)
            self.canv.addOutlineEntry(title, name, level)
            self.canv.showOutline()
            self.notify("TOCEntry", (level, self.typesetter.markup(title), self.page, name))
