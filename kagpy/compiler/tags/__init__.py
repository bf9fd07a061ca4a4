"""The tag table: each tag's attributes, types, defaults and help, and what it is lowered to."""

from functools import cache

from kagpy.compiler.tags import audio, characters, choices, flow, layers, message, plugins, system
from kagpy.compiler.tags.row import TYRANO, Row

GROUPS = {
    "Text and message windows": message.ROWS,
    "Choices and input": choices.ROWS,
    "Flow, macros and variables": flow.ROWS,
    "Layers and effects": layers.ROWS,
    "Characters": characters.ROWS,
    "Sound": audio.ROWS,
    "Video and tag plugins": plugins.ROWS,
    "Waiting and the system": system.ROWS,
}


@cache
def rows_of(dialect: str) -> dict[str, Row]:
    return {row.name: row for rows in GROUPS.values() for row in rows if dialect in row.dialects}


def support_of(dialect: str, name: str) -> str:
    """For a tag with no row: `needless` or `unsupported` if an engine has it, else `unknown`."""
    engines = [dialect] if dialect in system.UNSUPPORTED else list(system.UNSUPPORTED)
    if any(name in system.NEEDLESS[engine].split() for engine in engines):
        return "needless"
    for engine in engines:
        is_3d = engine == TYRANO and name.startswith("3d_")
        if is_3d or name in rows_of(engine) or name in system.UNSUPPORTED[engine].split():
            return "unsupported"
    return "unknown"
