"""Tables of a study's materials, its disputes and its replication."""

from collections import Counter
from collections.abc import Sequence

from vaglio.domain import i18n
from vaglio.domain.composition import (
    EXAMPLE_RATE,
    Coverage,
    DocumentFacts,
    Flag,
    Replication,
    RunFacts,
)
from vaglio.domain.corpus import CorpusSummary
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import day, percent_sign, tr, trn
from vaglio.domain.names import first_few
from vaglio.domain.review import Arbiter, Case, DisputeCount, Interest, Rule, SelfAgreement, Verdict
from vaglio.report import wording
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.wording import UNDEFINED, criterion_name, number, percent

_LISTED = 4


def _some(texts: Sequence[str]) -> str:
    more = trn("and {n} more", "and {n} more", len(texts) - _LISTED)
    return "; ".join([*texts[:_LISTED], more] if len(texts) > _LISTED else texts)


def coverage_table(rows: Sequence[Coverage]) -> TextTable:
    def flags(row: Coverage) -> str:
        names = {
            Flag.EMPTY: tr("empty"),
            Flag.THIN: tr("thin"),
            Flag.OVERSIZED: tr("oversized"),
            Flag.UNDERSIZED: tr("undersized"),
            Flag.NO_PROVENANCE: tr("{n:,} lack provenance", n=row.without_provenance),
        }
        return ", ".join(names[flag] for flag in row.flags)

    def reach(row: Coverage) -> str | None:
        return (
            None if row.low is None else wording.percent_range(row.low, row.high) + percent_sign()
        )

    return table_of(
        rows,
        Column(tr("Direction"), lambda row: row.direction or UNDEFINED),
        Column(
            tr("Sector"), lambda row: tr("Controls") if row.control else row.sector or UNDEFINED
        ),
        figure(tr("Segments"), lambda row: row.segments),
        figure(tr("Documents"), lambda row: row.documents),
        Column(tr("Types"), lambda row: ", ".join(f"{t} ({n})" for t, n in row.doc_types.items())),
        figure(tr("Interval at {rate:.0%}", rate=EXAMPLE_RATE), reach),
        Column(tr("Flags"), flags),
        section=lambda row: (row.control, row.direction if not row.control else None),
    )


def document_table(rows: Sequence[DocumentFacts]) -> TextTable:
    def provenance(row: DocumentFacts) -> str:
        lacking = tr("missing for {n:,}", n=row.without_provenance)
        return _some([lacking, *row.provenance] if row.without_provenance else row.provenance)

    return table_of(
        rows,
        Column(tr("Document"), lambda row: row.document),
        figure(tr("Segments"), lambda row: row.segments),
        Column(tr("Direction"), lambda row: row.direction or UNDEFINED),
        Column(tr("Sector"), lambda row: row.sector or UNDEFINED),
        Column(tr("Type"), lambda row: row.doc_type or UNDEFINED),
        Column(tr("Control"), lambda row: tr("yes") if row.control else None),
        Column(tr("Provenance"), provenance),
    )


def run_table(rows: Sequence[RunFacts], *, in_full: bool = False) -> TextTable:
    def period(row: RunFacts) -> str:
        if not row.started or not row.ended:
            return tr("no date")
        start, end = (day(time) + time[10:] for time in (row.started, row.ended))
        if start == end:
            return start
        return tr("{low} to {high}", low=start, high=end.removeprefix(start[:11]))

    def parameters(row: RunFacts) -> str:
        texts = [text or tr("not recorded") for text in row.parameters]
        return first_few(texts, 40, "\n") if in_full else _some(texts)

    return table_of(
        rows,
        Column(tr("System"), lambda row: row.system),
        Column(tr("Run"), lambda row: tr("{run} (later)", run=row.run) if row.later else row.run),
        figure(tr("Outputs"), lambda row: row.outputs),
        figure(tr("Missing"), lambda row: row.missing or None),
        figure(tr("Undated"), lambda row: row.undated or None),
        Column(tr("Generated"), period),
        Column(tr("Parameters"), parameters),
        section=lambda row: row.later,
    )


def interest_table(rows: Sequence[Interest]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Person"), lambda row: row.person),
        Column(tr("Interest"), wording.stake_name),
    )


