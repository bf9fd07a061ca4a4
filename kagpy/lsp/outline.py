"""A script's labels and macros."""

from kagpy.compiler.sources import Source
from kagpy.lsp.snapshot import Snapshot
from kagpy.story.model import Json
from kagpy.syntax.tokens import Token

_NAMESPACE, _FUNCTION = 3, 12


def outline(snapshot: Snapshot, source: Source) -> list[Json]:
    """A label reaches to the next one, and holds the macros that are defined there."""

    def symbol(name: str, kind: int, token: Token, last: int) -> Json:
        head, tail = source.lines[token.line - 1], source.lines[last - 1]
        own = snapshot.range(token.line, head, token.column, len(head))
        whole = own | {"end": snapshot.position(last, tail, len(tail))}
        if snapshot.abilities.nested_outline:
            return {"name": name, "kind": kind, "range": whole, "selectionRange": own}
        place = {"uri": snapshot.uri(source.path), "range": whole}
        return {"name": name, "kind": kind, "location": place}

    labels = [(name, source.labels[name]) for name in source.label_positions]
    ends = [token.line - 1 for _, token in labels[1:]] + [len(source.lines)]
    scenes = {
        token.line: symbol(f"*{name}", _NAMESPACE, token, max(last, token.line))
        for (name, token), last in zip(labels, ends, strict=False)
    }
    loose = []
    for macro in source.macros.values():
        found = symbol(f"[{macro.name}]", _FUNCTION, macro.token, macro.last_line)
        above = max((line for line in scenes if line < macro.token.line), default=0)
        if above and snapshot.abilities.nested_outline:
            scenes[above].setdefault("children", []).append(found)
        else:
            loose.append(found)
    return [*loose, *scenes.values()]
