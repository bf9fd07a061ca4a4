"""Parses expressions by precedence climbing."""

from collections.abc import Callable

from kagpy.syntax.script.cursor import Cursor
from kagpy.syntax.script.tokens import Token
from kagpy.syntax.script.tree import Node, member, syntax_error, unsupported

_LOOSEST_FIRST = (
    "??", "||", "&&", "|", "^", "&", "== != === !==", "< > <= >= in", "<< >> >>>", "+ -",
    "* / \\ %", "**",
)  # fmt: skip
_PRECEDENCE = {text: level for level, row in enumerate(_LOOSEST_FIRST) for text in row.split()}
_ASSIGNMENTS = {"="} | {
    f"{text}=" for text in _PRECEDENCE if "=" not in text and text not in ("<", ">", "in")
}
_PREFIXES = {"!", "~", "+", "-", "++", "--", "typeof", "delete"}
_CASTS = {"int", "real", "string"}
_TJS_PREFIXES = _CASTS | {"#", "&"}
_MAY_BE_PREFIXES = _PREFIXES | _TJS_PREFIXES | {"$", "(", "void"}
_RESERVED = {
    "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "var",
    "const", "in",
}  # fmt: skip
_UNSUPPORTED_STARTS = {
    "function": "a function",
    "class": "a class",
    "...": "spreading with `...`",
    **{
        word: f"`{word}`"
        for word in (
            "return", "throw", "try", "with", "super", "async", "await", "import", "export",
            "invalidate", "isvalid", "debugger",
        )
    },
}  # fmt: skip
_UNSUPPORTED_SUFFIXES = {"instanceof", "incontextof", "isvalid", "?."}
_MAY_BE_SUFFIXES = _UNSUPPORTED_SUFFIXES | {".", "[", "(", "++", "--", "!"}


