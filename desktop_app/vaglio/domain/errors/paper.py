"""Booklets and sheets."""

from vaglio.domain.errors.base import BadInput, VaglioError
from vaglio.domain.i18n import later, trn


class UnrecordedSheet(VaglioError):
    wording = later(
        "“{path}” holds answers that the rater file lacks, and is left as it is. Record them "
        "first, or choose another name."
    )


class MistypedCode(VaglioError):
    wording = later("“{code}” is not a task’s code. Check each of its {length} characters.")


class UnknownCode(VaglioError):
    wording = later("No task here has the code {code}. Is the booklet from another project?")


class SharedCode(VaglioError):
    wording = later("Several booklets have the code {code}: {raters}. Choose the rater.")


class EveryoneAbsent(VaglioError):
    wording = later("Every rater of round {number} is marked as absent.")


class DifferentAnswers(BadInput):
    """They would replace recorded ones, which the coordinator has to see first."""

    def __str__(self) -> str:
        count = trn(
            "{n} answer differs from the recorded one.",
            "{n} answers differ from the recorded ones.",
            len(self.findings),
        )
        return f"{count}\n{super().__str__()}"
