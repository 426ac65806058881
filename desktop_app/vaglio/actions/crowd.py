"""A crowd panel: a script for each group, which builds its form at Google."""

from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path

from vaglio.actions.asking import record_sending
from vaglio.actions.backups import back_up_for
from vaglio.actions.clues import output_clues
from vaglio.actions.handout import round_texts
from vaglio.actions.outside_panels import outside_papers, unlike_raters
from vaglio.actions.panel_rounds import form_codes, open_panel
from vaglio.actions.projects import in_the_clear, list_rounds
from vaglio.actions.sending import require_sendable
from vaglio.domain import errors, limits
from vaglio.domain.backups import Step
from vaglio.domain.crowd import Crowd, WebForm
from vaglio.domain.files import AnyPath, staged
from vaglio.domain.i18n import speaking, tr
from vaglio.domain.names import folded, tidy
from vaglio.domain.progress import silent
from vaglio.domain.rounds import Assignment, Round, Way
from vaglio.planning.tasks import BlindTasks
from vaglio.report import web_form
from vaglio.report.clue_views import clue_warnings
from vaglio.store.project.database import Project
from vaglio.text.counts import length

_HOST = "docs.google.com"


def write_forms(
    project: Project,
    out: AnyPath,
    *,
    panel: str = "crowd",
    groups: int | None = None,
    like: int | None = None,
    completion_code: str | None = None,
    allow_named: bool = False,
    dry_run: bool = False,
) -> Crowd:
    """Open a panel, and write a script for each of its groups into the folder `out`.

    It has the items, instructions and groups of the round `like`: see `plan_panel` for the
    default. For a crowd that is still open, the same forms are written again.
    """
    back_up_for(project, Step.ROUND, dry_run=dry_run)
    known = _open_crowd(project, panel, is_designed=groups is not None or like is not None)
    warnings = [] if known else unlike_raters(project, like)
    with ExitStack() as drafts, project.transaction(dry_run=dry_run):
        round = known or open_panel(
            project, panel, Way.FORM, like=like, groups=groups, allow_named=allow_named
        )
        require_sendable(project, round.corpus_version)
        corpus, items = round_texts(project, round)
        blind, forms = BlindTasks(items, corpus, round.grid, {}, {}), []
        shares: dict[str | None, dict[str, int]] = {}
        for code, (group, item) in form_codes(project, round).items():
            shares.setdefault(group, {})[code] = item
        completion = tidy(completion_code or "") or _completion_code(project, round)
        for group, share in shares.items():
            if len(share) > limits.FORM_TASKS:
                raise errors.LongForm(tasks=len(share), limit=limits.FORM_TASKS)
            path = Path(out) / (" ".join(filter(None, [tr("form"), group])) + ".gs")
            forms.append(WebForm(group, path, len(share), completion))
            if not dry_run:
                content = _script(project, round, blind, share, completion)
                drafts.enter_context(staged(path, replace=True)).write_text(content, "utf-8")
        sent = [items[n] for n in {n for share in shares.values() for n in share.values()}]
        size = sum(len(item.source) + len(item.output) for item in sent)
        record_sending(
            project, host=_HOST, texts=len(sent), characters=size, version=corpus.version
        )
    warnings += clue_warnings(output_clues(project, items, [], silent))
    return Crowd(round.number, forms, warnings + in_the_clear(project, out))


def _open_crowd(project: Project, panel: str, *, is_designed: bool) -> Round | None:
    same = (each for each in list_rounds(project) if folded(each.panel) == folded(panel))
    reusable = (each for each in same if each.design.way == Way.FORM and not each.closed_at)
    return None if is_designed else next(reusable, None)


def _completion_code(project: Project, round: Round) -> str:
    return sha256(f"{project.id}/{round.seed}/done".encode()).hexdigest()[:8].upper()


def _script(
    project: Project, round: Round, blind: BlindTasks, share: dict[str, int], completion_code: str
) -> str:
    tasks = blind.of(Assignment("", None, "", list(share), list(share.values())))
    papers = outside_papers(project, round, tasks)
    with speaking(round.grid.language):
        return web_form.script(papers, list(share), completion_code, length)
