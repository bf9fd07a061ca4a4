"""Collects diagnostics, each once."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from attrs import astuple

from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.compiler.ops import Note
from kagpy.compiler.sources import Sources
from kagpy.syntax.tokens import Fault, Token

Finding = tuple[Any, ...]
"""Whether it is said only once, and then the fields of a diagnostic."""
_LONG_LINE, _MOST_QUOTES = 500, 20
"""A huge line may hold thousands of mistakes, each of which would bring a copy of it."""


class Report:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._found: dict[tuple[Place | None, str, str], Diagnostic] = {}
        self._quotes: Counter[tuple[str, int]] = Counter()

    def diagnostics(self) -> list[Diagnostic]:
        return sorted(self._found.values())

    def findings(self) -> list[Finding]:
        return [(key[0] is None, *astuple(found)) for key, found in self._found.items()]

    def absorb(self, findings: Iterable[Finding]) -> None:
        for once, at, code, message, hint, is_error, source, macros in findings:
            place, chain = Place(*at), tuple(Place(*use) for use in macros)
            found = Diagnostic(place, code, message, hint, is_error, source, chain)
            self._found.setdefault((None if once else place, code, message), found)

    def at_line(self, fault: Fault, spot: tuple[str, int], word: str = "") -> None:
        """Point at the `word`, or else at the line's start."""
        file, line = spot
        text = self._sources.load(file).lines[line - 1]
        column = text.rfind(word) if word and word in text else len(text) - len(text.lstrip())
        self.at(fault, (file, line, column))

    def at(self, fault: Fault, position: tuple[str, int, int]) -> None:
        self.fault(fault, position[0], Token(fault, *position[1:]))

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
            if len(source) > _LONG_LINE:
                self._quotes[place.file, place.line] += 1
                source = source if self._quotes[place.file, place.line] <= _MOST_QUOTES else ""
            self._found[key] = Diagnostic(
                place, fault.code, fault.message, fault.hint, fault.is_error, source, tuple(chain)
            )
        return self._found[key]
