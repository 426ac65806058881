import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import spearmanr, t

from support import (
    KEYS,
    LEGAL,
    PASS_FAIL_GRID,
    PUBLIC_DATA,
    corpus_rows,
    legal_rows,
    needs_public_data,
    numbers_of,
    pdf_text,
    project_with,
    rate,
    read_csv,
    write_csv,
)
from vaglio import api
from vaglio.actions import entering, panel_rounds
from vaglio.actions.handout import round_items
from vaglio.analysis.panels import rank_correlation
from vaglio.domain import errors
from vaglio.domain.answers import COMMENT, Origin
from vaglio.domain.rounds import Event, Way
from vaglio.gui.coordinator.pages.panel_items import ItemBrowser
from vaglio.report import panel_views, panel_wording
from vaglio.store.project import rounds

SCORE_GRID = """
key = "score"
title = "Score"
[[criteria]]
key = "quality"
label = "Quality"
level = "interval"
range = [0, 100]
"""


def panel(project, name, *raters, keys=KEYS, groups=None, close=True):
    """A rater gives a code, a dict or None for an item's document, segment and system numbers."""
    with project.transaction():
        round = panel_rounds.open_panel(project, name, Way.TABLE, groups=groups, seed="fixed")
        items = round_items(project, round)
        for group, own in panel_rounds.group_items(project, round).items():
            own = [n for n in own if items[n].segment]
            for number, rater in enumerate(raters):
                owner = panel_rounds.enrol(project, round, f"{name} {group}{number}", own, group)
                entries = {}
                for position, item in enumerate(own):
                    if (said := rater(*numbers_of(items[item]))) is not None:
                        said = said if isinstance(said, dict) else dict.fromkeys(keys, said)
                        entries |= {(position, key): str(value) for key, value in said.items()}
                entering.record(project, owner, entries, Origin.TABLE, entering.Differing.REFUSE)
    if close:
        api.close_round(project, round=round.number)
    return round


def truth(document, segment, system):
    return 2 + (document + 2 * system) % 3


def totals(found):
    return {row.panel: row for row in found.totals}


def said(found):
    return " ".join([*panel_wording.findings(found), *panel_wording.cautions(found)])


@pytest.fixture
def eight(tmp_path):
    with project_with(tmp_path, corpus_rows(8)) as opened:
        yield opened


@pytest.fixture
def three(eight):
    """The class is half a point high on even documents; the crowd is far off."""
    panel(eight, "class", truth, lambda d, s, y: truth(d, s, y) + (d % 2 == 0), groups=2)
    panel(eight, "Esperti", truth)
    panel(eight, "crowd", lambda d, s, y: {2: 5, 3: 1, 4: 2}[truth(d, s, y)])
    return eight


def test_error_bias_and_their_intervals_follow_the_definitions(three):
    found = api.compare_panels(three)
    row = totals(found)["class"]
    assert (found.reference.panel, row.n, row.items, row.documents) == ("Esperti", 80, 16, 8)
    assert (row.mae, row.bias, row.mean - row.reference_mean) == pytest.approx((0.25,) * 3)
    reach = t.ppf(0.975, 7) * np.std([0.5, 0] * 4, ddof=1) / 8**0.5
    assert (row.bias_low, row.bias_high) == pytest.approx((0.25 - reach, 0.25 + reach))
    assert row.mae_high == pytest.approx(0.25 * np.exp(reach / 0.25))
    assert "“class” comes closest to “Esperti”" in said(found)
    assert "Shown to do worse: “crowd”" in said(found)


def test_the_total_gap_is_the_sum_of_the_groups_gaps_in_which_errors_cancel(three):
    rows = [row for row in api.compare_panels(three).rows if row.panel == "crowd"]
    assert [row.group for row in rows] == ["A", "B", None]
    assert rows[2].gap == pytest.approx(sum(abs(r.mean - r.reference_mean) for r in rows[:2]))
    assert rows[2].mae > 1.5 > rows[2].gap


def test_the_baselines_are_the_best_constant_and_an_expected_guess(three):
    values = np.array([truth(d, 0, y) for d in range(8) for y in range(2)])
    rows = totals(api.compare_panels(three))
    assert rows["(always 3)"].mae == pytest.approx(abs(values - 3).mean())
    assert rows["(4 or 5 at random)"].mae == pytest.approx((4.5 - values).mean())
    assert rows["(always 3)"].rho is None


