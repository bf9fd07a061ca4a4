"""Finds the `f.` variables that hold one type of value whenever they are set."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from kagpy.compiler.script.variables import STORES, variables_of
from kagpy.runtime.evaluator import Expression

LITERAL_TYPES = {int: "integer", bool: "boolean", str: "string"}

_UNSET = "unset"
_MIXED = "mixed"
_TEXT = "text"
"""A string that cannot be void. An unset string variable adds as 0 does."""
_RESULTS = {
    **dict.fromkeys(("random_between", "js_and", "js_or", "js_xor", "js_shl", "js_shr"), "integer"),
    **dict.fromkeys(("not", "js_same", "js_truth", "is_nan", "is_array"), "boolean"),
    **dict.fromkeys(("tjs_eq", "tjs_lt", "tjs_le", "tjs_gt", "tjs_ge"), "boolean"),
    **dict.fromkeys(("kag_text", "js_text", "js_typeof"), _TEXT),
}


def stores_of(expressions: Iterable[Expression]) -> list[tuple[str, Expression]]:
    """Each `f.` variable that is changed, with a new value for it. A bare `f` may be any."""
    stores = {}
    for expression in expressions:
        writes = variables_of(expression)[1]
        if "f" in writes:
            return [("f", None)]
        for name, value in _stores(expression) if writes else ():
            stores[name, repr(value)] = name, value
    return list(stores.values())


def infer_types(
    stores: Iterable[tuple[str, Expression]], given: Iterable[tuple[str, str]]
) -> dict[str, str]:
    """The type of each such variable, in order of name. `given` are those that the game writes."""
    types: dict[str, str] = {}
    for name, kind in given:
        types[name] = _either(types.get(name, _UNSET), kind) if name.startswith("f.") else _MIXED
    pending, readers = list(stores), defaultdict(list)
    for store in pending:
        if store[0] == "f":
            return {}
        for name in variables_of(store[1])[0]:
            readers[name].append(store)
    while pending:
        name, value = pending.pop()
        old = types.get(name, _UNSET)
        new = _either(old, _type_of(value, types))
        if new != old:
            types[name] = new
            pending += readers[name]
    return {name: kind for name, kind in sorted(types.items()) if kind != _MIXED}


def _stores(expression: Expression) -> Iterator[tuple[str, Expression]]:
    """Each `f.` variable that is changed, with an expression for its new value."""
    if type(expression) is not list:
        return
    if expression[0] in STORES and expression[1][:2] == ["var", "f"]:
        yield f"f.{expression[1][2]}", stored_value(expression)
    for operand in expression[1:]:
        yield from _stores(operand)


def stored_value(store: Expression) -> Expression:
    if store[0] == "update":
        return [store[2], store[1], store[3]]
    return store[2] if store[0] == "set" else None


def _either(first: str, second: str) -> str:
    kinds = {"string" if kind == _TEXT else kind for kind in (first, second)} - {_UNSET}
    return _MIXED if len(kinds) > 1 else next(iter(kinds), _UNSET)


def _type_of(expression: Expression, types: dict[str, str]) -> str:
    if type(expression) is not list:
        return _TEXT if type(expression) is str else LITERAL_TYPES.get(type(expression), _MIXED)
    match expression:
        case ["var", "f", name]:
            return types.get(f"f.{name}", _UNSET)
        case ["set", _, value]:
            return _type_of(value, types)
        case ["if", _, first, second] | ["and" | "or" | "default", first, second]:
            return _either(_type_of(first, types), _type_of(second, types))
        case ["tjs_idiv", left, int(divisor)] if divisor > 0:
            return _type_of(["kag_mul", left, 1], types)
        case ["kag_add" | "kag_sub" | "kag_mul" | "tjs_mod" as opcode, left, right]:
            kinds = {_type_of(left, types), _type_of(right, types)}
            if opcode == "kag_add" and _TEXT in kinds:
                return _TEXT
            return "integer" if kinds <= {"integer", "boolean", _UNSET} else _MIXED
    return _RESULTS.get(expression[0], _MIXED)
