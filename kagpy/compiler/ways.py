"""Lowers the tags that lead somewhere: jumps, calls, options and the game's own commands."""

import posixpath
from difflib import get_close_matches
from functools import cache

from kagpy.compiler.attributes import lower_attributes
from kagpy.compiler.files import KINDS
from kagpy.compiler.ops import (
    ANCHOR_FILE,
    ANCHOR_LABEL,
    END_IF,
    Arguments,
    Call,
    Command,
    GameCommand,
    If,
    Jump,
    Note,
    Op,
    Option,
    Return,
    UsesFrame,
)
from kagpy.compiler.script import fold, is_constant
from kagpy.compiler.tags.row import Row
from kagpy.compiler.use import ALL_ARGUMENTS, TagUse
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.stage import only
from kagpy.story.model import Json, entry_id

_SLIP_LIKENESS = 0.8
_INPUT_TYPES = {"string": "text", "integer": "integer", "boolean": "flag"}


def plugin_script(base: str, name: str, storage: str) -> str:
    return posixpath.join(base, "others/plugin", name, storage or "init.ks")


def _entry(use: TagUse, file: str, label: str, about: str, is_outcome: bool = False) -> str:
    """The entry of a label, or nothing after a complaint."""
    labels = use.context.lookups.outline(file).labels
    if not label or label in labels:
        return entry_id(file, label)
    elsewhere = use.context.lookups.scripts_with(label)
    how = f"before the `*` in `{about}`" if is_outcome else "in `storage`"
    hint = f"{elsewhere[0]} has one; name that file {how}." if len(elsewhere) == 1 else ""
    hint = hint or use.context.suggest(label, labels, "*{}")
    use.note("missing-label", f"there is no label `*{label}` in {file}", hint, about=about)
    return ""


def _known_entry(use: TagUse, arguments: Arguments, home: str, plays: str) -> str | None:
    """None if `storage` or `target` is computed, and empty if it leads nowhere."""
    file, label = arguments.get("storage", home), arguments.get("target", "")
    if not is_constant(file) or not is_constant(label):
        return None
    entry = _entry(use, file, label, "target") if file else ""
    for op in use.ops:
        if isinstance(op, Note) and op.fault.code.startswith("missing-"):
            is_way = op.fault.code == "missing-label" or "script" in op.fault.message
            op.plays = plays if is_way else op.plays
    return entry


def _manner(use: TagUse) -> Arguments:
    return {"lenient": True, "keep_frames": True} if use.dialect.tyrano else {}


def _shared_frames(use: TagUse) -> list[Op]:
    return [UsesFrame(frozenset(["mp"]))] if use.context.shares_frames else []


