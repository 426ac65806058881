"""What the portable program is made of. packaging/check.py runs the program itself."""

import struct

import pytest

import contents
import slimming
from vaglio.domain.file_types import FILE_TYPES


@pytest.mark.parametrize(
    ("name", "is_kept"),
    [
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforminputcontexts/libcomposeplatforminputcontextplugin.so", True),
        ("PySide6/Qt/plugins/printsupport/libcupsprintersupport.so", True),
        ("PySide6/translations/qtbase_it.qm", True),
        ("simplemma/strategies/dictionaries/data/it.plzma", True),
        ("vaglio/bundled/resources/locale/de/LC_MESSAGES/vaglio.mo", True),
        ("stdnum/iban.dat", True),
        ("simplemma/strategies/dictionaries/data/de.plzma", False),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/translations/qtbase_ru.qm", False),
    ],
)
def test_what_is_kept(name, is_kept):
    assert contents.is_wanted(contents.Entry(name, f"site-packages/{name}", "DATA")) == is_kept


def test_a_build_stops_when_vaglio_imports_what_is_left_out():
    line = "excluded module named {} - imported by pandas.core (delayed), {} (top-level)\n".format
    harmless = line("asyncio", "pandas.io") + line("vaglio.models.client", "vaglio.actions.a")
    contents.require_nothing_missed(harmless)
    with pytest.raises(SystemExit, match=r"vaglio\.analysis\.a needs asyncio"):
        contents.require_nothing_missed(harmless + line("asyncio", "vaglio.analysis.a"))
    missing = "missing module named {} - imported by vaglio.text.a (delayed)\n".format
    contents.require_nothing_missed(missing("numpy.exp") + missing("winreg"))
    for name in ("undeclared", "'undeclared.part'"):
        with pytest.raises(SystemExit, match="needs undeclared"):
            contents.require_nothing_missed(missing(name))


def test_icu_keeps_our_languages_and_drops_others():
    header = struct.pack("<H", 32) + b"\xda\x27" + bytes(8) + b"CmnD" + bytes(16)
    items = [b"icudt73l/%s.res\0" % name for name in (b"coll/de", b"ja", b"root", b"zu")]
    offsets = [offset for n in range(4) for offset in (48 + 64 * n, 80 + 64 * n)]
    body = b"".join(name.ljust(32, b"\0") + name.upper().ljust(32, b"\0") for name in items)
    subset = slimming.icu_subset(b"ELF" + header + struct.pack("<9I12x", 4, *offsets) + body)
    count, *places = struct.unpack_from("<5I", subset, 32)
    found = [subset[32 + place :].partition(b"\0")[0][9:] for place in places]
    assert (count, found) == (2, [b"coll/de.res", b"COLL/DE.RES", b"root.res", b"ROOT.RES"])


def test_every_file_type_has_its_icons():
    assert all(kind.icon(suffix).is_file() for kind in FILE_TYPES for suffix in (".png", ".ico"))


def test_a_library_that_nothing_needs_goes_with_its_folder_and_links():
    def framework(name):
        binary = f"Qt/lib/{name}.framework/Versions/A/{name}"
        return [
            contents.Entry(binary, name, "BINARY"),
            contents.Entry(f"Qt/lib/{name}.framework/Versions/Current", "A", "SYMLINK"),
            contents.Entry(name, binary, "SYMLINK"),
        ]

    plugin = contents.Entry("Qt/plugins/platforms/libqcocoa.dylib", "cocoa", "BINARY")
    needs = {"cocoa": ["@rpath/QtGui"], "QtGui": ["@rpath/QtCore"], "QtCore": []}
    kept = [plugin, *framework("QtGui"), *framework("QtCore")]
    assert contents.without_orphans(kept + framework("QtQuick"), needs.get) == kept
