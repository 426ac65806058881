"""The reading side of the rater's window: one segment in its place, or a whole document."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy, QStackedLayout, QWidget

from vaglio.domain.answers import Task
from vaglio.domain.context import Context
from vaglio.domain.grid import Grid, Scope
from vaglio.gui import theme
from vaglio.gui.rater.aligned import AlignedTexts
from vaglio.gui.rater.surroundings import PlaceCard
from vaglio.gui.rater.transcript import Transcript
from vaglio.gui.reading import Reader, TextPair
from vaglio.gui.widgets import column, framed, label, row


class ItemTexts(QWidget):
    scrolled = Signal()
    clicked = Signal(QPoint)  # These two give a point on the screen.
    menu_wanted = Signal(QPoint)

    def __init__(self, grid: Grid, pixels: int) -> None:
        super().__init__()
        self.pair = TextPair(grid, pixels, may_shrink=not theme.settings().contains("text_size"))
        self.place = PlaceCard(pixels) if grid.show_context else None
        self.document = AlignedTexts(pixels) if grid.keys_in(Scope.DOCUMENT) else None
        self.transcript = Transcript(self.document, grid) if self.document else None
        self._position, self._places = 0, dict[int, int]()  # Where each document was left.
        self._stack = QStackedLayout(self)
        self._stack.addWidget(framed(column(*filter(None, [self.pair, self.place])), "bare"))
        bars = [pane.bar for pane in self.pair.panes]
        if self.document:
            self._origin = label("", 12, muted=True)
            names = [
                label(n, 13, bold=True, wrap=False) for n in (grid.source_label, grid.output_label)
            ]
            for each in names:
                each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            self._header = column(self._origin, row(*names, gap=0), gap=4)
            self._header.setContentsMargins(self.document.gutter + 7, 7, 3, 0)
            self._stack.addWidget(framed(column(self._header, self.document, gap=4, margin=1)))
            bars.append(self.document.bar)
        for bar in bars:
            bar.valueChanged.connect(lambda: self.scrolled.emit())

    def report_clicks(self) -> None:
        views: list[Reader | AlignedTexts] = [pane.view for pane in self.pair.panes]
        for view in [*views, *filter(None, [self.document])]:
            view.clicked.connect(self.clicked)
            view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            view.customContextMenuRequested.connect(
                lambda at, view=view: self.menu_wanted.emit(view.viewport().mapToGlobal(at))
            )

    @property
    def reading(self) -> AlignedTexts | None:
        return self.document if self._stack.currentIndex() else None

    @property
    def parts(self) -> list[QWidget]:
        """What can be read with a caret."""
        views = [pane.view for pane in self.pair.panes]
        return [*views, *filter(None, [self.place and self.place.view, self.transcript])]

    def show_task(self, task: Task, context: Context) -> None:
        if self.transcript:
            self.transcript.put_away()
        if self.reading:
            self._places[self._position] = self.reading.first_segment()
        self._position = task.position
        self._stack.setCurrentIndex(task.scope == Scope.DOCUMENT)
        if self.reading:
            self._origin.setText(context.whereabouts)
            self._origin.setVisible(bool(context.whereabouts))
            segments = context.aligned(task.source, task.output)
            self.reading.show_segments(segments, self._places.get(task.position, 0))
            return
        if self.place:
            self.place.show_place(context, task.source)
        self.pair.show_texts(task.source, task.output)

    def set_size(self, pixels: int) -> None:
        self.pair.set_size(pixels)
        if self.document:
            self.document.set_size(pixels)
            self._header.setContentsMargins(self.document.gutter + 7, 7, 3, 0)

    def scroll_by(self, action: QAbstractSlider.SliderAction) -> None:
        if self.reading:
            self.reading.bar.triggerAction(action)
        else:
            self.pair.scroll_by(action)

    def copy(self) -> None:
        if self.reading and self.reading.selected_text:
            QGuiApplication.clipboard().setText(self.reading.selected_text)
        elif self.place and self.place.view.textCursor().hasSelection():
            self.place.view.copy()
        else:
            self.pair.copy()
