"""Spells a text record for a translator: words, `[inline tags]` and `{values}`."""

import re

from kagpy.runtime.memory import Memory
from kagpy.runtime.methods import call_method
from kagpy.story.model import Json

_LEAD = re.compile(r"(?: *\n)*(?: (?! ))?")
_ESCAPES = str.maketrans({"[": "[[", "{": "{{", "\n": "[r]"})


def value_names(bindings: list[Json]) -> list[dict[str, str]]:
    """A variable goes by its name, and any other value by its number in the sentence."""
    names: list[dict[str, str]] = []
    number = 0
    for operands in bindings:
        names.append({})
        for reference, operand in operands.items():
            number += 1
            names[-1][reference] = _variable(operand) or str(number)
    return names


def default_of(operand: Json) -> str:
    """What `[emb default=…]` shows for want of a value, in the letter case that it is given."""
    match operand.get("expression"):
        case ["default", ["convert", _, "filled"], str(words)]:
            return words
        case ["seq", ["set", _, [_, inner]], ["method", str(method), _]]:
            return _recased(default_of({"expression": inner}), method)
        case ["seq", ["set", _, [_, inner]], ["js_add", *_]]:
            words = default_of({"expression": inner})
            return _recased(words[:1], "toUpperCase") + words[1:]
    return ""


def spelled(segments: list[Json], names: dict[str, str], is_first: bool, is_last: bool) -> str:
    """The line breaks around a sentence are the page's, and no part of it."""
    spelling = ""
    for segment in segments:
        words = segment.get("text")
        if words is None:
            words = f"{{{names[segment['placeholderRef']]}}}"
        else:
            if is_first and segment is segments[0]:
                words = words[len(lead_of(words)) :]
            if is_last and segment is segments[-1]:
                words = words.rstrip("\n")
            if "[" in words or "{" in words or "\n" in words:
                words = words.translate(_ESCAPES)
        if extras := segment.get("kagpy"):
            is_parted = extras.get("joins") and (spelling or not is_first)
            spelling += " " if is_parted and words[:1].isascii() else ""
            spelling += "".join(map(spelled_tag, extras.get("tags", ())))
        spelling += words
    return spelling


def lead_of(words: str) -> str:
    """The line breaks before a sentence, and the one space that joins it to the last."""
    return _LEAD.match(words)[0] if words.startswith(("\n", " ")) else ""  # type: ignore[index]


def spelled_tag(tag: Json) -> str:
    attrs = tag["attrs"]
    if tag["name"] == "config":
        if attrs.keys() == {"nowait"}:
            return "[nowait]" if attrs["nowait"] else "[endnowait]"
        delay = attrs.get("delay", -1)
        return "[resetdelay]" if delay < 0 else f"[delay speed={delay}]"
    return f"[{' '.join([tag['name'], *(f'{k}={_quoted(v)}' for k, v in attrs.items())])}]"


def _recased(words: str, method: str) -> str:
    return words and str(call_method(Memory(0), method, words, []))


def _quoted(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if text and not any(character in text for character in " \t\n\"'`[]&%"):
        return text
    return '"' + text.replace("`", "``").replace('"', '`"').replace("\n", " ") + '"'


def _variable(operand: Json) -> str:
    match operand:
        case {"variableRef": str(name)}:
            return name
        case {"expression": ["var", str(scope), str(name)]} if name.isidentifier():
            return f"{scope}.{name}"
    return ""
