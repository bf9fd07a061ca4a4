"""Works out what each macro's name can mean, since KAG defines macros while it plays."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from attrs import Factory, define

from kagpy.compiler.files import KINDS
from kagpy.compiler.project import Project
from kagpy.compiler.sources import Macro, Source, Sources
from kagpy.compiler.tags import rows_of
from kagpy.compiler.ways import plugin_script
from kagpy.syntax.tokens import Label, Tag, Token

_NEVER_MACROS = (
    "if", "elsif", "else", "endif", "ignore", "endignore", "emb", "macro", "endmacro",
    "erasemacro", "jump", "call", "return",
)  # fmt: skip
_FLOW_FORMS = ("jump", "call", "return", "plugin", "stop", "option", "gotostart")
_BOUND_FORMS = (*_FLOW_FORMS, "anchor", "dialog")
_TEXT, _LABEL = " text", " label"
_PSEUDO_TAGS: dict[type, str] = {str: _TEXT, Label: _LABEL}
"""Names that no tag can have, for all else that a body holds."""
_NESTING = {"if": 1, "ignore": 1, "endif": -1, "endignore": -1}


@define
class Meanings:
    bodies: list[Macro] = Factory(list)
    """One definition for each distinct body."""
    numbers: dict[Macro, int] = Factory(dict)
    """For each definition, its body's place in `bodies`, from 1."""
    is_settled: bool = False
    """Whether its one body is surely defined at every use."""

    @cached_property
    def chooser(self) -> Macro:
        """A macro that goes on into whichever of the bodies was defined last."""
        first = self.bodies[0]
        return Macro(first.name, first.file, Token("", first.token.line, -1), choices=self.bodies)


def _shape(token: Token) -> object:
    item = token.item
    if isinstance(item, Tag):
        return item.name, tuple((a.name, a.form, a.value) for a in item.attributes)
    return item


