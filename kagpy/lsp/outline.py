"""A script's labels and macros."""

from lsprotocol import types

from kagpy.compiler.sources import Source
from kagpy.lsp.columns import Columns
from kagpy.syntax.tokens import Token


def outline(source: Source, columns: Columns) -> list[types.DocumentSymbol]:
    """A label reaches to the next one, and holds the macros that are defined there."""

    def symbol(name: str, kind: types.SymbolKind, token: Token, last: int) -> types.DocumentSymbol:
        head, tail = source.lines[token.line - 1], source.lines[last - 1]
        own = columns.range(token.line, head, token.column, len(head))
        whole = types.Range(own.start, columns.range(last, tail, 0, len(tail)).end)
        return types.DocumentSymbol(name, kind, whole, own, children=[])

    labels = [(name, source.labels[name]) for name in source.label_positions]
    ends = [token.line - 1 for _, token in labels[1:]] + [len(source.lines)]
    scenes = [
        symbol(f"*{name}", types.SymbolKind.Namespace, token, max(last, token.line))
        for (name, token), last in zip(labels, ends, strict=False)
    ]
    loose = []
    for macro in source.macros.values():
        last = [macro.token, *macro.body][-1].line
        found = symbol(f"[{macro.name}]", types.SymbolKind.Function, macro.token, last)
        if above := [scene for scene in scenes if scene.range.start.line < macro.token.line]:
            above[-1].children = [*(above[-1].children or ()), found]
        else:
            loose.append(found)
    return loose + scenes
