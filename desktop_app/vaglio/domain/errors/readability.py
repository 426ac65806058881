"""Readability."""

from vaglio.domain.errors.base import VaglioError
from vaglio.domain.i18n import later


class NothingToMeasure(VaglioError):
    wording = later("The project has no texts to measure. Import them first.")


class RatingsByItem(VaglioError):
    wording = later("Ratings are set against readability by item, not by system or document.")
