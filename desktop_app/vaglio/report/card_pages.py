"""Cards on A4, with lines to cut along."""

import io
from collections.abc import Sequence
from typing import Any

from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.platypus import SimpleDocTemplate, Table

from vaglio.report.cards import MARK, Card
from vaglio.report.typesetting import INK, REGULAR, Typesetter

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
        whole = (0, 0), (-1, -1)
        style: list[Any] = [
            ("FONT", *whole, REGULAR),
            ("BOX", *whole, 0.6, HexColor(INK.muted), 0, (3, 3)),
            *((f"{side}PADDING", *whole, _PADDING) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")),
        ]
        return Table([[parts]], [typesetter.width], style=style, spaceAfter=8)

    margins: dict[str, Any] = {f"{s}Margin": _MARGIN for s in ("left", "right", "top", "bottom")}
    document = SimpleDocTemplate(
        content, pagesize=A4, title=MARK, author="", initialFontName=REGULAR, **margins
    )
    document.build(list(map(boxed, cards)))
    return content.getvalue(), typesetter.unprintable
