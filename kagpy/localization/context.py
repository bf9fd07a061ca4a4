"""Tells a translator where a line stands: who speaks, in which scene, and on which branch."""

from kagpy.compiler import Compilation
from kagpy.localization.messages import CAPTION, LABEL, Message
from kagpy.runtime.positions import way_on
from kagpy.story.model import Json, Story

_QUOTED_LENGTH = 80
_MOST_QUOTED = 3


class Context:
    def __init__(self, compilation: Compilation) -> None:
        story = compilation.story
        self._lines = {source.path: source.lines for source in compilation.sources}
        self._picks = _picks(story)
        self._places: dict[str, tuple[str, str]] = {}
        self._survey(story)

    def of(self, message: Message) -> tuple[str, str, str]:
        """The speaker, or what it is if nobody says it; then the scene and the branch."""
        role = message.role or ("choice" if message.kind in (CAPTION, LABEL) else message.speaker)
        return role, *(self._places[message.node["id"]] if message.node else ("", ""))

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
                    if word == "in" and number < onward <= (
                        branches[-1][0] if branches else onward
                    ):
                        branches.append((onward, "not in", test))
                place = self._place(scene, branches)
            self._places[node_id] = place
            if node["kind"] == "branch":
                branches.append((order[node["whenFalse"]["nodeRef"]], "in", self._quoted(node)))
                place = self._place(scene, branches)
            onward = order.get(way_on(node), 0) if branches else 0

    def _place(self, scene: str, branches: list[tuple[int, str, str]]) -> tuple[str, str]:
        picks = [f"after “{pick}”" for pick in self._picks.get(scene, [])[:_MOST_QUOTED]]
        tests = [f"{word} {test}" for _, word, test in branches[-_MOST_QUOTED:]]
        return scene.removesuffix("*"), "; ".join(picks + tests)

    def _quoted(self, node: Json) -> str:
        extras = node["kagpy"]
        lines = self._lines.get(extras.get("file", node["flowRef"]), [])
        return _shortened("".join(lines[extras["line"] - 1 : extras["line"]]))


def _picks(story: Story) -> dict[str, list[str]]:
    """The captions of the options that lead to each entry."""
    picks: dict[str, list[str]] = {}
    for node in story.nodes.values():
        for option in node["options"].values() if node["kind"] == "choice" else ():
            target = story.nodes[option["continuation"]["nodeRef"]].get("target", {})
            segments = story.texts[option["text"]["textRef"]]["segments"]
            if caption := _shortened("".join([segment.get("text", "…") for segment in segments])):
                picks.setdefault(target.get("entryRef", ""), []).append(caption)
    return picks


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text[:_QUOTED_LENGTH] + "…" * (len(text) > _QUOTED_LENGTH)
