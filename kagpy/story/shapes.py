"""The shape of each part of a story that was read from a file.

A shape is a type; a list, of the shape of every element; a function, which tests a value; or a
dictionary of the shapes of fields. In the last, `*` is every field, and `name?` may be absent.
"""

from collections.abc import Callable
from types import UnionType
from typing import Any

from kagpy.story.model import Json


def fits(value: Any, shape: Any) -> bool:
    if isinstance(shape, type | UnionType):
        return isinstance(value, shape)
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(item, shape[0]) for item in value)
    if not isinstance(shape, dict):
        return bool(shape(value))
    return isinstance(value, dict) and all(_has(value, key, part) for key, part in shape.items())


def _has(record: Json, key: str, shape: Any) -> bool:
    if key == "*":
        return all(fits(member, shape) for member in record.values())
    name = key.removesuffix("?")
    return fits(record[name], shape) if name in record else name != key


def _by_kind(kinds: Json) -> Callable[[Any], bool]:
    """An unknown kind has a message of its own, so it passes here."""
    return lambda value: fits(value, {"kind": str}) and fits(value, kinds.get(value["kind"], {}))


def _condition(value: Any) -> bool:
    return _CONDITION(value)


_WAY, _TARGET, _FREE = {"nodeRef": str}, {"entryRef": str}, {"expression": object}
_LITERAL = {"value": object}
_OPERAND = _by_kind(
    {"literal": {"value": _LITERAL}, "variable": {"variableRef": str}, "kagpy.expression": _FREE}
)
_CONDITION = _by_kind(
    {
        "compare": {"operator": str, "left": _OPERAND, "right": _OPERAND},
        "all": {"conditions": [_condition]},
        "any": {"conditions": [_condition]},
        "not": {"condition": _condition},
        "kagpy.expression": _FREE,
    }
)
_CHANGE = {"variableRef": str, "value": _OPERAND}
_EFFECTS = [
    _by_kind({"set": _CHANGE, "add": _CHANGE, "subtract": _CHANGE, "kagpy.expression": _FREE})
]
_WORDS = {"textRef": str, "bindings": {"*": _OPERAND}}
_OPTION_ATTRS = {"kind": str, "text?": str, "hint?": str, "graphic?": str, "target?": str}
_OPTION = {
    "text": _WORDS, "continuation": _WAY, "condition?": _CONDITION, "effects?": _EFFECTS,
    "kagpy?": {"attrs?": _OPTION_ATTRS, "after?": _WORDS},
}  # fmt: skip
_OUTCOME = {"continuation": _WAY, "resultBindings": {"*": str}}
_KINDS = {
    "dialogue": {"continuation": _WAY, "text": _WORDS},
    "action": {"continuation": _WAY, "effects": _EFFECTS},
    "call": {"continuation": _WAY, "target": _TARGET},
    "branch": {"condition": _CONDITION, "whenTrue": _WAY, "whenFalse": _WAY},
    "choice": {"optionOrder": [str], "options": {"*": _OPTION}, "whenEmpty": str},
    "command": {"commandRef": str, "arguments": {"*": _OPERAND}, "outcomes": {"*": _OUTCOME}},
    "jump": {"target": _TARGET},
}
_NODE = {
    "id": str, "flowRef": str, "text?": _WORDS, "speakerRef?": str | None,
    "kagpy?": {"effects?": _EFFECTS, "continuation?": _WAY, "position?": str},
}  # fmt: skip
_TAGGED = {"kagpy?": {"tags?": [{"name": str, "attrs": dict}]}}
_SEGMENTS = {"text": _TAGGED | {"text": str}, "placeholder": _TAGGED | {"placeholderRef": str}}
_TYPED = {"id": str, "valueType": {"kind": str}}
_COMMAND = {
    "key": str, "category": str, "inputs": [{"id": str, "defaultValue?": _LITERAL}],
    "outcomes": [{"id": str, "results": [_TYPED]}], "kagpy?": dict,
}  # fmt: skip
_BY_KIND, _SEGMENT = _by_kind(_KINDS), _by_kind(_SEGMENTS)

RECORDS: Json = {
    "nodes": lambda node: fits(node, _NODE) and _BY_KIND(node),
    "texts": {"segments": [lambda part: _SEGMENT(part) and part["kind"] in _SEGMENTS]},
    "commands": lambda command: fits(command, _COMMAND) and command["outcomes"],
    "speakers": {"name": str},
    "tables": {"*": str},
}
"""For each of these dictionaries of a `Story`, the shape of its members."""
SETTINGS = {
    "title?": str, "language?": str, "languages?": {"*": str}, "config?": {"delay?": int | float},
    "window?": {"font?": dict},
}  # fmt: skip
