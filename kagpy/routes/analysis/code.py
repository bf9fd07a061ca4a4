"""Gathers the script that each node runs, with VNLE's operands and effects as expressions."""

from collections.abc import Iterator
from functools import reduce

from kagpy.runtime.constants import constant
from kagpy.runtime.evaluator import Expression, Form
from kagpy.story.model import Json, Story

Code = list[Expression]
"""Expressions in the order in which they run. `["need", x]` says that the value steers play."""

PICK = "pick"
"""In place of an option's key: what a command's own option or field does when it is used."""

_COMPARISONS = {"eq": "eq", "ne": "eq", "lt": "lt", "lte": "le", "gt": "gt", "gte": "ge"}
_EFFECTS = {"add": "kag_add", "subtract": "kag_sub"}
_ONLY_SHOWN = {
    "text", "jname", "hint", "notice", "x", "y", "left", "top", "width", "height", "time", "size",
    "color", "opacity", "volume", "value",
}  # fmt: skip
"""Attributes that never change where the story can go. A field's `value` can be typed over."""


def forms(expression: Expression) -> Iterator[Form]:
    """The expression and all that are inside it, but for plain constants."""
    pending = [expression]
    while pending:
        form = pending.pop()
        if type(form) is list:
            yield form
            pending += form[1:]


def gather(story: Story) -> dict[tuple[str, str], Code]:
    """By node and key. The key of the node's own code is empty; others run on a pick."""
    found: dict[tuple[str, str], Code] = {}
    for node_id, node in story.nodes.items():
        found[node_id, ""] = _code_of(story, node)
        for key, option in node.get("options", {}).items():
            found[node_id, key] = _effects(option["effects"])
        found[node_id, PICK] = _effects(node.get("kagpy", {}).get("effects", []))
    return {place: code for place, code in found.items() if code}


def _code_of(story: Story, node: Json) -> Code:
    code = _effects(node.get("effects", []))
    if "condition" in node:
        code.append(["need", _condition(node["condition"])])
    for name, operand in node.get("arguments", {}).items():
        if operand["kind"] != "literal":
            is_custom = story.commands[node["commandRef"]]["category"] == "custom"
            is_shown = is_custom or name in _ONLY_SHOWN or node["commandRef"] == "speaker"
            code.append(_operand(operand) if is_shown else ["need", _operand(operand)])
    if "text" in node:
        code += _placeholders(node["text"])
    for option in node.get("options", {}).values():
        test = _condition(option["condition"]) if option.get("condition") else True
        after = option.get("kagpy", {}).get("after", {"bindings": {}})
        shown = ["seq", *_placeholders(option["text"]), *_placeholders(after)]
        code += [["if", ["need", test], shown, None]] if test is not True or shown[1:] else []
    return code


def _placeholders(text: Json) -> Code:
    return [_operand(operand) for operand in text["bindings"].values()]


def _variable(name: str) -> Form:
    return ["var", *name.split(".", 1)]


def _operand(operand: Json) -> Expression:
    if operand["kind"] == "literal":
        return constant(operand["value"]["value"])
    if operand["kind"] == "variable":
        return _variable(operand["variableRef"])
    return operand["expression"]


def _condition(condition: Json) -> Expression:
    match condition["kind"]:
        case "compare":
            sides = _operand(condition["left"]), _operand(condition["right"])
            test = [f"tjs_{_COMPARISONS[condition['operator']]}", *sides]
            return ["not", test] if condition["operator"] == "ne" else test
        case "all" | "any" as kind:
            parts = map(_condition, condition["conditions"])
            return reduce(lambda a, b: ["and" if kind == "all" else "or", a, b], parts)
        case "not":
            return ["not", _condition(condition["condition"])]
    return _operand(condition)


def _effects(effects: list[Json]) -> Code:
    code: Code = []
    for effect in effects:
        if effect["kind"] == "kagpy.expression":
            code.append(_operand(effect))
            continue
        place, value = _variable(effect["variableRef"]), _operand(effect["value"])
        operator = _EFFECTS.get(effect["kind"])
        code.append(["update", place, operator, value] if operator else ["set", place, value])
    return code
