"""Compiles `renames` of kagpy.toml: what older saves call a variable, a character or a macro."""

import re

RENAME = re.compile(r"(f|sf|tf)\.(\S+) -> \1\.(\S+)|(#)(.+?) -> #(.+)|(\[)(\S+)\] -> \[(\S+)\]")


def renames_table(renames: list[str]) -> dict[str, str]:
    """By number: the scope (or `#`), the old name and the new one, parted by tabs."""
    table = {}
    for number, found in enumerate(filter(None, map(RENAME.fullmatch, renames))):
        scope, old, new = filter(None, found.groups())
        if scope == "[":
            scope, old, new = "global", f"$macro {old}", f"$macro {new}"
        table[str(number)] = f"{scope}\t{old}\t{new}"
    return table
