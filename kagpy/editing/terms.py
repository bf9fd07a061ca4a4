"""Reads script by its brackets alone, so that what kagpy cannot run is read too."""

from collections.abc import Iterator
from typing import NamedTuple

from kagpy.compiler.script.languages import Language
from kagpy.syntax.script.tokens import Token

_OPENERS, _CLOSERS, _DOTS = ("(", "[", "{"), (")", "]", "}"), (".", "?.")
_BETWEEN_RESULTS = (",", "?", ":", "=>", "||", "&&", "??", "=")
_LONGEST_SCOPE = 5
"""The names in `tyrano.plugin.kag.stat.f`."""


class Term(NamedTuple):
    """A token, or an opening bracket with all up to its closing one."""

    token: Token
    inside: list[Term]

    @property
    def text(self) -> str:
        return self.token.text


def nested(tokens: list[Token]) -> list[Term]:
    levels: list[list[Term]] = [[]]
    for token in tokens:
        if token.text not in _CLOSERS:
            levels[-1].append(term := Term(token, []))
            levels += [term.inside] * (token.text in _OPENERS)
        elif len(levels) > 1:
            levels.pop()
    return levels[0]


def phrases(terms: list[Term]) -> Iterator[tuple[list[Term], bool]]:
    """The whole, and what each bracket holds. True marks the left side of `[a, b] = c`."""
    pending = [(terms, False)]
    while pending:
        yield (phrase := pending.pop())
        terms, is_assigned = phrase
        for n, term in enumerate(terms):
            is_pattern = _text(terms, n + 1) == "=" and not _continues(terms, n)
            pending += [(term.inside, is_assigned or is_pattern)] * bool(term.inside)


def path_at(terms: list[Term], start: int, language: Language) -> tuple[str, int]:
    """The variable whose name begins here, if any, and where its members and indexes end."""
    if terms[start].token.kind != "name" or _text(terms, start - 1) in _DOTS:
        return "", start
    names, end = [terms[start].text], start + 1
    while (text := _text(terms, end)) in (*_DOTS, "["):
        match [term.token.value for term in terms[end].inside]:
            case [str(key)]:
                names.append(key)
            case _:
                names.append("" if text == "[" else _text(terms, end + 1))
        end += 1 if text == "[" else 2
    for count in range(min(len(names) - 1, _LONGEST_SCOPE), 0, -1):
        if (scope := language.scopes.get(".".join(names[:count]))) and names[count]:
            return f"{scope}.{names[count]}", min(end, len(terms))
    return names[0], min(end, len(terms))


def right_side(terms: list[Term], start: int) -> list[Term]:
    """What is assigned, up to the end of its statement."""
    for end in range(start, len(terms)):
        term = terms[end]
        is_next = term.token.starts_line and term.token.kind == "name" and _continues(terms, end)
        if is_next or term.text in (";", ",", "if"):
            return terms[start:end]
    return terms[start:]


def results(terms: list[Term]) -> Iterator[list[Term]]:
    """Each part that an expression may yield or hold, and so no condition and no key."""
    pending = [terms]
    while pending:
        before = ","
        for part, after in parted(pending.pop(), _BETWEEN_RESULTS):
            is_key, before = before == "," and after in (":", "=>"), after
            if not part or is_key or after == "?":
                continue
            if [term.text for term in part[:-1]] in ([], ["%"]) and part[-1].text in _OPENERS:
                pending.append(part[-1].inside)
            else:
                yield part


def parted(terms: list[Term], marks: tuple[str, ...]) -> Iterator[tuple[list[Term], str]]:
    """Each part, with the mark that follows it."""
    start = 0
    for end in [*(n for n, term in enumerate(terms) if term.text in marks), len(terms)]:
        yield terms[start:end], _text(terms, end)
        start = end + 1


def _text(terms: list[Term], number: int) -> str:
    return terms[number].text if 0 <= number < len(terms) else ""


def _continues(terms: list[Term], number: int) -> bool:
    """Whether a whole value stands before a term."""
    return number > 0 and (
        _text(terms, number - 1) in _OPENERS or terms[number - 1].token.ends_value()
    )