def transfer(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    """A call that leads nowhere is passed over, and so is a jump in Tyrano."""
    mode = row.form if row.form in ("call", "return") else "jump"
    if row.is_open and (frame := _own_frame(use, row)):
        call = _transfer(use, mode, only(arguments, ("storage", "target")))
        call = [op for op in call if type(op) is not UsesFrame]
        return [Command("macro_enter", {"arguments": frame}), *call, Command("macro_exit")]
    return _transfer(use, mode, arguments)


def _own_frame(use: TagUse, row: Row) -> Expression:
    """The `mp` of a call. One in a macro, with no arguments, shares that of the macro."""
    given = {n: g for n, g in use.given.items() if n not in row.parameters and n != "cond"}
    absent = [name for name in ("storage", "target") if name not in use.given]
    for name in given:
        if slips := get_close_matches(name, absent, 1, _SLIP_LIKENESS):
            message, hint = f"`{name}` is passed as an argument", f"Did you mean `{slips[0]}`?"
            use.note("unknown-attribute", message, hint, about=name)
    frame = ["dict", *(part for name, g in given.items() for part in (name, g.expression))]
    if use.spreads:
        return ["merge", ALL_ARGUMENTS, frame]
    return frame if given or (use.context.shares_frames and not use.scope.macros) else None


def _transfer(use: TagUse, mode: str, arguments: Arguments) -> list[Op]:
    if not arguments and mode == "return":
        return [Return()]
    if not arguments and not use.dialect.tyrano:
        use.note("missing-attribute", f"[{mode}] needs `target` or `storage`").plays = "stop"
        return []
    goes_on = mode == "call" or (use.dialect.tyrano and arguments.get("storage") != "")
    entry = _known_entry(use, arguments, use.scope.home, "report" if goes_on else "stop")
    frames = _shared_frames(use) if mode == "call" or use.dialect.tyrano else []
    if entry == "":
        return []
    if entry is None or mode == "return":
        way = arguments | _manner(use) | {"home": use.scope.home, "mode": mode}
        return [*frames, Command("goto", way)]
    return [*frames, Call(entry) if mode == "call" else Jump(entry)]


def plugin(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    files, name = use.context.project.files, use.source("name")
    if not name:
        return []
    path = plugin_script(files.base, name, use.source("storage") or "")
    found = use.context.lookups.file(path)
    if not found:
        use.note("missing-file", f"there is no plug-in script `{path}`", about="name")
        return []
    given = ["dict", *(part for pair in arguments.items() for part in pair)]
    enter = Command("macro_enter", {"arguments": given})
    return [enter, Call(entry_id(found)), Command("macro_exit")]


def gotostart(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    way = {"storage": ANCHOR_FILE, "target": ANCHOR_LABEL, "mode": "jump"}
    return [If(ANCHOR_FILE), Command("clearstack"), Command("goto", way), END_IF]


def dialog(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    way = only(arguments, ("storage", "target"))
    notice = Command("config", {"notice": arguments.get("text", "")})
    return [notice, *(transfer(use, row, way) if way else [])]


def option(use: TagUse, row: Row, arguments: Arguments) -> list[Op]:
    """A way that is missing is reported when it is picked."""
    scripts = use.context.scripts
    if "role" in arguments:
        arguments["fix"] = fold(["or", fold(["js_truth", arguments["role"]]), arguments.get("fix")])
    if isinstance(arguments.get("role"), str) and arguments.pop("storage", None):
        message = f"a button with the role `{arguments['role']}` tells the game, and runs no script"
        use.note("approximated", message, about="storage", error=False).once = True
        arguments.pop("target", None)
    leads = "storage" in arguments or "target" in arguments
    entry = _option_entry(use, arguments) if leads else ""
    source = use.source("exp") if "exp" in row.parameters else None
    effects = use.checked(scripts.statements(source), "exp") if source else None
    if "preexp" in row.parameters and (source := use.source("preexp")):
        arguments["preexp"] = use.checked(scripts.value(source), "preexp")
    if not (leads or effects or arguments.get("role") or use.dialect.is_port):
        use.note("missing-attribute", f"[{row.name}] needs `target`, `storage` or `exp`")
    return [Option("option", arguments | (_manner(use) if leads else {}), effects, entry=entry)]


def _option_entry(use: TagUse, arguments: Arguments) -> str:
    """With no `storage`, a target is sought in the file where the story waits for the pick."""
    scope, lookups = use.scope, use.context.lookups
    if arguments.get("fix") or any(macro.has_stop for macro in scope.macros):
        arguments["home"] = scope.home
    file, label = arguments.get("home", scope.flow), arguments.get("target")
    if "storage" not in arguments and isinstance(label, str):
        is_for_caller = not file or (
            label not in lookups.outline(file).labels and lookups.outline(file).returns
        )
        if is_for_caller and lookups.scripts_with(label):
            return ""
    return _known_entry(use, arguments, file or scope.home, "silent") or ""


@cache
def _row(name: str, notation: str) -> Row:
    return Row(name, (), "", notation)


def game_command(use: TagUse, definition: Json) -> list[Op]:
    """An attribute that is named after an outcome is a target; after a result, a variable."""
    inputs, outcomes = definition["inputs"], definition["outcomes"]
    words = [
        f"{i['id']}{'' if i.get('optional') else '!'}:{_INPUT_TYPES[i['valueType']['kind']]}"
        for i in inputs
    ]
    words += [f"{o['id']}:code" for o in outcomes]
    words += [f"{result['id']}:code" for o in outcomes for result in o["results"]]
    arguments = lower_attributes(use, _row(definition["id"], " ".join(words)))
    if arguments is None:
        return []
    ways = {o["id"]: (_outcome_entry(use, o["id"]), _bindings(use, o)) for o in outcomes}
    variables = [
        (ways[outcome["id"]][1][result["id"]], result["valueType"]["kind"])
        for outcome in outcomes
        for result in outcome["results"]
        if result["id"] in ways[outcome["id"]][1]
    ]
    return [GameCommand(definition["id"], arguments, outcomes=ways, variables=variables)]


def _outcome_entry(use: TagUse, outcome: str) -> str:
    written = use.source(outcome)
    if not written:
        return ""
    name, star, label = written.rpartition("*")
    if not star and label.lower().endswith(".ks"):
        name, label = label, ""
    file = use.context.lookups.find(name, KINDS["script"]) if name else use.scope.home
    if not file:
        use.note("missing-file", f"there is no script `{name}`", about=outcome)
    return _entry(use, file, label, outcome, is_outcome=True) if file else ""


def _bindings(use: TagUse, outcome: Json) -> dict[str, str]:
    bindings = {}
    for result in outcome["results"]:
        if place := use.source(result["id"]):
            match use.context.scripts.assignment(place).expression:
                case ["set", ["var", "f" | "sf" | "tf" as scope, name], _]:
                    bindings[result["id"]] = f"{scope}.{name}"
                case _:
                    message = f"`{result['id']}` must name a variable, such as `f.{result['id']}`"
                    use.note("bad-value", message, about=result["id"])
    use.context.writes.update(bindings.values())
    return bindings