@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 4)), min_size=2, max_size=30))
def test_the_rank_correlation_is_spearmans(pairs):
    own, other = np.array(pairs, float).T
    rho, (low, high) = rank_correlation(own, other, np.arange(len(own)))
    varies = own.std() and other.std()
    assert rho == (pytest.approx(spearmanr(own, other).statistic) if varies else None)
    assert low is None or -1 <= low <= rho <= high <= 1


def test_a_smaller_error_alone_makes_no_panel_the_closest(eight):
    panel(eight, "first", truth)
    panel(eight, "even", lambda d, s, y: truth(d, s, y) + (d % 2 == 0))
    panel(eight, "odd", lambda d, s, y: truth(d, s, y) + (d in (1, 3, 5)))
    found = api.compare_panels(eight)
    assert "do not show which panel comes closest to “first”" in said(found)
    assert found.differences[0].low < 0 < found.differences[0].high


def test_few_documents_give_figures_but_no_interval(stocked):
    panel(stocked, "experts", truth)
    panel(stocked, "model", lambda *_: 5)
    found = api.compare_panels(stocked)
    row = totals(found)["model"]
    assert (row.mae > 1, row.mae_low, row.bias_low, row.rho) == (True, None, None, None)
    assert [row.closer for row in found.differences] == [None]


def test_only_shared_items_count_and_pairs_use_what_all_three_rated(eight):
    panel(eight, "experts", lambda d, s, y: truth(d, s, y) if d else None)
    panel(eight, "whole", lambda d, s, y: truth(d, s, y) + (d > 5))
    panel(eight, "part", lambda d, s, y: truth(d, s, y) if d <= 5 else None)
    found = api.compare_panels(eight)
    assert [(each.items, each.shared) for each in found.panels] == [(14, 14), (16, 14), (12, 10)]
    assert (found.differences[0].items, found.differences[0].value) == (10, 0)
    assert "not like for like" in said(found)


def test_items_are_matched_by_their_texts_when_numbers_shift(eight, tmp_path):
    panel(eight, "experts", truth)
    rows = [(*row[:3], "Acero", row[4][:-1] + "7") for row in corpus_rows(8)[1::2]]
    api.import_corpus(eight, write_csv(tmp_path / "more.csv", [corpus_rows(1)[0], *rows]))
    panel(eight, "later", truth)
    found = api.compare_panels(eight)
    assert (found.panels[1].items, found.panels[1].shared, found.totals[0].mae) == (24, 16, 0)


def test_open_rounds_and_excluded_raters_are_left_out(eight):
    panel(eight, "experts", truth)
    with pytest.raises(errors.TooFewPanels, match="experts"):
        api.compare_panels(eight)
    round = panel(eight, "class", truth, truth, lambda *_: 1)
    panel(eight, "crowd", truth, close=False)
    api.exclude_rater(eight, "class None2", "Did not read", round=round.number)
    found = api.compare_panels(eight)
    assert (found.totals[0].mae, found.agreement[-1].alpha) == (0, 1)
    assert "Excluded from “class”: R03" in said(found)
    assert "Round 3 (“crowd”) is still open" in said(found)


def test_the_latest_closed_round_stands_for_a_panel(eight, tmp_path):
    panel(eight, "experts", lambda *_: 5)
    for level in (1, 4):
        issue = api.start_round(eight, ["Anna"], tmp_path / str(level))
        api.merge(eight, rate(issue.files[0].file, level))
        api.close_round(eight)
    found = api.compare_panels(eight)
    assert totals(found)["main"].mae == 1
    assert "Round 2 is left out: another round stands for “main”" in said(found)
    assert totals(api.compare_panels(eight, round=2))["main"].mae == 4


def test_pass_fail_counts_failures_and_is_never_averaged_with_a_scale(tmp_path):
    with project_with(tmp_path, corpus_rows(6), PASS_FAIL_GRID) as project:
        panel(project, "experts", lambda d, s, y: {"numbers": "pass" if d else "fail", "style": 3})
        panel(
            project,
            "model",
            lambda d, s, y: {"numbers": {0: "minor", 1: "na"}.get(d, "pass"), "style": 1},
            lambda d, s, y: {"numbers": "na" if d == 1 else "pass"},
        )
        found = api.compare_panels(project)
        rows = totals(found)
        assert (rows["model"].n, rows["model"].mae, rows["model"].bias) == (10, 0.1, -0.1)
        assert (rows["(always pass)"].mae, rows["(pass or fail at random)"].mae) == (0.2, 0.5)
        assert "Left out of the totals" in said(found)
        assert [r.mae for r in found.by_criterion if r.panel == "model"] == [0.1, 2]
        with pytest.raises(errors.MixedScales, match="numbers; style"):
            api.compare_panels(project, criteria=["numbers", "style"])
        assert "Panels by criterion and item" in pdf_text(project)


