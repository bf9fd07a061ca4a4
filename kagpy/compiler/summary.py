"""Counts how much of a port plays."""

from collections import Counter
from collections.abc import Iterator

from attrs import astuple

from kagpy.compiler import Compilation
from kagpy.compiler.sources import Source
from kagpy.compiler.tags import rows_of, support_of
from kagpy.syntax.tokens import CODE, Tag, Token

LEVELS = ("supported", "approximated", "unsupported", "unknown", "ignored")


def count_support(compilation: Compilation) -> dict[str, Counter[str]]:
    """For each level, the uses of each tag. A macro's tags count once, where they are written."""
    project = compilation.project
    rows = rows_of(project.dialect.name)
    own = {macro.name for source in compilation.sources for macro in source.macros.values()}
    own |= project.settings.commands.keys()
    ignored = set(map(project.dialect.spelling, project.settings.ignore))
    refused = {astuple(d.place) for d in compilation.diagnostics if "script" in d.code}
    refused |= {(file, line) for file, line, _ in refused}
    counts: dict[str, Counter[str]] = {level: Counter() for level in LEVELS}
    for source in compilation.sources:
        for tag, token in _tags(source):
            row = rows.get(tag.name)
            if tag.name in ignored:
                level = "ignored"
            elif row is None and tag.name not in own:
                level = support_of(project.dialect.name, tag.name).replace(
                    "needless", "unsupported"
                )
            elif row is None:
                level = "supported"
            else:
                given = (row.parameters.get(a.name) for a in tag.attributes if a.value)
                is_partial = row.lacks or any(p and not p.has_effect for p in given)
                is_partial = is_partial or not refused.isdisjoint(_places(source, tag, token))
                level = "approximated" if is_partial else "supported"
            counts[level][tag.name] += 1
    return counts


def _places(source: Source, tag: Tag, token: Token) -> Iterator[tuple[object, ...]]:
    """Where a tag's script would be complained of: at an attribute, or on a line of its block."""
    for attribute in tag.attributes:
        if attribute.name == CODE:
            lines = range(token.line, token.line + attribute.value.count("\n") + 1)
            yield from ((source.path, line) for line in lines)
        else:
            yield source.path, token.line, token.column + 1 + attribute.offset


def _tags(source: Source) -> Iterator[tuple[Tag, Token]]:
    for tokens in (source.tokens, *(macro.body for macro in source.macros.values())):
        for token in tokens:
            if isinstance(token.item, Tag) and token.item.name:
                yield token.item, token
