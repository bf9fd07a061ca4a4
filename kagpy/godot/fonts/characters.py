"""Works out which characters a story shows, and which of them Godot's own font lacks."""

import unicodedata
from collections import Counter
from functools import cache

import orjson
from attrs import fields_dict

from kagpy.resources import ADDON
from kagpy.story.model import Story, parts_of
from kagpy.story.parts import beyond_ascii

_GODOT_RANGES = """
20-7e a0-17f 192 1a0-1a1 1af-1b0 1ea-1ed 1f0 1fa-1ff 218-21b 237 259 2bc 2c6-2c7 2c9 2d8-2dd 2f3
300-304 306-30c 30f 312 323 326-328 384-38a 38c 38e-3a1 3a3-3ce 3d1-3d2 3d6 400-486 488-513 5b0-5be
5c1-5c2 5c7 5d0-5ea 1e00-1e01 1e3e-1e3f 1e80-1e85 1e9e 1ea0-1ef9 1f4d 1fde 2000-200b 2013-2015
2017-201e 2020-2022 2026 2030 2032-2033 2039-203a 203c 2044 2070 2074-207a 207c-208a 208c-208e
2095-209c 20a3-20a4 20a7 20aa-20ac 2105 2113 2116 2120 2122 2126 212e 215b-215e 2202 2206 220f
2211-2212 2215 221a 221e 222b 2248 2260 2264-2265 25ca a7b3-a7b5 ab53 fb00-fb04 fb2a-fb36 fb38-fb3c
fb3e fb40-fb41 fb43-fb44 fb46-fb4b feff fffc-fffd
"""
_NATIONAL_SETS = {"JP": "euc_jp", "KR": "euc_kr", "SC": "gb2312", "TC": "big5"}
_REGIONS = {"ja": "JP", "ko": "KR", "zh": "SC", "Hant": "TC", "TW": "TC", "HK": "TC"}
_ALPHABET_SIZE = 0x100
_SAMPLED_BYTES = 150_000
_LEFT_OUT = ("nodes", "texts", "parts", "tables")
"""The first two are in the parts, and the last is never shown."""


def _from_ranges(ranges: str) -> frozenset[str]:
    ends = (written.split("-") for written in ranges.split())
    return frozenset(chr(c) for e in ends for c in range(int(e[0], 16), int(e[-1], 16) + 1))


GODOT_FONT = _from_ranges(_GODOT_RANGES)
"""What Godot's default font, Open Sans, has."""
_KANA = _from_ranges("3041-30fa")


def of_story(story: Story) -> set[str]:
    """Those beyond ASCII, wherever they stand: names, captions and script may all be shown."""
    rest = [getattr(story, name) for name in fields_dict(Story) if name not in _LEFT_OUT]
    parts = parts_of(story).values()
    return beyond_ascii(orjson.dumps(rest)).union(*(part.characters for part in parts))


def needs_glyph(character: str) -> bool:
    """Controls, joiners and variation selectors draw nothing."""
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return unicodedata.category(character) not in ("Cc", "Cf", "Zl", "Zp") and not is_selector


def of_menus() -> set[str]:
    sources = (path for path in (ADDON / "ui").rglob("*") if path.suffix in (".gd", ".po", ".json"))
    return beyond_ascii(b"".join(path.read_bytes() for path in sources))


def sample_of(story: Story) -> Counter[str]:
    """How often each character stands in chunks taken evenly from the whole story."""
    chunks = [chunk.texts.data for part in parts_of(story).values() for chunk in part.chunks]
    chunks = [data for data in chunks if data != b"{}"]
    taken = chunks[:: sum(map(len, chunks)) // _SAMPLED_BYTES + 1]
    texts = (text for data in taken for text in orjson.loads(data).values())
    return Counter("".join(part.get("text", "") for text in texts for part in text["segments"]))


def region_of(sample: Counter[str]) -> str:
    """JP, KR, SC or TC, as fonts spell them: each draws the Han characters its own way. Or ""."""
    han = [c for c in sample if "\u4e00" <= c <= "\u9fff"]
    counts = {
        "JP": sum(sample[c] for c in _KANA),
        "KR": sum(count for c, count in sample.items() if "\uac00" <= c <= "\ud7a3"),
    }
    if max(counts.values()) * 10 > sum(sample[c] for c in han):
        return max(counts, key=counts.__getitem__)
    fits = {
        region: sum(sample[c] for c in han if c.encode(_NATIONAL_SETS[region], "ignore"))
        for region in ("SC", "TC")
    }
    return max(fits, key=fits.__getitem__) if han else ""


def region_of_locales(story: Story) -> str:
    """That of the first translation which has one."""
    names = (name for code in story.locales for name in reversed(code.split("_")))
    return next((_REGIONS[name] for name in names if name in _REGIONS), "")


def typeable(region: str, shown: set[str]) -> set[str]:
    """What a player may type: the region's national set, and the alphabets of the story."""
    blocks = {ord(c) // _ALPHABET_SIZE for c in shown if c.isalpha() and c < "\u2000"}
    alphabets = {chr(b * _ALPHABET_SIZE + n) for b in blocks for n in range(_ALPHABET_SIZE)}
    return alphabets | (_national_set(region) if region else set())


@cache
def _national_set(region: str) -> set[str]:
    pairs = (bytes((first, second)) for first in range(0xA1, 0xFF) for second in range(0x40, 0xFF))
    decoded = (pair.decode(_NATIONAL_SETS[region], "replace") for pair in pairs)
    return {text for text in decoded if len(text) == 1}
