"""Bring the translations in resources/locale into line with the source, and compile them.

python packaging/catalogues.py      lists what is still untranslated or unfit
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "desktop_app" / "vaglio"
LANGUAGES = ("it", "de", "fr")
_FORMS = {"tr": 1, "later": 1, "trn": 2}

Key = str | tuple[str, ...]


def po_file(language: str) -> Path:
    return ROOT / "resources" / "locale" / f"{language}.po"


def mo_file(language: str) -> Path:
    return po_file(language).with_suffix("") / "LC_MESSAGES" / "vaglio.mo"


def source_messages() -> dict[Key, list[str]]:
    """Each message, or its singular and plural, with the files that use it."""
    found: dict[Key, list[str]] = {}
    for file in sorted(SOURCE.rglob("*.py")):
        calls = (n for n in ast.walk(ast.parse(file.read_bytes())) if isinstance(n, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            forms = call.args[: _FORMS.get(getattr(call.func, "id", ""), 0)]
            if texts := tuple(str(form.value) for form in forms if isinstance(form, ast.Constant)):
                key = texts if len(texts) > 1 else texts[0]
                found.setdefault(key, []).append(file.relative_to(SOURCE).as_posix())
    return found


def load(language: str) -> Catalog:
    with po_file(language).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(catalogue: Catalog) -> bytes:
    content = io.BytesIO()
    write_mo(content, catalogue)
    return content.getvalue()


def _forms(text: object) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [str(text or "")]


def _places(text: str) -> set[object]:
    if re.search(r"%\(\w+\)|%s", text):  # argparse's.
        return set(re.findall(r"%(?:\(\w+\))?[sr]", text))
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def _fault(key: Key, message: Message | None) -> str:
    if message is None or message.fuzzy or not all(_forms(message.string)):
        return "untranslated"
    english, translated = _forms(key), _forms(message.string)
    if _forms(message.id) != english or len(translated) != len(english):
        return "outdated"
    allowed = set().union(*map(_places, english))
    for old, new in zip(english, translated, strict=True):
        optional = {("n", "")} if len(english) > 1 else set()
        if not _places(old) - optional <= _places(new) <= allowed | optional:
            return "other placeholders"
    return ""


def faults(catalogue: Catalog, messages: dict[Key, list[str]]) -> Iterator[str]:
    for key in messages:
        if fault := _fault(key, catalogue.get(key)):
            yield f"{catalogue.locale}: {fault}: {key!r}"


def update(language: str, messages: dict[Key, list[str]]) -> Catalog:
    old = load(language)
    new = Catalog(
        *(language, "vaglio", old.header_comment, "Vaglio"),
        creation_date=old.creation_date,
        revision_date=old.revision_date,
        fuzzy=False,
    )
    new.mime_headers = old.mime_headers
    for key, files in messages.items():
        known = old.get(key)
        text = known.string if known and _forms(known.id) == _forms(key) else None
        added = new.add(key, text, [(file, 0) for file in dict.fromkeys(files)])
        added.flags.clear()  # Babel takes “95% interval” for a printf format.
    with po_file(language).open("wb") as file:
        write_po(file, new, width=100, include_lineno=False)
    mo_file(language).parent.mkdir(parents=True, exist_ok=True)
    mo_file(language).write_bytes(compiled(written := load(language)))
    return written


def main(languages: list[str]) -> int:
    messages = source_messages()
    found = [fault for each in languages for fault in faults(update(each, messages), messages)]
    print("\n".join(found) or f"All {len(messages):,} messages are translated.")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(LANGUAGES)))
