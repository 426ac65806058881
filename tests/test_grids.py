import re
from pathlib import Path

import pytest

from support import KEYS, PASS_FAIL_GRID
from vaglio import api
from vaglio.domain import errors
from vaglio.domain.grid import Grid
from vaglio.formats.grid_toml import parse_grid, read_grid_source


@pytest.mark.parametrize("language", ["it", "en"])
def test_the_clarity_grid_is_complete(language):
    grid = parse_grid(read_grid_source("clarity"), language)
    assert tuple(criterion.key for criterion in grid.criteria) == KEYS
    assert len({o.description for c in grid.criteria for o in c.options} - {""}) == 25
    assert all(
        c.codes == list("12345") and c.level == "ordinal" and c.guidance for c in grid.criteria
    )
    shares = [re.findall(r"\d\d", o.description) for o in grid.criterion("retention").options]
    assert shares == [["75"], ["50", "75"], ["25", "50"], ["25"], []]
    assert Grid.from_json(grid.to_json()) == grid


def test_the_manuals_example_is_a_grid():
    manual = (Path(__file__).parents[1] / "docs" / "grids.md").read_text(encoding="utf-8")
    assert parse_grid(re.search(r"```toml\n(.*?)```", manual, re.S)[1]).criteria


def test_worded_options_get_digit_keys():
    grid = parse_grid(PASS_FAIL_GRID)
    assert [criterion.digits for criterion in grid.criteria] == [list("1234")] * 2 + [list("12")]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ('title = "Review"', "title = Review", "not valid TOML"),
        ('title = "Review"', 'titel = "Review"', "“titel” is not a field"),
        ('level = "ordinal"', "", "criteria 2: “level” is missing"),
        ('level = "ordinal"', 'level = "likert"', "no level “likert”"),
        ('key = "style"', 'key = "numbers"', "used twice"),
        ('key = "style"', 'key = "comment"', "reserved"),
        ("number = 2", "number = 7", "in the order of their numbers"),
        ("number = 2", "number = nan", "cannot be nan"),
        (", number = 2", "", "Give every option a number"),
        ('outcome = "pass" },', 'outcome = "pass", severity = "to_correct" },', "has a severity"),
        ('label = "Style"', 'label.it = "Stile"', "“label.en” is missing"),
    ],
)
def test_a_faulty_grid_is_refused_with_its_cause(right, wrong, cause):
    with pytest.raises(errors.BadInput, match=cause):
        parse_grid(PASS_FAIL_GRID.replace(right, wrong, 1))


@pytest.mark.parametrize("language", ["it", "de", "fr", "en"])
def test_the_legal_grid(tmp_path, language):
    with api.new_project(tmp_path / "legal.vaglio", "swiss-legal", language=language) as project:
        grid = api.project_grid(project)
    severities = {
        c.key: {o.code: o.severity for o in c.options if o.code not in ("pass", "na")}
        for c in grid.criteria
    }
    grave = {"fail": "disqualifying"}
    assert severities == {
        "reference": grave,
        "terminology": {"fail": "to_correct"},
        "authorities": grave,
        **dict.fromkeys(["numbers", "integrity"], grave | {"minor": "to_correct"}),
        "consistency": {"fail": None},
    }
    assert all(c.codes[:3] == ["pass", "fail", "na"] for c in grid.criteria)
    assert all(option.description for c in grid.criteria for option in c.options)
    assert grid.keys_in("document") == ("consistency",)
