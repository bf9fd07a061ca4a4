"""The checks that need the whole story."""

from kagpy.compiler.ops import Call, Command, Else, Jump, Option, Placed, Stop
from kagpy.compiler.reach import Reach
from kagpy.compiler.report import Report
from kagpy.compiler.sources import Sources
from kagpy.compiler.use import Context
from kagpy.runtime.memory import STORED_SCOPES
from kagpy.story.model import Json, Story
from kagpy.syntax.tokens import Fault, Label, Token

_TURNS = (Call, Else, Jump, Label, Stop)
_ENDS_LINK = ("endlink", "macro_enter", "macro_exit", "goto")


def report_unset_variables(context: Context, report: Report) -> None:
    """A port's bare names are often its engine's."""
    for name, (file, token) in context.reads.items():
        scope, _, key = name.partition(".")
        is_set = name in context.writes or scope in context.writes
        is_bare = scope == "global" and key != "preexp" and not context.project.dialect.is_port
        if (scope in STORED_SCOPES or is_bare) and key and not is_set:
            message = f"nothing sets `{key if is_bare else name}`"
            hint = context.suggest(f"f.{key}" if is_bare else name, context.writes)
            if name.startswith("sf.trail_"):
                hint = "KiriKiri counts the passages that were read in it; kagpy does not."
            report.fault(Fault("unset-variable", message, hint, is_error=False), file, token)


def report_flow_faults(story: Story, reach: Reach, sources: Sources, report: Report) -> None:
    """Of a stretch of text that cannot be reached, only the start is reported."""
    quiet_flow = ""
    for node_id, node in story.nodes.items():
        if node_id in reach.main or node_id in reach.called:
            quiet_flow = ""
            is_plain_return = node["kind"] == "return" and "optional" not in node["kagpy"]
            if is_plain_return and node_id in reach.named and node_id not in reach.called:
                message = "this [return] is reached with no [call] before it"
                hint = "End the story above it with [s], or reach it with [call]."
                _report_at(
                    node, Fault("stray-return", message, hint, is_error=False), sources, report
                )
        elif node["flowRef"] != quiet_flow and _has_words(story, node):
            quiet_flow = node["flowRef"]
            fault = Fault("unreachable-text", "nothing leads to this text", is_error=False)
            _report_at(node, fault, sources, report)


def report_open_links(placed: list[Placed], file: str, report: Report) -> None:
    """Only where the way is straight is it sure that no `[endlink]` comes."""
    opener = None
    for op, token in placed:
        is_link = type(op) is Option and op.arguments["kind"] == "link"
        if opener and (is_link or type(op) is Stop):
            message, hint = "this [link] has no [endlink]", "Its caption takes all that follows."
            report.fault(Fault("unbalanced", message, hint, is_error=False), file, opener)
        if is_link:
            opener = token
        elif opener and (type(op) in _TURNS or (type(op) is Command and op.name in _ENDS_LINK)):
            opener = None


def report_unknown_characters(story: Story, reach: Reach, context: Context, report: Report) -> None:
    """A name or face that is computed may be any."""
    tags = {name for name in story.commands if name.startswith("chara_")}
    nodes = (
        [node for node in story.nodes.values() if node.get("commandRef") in tags] if tags else []
    )
    faces: dict[str | None, set[str | None]] = {}
    for node in nodes:
        if node["commandRef"] in ("chara_new", "chara_face"):
            faces.setdefault(_written(node, "name"), {"default"}).add(_written(node, "face"))
    names = {_written(node, "name") for node in nodes if node["commandRef"] == "chara_new"}
    for node in () if None in faces else nodes:
        name, face = _written(node, "name"), _written(node, "face")
        if not name or not (node["id"] in reach.main or node["id"] in reach.called):
            continue
        if name not in names and node["commandRef"] not in ("chara_hide", "chara_delete"):
            message, wrong, known = f"no [chara_new] names a character `{name}`", name, names
        elif face and name in faces and not faces[name] & {face, None}:
            message, wrong, known = f"`{name}` has no face `{face}`", face, faces[name]
        else:
            continue
        fault = Fault("unknown-character", message, context.suggest(wrong, filter(None, known)))
        _report_at(node, fault, context.sources, report, wrong)


def _written(node: Json, name: str) -> str | None:
    """A command's argument: empty if it is absent, None if it is computed."""
    operand = node["arguments"].get(name)
    if operand is None:
        return ""
    return str(operand["value"]["value"]) if operand["kind"] == "literal" else None


def _has_words(story: Story, node: Json) -> bool:
    segments = story.texts[node["text"]["textRef"]]["segments"] if "text" in node else []
    return any(segment.get("text", "").strip() for segment in segments)


def _report_at(node: Json, fault: Fault, sources: Sources, report: Report, word: str = "") -> None:
    file, line = node["kagpy"].get("file", node["flowRef"]), node["kagpy"]["line"]
    text = sources.load(file).lines[line - 1]
    column = text.rfind(word) if word and word in text else len(text) - len(text.lstrip())
    report.fault(fault, file, Token(fault, line, column))
