"""Reads a translation, which may style its words and place the source's values, and no more."""

import re
from collections.abc import Callable
from unicodedata import normalize

from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.localization.messages import CAPTION, LINE, MENU, Message, Part
from kagpy.localization.po import CONFLICT
from kagpy.localization.spelling import default_of, lead_of, spelled_tag
from kagpy.runtime.functions import to_color
from kagpy.story.model import Json
from kagpy.syntax.tags import kirikiri_tag

EMPTY = "[empty]"
"""A translation that shows nothing, on purpose."""
Shown = str | list[Json]

_TOKEN = re.compile(
    r"""\[\[|\{\{|\[(?:"(?:[^"`]|`.)*+"|[^\]\["])*+\]|\{[^{}\[\]]*+\}|[\[{]|[^\[{]++""", re.DOTALL
)
_SPECIAL = re.compile(r"[\[{}｛｝#\x00-\x08\x0b-\x1f]")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_NAMED = re.compile(r"\{[^{}]*\}")
_CLOSERS = tuple(",.;:!?)]}’”»…'-")
_FIXED: dict[str, Json] = {
    "resetfont": {"name": "resetfont", "attrs": {}},
    "nowait": {"name": "config", "attrs": {"nowait": True}},
    "endnowait": {"name": "config", "attrs": {"nowait": False}},
    "resetdelay": {"name": "config", "attrs": {"delay": -1}},
}


def _number(text: str) -> int | None:
    return int(text) if re.fullmatch("-?[0-9]{1,6}", text) else None


def _flag(text: str) -> bool | None:
    return {"true": True, "false": False}.get(text.lower())


_ATTRIBUTES: dict[str, dict[str, Callable[[str], object]]] = {
    "font": dict.fromkeys(("size", "rubysize", "linespacing", "pitch", "linesize"), _number)
    | dict.fromkeys(("bold", "italic", "shadow", "edge", "shake"), _flag)
    | dict.fromkeys(("color", "shadowcolor", "edgecolor", "mark"), to_color)
    | {"face": str},
    "ruby": {"text": str, "length": _number},
    "delay": {"speed": _number},
    "locate": {"x": _number, "y": _number},
}
_OWN_TAGS = ("r", "p", "empty", *_FIXED)
"""Any other with no attributes, even `[font]`, stands for a tag that plays in mid-sentence."""


class BadTranslation(KagpyError):
    pass


def shown_texts(message: Message, translation: str) -> list[Shown]:
    """What each part of the message shows. Raises BadTranslation."""
    parts = message.parts
    if len(parts) == 1 and not _SPECIAL.search(translation):
        return [_in_place(parts[0], translation, is_first=True, is_last=True)]
    if controls := set(_CONTROL.findall(translation)) - set(message.source):
        raise BadTranslation(f"it holds the control character U+{ord(min(controls)):04X}")
    if CONFLICT in translation:
        raise BadTranslation(f"it holds several versions, under `{CONFLICT}`. Keep one of them.")
    if message.kind not in (LINE, CAPTION):
        return [_plain(message, translation)]
    reader = _Reader(message)
    for token in _TOKEN.findall(translation):
        reader.read(token)
    _check_braces(message, translation)
    return [
        _in_place(part, segments, part is parts[0], part is parts[-1])
        for part, segments in zip(parts, reader.finish(), strict=True)
    ]


def pieces_of(translation: str) -> list[str]:
    """A translation, cut at the tags that part a sentence."""
    pieces = [""]
    for token in _TOKEN.findall(translation):
        if re.fullmatch(r"\[\w+\]", token) and token[1:-1] not in _OWN_TAGS:
            pieces.append("")
        else:
            pieces[-1] += token
    return pieces


def _check_braces(message: Message, translation: str) -> None:
    """A value whose brace is missing, or was typed in full width, would be shown as its name."""
    words = normalize("NFKC", _NAMED.sub("", translation)).replace(" ", "")
    for name in (name for names in message.values for name in names.values()):
        if f"{name}}}" in words or (f"{{{name}" in words and "｛" in translation):
            raise BadTranslation(
                f"type this value as `{{{name}}}`, with both braces, in half width"
            )


def _plain(message: Message, translation: str) -> str:
    if message.kind == MENU:
        for name in set(_NAMED.findall(translation)) ^ set(_NAMED.findall(message.source)):
            raise BadTranslation(f"`{name}` must be in both the source and the translation")
    return "" if translation == EMPTY else translation


