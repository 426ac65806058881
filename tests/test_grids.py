import re
import tomllib
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from support import KEYS, PASS_FAIL_GRID
from test_scores import SCORES
from vaglio.actions import projects
from vaglio.domain import errors
from vaglio.domain.grid import Grid
from vaglio.domain.i18n import LANGUAGES
from vaglio.formats.grid_toml import built_in_grids, grid_source, parse_grid, read_grid_source
from vaglio.gui.coordinator.grid_editor import preview

WORDED = {
    *("title", "credit", "source_label", "output_label", "instructions", "reminder", "label"),
    *("question", "guidance", "marking", "description", "source", "output", "note"),
}


def tables_in(value):
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else []
    return [value] * isinstance(value, dict) + [t for each in inner for t in tables_in(each)]


@pytest.mark.parametrize("name", built_in_grids())
def test_no_built_in_grid_falls_back_to_another_language(name):
    content = tomllib.loads(read_grid_source(name))
    assert set(content["languages"]) == set(LANGUAGES)
    assert {"source_label", "output_label"} <= content.keys()
    for field, texts in (pair for table in tables_in(content) for pair in table.items()):
        if field not in WORDED:
            continue
        assert isinstance(texts, dict) and set(texts) == set(LANGUAGES), texts
        paragraphs = [text if isinstance(text, list) else [text] for text in texts.values()]
        for versions in zip(*paragraphs, strict=True):
            assert all(versions)
            # Languages can share a single word, and the original of a translated example.
            if field != "source":
                phrases = [text for text in versions if " " in text and text != "Non conforme"]
                assert len(set(phrases)) == len(phrases), versions


@pytest.mark.parametrize("language", LANGUAGES)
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
    grid = parse_grid("".join(re.findall(r"```toml\n(.*?)```", manual, re.S)))
    assert [criterion.key for criterion in grid.criteria] == ["fluency", "omissions", "meaning"]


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
        ('label = "Style"', 'label = " "', "“label” is missing"),
        ('label = "Style"', 'label.it = "Stile"', "“label.en” is missing"),
    ],
)
def test_a_faulty_grid_is_refused_with_its_cause(right, wrong, cause):
    with pytest.raises(errors.BadInput, match=cause):
        parse_grid(PASS_FAIL_GRID.replace(right, wrong, 1))


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_legal_grid(language):
    grid = parse_grid(read_grid_source("swiss-legal"), language)
    assert grid.confidential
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


def test_the_blank_grid_is_listed_last():
    assert list(projects.built_in_grids()) == ["clarity", "swiss-legal", "blank"]


WORDS = ["", " ", "na", "fail", "pass", "ratio", "nominal", "document", "1", "٣", "a\r\nb", "<b>"]
FIELDS = ["range", "anchors", "number", "outcome", "level", "scope", "label", "code", "languages"]
VALUES = st.recursive(
    st.sampled_from(WORDS) | st.integers(-1, 101) | st.floats() | st.booleans() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("en"), inner),
    max_leaves=2,
)


@st.composite
def mutated_grids(draw):
    content = tomllib.loads(draw(st.sampled_from([PASS_FAIL_GRID, SCORES])))
    for _ in range(draw(st.integers(1, 2))):
        table = draw(st.sampled_from(tables_in(content)))
        name = draw(st.sampled_from([*table, "label", "description", *FIELDS]))
        if table.pop(name, None) is None or draw(st.booleans()):
            table[name] = draw(VALUES)
    return tomli_w.dumps(content)


@given(mutated_grids())
def test_a_mutated_grid_is_refused_or_works(themed, source):
    try:
        grid = parse_grid(source)
    except errors.VaglioError as error:
        assert str(error)
        return
    assert parse_grid(grid_source(grid)) == Grid.from_json(grid.to_json()) == grid
    screen = preview.Preview([("One", "Two")], shows_changes=False)
    for tab in (preview.ITEM, preview.INSTRUCTIONS):
        screen.show_grid(grid, 0, [], tab)
        assert not screen.grab().isNull()
