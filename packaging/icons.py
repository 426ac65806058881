"""Draw the icons of the program and its files.

python packaging/icons.py      writes those in resources/icons again
"""

from pathlib import Path

from PIL import Image, ImageDraw

_SIDE = 1024
_BLUE, _RULE, _FOLD = "#1f5fa8", "#8a94a3", "#d0d6df"
_SMALL_SIZES = [(side, side) for side in (16, 24, 32, 48, 256)]


def program() -> Image.Image:
    image = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((32, 32, 992, 992), 208, _BLUE)
    _sieve(pen, 512, 512, 350, "white")
    return image


def document(name: str) -> Image.Image:
    """A project is dark and shows the sieve. A rater file is light and shows a scale."""
    image, is_project = Image.new("RGBA", (_SIDE, _SIDE)), name == "project"
    pen = ImageDraw.Draw(image)
    page = [(140, 32), (650, 32), (884, 266), (884, 992), (140, 992)]
    pen.polygon(page, _BLUE if is_project else "white", _BLUE if is_project else _RULE, 20)
    pen.polygon([page[1], page[2], (650, 266)], _FOLD, _RULE, 20)
    if is_project:
        _sieve(pen, 512, 610, 280, "white")
    else:
        for row, chosen in enumerate((2, 0, 1)):
            for column in range(3):
                centre, fill = (312 + 200 * column, 420 + 200 * row), column == chosen
                pen.circle(centre, 76, _BLUE if fill else None, _BLUE, 20)
    return image


def _sieve(pen: ImageDraw.ImageDraw, x: int, y: int, radius: int, colour: str) -> None:
    pen.circle((x, y), radius, outline=colour, width=radius // 6)
    steps = (-0.41 * radius, 0, 0.41 * radius)
    for across in steps:
        for down in steps:
            pen.circle((x + across, y + down), radius * 0.135, colour)


def save(image: Image.Image, path: Path) -> Path:
    """As PNG, ICO or ICNS, by the ending."""
    small = image if path.suffix == ".icns" else image.resize((256, 256), Image.Resampling.LANCZOS)
    path.parent.mkdir(parents=True, exist_ok=True)
    small.save(path, sizes=_SMALL_SIZES)
    return path


if __name__ == "__main__":
    from vaglio.domain.file_types import FILE_TYPES

    for kind in FILE_TYPES:
        for suffix in (".png", ".ico"):
            save(document(kind.name), kind.icon(suffix))