def test_an_arbiters_verdict_stands_for_the_raters_but_not_in_their_agreement(eight, tmp_path):
    issue = api.start_round(eight, ["Anna", "Bruno"], tmp_path / "out", panel="experts")
    api.merge(
        eight, [rate(each.file, level) for each, level in zip(issue.files, (2, 3), strict=True)]
    )
    api.close_round(eight)
    api.merge(eight, rate(api.arbitrate(eight, "Carla", tmp_path / "arbiter").files[0].file, 5))
    panel(eight, "model", lambda *_: 4)
    found = api.compare_panels(eight)
    assert (found.totals[0].bias, found.agreement[0].raw_agreement) == (-1, 0)
    assert "80 arbiter’s verdicts stand" in said(found)


def test_a_score_has_no_random_baseline(tmp_path):
    with project_with(tmp_path, corpus_rows(5), SCORE_GRID) as project:
        panel(project, "experts", lambda d, s, y: 50 + 10 * d, keys=["quality"])
        panel(project, "model", lambda d, s, y: 45 + 10 * d, keys=["quality"])
        rows = totals(api.compare_panels(project))
    assert {name: row.mae for name, row in rows.items()} == {"model": 5, "(always 70)": 12}


def test_a_criterion_whose_scale_changed_is_not_compared(tmp_path):
    with project_with(tmp_path, corpus_rows(5), PASS_FAIL_GRID) as project:
        panel(project, "experts", lambda *_: {"numbers": "pass", "style": 3})
        revised = tmp_path / "revised.toml"
        revised.write_text(PASS_FAIL_GRID.replace("number = 3", "number = 9"), encoding="utf-8")
        api.revise_grid(project, revised)
        panel(project, "model", lambda *_: {"numbers": "pass", "style": 3})
        assert "version 2 of the grid" in said(found := api.compare_panels(project))
        assert found.panels[1].unlike == ["style"]
        with pytest.raises(errors.NothingShared):
            api.compare_panels(project, criteria=["style"])


def test_an_item_has_its_texts_answers_and_reasons_and_uses_the_key(eight, vaglio):
    first = panel(eight, "experts", truth)
    panel(eight, "model", lambda d, s, y: {"clarity": 5, COMMENT: f"Reads well {d} {y}"})
    api.compare_panels(eight)
    assert Event.KEY_USED not in [entry.event for entry in rounds.journal(eight, first)]
    item = next(item for item in api.panel_items(eight) if item.output == "Rewrite 3 0 1")
    assert Event.KEY_USED in [entry.event for entry in rounds.journal(eight, first)]
    assert (item.system, item.reasons) == ("Betulla", {"model": ["Reads well 3 1"]})
    assert {p: g.value for p, g in item.given["clarity"].items()} == {"experts": 4, "model": 5}
    assert "Reads well 3 1" in vaglio(f"panels {eight.path} --item {item.item}")
    assert "no item 99" in vaglio(f"panels {eight.path} --item 99", code=1)


def test_the_command_the_export_and_the_report_agree(three, vaglio, tmp_path):
    rows = vaglio(f"panels {three.path} --reference CLASS --criteria accuracy,clarity --json")
    total = next(row for row in rows if row["panel"] == "Esperti" and row["group"] is None)
    assert (total["mae"], total["bias"], total["n"]) == (0.25, -0.25, 32)
    for option in ("", "--by-criterion", "--differences", "--agreement", "--items"):
        assert "crowd" in vaglio(f"panels {three.path} {option}")
        assert vaglio(f"panels {three.path} {option} --json")[0]["reference"] == "Esperti"
    assert "Choose from: class, Esperti" in vaglio(f"panels {three.path} --reference x", code=1)
    vaglio(f"export {three.path} panels --reference class --out p.csv")
    table = [row for row in read_csv(tmp_path / "p.csv") if row["panel"] == "Esperti"]
    assert np.mean([abs(float(r["value"]) - float(r["reference_value"])) for r in table]) == 0.25
    text = pdf_text(three, reference="class")
    assert "“Esperti” comes closest to “class”" in text
    assert "had been seen by then" not in text


