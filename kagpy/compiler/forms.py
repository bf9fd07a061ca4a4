"""Lowers a built-in tag to ops. A row's `form` names its function here."""

import re
from collections.abc import Callable

from kagpy.compiler import ways, wording
from kagpy.compiler.ops import (
    END_IF,
    Action,
    Anchor,
    Arguments,
    Command,
    Else,
    Emb,
    If,
    Op,
    Pool,
    Speaker,
    Stop,
    Variant,
    Wait,
)
from kagpy.compiler.script import fold, is_constant
from kagpy.compiler.tags.row import Row
from kagpy.compiler.use import TagUse
from kagpy.runtime.evaluator import Expression
from kagpy.syntax.tokens import CODE

Form = Callable[[TagUse, Row, Arguments], list[Op]]
_LONE_EQUALS = re.compile(r"[\w\]]\s*=(?!=)")
_LONE_COMPARISON = re.compile(r"\s*[\w.]+\s*==[^=(][^=(]*")
_MISPLACED = {
    "macro": "a macro cannot be defined here",
    "endmacro": "this [endmacro] has no [macro]",
    "endscript": "this [endscript] has no [iscript]",
}


def defined_flag(macro_name: str) -> Expression:
    """The variable that says which definition of a macro ran last."""
    return ["var", "global", f"$macro {macro_name}"]


def condition_of(use: TagUse) -> Expression:
    """The test of `cond`. In KiriKiri an empty one is false, in Tyrano true."""
    given = use.given["cond"].expression
    if isinstance(given, list):
        return ["tjs_truth", given] if use.dialect.kirikiri else given
    if given is None or given == "":
        return use.dialect.tyrano
    source = given if isinstance(given, str) else use.context.scripts.text(given)
    return _test(use, source, "cond")


def _test(use: TagUse, source: str, about: str) -> Expression:
    script = use.context.scripts.test(source)
    if script.writes and _LONE_EQUALS.search(source):
        message = "this test assigns with `=`, and so changes the variable"
        use.note("odd-syntax", message, "To compare, type `==`.", about=about, error=False)
    return use.checked(script, about)


def _required_source(use: TagUse, name: str) -> str | None:
    source = use.source(name)
    if not source and not isinstance(
        use.given[name].expression if name in use.given else None, list
    ):
        note = use.note("missing-attribute", f"[{use.tag.name}] needs `{name}`", about=name)
        note.plays = "silent" if use.tag.name == "elsif" else "report"
    return source


