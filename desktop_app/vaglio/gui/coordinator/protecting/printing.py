"""Passphrases on paper: straight to the printer, or as a PDF away from the files they open."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor, QTextDocument, QTextFormat
from PySide6.QtWidgets import QWidget

from vaglio.domain.i18n import tr
from vaglio.gui import ask, theme
from vaglio.gui.reading import block_format
from vaglio.report.cards import Card

_CARDS_ON_A_PAGE = 4


def card_document(cards: Sequence[Card]) -> QTextDocument:
    document = QTextDocument()
    cursor = QTextCursor(document)
    for number, card in enumerate(cards):
        lines = [(card.heading, 15), (card.above, 10), (card.passphrase, 20)]
        lines += [*((text, 10) for text in card.below), ("– " * 50, 10)]
        for place, (text, points) in enumerate(lines):
            block, look = block_format(100, 8 if place else 22), QTextCharFormat()
            if number and not place and not number % _CARDS_ON_A_PAGE:
                block.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            font = theme.font(points, bold=points > 10)
            font.setPointSize(points)
            look.setFont(font)
            look.setForeground(QColor("black"))
            if cursor.position():
                cursor.insertBlock(block)
            cursor.insertText(text, look)
    return document


def print_cards(parent: QWidget, cards: Sequence[Card], save_as: Callable[[Path], object]) -> None:
    """If the dialog is told to print to a file, `save_as` decides whether it may go there."""
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter()
    printer.setDocName("Vaglio")
    if not QPrintDialog(printer, parent).exec():
        return
    if printer.outputFileName():
        save_as(Path(printer.outputFileName()))
    else:
        card_document(cards).print_(printer)


def ask_for_pdf(
    parent: QWidget, name: str, avoided: Path, save_as: Callable[[Path], object]
) -> None:
    usual = [Path.home() / folder for folder in ("Desktop", "Documents", "Downloads")]
    folder = next((each for each in usual if each.is_dir() and each != avoided), Path.home())
    proposed = folder / f"{name}.pdf"
    if path := ask.file_to_save(parent, tr("Save as a PDF"), proposed, replace=True):
        save_as(path)
