"""Finds the variables that a piece of script names, and the names that it may compute."""

import re
from collections.abc import Iterator

from kagpy.compiler.script.languages import Language
from kagpy.editing.symbols import FILE, LABEL, VARIABLE, Mention, Symbol, Written
from kagpy.runtime.memory import STORED_SCOPES
from kagpy.syntax.script.tokens import Token, tokenize

ANY = ".*"
ASSIGNS = re.compile(r"\+\+|--|(?:[-+*/%&|^\\]|\*\*|<<|>>>?|&&|\|\||\?\?)?=")
_LOOSER_THAN_PLUS = ("?", "||", "&&", "??", ",", "if")
_VARIABLE_IN_TEXT = re.compile(r"\b(?:f|sf|tf)\.\w*")


def pattern_of(source: str, language: Language) -> str:
    """A regular expression for all that an expression can yield, as far as its ends tell."""
    return pattern_of_tokens(tokenize(source, language.grammar)[:-1])


def pattern_of_tokens(tokens: list[Token]) -> str:
    texts = [token.text for token in tokens]
    if not tokens or any(text in _LOOSER_THAN_PLUS for text in texts):
        return ANY
    first, last = (_string(token) for token in (tokens[0], tokens[-1]))
    if len(tokens) == 1:
        return re.escape(first) or ANY
    return re.escape(first * (texts[1] == "+")) + ANY + re.escape(last * (texts[-2] == "+"))


def _string(token: Token) -> str:
    return token.value if token.kind == "literal" and isinstance(token.value, str) else ""


def code_mentions(code: Written, language: Language) -> Iterator[Mention]:
    return _mentions(tokenize(code.text, language.grammar), code, language)


def _mentions(tokens: list[Token], code: Written, language: Language) -> Iterator[Mention]:
    path = ""
    for number, token in enumerate(tokens):
        if token.kind == "name":
            is_member = number > 0 and tokens[number - 1].text in (".", "?.")
            path = f"{path}.{token.text}" if is_member else token.text
            if (scope := language.scopes.get(path)) in STORED_SCOPES:
                yield from _member(str(scope), tokens, number, code)
        elif token.kind == "template":
            for piece in token.value:
                yield from () if isinstance(piece, str) else _mentions(piece, code, language)
        elif text := _string(token):
            yield from _names_in_text(text, tokens, number, code)
        elif token.text not in (".", "?."):
            path = ""


def _member(scope: str, tokens: list[Token], number: int, code: Written) -> Iterator[Mention]:
    """`f.coins` and `f["coins"]` are plain. Any other use of `f` may reach any variable."""
    holder, opener, key, after, beyond = [*tokens[number : number + 5], *tokens[-1:] * 4][:5]
    if opener.text in (".", "?.") and key.kind == "name":
        name, start, follower = key.text, key.offset, after
    elif opener.text == "[" and after.text == "]" and _string(key) == key.text[1:-1] != "":
        name, start, follower = key.value, key.offset + 1, beyond
    elif opener.text in (":", "=") or (opener.text == "." and key.kind == "end"):
        return
    else:
        closers = (n for n in range(number, len(tokens)) if tokens[n].text == "]")
        inside = tokens[number + 2 : next(closers, 0)] if opener.text == "[" else []
        pattern = ANY if any(token.text == "[" for token in inside) else pattern_of_tokens(inside)
        span = code.span(holder.offset, holder.offset + len(holder.text))
        why = f"which variable of `{scope}` this means is worked out while the story plays"
        yield Mention(Symbol(VARIABLE, rf"{scope}\.{pattern}"), span, doubt=why)
        return
    is_set = follower.kind == "operator" and bool(ASSIGNS.fullmatch(follower.text))
    yield Mention(Symbol(VARIABLE, f"{scope}.{name}"), code.span(start, start + len(name)), is_set)


def _names_in_text(text: str, tokens: list[Token], number: int, code: Written) -> Iterator[Mention]:
    """Script may hand a string to the original engine, or to a computed attribute.

    The label of a call such as `kag.process("a.ks", "*b")` is owned by that name, as it is written.
    """
    token = tokens[number]
    symbols = [
        Symbol(VARIABLE, re.escape(found) + ANY * found.endswith("."))
        for found in _VARIABLE_IN_TEXT.findall(text)
    ]
    if text.startswith("*"):
        before = tokens[max(number - 3, 0) : number]
        is_paired = [each.text for each in before[::2]] == ["(", ","]
        is_joined = len(text) > 1 and tokens[number + 1].text == "+"
        file = _string(before[1]) if is_paired else ""
        symbols.append(Symbol(LABEL, re.escape(text[1:]) + ANY * is_joined, file))
    if text.lower().endswith(".ks"):
        symbols.append(Symbol(FILE, re.escape(text)))
    for symbol in symbols:
        span = code.span(token.offset, token.offset + len(token.text))
        yield Mention(symbol, span, doubt="a string in script names it")
