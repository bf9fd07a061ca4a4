"""Reads expressions and [iscript] blocks into trees."""

from kagpy.syntax.script.lines import Lines
from kagpy.syntax.script.statements import parse_expression, parse_program
from kagpy.syntax.script.tree import Grammar, Node, Refusal, syntax_error, too_deep, unsupported

__all__ = [
    "Grammar",
    "Lines",
    "Node",
    "Refusal",
    "parse_expression",
    "parse_program",
    "syntax_error",
    "too_deep",
    "unsupported",
]
