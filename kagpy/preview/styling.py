"""Makes rich text of a transcript's pieces, and breaks it into the terminal's rows."""

import colorsys
import re

import regex
from rich.cells import cell_len
from rich.color import Color, parse_rgb_hex
from rich.style import Style
from rich.text import Text

from kagpy.preview.screen import Note, Words

_NOTE_STYLES = {"speaker": "bold cyan", "cue": "dim", "problem": "bold red", "status": "dim italic"}
_WIDE = r"[\p{lb=ID}\p{lb=CJ}]"
_OPENING = r"\p{lb=OP}"
_CLOSING = r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=IN}\p{lb=IS}\p{lb=NS}\p{lb=CJ}]"
# A row may end after a word, or after any Chinese or Japanese character with its punctuation.
_UNBROKEN = regex.compile(
    rf"{_OPENING}*(?:(?={_WIDE})\X|(?:(?! |{_WIDE}|{_OPENING})\X)+){_CLOSING}* *|\X"
)


def words_text(words: Words) -> Text:
    look = words.style
    style = Style(
        color=_color(look.get("color", "")),
        bold=look.get("bold") is True or None,
        italic=look.get("italic") is True or None,
        dim=look.get("aside"),
        reverse="mark" in look or None,
        underline=bool(words.link) or None,
    )
    return Text(words.text, style or "")


def note_text(note: Note) -> Text:
    style = Style.parse(_NOTE_STYLES[note.kind]) + Style(color=_color(note.color))
    return Text(("· " if note.kind == "cue" else "") + note.text, style)


def _color(color: str) -> Color | None:
    """The terminal may be dark or light, so keep clear of both black and white."""
    if not re.fullmatch("#[0-9a-fA-F]{6}", color):
        return None
    hue, lightness, saturation = colorsys.rgb_to_hls(*parse_rgb_hex(color[1:]).normalized)
    readable = min(max(lightness, 0.35), 0.75)
    if saturation < 0.1 and readable != lightness:
        return None
    parts = colorsys.hls_to_rgb(hue, readable, saturation)
    return Color.from_rgb(*(round(part * 255) for part in parts))


def rows_of(line: Text, width: int) -> list[Text]:
    """Every character stays, so a row may have spaces past `width`."""
    starts: list[int] = []
    offset = used = 0
    for unbroken in _UNBROKEN.findall(line.plain):
        fits = cell_len(unbroken.rstrip(" ")) <= width
        for part in [unbroken] if fits else regex.findall(r"\X *", unbroken):
            if used and used + cell_len(part.rstrip(" ")) > width:
                starts.append(offset)
                used = 0
            offset += len(part)
            used += cell_len(part)
    return list(line.divide(starts))
