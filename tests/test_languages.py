import datetime
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from babel import dates, numbers
from pypdf import PdfReader

import catalogues
from vaglio import api
from vaglio.actions.copying import copied_cell
from vaglio.domain import i18n
from vaglio.domain.i18n import Locale, day, figure, speaking, tr, trn
from vaglio.report import wording

OTHERS = ("it", "de", "fr")


@pytest.fixture(scope="module")
def messages():
    return catalogues.source_messages()


@pytest.mark.parametrize("language", OTHERS)
def test_every_message_is_translated_with_its_placeholders_and_compiled(language, messages):
    catalogue = catalogues.load(language)
    assert list(catalogues.faults(catalogue, messages)) == []
    assert len(catalogue) == len(messages)
    assert catalogues.mo_file(language).read_bytes() == catalogues.compiled(catalogue)


def test_a_missing_or_unfit_translation_is_found():
    catalogue = catalogues.Catalog("de")
    catalogue.add("Wrote {path}.", "{pfad} geschrieben.")
    catalogue.add(("{n} item", "{n} items"), ("ein Item", ""))
    wanted = dict.fromkeys(["Wrote {path}.", ("{n} item", "{n} items"), "Close"], ())
    found = [fault.split(": ")[1] for fault in catalogues.faults(catalogue, wanted)]
    assert found == ["other placeholders", "untranslated", "untranslated"]


@pytest.mark.parametrize("tag", ["it_IT", "de_DE", "fr_FR", "it_CH", "de_CH", "fr_CH"])
def test_figures_and_dates_are_written_as_the_unicode_locale_data_has_them(tag):
    def plain(text):  # The bundled font has one width of unbreakable space.
        return text.replace("\u202f", "\xa0").replace("'", "’")

    i18n.set_interface(Locale.of(tag))
    expected = f"12{numbers.get_group_symbol(tag)}345{numbers.get_decimal_symbol(tag)}6"
    assert figure(12345.6, ",.1f") == plain(expected)
    assert figure(0.25, ".0%") == plain(numbers.format_percent(0.25, locale=tag))
    date = datetime.date(2026, 11, 23)
    assert day(date)[:6] == dates.format_date(date, "short", tag)[:6]
    assert day("2026-11-23T10:00:00Z") == day(date) and day(date).endswith("2026")


def test_messages_localise_their_figures_and_leave_users_text_alone():
    with speaking("de"):
        found = tr("{name} {n:,} {share:.1%} {row}", name="a,b.{c}", n=12345, share=0.5, row=2024)
        assert found == "a,b.{c} 12.345 50,0\xa0% 2024"
        assert wording.number(-1234.5) == "−1.234,50" and wording.p_value(0) == "<0,001"
    with speaking("fr"):
        assert [trn("one {n}", "many {n}", n) for n in (1, 1200)] == ["one 1", "many 1\xa0200"]
        assert trn("{n} item", "{n} items", 0) == trn("{n} item", "{n} items", 1).replace("1", "0")


def test_switzerland_writes_no_sharp_s_in_vaglios_own_words():
    i18n.set_interface(Locale.of("de_CH.UTF-8"))
    assert tr("groß {name}", name="Weiß") == "gross Weiß"


def test_a_job_in_another_language_leaves_other_threads_alone():
    i18n.set_interface(Locale("it"))
    with speaking("de"), ThreadPoolExecutor(1) as pool:
        assert (tr("Cancel"), pool.submit(tr, "Cancel").result()) == ("Abbrechen", "Annulla")


@pytest.mark.parametrize(
    ("environment", "usage"),
    [
        ({"LANG": "de_CH.UTF-8"}, "de"),
        ({"LANG": "de_DE.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "es_ES.UTF-8", "LANGUAGE": "es:fr"}, "fr"),
        ({"LANG": "ja_JP.UTF-8"}, "en"),
        ({"LANG": "fr_FR.UTF-8", "VAGLIO_LANG": "it"}, "it"),
    ],
)
def test_commands_follow_the_system_down_to_their_usage_errors(environment, usage):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("LANG", "LC_", "VAGLIO"))}
    command = [sys.executable, "-m", "vaglio", "status"]
    environment = kept | environment | {"PYTHONUTF8": "1"}
    said = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8").stderr
    with speaking(usage):
        assert said.startswith(tr("usage: "))
        assert tr("the following arguments are required: %s") % "PROJECT" in said


@pytest.mark.parametrize("language", OTHERS)
def test_a_report_has_no_english_sentence_and_the_same_figures(
    language, demo, legal_demo, messages, tmp_path
):
    english = [key for key in messages if isinstance(key, str) and len(key.split()) > 4]
    for sample in (demo, legal_demo):
        with api.open_project(copy(sample.project, tmp_path)) as project:
            assert api.write_report(project, tmp_path / "r.pdf", language=language) == []
            alpha, title = api.agreement(project)[0].alpha, project.title
        reader = PdfReader(tmp_path / "r.pdf")
        text = " ".join(" ".join(page.extract_text() for page in reader.pages).split())
        assert [message for message in english if message in text.replace(title, "")] == []
        assert f"{alpha:.2f}".replace(".", ",") in text
        assert reader.trailer["/Root"]["/Lang"] == language


def copy(project, folder):
    (folder / project.name).write_bytes(project.read_bytes())
    return folder / project.name


def test_what_programs_read_is_the_same_in_every_language(vaglio, demo, tmp_path):
    def outcome():
        vaglio(f"export {project.name} results --out results.csv")
        vaglio(f"export {project.name} answers --out answers.csv")
        tables = [(tmp_path / f"{name}.csv").read_bytes() for name in ("results", "answers")]
        return tables, [vaglio(f"{each} {project.name} --json") for each in commands]

    project, commands = copy(demo.project, tmp_path), ("agreement", "results", "status", "raters")
    english = outcome()
    i18n.set_interface(Locale("de"))
    assert outcome() == english


@pytest.mark.parametrize(
    ("tag", "copied"),
    [("de", "-1234,50"), ("it", "-1234,50"), ("fr", "-1234,50"), ("de_CH", "-1234.50")],
)
def test_a_copied_figure_keeps_its_value_for_a_local_spreadsheet(tag, copied):
    i18n.set_interface(Locale.of(tag))
    assert copied_cell(wording.number(-1234.5), True) == copied
    assert copied_cell(wording.percent(0.25), True) == "25%"
