import json
import shutil

import pytest

from format_fixtures import FIXTURES, KINDS, as_json, project_content, rater_content
from vaglio import api
from vaglio.store.project.schema import PROJECT_FILE
from vaglio.store.rater_file import RATER_FILE

VERSIONS = range(1, max(PROJECT_FILE.version, RATER_FILE.version) + 1)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("version", VERSIONS)
def test_the_files_of_every_format_open_whole_and_can_be_worked_on(version, kind, tmp_path):
    folder = shutil.copytree(FIXTURES / f"format-{version}" / kind, tmp_path / kind)
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for name in ("study.vaglio", "Anna.vrate"):
        assert (folder / name).read_bytes().startswith(b"SQLite") == (kind == "plain")

    session = api.RaterSession(folder / "Anna.vrate", expected["passphrase"])
    assert as_json(rater_content(session)) == expected["rater"]
    session.answer(2, "numbers", "minor")
    session.save()

    with api.open_project(folder / "study.vaglio", KINDS[kind]) as project:
        assert as_json(project_content(project)) == expected["project"]
        (merged,) = api.merge(project, folder / "Anna.vrate")
        assert (merged.refused, merged.late) == (None, 2)
        (again,) = api.reissue(project, "Bruno", tmp_path / "again", round=2).files
        assert api.RaterSession(again.file, again.passphrase).response(0).options
        api.write_report(project, tmp_path / "report.pdf")
