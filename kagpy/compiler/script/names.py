"""Keeps track of the variables that one piece of script declares."""

from collections.abc import Iterator
from contextlib import contextmanager

from kagpy.runtime.evaluator import Form
from kagpy.syntax.script import Node

_MAX_PATH_KEYS = 6
"""More than any built-in name has."""


class Names:
    def __init__(self) -> None:
        self.locals = 0
        """How many places in the `local` scope have been handed out."""
        self._blocks: list[dict[str, Form]] = [{}]

    @contextmanager
    def block(self) -> Iterator[None]:
        self._blocks.append({})
        try:
            yield
        finally:
            self._blocks.pop()

    def at_top_level(self) -> bool:
        return len(self._blocks) == 1

    def temporary(self, name: str = "") -> Form:
        """The number keeps apart two variables of one name in different blocks."""
        self.locals += 1
        return ["var", "local", f"{name}#{self.locals}"]

    def declare(self, name: str, is_global: bool = False) -> Form:
        place = ["var", "global", name] if is_global else self.temporary(name)
        self._blocks[-1][name] = place
        return place

    def find(self, name: str) -> Form | None:
        for block in reversed(self._blocks):
            if name in block:
                return block[name]
        return None

    def path(self, node: Node) -> str:
        """The dotted spelling of `a.b.c`, or "" if `a` is declared or the node is anything else."""
        keys: list[str] = []
        while node.kind == "member" and len(keys) < _MAX_PATH_KEYS:
            node, key = node.parts
            if key.kind != "literal" or not isinstance(key.value, str):
                return ""
            keys.append(key.value)
        if node.kind != "name" or self.find(node.value):
            return ""
        return ".".join([node.value, *reversed(keys)])
