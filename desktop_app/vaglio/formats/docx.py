"""A Word document's paragraphs and notes, as they read with every tracked change accepted."""

from vaglio.domain.i18n import later, tr
from vaglio.formats.archive import Archive
from vaglio.formats.documents import Cell, Document, Row
from vaglio.formats.docx_numbers import Numbering
from vaglio.formats.docx_styles import Styles, in_script, is_on, script_of, setting, value_of
from vaglio.formats.safe_xml import Element, attribute, name_of, one_line

_CHARACTERS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "\u2011"}
_UNREAD = {"pPr", "rPr", "sdtPr", "tblPr", "trPr", "tcPr", "sectPr", "rt"}
_REMOVED = {"del", "moveFrom"}
_MOST_COLUMNS = 63  # In Word.

_TRACKED = later("{file}: tracked changes are read as accepted.")
_STRUCK = later("{file}: struck-through text is left out.")
_HIDDEN = later("{file}: hidden text is left out.")
_LEFT_OUT = {
    "oMath": later("{file}: equations are left out."),
    "sym": later("{file}: characters from symbol fonts are left out."),
    "altChunk": later("{file}: an embedded part is left out. Save the file in Word to include it."),
}


def read_docx(file: str, content: bytes) -> Document:
    """Notes come in order of reference."""
    archive = Archive(file, content)
    main = archive.linked("")["officeDocument"]
    parts = archive.linked(main)
    styles = Styles(archive.tree(parts["styles"]).findall("{*}style") if "styles" in parts else ())
    lists = archive.tree(parts["numbering"]) if "numbering" in parts else None
    reader = _Reader(styles, Numbering(lists, styles))
    paragraphs = reader.paragraphs_of(archive.tree(main))
    labels, tables = dict(reader.labels), list(reader.tables)
    references = list(reader.references)
    notes = {
        (kind, attribute(note, "id")): note
        for kind in {kind for kind, _ in references}
        for note in archive.tree(parts[f"{kind}s"])
    }
    texts = (" ".join(reader.paragraphs_of(notes[reference])) for reference in references)
    footnotes = list(filter(None, texts))
    warnings = [tr(wording, file=file) for wording in reader.warnings]
    return Document(paragraphs, footnotes, warnings, labels, tables)


class _Reader:
    def __init__(self, styles: Styles, numbering: Numbering) -> None:
        self._styles, self._numbering = styles, numbering
        self._label = self._last_label = ""
        self._depth, self._follows_script = 0, False
        self.labels: dict[int, str] = {}
        self.tables: list[list[Row]] = []
        self._paragraphs: list[str] = []
        self._pieces: list[str] = []
        self._boxes: list[Element] = []
        self.references: dict[tuple[str, str], None] = {}
        self.warnings: dict[str, None] = {}

    def paragraphs_of(self, container: Element) -> list[str]:
        self._read(container)
        self._end_paragraph()
        found, self._paragraphs = self._paragraphs, []
        return found

    def _end_paragraph(self) -> None:
        """A text box follows the paragraph that it is anchored in."""
        if text := one_line("".join(self._pieces)):
            if self._label:
                self.labels[len(self._paragraphs)] = self._label
            self._paragraphs.append(text)
        boxes, self._pieces, self._boxes, self._label = self._boxes, [], [], ""
        for box in boxes:
            self._read(box)
            self._end_paragraph()

    def _read(self, parent: Element) -> None:
        for element in parent:
            name = name_of(element)
            if name == "t":
                self._pieces.append(element.text or "")
            elif name == "r":
                self._read_run(element)
            elif name in _CHARACTERS:
                self._pieces.append(_CHARACTERS[name])
            elif name not in _UNREAD:
                self._read_structure(name, element)

    def _read_run(self, run: Element) -> None:
        layers, start = self._styles.layers(run.find("{*}rPr"), "r"), len(self._pieces)
        for mark, warning in (("vanish", _HIDDEN), ("strike", _STRUCK), ("dstrike", _STRUCK)):
            if layers and is_on(setting(layers, mark)):
                self.warnings[warning] = None
                return
        self._read(run)
        if text := "".join(self._pieces[start:]):
            script = script_of(layers, text) if layers else ""
            # A raised “bis” must not run into the word or number after it.
            gap = " " * (self._follows_script and not script and text[0].isalnum())
            self._pieces[start:] = [in_script(text, script) if script else gap + text]
            self._follows_script = script == "superscript" and text[-1].isalpha()

    def _read_structure(self, name: str, element: Element) -> None:
        if name == "p":
            self._read_paragraph(element)
        elif name in _LEFT_OUT:
            self.warnings[_LEFT_OUT[name]] = None
        elif name in _REMOVED or _is_deleted_from_table(name, element):
            self.warnings[_TRACKED] = None
        elif name in ("footnoteReference", "endnoteReference"):
            self.references[name.removesuffix("Reference"), attribute(element, "id")] = None
        elif name == "txbxContent":
            self._boxes.append(element)
        elif name == "AlternateContent":
            # Each alternative holds the same content.
            for alternative in list(element)[:1]:
                self._read(alternative)
        elif name == "tbl":
            self._depth += 1
            if self._depth == 1:
                self.tables.append([])
            self._read(element)
            self._depth -= 1
        elif name == "tr" and self._depth == 1:
            self.tables[-1].append(_blanks(value_of(element.find("{*}trPr"), "gridBefore")))
            self._read(element)
        elif name == "tc":
            self._read_cell(element)
        else:
            if name in ("ins", "moveTo"):
                self.warnings[_TRACKED] = None
            self._read(element)

    def _read_cell(self, cell: Element) -> None:
        self._end_paragraph()
        start, merge = len(self._paragraphs), cell.find("{*}tcPr/{*}vMerge")
        self._last_label = ""
        is_own = merge is None or attribute(merge, "val") == "restart"
        if is_own:
            self._read(cell)
            self._end_paragraph()
        if self._depth == 1 and (rows := self.tables[-1]):
            place = len(rows[-1])
            above = rows[-2][place : place + 1] if len(rows) > 1 and not is_own else []
            own = Cell(range(start, len(self._paragraphs)), self._last_label)
            rows[-1].append(above[0] if above else own)
            rows[-1] += _blanks(value_of(cell.find("{*}tcPr"), "gridSpan"))[1:]

    def _read_paragraph(self, paragraph: Element) -> None:
        self._read(paragraph)
        properties = paragraph.find("{*}pPr")
        # Deleting a paragraph's mark joins it to the next.
        if _REMOVED.intersection(map(name_of, paragraph.iterfind("{*}pPr/{*}rPr/*"))):
            self.warnings[_TRACKED] = None
            return
        self._label = self._last_label = self._numbering.next_label(properties)
        self._end_paragraph()


def _blanks(count: str) -> Row:
    return [Cell()] * min(int(count or 0), _MOST_COLUMNS)


def _is_deleted_from_table(name: str, element: Element) -> bool:
    mark = {"tr": "{*}trPr/{*}del", "tc": "{*}tcPr/{*}cellDel"}.get(name)
    return mark is not None and element.find(mark) is not None
