"""Spells the compiler's diagnostics for an editor."""

import re
from collections.abc import Iterable, Mapping

from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.sources import Source
from kagpy.editing.symbols import Span
from kagpy.lsp.snapshot import Snapshot
from kagpy.story.model import Json

_ERROR, _WARNING = 1, 2
_MARKED = re.compile(r"""[\[@*#]?(?:"[^"]*"|'[^']*'|[^\s\[\]])*""")
"""A diagnostic has only a start. It is shown over the name or attribute that begins there."""


def spell_all(
    snapshot: Snapshot, found: Iterable[Diagnostic], sources: Mapping[str, Source]
) -> list[Json]:
    return [spell(snapshot, each, sources) for each in dict.fromkeys(found)]


def spell(snapshot: Snapshot, found: Diagnostic, sources: Mapping[str, Source]) -> Json:
    start = found.place.column - 1
    marked = _MARKED.match(found.source, start)
    end = max(marked.end() if marked else 0, start + 1)
    spelt: Json = {
        "range": snapshot.range(found.place.line, found.source, start, end),
        "message": f"{found.message}\n{found.hint}".strip(),
        "severity": _ERROR if found.is_error else _WARNING,
        "source": "kagpy",
    }
    if found.code:
        spelt["code"] = found.code
    if found.macros and snapshot.abilities.related_places:
        spans = (Span(use.file, use.line, use.column - 1, use.column) for use in found.macros)
        places = (snapshot.location(s, sources[s.file].lines) for s in spans if s.file in sources)
        spelt["relatedInformation"] = [
            {"location": place, "message": "through this macro"} for place in places
        ]
    return spelt


def failure(snapshot: Snapshot, message: str) -> list[Json]:
    """For a script that cannot be checked at all."""
    return [spell(snapshot, Diagnostic(Place("", 1, 1), "", message, "", True, ""), {})]