def test_the_page_compares_chooses_and_shows_items(demo, open_window, tmp_path):
    (copy := tmp_path / "copy.vaglio").write_bytes(demo.project.read_bytes())
    user = open_window(copy)
    user.click("Panels")
    page = user.window.project.pages["panels"]
    assert "“simulated class” comes closest to “simulated experts”" in user.text
    assert "“simulated experts”, “simulated crowd”, “simulated class” are simulated" in user.text
    page.criteria.menu().actions()[2].trigger()
    user.settle()
    assert "on these criteria: Accuracy." in user.text
    page.reference.setCurrentIndex(1)
    page.reference.activated.emit(1)
    user.settle()
    assert "Mean error against “simulated crowd”" in user.text
    for tab in range(1, 6):
        page.tabs.setCurrentIndex(tab)
        user.settle()
        assert "simulated class" in user.text
    assert user.visible(ItemBrowser)[0].pair.output.view.toPlainText()
    assert "Reasons from “simulated experts”" in user.text


@pytest.fixture
def legal(tmp_path):
    """The model fails everything into German, and terminology everywhere."""

    def model(document, segment, system):
        return dict.fromkeys(LEGAL, "fail" if document % 2 else "pass") | {"terminology": "fail"}

    with project_with(tmp_path, legal_rows(), "swiss-legal") as project:
        panel(project, "experts", lambda *_: "pass", keys=LEGAL)
        panel(project, "model", model)
        yield project


def test_directions_and_severities_are_never_pooled(legal):
    parts = api.compare_directions(legal)
    assert {p.direction: p.totals[0].mae for p in parts} == {"de-it": 0, "it-de": 1}
    found = api.compare_panels(legal, direction="DE-IT")
    assert [(each.items, each.shared) for each in found.panels] == [(12, 12)] * 2
    assert "terminology" not in found.criteria
    assert next(r.mae for r in found.by_criterion if r.criterion == "terminology") == 1
    with pytest.raises(errors.SeveralDirections, match="de-it, it-de"):
        api.compare_panels(legal)
    with pytest.raises(errors.MixedScales, match="severities"):
        api.compare_directions(legal, criteria=["numbers", "terminology"])


def test_the_command_the_export_and_the_report_keep_directions_apart(legal, vaglio, tmp_path):
    for option in ("", "--by-criterion", "--differences", "--agreement", "--items"):
        command = f"panels {legal.path} {option}"
        assert {row["direction"] for row in vaglio(f"{command} --json")} == {"de-it", "it-de"}
        assert vaglio(command).count("Direction ") == 2
        assert "de-it" not in vaglio(f"{command} --direction it-de")
    assert "Choose from: de-it, it-de" in vaglio(f"panels {legal.path} --direction fr-it", code=1)
    vaglio(f"export {legal.path} panels --out p.csv")
    rows = {(row["document"], row["direction"]) for row in read_csv(tmp_path / "p.csv")}
    assert rows == {(f"doc{d}", ("de-it", "it-de")[d % 2]) for d in range(4)}
    text = pdf_text(legal)
    assert "Panels, de-it. The comparison rests on 12 shared items (de-it), and on these" in text
    assert "Against “experts”, “model” has a mean error of 0.000" in text
    assert "Against “experts”, “model” has a mean error of 1.000" in text


def test_the_pages_choose_a_direction_and_name_the_panel(legal, open_window):
    user = open_window(legal.path)
    user.click("Results")
    assert "Panel “model”, round 2. For another" in user.text
    user.click("Panels")
    assert "12 shared items (de-it)" in user.text
    box = user.window.project.pages["panels"].direction
    box.setCurrentIndex(1)
    box.activated.emit(1)
    user.settle()
    assert "mean error of 1.000" in user.text and "(it-de)" in user.text


def test_figures_name_their_panel_unless_main_is_the_only_one(eight, vaglio):
    panel(eight, "main", truth)
    commands = [f"{name} {eight.path}" for name in ("results", "agreement", "status")]
    assert not any("Panel “" in vaglio(command) for command in commands)
    panel(eight, "crowd", truth)
    for command in commands:
        assert "Panel “crowd”, round 2. “--round N” chooses another: 1 (main)." in vaglio(command)
        assert "Panel “main”, round 1." in vaglio(f"{command} --round 1")
    text = pdf_text(eight)
    assert "Blind evaluation · Panel “crowd”, round 2" in text
    assert "This report is about the panel “crowd”, in round 2." in text


