"""Files of running text: what each is, the direction that their names give, and their numbers."""

import os
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vaglio.domain import errors
from vaglio.domain.corpus import Corpus
from vaglio.domain.i18n import tr, trn
from vaglio.domain.importing import ImportOptions, Placement, Understanding, typed_label
from vaglio.domain.names import first_few, tidy
from vaglio.formats.documents import Document
from vaglio.formats.file_kinds import refusal
from vaglio.formats.file_names import stem_of
from vaglio.formats.languages import untagged
from vaglio.formats.placing import Placing, languages_of


class Text(NamedTuple):
    """Paragraphs or, if the files are line-aligned, lines."""

    file: str
    placement: Placement
    parts: list[str]


def place_files(
    paths: Sequence[Path], known: Corpus, options: ImportOptions, told: Understanding
) -> dict[str, Path]:
    """Into `told`. Returns the paths by the names that they have there."""
    if strays := [path for path in paths if path.drive.lower() != paths[0].drive.lower()]:
        message = tr("The files are on different drives. Copy them into one folder.")
        raise refusal(strays[0].name, message)
    root = Path(os.path.commonpath([path.parent for path in paths]))
    files = {path.relative_to(root).as_posix(): path for path in paths}
    placing = Placing(list(files), root.name, known.documents(), options.originals, options.system)
    for file, guessed in placing.placements.items():
        told.placements[file] = Placement(*map(tidy, options.placements.get(file, guessed)))
    tags = [untagged(stem_of(file)).language.upper() for file in files]
    if len(files) > 1:
        tops = [PurePosixPath(file).parts[0] for file in files]
        told.holders += dict.fromkeys(filter(None, [*tags, root.name, *tops]))
    for versions in placing.undecided:
        if not options.placements.keys() & versions:
            message = tr(
                "Only the language tells {files} apart. Under Originals, or with --originals, "
                "choose the language, file or folder of the originals; or “{folder}” if all are.",
                files=first_few(versions, 3),
                folder=root.name,
            )
            told.findings.append(errors.Finding(root.name, message))
    names = Counter(path.name for path in paths)
    has_outputs = any(each.system for each in told.placements.values())
    if len(names) < len(paths) and not (has_outputs or options.originals):
        wording = tr(
            "All files are read as originals, though several are called {name}. If some are "
            "outputs, choose the originals’ folder under Originals, or with --originals.",
            name=names.most_common(1)[0][0],
        )
        told.warnings.append(wording)
    return files


def directions(told: Understanding) -> dict[str, dict[str, str]]:
    """The facets of those documents whose files' names give both languages."""
    sources, targets = dict[str, str](), dict[str, set[str]]()
    for file, (document, system) in told.placements.items():
        languages = languages_of(file, document if system else "")
        if system and languages:
            targets.setdefault(document, set()).add(languages[-1])
        if len(languages) > bool(system):
            sources[document] = languages[0]
    if mixed := [document for document, found in targets.items() if len(found) > 1]:
        wording = tr(
            "The outputs for {documents} are named for different languages, but a document has one "
            "direction. Import each language with a copy of the original under another name.",
            documents=first_few(mixed, 3),
        )
        told.warnings.append(wording)
    return {
        document: {"source_lang": sources[document], "target_lang": min(found)}
        for document, found in targets.items()
        if len(found) == 1 and sources.get(document, min(found)) not in found
    }


def texts_of(
    read: Mapping[str, Document], known: Corpus, options: ImportOptions, told: Understanding
) -> list[Text]:
    numbered = _numbered(read, known, told) if options.numbers is None else set()
    texts, left_out = [], []
    for file, document in read.items():
        placement = told.placements[file]
        has_numbers = options.numbers or placement.document in numbered
        parts = document.numbered() if has_numbers else document.paragraphs
        texts.append(
            Text(file, placement, parts + document.footnotes if options.footnotes else parts)
        )
        told.footnotes += len(document.footnotes)
        told.numbers += len(document.labels)
        if document.labels and not has_numbers:
            left_out.append(file)
    if numbered:
        wording = tr(
            "Word’s automatic numbers are added to {documents}, as other texts there have them "
            "typed. Left out, they would betray a system.",
            documents=first_few(sorted(numbered), 3),
        )
        told.warnings.append(wording)
    if left_out:
        wording = tr(
            "{files}: automatic numbers and bullets are left out. Add them under Numbers, or with "
            "--numbers.",
            files=first_few(left_out, 3),
        )
        told.warnings.append(wording)
    if told.footnotes and not options.footnotes:
        told.warnings.append(
            trn("{n} footnote is left out.", "{n} footnotes are left out.", told.footnotes)
        )
    return texts


def _numbered(read: Mapping[str, Document], known: Corpus, told: Understanding) -> set[str]:
    """Documents in which one text has typed what Word numbers in another."""
    typed: dict[str, Counter[str]] = {}
    for file, document in read.items():
        name = told.placements[file].document
        typed[name] = typed.get(name, Counter()) | _labels_in(document.paragraphs)
    # What the project has already stays as it is, and the others follow it.
    for name, keys in known.documents().items():
        if name in typed:
            sources = "\n".join(known.segments[key].source for key in keys)
            typed[name] = _labels_in(sources.split("\n"))
    numbered = set()
    for file, document in read.items():
        name = told.placements[file].document
        automatic = _labels_in(f"{label} …" for label in document.labels.values())
        if automatic and automatic & (typed[name] - _labels_in(document.paragraphs)):
            numbered.add(name)
    return numbered


def _labels_in(paragraphs: Iterable[str]) -> Counter[str]:
    return Counter(filter(None, map(typed_label, paragraphs)))
