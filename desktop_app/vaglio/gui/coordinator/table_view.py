"""Agreement for any ratings table, with no project."""

from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from vaglio.domain.errors import VaglioError
from vaglio.domain.grid import Level
from vaglio.domain.i18n import tr
from vaglio.gui.coordinator.figures import measure_tabs, view_parts
from vaglio.gui.coordinator.forms import choices
from vaglio.gui.coordinator.jobs import JobBar
from vaglio.gui.coordinator.page import Body
from vaglio.gui.widgets import Notice, column, elided, framed, label, row
from vaglio.report import views, wording


class TableAgreementView(QWidget):
    def __init__(self, files: list[Path], jobs: JobBar) -> None:
        super().__init__()
        self._files, self._jobs = files, jobs
        # No level is preset: the wrong one gives a plausible, wrong figure.
        levels = [(wording.level_name(level), level.value) for level in Level]
        self.level = choices([(tr("Choose…"), None), *levels], self._compute)
        names = (tr("Unit"), tr("Rater"), tr("Value"), tr("Criterion"), tr("Document"))
        roles = ("unit", "rater", "value", "criterion", "document")
        self.columns = {role: choices([(tr("Automatic"), None)], self._compute) for role in roles}
        self.order = QLineEdit(placeholderText=tr("low, medium, high"))
        self.order.returnPressed.connect(self._compute)
        settings = [(tr("Level"), self.level), *zip(names, self.columns.values(), strict=True)]
        named = [*settings, (tr("Order of worded values"), self.order)]
        form = row(
            *(
                column(label(name, 13, muted=True, wrap=False), field, gap=3)
                for name, field in named
            ),
            margin=12,
        )
        self.tabs, self.body = measure_tabs(self._compute), Body()
        heading = label(tr("Agreement for a table"), 24, bold=True)
        source = elided(", ".join(file.name for file in files), 800)
        self.setLayout(
            column(heading, source, framed(form), self.tabs, self.body, gap=10, margin=12)
        )
        jobs.run(tr("Reading the files…"), lambda _: _headers(files[0]), self._offer, self._refuse)

    def _offer(self, headers: list[str]) -> None:
        for box in self.columns.values():
            for header in headers:
                box.addItem(header, header)
        self._compute()

    def _refuse(self, error: VaglioError) -> None:
        self.body.fill(Notice(str(error), "danger"))

    def _compute(self) -> None:
        level, measure = self.level.currentData(), list(views.AGREEMENT)[self.tabs.currentIndex()]
        columns = {
            role: box.currentData() for role, box in self.columns.items() if box.currentData()
        }
        order = [word for word in self.order.text().split(",") if word.strip()]

        def compute(_: object) -> tuple[str, list[str], views.View]:
            from vaglio.actions.any_table import RatingsTable

            table = RatingsTable(self._files, level, columns=columns, order=order)
            view = views.AGREEMENT[measure](getattr(table, measure)(), None)
            return table.reading, table.warnings, view

        def show(outcome: tuple[str, list[str], views.View]) -> None:
            reading, warnings, view = outcome
            cautions = (Notice(text, "caution") for text in warnings)
            self.body.fill(
                label(reading), *cautions, *view_parts([view], subject=tr("Krippendorff’s alpha"))
            )

        if level:
            self._jobs.run(tr("Computing…"), compute, show, self._refuse)
        else:
            text = tr(
                "Choose the level of the ratings: nominal for categories, ordinal for steps such "
                "as 1 to 5, interval for scores with equal distances, ratio for counts or amounts."
            )
            self.body.fill(Notice(text))


def _headers(file: Path) -> list[str]:
    # It loads pandas, so not on the window's thread.
    from vaglio.actions.any_table import table_headers

    return table_headers(file)
