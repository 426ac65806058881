"""The form for what concerns the whole grid."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from vaglio.domain.grid_changes import requirement_names
from vaglio.domain.grid_draft import Draft
from vaglio.domain.i18n import LANGUAGES, language_name, tr
from vaglio.gui.coordinator.forms import choices, fields
from vaglio.gui.coordinator.grid_editor import controls
from vaglio.gui.coordinator.grid_editor.draft_form import DraftForm
from vaglio.gui.widgets import STRETCH, column, row

_MOST_REQUIRED = 9999


class GeneralForm(DraftForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        grid = draft.grid
        codes = list(dict.fromkeys([*LANGUAGES, grid.language]))
        language = choices(
            [(language_name(code, alone=True), code) for code in codes],
            lambda: self._set("language", language.currentData()),
        )
        language.setCurrentIndex(codes.index(grid.language))
        instructions = controls.Paragraphs(
            *(tr("Instructions"), "\n\n".join(grid.instructions)),
            lambda text, field: self._set("instructions", controls.lines_of(text), field),
            tr("What is being judged, for whom the texts are meant, and how to go about it"),
            lines=4,
        )
        headings = row(
            self._line("source_label", tr("Heading of the original")),
            self._line("output_label", tr("Heading of the text to judge")),
        )
        context = tr("Show each segment’s provenance, and its neighbours in the original")
        confidential = tr("For confidential texts: new projects with this grid are encrypted")
        layout = column(
            fields((tr("Title"), self._line("title", tr("Title"))), (tr("Written in"), language)),
            controls.section(
                tr("Instructions"), tr("Raters read these before they start."), instructions
            ),
            controls.section(
                *(tr("The rater’s screen"), ""),
                fields(
                    (tr("Headings"), headings),
                    (tr("Reminder"), self._text("reminder", tr("Shown under every criterion"))),
                ),
                controls.tick(context, grid.show_context, partial(self._set, "show_context")),
            ),
            controls.section(
                *(tr("Sharing the grid"), ""),
                fields((tr("Credit"), self._text("credit", tr("Its authors or its source")))),
                controls.tick(confidential, grid.confidential, partial(self._set, "confidential")),
            ),
            controls.section(
                tr("What the method asks of a study"),
                tr("Least numbers, if any. Falling short is flagged, not refused."),
                fields(*((n, self._requirement(k, n)) for k, n in requirement_names().items())),
            ),
            STRETCH,
            gap=18,
        )
        self.setLayout(layout)

    def _set(self, name: str, value: Any, typing_in: QWidget | None = None) -> None:
        self.draft.change(replace(self.draft.grid, **{name: value}), typing_in)
        self.edited.emit()

    def _line(self, name: str, shown: str) -> QWidget:
        return controls.line(shown, getattr(self.draft.grid, name), partial(self._set, name))

    def _text(self, name: str, shown: str) -> QWidget:
        return controls.Paragraphs(shown, getattr(self.draft.grid, name), partial(self._set, name))

    def _requirement(self, name: str, shown: str) -> QWidget:
        def typed(value: int, field: QWidget) -> None:
            asked = replace(self.draft.grid.requirements, **{name: value or None})
            self._set("requirements", asked, field)

        value = getattr(self.draft.grid.requirements, name) or 0
        field = controls.Number(shown, value, (0, max(value, _MOST_REQUIRED)), typed)
        field.setSpecialValueText(tr("any"))
        return field
