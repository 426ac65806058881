"""The manual's examples run, and its links, limits and names of buttons are real."""

import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from catalogues import source_messages
from manual_reader import Reader, supply_files
from support import PASSPHRASE
from vaglio.cli.parser import build_parser
from vaglio.domain import limits

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)

TEXTS = [
    "vaglio new study.vaglio --grid clarity --lang it",
    "vaglio import corpus study.vaglio texts",
]
ISSUED = [*TEXTS, "vaglio round study.vaglio --raters Anna,Bruno,Carla --out files"]
MERGED = [*ISSUED, "vaglio merge study.vaglio returned"]
TWO_PANELS = [
    *TEXTS,
    "vaglio describe documents study.vaglio tari suolo lease loan --direction de-it",
    *MERGED[len(TEXTS) :],
    "vaglio close study.vaglio",
    "vaglio import ratings study.vaglio experts.csv --panel experts",
]
# What a page takes as done.
BEFORE = {
    **dict.fromkeys(("aids", "judge", "models", "ratings-import"), TEXTS),
    **dict.fromkeys(("paper", "returned-files"), ISSUED),
    "diagnostics": MERGED,
    **dict.fromkeys(("panels", "readability"), TWO_PANELS),
}


def examples(text):
    """Each Python script, and each command of Vaglio's own, with its language."""
    for language, block in BLOCK.findall(text):
        if language == "python":
            yield language, block
            continue
        block = re.sub(r"python3 packaging/run.py(?! test| models)", "vaglio", block)
        lines = block.replace("\\\n", "").splitlines()
        yield from (("sh", line) for line in lines if line.startswith("vaglio "))


@pytest.mark.parametrize(
    "page", [page for page, text in PAGES.items() if any(examples(text))], ids=lambda p: p.stem
)
def test_the_examples_run(page, stand_in, tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("VAGLIO_PASSPHRASE", PASSPHRASE)
    supply_files()
    reader = Reader(stand_in)
    for line in BEFORE.get(page.stem, []):
        reader.type(line)
    for language, example in examples(PAGES[page]):
        (reader.execute if language == "python" else reader.type)(example)
        for name in re.findall(r"[\w./]+\.pdf", example):
            assert Path(name).read_bytes().startswith(b"%PDF")


def readings(usage):
    """Every command that a usage line allows, with at most one of its [optional] parts."""
    if group := re.search(r"\(([^()]*)\)", usage):
        for choice in group[1].split(" | "):
            yield from readings(usage.replace(group[0], choice))
    elif part := re.search(r"\[((?:[^][]|\[[^][]*\])*)\]", usage):
        before, after = usage[: part.start()], usage[part.end() :]
        yield from readings(before + after)
        for choice in part[1].split(" | "):
            yield from readings(before + choice + re.sub(r"\[.*\]", "", after))
    elif word := re.search(r"\S+\|\S+", usage):
        for choice in word[0].split("|"):
            yield from readings(usage.replace(word[0], choice))
    else:
        yield usage


def test_every_command_in_the_reference_parses():
    values = {"N": "2", "ITEM": "1", "KIND": "markdown", "K": "person", "YYYY-MM-DD": "2026-03-02"}
    usages = re.findall(r"^\| `vaglio ([a-z].*?)` \|", PAGES[DOCS / "commands.md"], re.MULTILINE)
    parser = build_parser()
    assert len(usages) > 60
    for usage in usages:
        for line in readings(usage.replace("\\|", "|").replace("...", "")):
            try:
                parser.parse_args([values.get(word, word) for word in line.split()])
            except SystemExit:
                pytest.fail(line)


def anchors(text):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", BLOCK.sub("", PAGES[page])):
        name, _, anchor = unquote(link).partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def test_every_link_resolves():
    broken = [
        f"{page.name}: {target.name}#{anchor}"
        for page in PAGES
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(PAGES[target]))
    ]
    assert broken == []


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert {*DOCS.rglob("*.md")} <= {target for target, _ in links(ROOT / "README.md")}
    assert {*DOCS.rglob("*.png")} <= {target for page in PAGES for target, _ in links(page)}


def test_the_guides_name_only_real_buttons():
    messages = {key.strip("&:") for key in source_messages() if isinstance(key, str)}
    named = {
        name
        for guide in DOCS.glob("guides/*.md")
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(PAGES[guide].split()))
        for name in bold.split(" > ")
    }
    assert "Save the PDF…" in named
    assert named - messages == set()


def test_the_stated_limits_are_the_programs():
    rows = re.findall(r"\| ([\d,]+)( MB)?[a-z ]* \| `(\w+)` \|", PAGES[DOCS / "limits.md"])
    stated = {name: int(n.replace(",", "")) * (10**6 if mega else 1) for n, mega, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}
