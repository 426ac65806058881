import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import (
    copy,
    corpus_rows,
    edit,
    exported,
    judge,
    legal_rows,
    pdf_text,
    project_with,
    rate,
    write_csv,
)
from vaglio import api
from vaglio.actions import swiss
from vaglio.domain import errors, limits
from vaglio.domain.aids import USUAL_AIDS, Aid
from vaglio.domain.answers import Answer, kind_of
from vaglio.domain.grid import Grid, Tally
from vaglio.domain.grid_changes import grid_changes
from vaglio.domain.grid_kinds import with_tally
from vaglio.domain.marks import Mark, Side, Title
from vaglio.domain.selecting import Words
from vaglio.domain.tallies import percent_marked, tally_wording
from vaglio.formats.grid_toml import grid_source, parse_grid, read_grid_source
from vaglio.report.grid_sections import on_aids
from vaglio.store import rater_file
from vaglio.text import changes

SOURCE, OUTPUT = Side
SLIP = Mark(OUTPUT, 0, 7, "language", "A slip")
CLARITY = parse_grid(read_grid_source("clarity"), "en")


def marked(path, *marks, passphrase=None):
    """On every task."""
    session = api.RaterSession(path, passphrase)
    for task in session.tasks:
        for mark in marks:
            session.mark(task.position, mark)
    session.save()
    return path


def aids_of(issue):
    return api.RaterSession(issue.files[0].file).cover.aids


def test_marks_and_titles_are_saved_merged_and_reissued_but_answer_nothing(
    stocked, files, tmp_path
):
    session = api.RaterSession(files["Anna"])
    session.mark(2, SLIP)
    session.title(2, Title(SOURCE, 0, " Who  may apply "))
    session.save()
    assert session.unanswered == [5] * 8
    assert api.merge(stocked, files["Anna"])[0].new == 2
    assert [row.answered for row in api.status(stocked)] == [0, 0, 0]
    assert exported(stocked) == []
    again = api.RaterSession(api.reissue(stocked, "Anna", tmp_path / "again").files[0].file)
    assert again.response(2).marks == [SLIP]
    assert again.response(2).titles == [Title(SOURCE, 0, "Who may apply")]
    shown = ("system", "kind", "criterion", "text", "start", "end", "passage", "note")
    assert [[row[name] for name in shown] for row in exported(stocked, "marks")] == [
        ["", "mark", "language", "output", "0", "7", "Rewrite", "A slip"],
        ["", "title", "", "source", "0", "12", session.tasks[2].source, "Who may apply"],
    ]


def test_each_change_to_a_mark_is_undone_by_itself_and_its_typing_as_one(files):
    session, bare = api.RaterSession(files["Anna"]), SLIP._replace(note="")
    moved = SLIP._replace(criterion="accuracy")
    for mark in (bare, SLIP._replace(note="A"), SLIP):
        session.mark(0, mark)
    session.mark(0, moved, SLIP)
    session.unmark(0, moved)
    seen = [session.response(0).marks]
    while session.undo():
        seen.append(session.response(0).marks)
    assert seen == [[], [moved], [SLIP], [bare], []]


@pytest.mark.parametrize(
    "mark",
    [(2, 0, 3, "language"), (1, 3, 3, "language"), (1, -1, 3, "language"), (1, 0, 99, "language")],
)
def test_a_mark_outside_the_text_is_refused(files, mark):
    with pytest.raises(errors.BadMark):
        api.RaterSession(files["Anna"]).mark(0, Mark(*mark))


def test_limits_are_stated(files, monkeypatch):
    session = api.RaterSession(files["Anna"])
    with pytest.raises(errors.LongNote):
        session.mark(0, SLIP._replace(note="x" * 1001))
    for title in (Title(SOURCE, 0, "x" * 101), Title(SOURCE, 1, "Inside")):
        with pytest.raises(errors.BadTitle):
            session.title(0, title)
    monkeypatch.setattr(limits, "MARKS", 1)
    session.mark(0, SLIP)
    session.mark(0, SLIP._replace(criterion="clarity"), SLIP)
    with pytest.raises(errors.TooManyMarks):
        session.mark(0, SLIP)


