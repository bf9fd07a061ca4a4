#!/usr/bin/env python3
"""Writes docs/tags.md from the tag table. Run it after changing kagpy/compiler/tags/."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from kagpy.compiler.tags import GROUPS, system
from kagpy.compiler.tags.row import ALL, Parameter, Row

PAGE = Path(__file__).parent.parent / "docs" / "tags.md"
HEAD = """\
# Tags

<!-- Written by tools/tag_reference.py from kagpy/compiler/tags/. Do not edit. -->

A **bold** attribute is required, and `=x` gives a default. An attribute with no type is text. Times
are milliseconds, places are pixels, opacity runs from 0 to 255 and volume from 0 to 100. Every tag
but the conditionals also takes `cond`, an expression without which it is skipped.

| Type | Written as |
|---|---|
| flag | `true` or `false` |
| step | a number, or a change such as `+=10` |
| color | `0xff8800` |
| layer | `base`, a number, or a window such as `message0` |
| position | `left`, `left_center`, `center`, `right_center` or `right`, or their initials |
| entrance, exit, pace | an [effect's name](stage.md#transitions) |
| label | `*name` |
| code | an [expression](expressions.md) |
| script, picture, background, sprite, music, sound, video | a [file's name](projects.md#folders) |
"""
TYPE_NAMES = {
    "integer": "number",
    "real": "number",
    "auto": "number or auto",
    "speed": "number, nowait or user",
    "all_layers": "layer or all",
    "layer_picture": "background or sprite",
    "clears": "flag",
    "once": "flag",
    "html": "",
    "text": "",
}


def attribute(parameter: Parameter) -> str:
    written = parameter.name + ("" if parameter.default is None else f"={parameter.default}")
    written = f"**`{written}`**" if parameter.required else f"`{written}`"
    kind = parameter.type.removesuffix("?")
    name = TYPE_NAMES.get(kind, kind).replace("|", "/")
    name += " or default" * (kind != parameter.type)
    name += f", with `{parameter.gate}`" if parameter.gate else ""
    return f"{written} ({name})" if name else written


def listed(names: Iterable[str]) -> str:
    return " ".join(f"`{name}`" for name in names)


def table_row(row: Row) -> str:
    parameters = row.parameters.values()
    attributes = [attribute(p) for p in parameters if p.has_effect] + ["any other"] * row.is_open
    does = row.help + (f" **In part:** {row.lacks}." if row.lacks else "")
    if idle := [p.name for p in parameters if not p.has_effect]:
        does += f" No effect: {listed(idle)}."
    dialects = "all" if set(row.dialects) == set(ALL) else ", ".join(row.dialects)
    cells = f"`{row.name}`", dialects, does, ", ".join(attributes)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def lines() -> Iterator[str]:
    yield HEAD
    for title, rows in GROUPS.items():
        yield from (
            f"## {title}",
            "",
            "| Tag | Dialects | Does | Attributes |",
            "|---|---|---|---|",
        )
        yield from map(table_row, rows)
        yield ""
    yield "## Tags that are not played\n"
    yield "The story is the same without these, so `check` only warns, once for each:\n"
    for dialect, names in system.NEEDLESS.items():
        yield f"- {dialect}: {listed(sorted(names.split()))}"
    yield "\nThese, and Tyrano's `3d_` tags, are errors until `ignore` in kagpy.toml lists them:\n"
    for dialect, names in system.UNSUPPORTED.items():
        yield f"- {dialect}: {listed(sorted(names.split()))}"


def reference() -> str:
    return "\n".join(lines()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
