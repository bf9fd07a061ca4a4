"""Counts how much of a port plays."""

from collections import Counter
from collections.abc import Iterator

from kagpy.compiler import Compilation
from kagpy.compiler.sources import Source
from kagpy.compiler.tags import rows_of, support_of
from kagpy.syntax.tokens import Tag, Token

LEVELS = ("supported", "approximated", "unsupported", "unknown", "ignored")


def count_support(compilation: Compilation) -> dict[str, Counter[str]]:
    """For each level, the uses of each tag. A macro's tags count once, where they are written."""
    project = compilation.project
    rows = rows_of(project.dialect.name)
    own = {macro.name for source in compilation.sources for macro in source.macros.values()}
    own |= project.settings.commands.keys()
    ignored = set(map(project.dialect.spelling, project.settings.ignore))
    refused = {(d.place.file, d.place.line) for d in compilation.diagnostics if "script" in d.code}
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
                length = sum(attribute.value.count("\n") for attribute in tag.attributes)
                lines = range(token.line, token.line + length + 1)
                is_partial = is_partial or any((source.path, line) in refused for line in lines)
                level = "approximated" if is_partial else "supported"
            counts[level][tag.name] += 1
    return counts


def _tags(source: Source) -> Iterator[tuple[Tag, Token]]:
    for tokens in (source.tokens, *(macro.body for macro in source.macros.values())):
        for token in tokens:
            if isinstance(token.item, Tag) and token.item.name:
                yield token.item, token
