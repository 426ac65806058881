"""The report's section on the Swiss checks."""

from vaglio.domain.i18n import tr
from vaglio.domain.swiss import SwissSummary
from vaglio.report import swiss_views
from vaglio.report.pages import Pages


def add_section(pages: Pages, summary: SwissSummary | None) -> None:
    """It quotes no text, since the corpus may be confidential."""
    if not summary:
        return
    pages.section(tr("Swiss checks"))
    density = swiss_views.density(summary.density)
    pages.table(density.table, density.notes[0])
    if look := summary.look:
        pages.text(f"{swiss_views.method()} {swiss_views.settings_sentences(look.settings)}")
        pages.text(f"{swiss_views.finding(look)} {swiss_views.caution()}")
        caption = tr("Outputs to look at again, by check. One output can count under several.")
        pages.table(swiss_views.doubts_by_check(look), caption)
