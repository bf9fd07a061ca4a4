"""Every mention in a project, kept up to date one script at a time."""

import posixpath
import re
from collections.abc import Mapping
from typing import NamedTuple

from kagpy.compiler import Compilation
from kagpy.compiler.discovery import story_scripts
from kagpy.compiler.sources import Source, Sources
from kagpy.editing.fields import ITEM, Vocabulary
from kagpy.editing.mentions import Reader
from kagpy.editing.settings import outside_mentions, read_lines
from kagpy.editing.symbols import CHARACTER, FILE, LABEL, VARIABLE, Mention, Symbol


class _Page(NamedTuple):
    """What one file names."""

    mentions: list[Mention]
    by_name: dict[tuple[str, str], list[Mention]]
    doubts: list[Mention]
    names: dict[tuple[str, str], set[str]]
    """By kind and owner."""


def _page(mentions: list[Mention]) -> _Page:
    plain = [mention for mention in mentions if not mention.doubt]
    by_name: dict[tuple[str, str], list[Mention]] = {}
    names: dict[tuple[str, str], set[str]] = {}
    for mention in plain:
        names.setdefault((mention.symbol.kind, mention.symbol.owner), set()).add(
            mention.symbol.name
        )
        by_name.setdefault(mention.symbol[:2], []).append(mention)
    return _Page(plain, by_name, [m for m in mentions if m.doubt], names)


class Index:
    """It holds the scripts that nothing leads to as well, and is never changed once made."""

    def __init__(
        self, compilation: Compilation, unsaved: Mapping[str, str], previous: Index | None = None
    ) -> None:
        self.project = project = compilation.project
        self.sources = {source.path: source for source in compilation.sources}
        is_alike = previous and project.is_like(previous.project)
        others = Sources(project, previous.sources if is_alike and previous else {}, unsaved)
        for path in () if project.is_lone else story_scripts(project):
            if path not in self.sources:
                self.sources[path] = others.load(path)
        macros = [macro for source in self.sources.values() for macro in source.macros.values()]
        self.vocabulary = Vocabulary(project, macros)
        self._shape = [*self.sources, *map(self._macro_lines, self.sources.values())]
        kept = previous if previous and self._reads_as(previous) else None
        reader = Reader(self.vocabulary, self.sources)
        self._pages: dict[str, _Page] = {
            path: kept._pages[path]
            if kept and kept.sources[path].lines == source.lines
            else _page(reader.read(source))
            for path, source in self.sources.items()
        }
        self._pages[""] = _page(list(outside_mentions(self.vocabulary)))

    def _reads_as(self, previous: Index) -> bool:
        now, then = self.project, previous.project
        return (
            self._shape == previous._shape and now.is_like(then) and now.files.finds_as(then.files)
        )

    @staticmethod
    def _macro_lines(source: Source) -> list[tuple[int, list[str]]]:
        """What another script's mentions can depend on."""
        ends = [(m.token.line, [m.token, *m.body][-1].line) for m in source.macros.values()]
        return [(first, source.lines[first - 1 : last]) for first, last in ends]

    def names(self, kind: str, owner: str = "") -> set[str]:
        return set[str]().union(*(p.names.get((kind, owner), ()) for p in self._pages.values()))

    def lines(self, path: str) -> list[str]:
        return self.sources[path].lines if path in self.sources else read_lines(self.project, path)

    def scripts_with(self, label: str) -> list[str]:
        return [path for path, source in self.sources.items() if label in source.labels]

    def named(self, kind: str, name: str) -> list[Mention]:
        found = (m for page in self._pages.values() for m in page.by_name.get((kind, name), ()))
        return sorted(set(found), key=lambda mention: (mention.span, mention.symbol))

    def mentions(self, symbol: Symbol) -> list[Mention]:
        """Those of a label include the ones whose script is known only while the story plays."""
        found = [m for m in self.named(*symbol[:2]) if m.symbol.owner in ("", symbol.owner)]
        return found + (self.named(ITEM, symbol.name) if symbol.kind == CHARACTER else [])

    def at(self, file: str, line: int, column: int) -> Mention | None:
        """The narrowest mention that touches a column. A variable's takes in its scope."""
        pages = self._pages.values() if self._has_macros(file) else [self._pages.get(file)]
        near = [m for page in pages if page for m in page.mentions if m.span[:2] == (file, line)]
        near = [m for m in near if m.span.start - _lead(m) <= column <= m.span.end]
        if not near:
            return None
        mention = min(near, key=lambda m: (m.span.end - m.span.start, m.symbol))
        kind, name, owner = mention.symbol
        if kind == LABEL and not owner:
            owner = "".join(self.scripts_with(name)[:1])
        return mention._replace(symbol=Symbol(CHARACTER if kind == ITEM else kind, name, owner))

    def _has_macros(self, file: str) -> bool:
        return file not in self.sources or bool(self.sources[file].macros)

    def doubts(self, symbol: Symbol) -> list[Mention]:
        """The places that may mean a symbol, but cannot be rewritten."""
        return [
            m
            for page in self._pages.values()
            for m in page.doubts
            if m.symbol.kind == symbol.kind
            and m.symbol.owner in ("", symbol.owner)
            and _may_mean(m.symbol.name, symbol)
        ]


def _lead(mention: Mention) -> int:
    """How much stands before the name that still belongs to it: a star, or a scope."""
    kind, name, _ = mention.symbol
    return {LABEL: 1, VARIABLE: name.find(".") + 1}.get(kind, 0)


def _may_mean(pattern: str, symbol: Symbol) -> bool:
    """A file goes by any end of its path, with or without its extension, in any letter case."""
    if symbol.kind != FILE:
        return bool(re.fullmatch(pattern, symbol.name))
    names = symbol.name, posixpath.splitext(symbol.name)[0]
    return any(re.fullmatch(f"(?:.*/)?{pattern}", name, re.IGNORECASE) for name in names)
