"""Smaller copies of Linux libraries. ICU's data and NumPy's OpenBLAS would take 60 MB."""

import re
import struct
import subprocess
from pathlib import Path

from contents import Entry

DEBIAN_PACKAGES = "binutils gcc libgfortran-12-dev libopenblas64-serial-dev"

# Qt sorts by ICU's rules, and reads its time zones and encodings. It has its own data for the rest.
_ICU_ITEMS = re.compile(
    r"""(coll/)?(root|pool|res_index|(en|it|de|fr)(_\w+)?)\.res | coll/ucadata\.icu | cnvalias\.icu
    | (zoneinfo64|timezoneTypes|keyTypeData|metaZones|windowsZones)\.res
    | (supplementalData|likelySubtags|metadata|numberingSystems|icuver|icustd)\.res
    | (ibm-5348_P100-1997|ibm-923_P100-1998)\.cnv""",
    re.VERBOSE,
)
_ICU_HEADER = re.compile(rb"..\xda\x27.{8}CmnD", re.DOTALL)
_ALIGNMENT = 16

# OpenBLAS has kernels for each kind of processor. Two serve for all: with AVX2, and without.
_KERNELS = {
    "HASWELL": "ZEN SKYLAKEX COOPERLAKE",
    "PRESCOTT": "CORE2 NEHALEM SANDYBRIDGE BARCELONA BULLDOZER PILEDRIVER STEAMROLLER EXCAVATOR "
    "ATOM BOBCAT DUNNINGTON NANO OPTERON OPTERON_SSE3 PENRYN",
}
# LAPACK joins its option letters. Fortran's own routine would bring 3 MB of input and output.
_JOIN_STRINGS = """
#include <stddef.h>
void _gfortran_concat_string(size_t n, char *to, size_t na, char *a, size_t nb, char *b) {
    for (size_t i = 0; i < n; i++) to[i] = i < na ? a[i] : i < na + nb ? b[i - na] : ' ';
}
"""


def slimmed(entry: Entry, scratch: Path) -> Entry:
    if entry.kind not in ("BINARY", "EXTENSION"):
        return entry
    source, copy = Path(entry.source), scratch / entry.name
    copy.parent.mkdir(parents=True, exist_ok=True)
    if source.name.startswith("libicudata"):
        _shrink_icu(source, copy)
    elif source.parent.name == "numpy.libs" and "openblas" in source.name:
        _link_small_openblas(source.parents[1] / "numpy", copy)
    elif not _is_patched(source):
        subprocess.run(["strip", "--strip-unneeded", "-o", copy, source], check=True)
    else:
        return entry
    return entry._replace(source=str(copy))


def _is_patched(library: Path) -> bool:
    """strip misaligns a library whose list of needs was rewritten to fit it into a wheel."""
    return bool(re.search(r"\[lib[\w.+-]+-[0-9a-f]{8}\.so", _told("readelf", "-d", library)))


def _told(*command: str | Path) -> str:
    return subprocess.check_output(command, text=True).strip()


def _link_small_openblas(numpy: Path, library: Path) -> None:
    """Debian's OpenBLAS, as far as NumPy calls it and under the names that NumPy uses."""
    asked = set(re.findall(r"scipy_\w+64_", _told("nm", "-Du", *numpy.rglob("*.so"))))
    plain = {name.removeprefix("scipy_").removesuffix("64_"): name for name in sorted(asked)}
    original = _told("gcc", "-print-file-name=openblas64-serial/libopenblas64.a")
    renamed = library.with_name("openblas.a")
    renamings = [f"--redefine-sym={old}={new}" for old, new in plain.items()]
    subprocess.run(["objcopy", *renamings, original, renamed], check=True)
    options = [f"-Wl,--require-defined={name}" for name in plain.values()]
    for kept, others in _KERNELS.items():
        options += [f"-Wl,--defsym=gotoblas_{other}=gotoblas_{kept}" for other in others.split()]
    options += ["-Wl,-z,defs,-Bsymbolic", str(renamed), "-l:libgfortran.a", "-lm"]
    _compile(_JOIN_STRINGS, "c", library, *options)


def _compile(code: str, language: str, library: Path, *linked: str) -> None:
    command = ["gcc", "-shared", "-fPIC", "-s", f"-Wl,-soname,{library.name},-z,noexecstack"]
    command += ["-o", str(library), "-x", language, "-", "-x", "none", *linked]
    subprocess.run(command, input=code.encode(), check=True)


def _shrink_icu(source: Path, library: Path) -> None:
    package = library.with_name("icu.dat")
    package.write_bytes(icu_subset(source.read_bytes()))
    symbol = f"icudt{source.suffix[1:]}_dat"
    lines = [".section .rodata", f".balign {_ALIGNMENT}", f".globl {symbol}"]
    lines += [f".type {symbol}, %object", f'{symbol}: .incbin "{package.as_posix()}"', ""]
    _compile("\n".join(lines), "assembler", library)


def icu_subset(library: bytes) -> bytes:
    """ICU's package is a header, a count, the offsets of each item's name and data, and those."""
    found = _ICU_HEADER.search(library)
    assert found, "There is no ICU package in this library."
    table = found.start() + struct.unpack_from("<H", library, found.start())[0]
    (count,) = struct.unpack_from("<I", library, table)
    offsets = [table + n for n in struct.unpack_from(f"<{2 * count}I", library, table + 4)]
    names = [library[start : library.index(0, start) + 1] for start in offsets[::2]]
    starts = offsets[1::2]
    items = {  # The last has no recorded end, and is a language that is not wanted.
        name: library[start:end]
        for name, start, end in zip(names, starts, starts[1:], strict=False)
        if _ICU_ITEMS.fullmatch(name[:-1].decode().partition("/")[2])
    }
    body = bytearray(struct.pack("<I", len(items)) + bytes(8 * len(items)))
    for column, parts in enumerate([list(items), list(items.values())]):
        for row, part in enumerate(parts):
            body += bytes(-len(body) % _ALIGNMENT)
            struct.pack_into("<I", body, 4 + 8 * row + 4 * column, len(body))
            body += part
    return library[found.start() : table] + body
