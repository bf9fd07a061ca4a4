"""A position in a list of tokens, and how to step over a statement that cannot be parsed."""

from functools import cached_property

from kagpy.syntax.script.tokens import Token
from kagpy.syntax.script.tree import MAX_NESTING, Grammar, Refusal, syntax_error, too_deep

_OPENERS = {")": "(", "]": "[", "}": "{"}
_CONTINUATIONS = {"else", "catch", "finally"}
_STATEMENT_OPENERS = {"(", "[", "++", "--"}


class Cursor:
    def __init__(self, tokens: list[Token], grammar: Grammar, depth: int = 0) -> None:
        self.tokens = tokens
        self.grammar = grammar
        self.depth = depth
        self.index = 0
        self.token = tokens[0]

    def move_to(self, index: int) -> None:
        self.index = min(index, len(self.tokens) - 1)
        self.token = self.tokens[self.index]

    def peek(self, distance: int = 1) -> Token:
        return self.tokens[min(self.index + distance, len(self.tokens) - 1)]

    def take(self) -> Token:
        token = self.token
        if token.kind != "end":
            self.index += 1
            self.token = self.tokens[self.index]
        return token

    def accept(self, text: str) -> bool:
        found = self.token.text == text and self.token.kind != "end"
        if found:
            self.take()
        return found

    def expect(self, text: str) -> None:
        if not self.accept(text):
            raise self.expected(f"`{text}`")

    def expected(self, wanted: str) -> Refusal:
        token = self.token
        if isinstance(token.value, Refusal):
            return token.value
        found = "a string" if isinstance(token.value, str | list) else f"`{token.text[:30]}`"
        found = found if token.text else "nothing more"
        return syntax_error(f"expected {wanted}, but found {found}", token.offset)

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep(self.token.offset)

    def skip_group(self) -> None:
        """Step over one token or, if it opens a bracket that is closed, over the whole pair."""
        self.move_to(self._closers.get(self.index, self.index) + 1)

    def skip_statement(self, start: int) -> None:
        """Go to the end of the statement that begins at `start` and broke at the present token."""
        broken = self.index
        self.move_to(start)
        while self.token.kind != "end":
            self.skip_group()
            last, following = self.tokens[self.index - 1], self.token
            if self.index < broken or following.text in _CONTINUATIONS:
                continue
            if last.text == ";" or following.text == "}" or self._line_ends(last):
                return

    def _line_ends(self, last: Token) -> bool:
        token = self.token
        goes_on = token.kind == "operator" and token.text not in _STATEMENT_OPENERS
        return token.starts_line and last.ends_value() and not goes_on

    @cached_property
    def _closers(self) -> dict[int, int]:
        """The index of each closed bracket's partner. A brace closes over unclosed parentheses."""
        closers: dict[int, int] = {}
        opened: list[int] = []
        for index, token in enumerate(self.tokens):
            if token.text in ("(", "[", "{"):
                opened.append(index)
            elif opener := _OPENERS.get(token.text):
                while opener == "{" and opened and self.tokens[opened[-1]].text != opener:
                    opened.pop()
                if opened and self.tokens[opened[-1]].text == opener:
                    closers[opened.pop()] = index
        return closers
