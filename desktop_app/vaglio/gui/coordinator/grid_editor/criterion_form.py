"""The form for one criterion."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QWidget

from vaglio.domain import grid_kinds as kinds
from vaglio.domain.grid import Example, Scope
from vaglio.domain.grid_checks import EXAMPLES
from vaglio.domain.grid_draft import Draft
from vaglio.domain.i18n import tr
from vaglio.gui.coordinator.forms import choices, fields
from vaglio.gui.coordinator.grid_editor import controls
from vaglio.gui.coordinator.grid_editor.answers_form import AnswersForm
from vaglio.gui.coordinator.grid_editor.draft_form import DraftForm
from vaglio.gui.coordinator.grid_editor.marks_form import MarksForm
from vaglio.gui.widgets import STRETCH, column, row


class CriterionForm(DraftForm):
    def __init__(self, draft: Draft) -> None:
        super().__init__(draft)
        criterion = draft.criterion
        name = controls.line(
            tr("Name"), criterion.label, partial(self._set, "label"), tr("Short, such as “Fluency”")
        )
        question = controls.Paragraphs(
            *(tr("Question"), criterion.question, partial(self._set, "question")),
            tr("What the rater is asked"),
        )
        top = fields((tr("Name"), name), (tr("Question"), question), (tr("Answer"), self._how()))
        answers, marks = AnswersForm(draft), MarksForm(draft)
        for part in (answers, marks):
            part.edited.connect(self.edited)
            part.reshaped.connect(self.reshaped)
        guidance = controls.Paragraphs(
            *(tr("Guidance"), "\n\n".join(criterion.guidance)),
            lambda text, field: self._set("guidance", controls.lines_of(text), field),
            tr("What counts here and what does not"),
            lines=2,
        )
        add = controls.adder(
            tr("Add an example"), self._add_example, allowed=len(criterion.examples) < EXAMPLES
        )
        layout = column(
            top,
            answers,
            controls.section(
                tr("Guidance"), tr("Shown beside the texts. Each paragraph is one point."), guidance
            ),
            controls.section(
                *(tr("Examples"), tr("Shown in the instructions.")),
                *(self._example(place) for place in range(len(criterion.examples))),
                row(add, STRETCH),
            ),
            marks,
            STRETCH,
            gap=18,
        )
        self.setLayout(layout)

    def _set(self, name: str, value: Any, typing_in: QWidget | None = None) -> None:
        self.put(replace(self.draft.criterion, **{name: value}), typing_in)

    def _how(self) -> QBoxLayout:
        criterion, offered = self.draft.criterion, list(kinds.Kind)
        kind = choices(
            [(kinds.kind_name(each), None) for each in offered],
            lambda: self.after(
                lambda: self.draft.set_kind(offered[kind.currentIndex()]), tr("Kind of answer")
            ),
        )
        kind.setAccessibleName(tr("Kind of answer"))
        kind.setCurrentIndex(offered.index(kinds.kind_of(criterion)))
        scope = choices(
            [(tr("for each segment"), None), (tr("once for a whole document"), None)],
            lambda: self.reshape(
                replace(self.draft.criterion, scope=list(Scope)[scope.currentIndex()]), tr("Scope")
            ),
        )
        scope.setAccessibleName(tr("Scope"))
        scope.setCurrentIndex(list(Scope).index(criterion.scope))
        return row(kind, scope)

    def _add_example(self) -> None:
        criterion = self.draft.criterion
        examples = (*criterion.examples, Example("", "", ""))
        focus = tr("Original in example {n}", n=len(examples))
        self.reshape(replace(criterion, examples=examples), focus)

    def _example(self, place: int) -> QBoxLayout:
        def text(part: str, name: str, hint: str) -> QWidget:
            def typed(text: str, field: QWidget) -> None:
                examples = self.draft.criterion.examples
                example = replace(examples[place], **{part: text})
                self._set("examples", kinds.swapped(examples, place, example), field)

            given = getattr(self.draft.criterion.examples[place], part)
            return controls.Paragraphs(name, given, typed, hint)

        def remove() -> None:
            criterion = self.draft.criterion
            self.reshape(replace(criterion, examples=kinds.without(criterion.examples, place)))

        n = place + 1
        texts = fields(
            (tr("Original"), text("source", tr("Original in example {n}", n=n), tr("If any"))),
            (tr("To judge"), text("output", tr("Text to judge in example {n}", n=n), tr("If any"))),
            (
                tr("Note"),
                text("note", tr("Note on example {n}", n=n), tr("How to judge it, and why")),
            ),
        )
        texts.setVerticalSpacing(4)
        texts.setContentsMargins(0, 0, 0, 8)
        button = controls.remover(tr("example {n}", n=n), remove)
        return controls.entry(controls.badge(str(n)), texts, button)
