"""Spells what depends on the whole story: typed variables, commands and capabilities."""

from kagpy.compiler.ops import Command
from kagpy.compiler.script import TypedVariables, constant_value, stores_of
from kagpy.runtime.evaluator import Expression
from kagpy.story.model import CORE, EXPRESSIONS, FLOW, OPTIONS, TONES, Json

_CAPABILITY_OF = {
    "goto": FLOW, "macro_enter": FLOW, "clearstack": FLOW, "option": OPTIONS, "edit": OPTIONS,
    "locklink": OPTIONS, "tone": TONES,
}  # fmt: skip
_LITERAL_TYPES = {str: "string", int: "integer", bool: "boolean", float: "number"}
_DONE = [{"id": "done", "name": "done", "results": []}]


class Linker:
    def __init__(self) -> None:
        self.texts: dict[str, Json] = {}
        self.speakers: dict[str, Json] = {}
        self.needs = {CORE}
        self.given: set[tuple[str, str]] = set()
        """The variables that take a game command's results, each with the result's type."""
        self._later: list[tuple[str, Expression, Json, str]] = []
        self._placeholders: list[tuple[Expression, Json, Json]] = []
        self._uses: dict[str, list[Json]] = {}

    def later(self, use: str, expression: Expression, holder: Json, key: str) -> None:
        """Have `holder[key]` become an expression's `operand`, `condition` or `effects`."""
        holder[key] = None
        self._later.append((use, expression, holder, key))

    def placeholder(self, expression: Expression, definition: Json, bindings: Json) -> None:
        self._placeholders.append((expression, definition, bindings))

    def operands(self, command: Command) -> Json:
        if command.operands is None:
            command.operands = {}
            for name, expression in command.arguments.items():
                if kind := literal_type(expression):
                    value = {"type": kind, "value": constant_value(expression)}
                    command.operands[name] = {"kind": "literal", "value": value}
                else:
                    self.later("operand", expression, command.operands, name)
            self.declare(command.name, command.operands)
        return command.operands

    def declare(self, name: str, operands: Json) -> None:
        self._uses.setdefault(name, []).append(operands)
        self.needs.add(_CAPABILITY_OF.get(name, CORE))

    def stores(self) -> list[tuple[str, Expression]]:
        expressions = {id(entry[1]): entry[1] for entry in self._later}
        expressions |= {id(entry[0]): entry[0] for entry in self._placeholders}
        return stores_of(expressions.values())

    def spell(self, types: dict[str, str]) -> dict[str, str | None]:
        """Fill in what was left for later. Return the types that this depended on."""
        typed = TypedVariables(types)
        spell = {"operand": typed.operand, "condition": typed.condition, "effects": typed.effects}
        for use, expression, holder, key in self._later:
            holder[key] = spell[use](expression)
        for expression, definition, bindings in self._placeholders:
            bindings[definition["id"]], kind = typed.placeholder(expression)
            definition["valueType"] = {"kind": kind}
        results = {name: types.get(name) for name, _ in sorted(self.given)}
        if typed.needs_expressions or None in results.values():
            self.needs.add(EXPRESSIONS)
        return typed.consulted | results

    def inputs(self, types: dict[str, str]) -> dict[str, list[dict[str, str]]]:
        """For each command, the distinct ways in which its inputs are typed."""
        inputs = {}
        for name, uses in self._uses.items():
            typed = ([(key, _type_of(value, types)) for key, value in use.items()] for use in uses)
            inputs[name] = list(map(dict, dict.fromkeys(map(tuple, typed))))
        return inputs


def _type_of(operand: Json, types: dict[str, str]) -> str:
    if operand["kind"] == "variable":
        return types[operand["variableRef"]]
    kind: str = operand["value"]["type"] if operand["kind"] == "literal" else "kagpy.any"
    return kind


def command_definition(name: str, uses: list[dict[str, str]]) -> Json:
    """An input that some use leaves out is optional."""
    kinds: dict[str, list[str]] = {}
    for use in uses:
        for key, kind in use.items():
            kinds.setdefault(key, []).append(kind)
    inputs = []
    for key, seen in sorted(kinds.items()):
        kind = seen[0] if len(set(seen)) == 1 else "kagpy.any"
        entity = {"entityType": "text"} if kind == "reference" else {}
        optional = {"optional": True} if len(seen) < len(uses) else {}
        inputs.append({"id": key, "name": key, "valueType": {"kind": kind} | entity} | optional)
    names = {"id": name, "key": name, "name": name}
    return names | {"category": "kagpy", "inputs": inputs, "outcomes": _DONE}


def literal_type(expression: Expression) -> str | None:
    """Only a short real survives every JSON parser."""
    if type(expression) is list and expression[0] != "real":
        return None
    value = constant_value(expression)
    is_fragile = isinstance(value, float) and not (
        0 < abs(value) < 1e5 and round(value, 4) == value and value % 1
    )
    return None if is_fragile else _LITERAL_TYPES.get(type(value))
