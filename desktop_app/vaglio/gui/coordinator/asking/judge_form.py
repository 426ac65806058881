"""Setting up a model as judge, and finding those that were set up before."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QLineEdit, QSpinBox, QWidget

from vaglio.actions import judging
from vaglio.actions.judging_server import run_judge
from vaglio.actions.outside_panels import unlike_raters
from vaglio.actions.projects import Project
from vaglio.domain import limits
from vaglio.domain.errors import VaglioError
from vaglio.domain.i18n import tr
from vaglio.domain.judging import Judge, JudgeRun, JudgeStatus
from vaglio.domain.models import Server
from vaglio.domain.progress import Progress
from vaglio.domain.rounds import Purpose, Way
from vaglio.gui import ask
from vaglio.gui.coordinator.asking.judge_by_hand import carry
from vaglio.gui.coordinator.asking.judge_record import conclude, inspect
from vaglio.gui.coordinator.asking.server_fields import ServerFields
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, accepts_named, choices, fields
from vaglio.gui.spoken import named
from vaglio.gui.widgets import Button, Part, label, row
from vaglio.report import judge_views


def open_judge(page: QWidget, desk: Desk) -> None:
    desk.run(
        tr("Reading…"),
        lambda project, _: judging.judges(project),
        lambda known: JudgeForm(page, desk, known).open(),
    )


def resume_judge(page: QWidget, desk: Desk, panel: str) -> None:
    """One that has nothing left to ask opens at its record, where it can be closed."""
    desk.run(
        tr("Reading…"),
        lambda project, _: judging.status_of(project, judging.find_judge(project, panel)),
        lambda status: _go_to(page, desk, status, resume=not status.is_done),
    )


def _go_to(page: QWidget, desk: Desk, status: JudgeStatus, *, resume: bool) -> None:
    if not resume:
        inspect(page, desk, status.judge)
    elif status.judge.by_hand:
        carry(page, desk, status.judge, again=status.is_done)
    else:
        ResumeForm(page, desk, status).open()


class JudgeForm(Form):
    def __init__(self, page: QWidget, desk: Desk, known: list[JudgeStatus]) -> None:
        super().__init__(page, desk.jobs, tr("A model as judge"), tr("Start"))
        self._page, self._desk, self._allow_named = page, desk, False
        ways = (tr("By hand: copy each prompt, paste the reply"), 1), (tr("Through a server"), 0)
        self.way = choices(ways)
        self.server = ServerFields(self, desk)
        self.destination = QLineEdit(placeholderText=tr("Such as chatgpt.com"))
        self.local = QCheckBox(tr("The model runs on this computer"))
        self.panel = QLineEdit(placeholderText=tr("By default, the model’s name"))
        self.repeats = QSpinBox(minimum=1, maximum=limits.REPEATS)
        models = [
            (tr("As in round {n} ({panel})", n=each.number, panel=each.panel), each.number)
            for each in desk.overview.rounds[::-1]
            if each.purpose == Purpose.MAIN and each.design.way != Way.MODEL
        ]
        self.like = choices([(tr("The present corpus and grid"), None), *models])
        self._where = row(self.destination, self.local)
        stability = label(tr("Two or more show how stable its answers are."), muted=True)
        repeats = row(self.repeats, stability)
        repeats.setStretch(1, 1)
        self._fields = fields(
            (tr("Way"), self.way),
            *self.server.rows,
            (tr("Prompts go to"), self._where),
            (tr("Panel’s name"), self.panel),
            (tr("Items"), self.like),
            (tr("Repeats"), repeats),
        )
        text = tr("It gets the raters’ instructions and one blind item in each conversation.")
        self.lay_out(*self._earlier(known) or [label(text)], self._fields, self.server.bar)
        self.way.currentIndexChanged.connect(self._follow_way)
        self.local.toggled.connect(self.destination.setDisabled)
        self._follow_way()
        self.server.model.setFocus()

    def _earlier(self, known: list[JudgeStatus]) -> list[Part]:
        if not known:
            return []
        self.earlier = choices((judge_views.progress_line(each), each) for each in known[::-1])
        named(self.earlier, tr("Earlier judges"))
        resume = Button(tr("Resume"), lambda: self._leave(resume=True))
        parts = row(self.earlier, resume, Button(tr("Inspect"), lambda: self._leave(resume=False)))
        parts.setStretch(0, 1)

        def follow() -> None:
            resume.setEnabled(self.earlier.currentData().can_resume)

        self.earlier.currentIndexChanged.connect(follow)
        follow()
        return [label(tr("Earlier judges"), bold=True), parts, label(tr("New judge"), bold=True)]

    def _leave(self, *, resume: bool) -> None:
        status: JudgeStatus = self.earlier.currentData()
        self.accept()
        _go_to(self._page, self._desk, status, resume=resume)

    def _follow_way(self) -> None:
        by_hand = bool(self.way.currentData())
        self._fields.setRowVisible(self._where, by_hand)
        for field in (self.server.address, self.server.key):
            self._fields.setRowVisible(field, not by_hand)
        hint = tr("Its name and version") if by_hand else tr("As the server calls it")
        self.server.model.setPlaceholderText(hint)

    def submit(self) -> None:
        model, like = self.server.model.text(), self.like.currentData()

        def doubts(project: Project, _: Progress) -> list[str]:
            systems = judging.own_systems(project, model, like=like)
            return unlike_raters(project, like) + judge_views.own_outputs(model, systems)

        def proceed(warnings: list[str]) -> None:
            if warnings and not ask.confirm(self, "\n\n".join(warnings), tr("Start anyway")):
                self.confirm.setEnabled(True)
            else:
                self._start()

        self._desk.run(tr("Reading…"), doubts, proceed, self.refuse)

    def _start(self) -> None:
        settings = {
            "panel": self.panel.text(),
            "repeats": self.repeats.value(),
            "like": self.like.currentData(),
            "allow_named": self._allow_named,
        }
        if not self.way.currentData():
            _run(self._page, self._desk, self.server, partial(run_judge, **settings))
            return
        start = partial(
            judging.start_judge,
            model=self.server.model.text(),
            destination="" if self.local.isChecked() else self.destination.text(),
            parameters=self.server.parameters.text(),
            local=self.local.isChecked(),
            **settings,
        )
        then = partial(carry, self._page, self._desk)
        self.save(self._desk, lambda project, _: start(project=project), then, texts=True)

    def refuse(self, error: VaglioError) -> None:
        if accepts_named(self, error):
            self._allow_named = True
            self._start()
        else:
            super().refuse(error)


class ResumeForm(Form):
    """The key is asked for again, since it is never stored."""

    def __init__(self, page: QWidget, desk: Desk, status: JudgeStatus) -> None:
        super().__init__(page, desk.jobs, tr("Resume the judge"), tr("Resume"))
        self._page, self._desk, self._status = page, desk, status
        self.server = ServerFields(self, desk)
        self._fill(status.judge)
        said = [judge_views.progress_line(status), *judge_views.gaps(status)]
        if status.is_done:
            said.append(tr("These prompts will be sent again."))
        self.lay_out(label("\n".join(said)), fields(*self.server.rows), self.server.bar)

    def _fill(self, judge: Judge) -> None:
        self.server.fill(Server(judge.destination, judge.model))
        self.server.parameters.setText(judge.parameters)
        self.server.parameters.setPlaceholderText("")
        for field in (self.server.model, self.server.parameters):
            field.setEnabled(False)

    def submit(self) -> None:
        job = partial(run_judge, panel=self._status.judge.panel, again=self._status.is_done)
        _run(self._page, self._desk, self.server, job)


def _run(page: QWidget, desk: Desk, server: ServerFields, job: "partial[JudgeRun]") -> None:
    server.run(
        lambda project, at, consent, progress: job(project, at, consent=consent, progress=progress),
        lambda run: conclude(page, desk, *run),
        title=tr("Asking the model…"),
        texts=True,
    )
