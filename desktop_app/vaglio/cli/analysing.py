"""Commands that compute, print and export figures."""

from argparse import Namespace
from collections.abc import Sequence
from typing import Any

from vaglio.actions import agreement as agreeing
from vaglio.actions import merging, projects
from vaglio.actions.results import results as results_of
from vaglio.actions.round_ratings import counting
from vaglio.cli.options import chosen_columns, picked
from vaglio.cli.output import (
    print_heading,
    print_json,
    print_table,
    print_text,
    say,
    say_written,
    show_progress,
    warn,
)
from vaglio.cli.panel_heading import name_panel
from vaglio.domain.i18n import speaking, tr
from vaglio.domain.rounds import Round
from vaglio.report import agreement_wording, result_views, round_views, views, wording
from vaglio.report.diagnostic_views import exclusion_notice
from vaglio.report.panel_wording import is_alone, no_overlap
from vaglio.report.views import View


def _measure(options: Namespace) -> str:
    """The name of the action, and of the view, that the options ask for."""
    asked = {"coefficients": "coefficients", "pairs": "pair_kappas", "by_rater": "rater_effects"}
    return next(
        (name for flag, name in asked.items() if getattr(options, flag, False)), "agreement"
    )


def _print(options: Namespace, rows: Sequence[Any], shown: list[View], round: Round | None) -> None:
    is_simulated = bool(round and round.simulated)
    if options.json:
        signatures = " ; ".join(dict.fromkeys(view.signature for view in shown))
        common = {"signature": signatures, "simulated": is_simulated}
        with speaking("en"):  # Scripts compare it.
            readings = [
                {"reading": agreement_wording.reading(r)} if hasattr(r, "alpha") else {}
                for r in rows
            ]
        print_json(rows, [reading | common for reading in readings])
        return
    said: set[str] = set()
    for view in shown:
        if view.title or said:
            print_heading(view.title, spaced=bool(said))
        notes = [*[wording.simulated_notice()] * is_simulated, *view.notes, view.signature]
        new = [note for note in notes if note not in said]
        signature = view.signature if view.signature in new else ""
        print_table(view.table, [note for note in new if note != signature], signature)
        said.update(notes)


def _as_counted(options: Namespace, round: Round) -> Round:
    if round.excluded:
        say(exclusion_notice(round, options.with_excluded))
    return counting(round, options.with_excluded)


def agreement(options: Namespace) -> None:
    measure = _measure(options)
    with projects.open_project(options.project) as project:
        round = projects.find_round(project, options.round)
        settings = {"round": round.number, "with_excluded": options.with_excluded}
        rows = getattr(agreeing, measure)(project, progress=show_progress, **settings)
        name_panel(round, projects.list_rounds(project), as_heading=not options.json)
    round = _as_counted(options, round)
    if measure == "agreement" and not options.json and all(map(is_alone, rows)):
        print_text(no_overlap(round, named=False))
    else:
        _print(options, rows, [views.AGREEMENT[measure](rows, round)], round)


def close(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if projects.find_round(project, options.round).closed_at:
            say(tr("This round was closed already. For another one, add “--round N”."))
        rows = agreeing.close_round(project, round=options.round, dry_run=options.dry_run)
        round = projects.find_round(project, options.round)
        warn(round_views.loose_ends(merging.status(project, round=round.number)))
    _print(options, rows, [views.alpha(rows, round)], round)


def results(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        round = projects.main_round(project, options.round)
        found = results_of(project, round=round.number, with_excluded=options.with_excluded)
        name_panel(round, projects.list_rounds(project), as_heading=not options.json)
    round = _as_counted(options, round)
    if options.differences:
        shown = result_views.differences(found, round)
        _print(options, found.differences, shown, round)
    else:
        shown = result_views.severity_rates(found, round)
        shown += result_views.criterion_rates(found, round)
        shown += [result_views.means(found, round)] if found.means else []
        _print(options, [*found.rates, *found.means], shown, round)
    if not shown:
        no_figures = tr("No criterion with numbers or outcomes has answers. Export the verdicts.")
        say(wording.no_differences() if options.differences else no_figures)


def report(options: Namespace) -> None:
    from vaglio.actions import reporting

    settings = {"round": options.round, "language": options.lang, "date": options.date}
    settings["reference"] = options.reference
    with projects.open_project(options.project) as project:
        warn(reporting.write_report(project, options.out, progress=show_progress, **settings))
        round = projects.main_round(project, options.round)
        name_panel(round, projects.list_rounds(project), as_heading=False)
    say_written(options.out)


def export(options: Namespace) -> None:
    from vaglio.actions import exporting

    settings = picked(options, "round", "codes", "criterion", "group", "reference")
    with projects.open_project(options.project) as project:
        notes = exporting.export(
            project, options.table, options.out, progress=show_progress, **settings
        )
    directions = [notes.pop(0)] if options.table == "matrix" else []
    warn(notes)
    say(" ".join([tr("Wrote {path}.", path=options.out), *directions]))


def alpha(options: Namespace) -> None:
    from vaglio.actions.any_table import RatingsTable

    columns, measure = chosen_columns(options.column), _measure(options)
    table = RatingsTable(options.tables, options.level, columns=columns, order=options.order)
    say(table.reading)
    warn(table.warnings)
    rows = getattr(table, measure)()
    _print(options, rows, [views.AGREEMENT[measure](rows, None)], None)
