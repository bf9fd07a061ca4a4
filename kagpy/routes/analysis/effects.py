"""Boils a node's script down to which variables bear on which, and which on the story's course."""

from attrs import frozen

from kagpy.routes.analysis.code import Code
from kagpy.routes.analysis.variables import ALWAYS, CHANCE, GETS, Variables, name_of
from kagpy.runtime.constants import constant_value, is_constant
from kagpy.runtime.evaluator import PURE, Expression, Form

_EQUALITIES = {"js_eq", "js_same", "tjs_eq", "tjs_same"}
_ORDERS = {f"{kind}_{order}" for kind in ("js", "tjs") for order in ("lt", "le", "gt", "ge")}
_ADDITIONS = {"js_add", "tjs_add", "kag_add"}
_TAKE_ANYTHING = {*_EQUALITIES, "tjs_typeof", "tjs_text", "tjs_truth", "kag_text"}
_DIVISIONS = {"tjs_idiv", "tjs_mod"}
_NEVER_FAIL = {"array", "dict", "merge", "scope", "in_macro", "null", "int", "real"}


@frozen
class Store:
    """If any of `targets` matters afterwards, `sources` matter before, and `kills` do not."""

    targets: int
    sources: int
    kills: int = 0


@frozen
class Maybe:
    """Steps that may be skipped or cut short, or with `repeats` run many times."""

    steps: list[Store | Maybe]
    repeats: bool = False


Steps = list[Store | Maybe]


def before(steps: Steps, live: int, wanted: int, kept: int = 0) -> int:
    """What matters before the steps, if `live` does after. Stores into `wanted` count too."""
    for step in reversed(steps):
        if isinstance(step, Store):
            if step.targets & (live | wanted):
                live = live & ~(step.kills & ~kept) | step.sources
            continue
        while (more := before(step.steps, live, wanted, kept | live)) != live:
            live = more
            if not step.repeats:
                break
    return live


class Effects:
    """Each method adds an expression's steps, and returns what its value depends on."""

    def __init__(self, variables: Variables) -> None:
        self._variables = variables
        self._steps: Steps = []
        self._failures = 0

    def of(self, code: Code) -> Steps:
        self._steps = []
        self._attempt(["seq", *code])
        return self._steps

    def _need(self, sources: int) -> int:
        if sources:
            self._steps.append(Store(ALWAYS, sources))
        return sources

    def _may_fail(self, sources: int) -> int:
        self._failures += 1
        return self._need(sources)

    def _apart(self, expressions: Code) -> tuple[int, Steps, bool]:
        """Return their sources, their steps, and whether they can fail."""
        outer, self._steps, failures = self._steps, [], self._failures
        sources = self._all(expressions)
        steps, self._steps = self._steps, outer
        return sources, steps, self._failures > failures

    def _attempt(self, expression: Expression) -> int:
        sources, steps, can_fail = self._apart([expression])
        self._steps += [Maybe(steps)] if can_fail else steps
        return sources

    def _all(self, expressions: Code) -> int:
        """A value that is read before a later operand stores anything is needed on the spot."""
        sources = 0
        for expression in expressions:
            start = len(self._steps)
            more = self._value(expression)
            if sources and any(map(_stores, self._steps[start:])):
                self._steps.insert(start, Store(ALWAYS, sources))
            sources |= more
        return sources

    def _value(self, form: Expression) -> int:
        if type(form) is not list:
            return 0
        if name := name_of(form):
            sources = self._variables.exact(name) | self._all(form[2:] if form[0] in GETS else [])
            return self._may_fail(sources) if form[0] in ("global", *GETS) else sources
        match form[0]:
            case "need":
                return self._need(self._value(form[1]))
            case "seq":
                return [0, *map(self._value, form[1:])][-1]
            case "try":
                return self._attempt(form[1])
            case "if" | "and" | "or" | "default":
                return self._branches(form)
            case "loop":
                _, steps, _ = self._apart([["seq", ["need", form[1]], *form[2:]]])
                self._steps.append(Maybe(steps, repeats=True))
                return 0
            case "leave":
                self._failures += 1
                return 0
            case "set" | "delete":
                return self._store(form[1], form[2] if form[2:] else None)
            case "update":
                return self._store(form[1], [form[2], form[1], form[3]])
            case "clear":
                self._steps.append(Store(ALWAYS, 0, self._variables.of_scope(form[1])))
                return 0
            case "random" | "random_between":
                # Each draw moves the generator on, so whatever decides that it happens matters.
                self._steps.append(Store(ALWAYS, 0))
                return CHANCE | self._all(form[1:])
        return self._operation(form)

    def _branches(self, form: Form) -> int:
        test = self._value(form[1])
        branches = [self._apart([branch]) for branch in form[2:]]
        if any(steps or can_fail for _, steps, can_fail in branches):
            self._need(test)
        for sources, steps, _ in branches:
            self._steps += [Maybe(steps)] if steps else []
            test |= sources
        return test

    def _operation(self, form: Form) -> int:
        if name := _tested_variable(form):
            self._variables.note_test(name, form)
            sources = self._variables.compared(name)
        elif form[0] == "convert":
            return self._value(_nested(form[1], form[2:]))
        else:
            sources = self._all(form[1:])
        return self._may_fail(sources) if self._can_fail(form) else sources

    def _can_fail(self, form: Form) -> bool:
        """Anything that is not known to be safe can."""
        opcode = form[0]
        if opcode not in PURE or opcode in GETS:
            return opcode not in _NEVER_FAIL
        if opcode in _DIVISIONS and not (type(form[2]) is int and form[2]):
            return True
        is_arithmetic = opcode.startswith(("tjs_", "kag_")) and opcode not in _TAKE_ANYTHING
        return is_arithmetic and any(map(self._variables.may_be_object, form[1:]))

    def _store(self, place: Form, value: Expression) -> int:
        variables, name = self._variables, name_of(place)
        if place[0] != "var" or place[1] == "mp":
            return self._may_fail(self._all([*(place[1:] if place[0] in GETS else []), value]))
        if _adds_to(place, value) and not self._can_fail(value):
            variables.counters.add(name)
            step = Store(variables.both(name), 0)
        else:
            step = Store(variables.changed_by(name), self._value(value), variables.both(name))
        self._steps.append(step)
        return variables.exact(name)


def _stores(step: Store | Maybe) -> bool:
    if isinstance(step, Maybe):
        return any(map(_stores, step.steps))
    return bool(step.kills) or step.targets != ALWAYS


def _nested(expression: Expression, opcodes: list[str]) -> Expression:
    return _nested([opcodes[0], expression], opcodes[1:]) if opcodes else expression


def _adds_to(place: Form, value: Expression) -> bool:
    match value:
        case [opcode, old, int(amount)] if opcode in _ADDITIONS:
            return bool(old == place) and amount >= 0
    return False


def _tested_variable(form: Form) -> str:
    """The variable, if the form compares one with a constant."""
    if form[0] not in _EQUALITIES and form[0] not in _ORDERS:
        return ""
    variable, other = reversed(form[1:]) if is_constant(form[1]) else form[1:]
    if type(variable) is not list or variable[0] != "var" or not is_constant(other):
        return ""
    is_number = isinstance(constant_value(other), int | float)
    return name_of(variable) if is_number or form[0] in _EQUALITIES else ""
