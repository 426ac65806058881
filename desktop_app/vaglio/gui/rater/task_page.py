"""One item: the two texts and the grid, worked with six keys or the mouse."""

from collections.abc import Callable, Container
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QFrame

from vaglio.actions.rating import RaterSession
from vaglio.domain.aids import Aid
from vaglio.domain.answers import RULE
from vaglio.domain.grid import SKIP_KEY, Scope
from vaglio.domain.i18n import tr
from vaglio.gui.rater.activity import ActiveClock
from vaglio.gui.rater.aid_commands import aid_commands
from vaglio.gui.rater.comment import CommentBox
from vaglio.gui.rater.feedback import FeedbackCard
from vaglio.gui.rater.footer import Footer
from vaglio.gui.rater.grid_panel import GridPanel
from vaglio.gui.rater.item_texts import ItemTexts
from vaglio.gui.rater.narrator import Narrator
from vaglio.gui.rater.parts import go_round
from vaglio.gui.rater.scores import ScoreRow
from vaglio.gui.rater.surroundings import DisputeCard
from vaglio.gui.rater.task_keys import take_key
from vaglio.gui.rater.terms import TermsPanel
from vaglio.gui.widgets import column, framed, label, row

if TYPE_CHECKING:
    from vaglio.gui.rater.aids import ReadingAids

_SCORE_SIGNS = {*"0123456789", SKIP_KEY, SKIP_KEY.lower()}


