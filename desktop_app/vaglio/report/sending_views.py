"""What was sent where, and what a model made of it."""

from collections.abc import Sequence

from vaglio.domain.generating import Generation
from vaglio.domain.i18n import labelled, tr, trn
from vaglio.domain.sendings import STATED_LOCAL, Errand, SendingRecord
from vaglio.report import wording
from vaglio.report.tables import Column, TextTable, figure, table_of

_MISSING_SHOWN = 5


def sending_table(rows: Sequence[SendingRecord]) -> TextTable:
    purposes = {
        Errand.GENERATE: tr("Generating"),
        Errand.JUDGE: tr("Judging"),
        Errand.CROWD: tr("Crowd export"),
    }

    def consent(row: SendingRecord) -> str:
        if row.local:
            return tr("This computer")
        return tr("Given") if row.consent else tr("Carried by hand")

    return table_of(
        rows,
        Column(tr("When"), lambda row: wording.moment(row.at)),
        Column(tr("Purpose"), lambda row: purposes[row.purpose]),
        Column(tr("Host"), lambda row: tr(row.host) if row.host == STATED_LOCAL else row.host),
        Column(tr("Model"), lambda row: row.model),
        figure(tr("Texts"), lambda row: tr("{n:,} of {all:,}", n=row.sent, all=row.texts)),
        figure(tr("Characters"), lambda row: row.characters),
        Column(tr("Consent"), consent),
        Column(tr("Pseudonymised"), lambda row: tr("Yes") if row.pseudonymised else tr("No")),
    )


def account(rows: Sequence[SendingRecord]) -> str:
    if not rows:
        return tr("Vaglio has sent no text of this project to a model, and none to a crowd.")
    if not (hosts := sorted({row.host for row in rows if not row.local})):
        return tr("Texts went only to a model on the coordinator’s computer.")
    return tr("Texts were sent to, or written out for: {hosts}.", hosts=", ".join(hosts))


def generation_outcome(made: Generation) -> str:
    return trn(
        "Run {run} of {system} has {n} output ({new:,} new).",
        "Run {run} of {system} has {n} outputs ({new:,} new).",
        made.outputs,
        run=made.run,
        system=made.system,
        new=made.new,
    )


def generation_warnings(made: Generation) -> list[str]:
    if not made.missing:
        return []
    count = trn(
        "{n} output is missing. Generate the same run again to retry it.",
        "{n} outputs are missing. Generate the same run again to retry them.",
        len(made.missing),
    )
    return [
        count,
        *(labelled(f"{m.document}/{m.segment}", m.reason) for m in made.missing[:_MISSING_SHOWN]),
    ]
