"""The report's sections on panels and judges, and its appendix on panels."""

from vaglio.domain.i18n import tr
from vaglio.domain.panels import Comparison
from vaglio.report import (
    judge_views,
    panel_views,
    panel_wording,
)
from vaglio.report.pages import Pages
from vaglio.report.study import Study
from vaglio.report.views import View


def _table(pages: Pages, view: View) -> None:
    pages.table(view.table, " ".join(view.notes), view.signature)


def _titled(title: str, found: Comparison) -> str:
    return f"{title}, {found.direction}" if found.direction else title


def panels_section(pages: Pages, study: Study) -> None:
    for found in study.panels:
        pages.section(_titled(tr("Panels"), found))
        _comparison(pages, found)


def _comparison(pages: Pages, found: Comparison) -> None:
    if found.simulated:
        pages.text(panel_wording.simulated(found), "notice")
    pages.text(" ".join([panel_wording.basis(found), *panel_wording.findings(found)]))
    for caution in panel_wording.cautions(found):
        pages.text(caution, "bullet")
    pages.table(panel_views.roster(found), tr("The panels compared."))
    pages.subsection(tr("Error by item"))
    errors = panel_views.errors(found)
    if errors.chart:
        pages.chart(errors.chart, tr("Mean error against the reference, with 95% intervals."))
    _table(pages, errors)
    _table(pages, panel_views.differences(found))
    pages.subsection(tr("Gap between means"))
    _table(pages, panel_views.gaps(found))
    pages.subsection(tr("Agreement within each panel"))
    _table(pages, panel_views.agreement(found))


def panels_appendix(pages: Pages, study: Study) -> None:
    if not study.panels:
        return
    pages.appendix(tr("Panels by criterion and item"))
    for found in study.panels:
        if found.direction:
            pages.subsection(panel_wording.direction_title(found))
        _table(pages, panel_views.by_criterion(found))
        if items := found.own(study.panel_items):
            _table(pages, panel_views.item_table(found, items))
    if not study.panel_items:
        pages.text(tr("The items are too many to list here. The export “panels” has them."))


def judges_section(pages: Pages, study: Study) -> None:
    if study.judges:
        pages.section(tr("A model as judge"))
    for facts in study.judges:
        pages.text(" ".join(judge_views.sentences(facts)))
        if facts.stability:
            caption = tr("Agreement between the repeats of “{panel}”.", **vars(facts.status.judge))
            pages.table(judge_views.stability_table(facts), caption)