class TaskPage(QFrame):
    changed = Signal()  # An answer, a comment or the position.
    finished = Signal()

    def __init__(self, session: RaterSession, clock: ActiveClock, pixels: int) -> None:
        super().__init__()
        self._session, self._clock, self._pixels = session, clock, pixels
        grid, practice = session.cover.grid, session.cover.practice
        arbitrates = session.cover.arbitrates
        self.texts = ItemTexts(grid, pixels)
        self.grid = GridPanel(grid, pixels, offers_rest=not arbitrates, has_marks=practice)
        self.feedback = FeedbackCard(pixels) if practice else None
        self.terms = TermsPanel(self.texts.document) if self.texts.document else None
        self.dispute = DisputeCard(grid, pixels) if arbitrates else None
        self.rule = CommentBox(tr("Rule (R)")) if arbitrates else None
        self._rule_name = label("", 13, muted=True)
        self._footer = Footer(len(grid.criteria), self.step, self.advance)
        self.comment, self.next = self._footer.comment, self._footer.next
        self._boxes = [box for box in (self.comment, self.rule) if box]
        parts = (self.terms, self.grid, self.rule and self._rule_name, self.rule)
        self._beside = column(*(p for p in parts if p), self._footer, gap=6)
        self._side = framed(self._beside, "bare")
        self._beside.setStretchFactor(self.grid, 4)
        self._narrator = Narrator(self, grid, len(session.tasks))
        self.setAccessibleName(tr("Criteria"))
        self.setAccessibleDescription(tr("A digit answers. F6 goes to the texts, and Esc back."))
        self._aids: ReadingAids | None = None
        self.commands = aid_commands(session.cover.aids, arbitrates=arbitrates)
        self._arrange(column(*(p for p in (self.dispute, self.texts, self.feedback) if p)))
        # A click on a text leaves the keyboard where it is, so that a comment can quote it.
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._connect()
        self._show(session.position)

    def _arrange(self, reading: QBoxLayout) -> None:
        layout = row(reading, self._side)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def _connect(self) -> None:
        self.grid.answered.connect(self.answer)
        self.grid.focused.connect(self._focus_on)
        self.comment.edited.connect(self._save_comment)
        self.grid.rest_passed.connect(self.pass_the_rest)
        self.texts.scrolled.connect(self._clock.touch)
        for box in self._boxes:
            box.left.connect(self.setFocus)
            box.quoting.connect(self.texts.copy)
        if self.rule:
            self.rule.edited.connect(self._save_rule)
        if self.terms:
            self.terms.changed.connect(self._save_term)
        if {Aid.MARKS, Aid.TITLES}.intersection(self._session.cover.aids):
            self.texts.report_clicks()
            self.texts.clicked.connect(lambda point: self.aids.clicked(point))
            self.texts.menu_wanted.connect(lambda point: self.aids.show_menu(point))

    @property
    def aids(self) -> "ReadingAids":
        """Built when first needed, so that whoever uses none never waits for them."""
        if not self._aids:
            from vaglio.gui.rater.aids import ReadingAids

            self._aids = ReadingAids(self, self._session, self._beside)
            self._aids.restyle(self._pixels)
        return self._aids

    def use_aid(self, run: Callable[["ReadingAids"], object]) -> None:
        self.flush()
        run(self.aids)

    def flush(self) -> None:
        """Record what is being typed."""
        for box in self._boxes:
            box.flush()
        if self._aids:
            self._aids.panel.flush()
        if (score := self._score) and score.typed and (code := score.take_typed()):
            self._give(self.focus, code)
            self.refresh()
            self.changed.emit()

    @property
    def _score(self) -> ScoreRow | None:
        focused = self.grid.rows[self.focus]
        return focused if isinstance(focused, ScoreRow) else None

    def _drop_digits(self) -> bool:
        """Returns whether a score was half typed."""
        if (score := self._score) and score.typed:
            score.retype("")
            return True
        return False

    @property
    def _asked(self) -> tuple[str, ...]:
        return self._session.asked[self._session.position]

    def set_size(self, pixels: int) -> None:
        """Of everything but the two texts."""
        self._pixels = pixels
        self.texts.pair.refit()
        if self.feedback:
            self.feedback.set_size(pixels)
        if self._aids:
            self._aids.restyle(pixels)
        self._footer.fit()
        self._fit()

    def restyle(self) -> None:
        """After a change of style sheet, which resets the fonts."""
        self.set_size(self._pixels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """The cards around the texts leave them about half of the height."""
        self._fit_side()
        if self.terms:
            self.terms.restyle(self._pixels, max(370, self._side.minimumWidth()))
            self._beside.setStretchFactor(self.terms, 5 if self._pixels > 16 else 4)
        position, place = self._session.position, self.texts.place
        cards = [card for card in (place, self.dispute, self.feedback) if card]
        for card in cards:
            card.most_height = round(self.height() * min(0.34, 0.54 / len(cards)))
        context = self._session.context(position)
        if place:
            place.pixels = self._pixels
            place.show_place(context, self._session.tasks[position].source)
        if self.dispute:
            self.dispute.pixels = self._pixels
            self.dispute.show_dispute(context)
        self.refresh()

    def _fit_side(self) -> None:
        most = max(370, round(self.width() * 0.46))
        self.grid.set_size(self._pixels, most)
        usual = min(30 * self._pixels, round(self.width() * 0.42))
        self._side.setFixedWidth(max(370, usual, min(self.grid.width_for_labels, most)))

    def go_to(self, position: int, focus: str | None = None) -> None:
        self.flush()
        self.setFocus()
        self._show(position, focus)
        self.changed.emit()

    def _show(self, position: int, focus: str | None = None) -> None:
        task = self._session.tasks[position]
        self._session.position = position
        self._typed: list[tuple[str, str | None]] = []
        context = self._session.context(position)
        self.texts.show_task(task, context)
        if self.dispute:
            self.dispute.show_dispute(context)
        if self.terms:
            self.terms.setVisible(task.scope == Scope.DOCUMENT)
            self.terms.start_afresh(context.suggested_terms)
        if self._aids:
            self._aids.show_task()
        is_noted = bool(context.marks or context.hints or context.suggested_terms)
        self._comes_marked = is_noted or Aid.CHANGES in self._session.cover.aids
        self.focus = self._ruled = focus or (self._session.missing(position) or task.criteria)[0]
        self.refresh()

    def refresh(self) -> None:
        session, position = self._session, self._session.position
        response = session.response(position)
        if self.rule:
            for key in self._asked:
                self.grid.guide.add_rules(key, session.rules(key))
            name = session.cover.grid.criterion(self._ruled).label
            self._rule_name.setText(tr("For later cases of “{criterion}”:", criterion=name))
            if not self.rule.hasFocus():
                self.rule.show_comment(response.rules.get(self._ruled, ""))
        if self.terms and not self.terms.isHidden():
            self.terms.show_terms(response.terms, session.terms_elsewhere(position))
        self.grid.show_state(self._asked, response.options, self.focus)
        if self.feedback:
            found = session.feedback(position)
            self.feedback.show_feedback(found.get(self._ruled))
            for key in self._asked:
                self.grid.rows[key].show_feedback(found.get(key))
        if self._aids or self._comes_marked or response.marks or response.titles:
            self.aids.refresh()
        if not self.comment.hasFocus():
            self.comment.show_comment(response.comment)
        is_last, left = position + 1 == len(session.tasks), session.unanswered[position]
        self._footer.show_state(is_first=not position, is_last=is_last, left=left)
        self._narrate(response.options)

    def _narrate(self, answers: dict[str, str]) -> None:
        has_feedback = self.grid.rows[self._ruled].feedback is not None
        told = self.feedback.area.accessibleDescription() if self.feedback and has_feedback else ""
        choices = self.grid.guide.in_words(with_guidance=False)
        self._narrator.follow(self._session.position, answers, self.focus, choices, told)

    def showEvent(self, event: QShowEvent) -> None:
        self._narrator.hold(afresh=True)
        QTimer.singleShot(0, self, self._speak_again)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._narrator.hold(afresh=False)
        QTimer.singleShot(0, self, self._speak_again)

    def _speak_again(self) -> None:
        self._narrator.release()
        self._narrate(self._session.response(self._session.position).options)

    def go_round(self, *, forward: bool) -> None:
        self.flush()
        parts = [
            *(self, self.dispute and self.dispute.view, *self.texts.parts),
            *(self.feedback and self.feedback.area, self.grid.guide_area),
            *(self.terms.parts if self.terms else ()),
        ]
        go_round([part for part in parts if part], forward=forward)

    def _focus_on(self, key: str, answered: str | None = None) -> None:
        """A rule or feedback concerns the criterion just `answered`, not the one now focused."""
        self.flush()
        self.setFocus()
        self.focus, self._ruled = key, answered or key
        self.refresh()

    def _neighbour(self, key: str, offset: int) -> str:
        return self._asked[max(0, min(self._asked.index(key) + offset, len(self._asked) - 1))]

    def move_focus(self, offset: int) -> None:
        self._focus_on(self._neighbour(self.focus, offset))

    def _give(self, key: str, code: str | None) -> None:
        session = self._session
        before = session.response(session.position).options.get(key)
        self._clock.spend(lambda ms: session.answer(session.position, key, code, active_ms=ms))
        if code is not None:
            self._typed.append((key, before))

    def answer(self, key: str, code: str | None) -> None:
        if key == self.focus:
            self._drop_digits()
        self.flush()
        self._give(key, code)
        self._focus_on(key if code is None else self._neighbour(key, 1), key)
        self.changed.emit()

    def take_back(self) -> None:
        """As in typing: the latest answer on this item, not the one that the focus moved on to."""
        if not self._drop_digits() and self._typed:
            key, before = self._typed.pop()
            self._session.answer(self._session.position, key, before)
            self._focus_on(key)
            self.changed.emit()

    def _record(self, change: Callable[..., bool], *what: object) -> None:
        self._clock.spend(lambda ms: change(self._session.position, *what, active_ms=ms))
        self.changed.emit()

    def annotate(self, change: Callable[..., bool], *what: object) -> None:
        """While an answer is due, the time goes to it, or marking would make raters seem fast."""
        if self._session.unanswered[self._session.position]:
            self._clock.touch()
            change(self._session.position, *what)
            self.changed.emit()
        else:
            self._record(change, *what)

    def pass_the_rest(self) -> None:
        if self.grid.rest.isVisible():
            self.flush()
            session, position = self._session, self._session.position
            were_open = session.missing(position)
            self._record(session.pass_the_rest)
            self._typed.clear()
            found = session.feedback(position)
            missed = (key for key in were_open if key in found and not found[key].matches)
            self._focus_on((session.missing(position) or self._asked[-1:])[0], next(missed, None))

    def _save_comment(self, text: str) -> None:
        self._record(self._session.comment, text)

    def _save_rule(self, text: str) -> None:
        self._record(self._session.rule, self._ruled, text)
        self.refresh()

    def _save_term(self, term: str, renderings: list[str] | None) -> None:
        self._record(self._session.term, term, renderings)
        self.refresh()

    def undo(self) -> None:
        if self._drop_digits():
            return
        self.flush()
        if step := self._session.undo():
            key = step.criterion.removeprefix(RULE)
            focus = key if key in self._session.tasks[step.position].criteria else None
            if step.position != self._session.position:
                self._show(step.position)
            self._typed.clear()
            self._focus_on(focus or self.focus)
            self.changed.emit()

    def step(self, offset: int) -> None:
        if 0 <= self._session.position + offset < len(self._session.tasks):
            self.go_to(self._session.position + offset)

    def advance(self) -> None:
        """To the first missing answer, or else to the next item."""
        session = self._session
        before = self.feedback and session.response(session.position).options
        self.flush()
        if self.feedback and before != session.response(session.position).options:
            self._focus_on(self._neighbour(self.focus, 1), self.focus)  # A score, ended by Enter.
        elif session.unanswered[session.position]:
            self._focus_on(session.missing(session.position)[0])
        elif session.position + 1 < len(session.tasks):
            self.step(1)
        else:
            self.finished.emit()

    def go_to_unanswered(self) -> None:
        self.flush()
        unfinished = self._session.unfinished()
        later = [position for position in unfinished if position > self._session.position]
        if unfinished:
            self.go_to((later or unfinished)[0])

    def dismiss(self) -> None:
        if self._aids:
            self._aids.dismiss()
        else:
            self.setFocus()

    @property
    def signs(self) -> Container[str]:
        """What can be typed to answer the focused criterion."""
        criterion = self._session.cover.grid.criterion(self.focus)
        return _SCORE_SIGNS if criterion.range else criterion.digits

    def type_sign(self, sign: str) -> None:
        if self._score:
            self._score.type_sign(sign)
        else:
            criterion = self._session.cover.grid.criterion(self.focus)
            self.answer(self.focus, criterion.codes[criterion.digits.index(sign)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._clock.touch()
        take_key(self, event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab moves between criteria, or else between parts, and never leaves the page."""
        if self.hasFocus():
            self.move_focus(1 if forward else -1)
        elif isinstance(self.focusWidget(), CommentBox):
            return False
        else:
            self.go_round(forward=forward)
        return True
