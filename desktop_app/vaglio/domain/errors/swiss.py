"""Refusals of the Swiss checks."""

from vaglio.domain.errors.base import VaglioError
from vaglio.domain.i18n import later


class NoSwissDirection(VaglioError):
    wording = later(
        "The Swiss checks need a translation between German, French and Italian. Give the "
        "documents a direction, such as de-it."
    )


class NothingPasses(VaglioError):
    wording = later(
        "This round’s grid has no criterion that a segment passes or fails, so there is nothing "
        "to look at again."
    )