class ExpressionParser(Cursor):
    def expression(self) -> Node:
        """Assignments joined by commas, and TJS2's `x if c`."""
        items = [self.assignment()]
        while self.accept(","):
            items.append(self.assignment())
        offset = items[0].offset
        node = items[0] if len(items) == 1 else Node("comma", offset, None, tuple(items))
        if self.token.text == "if" and self.grammar.tjs and self._on_same_line():
            self.take()
            self.descend()
            node = Node("if", offset, None, (self.expression(), node, Node("literal", offset)))
            self.depth -= 1
        return node

    def assignment(self) -> Node:
        self.descend()
        node = self._binary(0)
        text, offset = self.token.text, node.offset
        if text in _ASSIGNMENTS:
            self.take()
            node = Node("assign", offset, text[:-1], (node, self.assignment()))
        elif text == "?":
            self.take()
            then = self.assignment()
            self.expect(":")
            node = Node("conditional", offset, None, (node, then, self.assignment()))
        elif text == "<->" and self.grammar.tjs:
            self.take()
            node = Node("swap", offset, None, (node, self.assignment()))
        elif text == "=>" and self.grammar.js:
            if node.kind == "member":
                raise syntax_error("write `>=`, not `=>`", self.token.offset)
            raise unsupported("a function", offset)
        self.depth -= 1
        return node

    def name(self) -> Token:
        if self.token.kind != "name" or self.token.text in _RESERVED:
            raise self.expected("a name")
        return self.take()

    def _on_same_line(self) -> bool:
        """In JavaScript a line break ends a statement before `++` or `if`."""
        return not (self.grammar.js and self.token.starts_line)

    def _binary(self, loosest: int) -> Node:
        node = self._unary()
        while (level := _PRECEDENCE.get(self.token.text, -1)) >= loosest:
            operator = self.take()
            self.descend()
            right = self._binary(level if operator.text == "**" else level + 1)
            self.depth -= 1
            node = Node("binary", operator.offset, operator.text, (node, right))
        return node

    def _unary(self) -> Node:
        offset = self.token.offset
        operator = self.token.text in _MAY_BE_PREFIXES and self._prefix()
        if not operator:
            return self._suffixes(self._primary())
        self.descend()
        operand = self._unary()
        self.depth -= 1
        return Node("prefix", offset, operator, (operand,))

    def _prefix(self) -> str:
        text, tjs = self.token.text, self.grammar.tjs
        if text in _PREFIXES or (tjs and text in _TJS_PREFIXES):
            return self.take().text
        if text == "$" and not self.grammar.js:
            return self.take().text
        if text == "(" and tjs and self.peek().text in _CASTS and self.peek(2).text == ")":
            self.move_to(self.index + 3)
            return self.peek(-2).text
        if text == "void" and self.grammar.js:
            operand = self.peek()
            if not tjs or (operand.text in ("0", "(") and not operand.starts_line):
                return self.take().text
        return ""

    def _suffixes(self, node: Node, calls: bool = True) -> Node:
        while (token := self.token).text in _MAY_BE_SUFFIXES:
            text = token.text
            if text == ".":
                self.take()
                if self.token.kind != "name":
                    raise self.expected("a name after `.`")
                key = Node("literal", self.token.offset, self.take().text)
                node = member(node, key)
            elif text == "[":
                self.take()
                node = member(node, self.expression())
                self.expect("]")
            elif text == "(" and calls:
                node = Node("call", node.offset, None, (node, *self._arguments()))
            elif text in ("++", "--") and self._on_same_line():
                node = Node("postfix", node.offset, self.take().text, (node,))
            elif text in _UNSUPPORTED_SUFFIXES:
                raise unsupported(f"`{text}`", token.offset)
            elif text == "!" and not self.grammar.js:
                raise unsupported("running a string as script with `!`", token.offset)
            else:
                break
        return node

    def _primary(self) -> Node:
        token = self.token
        text, offset = token.text, token.offset
        if text in _UNSUPPORTED_STARTS:
            raise unsupported(_UNSUPPORTED_STARTS[text], offset)
        if text == "new":
            return self._new()
        if token.kind == "name" and text not in _RESERVED:
            return Node("name", offset, self.take().text)
        if token.kind == "literal":
            return self._literal()
        if token.kind == "template":
            return Node("template", offset, None, tuple(map(self._piece, self.take().value)))
        if text == "." and not self.grammar.js:
            return Node("name", offset, "global")  # `.name` is short for `global.name`.
        if self.accept("("):
            return self._parenthesised(offset)
        if self.accept("["):
            return Node("array", offset, None, self._elements("]"))
        if self.grammar.js and self.accept("{"):
            return self._dictionary(offset, self._js_entry, "}")
        if self.grammar.tjs and text == "%" and self.peek().text == "[":
            self.move_to(self.index + 2)
            return self._dictionary(offset, self._tjs_entry, "]")
        raise self.expected("a value")

    def _literal(self) -> Node:
        """TJS2 joins strings that stand side by side in the same quotes."""
        token = self.take()
        value = token.value
        if isinstance(value, str) and self.grammar.tjs:
            while self.token.kind == "literal" and self.token.text[0] == token.text[0]:
                if not self._on_same_line():
                    break
                value += self.take().value
        return Node("literal", token.offset, value)

    def _piece(self, piece: str | list[Token]) -> Node:
        if isinstance(piece, str):
            return Node("literal", self.token.offset, piece)
        parser = ExpressionParser(piece, self.grammar, self.depth)
        node = parser.expression()
        if parser.token.kind != "end":
            raise parser.expected("an operator")
        return node

    def _parenthesised(self, offset: int) -> Node:
        if self.token.text == ")" and self.peek().text == "=>":
            raise unsupported("a function", offset)
        node = self.expression()
        self.expect(")")
        return node

    def _new(self) -> Node:
        offset = self.take().offset
        name = self.name()
        callee = self._suffixes(Node("name", name.offset, name.text), calls=False)
        arguments = self._arguments() if self.token.text == "(" else ()
        return Node("new", offset, None, (callee, *arguments))

    def _arguments(self) -> tuple[Node, ...]:
        self.take()
        return self._elements(")")

    def _elements(self, closer: str) -> tuple[Node, ...]:
        """A gap between commas is void; in TJS2, so is one after the last comma."""
        items: list[Node] = []
        while self.token.text != closer or (items and not self.grammar.js):
            omitted = self.token.text in (",", closer)
            items.append(Node("literal", self.token.offset) if omitted else self.assignment())
            if not self.accept(","):
                break
        self.expect(closer)
        return tuple(items)

    def _dictionary(self, offset: int, entry: Callable[[], tuple[Node, Node]], closer: str) -> Node:
        parts: list[Node] = []
        while self.token.text != closer:
            parts += entry()
            if not self.accept(","):
                break
        self.expect(closer)
        return Node("dictionary", offset, None, tuple(parts))

    def _js_entry(self) -> tuple[Node, Node]:
        token = self.token
        if token.kind == "name":
            key = Node("literal", token.offset, self.take().text)
            if self.token.text in (",", "}"):
                return key, Node("name", token.offset, token.text)
        elif self.accept("["):
            key = self.assignment()
            self.expect("]")
        elif token.kind == "literal" or token.text == "...":
            key = self._primary()
        else:
            raise self.expected("a key")
        if self.token.text == "(":
            raise unsupported("a function", token.offset)
        self.expect(":")
        return key, self.assignment()

    def _tjs_entry(self) -> tuple[Node, Node]:
        if self.token.kind == "name" and self.peek().text == ":":
            return self._js_entry()
        self.descend()
        key = self._binary(0)
        self.depth -= 1
        if self.token.text == ":":
            raise syntax_error("write `=>` after a key that is not a bare name", self.token.offset)
        if not self.accept(","):
            self.expect("=>")
        return key, self.assignment()
