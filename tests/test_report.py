import datetime

import pytest
from pypdf import PdfReader

from support import corpus_rows, numbers_of, project_with, rate
from vaglio import api


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_the_report_has_its_sections_in_order_with_bookmarks_that_lead_to_them(demo):
    reader = PdfReader(demo.report)
    entries = [entry for entry in reader.outline if not isinstance(entry, list)]
    names = [
        "Corpus",
        "Design",
        "Grid",
        "Agreement",
        "Rater",
        "Results",
        "Readability",
        "Panels",
        "Limits",
        "Signature",
    ]
    assert [entry.title.split()[1] for entry in entries[:10]] == names
    for entry in entries:
        page = reader.pages[reader.get_destination_page_number(entry)].extract_text()
        assert " ".join(entry.title.split()) in " ".join(page.split())
    assert all(name in reader.pages[0].extract_text() for name in names)


def test_every_page_is_numbered_and_labelled_with_embedded_fonts_and_no_bitmaps(demo):
    for number, page in enumerate(PdfReader(demo.report).pages, 1):
        footer = page.extract_text().splitlines()[0]
        assert footer.startswith("Simulated answers") and footer.endswith(f" {number}")
        assert all(
            "/FontFile2" in font["/FontDescriptor"] for font in page["/Resources"]["/Font"].values()
        )
        assert not page.images


def test_the_report_prints_the_figures_and_no_raters_name(demo):
    text = text_of(demo.report)
    with api.open_project(demo.project) as project:
        assert all(f"{row.alpha:.3f}" in text for row in api.agreement(project))
        assert all(f"{row.system} {row.value:.2f}" in text for row in api.results(project).means)
        assert api.list_rounds(project)[-1].closure_digest in text
    assert "Guest" not in text and "R14" in text


def test_one_project_and_date_give_the_same_bytes(demo, tmp_path):
    with api.open_project(demo.project) as project:
        for name in "ab":
            api.write_report(project, tmp_path / f"{name}.pdf", date=datetime.date(2027, 1, 1))
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()


def test_the_sample_is_as_described(demo):
    with api.open_project(demo.project) as project:
        raters, corpus = api.status(project), api.read_corpus(project)
    assert sorted(r.group for r in raters if r.answered) == ["A"] * 7 + ["B"] * 6
    assert sum(0 < r.answered < r.expected for r in raters) == 3
    assert api.RaterSession(demo.blank).unanswered == [5] * 8
    assert (len(corpus.segments), corpus.outputs) == (8, 16)
    assert all(1800 < len(segment.source) < 2200 for segment in corpus.segments.values())
    assert not api.build_demo(out=demo.project.parent).is_new


@pytest.mark.parametrize("name", ['<img src="x.png"/> & <b>', "{n} 100% " + "long" * 60])
def test_users_text_stays_text(tmp_path, name):
    with project_with(tmp_path, corpus_rows(3, [name, "中文"]), title=name) as project:
        (issued,) = api.start_round(project, ["Anna"], tmp_path).files
        api.merge(project, rate(issued.file, lambda task: 1 + sum(numbers_of(task))))
        api.close_round(project)
        (warning,) = api.write_report(project, tmp_path / "report.pdf")
    assert name.replace(" ", "") in text_of(tmp_path / "report.pdf").replace(" ", "")
    assert "中" in warning and "[U+4E2D]" in text_of(tmp_path / "report.pdf")


def test_the_report_says_what_happened_after_results_were_seen(stocked, files, tmp_path):
    api.merge(stocked, rate(files["Anna"], 3))
    api.close_round(stocked)
    api.results(stocked)
    api.merge(stocked, rate(files["Bruno"], 4))
    api.admit_late(stocked)
    api.write_report(stocked, tmp_path / "report.pdf")
    text = text_of(tmp_path / "report.pdf")
    assert "After results by system had been seen: 40 late answers admitted" in text
    assert "imulated" not in text


def test_a_gap_that_never_varies_is_not_reported_as_no_difference(stocked, files, tmp_path):
    api.merge(stocked, rate(files["Anna"], lambda task: 1 + 4 * numbers_of(task)[2]))
    api.close_round(stocked)
    api.write_report(stocked, tmp_path / "report.pdf")
    text = text_of(tmp_path / "report.pdf")
    assert "5 comparisons have no test" in text and "largest is 4.00" in text
    assert "significant at 5%" not in text
