"""Readies a passage for writing: embeds what it includes, and finds its speakers and pages."""

import re
from collections import Counter
from copy import copy
from itertools import groupby, pairwise

from attrs import evolve

from kagpy.importers.draft import MAX_NESTING, quoted
from kagpy.importers.twee.tree import (
    Arm,
    Ask,
    Break,
    Goto,
    If,
    Include,
    Link,
    Node,
    Print,
    Remark,
    Speaker,
    Text,
    is_blank,
    walk,
)  # fmt: skip

_SPEAKER = re.compile(r"\s*+([^\W\d_][\w.'’-]{0,23}+(?: [\w.'’-]{1,24}+){0,2}+)(?:: ++|：)(?=\D)")
_WORD = re.compile(r"\w")
_COPIES_PER_NODE, _FREE_COPIES = 20, 20_000


class Includer:
    """A passage that only shows and sets things is called. One with links is copied in.

    So is a short one with conditions, as the page around it depends on whether it shows anything.
    """

    def __init__(self, trees: dict[str, list[Node]]) -> None:
        self.called: dict[str, None] = {}
        self._trees = trees
        self._sizes = {name: len(list(walk(tree))) for name, tree in trees.items()}
        self._is_copied = {
            name: any(isinstance(node, Link | Goto | Include | Ask) for node in walk(tree))
            or (self._sizes[name] <= _COPIES_PER_NODE and any(map(_may_show, tree)))
            for name, tree in trees.items()
        }
        self._copies_left = _FREE_COPIES + _COPIES_PER_NODE * sum(self._sizes.values())

    def resolved(self, nodes: list[Node], depth: int = 0) -> list[Node]:
        """A copy that includes only passages that are called, and links to none that is missing."""
        return [each for node in nodes for each in self._resolved(node, depth + 1)]

    def _resolved(self, node: Node, depth: int) -> list[Node]:
        if isinstance(node, If):
            return [If([Arm(arm.test, self.resolved(arm.body, depth)) for arm in node.arms])]
        if isinstance(node, Link):
            body = self.resolved(node.body, depth)
            is_dead = isinstance(node.body[-1] if node.body else None, Goto) and len(body) == 1
            if is_dead and isinstance(body[0], Remark):
                return [body[0], *node.caption]
            return [evolve(node, body=body)]
        if isinstance(node, Goto) and node.passage.constant is not None:
            return self._if_known(node, node.passage.constant)
        if isinstance(node, Include) and node.passage in self._trees:
            return self._included(node, depth)
        return self._if_known(node, node.passage) if isinstance(node, Include) else [copy(node)]

    def _if_known(self, node: Goto | Include, name: str) -> list[Node]:
        missing = Remark(node.origin, "", f"there is no passage {quoted(name)}")
        return [node if name in self._trees else missing]

    def _included(self, node: Include, depth: int) -> list[Node]:
        if not self._is_copied[node.passage]:
            self.called[node.passage] = None
            return [node]
        self._copies_left -= self._sizes[node.passage]
        if depth > MAX_NESTING or self._copies_left < 0:
            problem = f"{quoted(node.passage)} is included too deep or too often"
            return [Remark(node.origin, "", problem)]
        return self.resolved(self._trees[node.passage], depth)


def _may_show(node: Node) -> bool:
    inner = walk([node]) if isinstance(node, If) else ()
    return any(isinstance(each, Text | Print) and not is_blank(each) for each in inner)


def find_speakers(trees: list[list[Node]]) -> set[str]:
    """A name counts as a speaker's if it is capitalized, and starts at least two lines."""
    counts = Counter(
        found[1]
        for tree in trees
        for before, node in pairwise([Break(), *walk(tree)])
        if isinstance(before, Break) and isinstance(node, Text)
        if (found := _SPEAKER.match(node.words))
    )
    return {
        n for n, count in counts.items() if count > 1 and not any(w[0].islower() for w in n.split())
    }


def tidied(nodes: list[Node], speakers: set[str]) -> list[Node]:
    """Join texts and breaks, and give each speaker's line a paragraph of its own."""
    tidy: list[Node] = []
    is_speech = False
    for is_gap, run in groupby(nodes, is_blank):
        if is_gap:
            lines = sum(node.lines for node in run if isinstance(node, Break))
            tidy.append(Break(lines + is_speech) if lines else Text(" "))
            is_speech = is_speech and not lines
            continue
        for node in run:
            last = tidy[-1] if tidy else Break()
            found = isinstance(node, Text) and _SPEAKER.match(node.words)
            if found and found[1] in speakers and isinstance(last, Break):
                last.lines, is_speech = 2, True
                tidy += [Speaker(found[1]), Text(found.string[found.end() :])]
                continue
            if isinstance(node, Link):
                node.body = tidied(node.body, speakers)
            for arm in node.arms if isinstance(node, If) else ():
                arm.body = tidied(arm.body, speakers)
            tidy.append(node)
    return tidy


def mark_pages(nodes: list[Node]) -> None:
    """Paragraphs are pages, but for those that a `Goto` can cut short, or that hold the links.

    Turning a page removes its links, so the last page begins with the prose before the first link.
    """
    played = list(walk(nodes, into_links=False))
    waiting: list[Break] = []
    first = max((n for n, node in enumerate(played) if isinstance(node, Goto)), default=-1) + 1
    if any(isinstance(node, Link) for node in played[:first]):
        return
    for node in played[first:]:
        if isinstance(node, Link):
            return
        if isinstance(node, Break):
            waiting.append(node)
        elif isinstance(node, Print | Include) or (
            isinstance(node, Text) and _WORD.search(node.words)
        ):
            while waiting:
                waiting.pop().may_turn_page = True
