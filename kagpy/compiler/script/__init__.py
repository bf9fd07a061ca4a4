"""Compiles expressions and [iscript] blocks into the opcodes that the runtimes evaluate."""

from kagpy.compiler.script.compiler import Script, ScriptCompiler, ScriptProblem
from kagpy.compiler.script.folding import fold
from kagpy.compiler.script.typed import TypedVariables
from kagpy.compiler.script.variables import variables_of
from kagpy.runtime.constants import constant, constant_value, is_constant

__all__ = [
    "Script",
    "ScriptCompiler",
    "ScriptProblem",
    "TypedVariables",
    "constant",
    "constant_value",
    "fold",
    "is_constant",
    "variables_of",
]
