"""Joins Fontsource's web fonts, which come a script at a time, into one TrueType file each."""

import tempfile
from pathlib import Path

from fontTools.merge import Merger
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._g_l_y_f import GlyphCoordinates

from artwork import npm

FONTS = {
    "Bangers": ("5.3.0", 400),
    "Caveat": ("5.3.0", 700),
    "Cinzel": ("5.3.1", 700),
    "Grandstander": ("5.3.0", 700),
    "Grenze": ("5.3.0", 700),
}
"""The package's version, and the one weight that ships. None has a Reserved Font Name."""
SCRIPTS = ("latin", "latin-ext", "vietnamese", "cyrillic")


def make(data: Path) -> None:
    for family, (version, weight) in FONTS.items():
        package = npm.fetch(f"@fontsource/{family.lower()}@{version}")
        names = [f"{family.lower()}-{script}-{weight}-normal.woff2" for script in SCRIPTS]
        font = _joined([package[name] for name in names if name in package])
        _call_regular(font, family)
        if family == "Bangers":
            _widen_seven(font)
        font.save(data / f"fonts/{family}.ttf")
        (data / f"fonts/OFL-{family}.txt").write_bytes(package["LICENSE"])


def _joined(parts: list[bytes]) -> TTFont:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{at}.woff2") for at in range(len(parts))]
        for path, part in zip(paths, parts, strict=True):
            path.write_bytes(part)
        font = Merger().merge([str(path) for path in paths])
    font.flavor = None
    return font


def _widen_seven(font: TTFont) -> None:
    """Bangers' 7 has so short a bar that across a room it is a 1, and the Threat is set in it."""
    seven = font["glyf"]["seven"]
    outline = [(95, 9), (370, 566), (70, 540), (101, 712), (600, 740), (575, 610), (285, 25)]
    seven.coordinates, seven.flags = GlyphCoordinates(outline), bytearray([1] * len(outline))
    seven.endPtsOfContours = [len(outline) - 1]
    seven.removeHinting()
    font["hmtx"]["seven"] = 540, 70


def _call_regular(font: TTFont, family: str) -> None:
    """One plain face a family, so that every system picks it by the family's name alone."""
    names = {1: family, 2: "Regular", 3: f"{family} for Tableside", 4: family, 6: family}
    for number, name in names.items():
        font["name"].removeNames(nameID=number)
        font["name"].setName(name, number, 3, 1, 0x409)
    font["OS/2"].usWeightClass = 400
    font["OS/2"].fsSelection = font["OS/2"].fsSelection & ~0x20 | 0x40  # not bold; regular
    font["head"].macStyle = 0
