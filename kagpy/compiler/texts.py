"""Gathers a run of text, values and inline tags into one text record."""

from kagpy.compiler.linker import Linker, literal_type
from kagpy.compiler.ops import Command, Op
from kagpy.compiler.script import constant_value
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.stage import needs_space
from kagpy.story.model import Json

_INLINE = ("font", "resetfont", "ruby", "graph", "locate")
_INLINE_SETTINGS = {"delay", "nowait"}
_FULL_SEGMENT = 20_000
"""Adding to a segment copies it, so a book with no wait in it would cost the square of its size."""


def is_inline(op: Op) -> bool:
    """Whether an op only styles text, so that another VNLE player may pass over it."""
    return (
        type(op) is Command
        and (
            op.name in _INLINE or (op.name == "config" and op.arguments.keys() <= _INLINE_SETTINGS)
        )
        and all(map(literal_type, op.arguments.values()))
    )


def plain_attrs(command: Command) -> Json:
    return {name: constant_value(value) for name, value in command.arguments.items()}


class TextRecorder:
    def __init__(self, linker: Linker) -> None:
        self.segments: list[Json] = []
        self.tags: list[Command] = []
        """Inline tags that wait for the text after them."""
        self.before: str | None = None
        """The text that the window surely ends with, where that is known."""
        self._linker = linker
        self._values: list[Expression] = []

    def add_text(self, text: str, joins: bool) -> None:
        """`joins` says that a line end of the script comes before this text."""
        if joins and self.before is not None:
            text, joins = " " + text if needs_space(self.before, text) else text, False
        last = self.segments[-1] if self.segments and not (joins or self.tags) else None
        if last and last["kind"] == "text" and len(last["text"]) < _FULL_SEGMENT:
            last["text"] += text
        else:
            self._add({"kind": "text", "text": text}, joins and needs_space("a", text))
        self.before = text or self.before

    def add_value(self, expression: Expression, joins: bool) -> None:
        self._values.append(expression)
        segment = {"kind": "placeholder", "placeholderRef": str(len(self._values))}
        self._add(segment, joins and self.before != "")
        self.before = None

    def finish(self) -> Json:
        """Store the record, and return a node's `text`. Its durable id replaces this one later."""
        if self.tags:
            self._add({"kind": "text", "text": ""}, False)
        texts = self._linker.texts
        text_id = str(len(texts))
        record = texts[text_id] = {"id": text_id, "segments": self.segments}
        self.segments = []
        return {"textRef": text_id, "bindings": self._bind(record) if self._values else {}}

    def _bind(self, record: Json) -> Json:
        bindings: Json = {}
        for number, expression in enumerate(self._values, 1):
            definition = record.setdefault("placeholders", {})[str(number)] = {"id": str(number)}
            self._linker.placeholder(expression, definition, bindings)
        self._values = []
        return bindings

    def _add(self, segment: Json, joins: bool) -> None:
        if self.tags:
            tags = [{"name": tag.name, "attrs": plain_attrs(tag)} for tag in self.tags]
            segment["kagpy"], self.tags = {"tags": tags}, []
        if joins:
            segment.setdefault("kagpy", {})["joins"] = True
        self.segments.append(segment)
