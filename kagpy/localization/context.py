"""Tells a translator where a line stands: who speaks, in which scene, and on which branch."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from kagpy.compiler import Compilation
from kagpy.compiler.charts import spot_of
from kagpy.compiler.script import variables_of
from kagpy.localization.messages import LINE, Message
from kagpy.localization.ways import speakers_of
from kagpy.runtime.positions import way_on
from kagpy.story.model import Json, Story, entry_of, literal
from kagpy.wording import shortened, tidy

_QUOTED_LENGTH = 80
_MOST_QUOTED = 3
_TAG = re.compile(r"""\[(?:"[^"]*"|'[^']*'|[^]"'])*+\]""")
_TEST = re.compile(r"^\[\s*(?:if|elsif|ignore|variant)\b|\bcond\s*=")


class Context:
    def __init__(self, compilation: Compilation) -> None:
        story = compilation.story
        self._sources = {source.path: source for source in compilation.sources}
        self._speakers = speakers_of(story)
        self._picks = _picks(story)
        self._places: dict[str, tuple[str, str]] = {}
        self._tests_met = Counter[tuple[str, int]]()
        self._survey(story)

    def of(self, message: Message) -> tuple[str, str, str]:
        """The speaker, or what it is if nobody says it; then the scene and the branch."""
        node = message.node
        speaker = self._speakers.get(node["id"]) if message.kind == LINE else None
        role = message.role or ("choice" if speaker is None else speaker)
        return role, *(self._places[node["id"]] if node else ("", ""))

    def _survey(self, story: Story) -> None:
        """Nodes stand in script order, so a branch lasts until the node that its other way is."""
        scenes = {entry["nodeRef"]: name for name, entry in story.entries.items()}
        order = {node_id: number for number, node_id in enumerate(story.nodes)}
        branches: list[tuple[int, str, str]] = []
        scene, place, onward = "", ("", ""), 0
        for number, (node_id, node) in enumerate(story.nodes.items()):
            if node_id in scenes or (branches and branches[-1][0] <= number):
                scene = scenes.get(node_id, scene)
                while branches and branches[-1][0] <= number:
                    _, word, test = branches.pop()
                    has_else = number < onward <= (branches[-1][0] if branches else onward)
                    if word == "in" and has_else and not test.startswith("[variant"):
                        branches.append((onward, "not in", test))
                place = self._place(scene, branches)
            self._places[node_id] = place
            if node["kind"] == "branch":
                branches.append((order[node["whenFalse"]["nodeRef"]], "in", self._test(node)))
                place = self._place(scene, branches)
            onward = order.get(way_on(node), 0) if branches else 0

    def _place(self, scene: str, branches: list[tuple[int, str, str]]) -> tuple[str, str]:
        tests = [f"{word} {test}" for _, word, test in branches[-_MOST_QUOTED:]]
        return scene.removesuffix("*"), "; ".join(filter(None, [self._picks.get(scene), *tests]))

    def _test(self, node: Json) -> str:
        """The tags of a line branch in turn, and do so again at each use of its macro."""
        place = file, number = spot_of(node)
        source = self._sources.get(file)
        line = "".join(source.lines[number - 1 : number]) if source else ""
        tests = [tag for tag in _TAG.findall(line) if _TEST.search(tag)] or [line]
        self._tests_met[place] += 1
        return _quoted(tests[(self._tests_met[place] - 1) % len(tests)])


def values_of(message: Message) -> str:
    """What stands behind each value that goes by a number."""
    if "{" not in message.source:
        return ""
    notes = []
    for part, names in zip(message.parts, message.values, strict=True):
        for reference, name in names.items():
            read = variables_of(part.text["bindings"][reference].get("expression"))[0]
            if name.isdigit() and (own := sorted(v for v in read if "$" not in v)):
                notes.append(f"{{{name}}} comes from {', '.join(own)}")
    return "; ".join(notes)


def _picks(story: Story) -> dict[str, str]:
    """For each entry that options or outcomes lead to, which, and whether anything else does."""
    picks: dict[str, dict[str, None]] = {}
    picked, entered = set(), set()
    labelled = {entry["nodeRef"] for entry in story.entries.values()}
    for node, following in pairwise([*story.nodes.values(), {"id": ""}]):
        if node["kind"] in ("choice", "command"):
            for way, words in _offers(story, node, following):
                picked.add(way["id"])
                picks.setdefault(entry_of(way), {})[words] = None
        if "target" in node and node["id"] not in picked:
            entered.add(story.entries.get(entry_of(node), {}).get("nodeRef"))
        if following["id"] in labelled:
            entered.add(way_on(node))
    told = {}
    for name in picks.keys() & story.entries.keys():
        ways = list(filter(None, picks[name]))[:_MOST_QUOTED]
        is_all = len(ways) == len(picks[name]) and story.entries[name]["nodeRef"] not in entered
        if ways:
            told[name] = f"after {' or '.join(ways)}" + ", among other ways" * (not is_all)
    return told


def _offers(story: Story, node: Json, following: Json) -> Iterator[tuple[Json, str]]:
    """The node that each option or outcome leaves by, and its name."""
    for option in node.get("options", {}).values():
        yield story.nodes[option["continuation"]["nodeRef"]], _caption(story, option["text"])
    if node.get("commandRef") == "option":
        words, is_link = literal(node, "text"), literal(node, "kind") == "link"
        caption = _caption(story, following.get("text") if is_link else None)
        yield node, f"“{_quoted(words)}”" if words else caption
    for name, outcome in node["outcomes"].items() if len(node.get("outcomes", ())) > 1 else ():
        way = story.nodes[outcome["continuation"]["nodeRef"]]
        yield way, f"[{node['commandRef']}] ends as {name}"


def _caption(story: Story, text: Json | None) -> str:
    segments = story.texts[text["textRef"]]["segments"] if text else []
    words = _quoted("".join([segment.get("text", "…") for segment in segments]))
    return f"“{words}”" if words else ""


def _quoted(text: str) -> str:
    return shortened(tidy(text), _QUOTED_LENGTH)
