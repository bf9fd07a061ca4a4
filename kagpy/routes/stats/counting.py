"""Counts lines, words and reading time: as written for each speaker, and as read on each route."""

import regex
from attrs import define, frozen

from kagpy.routes.places import Spot, is_line, spot_of, words_of
from kagpy.routes.route import Route, follow
from kagpy.runtime.interpreter import Interpreter
from kagpy.story.model import Json, Story

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Bopomofo}ーｰ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_CHARACTER = regex.compile(rf"[[{_UNSPACED}]&&[\p{{L}}\p{{N}}]]", regex.V1)
_LETTERS = rf"[[\p{{L}}\p{{N}}\p{{M}}]--[{_UNSPACED}\p{{Variation_Selector}}]]+"
_WORD = regex.compile(rf"{_LETTERS}(?:(?:['’-]|(?<=\d)[.,](?=\d)){_LETTERS})*", regex.V1)
_A_VALUE = "x"
"""What is filled in at run time counts as one word."""


@frozen
class Speed:
    """How much is read in a minute."""

    words: int
    characters: int


@define
class Count:
    lines: int = 0
    words: int = 0
    characters: int = 0
    """Of the scripts that put no spaces between words, such as Japanese. They are not `words`."""

    def add(self, line: str) -> None:
        self.lines += 1
        self.words += len(_WORD.findall(line))
        self.characters += len(_CHARACTER.findall(line))

    def seconds(self, speed: Speed) -> int:
        return round(60 * (self.words / speed.words + self.characters / speed.characters))


def count_script(story: Story, speakers: dict[str, str]) -> tuple[Count, dict[str, Count]]:
    """Return the total, and each speaker's share. Narration has the empty name.

    `speakers` says who was heard at a node, as the script alone does not always.
    """
    lines: dict[tuple[Spot, str], list[str]] = {}
    for node_id, node in story.nodes.items():
        if is_line(story, node):
            speaker = speakers.get(node_id, node.get("speakerRef") or "")
            lines.setdefault((spot_of(node), speaker), []).append(words_of(story, node, _A_VALUE))
    total, shares = Count(), dict[str, Count]()
    for (_, speaker), parts in lines.items():
        for count in (total, shares.setdefault(speaker, Count())):
            count.add(" ".join(parts))
    return total, shares


def count_route(story: Story, route: Route) -> Count:
    """What a reader is shown on the way, apart from the captions of a choice."""
    player, lines = Interpreter(story, route.seed), list[list[str]]()
    last: Json = {}

    def hear(run: Json) -> None:
        nonlocal last
        node = player.world.cursor.node
        if "text" in node:
            if spot_of(node) != spot_of(last):
                lines.append([])
            lines[-1].append(run["text"] if node is last else " " + run["text"])
            last = node

    player.stage.on_run = hear
    for pick in follow(player, route):
        last = {} if pick else last
    count = Count()
    for line in filter(str.strip, map("".join, lines)):
        count.add(line)
    return count
