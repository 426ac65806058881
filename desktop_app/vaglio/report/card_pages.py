"""Cards on A4, with lines to cut along."""

import io
from collections.abc import Sequence
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.platypus import SimpleDocTemplate, Table

from vaglio.report.cards import MARK, Card
from vaglio.report.typesetting import ALL_CELLS, INK, REGULAR, Typesetter, padding

_MARGIN, _PADDING = 56, 14


def render(cards: Sequence[Card]) -> tuple[bytes, set[str]]:
    """The PDF, and the signs that its font lacks."""
    typesetter, content = Typesetter(A4[0] - 2 * _MARGIN - 12), io.BytesIO()

    def boxed(card: Card) -> Table:
        parts = [
            typesetter.paragraph(card.heading, "section"),
            typesetter.paragraph(card.above),
            typesetter.paragraph(card.passphrase, "title"),
            *map(typesetter.paragraph, card.below),
        ]
        style: list[Any] = [
            ("FONT", *ALL_CELLS, REGULAR),
            ("BOX", *ALL_CELLS, 0.6, HexColor(INK.muted), 0, (3, 3)),
            *padding(_PADDING, _PADDING),
        ]
        return Table([[parts]], [typesetter.width], style=style, spaceAfter=8)

    margins: dict[str, Any] = {f"{s}Margin": _MARGIN for s in ("left", "right", "top", "bottom")}
    document = SimpleDocTemplate(
        content, pagesize=A4, title=MARK, author="", initialFontName=REGULAR, **margins
    )
    document.build(list(map(boxed, cards)))
    return content.getvalue(), typesetter.unprintable
