"""Finds the variables that an expression reads and writes."""

from kagpy.runtime.evaluator import PURE, Expression, Form

GETTERS = ("js_get", "tjs_get")
STORES = ("set", "update", "delete")
"""The opcodes whose first operand is a place: a `var`, or one of the GETTERS."""


def variables_of(expression: Expression) -> tuple[frozenset[str], frozenset[str]]:
    """The names read, and those written. A bare `f` stands for any variable of that scope."""
    uses = _Uses()
    uses.visit(expression, "")
    return frozenset(uses.reads), frozenset(uses.writes)


class _Uses:
    def __init__(self) -> None:
        self.reads: set[str] = set()
        self.writes: set[str] = set()

    def visit(self, form: Expression, user: str) -> None:
        """`user` is the opcode that receives the value."""
        if type(form) is not list:
            return
        opcode = form[0]
        if opcode == "var":
            _note(self.reads, form[1], form[2])
        elif opcode == "global":
            _note(self.reads, "global", form[1])
        elif opcode == "clear":
            _note(self.writes, form[1])
        elif opcode == "scope":
            _note(self.reads, form[1])
            # After `tf.all = f`, anything in `f` can be changed unseen.
            if user not in PURE and user != "merge":
                _note(self.writes, form[1])
        elif opcode in STORES:
            self._store(form)
        elif opcode == "method" and form[1] == "hasOwnProperty" and (scope := _scope(form[2])):
            key = form[3] if len(form) > 3 and isinstance(form[3], str) else None
            _note(self.reads, scope, key)
            self._visit_all(form[3:], opcode)
        else:
            self._visit_all(form[1:], opcode)

    def _visit_all(self, operands: Form, user: str) -> None:
        for operand in operands:
            if type(operand) is list:
                self.visit(operand, user)

    def _store(self, form: Form) -> None:
        opcode, place = form[:2]
        self._visit_all(form[2:], opcode)
        if place[0] == "var":
            _note(self.writes, place[1], place[2])
        elif scope := _scope(place[1]):
            _note(self.writes, scope)
        else:
            self.visit(place[1], opcode)
        self.visit(place if opcode == "update" else place[2], opcode)


def _scope(expression: Expression) -> str:
    return expression[1] if type(expression) is list and expression[0] == "scope" else ""


def _note(names: set[str], scope: str, key: str | None = None) -> None:
    if scope != "local":
        names.add(scope if key is None else f"{scope}.{key}")
