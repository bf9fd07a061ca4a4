"""Turns statement trees into opcodes."""

from collections.abc import Iterator
from contextlib import contextmanager

from kagpy.compiler.script.expressions import MAX_DEPTH, ExpressionLowering
from kagpy.compiler.script.languages import Language
from kagpy.runtime.evaluator import Expression, Form
from kagpy.syntax.script import Lines, Node, Refusal, syntax_error, too_deep

_BREAK = ["leave", "break"]


def failure(refusal: Refusal) -> Expression:
    return ["fail", refusal.code, str(refusal)]


def within_depth(expression: Expression, offset: int) -> Expression:
    level = [expression]
    for _ in range(MAX_DEPTH):
        level = [part for form in level if type(form) is list for part in form]
        if not level:
            return expression
    raise too_deep(offset)


class Lowering(ExpressionLowering):
    def __init__(self, language: Language, lines: Lines, first_line: int) -> None:
        super().__init__(language)
        self.refusals: list[Refusal] = []
        self._lines = lines
        self._first_line = first_line
        self._enclosing: list[Form | None] = []
        """Innermost last: None for a loop, and for a `switch` the flag that `continue` raises."""

    def on_program(self, node: Node) -> Expression:
        if self.language.name == "js":
            for name in dict.fromkeys(node.value):
                if name not in self.language.scopes and name not in self.language.foreign:
                    self.names.declare(name)
        return ["seq", *map(self._top_level, node.parts)]

    def on_block(self, node: Node) -> Expression:
        with self.names.block():
            return ["seq", *map(self._statement, node.parts)]

    def on_refused(self, node: Node) -> Expression:
        raise node.value

    def on_definition(self, node: Node) -> Expression:
        self.refusals.append(node.value)

    def on_if(self, node: Node) -> Expression:
        test, then, otherwise = node.parts
        return ["if", self.test(test), self._statement(then), self._statement(otherwise)]

    def on_declare(self, node: Node) -> Expression:
        return ["seq", *(self._variable(node.value, variable) for variable in node.parts)]

    def on_for(self, node: Node) -> Expression:
        start, test, step, body = node.parts
        with self.names.block():
            first, condition, advance = self.lower(start), self.test(test), self.lower(step)
            return ["seq", first, ["loop", condition, self._loop_body(body), advance]]

    def on_do(self, node: Node) -> Expression:
        first = self.names.temporary()
        body, test = self._loop_body(node.parts[0]), self.test(node.parts[1])
        return [
            "seq",
            ["set", first, True],
            ["loop", ["or", first, test], body, ["set", first, False]],
        ]

    def on_each(self, node: Node) -> Expression:
        target, collection, body = node.parts
        items, index = self.names.temporary(), self.names.temporary()
        listed = ["keys" if node.value == "in" else "elements", self.lower(collection)]
        item = ["js_get", items, index]
        with self.names.block():
            if target.kind == "declare":
                take = ["set", self._declared(target.value, target.parts[0].value), item]
            else:
                take = self.assign(target, item)
            turn = ["seq", take, self._loop_body(body)]
        more = ["js_lt", index, ["js_get", items, "length"]]
        loop = ["loop", more, turn, ["update", index, "js_add", 1]]
        return ["seq", ["set", items, listed], ["set", index, 0], loop]

    def on_switch(self, node: Node) -> Expression:
        """Find the number of the first case to run; then run the rest in a loop of one turn."""
        subject, start, continued = (self.names.temporary() for _ in range(3))
        equal = self.language.binary["===" if self.language.grammar.js else "=="]
        remember = ["set", subject, self.lower(node.parts[0])]
        matches, bodies, fallback = [], [], len(node.parts)
        with self.names.block(), self._inside(continued):
            for number, case in enumerate(node.parts[1:], 1):
                statements = case.parts
                if case.kind == "case":
                    matches.append(["and", [equal, subject, self.lower(statements[0])], number])
                    statements = statements[1:]
                else:
                    fallback = number
                body = ["seq", *map(self._statement, statements)]
                bodies.append(["if", ["js_le", start, number], body, None])
        resume = ["if", continued, self._continue(), None] if None in self._enclosing else None
        return [
            "seq",
            remember,
            ["set", start, _first_true([*matches, fallback])],
            ["set", continued, False],
            ["loop", True, ["seq", *bodies, _BREAK], None],
            resume,
        ]

    def on_leave(self, node: Node) -> Expression:
        if not (self._enclosing if node.value == "break" else None in self._enclosing):
            raise syntax_error(f"`{node.value}` belongs inside a loop", node.offset)
        return _BREAK if node.value == "break" else self._continue()

    def _continue(self) -> Expression:
        flag = self._enclosing[-1]
        return ["seq", ["set", flag, True], _BREAK] if flag else ["leave", "continue"]

    def _top_level(self, node: Node) -> Expression:
        try:
            statement = within_depth(self.lower(node), node.offset)
        except Refusal as refusal:
            statement = self._refused(refusal)
        return self._tried(statement, node)

    def _statement(self, node: Node) -> Expression:
        """A refused statement ends a loop, which might otherwise never end; elsewhere the
        statements after it still run."""
        try:
            return self.lower(node)
        except Refusal as refusal:
            if refusal.code == "script-syntax" and node.kind != "refused":
                raise
            statement = self._refused(refusal)
            return statement if None in self._enclosing else self._tried(statement, node)

    def _refused(self, refusal: Refusal) -> Expression:
        self.refusals.append(refusal)
        return failure(refusal)

    def _tried(self, statement: Expression, node: Node) -> Expression:
        if self.language.name == "kagpy":
            return statement
        line = self._first_line and self._first_line + self._lines.locate(node.offset)[0]
        return ["try", statement, line, False]

    def _loop_body(self, node: Node) -> Expression:
        with self._inside(None):
            return self._statement(node)

    @contextmanager
    def _inside(self, flag: Form | None) -> Iterator[None]:
        self._enclosing.append(flag)
        try:
            yield
        finally:
            self._enclosing.pop()

    def _variable(self, keyword: str, variable: Node) -> Expression:
        name, scopes = variable.value, self.language.scopes
        if not variable.parts:
            place = self._declared(keyword, name)
            return None if keyword == "var" and self.language.name == "js" else ["set", place, None]
        # `var f = TYRANO.kag.stat.f` only restates what `f` already is.
        if scopes.get(self.names.path(variable.parts[0])) == name:
            return None
        value = self.lower(variable.parts[0])
        return ["set", self._declared(keyword, name), value]

    def _declared(self, keyword: str, name: str) -> Form:
        language = self.language.name
        if language == "js":
            return (keyword == "var" and self.names.find(name)) or self.names.declare(name)
        lasting = keyword == "var" or language == "tjs"
        return self.names.declare(name, is_global=lasting and self.names.at_top_level())


def _first_true(terms: Form) -> Expression:
    """`a || b || ...` as a balanced tree, so that any number of terms stays shallow."""
    middle = len(terms) // 2
    return ["or", _first_true(terms[:middle]), _first_true(terms[middle:])] if middle else terms[0]
