"""A VNLE player that follows VNLE's flow rules and knows nothing of kagpy.

Where the rules leave a name open, it uses the one that docs/story-format.md gives.
"""

import json
import operator

CAPABILITIES = {"core.v1", "substory.call-return.v1"}
_TYPES = {"integer": int, "boolean": bool, "string": str, "reference": str, "number": float}
_COMPARISONS = {
    "eq": operator.eq, "ne": operator.ne, "lt": operator.lt,
    "lte": operator.le, "gt": operator.gt, "gte": operator.ge,
}  # fmt: skip


class Fault(Exception):
    pass


def load(data):
    """Parse a story.json, without the keys that another player would not know."""
    story = json.loads(data, object_hook=lambda it: {k: v for k, v in it.items() if k != "kagpy"})
    if (story["format"], story["containerVersion"]) != ("vnle.story", 1):
        raise Fault("not a VNLE story")
    if story["execution"]["contractVersion"] != "1.1":
        raise Fault("unsupported contract")
    if lacking := set(story["execution"]["requiredCapabilities"]) - CAPABILITIES:
        raise Fault(f"unsupported capabilities {sorted(lacking)}")
    return story


def _find(table, ref):
    if ref not in table:
        raise Fault(f"missing reference {ref}")
    return table[ref]


def _checked(value, value_type):
    kind = value_type["kind"]
    if type(value) is not _TYPES.get(kind) or (kind == "integer" and not -(2**31) <= value < 2**31):
        raise Fault(f"{value!r} is not a valid {kind}")
    return value


