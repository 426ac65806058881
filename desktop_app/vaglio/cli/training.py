"""Commands for harmonising after a calibration."""

from argparse import Namespace

from vaglio.actions import projects, training
from vaglio.actions.round_plans import first_vote
from vaglio.cli.options import picked
from vaglio.cli.output import print_answers, say
from vaglio.domain.i18n import tr
from vaglio.report import training_views


def topics(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        rows = training.topics(project, round=options.round)
        round = first_vote(project, options.round)
    hint = tr("Record an answer with: vaglio agree PROJECT ITEM CRITERION VALUE --reason TEXT")
    marks = [{"marks": [mark._asdict() for mark in topic.marks]} for topic in rows]
    print_answers(options, round, rows, training_views.topic_table(rows), hint, extra=marks)


def agree(options: Namespace) -> None:
    answer = picked(options, "item", "criterion", "value", "reason", "round")
    with projects.open_project(options.project) as project:
        training.agree(project, is_rule=options.rule, **answer)
    say(tr("The answer is recorded.") if options.value else tr("The answer is withdrawn."))


def progression(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        rows = training.progression(project, round=options.round)
        round = first_vote(project, options.round)
    view = training_views.progression(rows, round)
    print_answers(options, round, rows, view.table, *view.notes)
