"""One task on paper: its code, its texts side by side, and boxes to tick."""

from collections.abc import Iterator

from vaglio.domain.answers import Cover, Response, Task
from vaglio.domain.context import Context
from vaglio.domain.grid import Criterion, Option, Scope
from vaglio.domain.i18n import labelled, quoted, tr
from vaglio.report.booklet_pages import (
    HEIGHT,
    WIDTH,
    Band,
    Block,
    Flow,
    Setter,
    Stroke,
    Text,
    height_of,
    joined,
)
from vaglio.report.booklet_text import Length, counts

_SIZES = (10.5, 10, 9.5, 9, 8.5)  # The largest that keeps a task on one page is used.
_FLOWING_SIZE, _SMALL = 10, 8.5
_GUTTER, _NUMBER_WIDTH, _LABEL_WIDTH = 16, 20, 92
_BOX, _BOXES_IN_A_ROW, _WIDE_CELL, _SCORE_WIDTH = 11, 5, 100, 46
_WRITING_LINE, _BETWEEN_TASKS = 19, 22
_HAIRLINE = 0.25


class TaskSetter:
    def __init__(self, setter: Setter, cover: Cover, length: Length) -> None:
        self._setter, self._cover, self._length = setter, cover, length
        self._lines = setter.lines

    def add(self, flow: Flow, task: Task, code: str, given: Response) -> None:
        context = Context.from_json(task.context)
        name = tr("Task {n:,} of {tasks:,}", n=task.position + 1, tasks=self._cover.tasks)
        if task.scope == Scope.DOCUMENT:
            name += " · " + tr("Whole document")
        labels = self._labels(task)
        opening: Block = [[self._heading(name, code), *self._note(context.whereabouts), labels]]
        closing = [*self._surroundings(task, context), *self._form(task, given)]
        around = height_of([opening, *closing])
        for size in _SIZES:
            texts = self._texts(task, context, size)
            if (height := around + height_of(texts)) <= HEIGHT:
                break
        else:
            texts = self._texts(task, context, _FLOWING_SIZE)
        flow.need(height + _BETWEEN_TASKS)
        if flow.room < HEIGHT:
            flow.add([[Band(_BETWEEN_TASKS)]])
        resumed = self._heading(tr("{task}, continued", task=name), code)
        above_texts = joined([resumed, labels])
        flow.add(opening)
        for block in texts:
            self._whole(flow, [block], above_texts)
        self._whole(flow, closing, resumed)

    def _whole(self, flow: Flow, blocks: list[Block], resumed: Band) -> None:
        """What is short moves to the next page rather than split."""
        if flow.room < height_of(blocks) <= HEIGHT / 2:
            flow.new_page()
            flow.add([[resumed]])
        for block in blocks:
            flow.add(block, resumed)

    def _heading(self, name: str, code: str) -> Band:
        title = self._lines(name, 12, bold=True)[0].marks
        right = self._setter.to_the_right(code, 12, 13, bold=True)
        return Band(22, [*title, right, Stroke(0, 17, WIDTH, weight=1.2)])

    def _note(self, text: str, lead: str = "") -> list[Band]:
        if not text:
            return []
        x = _LABEL_WIDTH if lead else 0
        lines = self._lines(text, _SMALL, x, WIDTH - x)
        name = self._lines(lead, _SMALL, 0, _LABEL_WIDTH - 6, True)
        return [joined(name, lines[: len(name)]), *lines[len(name) :], Band(3)]

    def _columns(self, task: Task) -> tuple[float, float, float]:
        """Where each text starts, and how wide it is."""
        left = _NUMBER_WIDTH if task.scope == Scope.DOCUMENT else 0
        width = (WIDTH - left - _GUTTER) / 2
        return left, left + width + _GUTTER, width

    def _labels(self, task: Task) -> Band:
        *starts, width = self._columns(task)
        grid, columns = self._cover.grid, []
        sides = (grid.source_label, task.source), (grid.output_label, task.output)
        for x, (name, text) in zip(starts, sides, strict=True):
            label = " · ".join([name, *counts(text, self._length)])
            columns.append(self._lines(label, _SMALL, x, width, True))
        return joined([joined(*columns), Band(3)])

    def _texts(self, task: Task, context: Context, size: float) -> list[Block]:
        left, right, width = self._columns(task)
        blocks: list[Block] = []
        for number, (source, output) in enumerate(context.aligned(task.source, task.output), 1):
            sides = [
                self._lines(source, size, left, width),
                self._lines(output, size, right, width),
            ]
            if task.scope == Scope.DOCUMENT:
                sides.append([Band(size, [Text(0, size, str(number), 7)])])
            blocks.append([[*side, Band(5)] for side in sides])
        return blocks

    def _surroundings(self, task: Task, context: Context) -> Iterator[Block]:
        """A practice file's `reference` and `reasons` are never read."""
        given = []
        for key, codes in context.given.items():
            criterion = self._cover.grid.criterion(key)
            names = " / ".join(criterion.option(code).short_name for code in codes)
            given.append(labelled(criterion.label, names))
        # The font has no arrow, which joins a key term to its renderings.
        remarks = (quoted(text.replace(" → ", labelled("", ""))) for text in context.remarks)
        marks = (m.wording(self._cover.grid, task.texts) for m in dict.fromkeys(context.marks))
        notes = [
            *self._note(context.before, tr("Original, before")),
            *self._note(context.after, tr("Original, after")),
            *self._note("\n".join(given), tr("Raters’ answers")),
            *self._note("\n".join(remarks), tr("Their comments")),
            *self._note("\n".join(marks), tr("Marks")),
            *self._note(", ".join(context.terms), tr("Key terms")),
        ]
        if notes:
            yield [[Band(5, [Stroke(0, 1, WIDTH, weight=_HAIRLINE)]), *notes]]

    def _form(self, task: Task, given: Response) -> Iterator[Block]:
        grid = self._cover.grid
        for number, criterion in enumerate(map(grid.criterion, task.criteria)):
            rule = Band(4, [Stroke(0, 0, WIDTH, weight=_HAIRLINE if number else 0.8)])
            name = self._lines(criterion.label, 9.5, 0, _LABEL_WIDTH - 6, True)
            boxes = self._boxes(criterion, given.options.get(criterion.key))
            yield [[joined([rule, joined(name, boxes), Band(3)])]]
        yield [[Band(4, [Stroke(0, 0, WIDTH)]), *self._note(grid.reminder)]]
        yield self._writing(tr("Comment"), given.comment, 2)
        if self._cover.arbitrates:
            rules = (labelled(grid.criterion(key).label, text) for key, text in given.rules.items())
            yield self._writing(tr("Rule for later"), "\n".join(rules), 1)

    def _boxes(self, criterion: Criterion, chosen: str | None) -> list[Band]:
        keyed = list(zip(criterion.digits, criterion.worded, strict=True))
        if criterion.range:
            return self._score(criterion, keyed, chosen)
        most = max(len(each.worded) for each in self._cover.grid.criteria if not each.range)
        width = (WIDTH - _LABEL_WIDTH) / min(max(most, 3), _BOXES_IN_A_ROW)
        cells = [
            self._box(*each, _LABEL_WIDTH + n % _BOXES_IN_A_ROW * width, width, chosen)
            for n, each in enumerate(keyed)
        ]
        starts = range(0, len(cells), _BOXES_IN_A_ROW)
        return [joined(*cells[n : n + _BOXES_IN_A_ROW], least=17) for n in starts]

    def _box(
        self, digit: str, option: Option, x: float, width: float, chosen: str | None
    ) -> list[Band]:
        """The digit is the one to type when the booklet is entered."""
        box = Stroke(x, 1, _BOX, _BOX, crossed=option.code == chosen)
        key = Band(_BOX + 2, [box, Text(x + _BOX + 3, 10, digit, 9.5, bold=True)])
        name = "" if option.label == digit else option.label
        if width < _WIDE_CELL:  # Beside its box, a label would also touch the next one.
            return [key, *self._lines(name, 7.5, x, width - 4)]
        return [joined([key], [Band(1), *self._lines(name, _SMALL, x + 24, width - 34)])]

    def _score(
        self, criterion: Criterion, keyed: list[tuple[str, Option]], chosen: str | None
    ) -> list[Band]:
        x, skip_width = _LABEL_WIDTH + _SCORE_WIDTH + 8, 84 if criterion.skips else 0
        score = chosen if chosen in criterion.numbers else ""
        marks = Stroke(_LABEL_WIDTH, 1, _SCORE_WIDTH, 22), Text(_LABEL_WIDTH + 12, 16, score, 12)
        anchors = (
            f"{o.code}\xa0{o.label}" for _, o in keyed if not o.outcome and o.label != o.code
        )
        scale = self._lines(str(criterion.range), 9.5, x, bold=True)
        words = self._lines(" · ".join(anchors), 7.5, x, WIDTH - x - skip_width - 6)
        skips = [
            band
            for digit, option in keyed
            if option.outcome
            for band in self._box(digit, option, WIDTH - skip_width, skip_width, chosen)
        ]
        return [joined([Band(24, marks)], [*scale, *words], skips)]

    def _writing(self, name: str, text: str, lines: int) -> Block:
        rule = Stroke(_LABEL_WIDTH, _WRITING_LINE - 3, WIDTH - _LABEL_WIDTH, weight=_HAIRLINE)
        written = self._lines(text, 9.5, _LABEL_WIDTH, WIDTH - _LABEL_WIDTH)
        label = self._lines(name, 9.5, 0, _LABEL_WIDTH - 6, True)
        return [label, [*written, *[Band(_WRITING_LINE, [rule])] * lines]]
