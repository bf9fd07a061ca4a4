"""Works out at compile time whatever does not depend on the state of the story."""

from kagpy.compiler.script.variables import GETTERS, STORES
from kagpy.runtime.constants import constant, constant_value, is_constant
from kagpy.runtime.evaluator import PURE, Expression, Form
from kagpy.runtime.js_operators import js_eq
from kagpy.runtime.tjs_operators import tjs_key
from kagpy.runtime.values import ScriptError, Value, is_object, js_text, js_truth


def fold(expression: Expression, arguments: dict[str, Value] | None = None) -> Expression:
    """`arguments`, if given, are all that `mp` holds. What does not change keeps its identity."""
    if type(expression) is not list:
        return expression
    opcode = expression[0]
    if opcode == "var":
        known = arguments is not None and expression[1] == "mp"
        return constant((arguments or {}).get(expression[2])) if known else expression
    if opcode == "in_macro":
        return expression if arguments is None else True
    if opcode in STORES:
        place = _fold_place(expression[1], arguments)
        store = expression if place is expression[1] else [opcode, place, *expression[2:]]
        return _fold_operands(store, 2, arguments)
    form = _fold_place(expression, arguments)
    if arguments is not None:
        match form:
            case ["method", "hasOwnProperty", ["scope", "mp"], str(name), *_]:
                return name in arguments
    return fold(form, arguments) if form[0] == "var" else _reduce(form)


def _fold_place(form: Form, arguments: dict[str, Value] | None) -> Form:
    """Fold the operands only. `f["a" + 1]` becomes the variable that it names."""
    form = _fold_operands(form, 1, arguments)
    if (
        form[0] in GETTERS
        and type(form[1]) is list
        and form[1][0] == "scope"
        and is_constant(form[2])
    ):
        key_text = tjs_key if form[0] == "tjs_get" else js_text
        return ["var", form[1][1], key_text(constant_value(form[2]))]
    return form


def _fold_operands(form: Form, first: int, arguments: dict[str, Value] | None) -> Form:
    """The form is copied only if one of them changes."""
    folded = form
    for position in range(first, len(form)):
        if type(part := form[position]) is list and (new := fold(part, arguments)) is not part:
            folded = form.copy() if folded is form else folded
            folded[position] = new
    return folded


def _reduce(form: Form) -> Expression:
    opcode = form[0]
    if opcode == "seq":
        return _sequence(form)
    if len(form) < 2 or not is_constant(form[1]):
        return form
    if opcode in PURE:
        return _applied(form, [opcode], form[1:]) if all(map(is_constant, form[2:])) else form
    first = constant_value(form[1])
    match opcode:
        case "if":
            return form[2 if js_truth(first) else 3]
        case "and":
            return form[2 if js_truth(first) else 1]
        case "or":
            return form[1 if js_truth(first) else 2]
        case "default":
            return form[2 if js_eq(first, None) else 1]
        case "convert":
            return None if first is None else _applied(form, form[2:], [form[1]])
        case "try":
            return form[1]
    return form


def _applied(form: Form, opcodes: list[str], operands: Form) -> Expression:
    """Each opcode takes the last one's result, until one yields void."""
    values = [constant_value(operand) for operand in operands]
    try:
        for opcode in opcodes:
            values = [PURE[opcode](*values)]
            if values[0] is None:
                break
    except ScriptError:
        return form
    return form if is_object(values[0]) else constant(values[0])


def _sequence(form: Form) -> Expression:
    steps = [step for step in form[1:-1] if not is_constant(step)] + form[1:][-1:]
    if len(steps) < 2:
        return steps[0] if steps else None
    return form if len(steps) == len(form) - 1 else ["seq", *steps]
