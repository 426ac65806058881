import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from support import corpus_rows, project_with
from users import SMALL_SCREEN
from vaglio import api
from vaglio.domain.training import Reference
from vaglio.store.project import training
from vaglio.store.rater_checks import are_sound_contexts

Key = Qt.Key
SCORE = """
key = "quality"
title = "Quality"
[[criteria]]
key = "quality"
label = "Quality"
level = "interval"
range = [0, 100]
tolerance = 10
"""


def practice_file(project, agreed):
    """Two items, each with these references."""
    folder = project.path.parent
    api.start_round(project, ["Anna"], folder / "calibration", calibration=True, originals=1)
    round = api.list_rounds(project)[-1]
    with project.transaction():
        for item in (0, 1):
            for key, reference in agreed.items():
                training.save_agreed(project, round, item, key, Reference(*reference))
    return api.start_round(project, ["Anna"], folder / "practice", practice=True).files[0].file


def words(rater):
    return " ".join(each.text() for each in rater.window.findChildren(QLabel) if each.isVisible())


def test_feedback_follows_each_answer_and_the_tally_counts_first_ones(open_file, stocked):
    agreed = {"accuracy": ("4", "A <b>date</b> is lost."), "clarity": ("2", "Too dense. " * 300)}
    rater = open_file(practice_file(stocked, agreed))
    assert "This is practice" in words(rater)
    rater.start()
    assert "Reference:" not in words(rater) and "date" not in words(rater)
    rater.press("3")
    assert "Accuracy: differs from the reference. Yours: 3. Reference: 4" in words(rater)
    assert "A <b>date</b> is lost." in words(rater) and rater.task.focus == "clarity"
    assert not any(button.is_reference for button in rater.task.grid.rows["clarity"].buttons)
    rater.press("2")
    rater.settle()
    assert "Clarity: matches" in words(rater)
    assert rater.window.size().toTuple() == SMALL_SCREEN
    rater.press(Key.Key_Up, "4", Key.Key_Return)
    assert rater.position == 1 and "Reference:" not in words(rater)
    rater.press("42", Key.Key_Return)
    assert "reference: 3 of 4.\nAccuracy 1 of 2 · Clarity 2 of 2" in words(rater)


def test_a_score_within_tolerance_matches_and_enter_does_not_skip_it(open_file, tmp_path):
    with project_with(tmp_path, corpus_rows(2), SCORE) as project:
        rater = open_file(practice_file(project, {"quality": ("15",)})).start()
    rater.press("5", Key.Key_Return)
    assert rater.position == 0 and "close enough" in words(rater)
    rater.press(Key.Key_Return, "26")
    assert "differs" in words(rater)


def test_passing_the_rest_shows_what_differs(open_file, legal):
    agreed = {"reference": ("fail", "Wrong article."), "numbers": ("pass",)}
    rater = open_file(practice_file(legal, agreed)).start()
    rater.press("a")
    assert "Wrong article." in words(rater)


@pytest.mark.parametrize(
    ("context", "is_sound"),
    [
        ({"reference": {"accuracy": "4"}, "reasons": {"accuracy": "Why"}}, True),
        ({"reference": {"accuracy": "9"}}, False),
        ({"reasons": {"accuracy": "Why"}}, False),
    ],
)
def test_a_reference_must_be_an_option(project, context, is_sound):
    assert are_sound_contexts([json.dumps(context)], api.project_grid(project)) == is_sound
