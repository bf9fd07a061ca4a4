"""The checks that need the whole story."""

from kagpy.compiler.reach import Reach
from kagpy.compiler.report import Report
from kagpy.compiler.sources import Sources
from kagpy.compiler.suggestions import did_you_mean
from kagpy.compiler.use import Context
from kagpy.runtime.memory import STORED_SCOPES
from kagpy.story.model import Json, Story
from kagpy.syntax.tokens import Fault, Token


def report_unset_variables(context: Context, report: Report) -> None:
    """KiriKiri itself counts the passages that were read in `sf.trail_*`."""
    for name, (file, token) in context.reads.items():
        scope, _, key = name.partition(".")
        is_set = name in context.writes or scope in context.writes or key.startswith("trail_")
        if scope in STORED_SCOPES and key and not is_set:
            message, hint = f"nothing sets `{name}`", did_you_mean(name, context.writes)
            report.fault(Fault("unset-variable", message, hint, is_error=False), file, token)


def report_flow_faults(story: Story, reach: Reach, sources: Sources, report: Report) -> None:
    """Of a stretch of text that cannot be reached, only the start is reported."""
    quiet_flow = ""
    for node_id, node in story.nodes.items():
        if node_id in reach.main or node_id in reach.called:
            quiet_flow = ""
            is_plain_return = node["kind"] == "return" and "optional" not in node["kagpy"]
            if is_plain_return and node_id not in reach.called:
                message = "this [return] is reached with no [call] before it"
                hint = "End the story above it with [s], or reach it with [call]."
                _report_at(
                    node, Fault("stray-return", message, hint, is_error=False), sources, report
                )
        elif node["flowRef"] != quiet_flow and _has_words(story, node):
            quiet_flow = node["flowRef"]
            fault = Fault("unreachable-text", "nothing leads to this text", is_error=False)
            _report_at(node, fault, sources, report)


def _has_words(story: Story, node: Json) -> bool:
    segments = story.texts[node["text"]["textRef"]]["segments"] if "text" in node else []
    return any(segment.get("text", "").strip() for segment in segments)


def _report_at(node: Json, fault: Fault, sources: Sources, report: Report) -> None:
    file, line = node["kagpy"].get("file", node["flowRef"]), node["kagpy"]["line"]
    text = sources.load(file).lines[line - 1]
    report.fault(fault, file, Token(fault, line, len(text) - len(text.lstrip())))
