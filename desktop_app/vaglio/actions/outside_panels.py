"""What a judge and a crowd are given, beside what the raters had."""

from vaglio.actions.handout import round_items
from vaglio.actions.panel_rounds import plan_panel
from vaglio.actions.projects import project_grid, rounds_for
from vaglio.actions.pseudonyms import veil
from vaglio.domain.answers import Cover, Response, Task
from vaglio.domain.i18n import tr
from vaglio.domain.rewording import reworded
from vaglio.domain.rounds import Purpose, Round
from vaglio.report.booklet_text import Papers
from vaglio.store.project import corpora
from vaglio.store.project.database import Project


def outside_papers(project: Project, round: Round, tasks: list[Task]) -> Papers:
    """With the pseudonyms in the grid too: its examples and rules often quote the texts."""
    grid = reworded(round.grid, veil(project).text)
    return Papers(Cover("", "", grid, len(tasks)), [(task, Response()) for task in tasks])


def unlike_raters(project: Project, like: int | None) -> list[str]:
    """A warning, if a panel opened now would not get what the raters had, unasked."""
    if like is not None:
        return []
    with project.transaction():
        main = rounds_for(project, Purpose.MAIN)
        earlier = max(main, key=lambda each: (each.has_files, each.number), default=None)
        if not earlier or corpora.load_corpus(project, earlier.corpus_version).lacks_texts:
            return []
        _, items, rules, model = plan_panel(project, None)
        grid = model.grid if model else project_grid(project).with_rules(rules)
        if (grid, items) == (earlier.grid, round_items(project, earlier)):
            return []
    wording = tr(
        "This panel gets other items or instructions than round {n} ({panel}) had. For the same "
        "ones, start a panel as in round {n} (--like {n}).",
        n=earlier.number,
        panel=earlier.panel,
    )
    return [wording]
