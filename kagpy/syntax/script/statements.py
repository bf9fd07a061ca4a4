"""Parses statements. One that is refused becomes a node, and parsing goes on after it."""

from kagpy.syntax.script.expressions import ExpressionParser
from kagpy.syntax.script.tokens import tokenize
from kagpy.syntax.script.tree import Grammar, Node, Refusal, unsupported

_DEFINITIONS = ("function", "class", "property")


def parse_expression(source: str, grammar: Grammar) -> Node:
    """Raises a Refusal. TJS2 ignores whatever follows a `;`."""
    parser = ExpressionParser(tokenize(source, grammar), grammar)
    node = parser.expression()
    if parser.accept(";") and not grammar.js:
        return node
    if parser.token.kind != "end":
        raise parser.expected("an operator")
    return node


def parse_program(source: str, grammar: Grammar) -> Node:
    parser = StatementParser(source, grammar)
    statements = parser.statements(())
    return Node("program", 0, parser.var_names, statements)


class StatementParser(ExpressionParser):
    def __init__(self, source: str, grammar: Grammar) -> None:
        super().__init__(tokenize(source, grammar), grammar)
        self.var_names: list[str] = []

    def statements(self, closers: tuple[str, ...]) -> tuple[Node, ...]:
        nodes = []
        while self.token.kind != "end" and self.token.text not in closers:
            start, offset, depth = self.index, self.token.offset, self.depth
            try:
                nodes.append(self._statement())
                nodes[-1].offset = offset
            except Refusal as refusal:
                self.depth = depth
                self.skip_statement(start)
                nodes.append(Node("refused", offset, refusal))
        return tuple(nodes)

    def _statement(self) -> Node:
        offset = self.token.offset
        if self.accept(";"):
            return Node("literal", offset)
        if self.token.text == "{":
            return self._block()
        if self.accept("if"):
            return self._if(offset)
        if self.accept("for"):
            return self._for(offset)
        if self.accept("while"):
            nothing = Node("literal", offset)
            return Node("for", offset, None, (nothing, self._test(), nothing, self._body()))
        if self.accept("do"):
            body = self._body()
            self.expect("while")
            return Node("do", offset, None, (body, self._test()))
        if self.accept("switch"):
            return self._switch(offset)
        if definition := self._definition():
            return definition
        if self.token.text in ("break", "continue"):
            node = Node("leave", offset, self.take().text)
        else:
            node = self._declaration() if self._declares() else self.expression()
        if not self._ends_statement():
            raise self.expected("an operator or `;`")
        return node

    def _ends_statement(self) -> bool:
        return self.accept(";") or self.token.starts_line or self.token.text in ("}", "")

    def _body(self) -> Node:
        if self.token.text == "{":
            return self._block()
        self.descend()
        node = self._statement()
        self.depth -= 1
        return node

    def _block(self) -> Node:
        self.descend()
        offset = self.take().offset
        statements = self.statements(("}",))
        self.expect("}")
        self.depth -= 1
        return Node("block", offset, None, statements)

    def _test(self) -> Node:
        self.expect("(")
        node = self.expression()
        self.expect(")")
        return node

    def _if(self, offset: int) -> Node:
        """A run of `else if` is read in a loop, so that it does not count as nesting."""
        branches = [(self._test(), self._body())]
        node = Node("literal", offset)
        while self.accept("else"):
            if not self.accept("if"):
                node = self._body()
                break
            branches.append((self._test(), self._body()))
        for test, body in reversed(branches):
            node = Node("if", offset, None, (test, body, node))
        return node

    def _for(self, offset: int) -> Node:
        self.expect("(")
        start = self._declaration() if self._declares() else None
        if not start and self.peek().text in ("in", "of"):
            start = Node("name", self.token.offset, self.name().text)
        if start and self.grammar.js and self.token.text in ("in", "of"):
            word, collection = self.take().text, self.expression()
            self.expect(")")
            return Node("each", offset, word, (start, collection, self._body()))
        if start:
            self.expect(";")
        head = start or self._clause(";", None), self._clause(";", 1), self._clause(")", None)
        return Node("for", offset, None, (*head, self._body()))

    def _clause(self, closer: str, omitted: int | None) -> Node:
        token = self.token
        node = Node("literal", token.offset, omitted) if token.text == closer else self.expression()
        self.expect(closer)
        return node

    def _switch(self, offset: int) -> Node:
        parts = [self._test()]
        self.expect("{")
        self.descend()
        while not self.accept("}"):
            label = self.token
            if not (self.accept("case") or self.accept("default")):
                raise self.expected("`case`, `default` or `}`")
            value = (self.expression(),) if label.text == "case" else ()
            self.expect(":")
            body = self.statements(("case", "default", "}"))
            parts.append(Node(label.text, label.offset, None, value + body))
        self.depth -= 1
        return Node("switch", offset, None, tuple(parts))

    def _declares(self) -> bool:
        text = self.token.text
        return text in ("var", "const") or (text == "let" and self.grammar.js)

    def _declaration(self) -> Node:
        keyword = self.take()
        variables: list[Node] = []
        while not variables or self.accept(","):
            if self.grammar.js and self.token.text in ("[", "{"):
                raise unsupported("destructuring", self.token.offset)
            name = self.name()
            if keyword.text == "var":
                self.var_names.append(name.text)
            value = (self.assignment(),) if self.accept("=") else ()
            variables.append(Node("variable", name.offset, name.text, value))
        return Node("declare", keyword.offset, keyword.text, tuple(variables))

    def _definition(self) -> Node | None:
        """Step over `function a() {...}`, `class A {...}` or `var a = function() {...}`."""
        start, first = self.index, self.token
        assigned = self._declares() and (self.peek(2).text, self.peek(3).text) == ("=", "function")
        if not (assigned or first.text in _DEFINITIONS) or self.peek().kind != "name":
            return None
        thing = f"the {'function' if assigned else first.text} `{self.peek().text}`"
        while self.token.text not in ("{", ";", ""):
            self.skip_group()
        body = self.index
        self.skip_group()
        if self.index <= body + 1:
            raise self.expected(f"the body of {thing} in `{{ }}`")
        if assigned and not self._ends_statement():
            self.move_to(start)
            return None
        return Node("definition", first.offset, unsupported(thing, first.offset))
