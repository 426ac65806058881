"""What the report tells of the texts: corpus, pseudonyms, runs and where they were sent."""

from vaglio.domain.i18n import day, later, tr, trn
from vaglio.domain.rounds import Way
from vaglio.report import clue_views, prose, pseudonym_views, review_tables, sending_views, views
from vaglio.report.pages import Pages
from vaglio.report.study import Study
from vaglio.report.tables import Column, figure, table_of

_PROVENANCES = 40


def corpus_section(pages: Pages, study: Study) -> None:
    pages.section(tr("Corpus"))
    drawn = map(clue_views.sampling_account, study.preparation.samplings)
    pages.text(" ".join([_size_and_version(study), *drawn]))
    if any(row.direction or row.sector for row in study.coverage):
        view = views.coverage(study.coverage)
        pages.table(view.table, f"{tr('Coverage.')} {view.notes[0]}")
    if any(row.characters for row in study.corpus.runs):  # Imported ratings may have no texts.
        caption = tr("The texts and their lengths. Characters include spaces.")
        pages.table(review_tables.corpus_table(study.corpus), caption)
    if any(study.provenances):
        found = sorted(study.provenances.items(), key=lambda entry: -entry[1])
        if rest := found[_PROVENANCES:]:
            found[_PROVENANCES:] = [(tr("(all others)"), sum(n for _, n in rest))]
        table = table_of(
            found,
            Column(tr("Provenance"), lambda entry: entry[0] or tr("(not recorded)")),
            figure(tr("Segments"), lambda entry: entry[1]),
        )
        pages.table(table, tr("Where the originals come from."))


def _size_and_version(study: Study) -> str:
    found = study.corpus
    size = (
        tr(
            "The corpus has {documents}, not divided into segments.",
            documents=prose.documents(study),
        )
        if found.segments == found.documents
        else trn(
            "The corpus has {documents}, in {n} segment.",
            "The corpus has {documents}, in {n} segments.",
            found.segments,
            documents=prose.documents(study),
        )
    )
    frozen = (
        later("It was frozen as version {version} on {date}.")
        if study.round.design.way == Way.TABLE
        else later("It was frozen as version {version} on {date}, before any rater saw it.")
    )
    frozen = tr(frozen, version=found.version, date=day(found.frozen_at or study.round.opened_at))
    items = tr("An item is one original with one output, and there are {n:,}.", n=study.items)
    text = f"{size} {frozen} {items}"
    if not study.merged_outputs:
        return text
    shared = trn(
        "{n} output repeats another system’s word for word.",
        "{n} outputs repeat another system’s word for word.",
        study.merged_outputs,
    )
    rule = tr(
        "Identical outputs are judged once, count once in agreement, and are credited to each."
    )
    return f"{text} {shared} {rule}"


def pseudonymisation_section(pages: Pages, study: Study) -> None:
    found = study.pseudonymisation
    if found.at or study.round.grid.confidential:
        pages.subsection(tr("Pseudonymisation"))
        pages.text(pseudonym_views.account(found))
        pages.table(pseudonym_views.kind_table(found), tr("The kinds of identifier replaced."))


def generation_section(pages: Pages, study: Study) -> None:
    is_recorded = any(run.started or any(run.parameters) for run in study.runs)
    if is_recorded or study.round.grid.requirements.generation_hours:
        pages.section(tr("Generation"))
        caption = tr("Each run, with its time and its parameters as they were recorded.")
        pages.table(review_tables.run_table(study.runs, in_full=True), caption)


def sendings_section(pages: Pages, study: Study) -> None:
    if study.sendings:
        pages.section(tr("What was sent where"))
        pages.lead_in(sending_views.account(study.sendings))
        caption = tr("Each sending. The characters are those of all its texts, with the prompts.")
        pages.table(sending_views.sending_table(study.sendings), caption)
