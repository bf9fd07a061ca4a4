"""Collects diagnostics, each once."""

from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.ops import Note
from kagpy.compiler.sources import Sources
from kagpy.syntax.tokens import Fault, Token


class Report:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._found: dict[object, Diagnostic] = {}

    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values())

    def absorb(self, other: "Report") -> None:
        for key, diagnostic in other._found.items():
            self._found.setdefault(key, diagnostic)

    def fault(self, fault: Fault, file: str, token: Token) -> Diagnostic:
        return self.note(Note(fault), file, token)

    def note(self, note: Note, file: str, token: Token) -> Diagnostic:
        """A fault is shown where it must be mended: in a macro's body, or at its outermost use."""
        fault = note.fault
        chain = [Place(f, t.line, t.column + 1) for f, t in ((file, token), *note.origin)]
        if note.blames_use and note.origin:
            place = chain.pop(0)
        else:
            start = chain.pop()
            column = 1 + fault.offset if fault.line else start.column + fault.offset
            place = Place(start.file, start.line + fault.line, column)
        key = None if note.once else place, fault.code, fault.message
        if key not in self._found:
            lines = self._sources.load(place.file).lines
            source = lines[place.line - 1] if place.line <= len(lines) else ""
            self._found[key] = Diagnostic(
                place, fault.code, fault.message, fault.hint, fault.is_error, source, tuple(chain)
            )
        return self._found[key]
