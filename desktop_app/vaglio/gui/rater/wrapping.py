"""Plain text broken into lines, for the widgets that paint it themselves."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption

from vaglio.gui import theme


def utf16(text: str) -> int:
    """Its length as Qt counts it."""
    return len(text.encode("utf-16-le")) // 2


def from_utf16(text: str, offset: int) -> int:
    return len(text.encode("utf-16-le")[: 2 * offset].decode("utf-16-le", "ignore"))


def wrapped(
    lead: str, text: str, pixels: int, width: int, spacing: float
) -> tuple[QTextLayout, int]:
    """Plain text after a bold lead, and its height."""
    layout = QTextLayout((lead + text).replace("\n", "\u2028"), theme.font(pixels))
    layout.setCacheEnabled(True)
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    bold, look = QTextLayout.FormatRange(), QTextCharFormat()
    look.setFont(theme.font(pixels, bold=True))
    bold.start, bold.length, bold.format = 0, utf16(lead), look
    layout.setFormats([bold])
    layout.beginLayout()
    height = 0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += round(pixels * spacing)
    layout.endLayout()
    return layout, height
