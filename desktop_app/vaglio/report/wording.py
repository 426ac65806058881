"""Figures in words, the same in the window, the terminal and the PDF."""

from collections.abc import Iterable, Sequence

from vaglio import __version__
from vaglio.domain.errors import BadInput
from vaglio.domain.grid import Grid, Level, Scope, Severity
from vaglio.domain.i18n import day, figure, later, percent_sign, tr, trn
from vaglio.domain.importing import CorpusImport
from vaglio.domain.results import (
    RELIABLE,
    TENTATIVE,
    Agreement,
    Difference,
    Gap,
    is_unsettled,
)
from vaglio.domain.review import Basis, Case, Counted, Interest, Stake
from vaglio.domain.rounds import (
    Design,
    Event,
    JournalEntry,
    MergedFile,
    Purpose,
    RaterStatus,
    Round,
    Way,
    rater_code,
)
from vaglio.report.interval_wording import alpha_signature

UNDEFINED = "–"
_LOPSIDED = 0.8


def number(value: float | None, decimals: int = 2, *, signed: bool = False) -> str:
    if value is None:
        return UNDEFINED
    sign = "+" if signed and round(value, decimals) else ""
    return figure(value, f"{sign}z,.{decimals}f").replace("-", "−")


def out_of(part: int, whole: int) -> str:
    return f"{figure(part)} / {figure(whole)}"


def interval(low: float | None, high: float | None, decimals: int = 2) -> str:
    if low is None or high is None:
        return UNDEFINED
    return tr("{low} to {high}", low=number(low, decimals), high=number(high, decimals))


def percent(share: float | None) -> str:
    """100% and 0% are kept for all and none."""
    if share is None:
        return UNDEFINED
    sign, shown = (">", 0.99) if 0.995 <= share < 1 else ("", share)
    return "<" + figure(0.01, ".0%") if 0 < share <= 0.005 else sign + figure(shown, ".0%")


def percent_range(low: float | None, high: float | None) -> str:
    """Without the sign."""
    return "–".join(percent(share).removesuffix(percent_sign()) for share in (low, high))


def p_value(p: float | None) -> str:
    return "<" + number(0.001, 3) if p is not None and p < 0.001 else number(p, 3)


def moment(timestamp: str) -> str:
    return f"{day(timestamp)} {timestamp[11:16]} UTC"


def criterion_name(grid: Grid | None, key: str | None) -> str:
    if key is None:
        is_mixed = grid and all(map(grid.keys_in, Scope))
        return tr("All by segment") if is_mixed else tr("All criteria")
    if grid and key in list(Severity):
        return severity_name(Severity(key))
    return grid.criterion(key).label if grid else key


def severity_name(severity: Severity) -> str:
    return tr("Disqualifying") if severity == Severity.DISQUALIFYING else tr("To correct")


def basis_name(basis: Basis) -> str:
    names = (
        tr("agreed"),
        tr("one rater"),
        tr("arbitrated"),
        tr("unsettled"),
        tr("unsettled again"),
    )
    return dict(zip(Basis, names, strict=True))[basis]


def counted_name(case: Case) -> str:
    names = (tr("failure"), tr("undetermined"), tr("no failure"), number(case.value))
    return dict(zip(Counted, names, strict=True))[case.counted] if case.counted else ""


def stake_name(interest: Interest) -> str:
    if interest.stake == Stake.CHOSE:
        return tr("chose {system}", system=interest.system)
    return tr("wrote the outputs of {system}", system=interest.system)


def level_name(level: Level) -> str:
    names = (tr("nominal"), tr("ordinal"), tr("interval"), tr("ratio"))
    return dict(zip(Level, names, strict=True))[level]


def reading(row: Agreement) -> str:
    """Alpha against Krippendorff's two thresholds, qualified where its interval crosses one."""
    if row.alpha is None:
        return {
            Gap.NO_SHARED_ITEMS: tr("Undefined: no shared items"),
            Gap.ONE_ITEM: tr("Undefined: only one item"),
        }.get(row.gap or Gap.NO_VARIATION, tr("Undefined: no variation"))
    low, high = (-1, 1) if row.low is None or row.high is None else (row.low, row.high)
    if row.alpha >= RELIABLE:
        if low >= TENTATIVE:
            return tr("Reliable") if low >= RELIABLE else tr("Probably reliable")
        return tr("High, but uncertain")
    if row.alpha >= TENTATIVE:
        return tr("Tentative") if low >= TENTATIVE else tr("Tentative, uncertain")
    return tr("Low") if high < TENTATIVE else tr("Low, but uncertain")


def how_to_read_alpha() -> str:
    return tr(
        "Alpha is 1 when raters always agree and 0 when they agree only as often as chance would "
        "have it. From {reliable:.3f} ratings count as reliable, and from {tentative:.3f} they "
        "support tentative conclusions. “Uncertain” means that the 95% interval reaches across "
        "{tentative:.3f}, or that there is none.",
        reliable=RELIABLE,
        tentative=TENTATIVE,
    )


