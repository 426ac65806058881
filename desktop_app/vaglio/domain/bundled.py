"""Where the grids, fonts and samples are, in a wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parents[1]

RESOURCES = _ROOT / "resources"
SAMPLES = _ROOT / "sample_projects"
FONTS = {
    "regular": RESOURCES / "fonts" / "Roboto-Regular.ttf",
    "bold": RESOURCES / "fonts" / "Roboto-Bold.ttf",
}
