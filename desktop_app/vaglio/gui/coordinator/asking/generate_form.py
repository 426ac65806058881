"""Having a model make a run, go on with one, or repeat one."""

from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from vaglio.actions import generating
from vaglio.actions.corpus import read_corpus
from vaglio.actions.projects import Project
from vaglio.actions.replication import usual_subset
from vaglio.domain.generating import Generation, Recipe, Template, bundled_templates
from vaglio.domain.i18n import tr
from vaglio.domain.models import Server
from vaglio.domain.progress import Progress
from vaglio.gui.coordinator.asking.server_fields import ServerFields
from vaglio.gui.coordinator.desk import Desk
from vaglio.gui.coordinator.forms import Form, choices, fields
from vaglio.gui.spoken import named
from vaglio.gui.widgets import label, typed_text
from vaglio.report import sending_views


class _Task(NamedTuple):
    name: str
    recipe: Recipe | None = None
    completes: str | None = None  # The name of a run.
    is_subset: bool = False


def open_generate_form(parent: QWidget, desk: Desk) -> None:
    desk.run(
        tr("Reading…"),
        lambda project, _: generating.recipes(project),
        lambda recipes: GenerateForm(parent, desk, recipes).open(),
    )


class GenerateForm(Form):
    def __init__(self, parent: QWidget, desk: Desk, recipes: list[Recipe]) -> None:
        super().__init__(parent, desk.jobs, tr("Generate with a model"), tr("Generate"))
        self._desk, self._templates = desk, bundled_templates()
        self._tasks = self._tasks_for(recipes)
        self.task = choices([(task.name, None) for task in self._tasks], self._choose_task)
        self.system = QLineEdit(placeholderText=tr("Its name in the results. Raters never see it."))
        self.prompt = choices([(each.name, None) for each in self._templates], self._choose_prompt)
        self.text = named(QPlainTextEdit(tabChangesFocus=True), tr("Text of the prompt"))
        self.text.setFixedHeight(150)  # With a message below, the form still fits a small screen.
        self.server = ServerFields(self, desk)
        hint = tr(
            "Each original goes to the model in a conversation of its own, in the place of "
            "{{text}}. You are asked before anything leaves this computer."
        )
        rows = [(tr("Make"), self.task), (tr("System"), self.system), (tr("Prompt"), self.prompt)]
        self.lay_out(
            label(hint, muted=True),
            fields(*rows, ("", self.text), *self.server.rows),
            self.server.bar,
        )
        translates = any("target_lang" in facts for facts in desk.overview.corpus.facets.values())
        self.prompt.setCurrentText("translate-en" if translates else "simplify-en")
        self._choose_task()
        self.resize(1040, 580)
        self.system.setFocus()

    def _tasks_for(self, recipes: list[Recipe]) -> list[_Task]:
        corpus, tasks = self._desk.overview.corpus, [_Task(tr("A new system"))]
        for recipe in recipes:
            (system, run), size = recipe.run, usual_subset(corpus)
            if len(corpus.runs.get(recipe.run, ())) < len(recipe.subset or corpus.segments):
                name = tr("The missing outputs of {system}, run {run}", system=system, run=run)
                tasks.append(_Task(name, recipe, completes=run))
            if recipe.run in corpus.first_runs().values():
                tasks.append(_Task(tr("{system} again: all texts", system=system), recipe))
                if 0 < size < len(corpus.segments):
                    name = tr("{system} again: a balanced subset of {n:,}", system=system, n=size)
                    tasks.append(_Task(name, recipe, is_subset=True))
        return tasks

    def _choose_task(self) -> None:
        recipe = self._tasks[self.task.currentIndex()].recipe
        for field in (self.system, self.prompt, self.server.model, self.server.parameters):
            field.setEnabled(recipe is None)
        self.text.setReadOnly(recipe is not None)
        self.system.setText(recipe.run.system if recipe else "")
        if recipe:
            self.server.fill(recipe.server)
            self.prompt.setCurrentIndex(self.prompt.findText(recipe.template.name))
            self.text.setPlainText(recipe.template.text)
        else:
            self.prompt.setCurrentIndex(max(0, self.prompt.currentIndex()))
            self._choose_prompt()

    def _choose_prompt(self) -> None:
        self.text.setPlainText(self._templates[self.prompt.currentIndex()].text)

    def submit(self) -> None:
        _, recipe, run, subset = self._tasks[self.task.currentIndex()]
        text = typed_text(self.text).strip()
        typed = next((t for t in self._templates if t.text == text), Template("own", text))
        system, template = self.system.text(), recipe.template if recipe else typed

        def job(
            project: Project, server: Server, consent: str | None, progress: Progress
        ) -> Generation:
            if not recipe or run:
                return generating.generate(
                    project, system, template, server, run=run, consent=consent, progress=progress
                )
            return generating.generate_again(
                *(project, system),
                run=generating.free_run_name(read_corpus(project), system),
                subset=subset,
                address=server.address,
                api_key=server.api_key,
                consent=consent,
                progress=progress,
            )

        self.server.run(job, self._tell, title=tr("Generating…"), texts=True)

    def _tell(self, made: Generation) -> None:
        self._desk.say(
            sending_views.generation_outcome(made), sending_views.generation_warnings(made)
        )