def how_to_read_distributions() -> str:
    return tr("How often each option was chosen, over all ratings of a system’s outputs.")


def low_criteria(rows: Sequence[Agreement]) -> list[str]:
    """The lowest first."""
    overall = [
        (r.alpha, r.criterion) for r in rows if r.criterion and not r.group and r.alpha is not None
    ]
    return [key for alpha, key in sorted(overall) if alpha < TENTATIVE]


def agreement_notes(rows: Sequence[Agreement], grid: Grid | None) -> list[str]:
    """Why a figure is missing or surprising, for all raters together."""
    overall = [row for row in rows if row.group is None]
    low = [row for row in overall if row.alpha is not None and row.alpha < TENTATIVE]
    lopsided = [row for row in low if (row.commonest_share or 0) >= _LOPSIDED]
    cases = [
        (
            lopsided,
            tr(
                "Nearly all ratings are the same, so raters would mostly agree by chance. Alpha "
                "counts only agreement beyond that, and can be near 0 while raw agreement is high."
            ),
        ),
        (
            [row for row in low if row not in lopsided and row.criterion],
            tr("Alpha is low. Raters may read the grid differently, or the items differ little."),
        ),
        (
            [row for row in overall if row.gap == Gap.NO_VARIATION],
            tr("Every rating is the same. Raters agree fully, but alpha needs some variation."),
        ),
        (
            [row for row in overall if row.gap == Gap.LITTLE_VARIATION],
            tr("There is too little variation for an interval."),
        ),
        (
            [row for row in overall if row.documents == 1 and row.method],
            tr("All items come from one document, and the interval holds for that one only."),
        ),
    ]
    return [
        note if len(found) == len(overall) else f"{_names(found, grid)}: {note}"
        for found, note in cases
        if found
    ]


def _names(rows: Iterable[Agreement], grid: Grid | None) -> str:
    return ", ".join(criterion_name(grid, row.criterion) for row in rows)


def finding(row: Difference, grid: Grid) -> str:
    if is_unsettled(row):
        return tr("Too many still open")
    if row.p_holm is None:
        return tr("No test possible")
    if row.p_holm >= 0.05:
        return tr("Not shown to differ")
    higher = later("{system} fails more") if grid.is_rate(row.measure) else later("{system} higher")
    return tr(higher, system=row.system if row.value > 0 else row.other)


def no_differences() -> str:
    return tr(
        "Systems cannot be compared here. That needs two of them rated on the same originals, on "
        "a criterion whose options have numbers or outcomes. Controls are not compared."
    )


def design_name(design: Design) -> str:
    if design.way == Way.TABLE:
        return tr("imported answers")
    if design.way == Way.MODEL:
        return tr("a model as judge")
    if design.groups:
        return trn("{n} counterbalanced group", "{n} counterbalanced groups", design.groups)
    if design.per_item:
        return trn("{n} rater per item", "{n} raters per item", design.per_item)
    return tr("everyone rates everything")


def way_name(round: Round) -> str:
    sentence = {
        Way.FILES: later("The panel “{panel}” answers in rater files."),
        Way.FORM: later("The panel “{panel}” answers in web forms."),
        Way.MODEL: later("The panel “{panel}” is a model."),
        Way.TABLE: later("The answers of the panel “{panel}” were given elsewhere, and imported."),
    }[Way(round.design.way)]
    return tr(sentence, panel=round.panel)


def round_kind(round: Round) -> str:
    return {
        Purpose.MAIN: round.panel,
        Purpose.CALIBRATION: tr("second vote") if round.parent else tr("calibration"),
        Purpose.PRACTICE: tr("practice"),
        Purpose.ARBITRATION: tr("arbitrates {n}", n=round.parent),
        Purpose.REPLICATION: tr("replication"),
    }[round.purpose]


def round_name(round: Round) -> str:
    if round.purpose == Purpose.ARBITRATION:
        return tr("Round {n}: arbitration of round {parent}.", n=round.number, parent=round.parent)
    state = tr("closed") if round.closed_at else tr("open")
    facts = [round_kind(round)] * round.is_training + [design_name(round.design)]
    if minutes := round.design.minutes:
        facts.append(trn("{n} minute", "{n} minutes", minutes + round.extra_minutes))
    return tr(
        "Round {n}: {design}, {state}.",
        n=round.number,
        design=", ".join(facts),
        state=state,
    )


def import_outcome(outcome: CorpusImport) -> str:
    if outcome.findings:
        return str(BadInput(outcome.findings))
    corrected = tr(
        "Entries corrected or dropped: {n:,}. The corpus is version {version}. ",
        n=outcome.corrected or 0,
        version=outcome.version,
    )
    return corrected * (outcome.corrected is not None) + tr(
        "{originals} and {outputs}. Systems in the project: {systems}.",
        originals=trn("{n} new original", "{n} new originals", outcome.new_segments),
        outputs=trn("{n} new output", "{n} new outputs", outcome.new_outputs),
        systems=", ".join(outcome.systems) or tr("none"),
    )


