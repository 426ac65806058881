"""Everything that a report tells."""

import datetime
from collections import Counter
from dataclasses import dataclass

from vaglio.domain.answers import Origin
from vaglio.domain.composition import Coverage, Replication, RunFacts
from vaglio.domain.corpus import CorpusSummary
from vaglio.domain.diagnostics import Diagnosis, Exclusion, WithExcluded
from vaglio.domain.habits import ClueCount, Edit
from vaglio.domain.judging import JudgeFacts
from vaglio.domain.panels import Comparison, PanelItem
from vaglio.domain.preparation import Preparation
from vaglio.domain.pseudonyms import Pseudonymisation
from vaglio.domain.readability import RoundReadability
from vaglio.domain.results import Agreement, Coefficients, ItemMeans, Results
from vaglio.domain.review import Arbitration, Interest, Rerating, SelfAgreement
from vaglio.domain.rounds import JournalEntry, RaterStatus, Round
from vaglio.domain.sendings import SendingRecord
from vaglio.domain.swiss import SwissSummary
from vaglio.domain.training import Training

LISTED_ITEMS = 200
"""Up to this many items, an appendix lists each one's means."""
LISTED_PANEL_ROWS = 400
"""Up to this many pairs of an item and a criterion, an appendix lists each panel's values."""


@dataclass(frozen=True)
class Study:
    title: str
    date: datetime.date
    round: Round
    corpus: CorpusSummary
    items: int
    ratings_by_item: Counter[int]  # How many items have so many raters.
    unblinded_by: list[int]  # Earlier rounds whose results were seen before this one closed.
    merged_outputs: int  # Identical to another system's, and so judged once.
    raters: list[RaterStatus]
    agreement: list[Agreement]
    coefficients: list[Coefficients]
    results: Results
    item_means: list[ItemMeans]
    journal: list[JournalEntry]
    coverage: list[Coverage]
    provenances: dict[str, int]  # Segments of each.
    runs: list[RunFacts]
    shortfalls: list[str]  # Of the corpus and the runs, against the grid's requirements.
    interests: list[Interest]  # Of raters and arbiters, under their codes.
    knows_interests: bool  # Whether anybody's has been recorded.
    arbitration: Arbitration
    earlier_grids: list[tuple[int, int]]  # Main rounds before this one, and their grids' versions.
    replications: list[Replication]
    replication_rounds: list[Round]
    rerating: Rerating
    corpus_versions: int
    self_agreement: list[SelfAgreement]
    pseudonymisation: Pseudonymisation
    preparation: Preparation
    edits: list[Edit]
    clues: list[ClueCount]
    answers: int  # Those that count: not to hidden controls, nor from excluded raters.
    answering: int  # The raters who gave them.
    origins: dict[Origin, int]  # Empty where none is from paper or a sheet.
    controls: int
    training: Training | None
    diagnostics: list[Diagnosis]
    exclusions: list[Exclusion]  # From this round and its replications.
    with_excluded: WithExcluded | None
    judges: list[JudgeFacts]  # Of this round, and of the panels compared with it.
    sendings: list[SendingRecord]
    names_panel: bool  # Whether it must say which panel it is about.
    panels: list[Comparison]  # One for each direction.
    panel_items: list[PanelItem]
    # These read every text, and the limits need neither.
    readability: RoundReadability | None = None
    swiss: SwissSummary | None = None

    @property
    def counted_raters(self) -> list[RaterStatus]:
        return [rater for rater in self.raters if rater.excluded is None and not rater.absent]

    @property
    def has_overlap(self) -> bool:
        """Whether any item has two raters."""
        return max(self.ratings_by_item, default=0) > 1

    @property
    def has_verdicts(self) -> bool:
        """Whether disputes bear on its results."""
        return bool(self.results.rates or self.arbitration.arbiters)
