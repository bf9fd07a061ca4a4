"""Reads and subsets font files, with HarfBuzz."""

import io
import struct
from functools import partial
from pathlib import Path

import uharfbuzz as hb  # type: ignore[import-untyped]

from kagpy.cache import cached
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
_WINDOWS_ENGLISH = 3, 1, 0x409
_SUBSET_NAME = "StoryText"
_REGULAR, _NORMAL_WIDTH = 400, 5
_NO_SUBSETTING = 0x100
_GLYPH_TABLES = {"glyf", "CFF ", "CFF2", "CBDT", "sbix"}
_SLOW_TO_UNPACK = ("glyf", "loca", "hmtx")
"""A Japanese WOFF2 font's take ten seconds, and a story may never use it."""
_STYLE = struct.Struct(">4xHHH52xH")
"""Of the OS/2 table: the weight, the width, the rights to embed, and the style's flags."""


def describe(path: Path) -> list[Json]:
    """The facts of each font in a file, which are none if it is damaged."""
    blob = _read(path, has_glyphs=False)
    faces = {number: hb.Face(blob, number) for number in range(hb.Face(blob).count)}
    try:
        return [
            _facts(face, path) | {"number": number}
            for number, face in faces.items()
            if _GLYPH_TABLES & set(face.table_tags) and len(_table(face, "OS/2")) >= _STYLE.size
        ]
    except UnicodeError:  # In the tag of a table.
        return []


def having(path: Path, number: int, characters: set[str]) -> set[str]:
    """Those of the characters that a font can draw."""
    font = hb.Font(hb.Face(_read(path), number))
    return {character for character in characters if font.get_nominal_glyph(ord(character))}


def subset(path: Path, number: int, characters: str, license_text: str, one_region: bool) -> bytes:
    """A font of only these characters. With `one_region` it drops other regions' letter forms."""
    face = hb.Face(_read(path), number)
    try:
        if _STYLE.unpack_from(_table(face, "OS/2"))[2] & _NO_SUBSETTING:
            return _packed(face, {})
        return _packed(_cut(face, characters, one_region), {"name": _renamed(face, license_text)})
    except RuntimeError, UnicodeError, struct.error:
        raise KagpyError(f"{path}: this font is damaged: replace it") from None


def _read(path: Path, has_glyphs: bool = True) -> hb.Blob:
    try:
        with path.open("rb") as file:
            is_packed = file.read(4) in (b"wOFF", b"wOF2")
        unpack = partial(_unpacked, path, has_glyphs)
        font = cached(unpack, "font", digest_of(path), has_glyphs) if is_packed else path
        return hb.Blob(font) if isinstance(font, bytes) else hb.Blob.from_file_path(font)
    except OSError, hb.HarfBuzzError:
        return hb.Blob(b"")


def _unpacked(path: Path, has_glyphs: bool) -> bytes:
    """HarfBuzz reads no web fonts. fontTools raises almost anything on a damaged one."""
    from fontTools.ttLib import TTFont  # type: ignore[import-untyped]
    from fontTools.ttLib.tables.DefaultTable import DefaultTable  # type: ignore[import-untyped]

    data = io.BytesIO()
    try:
        with TTFont(path, recalcBBoxes=False, recalcTimestamp=False) as font:
            for tag in () if has_glyphs else filter(font.has_key, _SLOW_TO_UNPACK):
                font[tag] = DefaultTable(tag)
                font[tag].data = bytes(4)
            font.flavor = None
            font.save(data)
    except Exception:
        return b""
    return data.getvalue()


def _tag(name: str) -> int:
    return int.from_bytes(name.encode())


def _table(face: hb.Face, tag: str) -> bytes:
    return bytes(face.reference_table(tag).data)


def _names(face: hb.Face) -> list[tuple[int, str]]:
    """Each name's number and text, with the English ones last."""
    entries = sorted(face.list_names(), key=lambda entry: entry.language == "en")
    return [(e.name_id, face.get_name(e.name_id, e.language) or "") for e in entries]


def _facts(face: hb.Face, path: Path) -> Json:
    in_any_language = _names(face)
    names = dict(in_any_language)
    terms = f"{names.get(_LICENSE)} {names.get(_LICENSE_URL)}"
    licenses = (name for name, signs in _LICENSES.items() if any(s in terms for s in signs))
    weight, width, _, style = _STYLE.unpack_from(_table(face, "OS/2"))
    boldness = 0 if face.has_var_data else abs(weight - _REGULAR)
    called = {text for n, text in in_any_language if n in (_FAMILY, _FULL_NAME, _WIDER_FAMILY)}
    return {
        "family": names.get(_WIDER_FAMILY) or names.get(_FAMILY, ""),
        "names": sorted(called),
        "irregularity": boldness + 1000 * (style & 1) + 200 * abs(width - _NORMAL_WIDTH),
        "license": next(licenses, ""),
        "notice": "\n\n".join(filter(None, map(names.get, (_COPYRIGHT, _LICENSE)))),
        # `head` holds the font's checksum and date, which spares reading all of it.
        "digest": digest_of(
            b"%d" % path.stat().st_size + _table(face, "head") + _table(face, "name")
        ),
    }


def _cut(face: hb.Face, characters: str, one_region: bool) -> hb.Face:
    wanted = hb.SubsetInput()
    wanted.flags |= hb.SubsetFlags.NOTDEF_OUTLINE
    wanted.unicode_set.update(hb.Set(map(ord, characters)))
    if one_region:
        wanted.layout_feature_tag_set.discard(_tag("locl"))
    if "kern" in face.table_tags and not face.has_layout_positioning:
        # HarfBuzz cannot renumber the glyphs in this older kind of kerning.
        wanted.flags |= hb.SubsetFlags.RETAIN_GIDS
        wanted.drop_table_tag_set.discard(_tag("kern"))
        wanted.no_subset_table_tag_set.add(_tag("kern"))
    wanted.pin_all_axes_to_default(face)
    # A variable font's default is often its thinnest weight.
    wanted.pin_axis_location(face, "wght", _REGULAR)
    return hb.subset(face, wanted)


def _renamed(face: hb.Face, license_text: str) -> bytes:
    """Open licences reserve a font's name for the original, and ask that their text go with it."""
    names = {n: _SUBSET_NAME if n in _NAME_IDS else text for n, text in _names(face)}
    names |= {_LICENSE: license_text} if license_text else {}
    records = texts = b""
    for number, text in sorted(names.items()):
        data = text.encode("utf-16-be")
        if len(texts) + len(data) <= 0xFFFF:
            records += struct.pack(">6H", *_WINDOWS_ENGLISH, number, len(data), len(texts))
            texts += data
    return struct.pack(">3H", 0, len(records) // 12, 6 + len(records)) + records + texts


def _packed(face: hb.Face, replaced: dict[str, bytes]) -> bytes:
    """A file of this one font, with some of its tables replaced."""
    tables = {tag: _table(face, tag) for tag in face.table_tags} | replaced
    changed = hb.Face.create_for_tables(lambda _, tag, __: tables.get(tag, b""), None)
    changed.set_get_table_tags_func(lambda *_: list(tables), None)
    everything = hb.SubsetInput()
    everything.keep_everything()
    everything.no_subset_table_tag_set.update(set(map(_tag, tables)))
    return bytes(hb.subset(changed, everything).blob.data)
