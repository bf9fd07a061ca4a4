"""The closed list of functions and methods that script may call."""

from collections.abc import Callable

from kagpy.compiler.script.languages import Language
from kagpy.runtime.evaluator import Expression, Form

Function = Callable[[Form], Expression]
"""Takes the compiled arguments."""
Method = Callable[[Expression, Form], Expression]
"""Takes the compiled holder and arguments."""


def _padded(arguments: Form, count: int) -> Form:
    return [*arguments, *[None] * count][:count]


def _opcode(name: str, count: int = 1) -> Function:
    return lambda arguments: [name, *_padded(arguments, count)]


def _method(name: str) -> Method:
    return lambda holder, arguments: ["method", name, holder, *arguments]


_MATH: dict[str, Function] = {
    **{
        f"Math.{name}": _opcode(name) for name in ("floor", "ceil", "round", "trunc", "abs", "sqrt")
    },
    "Math.pow": _opcode("js_pow", 2),
    "Math.max": lambda arguments: ["max", ["array", *arguments]],
    "Math.min": lambda arguments: ["min", ["array", *arguments]],
    "Math.random": _opcode("random", 0),
}
_JS_FUNCTIONS: dict[str, Function] = {
    "parseInt": _opcode("parse_int", 2),
    "parseFloat": _opcode("parse_float"),
    "Number.parseInt": _opcode("parse_int", 2),
    "Number.parseFloat": _opcode("parse_float"),
    "Number": lambda arguments: ["js_number", [*arguments, 0][0]],
    "String": lambda arguments: ["js_text", [*arguments, ""][0]],
    "Boolean": _opcode("js_truth"),
    "isNaN": _opcode("is_nan"),
    "Array.isArray": _opcode("is_array"),
    "Object.keys": _opcode("keys"),
    "Object.values": _opcode("elements"),
    "String.fromCharCode": lambda codes: [
        "method", "join", ["array", *(["character", code] for code in codes)], "",
    ],
}  # fmt: skip
_KAG_FUNCTIONS: dict[str, Function] = {
    "intrandom": lambda ends: ["random_between", *(["tjs_integer", e] for e in _padded(ends, 2))],
    "str2num": lambda arguments: ["tjs_number", ["narrow", _opcode("kag_text")(arguments)]],
    "han2zen": lambda arguments: ["widen", _opcode("tjs_text")(arguments)],
}

_SHARED_METHODS = (
    "push", "pop", "shift", "unshift", "reverse", "charAt", "indexOf", "substr", "trim",
    "toUpperCase", "toLowerCase",
)  # fmt: skip
_JS_METHODS = (
    *_SHARED_METHODS, "splice", "slice", "concat", "includes", "join", "sort", "charCodeAt",
    "startsWith", "endsWith", "substring", "split", "replace", "replaceAll", "repeat", "padStart",
    "toString", "toFixed", "hasOwnProperty",
)  # fmt: skip
_TJS_ARRAY_METHODS: dict[str, Method] = {
    "add": lambda array, items: ["tjs_sub", ["method", "push", array, *_padded(items, 1)], 1],
    "insert": lambda array, rest: ["method", "splice", array, *_padded(rest, 1), 0, *rest[1:]],
    "erase": lambda array, arguments: ["method", "splice", array, *_padded(arguments, 1), 1],
    "clear": lambda array, arguments: ["method", "splice", array, 0],
    "find": _method("indexOf"),
    "remove": _method("remove"),
    "assign": _method("assign"),
    "sort": _method("sortTjs"),
}
_METHODS: dict[str, dict[str, Method]] = {
    "js": {name: _method(name) for name in _JS_METHODS},
    "kagpy": {name: _method(name) for name in _JS_METHODS} | _TJS_ARRAY_METHODS,
    "tjs": {
        **{name: _method(name) for name in _SHARED_METHODS},
        **_TJS_ARRAY_METHODS,
        "join": _method("joinTjs"),
        "split": _method("splitAny"),
        "substring": _method("substr"),
    },
}
_FUNCTIONS = {"js": _JS_FUNCTIONS, "tjs": _KAG_FUNCTIONS, "kagpy": _JS_FUNCTIONS | _KAG_FUNCTIONS}


def find_function(language: Language, name: str) -> Function | None:
    if name not in _MATH or language.name == "js":
        return _MATH.get(name) or _FUNCTIONS[language.name].get(name)

    def call(arguments: Form) -> Expression:
        result = _MATH[name]([["tjs_number", argument] for argument in arguments])
        return ["tjs_real", result] if language.name == "tjs" else result

    return call


def find_method(language: Language, name: str) -> Method | None:
    return _METHODS[language.name].get(name)
