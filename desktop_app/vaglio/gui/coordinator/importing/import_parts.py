"""What the user can correct in an import: each column's role, and what each file is."""

from collections.abc import Iterable, Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QAbstractItemView,
    QComboBox,
    QFrame,
    QGridLayout,
    QTableWidget,
    QTableWidgetItem,
)

from vaglio.actions.importing import CORPUS_ROLES
from vaglio.domain.errors import Finding
from vaglio.domain.i18n import tr, trn
from vaglio.domain.importing import Placement, TableReading
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Notice, column, elided

_SAMPLE_WIDTH, _ROW_HEIGHT, _FILES_SHOWN = 230, 27, 12


def _role_names() -> dict[str, str]:
    names = (
        *(tr("Document"), tr("Segment"), tr("Original text"), tr("System"), tr("Output text")),
        *(tr("Run"), tr("Date generated"), tr("Parameters"), tr("Source language")),
        *(tr("Target language"), tr("Sector"), tr("Document type"), tr("Control")),
        *(tr("Provenance"), tr("Frozen version"), tr("Direction")),
    )
    return {"": tr("Not imported")} | dict(zip(CORPUS_ROLES, names, strict=True))


class ColumnRoles(QFrame):
    changed = Signal()

    def __init__(self, readings: Sequence[TableReading]) -> None:
        super().__init__()
        self.setObjectName("card")
        self.boxes: dict[str, QComboBox] = {}
        table = QGridLayout(self)
        table.setContentsMargins(12, 10, 12, 10)
        table.setColumnStretch(0, 1)
        table.setColumnMinimumWidth(1, 160)
        for reading in readings:
            found = {header: role for role, headers in reading.roles.items() for header in headers}
            for header, cell in zip(reading.headers, reading.first_row, strict=True):
                if header and header not in self.boxes:
                    roles = ((name, role) for role, name in _role_names().items())
                    box = self.boxes[header] = choices(roles, self.changed.emit)
                    named(box, tr("What the column “{name}” holds", name=header), cell)
                    box.setCurrentIndex(box.findData(found.get(header, "")))
                    names = elided(header, _SAMPLE_WIDTH, bold=True), elided(cell, _SAMPLE_WIDTH)
                    table.addLayout(column(*names, gap=0), len(self.boxes), 0)
                    table.addWidget(box, len(self.boxes), 1)
        self._detected = self._shown()
        self._in_use = {role for reading in readings for role in reading.roles}

    def _shown(self) -> dict[str, list[str]]:
        return {
            role: [header for header, box in self.boxes.items() if box.currentData() == role]
            for role in CORPUS_ROLES
        }

    def chosen(self) -> dict[str, list[str]]:
        """Roles that the user left alone are still found file by file."""
        shown, detected = self._shown(), self._detected
        if shown == detected:
            return {}
        chosen = {
            role: headers
            for role, headers in shown.items()
            if headers != detected[role] or role not in self._in_use
        }
        # Chosen, a single output column would be named after its file, and not by its header.
        left = [header for header in detected["output"] if header not in shown["source"]]
        if len(left) == 1 and left == shown["output"]:
            chosen.pop("output", None)
        return chosen


class FilePlacements(QTableWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(0, 3)
        named(self, tr("What each file is"))
        self.edited: dict[str, Placement] = {}
        self.setHorizontalHeaderLabels([tr("File"), tr("Document"), tr("System")])
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.horizontalHeader().setStretchLastSection(True)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.itemChanged.connect(self._edit)

    def show_placements(self, placements: Mapping[str, Placement]) -> None:
        self.blockSignals(True)
        self.setRowCount(len(placements))
        for line, (file, (document, system)) in enumerate(placements.items()):
            for place, text in enumerate((file, document, system or tr("(original)"))):
                item = self.item(line, place) or QTableWidgetItem()
                item.setText(text)
                if not place:
                    item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                if not item.tableWidget():
                    self.setItem(line, place, item)
        self.blockSignals(False)
        self.resizeColumnsToContents()
        self.setFixedHeight(54 + _ROW_HEIGHT * min(len(placements), _FILES_SHOWN))

    def _edit(self, item: QTableWidgetItem) -> None:
        file, document, system = (self.model().index(item.row(), n).data() for n in range(3))
        self.edited[file] = Placement(document, "" if system == tr("(original)") else system)
        self.changed.emit()


def file_kinds(name: str, suffixes: Iterable[str]) -> str:
    """The filters of a file dialog."""
    patterns = " ".join(f"*{suffix}" for suffix in suffixes)
    return f"{name} ({patterns});;{tr('All files')} (*)"


def problem_notice(findings: Sequence[Finding], most: int) -> Notice:
    count = trn(
        "{n} problem stops the import. Nothing has been written.",
        "{n} problems stop the import. Nothing has been written.",
        len(findings),
    )
    listed = [count, *map(str, findings[:most])]
    if (more := len(findings) - most) > 0:
        listed.append(trn("And {n} more.", "And {n} more.", more))
    return Notice("\n\n".join(listed), "danger")
