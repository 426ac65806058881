"""How files were understood, in words and tables."""

from collections.abc import Sequence

from vaglio.domain.corpus import Corpus
from vaglio.domain.i18n import tr, trn
from vaglio.domain.importing import Placement, TextRow, Understanding
from vaglio.report.tables import Column, TextTable, table_of


def placement_name(placement: Placement) -> str:
    if placement.system:
        return tr("{system}’s output for {document}", **placement._asdict())
    return tr("the original of {document}", document=placement.document)


def original_rows(corpus: Corpus) -> list[TextRow]:
    return [TextRow(*key, each.source, None, None) for key, each in corpus.segments.items()]


def row_table(rows: Sequence[TextRow], *, characters: int) -> TextTable:
    def start(text: str | None) -> str:
        line = " ".join((text or "")[: 2 * characters].split())
        return line[:characters] + "…" * (len(line) > characters)

    return table_of(
        rows,
        Column(tr("Document"), lambda row: row.document),
        Column(tr("Segment"), lambda row: row.segment),
        Column(tr("Original"), lambda row: start(row.source)),
        Column(tr("System"), lambda row: row.system),
        Column(tr("Output"), lambda row: start(row.output)),
    )


def direction_summary(told: Understanding) -> list[str]:
    wording = tr("Direction, from the files’ names: {found}.", found=", ".join(told.directions))
    return [wording] if told.directions else []


def alignment_summary(told: Understanding) -> str:
    if unchecked := len(told.unchecked):
        return trn(
            "{n} output splits differently from its original, and has a proposed alignment.",
            "{n} outputs split differently from their originals, and have proposed alignments.",
            unchecked,
        )
    if any(pairing.is_checked for pairing in told.pairings):
        return tr("You have checked the alignment.")
    return tr("Outputs and originals match part by part, in length and in wording.")
