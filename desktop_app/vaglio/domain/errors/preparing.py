"""The corpus, the grid and the design."""

from vaglio.domain.errors.base import VaglioError
from vaglio.domain.i18n import later


class UnknownChoice(VaglioError):
    wording = later("There is no {what} “{name}”. Choose from: {choices}.")


class ChoiceNeeded(VaglioError):
    wording = later("There is more than one {what}. Choose from: {choices}.")


class OverLimit(VaglioError):
    wording = later("{count:,} {what} are more than the limit of {limit:,}.")


class ChooseLanguages(VaglioError):
    wording = later("Choose a source and a target language that “{path}” offers: {choices}.")


class UncheckedAlignment(VaglioError):
    wording = later(
        "These outputs do not split as their originals do, so the proposed alignment must be "
        "checked first: {texts}."
    )


class EmptyCorpus(VaglioError):
    wording = later("The project has no outputs to rate yet. Import a corpus first.")


class CorpusInUse(VaglioError):
    wording = later("A round uses these texts, so they cannot be removed.")


class RunInUse(VaglioError):
    wording = later(
        "A round uses this run, and these facts are already recorded. To change them, import the "
        "run again as a correction."
    )


class NoSections(VaglioError):
    wording = later(
        "No run of segments comes near {characters:,} characters. Choose another length, or import "
        "long documents split into paragraphs."
    )


class OtherDocuments(VaglioError):
    wording = later("Round {number} has documents that this version lacks, or names otherwise.")


class PseudonymInUse(VaglioError):
    wording = later(
        "Imported outputs already say “{replacement}” for “{text}”, so that entry must stay as it "
        "is. Otherwise raters would take it for the system’s mistake."
    )


class BadPseudonym(VaglioError):
    wording = later(
        "“{text}” cannot be replaced by “{replacement}”. Each needs from 1 to {limit} characters, "
        "and the replacement must not contain the text."
    )


class OnlyControls(VaglioError):
    wording = later("Every document is a control, and a subset is drawn from the others.")


class SameGrid(VaglioError):
    wording = later("This is the grid that the project already has.")


class NoRaters(VaglioError):
    wording = later("Name at least one rater.")


class BadRaterName(VaglioError):
    wording = later(
        "“{name}” cannot name a rater file. Use at most {limit} characters, none of "
        '\\ / : * ? " < > |, no leading dot and no name reserved by Windows.'
    )


class SameRater(VaglioError):
    wording = later(
        "“{name}” and “{other}” would be the same rater. If they are two people, add a surname."
    )


class TwoDesigns(VaglioError):
    wording = later("Choose either groups or a number of raters per item, not both.")


class BadDesign(VaglioError):
    wording = later("The number of {what} must be from 1 to {most} here, not {asked}.")


class IdleRaters(VaglioError):
    wording = later("Some raters would get nothing to rate. Ask for more raters per item.")


class OutputsNameSystems(VaglioError):
    wording = later(
        "Raters could tell who wrote these outputs, which name a system:\n{clues}\n"
        "Correct them and import them again, or hand them out knowingly."
    )


class NotADate(VaglioError):
    wording = "{reason}"


class BadDirection(VaglioError):
    wording = later("“{text}” is not a direction. Write two language codes, such as de-it.")
