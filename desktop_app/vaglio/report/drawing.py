"""Two kinds of chart, drawn once for the screen and the PDF. Units are points, y downwards."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from vaglio.domain.i18n import labelled, tr
from vaglio.report.wording import number, percent

FONT_SIZE = 8.5
MINUS = " − "
_ROW, _AXIS, _GAP, _EDGE = 14.0, 20.0, 8.0, 0.5
_DARK_FROM = 0.32  # The place from which white text stands out better than black.


class Ink(NamedTuple):
    text: str = "#1c2430"
    muted: str = "#5c6675"
    rule: str = "#dde1e7"
    accent: str = "#1f5fa8"


class Canvas(Protocol):
    ink: Ink

    def width_of(self, text: str, bold: bool = False) -> float: ...
    def text(self, x: float, middle: float, text: str, colour: str, bold: bool = False) -> None: ...
    def line(
        self, start: tuple[float, float], end: tuple[float, float], colour: str, width: float
    ) -> None: ...
    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None: ...
    def dot(self, x: float, y: float, radius: float, colour: str) -> None: ...


class Estimate(NamedTuple):
    label: str
    value: float | None
    low: float | None
    high: float | None
    remark: str = ""


class Shares(NamedTuple):
    """Each option's code, count and place from -1 (lowest) to 1, or None if off the scale."""

    label: str
    options: Sequence[tuple[str, int, float | None]]


@dataclass(frozen=True)
class Chart:
    """Labelled rows in sections, each under its heading unless that is empty."""

    sections: Sequence[tuple[str, Sequence[Estimate | Shares]]]
    span: tuple[float, float] = (0, 1)
    guides: tuple[tuple[float, str], ...] = ()
    signed: bool = False
    decimals: int = 2
    unit: str = ""
    own_spans: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # By heading.

    @property
    def lines(self) -> list[str | Estimate | Shares]:
        return [line for heading, rows in self.sections for line in (heading, *rows) if line]

    @property
    def height(self) -> float:
        has_axis = any(isinstance(line, Estimate) for line in self.lines)
        return self._top + _ROW * len(self.lines) + _AXIS * has_axis

    @property
    def _top(self) -> float:
        return _ROW * any(label for _, label in self.guides)

    def parts(self, most_lines: int) -> list["Chart"]:
        """Shorter charts, each on one axis. A section is cut only if too long by itself."""
        parts: list[Chart] = []
        for heading, rows in self.sections:
            span = self.own_spans.get(heading, self.span)
            for start in range(0, len(rows), most_lines):
                piece = rows[start : start + most_lines]
                if (
                    not parts
                    or parts[-1].span != span
                    or len(parts[-1].lines) + len(piece) >= most_lines
                ):
                    parts.append(replace(self, sections=[], span=span))
                parts[-1] = replace(parts[-1], sections=[*parts[-1].sections, (heading, piece)])
        return parts

    def in_words(self) -> str:
        """Every figure that it draws, a line for each row."""
        return "\n".join(line if isinstance(line, str) else self._said(line) for line in self.lines)

    def _said(self, row: Estimate | Shares) -> str:
        if isinstance(row, Shares):
            total = sum(count for _, count, _ in row.options)
            facts = [labelled(code, percent(n / total)) for code, n, _ in row.options if n]
        else:
            span = tr(
                "from {low} to {high}", low=self._figure(row.low), high=self._figure(row.high)
            )
            facts = [self._figure(row.value), span * (row.low is not None), row.remark]
        return "; ".join(filter(None, [row.label, *facts]))

    def _figure(self, value: float | None) -> str:
        return number(value, self.decimals, signed=self.signed) + self.unit * (value is not None)

    def draw(self, canvas: Canvas, width: float) -> None:
        lines, ink = self.lines, canvas.ink
        rows = [line for line in lines if not isinstance(line, str)]
        indent = _GAP * (len(rows) < len(lines))
        headings = [canvas.width_of(line, True) for line in lines if isinstance(line, str)]
        room = min(max(headings + [canvas.width_of(r.label) + indent for r in rows]), width * 0.4)
        left = room + 2 * _GAP
        remarks = [canvas.width_of(row.remark) for row in rows if isinstance(row, Estimate)]
        right = width - max(remarks) - _GAP if any(remarks) else width
        place = self._axis(canvas, left, right - 42) if remarks else None
        for index, line in enumerate(lines):
            y = self._top + _ROW * (index + 0.5)
            if isinstance(line, str):
                canvas.text(0, y, _fitted(canvas, line, width, True), ink.text, True)
                continue
            canvas.text(indent, y, _fitted(canvas, line.label, room - indent, False), ink.text)
            if isinstance(line, Shares):
                _stacked_bar(canvas, line, left, width, y)
            elif place:
                self._estimate(canvas, line, place, right, y)

    def _axis(self, canvas: Canvas, left: float, right: float) -> Callable[[float], float]:
        step = _tick_step(self.span[1] - self.span[0])
        first, last = math.floor(self.span[0] / step + 1e-9), math.ceil(self.span[1] / step - 1e-9)
        bottom, ink = self.height - _AXIS + 3, canvas.ink

        def place(value: float) -> float:
            return left + (right - left) * (value / step - first) / (last - first)

        for tick in (index * step for index in range(first, last + 1)):
            canvas.line((place(tick), self._top), (place(tick), bottom), ink.rule, 0.5)
            label = number(tick, max(0, -math.floor(math.log10(step)))) + self.unit
            _centred(canvas, place(tick), bottom + 8, label, ink.muted)
        for value, label in self.guides:
            canvas.line((place(value), self._top), (place(value), bottom), ink.muted, 0.8)
            _centred(canvas, place(value), _ROW / 2 - 1, label, ink.muted)
        return place

    def _estimate(
        self, canvas: Canvas, row: Estimate, place: Callable[[float], float], right: float, y: float
    ) -> None:
        if row.low is not None and row.high is not None:
            canvas.line((place(row.low), y), (place(row.high), y), canvas.ink.accent, 1.5)
        if row.value is not None:
            canvas.dot(place(row.value), y, 3, canvas.ink.accent)
        shown = self._figure(row.value)
        canvas.text(right - canvas.width_of(shown), y, shown, canvas.ink.text)
        canvas.text(right + _GAP, y, row.remark, canvas.ink.muted)


