"""The fields that name a model's server, and the question before texts leave the computer."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QProgressBar, QWidget

from vaglio.actions.projects import Project
from vaglio.domain import errors
from vaglio.domain.i18n import tr
from vaglio.domain.models import Server, parameters_from
from vaglio.domain.progress import Progress
from vaglio.gui import ask
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form

T = TypeVar("T")
Job = Callable[[Project, Server, str | None, Progress], T]
"""Its third argument is the consent."""


class ServerFields(QObject):
    """Put `rows` into `forms.fields`, and `bar` below them. Call `run` from `submit`."""

    _advanced = Signal(int, int)

    def __init__(self, form: Form, desk: Desk) -> None:
        super().__init__(form)
        self._form, self._desk = form, desk
        self.address = QLineEdit(placeholderText=tr("Such as http://localhost:8080/v1"))
        self.model = QLineEdit(placeholderText=tr("As the server calls it"))
        self.parameters = QLineEdit(placeholderText=tr("Optional, such as temperature=0; seed=7"))
        self.key = QLineEdit(placeholderText=tr("If the server needs one. It is never stored."))
        self.key.setEchoMode(QLineEdit.EchoMode.Password)
        self.rows: list[tuple[str, QWidget]] = [
            (tr("Server"), self.address),
            (tr("Model"), self.model),
            (tr("Parameters"), self.parameters),
            (tr("API key"), self.key),
        ]
        self.bar = QProgressBar(textVisible=False)
        self.bar.hide()
        self._advanced.connect(self._advance)

    def fill(self, server: Server) -> None:
        self.address.setText(server.address)
        self.model.setText(server.model)
        self.parameters.setText(server.settings)

    def server(self) -> Server:
        address, model = self.address.text().strip(), self.model.text().strip()
        return Server(address, model, parameters_from([self.parameters.text()]), self.key.text())

    def run(
        self, job: Job[T], then: Callable[[T], object], *, title: str, texts: bool = False
    ) -> None:
        """As `Form.save`. A job that lacks consent is run again once the user has given it."""
        form = self._form
        try:
            server = self.server()
        except errors.VaglioError as error:
            form.refuse(error)
            return

        def start(consent: str | None) -> None:
            def work(project: Project, progress: Progress) -> T:
                def advance(done: int, total: int) -> None:
                    progress(done, total)
                    self._advanced.emit(done, total)

                return job(project, server, consent, advance)

            self._desk.change(title, work, succeed, fail, texts=texts)

        def succeed(value: T) -> None:
            form.accept()
            then(value)

        def fail(error: errors.VaglioError) -> None:
            if texts and not self.bar.isHidden():  # What came before the stop is in the corpus.
                self._desk.start_afresh(lambda: None)
            self.bar.hide()
            if not form.isVisible():
                self._desk.refuse(error)
            elif not isinstance(error, errors.ConsentNeeded):
                form.refuse(error)
            elif ask.confirm(
                form, str(error.details["sending"]), tr("Send to {host}", host=server.host)
            ):
                start(server.host)
            else:
                form.confirm.setEnabled(True)
                form.say(tr("Nothing was sent."), "info")

        start(None)

    def _advance(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)
        self.bar.show()
        wording = tr(
            "{done:,} of {total:,} done. If you cancel, the replies so far are kept.",
            done=done,
            total=total,
        )
        self._form.say(wording, "info")
