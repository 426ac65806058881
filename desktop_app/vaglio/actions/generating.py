"""Having a model rewrite or translate the originals, and do so again later."""

from dataclasses import replace
from pathlib import Path
from random import Random

from vaglio.actions import asking
from vaglio.actions.corpus import read_corpus, system_called
from vaglio.actions.handout import seed_or_new
from vaglio.actions.replication import usual_subset
from vaglio.domain import errors, limits
from vaglio.domain.corpus import Corpus, Output, RunKey, SegmentKey
from vaglio.domain.files import AnyPath, os_errors, require_size
from vaglio.domain.generating import (
    Generation,
    MissingOutput,
    Recipe,
    Template,
    bundled_templates,
    digest_of,
    output_in,
)
from vaglio.domain.i18n import tr
from vaglio.domain.models import Prompt, Reply, Server
from vaglio.domain.names import folded, tidy
from vaglio.domain.progress import Progress, silent
from vaglio.domain.sendings import Errand
from vaglio.formats.file_kinds import decode, with_newlines
from vaglio.planning.coverage import balanced_subset
from vaglio.store.project import corpora
from vaglio.store.project import generating as store
from vaglio.store.project.database import Project
from vaglio.text.preparing import Veil, as_imported, prepared


def read_template(prompt: AnyPath) -> Template:
    """A bundled one by its name, or a text file."""
    bundled, path = {each.name: each for each in bundled_templates()}, Path(prompt)
    if str(prompt) in bundled:
        return bundled[str(prompt)]
    if not path.suffix and not path.exists():
        raise errors.UnknownChoice(what=tr("prompt"), name=prompt, choices=", ".join(bundled))
    require_size(path, limits.GRID_BYTES)
    with os_errors(path):
        text = decode(path.name, path.read_bytes(), tr("A prompt must be a plain text file."))
    return Template(path.stem, with_newlines(text).strip())


def recipes(project: Project) -> list[Recipe]:
    """How each generated run was made. Those of removed runs are left out."""
    with project.transaction():
        runs = corpora.load_corpus(project).runs
        return [
            recipe
            for recipe in store.load_recipes(project)
            if store.held(project, recipe.run)
            or any(recipe.template.label in o.parameters for o in runs.get(recipe.run, {}).values())
        ]


def generate(
    project: Project,
    system: str,
    prompt: AnyPath | Template,
    server: Server,
    *,
    run: str | None = None,
    consent: str | None = None,
    progress: Progress = silent,
) -> Generation:
    """Make a run. Called again, it asks only for the outputs that the run still lacks."""
    template = prompt if isinstance(prompt, Template) else read_template(prompt)
    template.check()
    known = (name for name in read_corpus(project).systems if folded(name) == folded(system))
    recipe = Recipe(RunKey(next(known, tidy(system)), tidy(run or "1")), server, template)
    return _follow(project, recipe, consent, progress)


def generate_again(
    project: Project,
    system: str,
    *,
    run: str | None = None,
    subset: bool = False,
    segments: int | None = None,
    seed: str | None = None,
    address: str = "",
    api_key: str = "",
    consent: str | None = None,
    progress: Progress = silent,
) -> Generation:
    """A later run with the first one's prompt, model and parameters. An incomplete one goes on."""
    corpus = read_corpus(project)
    system = system_called(corpus, system)
    own = {each.run.run: each for each in recipes(project) if each.run.system == system}
    if not (first := own.get(corpus.first_runs()[system].run)):
        raise errors.NotGenerated(system=system)
    stopped = (name for name, each in own.items() if each is not first and not each.finished)
    name = tidy(run or next(stopped, free_run_name(corpus, system)))
    keys = own[name].subset if name in own else None
    if name not in own and (subset or segments is not None):
        size = usual_subset(corpus) if segments is None else segments
        if not 1 <= size <= len(corpus.segments):
            raise errors.BadDesign(what=tr("segments"), most=len(corpus.segments), asked=size)
        keys = balanced_subset(corpus, size, Random(seed_or_new(seed)))
    server = replace(first.server, address=address or first.server.address, api_key=api_key)
    recipe = Recipe(RunKey(system, name), server, first.template, keys)
    return _follow(project, recipe, consent, progress)


