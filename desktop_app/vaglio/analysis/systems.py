"""Means, rates and paired differences between systems, once the key is applied."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from vaglio.analysis.holm import with_holm
from vaglio.analysis.intervals import (
    cautious_mean,
    difference_interval,
    mean_interval,
    mean_with_error,
    rate_interval,
    two_sided_p,
)
from vaglio.analysis.measures import Measure
from vaglio.analysis.ratings import Booleans, Integers, renumbered
from vaglio.analysis.verdicts import Verdicts
from vaglio.domain.corpus import Cell
from vaglio.domain.results import (
    CONTROLS,
    Difference,
    Distribution,
    Mean,
    Rate,
    Results,
    is_unsettled,
)

Row = tuple[str | None, str | None]
"""A direction and a sector, which can be None for all sectors or `CONTROLS`."""


@dataclass(frozen=True)
class Key:
    """Each system's items, each item's original and document, and each document's cell."""

    systems: Mapping[str, Integers]
    original: Integers
    document: Integers
    cells: Sequence[Cell]
    missing: dict[str, int]

    @cached_property
    def rows(self) -> dict[Row, Booleans]:
        """The items of each. Directions are never pooled, and controls stand apart."""
        documents: dict[Row, list[int]] = {}
        for document, (direction, sector, control) in enumerate(self.cells):
            for name in [CONTROLS] if control else {None, sector}:
                documents.setdefault((direction, name), []).append(document)
        in_order = sorted(
            documents, key=lambda row: (row[0] or "", row[1] == CONTROLS, row[1] or "")
        )
        return {row: np.isin(self.document, documents[row]) for row in in_order}

    def within(self, row: Row) -> dict[str, Integers]:
        return {name: own[self.rows[row][own]] for name, own in self.systems.items()}


def results(measures: Sequence[Measure], verdicts: Mapping[str, Verdicts], key: Key) -> Results:
    arbitrated = sum(int(found.arbitrated.sum()) for found in verdicts.values())
    found = Results([], [], [], [], key.missing, arbitrated=arbitrated)
    items = {row: key.within(row) for row in key.rows}
    for direction in dict.fromkeys(direction for direction, _ in items):
        whole = items.get((direction, None), {})
        for measure in measures:
            for row in (row for row in items if row[0] == direction):
                for name, own in items[row].items():
                    if measure.is_rate and measure.ratings[own].any():
                        found.rates.append(_rate(measure, key, name, row, own))
                    elif measure.counted[own].any():
                        found.means.append(_mean(measure, key, name, row, own))
            found.differences.extend(with_holm(list(_differences(measure, key, direction, whole))))
        for given in verdicts.values():
            found.distributions.extend(_distributions(given, whole, direction))
    return found


def _distributions(
    given: Verdicts, systems: Mapping[str, Integers], direction: str | None
) -> Iterator[Distribution]:
    criterion = given.criterion
    for name, own in systems.items():
        if (totals := given.counts[own].sum(0)).any():
            counts = dict(zip(criterion.codes, totals.tolist(), strict=True))
            yield Distribution(
                system=name, direction=direction, measure=criterion.key, counts=counts
            )


def _common(measure: Measure, key: Key, system: str, row: Row, items: Integers) -> dict[str, Any]:
    return {
        "system": system,
        "direction": row[0],
        "sector": row[1],
        "control": row[1] == CONTROLS,
        "measure": measure.key,
        "n": len(items),
        "ratings": int(measure.ratings[items].sum()),
        "documents": renumbered(key.document[items])[1],
    }


def _mean(measure: Measure, key: Key, system: str, row: Row, own: Integers) -> Mean:
    items = own[measure.counted[own]]
    value, error, clusters = mean_with_error(measure.values[items], key.document[items])
    low, high = mean_interval(value, error, clusters, measure.ends) if error else (None, None)
    return Mean(value=value, low=low, high=high, **_common(measure, key, system, row, items))


def _rate(measure: Measure, key: Key, system: str, row: Row, own: Integers) -> Rate:
    items = own[measure.counted[own]]
    failures, undetermined = measure.values[items], int(measure.undetermined[own].sum())
    count, possible = int(failures.sum()), len(items) + undetermined
    low, high = rate_interval(failures, key.document[items]) if len(items) else (None, None)
    return Rate(
        count=count,
        value=count / len(items) if len(items) else None,
        low=low,
        high=high,
        undetermined=undetermined,
        least=count / possible if possible else None,
        most=(count + undetermined) / possible if possible else None,
        **_common(measure, key, system, row, items),
    )


def _differences(
    measure: Measure, key: Key, direction: str | None, systems: Mapping[str, Integers]
) -> Iterator[Difference]:
    """A failure is settled sooner than a pass, so with many open pairs there is no test."""
    span, eligible = measure.ends[1] - measure.ends[0], measure.counted | measure.undetermined
    rated = {name: own[eligible[own]] for name, own in systems.items()}
    for (system, own), (other, theirs) in combinations(rated.items(), 2):
        originals = key.original[own], key.original[theirs]
        _, first, second = np.intersect1d(*originals, assume_unique=True, return_indices=True)
        gaps = measure.values[own[first]] - measure.values[theirs[second]]
        if not (known := ~np.isnan(gaps)).any():
            continue
        documents = key.document[own[first]][known]
        value, error, clusters = cautious_mean(gaps[known], documents)
        low = high = None
        if error:
            low, high = difference_interval(gaps[known], documents, error, clusters)
            low, high = max(low, -span), min(high, span)
        row = Difference(
            system=system,
            other=other,
            direction=direction,
            measure=measure.key,
            n=len(documents),
            value=value,
            low=low,
            high=high,
            p=two_sided_p(value, error, clusters) if error else None,
            p_holm=None,
            documents=renumbered(documents)[1],
            undetermined=len(gaps) - len(documents),
        )
        yield replace(row, low=None, high=None, p=None) if is_unsettled(row) else row