class MacroTable:
    def __init__(
        self, project: Project, sources: Sources, known: list[Source], starts: list[str]
    ) -> None:
        self.meanings: dict[str, Meanings] = {}
        self.early_uses: dict[Token, str] = {}
        """Uses that surely come before the definition, each with its file."""
        self._known = known
        self._project = project
        self._sources = sources
        self._rows = rows_of(project.dialect.name)
        self._defined: set[str] = set()
        self._used_early: set[str] = set()
        self._straight: set[str] = set()
        """The macros that have been found not to leave the straight way."""
        self._visited: set[tuple[str, str]] = set()
        self._collect(macro for source in known for macro in source.macros.values())
        self._undefined = set(self.meanings)
        """Once there are none, nothing further on the way can make a difference."""
        if self.meanings:
            all(self._walk(start, 0) for start in starts)
            self._settle(known)

    def outline(self) -> object:
        """Plain data that changes with anything here."""
        macros = [
            (macro.place, len(macro.body), source.lines[macro.token.line - 1 : macro.last_line])
            for source in self._known
            for macro in source.macros.values()
        ]
        settled = {name: meanings.is_settled for name, meanings in self.meanings.items()}
        return macros, settled, [(file, t.line, t.column) for t, file in self.early_uses.items()]

    @cached_property
    def with_text(self) -> set[str]:
        """The names of the tags and macros that may show text."""
        return self._and_their_users([_TEXT, *self._tags_of(("text", "emb"))])

    @cached_property
    def with_ways(self) -> set[str]:
        """The names of those whose meaning may depend on the file that uses them."""
        own = self._project.settings.commands
        return self._and_their_users([_LABEL, *own, *self._tags_of(_BOUND_FORMS)])

    def _tags_of(self, forms: tuple[str, ...]) -> list[str]:
        return [name for name, row in self._rows.items() if row.form in forms]

    def _and_their_users(self, pending: list[str]) -> set[str]:
        users: dict[str, set[str]] = {}
        for name, meanings in self.meanings.items():
            for item in (token.item for macro in meanings.bodies for token in macro.body):
                used = item.name if isinstance(item, Tag) else _PSEUDO_TAGS[type(item)]
                users.setdefault(used, set()).add(name)
        names: set[str] = set()
        while pending:
            names.add(name := pending.pop())
            pending += users.pop(name, ())
        return names

    def _collect(self, macros: Iterable[Macro]) -> None:
        dialect, shapes = self._project.dialect, dict[object, int]()
        for macro in macros:
            if macro.name in (self._rows if dialect.tyrano else _NEVER_MACROS) or not macro.name:
                continue
            meanings = self.meanings.setdefault(macro.name, Meanings())
            # A Tyrano macro's targets are those of the file that defines it.
            is_bound = dialect.tyrano and any(self._leads(token, set()) for token in macro.body)
            shape = macro.name, macro.file if is_bound else "", *map(_shape, macro.body)
            if shape not in shapes:
                meanings.bodies.append(macro)
                shapes[shape] = len(meanings.bodies)
            meanings.numbers[macro] = shapes[shape]

    def _settle(self, known: list[Source]) -> None:
        """In the kagpy dialect, a macro that is defined plainly, in one way, holds everywhere."""
        erased = [name for source in known for name in source.outline.erased]
        unsure = self._used_early | {*erased, *map(str.lower, erased)}
        sure = self._defined
        if not self._project.dialect.is_port:
            conditional = {name for source in known for name in _conditional_macros(source)}
            sure = sure | (self.meanings.keys() - conditional - self._rows.keys())
        for name, meanings in self.meanings.items():
            meanings.is_settled = len(meanings.bodies) == 1 and name in sure - unsure

    def _walk(self, entry: str, calls: int) -> bool:
        """Follow the story for as long as its way is certain. Return whether it came back."""
        while calls < 50 and self._undefined:
            file, _, label = entry.partition("*")
            source = self._sources.load(file)
            start = source.label_positions.get(label) if label else 0
            if (file, label) in self._visited or start is None:
                return False
            self._visited.add((file, label))
            tokens = (source.tokens[position] for position in range(start, len(source.tokens)))
            way = self._follow(source, tokens, calls)
            if isinstance(way, bool):
                return way
            entry = way
        return False

    def _follow(self, source: Source, tokens: Iterable[Token], calls: int) -> bool | str:
        """Return the entry of a jump, or whether the tokens returned."""
        depth, macros = 0, source.macros
        for token in tokens:
            tag = token.item
            if not isinstance(tag, Tag):
                continue
            depth = max(depth + _NESTING.get(tag.name, 0), 0)
            is_sure = not depth and not tag.get("cond")
            if token in macros:
                name = macros[token].name
                self._define(name) if is_sure else self._unsure(name)
            elif tag.name in self.meanings:
                may_exist = self._defined, self._used_early, self._rows
                if is_sure and not any(tag.name in names for names in may_exist):
                    self.early_uses[token] = source.path
                if tag.name not in self._straight and self._leads(token, set()):
                    return False
                self._straight.add(tag.name)
            elif tag.name == "return" and not tag.attributes:
                return is_sure
            elif tag.name in self._rows and self._rows[tag.name].form in _FLOW_FORMS:
                entry = self._entry(source, tag) if is_sure else ""
                if entry and tag.name == "jump":
                    return entry
                is_call = tag.name in ("call", "plugin")
                if not (is_call and entry and self._walk(entry, calls + 1)):
                    return False
        return not self._project.dialect.kirikiri or not calls

    def _define(self, name: str) -> None:
        self._defined.add(name)
        self._undefined.discard(name)

    def _unsure(self, name: str) -> None:
        if name not in self._defined:
            self._used_early.add(name)

    def _entry(self, source: Source, tag: Tag) -> str:
        files = self._project.files
        if any(
            attribute.form
            for attribute in tag.attributes
            if attribute.name in ("storage", "target", "name")
        ):
            return ""
        if tag.name == "plugin":
            file = files.file(plugin_script(files.base, tag.plain("name"), tag.plain("storage")))
        else:
            name = tag.plain("storage")
            file = files.find(name, KINDS["script"]) if name else source.path
        return f"{file}*{tag.plain('target').removeprefix('*')}" if file else ""

    def _leads(self, token: Token, seen: set[str]) -> bool:
        """Whether a token may leave the straight way. Notes the macros that it uses too early."""
        tag = token.item
        if not isinstance(tag, Tag):
            return isinstance(tag, Label)
        if tag.name not in self.meanings or not self._visited:
            return tag.name in self._rows and self._rows[tag.name].form in _FLOW_FORMS
        if tag.name in seen or len(seen) > 200:
            return len(seen) > 200
        seen.add(tag.name)
        self._unsure(tag.name)
        bodies = self.meanings[tag.name].bodies
        return any(self._leads(inner, seen) for macro in bodies for inner in macro.body)


def _conditional_macros(source: Source) -> Iterator[str]:
    depth = 0
    for token in source.tokens if source.macros else ():
        if isinstance(token.item, Tag):
            depth = max(depth + _NESTING.get(token.item.name, 0), 0)
            if token in source.macros and (depth or token.item.get("cond")):
                yield source.macros[token].name
