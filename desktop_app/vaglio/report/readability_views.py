"""Readability as tables, charts and notes, the same in the window, the terminal and the PDF."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import language_name, tr, trn
from vaglio.domain.readability import (
    FEWEST_ITEMS,
    INTERVAL_DOCUMENTS,
    INTERVAL_ITEMS,
    ITALIAN,
    MEASURES,
    CorpusReadability,
    Readability,
    Relation,
    RoundReadability,
    Withheld,
    WordList,
)
from vaglio.report import signatures, wording
from vaglio.report.drawing import Chart, Estimate
from vaglio.report.tables import Column, TextTable, figure, if_any, table_of
from vaglio.report.views import View
from vaglio.report.wording import criterion_name, interval, number


def measure_name(measure: str) -> str:
    names = ("GULPEASE", tr("Words per sentence"), tr("Basic words (%)"))
    return names[MEASURES.index(measure)]


def rules() -> str:
    return tr(
        "GULPEASE is 89 + (300 × sentences − 10 × letters) / words. A sentence ends at a full "
        "stop, question mark or exclamation mark before a capital or a number, but not after an "
        "abbreviation such as “art.” or “D.Lgs.”. A heading or list item on its own line is a "
        "sentence. “dell’art.” is two words, a number is one, and list marks are none. Digits "
        "count as letters, and punctuation does not."
    )


def list_account(word_list: WordList) -> str:
    return trn(
        "Basic words are those whose lemma is in “{name}”, a list of {n} word. Numbers are left "
        "aside.",
        "Basic words are those whose lemma is in “{name}”, a list of {n} words. Numbers are left "
        "aside.",
        len(word_list.words),
        name=word_list.name,
    )


def has_italian(found: CorpusReadability) -> bool:
    return any(row.language == ITALIAN for row in found.rows)


def language_notes(found: CorpusReadability) -> list[str]:
    others = tr("GULPEASE and basic words are given only for Italian texts.")
    assumed = trn(
        "{n} document states no language, and was taken as Italian from its words.",
        "{n} documents state no language, and were taken as Italian from their words.",
        found.assumed,
    )
    has_others = any(row.language != ITALIAN for row in found.rows)
    return [others] * has_others + [assumed] * bool(found.assumed)


def how_to_read_texts(found: CorpusReadability) -> str:
    scale = tr(
        "A higher GULPEASE means shorter words and sentences. Below 80 a text is hard for readers "
        "with primary schooling, below 60 with lower secondary, and below 40 with upper secondary."
    )
    pooling = tr(
        "Each row takes its texts as one, and a change is from their originals. These are facts "
        "about the texts, not ratings."
    )
    return " ".join([*[scale] * has_italian(found), pooling])


def _method(found: CorpusReadability, *parts: str) -> str:
    listed = [f"words:{found.word_list.digest[:8]}", found.lemmatiser] if found.word_list else []
    return " | ".join([*parts, *listed])


def _value(name: str, row: Readability) -> str:
    value = getattr(row, name)
    if value is None:
        return wording.UNDEFINED if row.system or not name.endswith("_change") else ""
    return number(value * (100 if "share" in name else 1), 1, signed=name.endswith("_change"))


def _language(row: Readability) -> str:
    return language_name(row.language, alone=True) if row.language else tr("Not Italian")


def texts(found: CorpusReadability) -> View:
    rows, originals = found.rows, tr("(originals)")
    measures = [
        column
        for measure in MEASURES
        for name, header in ((measure, measure_name(measure)), (f"{measure}_change", tr("Change")))
        for column in if_any(rows, name, figure(header, partial(_value, name)))
    ]
    is_mixed = len({row.language for row in rows}) > 1
    table = table_of(
        rows,
        Column(tr("Document"), lambda row: row.document),
        Column(tr("Segment"), lambda row: row.segment),
        Column(tr("Direction"), lambda row: row.direction if is_mixed else None),
        Column(tr("System"), lambda row: row.system or originals),
        Column(tr("Language"), lambda row: _language(row) if is_mixed else None),
        figure(tr("Words"), lambda row: row.words),
        *measures,
        section=lambda row: (row.direction, row.document, row.segment),
    )
    notes = [how_to_read_texts(found), *language_notes(found)]
    return View(table, notes, signatures.signature(None, _method(found)))


def how_to_read_relations() -> str:
    return tr(
        "Spearman’s correlation between each measure and the items’ mean ratings: at +1 ratings "
        "always rise with the measure, and at −1 they always fall. The 95% intervals allow for "
        "items that share a document. They are not corrected for their number: with no relation at "
        "all, about one in twenty would still miss 0. A correlation does not show a cause."
    )


def withheld_notes(rows: Sequence[Relation]) -> list[str]:
    reasons = {
        Withheld.FEW_ITEMS: tr("A correlation needs at least {n} items.", n=FEWEST_ITEMS),
        Withheld.NO_VARIATION: tr(
            "There is no correlation where the measure or the rating is the same for all items."
        ),
        Withheld.SMALL_STUDY: tr(
            "An interval needs at least {documents} documents and {items} items. Without one, a "
            "correlation describes only these items.",
            documents=INTERVAL_DOCUMENTS,
            items=INTERVAL_ITEMS,
        ),
        Withheld.ERRATIC: tr(
            "There is no interval where few documents differ from the rest, or the two orders "
            "are almost the same."
        ),
    }
    met = {row.withheld for row in rows}
    return [text for reason, text in reasons.items() if reason in met]


def no_relations() -> str:
    return tr("No criterion with a numbered scale has answers to set against readability.")


def relations_signature(found: RoundReadability) -> str:
    return signatures.signature(found.round, _method(found.texts, "spearman", "ci:z-jackknife"))


def basis_name(change: bool) -> str:
    return tr("Change from the original") if change else tr("Of the output")


def _chart(rows: Sequence[Relation], grid: Grid) -> Chart:
    sections = [
        (
            basis_name(change),
            [Estimate(criterion_name(grid, r.criterion), r.rho, r.low, r.high) for r in own],
        )
        for change, own in groupby(rows, lambda row: row.change)
    ]
    return Chart(sections, (-1, 1), ((0, tr("no relation")),), signed=True)


def _table(rows: Sequence[Relation], grid: Grid) -> TextTable:
    def third(place: int, row: Relation) -> str:
        return number(row.thirds[place])

    thirds = (tr("Lowest third"), tr("Middle third"), tr("Highest third"))
    return table_of(
        rows,
        Column(tr("Measure"), lambda row: basis_name(row.change)),
        Column(tr("Criterion"), lambda row: criterion_name(grid, row.criterion)),
        figure(tr("Items"), lambda row: row.items),
        figure(tr("Correlation"), lambda row: number(row.rho, signed=True)),
        figure(tr("95% interval"), lambda row: interval(row.low, row.high)),
        *(figure(header, partial(third, place)) for place, header in enumerate(thirds)),
        section=lambda row: row.change,
    )


def relations(found: RoundReadability) -> list[View]:
    """One for each direction and measure."""
    thirds = tr(
        "The thirds give the mean rating of the items, from lowest to highest on a measure."
    )
    notes = [f"{how_to_read_relations()} {thirds}", *withheld_notes(found.relations)]
    notes += language_notes(found.texts)
    views, grid = [], found.round.grid
    for (direction, measure), own in groupby(found.relations, lambda r: (r.direction, r.measure)):
        rows, title = list(own), ", ".join(filter(None, [measure_name(measure), direction]))
        views.append(
            View(_table(rows, grid), notes, relations_signature(found), _chart(rows, grid), title)
        )
    return views
