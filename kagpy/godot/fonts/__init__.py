"""Bundles the fonts that a story needs, cut down to the characters that it can show."""

import re
from collections import Counter
from pathlib import Path

import orjson

from kagpy.cache import cached
from kagpy.godot.assets import Gathered
from kagpy.godot.fonts import characters
from kagpy.godot.fonts.characters import GODOT_FONT
from kagpy.godot.fonts.faces import Face, open_fonts, own_fonts
from kagpy.godot.progress import Progress, counted
from kagpy.story.model import Story
from kagpy.story.parts import Pieces

FONT_LIST = "fonts.json"
"""Names the files to try `first`, before Godot's font, `last`, and for each `face NAME`."""

_LICENSES = Path(__file__).with_name("licenses")
_GOOD_ENOUGH = 0.9
"""A better-suited font with this share of what is missing wins over one that has all of it."""
_MAIN_SCRIPT = 0.2
"""A font that draws this share of the text draws its Latin letters too, so that they match."""
_SHOWN_CHARACTERS = 12
_BOUNDARY, _MOST_BLANKS = r"""[\\"',]""", 16


def gather_fonts(story: Story, written: Pieces, root: Path, progress: Progress) -> Gathered:
    """`written` holds story.json and the files of its locales."""
    shown, sample = characters.of_story(story), characters.sample_of(story)
    region = characters.region_of(sample) or characters.region_of_locales(story)
    region = region or characters.region_of(Counter(shown))
    own = own_fonts(root.resolve(), region)
    missing = set(filter(characters.needs_glyph, shown - GODOT_FONT))
    first = own.text[:1]
    missing -= first[0].having(missing) if first else set()
    last = _cover(missing, own.text)
    installed = _cover(missing, open_fonts(region, progress)) if missing else []
    last += installed
    if installed and not first:
        drawn = installed[0].having(sample.keys() - GODOT_FONT)
        if sum(sample[c] for c in drawn) > _MAIN_SCRIPT * sample.total():
            first = [last.pop(0)]
    roles = {"first": first, "last": last} | _named_faces(own.named, written)

    gathered = Gathered(notes=[f"{name} is not a font, or is damaged." for name in own.unreadable])
    gathered.notes += [_no_font_note(missing)] if missing else []
    if any(roles.values()):
        wanted = shown | GODOT_FONT | characters.of_menus()
        wanted |= characters.typeable(region, shown) if "edit" in story.commands else set()
        gathered.files = _font_files(roles, installed, wanted, bool(region), progress)
        for number, path in enumerate(own.licenses, 1):
            gathered.files[f"license-{number}.txt"] = path
    return gathered


def _cover(missing: set[str], faces: list[Face]) -> list[Face]:
    """Choose a few faces for the missing characters, and take those they have out of `missing`."""
    chosen = []
    while missing:
        best: tuple[Face | None, set[str]] = None, set()
        for face in faces:
            found = face.having(missing)
            best = (face, found) if len(found) * _GOOD_ENOUGH > len(best[1]) else best
            if len(best[1]) >= _GOOD_ENOUGH * len(missing):
                break
        if not best[0]:
            break
        chosen.append(best[0])
        missing -= best[1]
    return chosen


def _named_faces(faces: list[Face], written: Pieces) -> dict[str, list[Face]]:
    """A face may be worked out while the story plays, so its name counts in any string."""
    text = b"".join(written).lower() if faces else b""
    names = {name: face for face in reversed(faces) for name in face.names}
    return {f"face {name}": [names[name]] for name in sorted(names) if _is_mentioned(name, text)}


def _is_mentioned(name: str, text: bytes) -> bool:
    """Whether it stands alone between quotes or commas. Only ASCII is lowered in the `text`."""
    cases = ({c, c if c.isascii() else c.upper()} for c in name)
    letters = ("(?:" + "|".join(map(re.escape, sorted(case))) + ")" for case in cases)
    for found in re.finditer(f"{''.join(letters)} *{_BOUNDARY}".encode(), text):
        before = text[max(found.start() - _MOST_BLANKS, 0) : found.start()].rstrip(b" ")
        if re.fullmatch(_BOUNDARY.encode(), before[-1:]):
            return True
    return False


def _font_files(
    roles: dict[str, list[Face]],
    installed: list[Face],
    wanted: set[str],
    has_region: bool,
    progress: Progress,
) -> dict[str, bytes | Path]:
    faces = {face.identity: face for role in roles.values() for face in role}
    files: dict[str, bytes | Path] = {}
    names = {}
    for number, face in enumerate(counted(progress, "Subsetting fonts", faces.values()), 1):
        stem = "-".join([str(number), *re.findall("[a-z0-9]+", face.family.lower())])[:60]
        terms = _license_text(face) if face.facts["license"] else ""
        names[face.identity] = f"{stem}.otf"
        files[f"{stem}.otf"] = _subset(face, wanted, terms, has_region and face in installed)
        files |= {f"{stem}-license.txt": terms.encode()} if terms else {}
    listed = {key: [names[face.identity] for face in role] for key, role in roles.items()}
    return files | {FONT_LIST: orjson.dumps(listed, option=orjson.OPT_APPEND_NEWLINE)}


def _subset(face: Face, wanted: set[str], terms: str, one_region: bool) -> bytes | Path:
    text = "".join(sorted(wanted))

    def make() -> bytes:
        from kagpy.godot.fonts.tables import subset

        return subset(face.path, face.facts["number"], text, terms, one_region)

    return cached(make, "subset", face.identity, text, one_region)


def _license_text(face: Face) -> str:
    """Most fonts only name their licence. One under Bitstream Vera's holds all of it."""
    full = _LICENSES / f"{face.facts['license']}.txt"
    parts = [f"A subset of {face.family}.", face.facts["notice"]]
    return "\n\n".join([*parts, full.read_text("utf-8") if full.exists() else ""])


def _no_font_note(missing: set[str]) -> str:
    listed = [f"{c} (U+{ord(c):04X})" for c in sorted(missing)[:_SHOWN_CHARACTERS]]
    more = len(missing) - len(listed)
    return (
        f"No font to ship has {', '.join(listed)}{f' and {more} more' if more else ''}, so a player"
        " may see boxes. Put a font that has them, such as a Noto font, in the folder fonts/."
    )
