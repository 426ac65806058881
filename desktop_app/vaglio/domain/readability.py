"""Readability: what is counted, the measures, and how they go with the ratings."""

import hashlib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from vaglio.domain.rounds import Round

ITALIAN = "it"
MEASURES = ("gulpease", "sentence_length", "basic_share")
UNITS = ("system", "document", "segment")
FEWEST_ITEMS = 5  # For a correlation.
INTERVAL_DOCUMENTS, INTERVAL_ITEMS = 6, 12
LIST_BYTES, LIST_WORDS = 20_000_000, 200_000


def spelling(word: str) -> str:
    """As a word list keeps it."""
    return unicodedata.normalize("NFC", word.lower()).replace("’", "'").replace("ʼ", "'")


@dataclass(frozen=True)
class WordList:
    """`name` is that of its file, and `words` are in order."""

    name: str
    words: tuple[str, ...]

    @property
    def digest(self) -> str:
        return hashlib.sha256("\n".join(self.words).encode()).hexdigest()


class Counts(NamedTuple):
    sentences: int = 0
    words: int = 0
    letters: int = 0
    looked_up: int = 0  # Words with no digit, if there is a word list.
    listed: int = 0
    italian: int = 0  # Words as common as “che”, which tell the language where none is stated.
    foreign: int = 0


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def gulpease(sentences: int, words: int, letters: int) -> float:
    """Lucisano and Piemontese, 1988. It is not cut off at 0 or 100."""
    return 89 + (300 * sentences - 10 * letters) / words


Figures = tuple[float | None, float | None, float | None]
"""In the order of `MEASURES`."""
NO_FIGURES: Figures = (None, None, None)


def figures(counts: Counts, language: str | None) -> Figures:
    if not counts.words:
        return NO_FIGURES
    sentence_length = counts.words / counts.sentences
    if language != ITALIAN:
        return None, sentence_length, None
    share = counts.listed / counts.looked_up if counts.looked_up else None
    return gulpease(counts.sentences, counts.words, counts.letters), sentence_length, share


@dataclass(slots=True)
class Readability:
    """Of some texts taken as one. Originals have no `system`.

    A change is from the same segments' originals, if those are in the same language. `language` is
    None where none is stated and the text is not Italian.
    """

    direction: str | None
    language: str | None
    document: str | None
    segment: str | None
    system: str | None
    texts: int
    sentences: int
    words: int
    letters: int
    gulpease: float | None
    sentence_length: float | None
    basic_share: float | None
    gulpease_change: float | None
    sentence_length_change: float | None
    basic_share_change: float | None


@dataclass(frozen=True)
class CorpusReadability:
    """`assumed` counts the documents taken as Italian although they state no language."""

    rows: list[Readability]
    word_list: WordList | None
    lemmatiser: str
    assumed: int


class Withheld(StrEnum):
    """Why a correlation, or only its interval, is missing."""

    FEW_ITEMS = "few_items"
    NO_VARIATION = "no_variation"
    SMALL_STUDY = "small_study"
    ERRATIC = "erratic"


@dataclass(frozen=True)
class Relation:
    """Spearman's correlation of a measure, or of its `change`, with the items' mean ratings.

    `thirds` are the mean ratings of the items lowest, middling and highest on the measure.
    """

    direction: str | None
    measure: str
    change: bool
    criterion: str
    items: int
    documents: int
    rho: float | None
    low: float | None
    high: float | None
    withheld: Withheld | None
    thirds: tuple[float | None, ...]


@dataclass(frozen=True)
class RoundReadability:
    """`texts` is by system, for what the round rated."""

    round: Round
    texts: CorpusReadability
    relations: list[Relation]


class RatedText(NamedTuple):
    """`means` is by criterion."""

    text: Readability
    means: dict[str, float | None]
