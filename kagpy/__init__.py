"""Write a visual novel in KAG tags, preview it in a terminal, and export it to Godot 4.

docs/python-api.md describes these names. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kagpy.compiler import Compilation as Compilation
    from kagpy.compiler import compile_project as compile_project
    from kagpy.editing.document import Document as Document
    from kagpy.editing.document import InvalidDocument as InvalidDocument
    from kagpy.editing.rename import UnsafeRename as UnsafeRename
    from kagpy.editing.rename import plan_rename as plan_rename
    from kagpy.errors import KagpyError as KagpyError
    from kagpy.exporting import export_project as export_project
    from kagpy.runtime.interpreter import CONTINUE as CONTINUE
    from kagpy.runtime.interpreter import YIELD as YIELD
    from kagpy.runtime.interpreter import Interpreter as Interpreter
    from kagpy.runtime.interpreter import State as State
    from kagpy.runtime.pace import Pace as Pace
    from kagpy.runtime.session import Session as Session
    from kagpy.runtime.slots import SaveSlots as SaveSlots
    from kagpy.story.reader import read_story as read_story
    from kagpy.story.writer import write_story as write_story

_MODULES = {
    "Compilation": "compiler",
    "compile_project": "compiler",
    "Document": "editing.document",
    "InvalidDocument": "editing.document",
    "UnsafeRename": "editing.rename",
    "plan_rename": "editing.rename",
    "KagpyError": "errors",
    "export_project": "exporting",
    "CONTINUE": "runtime.interpreter",
    "YIELD": "runtime.interpreter",
    "Interpreter": "runtime.interpreter",
    "State": "runtime.interpreter",
    "Session": "runtime.session",
    "SaveSlots": "runtime.slots",
    "Pace": "runtime.pace",
    "read_story": "story.reader",
    "write_story": "story.writer",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'kagpy' has no attribute {name!r}")
    return getattr(import_module(f"kagpy.{_MODULES[name]}"), name)
