"""Taking one study through its steps, by command and through the API."""

import os
import shutil
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from timings.measuring import Cost, apart, cost_of_call, cost_of_command, seconds
from timings.steps import STEPS
from timings.studies import PASSPHRASE
from vaglio import api

os.environ["VAGLIO_PASSPHRASE"] = os.environ["VAGLIO_NEW_PASSPHRASE"] = PASSPHRASE


class Timing(NamedTuple):
    call: Cost
    command: Cost | None
    floor: float | None


def walk(study, *, commands, every, encrypted=False):
    """By step: `every` one, or only the main ones."""
    apart(lambda: study.create(encrypted))
    found = {}
    for step in STEPS:
        if study.name not in step.sizes or not (every or step.main):
            continue
        print(f"{study.name}{', encrypted' * encrypted}: {step.name}", file=sys.stderr)
        _untimed(step.first, study)
        has_floor = step.floor and study.name == "million"
        command = (
            _in_scratch(_command, step, study) if commands and _by_command(step, study) else None
        )
        call = _in_scratch(_call, step, study)
        found[step.name] = Timing(call, command, has_floor and _in_scratch(_floor, step, study))
        _untimed(step.then, study)
    return found


def _by_command(step, study):
    """A command adds only its start to the call, so at the large sizes few are worth the wait."""
    return study.name in ("class", "firm") or (study.name == "tenfold" and step.main)


def _untimed(work, study):
    if work:
        apart(partial(work, study))


def _in_scratch(measure, step, study):
    with TemporaryDirectory(dir=study.folder) as out:
        return measure(step, study, Path(out))


def _copy(study, out):
    """Written through to the disk, or the step's first commit would pay for that."""
    (out / "copy").mkdir()
    copy = Path(shutil.copy(study.project, out / "copy"))
    with copy.open("rb") as file:
        os.fsync(file)
    return copy


def _command(step, study, out):
    design = "".join(f"--{key.replace('_', '-')}={n}" for key, n in study.size.design.items())
    names = {"study": study, "out": out, "raters": ",".join(study.raters), "design": design}
    words = (_copy(study, out) if w == "P" else w.format(**names) for w in step.command.split())
    return cost_of_command(list(filter(None, words)))


def _call(step, study, out):
    def call():
        with api.open_project(path) as project:
            return cost_of_call(lambda: step.call(project, study, out))

    path = study.project if step.advances else _copy(study, out)
    return apart(call)


def _floor(step, study, out):
    return apart(lambda: seconds(lambda: step.floor(study, out)))
