"""Lowers what changes the words of a line: a value's fallback and letter case, and tone rules."""

from kagpy.compiler.ops import Arguments, Command, Op, UsesFrame
from kagpy.compiler.script import fold, variables_of
from kagpy.compiler.tags.row import Row
from kagpy.compiler.use import TagUse
from kagpy.runtime.evaluator import Expression

_TEXT = ["var", "local", "$text"]
_CASES: dict[str, Expression] = {
    "upper": ["method", "toUpperCase", _TEXT],
    "lower": ["method", "toLowerCase", _TEXT],
    "capitalize": [
        "js_add",
        ["method", "toUpperCase", ["method", "charAt", _TEXT, 0]],
        ["method", "slice", _TEXT, 1],
    ],
}


def dressed(use: TagUse, value: Expression, arguments: Arguments) -> Expression:
    """The fallback stands in for nothing, for empty text, and for a path that breaks off."""
    if "default" in arguments:
        found = ["convert", ["try", value, 0, True], "filled"]
        value = fold(["default", found, arguments["default"]])
    case = arguments.get("case")
    if isinstance(case, list):
        use.note("bad-value", "`case` of [emb] must be written out", about="case")
    elif case:
        return ["seq", ["set", _TEXT, use.context.scripts.text(value)], _CASES[case]]
    return value


def tone(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    """The runtimes evaluate its attributes at each later line, when no macro's are left."""
    source = use.source("exp")
    arguments["exp"] = use.checked(use.context.scripts.test(source), "exp") if source else True
    if not arguments.keys() & {"prefix", "suffix", "find"} or (
        "replace" in arguments and "find" not in arguments
    ):
        wanted = (
            "`find` beside `replace`" if "replace" in arguments else "`prefix`, `suffix` or `find`"
        )
        use.note("missing-attribute", f"[tone] needs {wanted}")
    if variables_of(["seq", *arguments.values()])[1]:
        use.note("bad-value", "a [tone] is tested at every line, so it must not change a variable")
    elif any(isinstance(op, UsesFrame) for op in use.ops):
        use.note("bad-value", "a [tone] outlasts `mp`, so it can use only arguments written out")
    else:
        return [Command("tone", arguments)]
    return []
