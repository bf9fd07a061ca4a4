"""Finds a straight run of options before `[s]`, which VNLE can write as one `choice`."""

from attrs import Factory, define

from kagpy.compiler.linker import literal_type
from kagpy.compiler.ops import (
    Command,
    Emb,
    EndIf,
    If,
    NewLine,
    Note,
    Op,
    Option,
    Placed,
    Stop,
    UsesFrame,
)
from kagpy.compiler.texts import is_inline
from kagpy.syntax.tokens import Token

_TEXT = {str, Emb, NewLine}


@define
class MenuItem:
    option: Option
    token: Token
    condition: If | None
    caption: list[Placed] = Factory(list)
    after: list[Placed] = Factory(list)
    """The text that follows it, usually a line break."""


def _is_text(op: Op) -> bool:
    return type(op) in _TEXT or is_inline(op)


def _is_plain(option: Option) -> bool:
    arguments = option.arguments
    is_special = arguments.get("fix") or "preexp" in arguments
    return bool(option.entry) and not is_special and all(map(literal_type, arguments.values()))


class MenuReader:
    """Reads on from `position`, which ends up after the menu or at what spoils it."""

    def __init__(self, placed: list[Placed], position: int) -> None:
        self.position = position
        self.notes: list[Placed] = []
        self._placed = placed

    def read(self) -> list[MenuItem] | None:
        items = []
        while item := self._item():
            items.append(item)
            if isinstance(self._op(), Stop):
                self.position += 1
                return items
        return None

    def _op(self) -> Op | None:
        """The next op that makes a node."""
        while self.position < len(self._placed):
            op = self._placed[self.position][0]
            if type(op) is Note and not op.has_node:
                self.notes.append(self._placed[self.position])
            elif type(op) is not UsesFrame:
                return op
            self.position += 1
        return None

    def _item(self) -> MenuItem | None:
        first = self._op()
        condition = first if isinstance(first, If) else None
        self.position += condition is not None
        option = self._op()
        if not isinstance(option, Option) or not _is_plain(option):
            return None
        item = MenuItem(option, self._placed[self.position][1], condition)
        self.position += 1
        if option.arguments["kind"] == "link":
            item.caption = self._text()
            closer = self._op()
            if not isinstance(closer, Command) or closer.name != "endlink":
                return None
            self.position += 1
        item.after = self._text()
        if condition and not isinstance(self._op(), EndIf):
            return None
        self.position += condition is not None
        return item

    def _text(self) -> list[Placed]:
        run = []
        while (op := self._op()) is not None and _is_text(op):
            run.append(self._placed[self.position])
            self.position += 1
        return run
