import json
import os

import pytest
from hypothesis import HealthCheck, settings
from PySide6.QtCore import QSettings

from screens import build_studies
from stand_in import StandIn
from support import PASSPHRASE, corpus_rows, legal_rows, project_with, write_csv
from users import Coordinator, Rater
from vaglio import api
from vaglio.cli.run import run
from vaglio.domain import i18n
from vaglio.gui import ask, theme

os.environ.update(QT_QPA_PLATFORM="offscreen", VAGLIO_LANG="en")
i18n.set_interface(i18n.Locale("en"))

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=40, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("VAGLIO_PASSPHRASE", "VAGLIO_API_KEY"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def english_again():
    yield
    i18n.set_interface(i18n.Locale("en"))


@pytest.fixture
def stand_in():
    server = StandIn()
    yield server
    server.close()


@pytest.fixture
def project(tmp_path):
    with api.new_project(tmp_path / "study.vaglio", "clarity") as opened:
        yield opened


@pytest.fixture
def stocked(project, tmp_path):
    """Four originals, each rewritten by two systems."""
    api.import_corpus(project, write_csv(tmp_path / "corpus.csv", corpus_rows(4)))
    return project


@pytest.fixture
def files(stocked, tmp_path):
    """By rater. Everyone has all eight items."""
    issue = api.start_round(stocked, ["Anna", "Bruno", "Carla"], tmp_path / "out", seed="fixed")
    return {issued.rater: issued.file for issued in issue.files}


@pytest.fixture
def legal(tmp_path):
    """Two documents of three segments in each direction, translated by two systems."""
    with project_with(tmp_path, legal_rows(), "swiss-legal") as opened:
        yield opened


@pytest.fixture
def sealed(tmp_path):
    """As `legal`, but encrypted."""
    settings = {"encrypt": None, "passphrase": PASSPHRASE}
    with project_with(tmp_path, legal_rows(), "swiss-legal", **settings) as opened:
        yield opened


@pytest.fixture(scope="session")
def legal_demo(tmp_path_factory):
    return api.build_demo("swiss-legal", tmp_path_factory.mktemp("legal"))


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """Shared by all tests, which must not change it."""
    return api.build_demo(out=tmp_path_factory.mktemp("demo"))


@pytest.fixture(scope="session")
def studies(tmp_path_factory, demo, legal_demo):
    """What `screens.tour` opens."""
    return build_studies(tmp_path_factory.mktemp("studies"), demo.project, legal_demo.project)


@pytest.fixture(scope="session")
def _installed_theme(qapp, tmp_path_factory):
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    theme.install(qapp)


@pytest.fixture
def themed(_installed_theme):
    """The product's fonts and look, with settings that are nobody's own."""
    theme.settings().clear()


@pytest.fixture
def open_window(qtbot, themed, monkeypatch):
    monkeypatch.setattr(ask, "confirm", lambda *question: True)
    opened = []
    yield lambda path=None: opened.append(Coordinator(qtbot, path)) or opened[-1]
    for user in opened:
        user.window.close()


@pytest.fixture
def open_file(qtbot, themed, monkeypatch):
    opened = []
    monkeypatch.setattr(ask, "tell", lambda *message: None)
    yield lambda path: opened.append(Rater(qtbot, path)) or opened[-1]
    monkeypatch.setattr(ask, "choose", lambda *question: 1)
    for rater in opened:
        rater.window.close()


@pytest.fixture
def vaglio(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(line, code=0):
        assert run(line.split()) == code
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in line else printed.out + printed.err

    return command