def _in_place(part: Part, shown: Shown, is_first: bool, is_last: bool) -> Shown:
    """Put the source's line breaks back around it. Plain words join the text before them."""
    first, last = part.segments[0].get("text", ""), part.segments[-1].get("text", "")
    lead = lead_of(first).rstrip(" ") if is_first else ""
    is_all_lead = is_first and len(part.segments) == 1 and not last.strip("\n ")
    tail = last[len(last.rstrip("\n")) :] if is_last and not is_all_lead else ""
    if isinstance(shown, str):
        if not shown.startswith(_CLOSERS):
            return lead + shown + tail
        shown = [_words(shown)]
    if shown and is_first and not shown[0].get("text", "").startswith(_CLOSERS):
        shown[0].setdefault("kagpy", {})["joins"] = True
    return [_words(lead)] * bool(lead) + shown + [_words(tail)] * bool(tail)


def _words(text: str) -> Json:
    return {"kind": "text", "text": text}


class _Reader:
    def __init__(self, message: Message) -> None:
        self._message = message
        self._values = [{name: ref for ref, name in names.items()} for names in message.values]
        self._parts: list[list[Json]] = [[]]
        self._tags: list[Json] = []

    def read(self, token: str) -> None:
        if token in ("[", "{"):
            raise BadTranslation(f"a `{token}` is not closed. To print one, type `{token * 2}`.")
        if token in ("[[", "{{") or token[0] not in "[{":
            self._add(_words(token[0] if token[0] in "[{" else token))
        elif token[0] == "{":
            self._add(self._placeholder(self._value(token[1:-1].strip())))
        elif token == "[r]":
            self._add(_words("\n"))
        elif token == "[p]" and self._message.kind == LINE:
            self._add(_words("\n") | {"kagpy": {"page": True}})
        elif token != EMPTY:
            self._tag(token)

    def finish(self) -> list[list[Json]]:
        if self._tags:
            self._add(_words(""))
        return self._parts + [[] for _ in self._message.parts[len(self._parts) :]]

    def _add(self, segment: Json) -> None:
        segments = self._parts[-1]
        last = segments[-1] if segments else {}
        if self._tags:
            segment.setdefault("kagpy", {})["tags"], self._tags = self._tags, []
        is_plain = "text" in segment and "kagpy" not in segment
        if is_plain and "text" in last and "page" not in last.get("kagpy", ()):
            last["text"] += segment["text"]
        else:
            segments.append(segment)

    def _placeholder(self, reference: str) -> Json:
        bindings = self._message.parts[len(self._parts) - 1].text["bindings"]
        extras = {"kagpy": {"default": words}} if (words := default_of(bindings[reference])) else {}
        return {"kind": "placeholder", "placeholderRef": reference} | extras

    def _value(self, name: str) -> str:
        if reference := self._values[len(self._parts) - 1].get(name):
            return reference
        known = [f"{{{other}}}" for values in self._values for other in values]
        if f"{{{name}}}" in known:
            raise BadTranslation(f"`{{{name}}}` must stay on its side of the tag in mid-sentence")
        has = ", ".join(known) or "none. To print a brace, type `{{`"
        raise BadTranslation(f"`{{{name}}}` is not a value of this line, which has {has}.")

    def _tag(self, token: str) -> None:
        parts = self._message.parts
        if parts[len(self._parts) :] and token == f"[{parts[len(self._parts)].after_tag}]":
            if self._tags:
                self._add(_words(""))
            self._parts.append([])
            return
        for segment in (segment for part in parts for segment in part.segments):
            for tag in segment.get("kagpy", {}).get("tags", ()):
                if spelled_tag(tag) == token:
                    self._tags.append(tag)
                    return
        self._tags.append(_new_tag(token))


def _new_tag(token: str) -> Json:
    tag = kirikiri_tag(token[1:-1], True)
    if tag.name in _FIXED and not tag.attributes:
        return _FIXED[tag.name]
    if tag.name not in _ATTRIBUTES:
        raise BadTranslation(
            f"`{token}` cannot stand here: a translation may style its words, but not steer the"
            " story. To print a bracket, type `[[`."
        )
    attrs, known = {}, _ATTRIBUTES[tag.name]
    for given in tag.attributes:
        if given.name not in known:
            hint = did_you_mean(given.name, known)
            raise BadTranslation(f"[{tag.name}] takes no `{given.name}` here. {hint}".strip())
        is_reset = tag.name == "font" and given.value == "default"
        attrs[given.name] = given.value if is_reset else known[given.name](given.value)
        if given.form or attrs[given.name] is None:
            raise BadTranslation(f"`{given.form}{given.value}` cannot be the `{given.name}`")
    if not attrs:
        raise BadTranslation(f"`{token}` needs {' or '.join(known)}")
    if tag.name == "delay":
        return {"name": "config", "attrs": {"delay": attrs["speed"]}}
    return {"name": tag.name, "attrs": attrs}