def test_with_no_item_rated_twice_one_sentence_stands_for_agreement(three, vaglio):
    said = vaglio(f"agreement {three.path}")
    assert "No item has two raters" in said and "Undefined" not in said
    parts = ("Rater diagnostics", "Other coefficients", "Alpha with its 95% interval")
    alone, together = pdf_text(three), pdf_text(three, round=1)
    assert "No item has two raters in the panel “crowd”" in alone and "Undefined" not in alone
    assert [(part in alone, part in together) for part in parts] == [(False, True)] * 3


def test_an_output_that_was_not_rated_is_not_called_absent(eight, vaglio, tmp_path):
    header = ("document", "segment", "system", "rater", "criterion", "value")
    rows = [(f"doc{n}", 1, s, "Anna", "clarity", 4) for n, s in enumerate(["Quercia", "Betulla"])]
    api.import_ratings(eight, [write_csv(tmp_path / "some.csv", [header, *rows])], panel="few")
    text = vaglio(f"results {eight.path}")
    assert "Betulla was not rated on 1 of" in text and "no output" not in text


def test_the_chart_has_the_tables_decimals(three):
    view = panel_views.errors(api.compare_panels(three))
    assert f"{0.25:.{view.chart.decimals}f}" == view.table.rows[0][1] == "0.250"


def test_an_item_without_texts_is_named_once(project, tmp_path):
    rows = [("segment", "system", "rater", "criterion", "value"), ("s001", "A", "R", "clarity", 4)]
    for name in ("experts", "crowd"):
        api.import_ratings(project, [write_csv(tmp_path / f"{name}.csv", rows)], panel=name)
    assert [item.place for item in api.panel_items(project)] == ["s001"]


def test_with_one_panel_the_page_says_how_to_add_another(stocked, open_window):
    user = open_window(stocked.path)
    user.click("Panels")
    assert "Once two have rated the same items" in user.text


@needs_public_data
def test_the_clarity_studys_figures(project):
    for name in ("trained", "experts", "crowd", "chatgpt"):
        api.import_ratings(project, [PUBLIC_DATA / "pisa" / f"{name}.csv"], panel=name)
    expected = json.loads((PUBLIC_DATA / "pisa" / "expected.json").read_text(encoding="utf-8"))
    for subset, panels in expected.items():
        found = api.compare_panels(project, criteria=[] if subset == "all" else subset.split(","))
        rows = {(row.panel, row.group or "total"): vars(row) for row in found.rows}
        for name, groups in panels.items():
            for group, figures in groups.items():
                own = {key: rows[name, group][key] for key in figures}
                assert own == pytest.approx(figures, abs=1e-6)
    assert "(always 5) has an error of 0.475" in pdf_text(project)


@needs_public_data
def test_gpt_4_against_three_people(tmp_path):
    keys, options = ("fluency", "semantics", "simplicity"), range(1, 6)
    scale = ", ".join(f'{{ code = "{n}", number = {n} }}' for n in options)
    grid = 'key = "s"\ntitle = "S"\n' + "".join(
        f'[[criteria]]\nkey = "{key}"\nlabel = "{key}"\nlevel = "ordinal"\noptions = [{scale}]\n'
        for key in keys
    )
    (tmp_path / "grid.toml").write_text(grid, encoding="utf-8")
    means = []
    with api.new_project(tmp_path / "s.vaglio", tmp_path / "grid.toml") as project:
        for name in ("humans", "gpt4"):
            api.import_ratings(
                project, [file := PUBLIC_DATA / "sottana" / f"{name}.csv"], panel=name
            )
            cells = {}
            for row in read_csv(file):
                cell = row["segment"], row["system"], row["criterion"]
                cells.setdefault(cell, []).append(int(row["value"]))
            means.append(np.array([np.mean(cells[cell]) for cell in sorted(cells)]))
        found = api.compare_panels(project)
    row = totals(found)["gpt4"]
    assert (row.items, row.mae) == (400, pytest.approx(abs(means[1] - means[0]).mean()))
    assert row.rho_low < row.rho == pytest.approx(spearmanr(*means).statistic)
    assert found.agreement[0].alpha == pytest.approx(0.4414620168253506)
