"""The picture of an option's key. Each is drawn once: thirty are shown with every item."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from vaglio.gui import theme


def key_picture(
    on: QWidget, text: str, size: tuple[int, int], pixels: int, chosen: bool, hovered: bool
) -> QPixmap:
    return _drawn(text, *size, on.devicePixelRatio(), pixels, chosen, hovered, theme.colours())


@lru_cache(maxsize=256)
def _drawn(
    text: str,
    width: int,
    height: int,
    density: float,
    pixels: int,
    chosen: bool,
    hovered: bool,
    colours: theme.Colours,
) -> QPixmap:
    picture, shape = (
        QPixmap(QSize(width, height) * density),
        QRectF(0.5, 0.5, width - 1, height - 1),
    )
    picture.setDevicePixelRatio(density)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.accent if chosen or hovered else colours.edge))
        painter.setBrush(QColor(colours.accent if chosen else colours.card))
        painter.drawRoundedRect(shape, 4, 4)
        painter.setPen(QColor(colours.on_accent if chosen else colours.text))
        painter.setFont(theme.font(pixels, bold=chosen))
        painter.drawText(shape, Qt.AlignmentFlag.AlignCenter, text)
    return picture
