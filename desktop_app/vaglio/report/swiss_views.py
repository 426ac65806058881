"""What the Swiss checks found, as tables and sentences."""

from collections import Counter
from collections.abc import Sequence

from vaglio.domain.i18n import language_name, tr, trn
from vaglio.domain.results import CONTROLS
from vaglio.domain.swiss import (
    LANGUAGES,
    Density,
    Doubt,
    Hint,
    KeyTerm,
    Kind,
    SecondLook,
    Separator,
    SwissSettings,
)
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.views import View
from vaglio.report.wording import percent


def kind_name(kind: str) -> str:
    return {
        Kind.ACT: tr("Act"),
        Kind.SUBDIVISION: tr("Subdivision"),
        Kind.ARTICLE: tr("Article number"),
        Kind.FIGURE: tr("Figure or unit"),
        Kind.DATE: tr("Date"),
        Kind.CURRENCY: tr("Currency"),
        Kind.NUMBER_FORMAT: tr("Number format"),
        Kind.AUTHORITY: tr("Authority"),
        Kind.STRAY: tr("Stray mark"),
        Kind.TRUNCATION: tr("Truncation"),
        Kind.GLOSSARY: tr("Glossary"),
    }[Kind(kind)]


def separator_name(separator: Separator) -> str:
    return {
        Separator.APOSTROPHE: tr("Apostrophe (25'000)"),
        Separator.SPACE: tr("Space (25 000)"),
        Separator.EITHER: tr("Apostrophe or space"),
    }[separator]


def glossary_state(settings: SwissSettings) -> str:
    if not settings.glossary:
        return tr("No glossary is loaded.")
    return trn(
        "The glossary “{file}” has {n} entry.",
        "The glossary “{file}” has {n} entries.",
        len(settings.glossary),
        file=settings.glossary_file,
    )


def settings_sentences(settings: SwissSettings) -> str:
    """Without the glossary's file name, which may name a client."""
    return tr(
        "Between thousands: {separator}. Glossary entries: {entries:,}.",
        separator=separator_name(settings.separator),
        entries=len(settings.glossary),
    )


def glossary_table(settings: SwissSettings) -> TextTable:
    def terms(code: str) -> Column:
        return Column(
            language_name(code, alone=True), lambda entry: " | ".join(entry.get(code, []))
        )

    return table_of(settings.glossary, *map(terms, LANGUAGES))


def _sector(row: Density) -> str:
    if row.sector == CONTROLS:
        return tr("Controls")
    return row.sector or ("" if row.document else tr("All"))


def density(rows: Sequence[Density]) -> View:
    has_terms = any(row.terms for row in rows)
    table = table_of(
        rows,
        Column(tr("Direction"), lambda row: row.direction),
        Column(tr("Document"), lambda row: row.document),
        Column(tr("Sector"), _sector),
        figure(tr("Segments"), lambda row: row.segments),
        figure(tr("References"), lambda row: row.references),
        figure(tr("Authorities"), lambda row: row.authorities),
        figure(tr("Quantities"), lambda row: row.quantities),
        figure(tr("Dates"), lambda row: row.dates),
        figure(tr("Glossary terms"), lambda row: row.terms if has_terms else None),
        figure(tr("With any"), lambda row: percent(row.share)),
        section=lambda row: row.direction,
    )
    note = tr(
        "How many segments of the originals hold a legal reference, a federal authority, a "
        "quantity (an amount, a rate or a time limit) or a date. Segments with none of these tell "
        "systems apart less well."
    )
    return View(table, [note], "")


def key_terms(rows: Sequence[KeyTerm]) -> View:
    by_document: dict[str, list[str]] = {}
    for row in rows:
        by_document.setdefault(row.document, []).append(row.term)
    table = table_of(
        list(by_document.items()),
        Column(tr("Document"), lambda row: row[0]),
        Column(tr("Suggested key terms"), lambda row: ", ".join(row[1])),
    )
    note = tr(
        "Terms that occur at least twice in an original: those of the glossary, defined terms, "
        "authorities and frequent nouns. They are suggestions for judging consistency."
    )
    return View(table, [note], "")


def verdict_name(doubt: Doubt) -> str:
    return tr("To correct") if doubt.to_correct else tr("Passed")


def hint_rows(look: SecondLook) -> list[tuple[Doubt, Hint]]:
    return [(doubt, hint) for doubt in look.doubts for hint in doubt.hints]


def method() -> str:
    return tr(
        "Automatic checks compared each translation’s references, figures, dates, authorities "
        "and length with its original."
    )


def finding(look: SecondLook) -> str:
    return tr(
        "Outputs checked, none with a disqualifying verdict: {passed:,}. Outputs that deserve a "
        "second look: {doubts:,}.",
        passed=look.passed,
        doubts=len(look.doubts),
    )


def caution() -> str:
    return tr(
        "A check can be wrong, and it misses errors of meaning. It changes no verdict and no rate."
    )


def doubts(look: SecondLook) -> View:
    table = table_of(
        hint_rows(look),
        Column(tr("Segment"), lambda row: row[0].place),
        Column(tr("System"), lambda row: ", ".join(row[0].systems)),
        Column(tr("Verdict"), lambda row: verdict_name(row[0])),
        Column(tr("Hint"), lambda row: row[1].wording()),
    )
    return View(table, [finding(look), caution()], "")


def doubts_by_check(look: SecondLook) -> TextTable:
    """It names no system: the checks are no second ranking."""
    counts = Counter(
        (kind, doubt.direction) for doubt in look.doubts for kind in {h.kind for h in doubt.hints}
    )

    def direction(name: str) -> Column:
        return figure(name, lambda kind: counts[kind, name])

    return table_of(
        [kind for kind in Kind if any(kind == found for found, _ in counts)],
        Column(tr("Check"), kind_name),
        *map(direction, sorted({name for _, name in counts})),
    )