def with_entry(path, key, kind=None):
    """Written as the product would, so that every checksum matches."""
    cover, _, _, seal = rater_file.read_rater_file(path, None)
    entry = Answer(0, key, 1, kind or kind_of(key), "", None, 0, "", "window")
    rater_file.save_answers(path, None, cover.token, seal, [entry], 0, 0)
    return path


def test_a_file_with_a_malformed_mark_is_refused_whole(stocked, files):
    keys = "mark:1:0:14:language mark:1:5:5:language mark:2:0:1:language mark:1:-1:3:language"
    keys += " mark:1:00:3:language mark:1:0:3:nothing mark: title:0:3 title:0:99 title:x"
    cases = [*((key, None) for key in keys.split()), ("language", "mark"), (SLIP.key, "term")]
    for number, case in enumerate(cases):
        path = with_entry(copy(files["Anna"], f"{number}.vrate"), *case)
        assert api.merge(stocked, path)[0].refused, case
        with pytest.raises(errors.InvalidAnswer):
            api.RaterSession(path)
    assert api.merge(stocked, with_entry(files["Anna"], "mark:1:0:13:language"))[0].new == 1


def test_a_round_without_an_aid_takes_nothing_from_it(stocked, tmp_path):
    (issued,) = api.start_round(stocked, ["Anna"], tmp_path / "out", aids=["find"]).files
    with pytest.raises(errors.AidOff, match="Marks"):
        api.RaterSession(issued.file).mark(0, SLIP)
    with pytest.raises(errors.AidOff, match="Titles"):
        api.RaterSession(issued.file).title(0, Title(SOURCE, 0, "A title"))
    assert api.merge(stocked, with_entry(issued.file, SLIP.key))[0].refused


def test_a_rater_cannot_switch_an_aid_on(stocked, files):
    edit(files["Anna"], "UPDATE cover SET aids = 'marks titles find changes'")
    with pytest.raises(errors.AlteredTexts):
        api.RaterSession(files["Anna"])
    assert api.merge(stocked, files["Anna"])[0].refused


_MARKS = st.builds(
    Mark,
    st.sampled_from(Side),
    st.just(0),
    st.integers(1, 2),
    st.just("language"),
    st.text("ab", max_size=1),
)
_ACTS = st.sampled_from(["mark", "mark", "unmark", "retie", "title", "undo"])


@settings(max_examples=6)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.booleans(), _ACTS, _MARKS), max_size=10), st.randoms()
)
def test_marks_merge_as_a_union_in_any_order(history, random):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with project_with(folder, corpus_rows(1)) as project:
            copies = [api.RaterSession(api.start_round(project, ["Anna"], folder).files[0].file)]
        for which, branches, act, mark in history:
            session = copies[which % len(copies)]
            if branches:
                copies.append(api.RaterSession(copy(session.path, f"{len(copies)}.vrate")))
            {
                "mark": partial(session.mark, 0, mark),
                "unmark": partial(session.unmark, 0, mark),
                "retie": partial(session.mark, 0, mark._replace(criterion="clarity"), mark),
                "title": partial(session.title, 0, Title(mark.side, 0, mark.note)),
                "undo": session.undo,
            }[act]()
            session.save()
        paths, outcomes = [session.path for session in copies], []
        for number, order in enumerate([paths, random.sample(paths * 2, 2 * len(paths))]):
            with api.open_project(copy(project.path, f"{number}.vaglio")) as twin:
                assert not any(file.refused or file.conflicts for file in api.merge(twin, order))
                outcomes.append(exported(twin, "marks"))
                whole = api.reissue(twin, "Anna", folder / str(number)).files[0].file
        response = api.RaterSession(whole).response(0)
        assert outcomes[0] == outcomes[1]
        assert [row["note"] for row in outcomes[0]] == [
            each[-1] for each in response.marks + response.titles
        ]


