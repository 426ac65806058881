"""Calibration, practice, exclusion and feedback."""

from vaglio.domain.errors.base import VaglioError
from vaglio.domain.i18n import later


class CalibrationTooLate(VaglioError):
    wording = later(
        "Round {number} is open, and scores the texts that a calibration would discuss. Close it "
        "first or, if nobody has its files, restore the backup from before it."
    )


class TwoKindsOfRound(VaglioError):
    wording = later(
        "Choose one kind of round. Controls are for a scored one, and a choice of texts is for a "
        "calibration."
    )


class NoCalibration(VaglioError):
    wording = later("The project has no calibration round yet.")


class NoSecondVote(VaglioError):
    wording = later("Nobody has voted twice on the items of round {number} yet.")


class NoControlItems(VaglioError):
    wording = later(
        "Hidden controls need an item with an agreed answer that gave no rule. Hold a calibration "
        "round, and record what the class agrees on."
    )


class NoReferences(VaglioError):
    wording = later(
        "No item has an agreed answer yet. Hold a calibration round, and record what the class "
        "agrees on."
    )


class AllCalibrated(VaglioError):
    wording = later(
        "Every original has served for calibration, so none is left to score. Import others, as a "
        "correction."
    )


class NotScored(VaglioError):
    wording = later("Round {number} is for training, and has no results or arbitration.")


class NoReason(VaglioError):
    wording = later("An exclusion needs a reason. The report prints it.")


class ExcludedAlready(VaglioError):
    wording = later("{name} is excluded from round {number} already. Undo that first.")


class NotExcluded(VaglioError):
    wording = later("{name} is not excluded from round {number}.")


class NobodyLeft(VaglioError):
    wording = later("Without {name}, nobody’s answers would count in round {number}.")


class FeedbackTooEarly(VaglioError):
    wording = later(
        "Round {number} is scored and still open. Students who see the class’s answers now no "
        "longer rate independently. Close it first."
    )


class NoFeedback(VaglioError):
    wording = later("{name} has no answers in round {number}, so there is no feedback to give.")
