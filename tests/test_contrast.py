"""WCAG 2 contrast, from the colours that the window and the charts really use."""

from itertools import pairwise, product

import pytest
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox

from vaglio.domain.bundled import RESOURCES
from vaglio.gui import theme
from vaglio.gui.widgets import Button, column, framed
from vaglio.report.drawing import Chart, Ink, Shares, ink_on, shade

TEXT, MARKS = 4.5, 3


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    r, g, b = (p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts)
    return 0.2126 * r + 0.7152 * g + 0.0722 * b


def contrast(*colours):
    dark, light = sorted(map(luminance, colours))
    return (light + 0.05) / (dark + 0.05)


def test_the_formula_gives_the_known_ratios():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK], ids=["light", "dark"])
def test_text_and_edges_stand_out_from_every_ground(colours):
    grounds = ["window", "card", "tint", "caution", "danger"]
    pairs = [(*pair, TEXT) for pair in product(["text", "muted", "accent"], grounds)]
    pairs += [("on_accent", "accent", TEXT), ("text", "marker", TEXT), ("accent", "rule", MARKS)]
    pairs += [("edge", ground, MARKS) for ground in grounds]
    named = colours._asdict()
    assert [(a, b) for a, b, least in pairs if contrast(named[a], named[b]) < least] == []


@pytest.mark.parametrize("switches", [0, 1], ids=["light", "dark"])
def test_controls_are_drawn_with_an_edge_that_shows(qtbot, themed, switches):
    controls = [Button("Save"), QLineEdit(), QPlainTextEdit(), QComboBox(), QSpinBox(), QCheckBox()]
    qtbot.addWidget(card := framed(column(*controls, margin=10)))
    for _ in range(switches):
        theme.toggle_dark()
    picture, ground = card.grab().toImage(), theme.colours().card
    for _ in range(switches):
        theme.toggle_dark()
    for control in controls:
        y = control.geometry().center().y()
        left = [picture.pixelColor(control.x() + x, y).name() for x in range(6)]
        assert max(contrast(pixel, ground) for pixel in left) >= MARKS, control
    for arrow in (RESOURCES / "arrows").iterdir():
        assert contrast(arrow.read_text().partition('stroke="')[2][:7], ground) >= MARKS


def test_charts_read_on_paper_and_in_grey():
    ink = Ink()
    assert min(contrast(each, "#ffffff") for each in (ink.text, ink.muted, ink.accent)) >= TEXT
    places = [None, *(n / 100 for n in range(-100, 101))]
    assert min(contrast(shade(place), ink_on(place)) for place in places) >= TEXT
    for paler, darker in pairwise(map(shade, [None, -1, -0.5, 0, 0.5, 1])):
        assert luminance(paler) > luminance(darker) and contrast(paler, darker) > 1.25


def test_a_distribution_is_put_into_words():
    bar = Shares("Quercia", [("1", 1, -1), ("2", 0, 0), ("3", 3, 1)])
    assert Chart([("Clarity", [bar])]).in_words() == "Clarity\nQuercia; 1: 25%; 3: 75%"
