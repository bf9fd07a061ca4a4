"""Compiles expressions and [iscript] blocks into the opcodes that the runtimes evaluate."""

from kagpy.compiler.script.compiler import Script, ScriptCompiler, ScriptProblem
from kagpy.compiler.script.folding import fold
from kagpy.compiler.script.inference import infer_types, stores_of
from kagpy.compiler.script.typed import TypedVariables, variable_definition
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
    "infer_types",
    "is_constant",
    "stores_of",
    "variable_definition",
    "variables_of",
]
