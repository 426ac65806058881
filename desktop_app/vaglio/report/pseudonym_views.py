"""The table of pseudonyms for the coordinator, and an account of it that reveals nothing."""

from collections.abc import Sequence

from vaglio.domain.i18n import day, tr, trn
from vaglio.domain.pseudonyms import Decision, Entry, Identifier, Pseudonymisation
from vaglio.report.tables import Column, TextTable, figure, table_of


def kind_name(kind: Identifier) -> str:
    return {
        Identifier.PERSON: tr("Person"),
        Identifier.COMPANY: tr("Company"),
        Identifier.ADDRESS: tr("Address"),
        Identifier.EMAIL: tr("E-mail address"),
        Identifier.PHONE: tr("Phone number"),
        Identifier.IBAN: tr("IBAN"),
        Identifier.AHV: tr("AHV number"),
        Identifier.UID: tr("UID number"),
        Identifier.TAX_CODE: tr("Tax code"),
        Identifier.CASE: tr("Case number"),
        Identifier.OTHER: tr("Other"),
    }[kind]


def entry_table(rows: Sequence[Entry]) -> TextTable:
    def context(row: Entry) -> str:
        return "".join(f"…{o.before[-25:]}{o.text}{o.after[:25]}…" for o in row.occurrences[:1])

    names = {
        Decision.SUGGESTED: tr("suggested"),
        Decision.REPLACED: tr("replaced"),
        Decision.KEPT: tr("kept"),
    }
    return table_of(
        rows,
        Column(tr("Text"), lambda row: row.text),
        Column(tr("Kind"), lambda row: kind_name(row.kind)),
        Column(tr("State"), lambda row: names[row.decision]),
        Column(tr("Replacement"), lambda row: row.replacement * (row.decision != Decision.KEPT)),
        figure(tr("Times"), lambda row: row.count),
        Column(tr("First seen"), context),
    )


def kind_table(found: Pseudonymisation) -> TextTable:
    return table_of(
        list(found.entries.items()),
        Column(tr("Kind"), lambda row: kind_name(row[0])),
        figure(tr("Spellings replaced"), lambda row: row[1]),
    )


def what_is_missed() -> str:
    return tr(
        "Suggestions come from patterns and word lists. They miss some names, above all a surname "
        "or a company with nothing to mark it as one, and never find places, dates of birth or "
        "descriptions that identify someone. Read the originals yourself."
    )


def outcome(found: Pseudonymisation) -> str:
    return tr(
        "The table has {entries}, which change {originals}. Suggestions declined: {kept:,}.",
        entries=trn("{n} entry", "{n} entries", sum(found.entries.values())),
        originals=trn("{n} original", "{n} originals", found.originals),
        kept=found.kept,
    )


def seen_by_systems(found: Pseudonymisation) -> list[str]:
    wording = trn(
        "{n} output held a real identifier, which was replaced there too. Its system had probably "
        "been given the original without pseudonyms.",
        "{n} outputs held real identifiers, which were replaced there too. Their systems had "
        "probably been given the originals without pseudonyms.",
        found.outputs,
    )
    return [wording] if found.outputs else []


def cautions(found: Pseudonymisation) -> list[str]:
    wording = tr(
        "Rounds that have started keep their texts, in arbiters’ and reissued files too, and the "
        "segments that changed cannot be replicated against them. Reports and exports of answers "
        "use the new table."
    )
    return seen_by_systems(found) + ([wording] if found.earlier_rounds else [])


def account(found: Pseudonymisation) -> str:
    if not found.at:
        return tr("The originals were not pseudonymised in Vaglio.")
    method = tr(
        "Vaglio suggested identifiers by patterns and word lists, and the coordinator settled the "
        "table on {date}. Each entry has one replacement throughout the corpus. What Vaglio "
        "recognises as a legal reference, a court, an amount or a date is spared. The table stays "
        "in the project.",
        date=day(found.at),
    )
    limit = tr("This is not anonymisation: the facts of a case can still identify its parties.")
    return " ".join([method, outcome(found), *seen_by_systems(found), limit])
