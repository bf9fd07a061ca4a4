"""Keeps track of the variables that one piece of script declares."""

from collections.abc import Iterator
from contextlib import contextmanager

from kagpy.runtime.evaluator import Form
from kagpy.syntax.script import Node


class Names:
    def __init__(self) -> None:
        self.locals = 0
        """How many places in the `local` scope have been handed out."""
        self._blocks: list[dict[str, Form]] = [{}]
        self._has_declared = False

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
        self._blocks[-1][name], self._has_declared = place, True
        return place

    def find(self, name: str) -> Form | None:
        for block in reversed(self._blocks):
            if name in block:
                return block[name]
        return None

    def path(self, node: Node) -> str:
        """The dotted spelling of `a.b.c`, or "" if `a` is declared or the node is anything else."""
        path: str = node.value if node.kind in ("name", "member") else ""
        return "" if self._has_declared and self.find(path.partition(".")[0]) else path
