"""Turns expression trees into opcodes. Each `on_` method takes the nodes of that kind."""

from functools import cache

from kagpy.compiler.script.languages import Language
from kagpy.compiler.script.library import find_function, find_method
from kagpy.compiler.script.names import Names
from kagpy.runtime.evaluator import Expression, Form
from kagpy.syntax.script import Node, Refusal, syntax_error, too_deep, unsupported

MAX_DEPTH = 100
"""Of a compiled expression. The runtimes recurse into it, and JSON libraries have limits."""

_NEGATIONS = {"!=": "==", "!==": "==="}
_SHORT_CIRCUITS = {"&&": "and", "||": "or", "??": "default"}
_OUTSIDE_A_MACRO = ["fail", "script-error", "`mp` exists only inside a macro"]
_method_for = cache("on_{}".format)


def value_then(value: Expression, action: Expression) -> Expression:
    """Evaluate both in order, and yield the first."""
    return ["js_get", ["array", value, action], 0]


class ExpressionLowering:
    def __init__(self, language: Language) -> None:
        self.language = language
        self.names = Names()
        self._depth = 0

    def lower(self, node: Node) -> Expression:
        if self._depth > MAX_DEPTH:
            raise too_deep(node.offset)
        self._depth += 1
        try:
            return getattr(self, _method_for(node.kind))(node)
        finally:
            self._depth -= 1

    def lower_all(self, nodes: tuple[Node, ...]) -> Form:
        return list(map(self.lower, nodes))

    def test(self, node: Node) -> Expression:
        return self.language.test(self.lower(node))

    def assign(self, target: Node, value: Expression) -> Expression:
        place = self._place(target)
        store = self._guarded(place, ["set", place, value])
        return store if self.language.grammar.js else self._if_defined(target, store)

    def delete(self, target: Node) -> Expression:
        place = self._place(target)
        return self._guarded(place, ["delete", place])

    def on_literal(self, node: Node) -> Expression:
        return self.language.number(node.value) if type(node.value) in (int, float) else node.value

    def on_name(self, node: Node) -> Expression:
        if place := self.names.find(node.value):
            return place
        if self._is_fixed(node.value):
            return self._fixed(node.value)
        self._refuse_foreign(node.value, node)
        return ["global", node.value]

    def on_member(self, node: Node) -> Expression:
        path = self.names.path(node)
        if self._is_fixed(path):
            return self._fixed(path)
        place = self._place(node)
        if place[0] == "var" and place[1] == "global":
            return ["global", place[2]]
        return self._guarded(place, place)

    def on_array(self, node: Node) -> Expression:
        return ["array", *self.lower_all(node.parts)]

    def on_dictionary(self, node: Node) -> Expression:
        return ["dict", *self.lower_all(node.parts)]

    def on_comma(self, node: Node) -> Expression:
        return ["seq", *self.lower_all(node.parts)]

    def on_template(self, node: Node) -> Expression:
        pieces = [
            [self.language.text, piece] for piece in self.lower_all(node.parts) if piece != ""
        ]
        text: Expression = ""
        for piece in pieces:
            text = ["js_add", text, piece] if text else piece
        return text

    def on_conditional(self, node: Node) -> Expression:
        return ["if", self.test(node.parts[0]), *self.lower_all(node.parts[1:])]

    def on_binary(self, node: Node) -> Expression:
        language, operator = self.language, node.value
        left, right = self.lower_all(node.parts)
        if operator in _SHORT_CIRCUITS:
            return self._short_circuit(node, left, right)
        if operator == "in" and language.grammar.js:
            return ["method", "includes", ["keys", right], ["js_text", left]]
        if operator in _NEGATIONS:
            return language.boolean(["not", [language.binary[_NEGATIONS[operator]], left, right]])
        form = [self._opcode(node), left, right]
        compares = operator in ("==", "===", "<", "<=", ">", ">=")
        return language.boolean(form) if compares else form

    def on_prefix(self, node: Node) -> Expression:
        language, operator, operand = self.language, node.value, node.parts[0]
        match operator:
            case "++" | "--":
                return self._step(node)
            case "!":
                return language.boolean(["not", self.test(operand)])
            case "delete":
                return language.boolean(self.delete(operand))
            case "typeof":
                return self._typeof(operand)
        value = self.lower(operand)
        match operator:
            case "~":
                return [language.binary["^"], value, -1]
            case "void":
                return ["seq", value, None]
            case "&":  # TJS2's way past a property's getter, which plain data never has.
                return value
            case "#":
                return ["tjs_integer", ["method", "charCodeAt", [language.text, value], 0]]
            case "$":
                return ["character", ["tjs_integer", value]]
            case "-" if language.name == "kagpy":
                return ["kag_sub", 0, value]
        return [language.prefix[operator], value]

    def on_postfix(self, node: Node) -> Expression:
        return self._step(node, self.language.prefix["+"])

    def on_assign(self, node: Node) -> Expression:
        target, value = node.parts[0], self.lower(node.parts[1])
        if not node.value:
            return self.assign(target, value)
        if node.value not in _SHORT_CIRCUITS:
            return self._update(target, self._opcode(node), value)
        setup, place = self._pinned(target)
        if self.language.name == "tjs":
            change = ["set", place, self._short_circuit(node, place, value)]
        else:
            change = self._short_circuit(node, place, ["set", place, value])
        return self._if_defined(target, ["seq", setup, change])

    def on_swap(self, node: Node) -> Expression:
        (first, left), (second, right) = map(self._pinned, node.parts)
        return ["seq", first, second, ["set", left, value_then(right, ["set", right, left])], None]

    def on_call(self, node: Node) -> Expression:
        callee, arguments = node.parts[0], node.parts[1:]
        path = self.names.path(callee)
        if function := find_function(self.language, path):
            return function(self.lower_all(arguments))
        if path == "Array":
            return self.on_new(node)
        if callee.kind != "member":
            self._refuse_foreign(path, node)
            name = f"`{callee.value}`" if callee.kind == "name" else "a value"
            raise unsupported(f"calling {name}", node.offset)
        holder, key = self._holder(callee), callee.parts[1]
        if key.kind != "literal":
            raise unsupported("calling a computed method", key.offset)
        method = find_method(self.language, key.value)
        if not method:
            raise unsupported(f"the method `{key.value}`", key.offset)
        if key.value == "sort" and arguments:
            raise unsupported("`sort` with an argument", key.offset)
        return self._guarded([self.language.get, holder], method(holder, self.lower_all(arguments)))

    def on_new(self, node: Node) -> Expression:
        name, arguments = self.names.path(node.parts[0]), node.parts[1:]
        if name in ("Dictionary", "Object") and not arguments:
            return ["dict"]
        if name != "Array":
            raise unsupported(f"`new {name}`" if name else "`new`", node.offset)
        items = self.lower_all(arguments) if self.language.grammar.js else []
        if len(items) != 1:
            return ["array", *items]
        # Array(3) has three elements, but Array("3") has one.
        item, array = self.names.temporary(), self.names.temporary()
        sized = [
            "seq",
            ["set", array, ["array"]],
            ["set", ["js_get", array, "length"], item],
            array,
        ]
        is_number = ["js_same", ["js_typeof", ["set", item, items[0]]], "number"]
        return ["if", is_number, sized, ["array", item]]

    def _opcode(self, node: Node) -> str:
        if node.value not in self.language.binary:
            raise self._no_operator(node)
        return self.language.binary[node.value]

    def _no_operator(self, node: Node) -> Refusal:
        return syntax_error(f"this dialect has no `{node.value}` operator", node.offset)

    def _short_circuit(self, node: Node, left: Expression, right: Expression) -> Expression:
        language = self.language
        if node.value == "??" and not language.grammar.js:
            raise self._no_operator(node)
        opcode = _SHORT_CIRCUITS[node.value]
        return language.boolean([opcode, language.test(left), language.test(right)])

    def _typeof(self, operand: Node) -> Expression:
        opcode, value = self.language.prefix["typeof"], self.lower(operand)
        if operand.kind not in ("name", "member") or type(value) is not list:
            return [opcode, value]
        place = ["var", "global", value[1]] if value[0] == "global" else value
        if self.language.name != "tjs":
            return [opcode, place]
        if operand.kind == "name":
            return [opcode, value]
        if place[0] == "var":
            exists = ["method", "hasOwnProperty", ["scope", place[1]], place[2]]
            return ["if", exists, [opcode, place], "undefined"]
        return ["default", ["convert", value, opcode], "undefined"]

    def _step(self, node: Node, *convert_old: str) -> Expression:
        """`x++` subtracts -1, because adding 1 to a string would join them."""
        amount = -1 if node.value == "++" else 1
        return self._update(node.parts[0], self.language.binary["-"], amount, *convert_old)

    def _update(self, target: Node, *operation: Expression) -> Expression:
        place = self._place(target)
        return self._if_defined(target, self._guarded(place, ["update", place, *operation]))

    def _place(self, node: Node) -> Form:
        path = self.names.path(node)
        if self._is_fixed(path):
            raise unsupported(f"replacing `{path}`", node.offset)
        if node.kind == "name":
            self._refuse_foreign(path, node)
            return self.names.find(node.value) or ["var", "global", node.value]
        if node.kind != "member":
            message = "only a variable or a member can be changed; to compare, write `==`"
            raise syntax_error(message, node.offset)
        holder, key = self._holder(node), self.lower(node.parts[1])
        if type(holder) is list and holder[0] == "scope" and isinstance(key, str):
            return ["var", holder[1], key]
        return [self.language.get, holder, key]

    def _pinned(self, node: Node) -> tuple[Expression, Form]:
        """A place that can be used twice, and what must be evaluated first."""
        place = self._place(node)
        if place[0] == "var":
            return self._guarded(place, None), place
        holder, key = self.names.temporary(), self.names.temporary()
        setup = ["seq", ["set", holder, place[1]], ["set", key, place[2]]]
        return self._guarded(place, setup), [place[0], holder, key]

    def _holder(self, member: Node) -> Expression:
        scope = self.language.scopes.get(self.names.path(member.parts[0]))
        if scope:
            if scope == "global":
                self._refuse_foreign(self.names.path(member).removeprefix("global."), member)
            return ["scope", scope]
        self._refuse_foreign(self.names.path(member), member)
        return self.lower(member.parts[0])

    def _is_fixed(self, path: str) -> bool:
        return path in self.language.scopes or path in self.language.constants

    def _fixed(self, path: str) -> Expression:
        if path in self.language.constants:
            return self.language.constants[path]
        scope = ["scope", self.language.scopes[path]]
        return self._guarded([self.language.get, scope], scope)

    def _refuse_foreign(self, path: str, node: Node) -> None:
        """`kag.flags.a.b` starts like an engine object, but leads through a scope."""
        if path.partition(".")[0] not in self.language.foreign:
            return
        names = path.split(".")
        if not any(self._is_fixed(".".join(names[:count])) for count in range(2, len(names))):
            raise unsupported(f"`{path}`", node.offset)

    def _guarded(self, place: Form, use: Expression) -> Expression:
        """In TJS2, using `mp` outside a macro is an error."""
        if self.language.name == "tjs" and place[:2] in (
            ["var", "mp"],
            ["tjs_get", ["scope", "mp"]],
        ):
            return ["if", ["in_macro"], use, _OUTSIDE_A_MACRO]
        return use

    def _if_defined(self, target: Node, change: Expression) -> Expression:
        undeclared = target.kind == "name" and not self.names.find(target.value)
        return ["seq", ["global", target.value], change] if undeclared else change