def test_two_copies_keep_each_other_s_marks_notes_and_removals(stocked, files):
    gone, new = Mark(SOURCE, 0, 3, "retention"), Mark(SOURCE, 4, 8, "retention")
    first = api.RaterSession(marked(files["Anna"], gone))
    second = api.RaterSession(copy(first.path, "second.vrate"))
    first.unmark(0, gone)
    first.mark(0, SLIP)
    second.mark(0, SLIP._replace(note="Another"))
    second.mark(0, new)
    for session in (first, second):
        session.save()
        api.merge(stocked, session.path)
    whole = api.reissue(stocked, "Anna", first.path.with_name("again")).files[0].file
    assert api.RaterSession(whole).response(0).marks == [
        new,
        SLIP._replace(note="A slip\n\nAnother"),
    ]


def test_the_arbiter_sees_the_marks_that_count_with_no_name(stocked, files, tmp_path):
    telling = SLIP._replace(note="Like Quercia, says Bruno about Hans Muster")
    marked(rate(files["Anna"], 5), telling, Mark(SOURCE, 0, 8, "retention"))
    marked(rate(files["Bruno"], 2), SLIP)
    marked(rate(files["Carla"], 2), Mark(OUTPUT, 1, 2, "clarity"))
    api.merge(stocked, list(files.values()))
    api.exclude_rater(stocked, "Carla", "Did not read the texts")
    api.close_round(stocked)
    api.merge(stocked, marked(files["Bruno"], Mark(OUTPUT, 2, 3, "accuracy", "Late")))
    api.pseudonymise(stocked, ["Hans Muster"])
    issue = api.arbitrate(stocked, "Dora", tmp_path / "arbiter")
    seen = api.RaterSession(issue.files[0].file).context(0).marks
    assert [mark[:4] for mark in seen] == [(0, 0, 8, "retention"), SLIP[:4], SLIP[:4]]
    assert seen[2].note.startswith("Like […], says […] about ") and "Muster" not in seen[2].note
    rows = exported(stocked, "marks", codes=True)
    assert {row["excluded"] for row in rows if row["criterion"] == "clarity"} == {"TRUE"}
    assert {row["system"] for row in rows} == {"Quercia", "Betulla"}
    assert not any(word in str(rows) for word in ("Anna", "Bruno", "Muster", "Late"))


def test_no_part_of_a_name_that_was_replaced_later_is_exported(tmp_path):
    rows = [("document", "source", "output"), ("a", "Hans Muster zahlt", "Es zahlt Hans Muster")]
    with project_with(tmp_path, rows) as project:
        file = api.start_round(project, ["Anna"], tmp_path / "out").files[0].file
        spans = (0, 11), (5, 9), (12, 17)
        api.merge(project, marked(file, *(Mark(SOURCE, *span, "accuracy") for span in spans)))
        api.pseudonymise(project, ["Hans Muster"])
        whole, part, other = (row["passage"] for row in exported(project, "marks"))
    assert whole and "Muster" not in whole and (part, other) == ("", "zahlt")


def test_marks_reach_harmonisation_and_those_on_hidden_controls_go_nowhere(stocked, tmp_path):
    first = api.start_round(stocked, ["Anna"], tmp_path / "1", calibration=True, aids=["marks"])
    api.merge(stocked, marked(rate(first.files[0].file, 4), SLIP))
    assert all(topic.marks == [SLIP] for topic in api.topics(stocked))
    again = api.start_round(stocked, ["Anna"], tmp_path / "2", second_vote=True)
    assert aids_of(again) == (Aid.MARKS,)
    assert api.RaterSession(again.files[0].file).context(0).marks == []
    other = api.start_round(stocked, ["Anna"], tmp_path / "3", second_vote=True, aids=[])
    assert any("had other reading aids" in warning for warning in other.warnings)
    api.agree(stocked, 1, "accuracy", "4")
    (main,) = api.start_round(stocked, ["Anna"], tmp_path / "4", controls=1).files
    api.merge(stocked, marked(main.file, SLIP))
    assert len(exported(stocked, "marks")) == main.tasks - 1


