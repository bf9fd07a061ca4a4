"""Spells text, tags and names in KAG, so that an author's words never become syntax."""

import re
import unicodedata

from kagpy.syntax.slips import find_slip

_BARE_VALUE = re.compile(r"[\w.*+-]+", re.ASCII)
_MEANINGFUL_START = ";*@#/＠＃\u3000"
_NAME_LENGTH = 40


class Computed(str):
    """An attribute's value that is an expression."""


def tag(name: str, /, **attributes: str) -> str:
    """Empty attributes are left out."""
    return f"[{' '.join([name, *(f'{k}={_value(v)}' for k, v in attributes.items() if v)])}]"


def _value(value: str) -> str:
    if isinstance(value, Computed):
        return '"&' + re.sub(r'["`]', r"`\g<0>", value) + '"'
    if _BARE_VALUE.fullmatch(value):
        return value
    return '"' + re.sub(r'["`]|^[&%]', r"`\g<0>", value) + '"'


def text(words: str) -> str:
    """Safe at the start of a line, and after a tag."""
    words = words.replace("\t", " ")
    rest = words.lstrip(" ")
    head = words[: len(words) - len(rest)]
    if rest and rest[0] in _MEANINGFUL_START:
        return tag("ch", text=head + rest[0]) + _brackets(rest[1:])
    return _brackets(words)


def _brackets(words: str) -> str:
    written = words.replace("[", "[[")
    if written and find_slip(written, None):
        return tag("ch", text=words)
    return written


def speaker(name: str) -> str:
    if isinstance(name, Computed):
        return f"#&{name}" if re.fullmatch(r"[\w.]+", name) else tag("chara_ptext", name=name)
    return tag("chara_ptext", name=name) if re.search(r"^[&%]|:", name) else f"#{name}"


def slug(words: str) -> str:
    """What is left of some words in a label's or a file's name."""
    parts = re.findall(r"\w+", unicodedata.normalize("NFC", words[: 4 * _NAME_LENGTH]))
    return "_".join(parts)[:_NAME_LENGTH].rstrip("_")


def first_words(caption: str) -> str:
    """How the label that an option leads to ends."""
    return "_".join(slug(caption).lower().split("_")[:3]) or "option"


class Names:
    """Hands out names that differ in more than their letter case."""

    def __init__(self, *reserved: str) -> None:
        self._counts = dict.fromkeys(reserved, 1)

    def fresh(self, wanted: str) -> str:
        name, key = wanted, wanted.lower()
        while name.lower() in self._counts:
            self._counts[key] += 1
            name = f"{wanted}_{self._counts[key]}"
        self._counts[name.lower()] = 1
        return name
