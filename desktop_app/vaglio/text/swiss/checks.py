"""All the checks on one translation. They see two texts and a direction, and nothing else."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from vaglio.domain.swiss import LANGUAGES, Direction, Hint, SwissSettings
from vaglio.domain.terms import Span
from vaglio.text.swiss import figures, integrity, numerals
from vaglio.text.swiss.acts import check_acts, cites_swiss_act, gazette_pages, read_acts
from vaglio.text.swiss.authorities import check_authorities, read_authorities
from vaglio.text.swiss.dates import check_dates, read_dates
from vaglio.text.swiss.glossary import Glossary, check_terms
from vaglio.text.swiss.mentions import Mention, blanked, is_sure, surplus
from vaglio.text.swiss.references import Reference, check_references, read_references


class Reading(NamedTuple):
    dates: list[Mention]
    references: list[Reference]
    acts: list[Mention]
    figures: list[Mention]
    authorities: list[Mention]


def read(text: str, language: str) -> Reading:
    dates = read_dates(text, language)
    rest = blanked(text, [*dates, *gazette_pages(text)])
    references = read_references(rest, language)
    rest = blanked(rest, (number for _, number in references))
    return Reading(
        dates,
        references,
        read_acts(text, language, references),
        figures.read_figures(rest, language),
        read_authorities(text, language),
    )


def _digits(mention: Mention) -> str:
    """As a reference's number would be spelt."""
    value = mention.values[0]
    return f"{value.normalize():f}" if isinstance(value, Decimal) else str(value)


def _numbers(
    old: Reading, new: Reading, direction: Direction, texts: tuple[str, str]
) -> Iterator[Hint]:
    """A number may be a reference in one text and a plain figure in the other."""
    missing = figures.unconverted(old.figures, new.figures)
    added = figures.unconverted(new.figures, old.figures)
    yield from check_references(
        old.references,
        new.references,
        direction.target,
        cites_swiss_act=cites_swiss_act(old.acts),
        loose=({_digits(f) for f in missing if f.sure}, {_digits(f) for f in added if f.sure}),
    )
    if missing or added:
        cited = [{number.values[0] for _, number in each.references} for each in (old, new)]
        # “2 months, then 3 months” may have become “3 months, then 3 months”.
        spare = [each for each in surplus(new.figures, old.figures) if each.unit]
        lost = {each.unit for each in missing} - {each.unit for each in added}
        added += {
            each.unit: each._replace(sure=False) for each in spare if each.unit in lost
        }.values()
        yield from figures.check_values(
            [each for each in missing if each.unit or _digits(each) not in cited[1]],
            [each for each in added if each.unit or _digits(each) not in cited[0]],
            (numerals.ordinals(texts[0], direction[0]), numerals.ordinals(texts[1], direction[1])),
        )


def _moved(span: Span | None, by: int) -> Span | None:
    return (span[0] + by, span[1] + by) if span else None


class Checker:
    def __init__(self, settings: SwissSettings) -> None:
        self._separator = settings.separator
        self.glossaries = {code: Glossary(settings.glossary, code) for code in LANGUAGES}
        # The outputs of one original come one after another.
        self._original = lru_cache(maxsize=8)(self._read_original)

    def _read_original(self, text: str, language: str) -> tuple[Reading, list[Mention]]:
        return read(text, language), self.glossaries[language].read(text)

    def phenomena(self, source: str, language: str) -> list[str]:
        """Those that an original holds, by their names in `Density`."""
        found, terms = self._original(source, language)
        held = {
            "references": is_sure(*found.acts, *(number for _, number in found.references)),
            "authorities": found.authorities,
            "quantities": any(each.unit for each in found.figures),
            "dates": is_sure(*found.dates),
            "terms": terms,
        }
        return [name for name, is_held in held.items() if is_held]

    def hints(self, source: str, output: str, direction: Direction) -> list[Hint]:
        """In the translation's order, and then what it lacks."""
        found = dict.fromkeys(self._hints(source, output, direction))
        return sorted(
            found, key=lambda h: (not h.output_span, h.output_span or h.source_span or ())
        )

    def document_hints(self, source: str, output: str, direction: Direction) -> list[Hint]:
        """Line by line where the lines correspond, so that one cannot cover for another."""
        sources, outputs = source.split("\n"), output.split("\n")
        if len(sources) != len(outputs):
            return self.hints(source, output, direction)
        found, left, right = [], 0, 0
        for old, new in zip(sources, outputs, strict=True):
            found += [
                h._replace(
                    source_span=_moved(h.source_span, left),
                    output_span=_moved(h.output_span, right),
                )
                for h in self.hints(old, new, direction)
            ]
            left, right = left + len(old) + 1, right + len(new) + 1
        return found

    def _hints(self, source: str, output: str, direction: Direction) -> Iterator[Hint]:
        yield from integrity.check_length(source, output)
        if not output.strip():
            return
        language, texts = direction.target, (source, output)
        (old, terms), new = self._original(source, direction.source), read(output, language)
        yield from integrity.check_ends(source, output)
        yield from check_acts(old.acts, new.acts, language, texts)
        yield from _numbers(old, new, direction, texts)
        yield from check_dates(old.dates, new.dates)
        yield from figures.check_units(old.figures, new.figures, texts)
        yield from figures.check_format(old.figures, new.figures, output, language, self._separator)
        yield from check_authorities(old.authorities, new.authorities, direction, texts)
        yield from check_terms(terms, output, self.glossaries[language], language)
