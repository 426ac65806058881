"""Agreement for a ratings table from anywhere, with no project."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from vaglio.analysis import raters
from vaglio.analysis.agreement import agreement
from vaglio.analysis.coefficients import coefficients
from vaglio.analysis.ratings import Ratings, Scale, pooled
from vaglio.domain import errors, limits
from vaglio.domain.files import AnyPath, paths_of
from vaglio.domain.grid import Level
from vaglio.domain.i18n import tr, trn
from vaglio.domain.names import first_few
from vaglio.domain.results import Agreement, Coefficients, PairKappa, RaterEffect
from vaglio.formats.columns import Chosen, known_headers
from vaglio.formats.ratings_table import ROLES, read_ratings
from vaglio.formats.table import read_table

_RATERS_NAMED = 12


class RatingsTable:
    """Ratings read from CSV files. `order` lists worded values from lowest to highest."""

    def __init__(
        self,
        files: AnyPath | Iterable[AnyPath],
        level: Level | str,
        *,
        columns: Chosen | None = None,
        order: Sequence[str] = (),
    ) -> None:
        if level not in list(Level):
            raise errors.UnknownChoice(what=tr("level"), name=level, choices=", ".join(Level))
        self.level = Level(level)
        read = read_ratings(paths_of(files), self.level, columns or {}, order)
        self.warnings, self._numeric = read.warnings, read.numeric
        frame, self._raters = read.ratings, read.raters
        self.reading = _reading(read.raters[1:], frame["item"].nunique())
        item, document, rater, criterion = (
            frame[name].to_numpy() for name in ("item", "document", "rater", "criterion")
        )
        self._numbers, value = np.unique(frame["number"].to_numpy(), return_inverse=True)
        everything = Ratings(item, document, rater, value)
        self._given = {
            read.criteria[n] or None: everything.where(criterion == n) for n in np.unique(criterion)
        }
        self._scaled = {key: self._on_own_scale(given) for key, given in self._given.items()}

    def _on_own_scale(self, given: Ratings) -> tuple[Ratings, Scale]:
        used, value = np.unique(given.value, return_inverse=True)
        if self.level != Level.INTERVAL:
            _require_few(len(used))
        scale = Scale(self.level, tuple(self._numbers[used].tolist()), self._numeric)
        return replace(given, value=value), scale

    def agreement(self) -> list[Agreement]:
        """By criterion, and over all of them if they seem to share a scale."""
        rows = [replace(agreement(*found), criterion=key) for key, found in self._scaled.items()]
        scales = [scale.numbers for _, scale in self._scaled.values()]
        one_scale = max(map(len, scales)) == len(self._numbers) and len(set(map(max, scales))) == 1
        if len(scales) > 1 and one_scale and None not in self._given:
            rows.append(agreement(*self._on_own_scale(pooled(list(self._given.values())))))
        return rows

    def coefficients(self) -> list[Coefficients]:
        return [replace(coefficients(*found), criterion=key) for key, found in self._scaled.items()]

    def pair_kappas(self) -> list[PairKappa]:
        _require_few(max(len(scale.numbers) for _, scale in self._scaled.values()))
        return [
            row
            for key, found in self._scaled.items()
            for row in raters.pair_kappas(*found, self._raters, key)
        ]

    def rater_effects(self) -> list[RaterEffect]:
        return [
            row
            for key, found in self._scaled.items()
            for row in raters.rater_effects(*found, self._raters, key)
        ]


def _reading(raters: list[str], units: int) -> str:
    """What was found, so that a column taken for something else shows at once."""
    return tr(
        "Read {units} and {raters}: {names}.",
        units=trn("{n} unit", "{n} units", units),
        raters=trn("{n} rater", "{n} raters", len(raters)),
        names=first_few(raters, _RATERS_NAMED),
    )


def table_headers(file: AnyPath) -> list[str]:
    """For choosing columns by hand."""
    return list(filter(None, read_table(Path(file), known_headers(ROLES, {})).headers))


def _require_few(values: int) -> None:
    if values > limits.DISTINCT_VALUES:
        raise errors.OverLimit(
            count=values, what=tr("distinct values"), limit=limits.DISTINCT_VALUES
        )
