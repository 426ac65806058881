"""What every refusal is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from vaglio.domain.i18n import labelled, later, tr, trn

_FINDINGS_SHOWN = 20


class VaglioError(Exception):
    wording = ""

    def __init__(self, **details: object) -> None:
        super().__init__()
        self.details = details

    def __str__(self) -> str:
        return tr(self.wording, **self.details)


@dataclass(frozen=True)
class Finding:
    """One problem in an input file. Rows count as a spreadsheet shows them."""

    file: str
    message: str
    row: int | None = None
    column: str | None = None

    def __str__(self) -> str:
        place = [self.file]
        if self.row is not None:
            place.append(tr("row {row}", row=self.row))
        if self.column:
            place.append(tr("column “{column}”", column=self.column))
        return labelled(", ".join(place), self.message)


def first_problems(problems: Sequence[object], most: int) -> list[str]:
    lines = [str(problem) for problem in problems[:most]]
    if (hidden := len(problems) - most) > 0:
        lines.append(trn("… and {n} more problem.", "… and {n} more problems.", hidden))
    return lines


class BadInput(VaglioError):
    def __init__(self, findings: Sequence[Finding]) -> None:
        super().__init__()
        self.findings = list(findings)

    def __str__(self) -> str:
        return "\n".join(first_problems(self.findings, _FINDINGS_SHOWN))


class Cancelled(VaglioError):
    wording = later("Cancelled.")
