"""Finds what a script names, following each macro's arguments to the tags that take them."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from kagpy.compiler.files import KINDS
from kagpy.compiler.script.languages import LANGUAGES
from kagpy.compiler.sources import Macro, Source
from kagpy.editing.code import ANY, code_mentions, pattern_of
from kagpy.editing.fields import ITEM, PLACE, Vocabulary, argument_of, picture_kind
from kagpy.editing.symbols import (
    ASSET,
    CHARACTER,
    FACE,
    FILE,
    LABEL,
    MACRO,
    VARIABLE,
    Mention,
    Span,
    Symbol,
    Written,
    written,
)
from kagpy.syntax.tokens import CODE, Attribute, Fault, Tag, Token

Given = dict[str, Written]
_MAX_NESTING, _MAX_TAGS_IN_ONE_USE = 40, 20_000
_DEFINES = {"chara_new": CHARACTER, "chara_face": FACE, "macro": MACRO}
_COMPUTED = "this name is worked out while the story plays"


class _Scope(NamedTuple):
    flow: str
    """The script that plays, or nothing in a macro that is looked at by itself."""
    home: str
    """The script that a jump with no `storage` means."""
    arguments: Given
    macros: tuple[Macro, ...] = ()


def place_mentions(place: Written, home: str, vocabulary: Vocabulary) -> Iterator[Mention]:
    """Of `file.ks*label`, where either half may be left out."""
    name, star, label = place.text.partition("*")
    if name:
        files = vocabulary.project.files
        home = files.find(name, KINDS["script"]) or files.file(name) or ""
        if home:
            yield Mention(Symbol(FILE, home), place.span(0, len(name)))
    if home and label:
        yield Mention(Symbol(LABEL, label, home), place.span(len(name + star)))


class Reader:
    def __init__(self, vocabulary: Vocabulary, sources: Mapping[str, Source]) -> None:
        self._vocabulary = vocabulary
        self._sources = sources
        self._project = vocabulary.project
        self._dialect = vocabulary.project.dialect
        self._language = LANGUAGES[self._dialect.language]
        self._spent = 0

    def read(self, source: Source) -> list[Mention]:
        found = dict.fromkeys(self._labels(source))
        scope, seen = _Scope(source.path, source.path, {}), dict[Tag, tuple[Token, list[Mention]]]()
        for token in source.tokens:
            if type(token.item) is Tag:
                if token.item not in seen:
                    seen[token.item] = token, self._use(source.path, token, scope)
                first, mentions = seen[token.item]
                for mention in mentions:
                    found[_moved(mention, source.path, first, token)] = None
        for macro in source.macros.values():
            scope = _Scope("", macro.file if self._stays_home(macro) else "", {}, (macro,))
            for token in macro.body:
                if type(token.item) is Tag:
                    found |= dict.fromkeys(self._use(source.path, token, scope))
        return list(found)

    def _labels(self, source: Source) -> Iterator[Mention]:
        """Each as it is written. A repeat goes with the first, whatever the dialect makes of it."""
        repeats = (
            t for t in source.tokens if type(t.item) is Fault and t.item.code == "repeated-label"
        )
        for token in (*source.labels.values(), *repeats):
            line, after_star = source.lines[token.line - 1], token.column + 1
            name = line[after_star:].partition("|")[0]
            if name := name.strip() if self._dialect.syntax.trims_ends else name:
                start = line.index(name, after_star)
                span = Span(source.path, token.line, start, start + len(name))
                yield Mention(Symbol(LABEL, name, source.path), span, True)

    def _code(self, code: Written) -> Iterator[Mention]:
        for mention in code_mentions(code, self._language):
            if name := mention.symbol.owner:
                path = self._project.files.find(name, KINDS["script"]) or ""
                yield mention._replace(symbol=mention.symbol._replace(owner=path))
            else:
                yield mention

    def _use(self, file: str, token: Token, scope: _Scope) -> list[Mention]:
        self._spent = 0
        return list(self._tag(file, token, scope))

    def _stays_home(self, macro: Macro) -> bool:
        return self._dialect.tyrano or macro.has_labels

    def _tag(self, file: str, token: Token, scope: _Scope) -> Iterator[Mention]:
        tag, lines = token.item, self._sources[file].lines
        assert isinstance(tag, Tag)
        self._spent += 1
        given: Given = {}
        for attribute in tag.attributes:
            if attribute.name == "*":
                given = scope.arguments | (given if self._dialect.tyrano else {})
                continue
            value = written(file, lines, token, attribute)
            if value.is_computed:
                yield from self._code(value)
            if passed := self._passed(attribute, value, scope):
                given[attribute.name] = passed
        for name in given.keys() & ("cond", CODE):
            yield from () if given[name].is_computed else self._code(given[name])
        macros = [m for m in self._vocabulary.macros.get(tag.name, ()) if m not in scope.macros]
        if tag.name in self._vocabulary.macros and lines[token.line - 1][token.column] in "[@":
            line = lines[token.line - 1]
            start = len(line) - len(line[token.column + 1 :].lstrip(" \t"))
            span = Span(file, token.line, start, start + len(tag.name))
            yield Mention(Symbol(MACRO, tag.name), span)
        for macro in macros:
            yield from self._body(macro, given, scope)
        if tag.name not in self._vocabulary.macros or self._vocabulary.built_in(tag.name):
            yield from self._attributes(tag.name, given, scope)

    def _passed(self, attribute: Attribute, value: Written, scope: _Scope) -> Written | None:
        name = argument_of(attribute)
        if not name or (attribute.form == "&" and not scope.macros):
            return value
        if argument := scope.arguments.get(name if self._dialect.is_port else name.lower()):
            return argument
        if not scope.macros:  # A script that a macro calls sees that macro's arguments.
            return value._replace(text="mp", is_computed=True)
        return value.part(len(name) + 1) if "|" in value.text else None

    def _body(self, macro: Macro, given: Given, scope: _Scope) -> Iterator[Mention]:
        if len(scope.macros) > _MAX_NESTING or self._spent > _MAX_TAGS_IN_ONE_USE:
            span = Span(macro.file, macro.token.line, macro.token.column, macro.token.column + 1)
            why = "macros nest too deeply here to follow their arguments"
            yield from (
                Mention(Symbol(kind, ANY), span, doubt=why) for kind in (LABEL, FILE, CHARACTER)
            )
            return
        home = macro.file if self._stays_home(macro) else scope.home
        arguments = {name: value for name, value in given.items() if name != "cond"}
        inner = _Scope(scope.flow, home, arguments, (*scope.macros, macro))
        for token in macro.body:
            if type(token.item) is Tag:
                yield from self._tag(macro.file, token, inner)

    def _attributes(self, tag: str, given: Given, scope: _Scope) -> Iterator[Mention]:
        fields = self._vocabulary.built_in(tag)
        for name, value in given.items():
            kind = _likely_kind(name, value, fields[name].kind if name in fields else "text")
            if not value.text:
                continue
            if kind == "label":
                yield from self._label(tag, name, given, scope)
            elif value.is_computed:
                yield from self._computed(kind, value)
            elif kind == "code":
                yield from self._code(value)
            elif kind == ITEM:
                for found in re.finditer("[^,]+", value.text):
                    yield Mention(Symbol(ITEM, found[0]), value.span(*found.span()))
            elif kind == PLACE and ("*" in value.text or value.text.lower().endswith(".ks")):
                yield from place_mentions(value, scope.home, self._vocabulary)
            elif kind == PLACE:
                yield Mention(Symbol(LABEL, value.text, scope.home), value.span())
            elif symbol := self._symbol(kind, value.text, given):
                yield Mention(symbol, value.span(), _DEFINES.get(tag) == kind)

    def _symbol(self, kind: str, text: str, given: Given) -> Symbol | None:
        if kind == CHARACTER:
            return Symbol(kind, text)
        if kind == MACRO:
            return Symbol(MACRO, self._dialect.spelling(text))
        if kind == FACE:
            return Symbol(FACE, text, given["name"].text) if "name" in given else None
        kind = picture_kind(kind, given["layer"].text if "layer" in given else None)
        path = self._project.files.find(text, KINDS[kind]) if kind in KINDS else None
        return Symbol(FILE if kind == "script" else ASSET, path) if path else None

    def _computed(self, kind: str, value: Written) -> Iterator[Mention]:
        kinds = {"script": FILE, CHARACTER: CHARACTER, ITEM: CHARACTER, "code": VARIABLE}
        if kind in kinds:
            pattern = ANY if kind == "code" else pattern_of(value.text, self._language)
            yield Mention(Symbol(kinds[kind], pattern), value.span(), doubt=_COMPUTED)

    def _label(self, tag: str, name: str, given: Given, scope: _Scope) -> Iterator[Mention]:
        value, storage = given[name], given.get(name.replace("target", "storage"))
        label = value.text.removeprefix("*")
        if storage and storage.text:
            files = self._project.files
            file = "" if storage.is_computed else files.find(storage.text, KINDS["script"])
        else:
            file = self._implied_file(tag, label, given, scope)
            if not (file or scope.flow):
                return  # Each use of the macro tells which script it means.
        if file is not None and value.is_computed:
            yield Mention(Symbol(LABEL, ANY, file), value.span(), False, _COMPUTED, value.text)
        elif file is not None and label:
            yield Mention(Symbol(LABEL, label, file), value.span(len(value.text) - len(label)))

    def _implied_file(self, tag: str, label: str, given: Given, scope: _Scope) -> str:
        """An option leads into the script that waits for the pick, which may be a caller."""
        row = self._vocabulary.rows.get(tag)
        is_fixed = "fix" in given and given["fix"].text not in ("false", "0")
        if not row or row.form != "option" or is_fixed or any(m.has_stop for m in scope.macros):
            return scope.home
        source = self._sources.get(scope.flow)
        return (
            "" if source and label not in source.labels and source.outline.returns else scope.flow
        )


def _likely_kind(name: str, value: Written, kind: str) -> str:
    """A tag that kagpy does not play still leads somewhere in its own engine."""
    if kind != "text" or value.is_computed:
        return kind
    if name.startswith("target") and value.text.startswith("*"):
        return "label"
    if name.startswith("storage") and value.text.lower().endswith(".ks"):
        return "script"
    return "code" if name in ("exp", "onenter", "onleave") else kind


def _moved(mention: Mention, file: str, first: Token, token: Token) -> Mention:
    """Equal tags are read once. What stands in the tag itself goes with it."""
    span, shift = mention.span, token.column - first.column
    if first is token or span[:2] != (file, first.line) or span.start < first.column:
        return mention
    span = Span(file, token.line, span.start + shift, span.end + shift)
    return Mention(mention.symbol, span, mention.defines, mention.doubt, mention.code)
