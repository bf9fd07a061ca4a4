"""Tells which labels a computed target can mean, from all that the scripts give its variables.

Order does not count, and a variable stands for all that is inside it. What is not understood, or
may come from outside the scripts, can be anything.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from kagpy.compiler.script.languages import LANGUAGES
from kagpy.editing.code import ANY, ASSIGNS, pattern_of_tokens
from kagpy.editing.index import Index
from kagpy.editing.symbols import VARIABLE, Mention, Symbol
from kagpy.editing.terms import Term, nested, parted, path_at, phrases, results, right_side
from kagpy.runtime.memory import STORED_SCOPES
from kagpy.syntax.script.tokens import tokenize
from kagpy.syntax.tokens import Attribute, Tag, Token

_NUMBER = r"[-\d.]*"
_READ_ONLY_FIELDS = ("exp", "cond", "preexp")
_STORES = ("=", "??=", "||=", "&&=")
_ADDS = ("push", "unshift", "add", "insert")
_MOST_PARTS = 4
_SCOPE = re.compile(r"\b(?:[st]?f|mp|[st]?flags)\b")


class _Variable(NamedTuple):
    name: str
    macro: str = ""
    """Whose argument it is."""


class Values:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._language = LANGUAGES[index.project.dialect.language]
        self._given = defaultdict[_Variable, set[str]](set)
        """Regular expressions."""
        self._shares = defaultdict[_Variable, set[_Variable]](set)
        """Both ways, as two variables may hold one array."""
        self._passes = defaultdict[str, set[str]](set)
        """For each macro, those that hand it all their arguments."""
        self._patterns: dict[tuple[str, str], re.Pattern[str]] = {}
        for source in index.sources.values():
            for tag in _tags(source.tokens):
                self._read(tag, "")
            for macro in source.macros.values():
                for tag in _tags(macro.body):
                    self._read(tag, macro.name)

    def may_mean(self, target: Mention, label: str) -> bool:
        file, line, start, _ = target.span
        macros = self._index.sources[file].macros.values()
        around = [m.name for m in macros if m.place[1:] < (line, start) and line <= m.last_line]
        key = target.code, "".join(around[-1:])
        if key not in self._patterns:
            ways = (self._sum(terms, key[1]) for terms in results(self._terms(target.code)))
            self._patterns[key] = re.compile("|".join(ways))
        return any(self._patterns[key].fullmatch(star + label) for star in ("", "*"))

    def _terms(self, code: str) -> list[Term]:
        return nested(tokenize(code, self._language.grammar)[:-1])

    def _read(self, tag: Tag, macro: str) -> None:
        preexp = tag.plain("preexp")
        for attribute in tag.attributes:
            if tag.name in self._index.vocabulary.macros:
                self._hand(attribute, tag.name, macro)
            if not _SCOPE.search(attribute.value):
                continue
            code = attribute.value
            if preexp and code.endswith("preexp"):  # TyranoScript's way to hand `exp` a value.
                code = f"{code.removesuffix('preexp')}({preexp})"
            terms = self._terms(code)
            whole = self._variable(terms, macro)
            if whole and attribute.form != "&" and attribute.name not in _READ_ONLY_FIELDS:
                self._given[whole].add(ANY)  # As in `[edit name=f.x]`.
            for phrase, is_assigned in phrases(terms):
                self._read_phrase(phrase, is_assigned, macro)

    def _hand(self, attribute: Attribute, to: str, macro: str) -> None:
        argument = _Variable(f"mp.{attribute.name.lower()}", to)
        if attribute.name == "*":
            self._passes[to].add(macro)
        elif attribute.form == "&":
            self._store(argument, self._terms(attribute.value), macro)
        elif attribute.form == "%":
            name, _, default = attribute.value.partition("|")
            self._share(argument, _Variable(f"mp.{name.lower()}", macro))
            self._given[argument].add(re.escape(default))
        else:
            self._given[argument].add(re.escape(attribute.value))

    def _read_phrase(self, terms: list[Term], is_assigned: bool, macro: str) -> None:
        for start in range(len(terms)):
            name, end = path_at(terms, start, self._language)
            if not name:
                continue
            variable, follower = _named(name, macro), terms[end] if end < len(terms) else None
            text = follower.text if follower else ""
            is_swapped = "<->" in (text, terms[start - 1].text)
            if is_assigned or is_swapped or text in ("in", "of"):
                self._given[variable].add(ANY)
            elif text in _STORES:
                self._store(variable, right_side(terms, end + 1), macro)
            elif follower and text == "(" and terms[end - 1].text in _ADDS:
                self._store(variable, follower.inside, macro)
            elif text not in ("++", "--") and (text == "(" or ASSIGNS.fullmatch(text)):
                self._given[variable].add(ANY)

    def _store(self, variable: _Variable, terms: list[Term], macro: str) -> None:
        given = self._given[variable]
        for result in results(terms):
            if other := self._variable(result, macro):
                self._share(variable, other)
            else:
                given.add(self._plain(result))

    def _share(self, one: _Variable, other: _Variable) -> None:
        self._shares[one].add(other)
        self._shares[other].add(one)

    def _variable(self, terms: list[Term], macro: str) -> _Variable | None:
        name, end = path_at(terms, 0, self._language) if terms else ("", 0)
        is_whole = name and end == len(terms) and name not in self._language.constants
        return _named(name, macro) if is_whole else None

    def _plain(self, terms: list[Term]) -> str:
        tokens = [term.token for term in terms]
        if len(tokens) == 1 and tokens[0].kind == "literal":
            return re.escape(tokens[0].value) if isinstance(tokens[0].value, str) else _NUMBER
        if len(tokens) == 1 and tokens[0].text in self._language.constants:
            return f"{tokens[0].text}|{_NUMBER}"
        return pattern_of_tokens(tokens)

    def _sum(self, terms: list[Term], macro: str) -> str:
        parts = [part for part, _ in parted(terms, ("+",))]
        if len(parts) > _MOST_PARTS:
            return self._plain(terms)
        patterns = []
        for part in parts:
            variable = self._variable(part, macro)
            ways = {"", *self._held(variable)} if variable else {self._plain(part)}
            patterns.append(ANY if ANY in ways else f"(?:{'|'.join(ways)})")
        return "".join(patterns)

    def _held(self, first: _Variable) -> Iterator[str]:
        seen, pending = {first}, [first]
        while pending:
            variable = pending.pop()
            if self._is_open(variable):
                yield ANY
                return
            yield from self._given.get(variable, ())
            passed = {variable._replace(macro=macro) for macro in self._passes[variable.macro]}
            pending += (others := (self._shares[variable] | passed) - seen)
            seen |= others

    def _is_open(self, variable: _Variable) -> bool:
        """Whether it may get a value in a way that is not followed here."""
        if variable.macro:
            return False
        is_set = variable.name.partition(".")[0] in STORED_SCOPES and variable in self._given
        return not is_set or bool(self._index.doubts(Symbol(VARIABLE, variable.name)))


def _named(name: str, macro: str) -> _Variable:
    return _Variable(name.lower(), macro) if name.startswith("mp.") else _Variable(name)


def _tags(tokens: list[Token]) -> set[Tag]:
    return {token.item for token in tokens if isinstance(token.item, Tag)}