def merge_outcome(files: Sequence[MergedFile]) -> str:
    refused = sum(bool(file.refused) for file in files)
    merged = tr(
        "{files}, with {entries}.",
        files=trn("{n} file merged", "{n} files merged", len(files) - refused),
        entries=trn("{n} new entry", "{n} new entries", sum(file.new for file in files)),
    )
    return merged + f" {trn('{n} was refused.', '{n} were refused.', refused)}" * bool(refused)


def subset_written(path: object, segments: int) -> str:
    return trn(
        "Wrote {n} segment to “{path}”. Fill in “output” and “generated_at”, then import it.",
        "Wrote {n} segments to “{path}”. Fill in “output” and “generated_at”, then import it.",
        segments,
        path=path,
    )


def loose_ends(raters: Sequence[RaterStatus]) -> list[str]:
    """What a coordinator should know before closing a round."""
    unfinished = sum(r.answered + r.conflicts < r.expected and not r.absent for r in raters)
    conflicts = sum(rater.conflicts for rater in raters)
    ends = [
        trn("{n} rater has not finished.", "{n} raters have not finished.", unfinished),
        trn("{n} conflict counts as missing.", "{n} conflicts count as missing.", conflicts),
    ]
    return [end for end, count in zip(ends, (unfinished, conflicts), strict=True) if count]


def event_name(entry: JournalEntry) -> str:
    n = entry.count
    return {
        Event.OPENED: trn("Round opened for {n} rater", "Round opened for {n} raters", n),
        Event.RATERS_ADDED: trn("{n} rater added", "{n} raters added", n),
        Event.REISSUED: tr("A rater file was issued again"),
        Event.NAMED_OUTPUTS_ALLOWED: trn(
            "{n} output that names a system was handed out",
            "{n} outputs that name a system were handed out",
            n,
        ),
        Event.CONFLICT_RESOLVED: tr("The coordinator settled a conflict between two copies"),
        Event.CLOSED: trn("Round closed with {n} answer", "Round closed with {n} answers", n),
        Event.TIME_EXTENDED: trn("Time extended by {n} minute", "Time extended by {n} minutes", n),
        Event.RATER_TIME_EXTENDED: trn(
            "One rater’s time extended by {n} minute", "One rater’s time extended by {n} minutes", n
        ),
        Event.EXCLUDED: tr("Rater {code} excluded", code=rater_code(n)),
        Event.READMITTED: tr("Rater {code} counted again", code=rater_code(n)),
        Event.RESTORED: tr("The project was restored from a backup"),
        Event.RESTORED_UNBLINDED: tr(
            "After results by system had been seen, the project was restored from an earlier backup"
        ),
        Event.KEY_USED: tr("Answers first linked to systems"),
        Event.LATE_ADMITTED: trn("{n} late answer admitted", "{n} late answers admitted", n),
        Event.FACTS_CORRECTED: tr("Documents’ facts taken from version {n} of the corpus", n=n),
        Event.SENT_TO_ARBITER: trn(
            "{n} dispute sent to arbitration", "{n} disputes sent to arbitration", n
        ),
        Event.VERDICTS_MERGED: trn(
            "{n} entry merged from arbitration", "{n} entries merged from arbitration", n
        ),
    }[entry.event]


def simulated_notice() -> str:
    return tr("This round holds simulated answers, so its figures measure nothing.")


def results_signature(round: Round, method: str) -> str:
    settled = round.arbitration_digest
    return signature(round, f"arbitration:{settled[:8]} | {method}" if settled else method)


def agreement_method(rows: Sequence[Agreement]) -> str:
    levels = ",".join(sorted({row.level for row in rows}))
    return f"level:{levels} | {alpha_signature({row.method for row in rows if row.method})}"


def signature(round: Round | None, method: str = "") -> str:
    """One line from which a table can be reproduced. It is never translated."""
    parts = [method, f"vaglio:{__version__}"]
    if round:
        digests = [round.corpus_digest, round.items_digest, round.grid_digest]
        digests.append(round.closure_digest or "open")
        named = zip(("corpus", "outputs", "grid", "closure"), digests, strict=True)
        excluded = "excluded:" + (",".join(round.excluded) or "none")
        parts = [*(f"{name}:{digest[:8]}" for name, digest in named), excluded, *parts]
        parts += [str(round.purpose)] * round.is_training
        parts += [f"facts:v{round.facts_version}"] * (round.facts_version != round.corpus_version)
        parts += ["simulated answers"] * round.simulated
    return " | ".join(filter(None, parts))


def lacking_signs(signs: Iterable[str]) -> list[str]:
    """A warning, if a PDF's font lacks any."""
    warning = later(
        "The PDF’s font lacks {signs}. They are printed as code points, such as [U+4E2D]."
    )
    found = sorted(signs)
    return [tr(warning, signs=" ".join(found[:10]))] if found else []