def test_marks_work_in_encrypted_files(sealed, tmp_path):
    (issued,) = api.start_round(sealed, ["Anna"], tmp_path / "out").files
    session = api.RaterSession(issued.file, issued.passphrase)
    whole = session.tasks[-1]
    session.mark(whole.position, Mark(OUTPUT, 14, 21, "consistency", "Confidential"))
    session.save()
    api.merge(sealed, issued.file)
    assert b"Confidential" not in issued.file.read_bytes()
    assert [(r["segment"], r["passage"]) for r in exported(sealed, "marks")] == [("", "Rewrite")]


def test_the_command_sets_the_aids_and_the_wording_names_them(stocked, vaglio):
    def started(options, **outcome):
        folder = len(api.list_rounds(stocked))
        return vaglio(f"round {stocked.path} --raters Anna --out {folder} {options}", **outcome)

    assert "marks, titles, find" in started("--aids glasses", code=1)
    assert "between German, French and Italian" in started("--aids swiss-hints", code=1)
    for options in ("", "--aids none", "--aids changes,find"):
        started(options)
    usual, none, own = api.list_rounds(stocked)
    assert [r.design.aids for r in (usual, none, own)] == [USUAL_AIDS, (), ("find", "changes")]
    assert "For Retention, they saw the share of the original" in on_aids(usual)
    assert "highlighted" not in on_aids(usual) and "highlighted" in on_aids(own)
    assert "mark" not in on_aids(own) and on_aids(none) == "Raters had no reading aids."


def test_the_report_s_appendix_gives_the_bands(stocked, files):
    api.merge(stocked, rate(files["Anna"], 4))
    api.close_round(stocked)
    text = pdf_text(stocked)
    assert "1% to 24%" in text and "4 or more" in text and "To mark." in text


def test_changed_words_are_refused_for_translations(legal, tmp_path):
    with pytest.raises(errors.ChangesAcrossLanguages, match="de-it"):
        api.start_round(legal, ["Anna"], tmp_path / "out", aids=["changes"])
    assert not api.list_rounds(legal)


def test_swiss_hints_are_off_unless_asked_for_and_stay_as_issued(tmp_path):
    header, *rows = legal_rows(1, 1)
    texts = {"Quercia": "Vedi art. 41 OR.", "Betulla": "Vedi art. 41 CO."}
    rows = [(*row[:2], "Siehe Art. 41 OR.", row[3], texts[row[3]], *row[5:]) for row in rows]

    def hints(file):
        session = api.RaterSession(file)
        own = (task for task in session.tasks if task.scope == "segment")
        return {t.output: [h[3:] for h in session.context(t.position).hints] for t in own}

    with project_with(tmp_path, [header, *rows], "swiss-legal") as project:
        plain = api.start_round(project, ["Anna"], tmp_path / "plain")
        assert not any(hints(plain.files[0].file).values())
        issue = api.start_round(project, ["Anna", "Bruno"], tmp_path / "out", aids=["swiss-hints"])
        assert any("inflate" in warning for warning in issue.warnings)
        expected = {"Vedi art. 41 OR.": [["OR", "CO"]], "Vedi art. 41 CO.": []}
        assert hints(issue.files[0].file) == expected
        glossary = write_csv(tmp_path / "terms.csv", [("de", "it"), ("Siehe", "Confronta")])
        swiss.load_glossary(project, glossary)
        assert hints(api.add_raters(project, ["Carla"], tmp_path / "out").files[0].file) == expected
        again = api.reissue(project, "Anna", tmp_path / "again").files[0].file
        doubted = judge(issue.files[1].file, lambda task: {"reference": "fail"})
        assert not any(file.refused for file in api.merge(project, [judge(again), doubted]))
        assert hints(api.arbitrate(project, "Dora", tmp_path / "arbiter").files[0].file) == expected


