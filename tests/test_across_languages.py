"""What is written in one language is read in another."""

import pytest

from test_crowd import built, responses
from test_judge import reply_to
from vaglio import api
from vaglio.actions.asking import sendings
from vaglio.actions.judging_by_hand import give_out
from vaglio.domain.i18n import Locale, set_interface
from vaglio.report.sending_views import sending_table


def test_a_judge_begun_in_german_is_finished_and_recorded_in_english(stocked):
    set_interface(Locale("de"))
    api.start_judge(stocked, "tiny", "", local=True)
    questions = give_out(stocked)
    assert "dieser computer" in sending_table(sendings(stocked)).rows[0][2].lower()
    set_interface(Locale("en"))
    api.record_replies(stocked, {each.task: reply_to(each.text) for each in questions})
    assert not give_out(stocked, again=True)
    assert sending_table(sendings(stocked)).rows[0][2] == "this computer, as the user states"


@pytest.mark.usefixtures("qapp")
def test_a_form_written_in_french_is_read_in_italian(stocked, tmp_path):
    set_interface(Locale("fr", True))
    (form,) = api.write_forms(stocked, tmp_path / "forms", groups=1).forms
    set_interface(Locale("it"))
    people = {str(n) * 24: lambda output: 2 + 2 * int(output[-1]) for n in range(2)}
    api.import_ratings(stocked, [responses(built(form.file), tmp_path / "a.csv", people)])
    api.close_round(stocked)
    means = {(row.system, row.value) for row in api.results(stocked).means}
    assert means == {("Quercia", 2), ("Betulla", 4)}
