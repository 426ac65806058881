"""The manual's pictures, taken of the samples in a temporary folder.

python3 packaging/run.py test tests/screenshots.py      writes docs/images again

pytest runs this file only when it is named.
"""

import shutil
import tomllib
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageQt
from PySide6.QtWidgets import QApplication, QLabel

from support import copy, read_csv
from users import SMALL_SCREEN, Teacher
from vaglio import api
from vaglio.domain.answers import Origin
from vaglio.domain.bundled import SAMPLES
from vaglio.gui.coordinator.harmonising import HarmonisingView
from vaglio.report.wording import simulated_notice

IMAGES = Path(__file__).parents[1] / "docs" / "images"
NOTICES = SAMPLES / "clarity" / "texts"
CLASS = [f"Simulated {number:02}" for number in range(1, 19)]


@pytest.fixture
def shoot(tmp_path_factory):
    def save(window, name, *, simulated=True):
        for _ in range(3):  # A page lays itself out in several passes.
            QApplication.processEvents()
        shown = " ".join(each.text() for each in window.findChildren(QLabel) if each.isVisible())
        assert tmp_path_factory.getbasetemp().name not in shown
        assert (simulated_notice() in shown) == simulated
        picture = ImageQt.fromqpixmap(window.grab()).convert("RGB")
        IMAGES.mkdir(exist_ok=True)
        picture.quantize(64, Image.Quantize.MAXCOVERAGE, 3).save(
            IMAGES / f"{name}.png", optimize=True
        )

    return save


@pytest.fixture
def notices(project, tmp_path, monkeypatch):
    """The clarity sample's texts, not yet rated."""
    monkeypatch.chdir(tmp_path)
    api.import_corpus(project, NOTICES)
    return project


def simulate(file, items=None):
    """Around the sample's model-labelled levels."""
    levels = {
        (NOTICES / row["document"] / f"{row['system']}.txt").read_text("utf-8")[:60]: row
        for row in read_csv(NOTICES.with_name("levels.csv"))
    }
    session, random = api.RaterSession(file), Random(file.name)
    for task in session.tasks[:items]:
        for key in task.criteria:
            level = round(random.gauss(int(levels[task.output[:60]][key]), 0.7))
            session.answer(task.position, key, str(min(5, max(1, level))), origin=Origin.SIMULATED)
    session.save()
    return session


def test_rater(demo, open_file, shoot, tmp_path):
    rater = open_file(Path(shutil.copy(demo.blank, tmp_path))).start()
    rater.press("45544\r55434\r4")
    rater.settle()
    shoot(rater.window, "rater", simulated=False)


def test_document(legal_demo, open_file, shoot, tmp_path):
    lease = tomllib.loads((SAMPLES / "swiss-legal/documents/lease.toml").read_text("utf-8"))
    session = api.RaterSession(shutil.copy(legal_demo.blank, tmp_path))
    system, renderings = max(lease["renderings"].items(), key=lambda pair: len(pair[1]))
    text = "\n".join(segment["first"][system]["text"] for segment in lease["segments"])
    position = next(task.position for task in session.tasks if task.output == text)
    session.term(position, lease["term"], renderings)
    session.position = position
    session.save()
    shoot(open_file(session.path).start().window, "document", simulated=False)


def test_projector(notices, open_window, shoot):
    issue = api.start_round(notices, CLASS, "trial", calibration=True, documents=["tari"], seed="1")
    for issued in issue.files:
        simulate(issued.file)
    api.merge(notices, "trial")
    user = open_window(notices.path)
    user.click("Open the projector view")
    (view,) = user.visible(HarmonisingView)
    view.resize(*SMALL_SCREEN)
    shoot(view, "projector")


def test_board(notices, open_window, shoot):
    # The board leaves out the path of a folder that is named after a system.
    issue = api.start_round(notices, CLASS, "light-edit", groups=2, minutes=90, seed="1")
    for number, issued in enumerate(issue.files[:-2]):
        session = simulate(issued.file, 3 + number * 5 % 6)
        if number % 6 == 1:
            session.hand_in(issued.file.with_stem(f"{issued.rater} (handed in)"))
    api.mark_absent(notices, CLASS[-1])
    shoot(Teacher(open_window(notices.path)).board, "board")


def test_answers(notices, open_window, shoot):
    files = [each.file for each in api.start_round(notices, CLASS[:4], "returned", seed="1").files]
    for file, items in zip(files, (None, None, 9, 0), strict=True):
        simulate(file, items)
    copy(files[0], "Copy of my file.vrate")
    files[3].write_bytes(files[3].read_bytes()[:9000])
    user = open_window(notices.path)
    user.drop(Path("returned"))
    shoot(user.window, "answers")


def test_pseudonyms(legal_demo, open_window, shoot):
    user = open_window(legal_demo.project)
    user.window.project.show_page("corpus")
    tabs = user.window.project.corpus.tabs
    tabs.setCurrentIndex([tabs.tabText(n) for n in range(tabs.count())].index("Pseudonyms"))
    user.settle()
    user.click("Pseudonymise…")
    shoot(user.form, "pseudonyms", simulated=False)
    user.form.reject()


@pytest.mark.parametrize(("sample", "page"), [("demo", "agreement"), ("legal_demo", "results")])
def test_page(sample, page, open_window, shoot, request):
    user = open_window(request.getfixturevalue(sample).project)
    user.window.project.show_page(page)
    user.settle()
    shoot(user.window, page)
