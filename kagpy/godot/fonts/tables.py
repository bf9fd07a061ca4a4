"""Reads and subsets font files. Import it only to do so, as fontTools is slow to load.

fontTools raises almost anything on a damaged font, so these functions catch it all.
"""

import io
import logging
from pathlib import Path

from fontTools.ttLib import TTCollection, TTFont  # type: ignore[import-untyped]

from kagpy.errors import KagpyError
from kagpy.godot.folder import digest_of
from kagpy.story.model import Json

_LICENSES = {
    "OFL-1.1": ("Open Font License", "scripts.sil.org/OFL", "openfontlicense.org"),
    "Apache-2.0": ("Apache License", "apache.org/licenses/LICENSE-2.0"),
    "Bitstream-Vera": ("Bitstream Vera Fonts Copyright",),
}
_COPYRIGHT, _FAMILY, _FULL_NAME, _LICENSE, _LICENSE_URL, _WIDER_FAMILY = 0, 1, 4, 13, 14, 16
_NAME_IDS = (_FAMILY, 3, _FULL_NAME, 6, _WIDER_FAMILY, 18, 20, 21, 25)
_SUBSET_NAME = "StoryText"
_REGULAR = 400
_NO_SUBSETTING = 0x100

logging.getLogger("fontTools").setLevel(logging.ERROR)


def describe(path: Path) -> list[Json]:
    """The facts of each font in a file, which are none if it is damaged."""
    try:
        digest = digest_of(path)
        with path.open("rb") as file:
            is_collection = file.read(4) == b"ttcf"
            file.seek(0)
            fonts = TTCollection(file, lazy=True) if is_collection else [TTFont(file, lazy=True)]
            return [_facts(font) | {"digest": digest, "number": n} for n, font in enumerate(fonts)]
    except Exception:
        return []


def _facts(font: TTFont) -> Json:
    names, metrics = font["name"], font["OS/2"]
    terms = f"{names.getDebugName(_LICENSE)} {names.getDebugName(_LICENSE_URL)}"
    licenses = (name for name, signs in _LICENSES.items() if any(s in terms for s in signs))
    weight = _REGULAR if "fvar" in font else metrics.usWeightClass
    is_italic, squeeze = metrics.fsSelection & 1, abs(metrics.usWidthClass - 5)
    called = (name for name in names.names if name.nameID in (_FAMILY, _FULL_NAME, _WIDER_FAMILY))
    return {
        "family": names.getBestFamilyName() or "",
        "names": sorted({name.toUnicode(errors="replace") for name in called}),
        "irregularity": abs(weight - _REGULAR) + 1000 * is_italic + 200 * squeeze,
        "license": next(licenses, ""),
        "notice": "\n\n".join(filter(None, map(names.getDebugName, (_COPYRIGHT, _LICENSE)))),
    }


def read_characters(path: Path, number: int) -> str:
    try:
        with TTFont(path, fontNumber=number, lazy=True) as font:
            return "".join(chr(c) for c in font.getBestCmap() if not 0xD800 <= c < 0xE000)
    except Exception:
        return ""


def subset(path: Path, number: int, characters: str, license_text: str, one_region: bool) -> bytes:
    """A font of only these characters. With `one_region` it drops other regions' letter forms."""
    data = io.BytesIO()
    try:
        with TTFont(path, fontNumber=number, recalcBBoxes=False, recalcTimestamp=False) as font:
            if not font["OS/2"].fsType & _NO_SUBSETTING:
                _cut(font, characters, one_region)
                _rename(font, license_text)
            font.flavor = None
            font.save(data)
    except Exception as error:
        raise KagpyError(f"{path}: this font is damaged ({error!r}): replace it") from None
    return data.getvalue()


def _cut(font: TTFont, characters: str, one_region: bool) -> None:
    from fontTools.subset import Options, Subsetter  # type: ignore[import-untyped]

    options = Options(name_IDs=["*"], name_languages=["*"], notdef_outline=True)
    options.drop_tables += ["SVG "]  # Subsetting it takes lxml, and outlines stand in for it.
    if one_region:
        options.layout_features = [tag for tag in options.layout_features if tag != "locl"]
    subsetter = Subsetter(options)
    subsetter.populate(text=characters)
    subsetter.subset(font)
    if "fvar" in font:
        from fontTools.varLib import instancer  # type: ignore[import-untyped]

        # A variable font's default is often its thinnest weight.
        place = {
            axis.axisTag: min(max(_REGULAR, axis.minValue), axis.maxValue)
            if axis.axisTag == "wght"
            else None
            for axis in font["fvar"].axes
        }
        instancer.instantiateVariableFont(font, place, inplace=True)


def _rename(font: TTFont, license_text: str) -> None:
    """Open licences reserve a font's name for the original, and ask that their text go with it."""
    for record in font["name"].names:
        if record.nameID in _NAME_IDS:
            record.string = _SUBSET_NAME
    if license_text:
        font["name"].removeNames(nameID=_LICENSE)
        font["name"].setName(license_text, _LICENSE, 3, 1, 0x409)
    if "CFF " in font:
        outlines = font["CFF "].cff
        outlines.fontNames[0] = outlines[0].FullName = outlines[0].FamilyName = _SUBSET_NAME
