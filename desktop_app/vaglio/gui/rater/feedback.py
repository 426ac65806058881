"""In a practice file: how an answer compares with the reference, and the tally at the end."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from vaglio.domain.grid import Option
from vaglio.domain.i18n import tr
from vaglio.domain.practice import Feedback
from vaglio.gui import theme
from vaglio.gui.spoken import named
from vaglio.gui.widgets import STRETCH, column, framed, label, restyle, scrolling

_MARGIN = 6
_LEAST_LINES, _MOST_LINES = 2, 7


def _name(option: Option) -> str:
    is_worded_step = option.short_name != option.label
    return f"{option.code} ({option.label})" if is_worded_step else option.label


def _heading(feedback: Feedback) -> str:
    if feedback.given == feedback.reference:
        wording = tr("matches the reference")
    elif feedback.matches:
        wording = tr("close enough to the reference")
    else:
        wording = tr("differs from the reference")
    criterion = feedback.criterion
    return tr(
        "{criterion}: {outcome}. Yours: {given}. Reference: {reference}.",
        criterion=criterion.label,
        outcome=wording,
        given=criterion.option(feedback.given).short_name,
        reference=_name(criterion.option(feedback.reference)),
    )


class FeedbackCard(QFrame):
    """Under the texts, and there before any answer, so that they stay where they are."""

    def __init__(self, pixels: int) -> None:
        super().__init__()
        self.heading, self.reason = label(bold=True), label()
        self._lines = column(self.heading, self.reason, STRETCH, gap=1)
        self.area = named(scrolling(framed(self._lines, "bare")), tr("Practice"))
        self.most_height = 1000
        self.setLayout(layout := column(self.area))
        layout.setContentsMargins(12, _MARGIN, 4, _MARGIN)
        self.set_size(pixels)

    def set_size(self, pixels: int) -> None:
        self.heading.setFont(theme.font(pixels, bold=True))
        self.reason.setFont(theme.font(pixels))

    def show_feedback(self, feedback: Feedback | None) -> None:
        waiting = tr("After each answer, the reference and its reason show here.")
        self.heading.setText(_heading(feedback) if feedback else tr("Practice"))
        self.reason.setText(feedback.reason if feedback else waiting)
        restyle(self, "card" if not feedback else "info" if feedback.matches else "caution")
        self.area.setAccessibleDescription(f"{self.heading.text()} {self.reason.text()}")
        self.area.verticalScrollBar().setValue(0)
        self._fit()

    def _fit(self) -> None:
        line, width = self.reason.fontMetrics().lineSpacing() + 1, self.width() - 30
        needed = sum(max(0, each.heightForWidth(width)) for each in (self.heading, self.reason))
        height = max(_LEAST_LINES * line, min(needed, _MOST_LINES * line, self.most_height))
        self.setFixedHeight(height + 2 * _MARGIN + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit()


def tally(first: Sequence[Feedback]) -> str:
    asked = Counter(each.criterion.label for each in first)
    matched = Counter(each.criterion.label for each in first if each.matches)
    parts = (
        tr("{criterion} {n} of {asked}", criterion=name, n=matched[name], asked=count)
        for name, count in asked.items()
    )
    total = tr(
        "First answers that matched the reference: {n} of {asked}.",
        n=matched.total(),
        asked=len(first),
    )
    return f"{total}\n{' · '.join(parts)}" if first else ""
