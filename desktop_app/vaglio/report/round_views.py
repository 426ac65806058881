"""A round, its raters, their files and its journal, in words and tables."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from vaglio.domain.i18n import later, tr, trn
from vaglio.domain.rounds import (
    Conflict,
    Design,
    Event,
    IssuedFile,
    JournalEntry,
    MergedFile,
    Purpose,
    RaterStatus,
    Round,
    Way,
    rater_code,
)
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.wording import number, out_of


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
        Purpose.MAIN: tr("scored") if round.panel == "main" else round.panel,
        Purpose.CALIBRATION: tr("second vote") if round.parent else tr("calibration"),
        Purpose.PRACTICE: tr("practice"),
        Purpose.ARBITRATION: tr("arbitrates {n}", n=round.parent),
        Purpose.REPLICATION: tr("replication"),
    }[round.purpose]


def round_name(round: Round) -> str:
    if round.purpose == Purpose.ARBITRATION:
        return tr("Round {n}: arbitration of round {parent}.", n=round.number, parent=round.parent)
    state = tr("closed") if round.closed_at else tr("open")
    facts = [round_kind(round)] if round.is_training else []
    facts.append(design_name(round.design))
    if minutes := round.design.minutes:
        facts.append(trn("{n} minute", "{n} minutes", minutes + round.extra_minutes))
    return tr(
        "Round {n}: {design}, {state}.",
        n=round.number,
        design=", ".join(facts),
        state=state,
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


def merge_outcome(files: Sequence[MergedFile]) -> str:
    refused = sum(bool(file.refused) for file in files)
    merged = tr(
        "{files}, with {entries}.",
        files=trn("{n} file merged", "{n} files merged", len(files) - refused),
        entries=trn("{n} new entry", "{n} new entries", sum(file.new for file in files)),
    )
    if not refused:
        return merged
    return f"{merged} {trn('{n} was refused.', '{n} were refused.', refused)}"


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


def issue_table(files: Sequence[IssuedFile]) -> TextTable:
    return table_of(
        files,
        Column(tr("Rater"), lambda row: row.rater),
        Column(tr("Group"), lambda row: row.group),
        figure(tr("Tasks"), lambda row: row.tasks),
        Column(tr("File"), lambda row: str(row.file)),
        Column(tr("Passphrase"), lambda row: row.passphrase),
    )


def merge_table(files: Sequence[MergedFile]) -> TextTable:
    def outcome(row: MergedFile) -> str:
        if row.refused:
            return tr("Refused")
        return tr("Kept as late") if row.late else tr("Merged") if row.new else tr("Nothing new")

    def name(row: MergedFile) -> str:
        """With its folder if it has a namesake, and with its ZIP file."""
        file = row.file
        is_placed = names[file.name] > 1 or file.parent.suffix.lower() == ".zip"
        return str(Path(file.parent.name, file.name)) if is_placed else file.name

    names = Counter(row.file.name for row in files)
    return table_of(
        files,
        Column(tr("File"), name),
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("New entries"), lambda row: None if row.refused else row.new),
        figure(tr("Conflicts"), lambda row: row.conflicts or None),
        Column(tr("Outcome"), outcome),
    )


def status_table(raters: Sequence[RaterStatus], *, named: bool = True) -> TextTable:
    def state(row: RaterStatus) -> str:
        if row.excluded is not None or row.absent:
            return tr("Absent") if row.absent else tr("Excluded")
        if row.answered == row.expected:
            return tr("Complete")
        if row.answered or row.conflicts:
            return tr("Handed in unfinished") if row.handed_in else tr("Unfinished")
        return tr("Late answers only") if row.late else tr("No answers")

    return table_of(
        raters,
        Column(tr("Rater"), lambda row: row.rater if named else row.code),
        Column(tr("In the report"), lambda row: row.code if named else None),
        Column(tr("Group"), lambda row: row.group),
        figure(tr("Tasks"), lambda row: row.tasks),
        figure(tr("Answered"), lambda row: out_of(row.answered, row.expected)),
        figure(tr("Conflicts"), lambda row: row.conflicts or None),
        figure(tr("Late"), lambda row: row.late or None),
        figure(
            tr("Active minutes"),
            lambda r: number(r.active_minutes, 0) if r.active_minutes else None,
        ),
        figure(  # As Prolific gives them, for those who had no rater file.
            tr("Minutes taken"),
            lambda r: number(r.elapsed_minutes, 1) if r.elapsed_minutes and not r.file else None,
        ),
        Column(tr("State"), state),
    )


def conflict_table(rows: Sequence[Conflict]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Rater"), lambda row: row.rater),
        figure(tr("Item"), lambda row: row.position),
        Column(tr("Task"), lambda row: row.task),
        Column(tr("Criterion"), lambda row: row.criterion),
        Column(tr("Values"), lambda row: " / ".join(row.values)),
    )