def _tick_step(extent: float) -> float:
    magnitude = 10.0 ** math.floor(math.log10(extent / 10))
    return next(magnitude * n for n in (1, 2, 5, 10, 20) if extent / (magnitude * n) <= 9)


def _centred(canvas: Canvas, x: float, y: float, text: str, colour: str) -> None:
    canvas.text(x - canvas.width_of(text) / 2, y, text, colour)


def _fitted(canvas: Canvas, text: str, room: float, bold: bool) -> str:
    """Shortened in the middle, since names often differ only at their ends."""
    if MINUS in text and canvas.width_of(text, bold) > room + 0.01:
        half = (room - canvas.width_of(MINUS, bold)) / 2
        return MINUS.join(_fitted(canvas, name, half, bold) for name in text.split(MINUS, 1))
    kept, shown = min(len(text), 200) // 2, text
    while kept and canvas.width_of(shown, bold) > room + 0.01:
        shown, kept = f"{text[:kept]}…{text[-kept:]}", kept - 1
    return shown


def _stacked_bar(canvas: Canvas, row: Shares, left: float, right: float, y: float) -> None:
    total, x = sum(count for _, count, _ in row.options), left
    for code, count, place in row.options:
        width = (right - left) * count / total
        if count:
            fill, outer = shade(place), max(width - 0.75, 0.4)
            canvas.box(x, y - 5.75, outer, 11.5, canvas.ink.muted)  # An edge, for the pale ones.
            if outer > 2 * _EDGE:
                canvas.box(x + _EDGE, y - 5.75 + _EDGE, outer - 2 * _EDGE, 11.5 - 2 * _EDGE, fill)
            labels = (labelled(code, percent(count / total)), code, "")
            label = next(
                label for label in labels if not label or canvas.width_of(label) + 2 < width
            )
            _centred(canvas, x + width / 2, y, label, ink_on(place))
        x += width


def shade(place: float | None) -> str:
    """From sand to navy, ever darker, so that the order shows without colour too."""
    if place is None:
        return "#ffffff"
    middle, end = (132, 152, 176), (16, 52, 104) if place > 0 else (252, 222, 170)
    mixed = (round(a + (b - a) * abs(place)) for a, b in zip(middle, end, strict=True))
    return "#" + bytes(mixed).hex()


def ink_on(place: float | None) -> str:
    return "#ffffff" if (place or 0) > _DARK_FROM else "#000000"