@pytest.mark.parametrize(
    ("end", "wording"),
    [
        (1, "1% of the original underlined: matches 4"),
        (180, "18% of the original underlined: matches 4"),
        (250, "25% of the original underlined: matches 3"),
        (500, "50% of the original underlined: matches 2 or 3"),
        (750, "75% of the original underlined: matches 2"),
        (999, "99% of the original underlined: matches 1"),
    ],
)
def test_the_share_underlined_matches_a_level_of_retention(end, wording):
    others = [Mark(SOURCE, 0, 999, "accuracy"), Mark(OUTPUT, 0, 999, "retention")]
    marks = [Mark(SOURCE, 0, end, "retention"), Mark(SOURCE, 0, 1, "retention"), *others]
    assert tally_wording(CLARITY.criterion("retention"), "x" * 1000, marks) == wording


def test_errors_are_counted_against_the_thresholds_and_none_suggests_nothing():
    marks = [Mark(OUTPUT, n, n + 1, "language") for n in range(5)]
    said = [tally_wording(CLARITY.criterion("language"), "", marks[:n]) for n in range(6)]
    levels = [each.partition("matches ")[2] for each in said]
    assert levels == ["", "3 or 4", "3 or 4", "3", "2", "2"]


@given(st.text("ab \n📌", max_size=30), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 30))))
def test_the_share_counts_each_character_once_and_no_space(text, spans):
    inked = {n for n, sign in enumerate(text) if not sign.isspace()}
    covered = inked & {n for span in spans for n in range(*span)}
    found = percent_marked(text, [Mark(SOURCE, a, b, "x") for a, b in spans if a < b])
    assert abs(found - 100 * len(covered) / max(1, len(inked))) <= 0.5


def test_links_survive_files_and_their_changes_are_told():
    assert parse_grid(grid_source(CLARITY)) == Grid.from_json(CLARITY.to_json()) == CLARITY
    *others, retention = CLARITY.criteria
    revised = replace(CLARITY, criteria=(*others, with_tally(retention, Tally.COUNT)))
    told = "\n".join(grid_changes(CLARITY, revised))
    assert "The tally of marks changes" in told and "is removed: “1% to 24%”" in told


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[1, 24]", "[24, 1]", "The band of “4”"),
        ("[1, 24]", "[0, 24]", "from 1 to 100"),
        ("[1, 24]", "[1, 101]", "from 1 to 100"),
        ("[1, 24]", "[1, 2, 3]", "The band of “4”"),
        ("[1, 24]", "[1, 24.5]", "“band” cannot be"),
        ('tally = "share"', "", "only if its criterion has a “tally”"),
        ('"share"', '"sum"', "share, count"),
    ],
)
def test_a_wrong_link_names_its_cause(old, new, cause):
    with pytest.raises(errors.BadInput, match=cause):
        parse_grid(read_grid_source("clarity").replace(old, new))


def test_changed_words_are_those_outside_what_both_texts_share(monkeypatch):
    texts = (
        "📌 Non si paga entro 30 giorni, o 60 mesi.",
        "Si paga entro 60 giorni; o 30 lunghi mesi",
    )
    found = [(passage.side, passage.text(texts)) for passage in changes.changed_words(*texts)]
    assert found == [(0, "Non"), (0, "30"), (0, "60"), (1, "60"), (1, "30 lunghi")]
    assert changes.changed_words("", "…") == []
    monkeypatch.setattr(changes, "_WORDS_AT_ONCE", 3)
    texts = "a b c d e f g", "a b c d e x g"
    assert [passage.text(texts) for passage in changes.changed_words(*texts)] == ["f", "x"]


@given(
    st.text("ab .«\n\r📌", max_size=25).filter(str.strip),
    st.integers(0, 30),
    st.lists(st.tuples(st.booleans(), st.booleans(), st.booleans())),
)
def test_the_keyboard_s_selection_always_holds_whole_words(text, offset, moves):
    words = Words(text)
    span = words.at(offset)
    for stretches, forward, by_sentence in moves:
        move = words.stretched if stretches else words.moved
        start, end = span = move(span, forward=forward, by_sentence=by_sentence)
        assert text[start:end] == text[start:end].strip() != ""
        assert not any(text[n - 1].isalpha() and text[n : n + 1].isalpha() for n in span if n)
