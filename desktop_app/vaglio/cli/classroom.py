"""Commands for the day of a supervised class."""

import math
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress

from vaglio.actions import issuing, merging, projects, timing, watching
from vaglio.cli.output import print_answers, print_json, print_text, say, warn
from vaglio.domain import errors
from vaglio.domain.i18n import labelled, tr
from vaglio.domain.names import folded
from vaglio.report import class_wording, round_views


def watch(options: Namespace) -> int:
    with projects.open_project(options.project) as project:
        watcher = watching.Watcher(project, options.folder, round=options.round)
        say(tr("Watching “{folder}”. Ctrl+C stops.", folder=options.folder))
        state, told = None, set[str]()
        with suppress(KeyboardInterrupt):
            for state in _looks(watcher, math.inf if options.seconds is None else options.seconds):
                lines = _lines(state)
                for line in lines:
                    if line not in told:
                        say(line)
                told = set(lines)
        round = projects.find_round(project, state.round.number if state else options.round)
        raters = merging.status(project, round=round.number)
    print_answers(
        options, round, raters, round_views.status_table(raters), round_views.round_name(round)
    )
    if not state:
        return 0
    warn(class_wording.unreadable([name]) for name in state.failing)
    return int(bool(state.failing) or not state.is_reachable)


def _looks(watcher: watching.Watcher, seconds: float) -> Iterator[watching.ClassState]:
    """At the end, the files that are waiting get a little longer."""
    until = time.monotonic() + max(0, seconds)
    while time.monotonic() < until + watching.PATIENCE_SECONDS:
        try:
            yield (state := watcher.look())
        except errors.FileBusy:
            if time.monotonic() >= until:
                raise
            continue
        if not state.waiting:
            if (left := until - time.monotonic()) <= 0:
                return
            time.sleep(min(left, watching.SECONDS_BETWEEN_LOOKS))


def _lines(state: watching.ClassState) -> list[str]:
    active = (rater for rater in state.raters if rater.started or rater.handed_in)
    lines = [labelled(rater.rater, class_wording.progress(rater)) for rater in active]
    lines += [class_wording.unreadable([name]) for name in state.unreadable]
    lines += [class_wording.unreachable()] * (not state.is_reachable)
    return [*lines, class_wording.headcount(state.raters)]


def extend(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        given = timing.extend_time(
            project, options.minutes, rater=options.rater, round=options.round
        )
    if options.json:
        print_json([given])
    else:
        say(class_wording.extension(given.total, given.rater))
        print_text(given.code)
    warn(given.warnings)


def absent(options: Namespace) -> None:
    with projects.open_project(options.project) as project:
        issuing.mark_absent(project, options.rater, absent=not options.undo, round=options.round)
        raters = merging.status(project, round=options.round)
    rater = next(each for each in raters if folded(each.rater) == folded(options.rater))
    if rater.absent:
        say(tr("{rater} is marked as absent. Their file stays valid.", rater=rater.rater))
    elif options.undo:
        say(tr("{rater} is marked as present.", rater=rater.rater))
    else:
        say(tr("{rater} has already started, and so counts as present.", rater=rater.rater))
    say(class_wording.attendance(raters))
