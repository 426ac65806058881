"""Rounds and their answers."""

from vaglio.domain.errors.base import VaglioError
from vaglio.domain.i18n import later


class NoRound(VaglioError):
    wording = later("The project has no round yet. Issue rater files first.")


class RoundOpen(VaglioError):
    wording = later(
        "Round {number} is still open. Systems stay hidden until you have seen its agreement "
        "and closed it."
    )


class RoundClosed(VaglioError):
    wording = later("Round {number} is closed. Start a new round for more raters.")


class NoTimeToExtend(VaglioError):
    wording = later("Round {number} has no time limit or is closed, so it cannot be extended.")


class NoAnswers(VaglioError):
    wording = later("Round {number} has no answers yet. Merge or import some first.")


class NoSuchConflict(VaglioError):
    wording = later("Task {task} has no conflict on “{criterion}”.")


class NotAnOption(VaglioError):
    wording = later("This task does not allow “{value}” for “{criterion}”.")


class LongComment(VaglioError):
    wording = later("A comment can have at most {limit:,} characters.")


class BadTerm(VaglioError):
    wording = later("A key term or rendering has from 1 to {limit} characters.")


class AidOff(VaglioError):
    wording = later("This round does not have the aid “{aid}”.")


class BadMark(VaglioError):
    wording = later("A mark covers part of one text, and names a criterion that the task asks for.")


class LongNote(VaglioError):
    wording = later("A note on a mark can have at most {limit:,} characters.")


class TooManyMarks(VaglioError):
    wording = later("An item can have at most {limit:,} marks.")


class BadTitle(VaglioError):
    wording = later(
        "A title belongs to the start of a paragraph, and has up to {limit} characters."
    )


class ChangesAcrossLanguages(VaglioError):
    wording = later(
        "Changed words can be highlighted only in rewrites in the same language, but “{document}” "
        "is a translation ({direction})."
    )


class NoSwissTexts(VaglioError):
    wording = later(
        "Swiss hints need translations between German, French and Italian, with their languages "
        "recorded. This round has none."
    )


class NotNumbers(VaglioError):
    wording = later(
        "The {level} level needs numbers, but {place} holds “{value}”. If the values are "
        "words, choose the nominal level or list them from lowest to highest."
    )


class NegativeRatio(VaglioError):
    wording = later("The ratio level needs values of zero or more, but the table holds {value}.")


class AmbiguousNumber(VaglioError):
    wording = later("“{value}” could be a decimal or a thousand. Write decimals with a point.")