def dispute_count_table(rows: Sequence[DisputeCount], grid: Grid) -> TextTable:
    return table_of(
        rows,
        Column(tr("Criterion"), lambda row: criterion_name(grid, row.criterion)),
        figure(tr("Shared items"), lambda row: row.items),
        figure(tr("Disputes"), lambda row: row.disputes),
        figure(tr("Settled"), lambda row: row.settled),
        figure(tr("Open"), lambda row: row.open),
        figure(tr("Of which lapsed"), lambda row: row.stale or None),
        figure(tr("Overruled"), lambda row: row.overruled or None),
        figure(tr("One rater only"), lambda row: row.one_rater or None),
    )


def arbiter_table(rows: Sequence[Arbiter]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Arbiter"), lambda row: row.name),
        Column(tr("Kind"), lambda row: tr("raters together") if row.joint else tr("third person")),
        figure(tr("Round"), lambda row: row.round),
        figure(tr("Verdicts"), lambda row: wording.out_of(row.answered, row.expected)),
        Column(tr("File"), lambda row: row.file),
    )


def rule_table(rows: Sequence[Rule], grid: Grid) -> TextTable:
    places = {criterion.key: place for place, criterion in enumerate(grid.criteria)}
    return table_of(
        sorted(rows, key=lambda row: places[row.criterion]),
        Column(tr("Criterion"), lambda row: criterion_name(grid, row.criterion)),
        Column(tr("Rule"), lambda row: row.text),
        section=lambda row: row.criterion,
    )


def verdict_table(rows: Sequence[tuple[Case, Verdict]]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Item"), lambda row: row[0].place),
        Column(tr("Criterion"), lambda row: row[1].criterion),
        Column(tr("Answers"), lambda row: " / ".join(row[1].given)),
        Column(tr("Verdict"), lambda row: row[1].value or wording.basis_name(row[1].basis)),
        Column(tr("Output"), lambda row: row[0].output[:50]),
    )


def case_table(rows: Sequence[Case]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Item"), lambda row: row.place),
        Column(tr("Counts as"), wording.counted_name),
        Column(tr("Output"), lambda row: row.output[:80]),
    )


def replication_table(rows: Sequence[Replication]) -> TextTable:
    settings = {False: tr("changed"), None: tr("unknown")}
    return table_of(
        rows,
        Column(tr("System"), lambda row: row.system),
        Column(tr("Run"), lambda row: row.run),
        figure(tr("Days later"), lambda row: UNDEFINED if row.days is None else row.days),
        figure(tr("Segments"), lambda row: row.segments),
        figure(tr("Identical"), lambda row: row.identical),
        figure(tr("Share identical"), lambda row: percent(row.share)),
        Column(
            tr("By direction"),
            lambda row: ", ".join(f"{name} {a}/{b}" for name, (a, b) in row.by_direction.items()),
        ),
        Column(tr("Settings"), lambda row: settings.get(row.same_parameters)),
    )


def self_agreement_table(rows: Sequence[SelfAgreement]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("Repeated items"), lambda row: row.items),
        figure(tr("Answers"), lambda row: row.answers),
        figure(tr("The same again"), lambda row: row.same),
        figure(tr("Agreement with self"), lambda row: percent(row.raw_agreement)),
    )


def corpus_table(summary: CorpusSummary) -> TextTable:
    repeated = max(Counter(row.system for row in summary.runs).values(), default=0) > 1
    original = summary.runs[0].characters if summary.runs else 1
    return table_of(
        summary.runs,
        Column(tr("System"), lambda row: row.system or tr("(originals)")),
        Column(tr("Run"), lambda row: row.run if repeated else None),
        figure(tr("Texts"), lambda row: row.texts),
        figure(tr("Mean words"), lambda row: number(row.words, 1)),
        figure(tr("Mean characters"), lambda row: number(row.characters, 0)),
        figure(
            tr("Length against original"),
            lambda row: (
                i18n.figure(row.characters / original, ".0%")
                if row.texts == summary.segments
                else UNDEFINED
            ),
        ),
        figure(tr("Left unchanged"), lambda row: row.unchanged),
    )