def free_run_name(corpus: Corpus, system: str) -> str:
    return corpus.with_runs(key for key in corpus.runs if key.system == system).next_run_name()


def _follow(
    project: Project, recipe: Recipe, consent: str | None, progress: Progress
) -> Generation:
    corpus, run = read_corpus(project), recipe.run
    recipe = _admitted(project, corpus, recipe)
    had = corpus.runs.get(run, {})
    wanted = [k for k in recipe.subset or corpus.segments if k in corpus.segments and k not in had]
    veiled = replace(
        recipe.template, text=Veil(corpus.preparation.pseudonyms).text(recipe.template.text)
    )
    texts = {
        key: veiled.filled(key[0], corpus.segments[key].source, corpus.facets.get(key[0], {}))
        for key in wanted
    }
    asked = {key: digest_of(text) for key, text in texts.items()}
    with project.transaction():
        held = store.held(project, run)
    prompts = [Prompt(key, "", texts[key]) for key in wanted if (key, asked[key]) not in held]
    missing: list[MissingOutput] = []

    def keep(reply: Reply) -> None:
        key: SegmentKey = reply.key
        text = output_in(reply.text or "", corpus.segments[key].source)
        if flaw := _flaw(replace(reply, text=text)):
            missing.append(MissingOutput(*key, flaw))
            return
        with project.transaction():
            store.save_recipe(project, recipe)
            store.hold(project, run, key, asked[key], Output(text, reply.at, _facts(recipe, reply)))

    try:
        asking.ask(
            *(project, recipe.server, prompts),
            purpose=Errand.GENERATE,
            version=corpus.version,
            consent=consent,
            on_reply=keep,
            progress=progress,
        )
        with project.transaction():
            store.save_recipe(project, replace(recipe, finished=not missing))
    finally:
        new = _join(project, run, asked)
    return Generation(*run, len(had) + new, new, missing)


def _admitted(project: Project, corpus: Corpus, recipe: Recipe) -> Recipe:
    """A run that was begun keeps its prompt's name, and its subset."""
    if not corpus.segments:
        raise errors.NoOriginals()
    if not all(0 < len(name) <= limits.NAME_CHARACTERS for name in recipe.run):
        raise errors.BadSystemName(limit=limits.NAME_CHARACTERS)
    if (runs := len({*corpus.runs, recipe.run})) > limits.SYSTEMS:
        raise errors.OverLimit(count=runs, what=tr("runs"), limit=limits.SYSTEMS)
    recipe.server.check()
    begun = next((each for each in recipes(project) if each.run == recipe.run), None)
    if begun and begun.asks_as(recipe):
        return replace(begun, server=recipe.server)
    if begun or recipe.run in corpus.runs:
        raise errors.RunTaken(**recipe.run._asdict())
    return recipe


def _flaw(reply: Reply) -> str | None:
    if len(reply.text or "") > limits.TEXT_CHARACTERS:
        return tr("The reply has more than {limit:,} characters.", limit=limits.TEXT_CHARACTERS)
    return reply.flaw


def _facts(recipe: Recipe, reply: Reply) -> str:
    """The model as the server names it, which shows a change of version between two runs."""
    named = f"model={reply.model or recipe.server.model}", f"prompt={recipe.template.label}"
    return "; ".join(filter(None, [*named, recipe.server.settings]))


def _join(project: Project, run: RunKey, asked: dict[SegmentKey, str]) -> int:
    """Held replies enter the corpus together, with its pseudonyms and clean-ups."""
    with project.transaction():
        held = store.held(project, run)
        made = {key: output for (key, digest), output in held.items() if asked.get(key) == digest}
        if made:
            shown = corpora.load_corpus(project)
            corpus = as_imported(shown)
            for (document, segment), output in made.items():
                key = SegmentKey(shown.raw_names.get(document, document), segment)
                corpus.runs.setdefault(run, {})[key] = output
            corpora.save_corpus(project, prepared(corpus))
        store.release(project, run)
    return len(made)
