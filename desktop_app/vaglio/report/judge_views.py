"""A judge in words and tables."""

from collections.abc import Sequence

from vaglio.domain.grid import Grid
from vaglio.domain.i18n import labelled, quoted, tr, trn
from vaglio.domain.judging import Exchange, Judge, JudgeFacts, JudgeStatus, Reading
from vaglio.report.tables import Column, TextTable, figure, table_of
from vaglio.report.wording import criterion_name, interval, moment, number, out_of, percent


def sentences(facts: JudgeFacts) -> list[str]:
    """How the judge was run, and then its `limits`."""
    judge = facts.status.judge
    said = [
        tr(
            "The panel “{panel}” is the model {model}. It was given the raters’ instructions and "
            "one blind item in each prompt, with no earlier answers.",
            **vars(judge),
        ),
        tr("Its parameters: {parameters}.", parameters=judge.parameters or tr("none recorded")),
    ]
    if facts.served_by:
        said.append(tr("The server named it {names}.", names=", ".join(facts.served_by)))
    if facts.first_at and facts.last_at:
        first, last = moment(facts.first_at), moment(facts.last_at)
        span = tr("Its replies were recorded from {first} to {last}.", first=first, last=last)
        said.append(span if first != last else tr("Its replies were recorded on {at}.", at=last))
    return [*said, _stability(facts), *limits(facts)]


def _stability(facts: JudgeFacts) -> str:
    overall = next((row for row in facts.stability if row.criterion is None), None)
    if not facts.stability:
        return tr("It answered each item once at most, so its stability is unknown.")
    said = tr("It was asked about each item {n} times.", n=facts.status.judge.repeats)
    if overall and overall.raw_agreement is not None:
        alpha = tr("undefined") if overall.alpha is None else number(overall.alpha)
        share = percent(overall.raw_agreement)
        text = tr("Two repeats agree on {share} of answers (alpha {a}).", share=share, a=alpha)
        said += " " + text
    return f"{said} {not_validity()}"


def not_validity() -> str:
    return tr(
        "Agreement between repeats is stability, not validity: a model can give the same wrong "
        "answer every time."
    )


def limits(facts: JudgeFacts) -> list[str]:
    """For the report's limits."""
    judge, said = facts.status.judge, gaps(facts.status)
    if facts.replaced:
        wording = trn(
            "{n} reply was replaced by a later one, and is kept on record.",
            "{n} replies were replaced by later ones, and are kept on record.",
            facts.replaced,
        )
        said.append(wording)
    if judge.by_hand:
        wording = tr(
            "The prompts were carried to {model} by hand. Its name, its parameters and the use of "
            "a fresh conversation for each item are the coordinator’s statement.",
            model=judge.model,
        )
        said.append(wording)
    return said + own_outputs(judge.model, facts.own_systems)


def gaps(status: JudgeStatus) -> list[str]:
    waiting, model = status.prompts - status.replied, status.judge.model
    counted = {
        trn(
            "{n} prompt has no reply from {model}.",
            "{n} prompts have no reply from {model}.",
            waiting,
            model=model,
        ): waiting,
        trn(
            "{n} reply from {model} could not be read, and its answers are missing.",
            "{n} replies from {model} could not be read, and their answers are missing.",
            status.unreadable,
            model=model,
        ): status.unreadable,
        trn(
            "{n} reply from {model} could be read only in part.",
            "{n} replies from {model} could be read only in part.",
            status.partial,
            model=model,
        ): status.partial,
        tr(
            "{n:,} replies from {model} are the same as a reply about another item, and may have "
            "been pasted by mistake.",
            n=status.identical,
            model=model,
        ): status.identical,
    }
    return [text for text, count in counted.items() if count]


def failure(status: JudgeStatus) -> list[str]:
    wording = tr(
        "No reply could be read: each was cut off, or did not hold the answers as JSON. The round "
        "has no answers and cannot be closed. Look at the replies in the judge’s record, then "
        "start a panel under another name with other parameters, such as a higher max_tokens, or "
        "with another model."
    )
    return [wording] if status.has_failed else []


def own_outputs(model: str, systems: Sequence[str]) -> list[str]:
    wording = tr(
        "{model} may be judging its own outputs, or those of a related model: its name matches "
        "the name or the parameters of {systems}. Models tend to favour their own texts.",
        model=model,
        systems=", ".join(quoted(system) for system in systems),
    )
    return [wording] if systems else []


def fresh_conversation() -> str:
    return tr("Give each prompt to a new conversation, with the model’s memory turned off.")


def place(judge: Judge) -> str:
    where = tr("This computer") if judge.local else judge.destination
    return tr("{place}, by hand", place=where) if judge.by_hand else where


def state(status: JudgeStatus) -> str:
    if status.has_failed:
        return tr("Failed")
    return tr("Closed") if status.closed else tr("Complete") if status.is_done else tr("Unfinished")


def progress_line(status: JudgeStatus) -> str:
    replies = tr("{replied:,} of {prompts:,} replies", **vars(status))
    return " · ".join([status.judge.panel, replies, state(status)])


def judges_table(rows: Sequence[JudgeStatus]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Panel"), lambda row: row.judge.panel),
        figure(tr("Round"), lambda row: row.judge.round),
        Column(tr("Model"), lambda row: row.judge.model),
        Column(tr("Where"), lambda row: place(row.judge)),
        figure(tr("Repeats"), lambda row: row.judge.repeats),
        figure(tr("Replies"), lambda row: out_of(row.replied, row.prompts)),
        figure(tr("Unreadable"), lambda row: row.unreadable),
        figure(tr("Partly read"), lambda row: row.partial or None),
        Column(tr("State"), state),
    )


def stability_table(facts: JudgeFacts) -> TextTable:
    return table_of(
        facts.stability,
        Column(tr("Criterion"), lambda row: criterion_name(facts.grid, row.criterion)),
        figure(tr("Repeats agree"), lambda row: percent(row.raw_agreement)),
        figure(tr("Alpha"), lambda row: number(row.alpha, 3)),
        figure(tr("95% interval"), lambda row: interval(row.low, row.high)),
        figure(tr("Items"), lambda row: row.items),
    )


def outcome(exchange: Exchange) -> str:
    if not exchange.counts:
        return tr("Replaced")
    if not exchange.answers:
        return tr("Unreadable")
    return tr("Partly read") if exchange.problems else tr("Read")


def replies_table(rows: Sequence[Exchange]) -> TextTable:
    return table_of(
        rows,
        Column(tr("Task"), lambda row: row.task),
        Column(tr("Document"), lambda row: row.document),
        Column(tr("Segment"), lambda row: row.segment or tr("All")),
        Column(tr("When"), lambda row: moment(row.at)),
        Column(tr("Answers"), lambda row: " ".join(row.answers.values())),
        Column(tr("Outcome"), outcome),
    )


def reading_text(reading: Reading | Exchange, grid: Grid) -> str:
    options = reading.options if isinstance(reading, Reading) else reading.answers
    answers = []
    for key, code in options.items():
        criterion, reason = grid.criterion(key), reading.reasons.get(key, tr("No reason is given."))
        answers.append(f"{labelled(criterion.label, criterion.option(code).short_name)}\n{reason}")
    return "\n\n".join([*reading.problems, *answers])
