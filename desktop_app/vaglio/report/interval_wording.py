"""How each interval was made, and why one can be missing."""

from collections.abc import Collection, Iterator

from vaglio.domain.i18n import tr
from vaglio.domain.results import SIGNIFICANT, Method


def alpha_methods(methods: Collection[Method | None]) -> Iterator[str]:
    if Method.LOG_F in methods or Method.RAISED in methods:
        yield tr("Its interval is a log-F jackknife over documents.")
    if Method.RAISED in methods:
        yield tr(
            "Where most ratings are the same or lie near one end of the scale, a Jeffreys "
            "bootstrap can raise the upper end."
        )
    if Method.JEFFREYS in methods:
        yield tr(
            "A two-valued criterion has a Jeffreys bootstrap over documents where its items are "
            "independent and have few raters, or where it varies too little for a jackknife."
        )


def mean_method() -> str:
    return tr(
        "A mean is the mean over items of each item’s mean, so a rater who stopped early does not "
        "shift the mix of items. Its 95% interval comes from leaving out one document at a time, "
        "and reaches further towards the middle of the scale. It is missing where the documents "
        "do not vary."
    )


def rate_method() -> str:
    return tr(
        "Brackets hold the 95% Wilson interval, widened where failures cluster in documents or "
        "are too few to tell."
    )


def difference_method() -> str:
    return tr(
        "Two systems are compared on the originals for which both were rated. The interval comes "
        "from leaving out one document at a time, or one segment if that is wider. Where most "
        "pairs tie, its end away from 0 reaches further; where all have the same gap, there is no "
        "interval or test. A finding needs p below {p} after Holm’s correction over the pairs "
        "within a measure; the intervals are not corrected. “Not shown to differ” does not mean "
        "equal.",
        p=SIGNIFICANT,
    )
