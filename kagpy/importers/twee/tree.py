"""What a passage holds, whichever story format it was written in."""

from collections.abc import Callable, Iterator

from attrs import Factory, define

from kagpy.importers.code import Code
from kagpy.importers.sources import Origin


@define(eq=False)
class Text:
    words: str


@define(eq=False)
class Break:
    lines: int = 1
    """Two or more end a paragraph."""
    may_turn_page: bool = False


@define(eq=False)
class Speaker:
    name: str


@define(eq=False)
class Style:
    name: str
    is_on: bool


@define(eq=False)
class Print:
    value: Code


@define(eq=False)
class Do:
    statement: Code


@define(eq=False)
class Ask:
    variable: Code
    initial: Code


@define(eq=False)
class Goto:
    origin: Origin
    passage: Code


@define(eq=False)
class Include:
    origin: Origin
    passage: str


@define(eq=False)
class Remark:
    """A comment, or with a `problem`, the source of what is not carried over."""

    origin: Origin
    source: str
    problem: str = ""


@define(eq=False)
class Link:
    origin: Origin
    caption: list[Node]
    body: list[Node]
    """What plays when it is picked. Most often that is a single `Goto`."""
    repeats: bool = False


@define(eq=False)
class Arm:
    test: Code | None
    body: list[Node]


@define(eq=False)
class If:
    arms: list[Arm] = Factory(list)


Node = Text | Break | Speaker | Style | Print | Do | Ask | Goto | Include | Remark | Link | If


def walk(nodes: list[Node], into_links: bool = True) -> Iterator[Node]:
    for node in nodes:
        yield node
        if isinstance(node, If):
            for arm in node.arms:
                yield from walk(arm.body, into_links)
        elif isinstance(node, Link) and into_links:
            yield from walk(node.body)


def is_blank(node: Node) -> bool:
    return isinstance(node, Break) or (isinstance(node, Text) and not node.words.strip())


def always_leaves(nodes: list[Node]) -> bool:
    return any(
        isinstance(node, Goto) or (isinstance(node, If) and every_way(node, always_leaves))
        for node in nodes
    )


def always_offers(nodes: list[Node]) -> bool:
    """Whether no way through ends with nothing to pick."""
    return any(
        isinstance(node, Link | Goto) or (isinstance(node, If) and every_way(node, always_offers))
        for node in nodes
    )


def every_way(node: If, holds: Callable[[list[Node]], bool]) -> bool:
    return node.arms[-1].test is None and all(holds(arm.body) for arm in node.arms)