def _command(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    return [Command(row.to or row.name, arguments)]


def _printed(use: TagUse, value: Expression) -> list[Op]:
    """In the kagpy dialect a value keeps its type, for VNLE's placeholders."""
    if use.dialect.is_port or is_constant(value):
        value = use.context.scripts.text(value)
    return [value] if isinstance(value, str) else [Emb(value)]


def _text(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    return _printed(use, arguments.get("text", ""))


def _emb(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    source = _required_source(use, "exp")
    if not source:
        return []
    value = use.checked(use.context.scripts.value(source), "exp")
    if not use.dialect.kirikiri:
        return _printed(use, wording.dressed(use, value, arguments))
    text = use.context.scripts.text(value)  # KiriKiri reads it as script text, which drops tabs.
    if isinstance(text, str):
        return [text.replace("\t", "")]
    return [Emb(["method", "replaceAll", text, "\t", ""])]


def _wait(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    """Where settings name the speakers, a page is all that one of them says."""
    settings = use.context.project.settings
    if "kind" in arguments:
        return [Wait({"wait": arguments["kind"]})]
    names_speakers = settings.speaker_macros or settings.speaker_pattern
    return [Wait(arguments), *([Speaker("")] if names_speakers else [])]


def speaker_op(name: Expression) -> Op:
    return Speaker(name) if isinstance(name, str) else Command("speaker", {"name": name})


def _speaker(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    name, face = arguments.get("name", ""), arguments.get("face")
    if not face:
        return [speaker_op(name)]
    return [Command("chara_mod", {"name": name, "face": face}), speaker_op(name)]


def _if(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    source = _required_source(use, "exp")
    test = _test(use, source, "exp") if source else False
    if row.name == "ignore":
        test = fold(["not", test])
    if "cond" in use.given and use.dialect.tyrano and row.name == "if":
        test = fold(["or", fold(["not", condition_of(use)]), test])
    elif "cond" in use.given:
        message, hint = f"[{row.name}] pays no heed to `cond`", "Put the whole test in `exp`."
        use.note("unknown-attribute", message, hint, about="cond", error=not use.dialect.is_port)
    return [Else(False if test is None else test) if row.name == "elsif" else If(test)]


def _pool(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    test = condition_of(use) if "cond" in use.given else True
    if row.name == "variant":
        return [Variant(fold(["if", test, arguments["weight"], 0]))]
    name = arguments.get("name", "")
    if not isinstance(name, str):
        use.note("bad-value", "the name of a [pool] must be written out", about="name")
    return [Pool(str(name), test) if row.name == "pool" else Variant(is_end=True)]


def _eval(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    source = _required_source(use, "exp")
    if not source:
        return []
    script = use.context.scripts.statements(source)
    if not script.writes and _LONE_COMPARISON.fullmatch(source):
        message = "this compares with `==`, and so changes nothing"
        use.note("odd-syntax", message, "To assign, type `=`.", about="exp", error=False)
    return [Action(use.checked(script, "exp"))]


def _iscript(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    source = use.source(CODE)
    if source is None:
        message = "KiriKiri reads [iscript] only in small letters and alone on its line"
        use.note("syntax", message, "Remove all else from the line, spaces too.")
        return []
    place = use.context.place
    line = place[1].line if place and not use.scope.macros else 0
    expression = use.checked(use.context.scripts.statements(source, line), CODE)
    return [] if is_constant(expression) else [Action(expression)]


def _clear(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    if place := use.source("exp"):
        return [Action(use.checked(use.context.scripts.deletion(place), "exp"))]
    return [Action(["seq", *(["clear", scope] for scope in arguments["scopes"].split())])]


def _field(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    """Outside Tyrano a box starts with what its variable holds."""
    scripts, place = use.context.scripts, _required_source(use, "name")
    if not place:
        return []
    effects = use.checked(scripts.assignment(place), "name")
    if "value" not in arguments and not use.dialect.tyrano and effects[0] != "fail":
        held = use.checked(scripts.value(place), "name")
        is_text = arguments["type"] == "string"
        arguments["value"] = scripts.text(held) if is_text else ["js_truth", held]
    return [Command("edit", arguments | {"name": place}, effects)]


def _erasemacro(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    name = use.tag.plain("name")
    if not name:
        use.note("bad-macro", "the name of the macro to erase must be written out", about="name")
    return [Action(["set", defined_flag(name if use.dialect.is_port else name.lower()), None])]


def _misplaced(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    use.note("unbalanced", _MISPLACED[row.name])
    return []


FORMS: dict[str, Form] = {
    "command": _command,
    "text": _text,
    "emb": _emb,
    "wait": _wait,
    "speaker": _speaker,
    "if": _if,
    "else": lambda use, row, arguments: [Else()],
    "endif": lambda use, row, arguments: [END_IF],
    "pool": _pool,
    "tone": wording.tone,
    "eval": _eval,
    "iscript": _iscript,
    "clear": _clear,
    "field": _field,
    "erasemacro": _erasemacro,
    "misplaced": _misplaced,
    "stop": lambda use, row, arguments: [Stop()],
    "anchor": lambda use, row, arguments: [Anchor()],
    "jump": ways.transfer,
    "call": ways.transfer,
    "return": ways.transfer,
    "plugin": ways.plugin,
    "gotostart": ways.gotostart,
    "dialog": ways.dialog,
    "option": ways.option,
}
CONDITIONALS = ("if", "else", "endif", "pool")
"""The forms that `cond` does not switch off."""
