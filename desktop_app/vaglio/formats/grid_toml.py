"""Grids as TOML. docs/grids.md describes the format."""

import json
import re
import tomllib
from dataclasses import fields
from pathlib import Path
from typing import Any

import tomli_w

from vaglio.domain import errors, limits
from vaglio.domain.bundled import RESOURCES
from vaglio.domain.files import os_errors, require_size
from vaglio.domain.grid import (
    HIGHEST_SCORE,
    Criterion,
    Example,
    Grid,
    Level,
    Option,
    Outcome,
    Range,
    Requirements,
    Scope,
    Severity,
    Tally,
)
from vaglio.domain.grid_checks import ANCHORS, EXAMPLES, RESERVED_KEYS, scale_problems
from vaglio.domain.i18n import tr
from vaglio.formats.grid_fields import Fields

BLANK = "blank"

_KEY = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_CODE = re.compile(r"-?\w[\w.-]{0,19}")


def built_in_grids() -> dict[str, Path]:
    """By name, with the blank one last."""
    paths = sorted((RESOURCES / "grids").glob("*.toml"), key=lambda p: (p.stem == BLANK, p.stem))
    return {path.stem: path for path in paths}


def read_grid_source(name: str) -> str:
    """The TOML of a built-in grid or of a file."""
    path = built_in_grids().get(name, Path(name))
    if not path.suffix and not path.exists():
        choices = ", ".join([*built_in_grids(), tr("a TOML file")])
        raise errors.UnknownChoice(what=tr("grid"), name=name, choices=choices)
    require_size(path, limits.GRID_BYTES)
    try:
        with os_errors(path):
            return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise errors.BadInput([errors.Finding(name, tr("Save the grid as UTF-8."))]) from None


def grid_languages(source: str, file: str = "") -> list[str]:
    return _top_table(source, file, "").languages()


def parse_grid(source: str, language: str | None = None, file: str = "") -> Grid:
    """The grid in `language`, or in its first one. Reports every problem at once."""
    languages = grid_languages(source, file)
    if language and language not in languages:
        choices = ", ".join(languages)
        raise errors.UnknownChoice(what=tr("grid language"), name=language, choices=choices)
    table = _top_table(source, file, language or languages[0])
    table.languages()
    grid = Grid(
        key=table.name("key", _KEY),
        version=table.get("version", int, 1),
        language=table.language,
        title=table.text("title", required=True),
        credit=table.text("credit"),
        source_label=table.text("source_label") or tr("Original"),
        output_label=table.text("output_label") or tr("Rewrite"),
        instructions=table.texts("instructions"),
        reminder=table.text("reminder"),
        show_context=table.get("show_context", bool, False),
        confidential=table.get("confidential", bool, False),
        requirements=_requirements(table),
        criteria=tuple(map(_criterion, table.children("criteria", 1, limits.CRITERIA))),
    )
    if grid.version < 1:
        table.complain(tr("A version is a whole number of 1 or more."))
    table.distinct(criterion.key for criterion in grid.criteria)
    table.finish()
    if table.findings:
        raise errors.BadInput(table.findings)
    return grid


def grid_source(grid: Grid) -> str:
    """The TOML of a grid in its one language."""

    def filled(value: Any) -> Any:
        if isinstance(value, dict):
            return {k: filled(v) for k, v in value.items() if v not in (None, "", [])}
        return list(map(filled, value)) if isinstance(value, list) else value

    content = json.loads(grid.with_rules({}).to_json())
    content["languages"] = [content.pop("language")]
    for criterion in content["criteria"]:
        if scores := criterion.pop("range"):
            criterion["range"] = [scores["low"], scores["high"]]
            criterion["tolerance"] = scores["tolerance"] or None
            criterion["anchors"] = [anchor | {"code": None} for anchor in scores["anchors"]]
    return tomli_w.dumps(filled(content), multiline_strings=True)


def _requirements(top: Fields) -> Requirements:
    table = Fields(top.get("requirements", dict, {}), top.place, top.language, top.findings)
    asked = {field.name: table.get(field.name, int, None) for field in fields(Requirements)}
    if any(value is not None and value < 1 for value in asked.values()):
        table.complain(tr("A requirement is a whole number of 1 or more."))
    table.finish()
    return Requirements(**asked)


def _top_table(source: str, file: str, language: str) -> Fields:
    try:
        return Fields(tomllib.loads(source), file, language, [])
    except (ValueError, RecursionError) as error:
        message = tr("This is not valid TOML: {reason}.", reason=error)
        raise errors.BadInput([errors.Finding(file, message)]) from None


def _criterion(table: Fields) -> Criterion:
    is_score = "range" in table.unread
    level = table.choice("level", Level, required=not is_score)
    least, most = (0, 1) if is_score else (2, limits.OPTIONS)
    criterion = Criterion(
        key=table.name("key", _KEY),
        label=table.text("label", required=True),
        question=table.text("question"),
        guidance=table.texts("guidance"),
        scope=table.choice("scope", Scope) or Scope.SEGMENT,
        level=level or (Level.INTERVAL if is_score else Level.NOMINAL),
        options=tuple(map(_option, table.children("options", least, most))),
        examples=tuple(map(_example, table.children("examples", 0, EXAMPLES))),
        tally=table.choice("tally", Tally),
        marking=table.text("marking"),
    )
    if is_score:
        if criterion.scale:
            table.complain(tr("Beside a range, the only option can be “not applicable”."))
        criterion = criterion.with_range(_range(table))
    if criterion.key in RESERVED_KEYS:
        table.complain(tr("The key “{key}” is reserved.", key=criterion.key))
    table.distinct(criterion.codes)
    for problem in scale_problems(criterion):
        table.complain(problem)
    table.finish()
    return criterion


def _range(table: Fields) -> Range:
    ends = table.unread.pop("range")
    anchors = sorted(map(_anchor, table.children("anchors", 0, ANCHORS)), key=lambda a: int(a.code))
    tolerance = table.get("tolerance", int, 0)
    match ends:
        case [low, high] if type(low) is type(high) is int and 0 <= low < high <= HIGHEST_SCORE:
            return Range(low, high, tuple(anchors), tolerance)
    table.complain(tr("A range is two rising whole numbers from 0 to 100, such as [0, 100]."))
    return Range()


def _anchor(table: Fields) -> Option:
    number, label = table.whole_number("number"), table.text("label", required=True)
    anchor = Option(str(number), label, table.text("description"), number)
    table.finish()
    return anchor


def _option(table: Fields) -> Option:
    code = table.name("code", _CODE)
    option = Option(
        code=code,
        label=table.text("label") or code,
        description=table.text("description"),
        number=table.get("number", (int, float), None),
        outcome=table.choice("outcome", Outcome),
        severity=table.choice("severity", Severity),
        band=table.whole_numbers("band"),
    )
    if option.severity and option.outcome != Outcome.FAIL:
        table.complain(tr("Only an option whose outcome is “fail” has a severity."))
    table.finish()
    return option


def _example(table: Fields) -> Example:
    example = Example(table.text("source"), table.text("output"), table.text("note", required=True))
    table.finish()
    return example
