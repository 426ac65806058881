"""Commands for disputes, arbitration, replication and the report's limits."""

from argparse import Namespace
from dataclasses import dataclass

from vaglio.actions import arbitration, projects, pseudonyms, reporting, results, verdicts
from vaglio.actions import replication as replicating
from vaglio.cli.options import picked
from vaglio.cli.output import print_answers, print_issue, print_rows, say, warn
from vaglio.domain.i18n import tr
from vaglio.report import review_tables, views, wording
from vaglio.report.tables import Column, table_of


def disputes(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        cases = verdicts.disputes(project, **picked(options, "criterion", "round"))
        main = projects.main_round(project, options.round)
    rows = [
        (case, verdict)
        for case in cases
        for verdict in case.verdicts
        if verdict.is_dispute and options.criterion in (None, verdict.criterion)
    ]
    shown = ("document", "segment", "source", "output", "remarks")
    texts = [
        {name: vars(case)[name] for name in shown} | {"marks": [m._asdict() for m in case.marks]}
        for case, _ in rows
    ]
    table = review_tables.verdict_table(rows)
    print_answers(options, main, [verdict for _, verdict in rows], table, extra=texts)


def arbitrate(options: Namespace) -> None:
    settings = picked(options, "arbiter", "out", "joint", "round", "dry_run")
    with projects.open_project(options.project) as project:
        print_issue(arbitration.arbitrate(project, **settings), options)


def rules(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        round = projects.find_round(project, options.round)
        rows = verdicts.arbitration_state(project, round=round.items_of).rules
        main = projects.main_round(project, round.number)
    print_answers(options, main, rows, review_tables.rule_table(rows, round.grid))


def segments(options: Namespace) -> None:
    figure = picked(options, "system", "measure", "direction", "sector", "round")
    with projects.open_project(options.project) as project:
        cases = results.cases_behind(project, **figure)
        main = projects.main_round(project, options.round)
    print_answers(options, main, cases, review_tables.case_table(cases))


def subset(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        size = replicating.write_subset(project, options.out, **picked(options, "segments", "seed"))
        warn(pseudonyms.before_sending(project, options.out))
    say(wording.subset_written(options.out, size))


def replication(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        if options.by_rater:
            view = views.self_agreement(
                raters := replicating.self_agreement(project, round=options.round)
            )
            main = projects.main_round(project, options.round)
            print_answers(options, main, raters, view.table, *view.notes)
        else:
            view = views.replication(runs := replicating.replication(project, round=options.round))
            print_rows(options, runs, view.table, *view.notes)
            warn(replicating.check_replication(project, round=options.round))


@dataclass(frozen=True)
class _Limit:
    own: bool
    text: str


def limits(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        drafted = reporting.report_limits(project, round=options.round)
        own = projects.main_round(project, options.round).own_limits.splitlines()
        if options.add or options.clear:
            own = options.add if options.clear else own + options.add
            reporting.set_own_limits(project, "\n".join(own), round=options.round)
    rows = [_Limit(False, text) for text in drafted] + [_Limit(True, text) for text in own]
    origin = Column(tr("Written by"), lambda row: tr("you") if row.own else tr("the data"))
    print_rows(options, rows, table_of(rows, origin, Column(tr("Limit"), lambda row: row.text)))