class Reader:
    """`node` is the one that waits: a dialogue, a choice, a command or the end."""

    def __init__(self, story, actions, saved=None):
        """`actions` are the keys of the commands that the game supports."""
        self.execution, self.content = story["execution"], story["content"]
        self.limits = self.execution["limits"]
        self.actions = actions
        declared = self.execution["variables"]
        self.variables = {ref: it["defaultValue"]["value"] for ref, it in declared.items()}
        self.variables |= saved or {}
        self.stack = []
        self.node = None

    def start(self, entry=None):
        self._run(self._entry({"entryRef": entry} if entry else self.execution["start"]))

    def line(self):
        speaker = self.node.get("speakerRef")
        name = _find(self.content["speakers"], speaker)["name"] if speaker else ""
        return name, self._text(self.node["text"])

    def options(self):
        """The text of each option that may be picked, by its id."""
        options = [_find(self.node["options"], ref) for ref in self.node["optionOrder"]]
        return {
            option["id"]: self._text(option["text"])
            for option in options
            if "condition" not in option or self._holds(option["condition"])
        }

    def request(self):
        """The key of the pending command, and its arguments by name."""
        signature = _find(self.execution["commands"], self.node["commandRef"])
        given, arguments = dict(self.node["arguments"]), {}
        for field in signature["inputs"]:
            if field["id"] in given:
                value = self._operand(given.pop(field["id"]))
            elif not field.get("optional"):
                raise Fault(f"missing argument {field['name']}")
            else:
                value = field.get("defaultValue", {}).get("value")
            if value is not None:
                arguments[field["name"]] = _checked(value, field["valueType"])
        if given:
            raise Fault(f"undeclared arguments {sorted(given)}")
        return _find(self.content["commandDefinitions"], self.node["commandRef"])["key"], arguments

    def go_on(self):
        self._expect("dialogue")
        self._run(self.node["continuation"]["nodeRef"])

    def choose(self, option_id):
        self._expect("choice")
        _find(self.options(), option_id)
        option = self.node["options"][option_id]
        self._apply(option["effects"])
        self._run(option["continuation"]["nodeRef"])

    def resolve(self, outcome_id, results=None):
        self._expect("command")
        signature = self.execution["commands"][self.node["commandRef"]]
        declared = _find({it["id"]: it for it in signature["outcomes"]}, outcome_id)
        values = {
            field["id"]: _checked(_find(results or {}, field["id"]), field["valueType"])
            for field in declared["results"]
        }
        outcome = _find(self.node["outcomes"], outcome_id)
        bound = outcome["resultBindings"].items()
        self.variables |= {ref: self._fitting(ref, _find(values, result)) for result, ref in bound}
        self._run(outcome["continuation"]["nodeRef"])

    def _expect(self, kind):
        if self.node["kind"] != kind:
            raise Fault(f"the story is at a {self.node['kind']}, not a {kind}")

    def _entry(self, target):
        return _find(self.execution["entries"], target["entryRef"])["nodeRef"]

    def _run(self, ref):
        for _ in range(self.limits["maxAutomaticTransitions"]):
            self.node = _find(self.execution["nodes"], ref)
            ref = self._step(self.node)
            if ref is None:
                return
        raise Fault("too many automatic transitions")

    def _step(self, node):
        """The id of the next node, or None if this one waits."""
        match node["kind"]:
            case "branch":
                way = node["whenTrue" if self._holds(node["condition"]) else "whenFalse"]
                return way["nodeRef"]
            case "action":
                self._apply(node["effects"])
                return node["continuation"]["nodeRef"]
            case "jump":
                return self._entry(node["target"])
            case "call":
                if len(self.stack) >= self.limits["maxCallDepth"]:
                    raise Fault("calls nest too deeply")
                self.stack.append(node["continuation"])
                return self._entry(node["target"])
            case "return":
                if not self.stack:
                    raise Fault("a return with no call")
                return self.stack.pop()["nodeRef"]
            case "choice" if not self.options():
                if node["whenEmpty"] == "fault":
                    raise Fault("no option is available")
                return self._step({"kind": "end"})
            case "command" if (key := self.request()[0]) not in self.actions:
                raise Fault(f"unknown command {key}")
            case "end":
                self.node, self.stack = node, []
            case "dialogue" | "choice" | "command":
                pass
            case kind:
                raise Fault(f"unknown kind of node {kind}")
        return None

    def _text(self, text):
        record, pieces = _find(self.content["texts"], text["textRef"]), []
        for segment in record["segments"]:
            if segment["kind"] == "text":
                pieces.append(segment["text"])
                continue
            definition = _find(record["placeholders"], segment["placeholderRef"])
            value = self._operand(_find(text["bindings"], segment["placeholderRef"]))
            _checked(value, definition["valueType"])
            pieces.append(value if isinstance(value, str) else json.dumps(value))
        return "".join(pieces)

    def _operand(self, operand, variables=None):
        if operand["kind"] == "variable":
            return _find(variables or self.variables, operand["variableRef"])
        if operand["kind"] != "literal":
            raise Fault(f"unknown operand {operand['kind']}")
        return _checked(operand["value"]["value"], {"kind": operand["value"]["type"]})

    def _holds(self, condition):
        terms = []
        holds = self._test(condition, 1, terms)
        if len(terms) > self.limits["maxConditionTerms"]:
            raise Fault("a condition has too many terms")
        return holds

    def _test(self, condition, depth, terms):
        if depth > self.limits["maxConditionDepth"]:
            raise Fault("a condition nests too deeply")
        terms.append(condition)
        match condition["kind"]:
            case "all" | "any" as kind:
                parts = [self._test(part, depth + 1, terms) for part in condition["conditions"]]
                return all(parts) if kind == "all" else any(parts)
            case "not":
                return not self._test(condition["condition"], depth + 1, terms)
            case "compare":
                left, right = self._operand(condition["left"]), self._operand(condition["right"])
                if type(left) is not type(right):
                    raise Fault(f"cannot compare {left!r} with {right!r}")
                return _find(_COMPARISONS, condition["operator"])(left, right)
        raise Fault(f"unknown condition {condition['kind']}")

    def _apply(self, effects):
        """All of them, or none."""
        changed = dict(self.variables)
        for effect in effects:
            ref, value = effect["variableRef"], self._operand(effect["value"], changed)
            if effect["kind"] != "set":
                change = _find({"add": operator.add, "subtract": operator.sub}, effect["kind"])
                value = change(_find(changed, ref), _checked(value, {"kind": "integer"}))
            changed[ref] = self._fitting(ref, value)
        self.variables = changed

    def _fitting(self, ref, value):
        return _checked(value, _find(self.execution["variables"], ref)["valueType"])
