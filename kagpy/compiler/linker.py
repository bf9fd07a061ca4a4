"""Spells what depends on the whole story: typed variables, commands and capabilities."""

from kagpy.compiler.ops import Command
from kagpy.compiler.script import TypedVariables, constant_value
from kagpy.runtime.evaluator import Expression
from kagpy.story.model import (
    CALLS,
    CAPABILITIES,
    CORE,
    EXPRESSIONS,
    FLOW,
    OPTIONS,
    TONES,
    Json,
    Story,
)

_CAPABILITY_OF = {
    "goto": FLOW, "macro_enter": FLOW, "clearstack": FLOW, "option": OPTIONS, "edit": OPTIONS,
    "locklink": OPTIONS, "tone": TONES,
}  # fmt: skip
_LITERAL_TYPES = {str: "string", int: "integer", bool: "boolean", float: "number"}
_DONE = [{"id": "done", "name": "done", "results": []}]


class Linker:
    def __init__(self, story: Story) -> None:
        self.story = story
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

    def absorb(self, other: "Linker") -> None:
        """Take on the work of one flow's linker."""
        self.needs |= other.needs
        self.given |= other.given
        self.story.texts |= other.story.texts
        self.story.speakers |= other.story.speakers
        self._later += other._later
        self._placeholders += other._placeholders
        for name, uses in other._uses.items():
            self._uses.setdefault(name, []).extend(uses)

    def finish(self, has_typed_variables: bool, game_commands: dict[str, Json]) -> None:
        expressions = {id(entry[1]): entry[1] for entry in self._later}
        expressions |= {id(entry[0]): entry[0] for entry in self._placeholders}
        typed = TypedVariables(expressions.values(), self.given, has_typed_variables)
        spell = {"operand": typed.operand, "condition": typed.condition, "effects": typed.effects}
        for use, expression, holder, key in self._later:
            holder[key] = spell[use](expression)
        for expression, definition, bindings in self._placeholders:
            bindings[definition["id"]], kind = typed.placeholder(expression)
            definition["valueType"] = {"kind": kind}
        story = self.story
        story.variables = dict(sorted(typed.definitions.items()))
        story.commands = {
            name: game_commands.get(name) or self._definition(name) for name in sorted(self._uses)
        }
        has_untyped_result = any(name not in story.variables for name, _ in self.given)
        self.needs |= {EXPRESSIONS} if typed.needs_expressions or has_untyped_result else set()
        self.needs |= {CALLS} if FLOW in self.needs else set()
        story.capabilities = [name for name in CAPABILITIES if name in self.needs]

    def _definition(self, name: str) -> Json:
        """An input that some use leaves out is optional."""
        kinds: dict[str, list[str]] = {}
        for operands in self._uses[name]:
            for key, operand in operands.items():
                kinds.setdefault(key, []).append(self._type_of(operand))
        inputs = []
        for key, seen in sorted(kinds.items()):
            kind = seen[0] if len(set(seen)) == 1 else "kagpy.any"
            entity = {"entityType": "text"} if kind == "reference" else {}
            optional = {"optional": True} if len(seen) < len(self._uses[name]) else {}
            inputs.append({"id": key, "name": key, "valueType": {"kind": kind} | entity} | optional)
        names = {"id": name, "key": name, "name": name}
        return names | {"category": "kagpy", "inputs": inputs, "outcomes": _DONE}

    def _type_of(self, operand: Json) -> str:
        kind: str = "kagpy.any"
        if operand["kind"] == "literal":
            kind = operand["value"]["type"]
        elif operand["kind"] == "variable":
            kind = self.story.variables[operand["variableRef"]]["valueType"]["kind"]
        return kind


def literal_type(expression: Expression) -> str | None:
    """Only a short real survives every JSON parser."""
    if type(expression) is list and expression[0] != "real":
        return None
    value = constant_value(expression)
    is_fragile = isinstance(value, float) and not (
        0 < abs(value) < 1e5 and round(value, 4) == value and value % 1
    )
    return None if is_fragile else _LITERAL_TYPES.get(type(value))
