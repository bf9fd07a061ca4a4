"""Lists what there is to translate: each sentence, whole, and each phrase."""

from collections.abc import Iterator
from itertools import pairwise

from attrs import define

from kagpy.compiler import Compilation
from kagpy.compiler.charts import spot_of
from kagpy.localization.spelling import spelled, value_names
from kagpy.runtime.positions import way_on
from kagpy.story.model import Json, Story, literal

LINE, CAPTION, LABEL, PHRASE, MENU = "line", "caption", "label", "phrase", "menu"
"""A label is a button's words. Like a phrase and a menu's words, it is plain text."""
_PARTING = (
    "cm", "er", "current", "position", "option", "endlink", "edit", "speaker", "goto", "problem",
    "macro_enter", "macro_exit", "close",
)  # fmt: skip
"""A sentence does not go on past these commands."""
_SENTENCE_ENDS = tuple("\n.!?。！？」』")
_LONGEST_GAP = 16


@define(weakref_slot=False)
class Part:
    """One text record of a sentence. Tags that play in mid-sentence stand between them."""

    text: Json
    """The node's `textRef` and `bindings`."""
    segments: list[Json]
    after_tag: str = ""


@define(weakref_slot=False)
class Message:
    kind: str
    key: str
    """Its `ids`, joined by `+`; or for what has none, its kind."""
    source: str
    node: Json
    """The first that shows it. Empty if none does."""
    parts: tuple[Part, ...] = ()
    role: str = ""
    """What a phrase is, such as `name`."""

    @property
    def ids(self) -> list[str]:
        return [] if self.kind in (PHRASE, MENU) else self.key.split("+")

    @property
    def file(self) -> str:
        return spot_of(self.node)[0]

    @property
    def line(self) -> int:
        return spot_of(self.node)[1]

    @property
    def values(self) -> list[dict[str, str]]:
        """For each part, the name that a translation calls each placeholder by."""
        return value_names([part.text["bindings"] for part in self.parts])


def messages_of(compilation: Compilation) -> list[Message]:
    """All that has an id, in script order."""
    story = compilation.story
    entered = _meeting_points(story)
    messages: list[Message] = []
    told: set[str] = set()
    for node_id, node in story.nodes.items():
        if node["kind"] == "dialogue" and node_id not in told:
            _add(messages, LINE, node, (_part(story, node["text"]),))
        elif "text" in node and node_id not in told:
            _add(messages, LINE, node, tuple(_sentence(story, node, entered, told)))
        elif node["kind"] == "choice":
            _add_options(messages, story, node)
        elif node.get("commandRef") == "option" and (words := literal(node, "text")):
            messages.append(Message(LABEL, node["kagpy"]["position"], words, node))
    return messages


def _meeting_points(story: Story) -> set[str]:
    """The nodes that a label leads to, or the end of a branch, or any but the node before."""
    points = {entry["nodeRef"] for entry in story.entries.values()}
    for node, following in pairwise(story.nodes.values()):
        if node["kind"] == "branch":
            points.add(node["whenFalse"]["nodeRef"])
        elif (way := way_on(node)) != following["id"]:
            points.add(way)
    return points


def _part(story: Story, text: Json, after_tag: str = "") -> Part:
    return Part(text, story.texts[text["textRef"]]["segments"], after_tag)


def _add(messages: list[Message], kind: str, node: Json, parts: tuple[Part, ...]) -> None:
    first = parts[0]
    if len(parts) == len(first.segments) == 1 and not first.text["bindings"]:
        if first.segments[0]["text"].strip():
            source = spelled(first.segments, {}, is_first=True, is_last=True)
            messages.append(Message(kind, first.text["textRef"], source, node, parts))
    elif any(segment.get("text", "").strip() for part in parts for segment in part.segments):
        message = Message(kind, "+".join([p.text["textRef"] for p in parts]), "", node, parts)
        for part, names in zip(parts, message.values, strict=True):
            message.source += f"[{part.after_tag}]" if part.after_tag else ""
            message.source += spelled(part.segments, names, part is first, part is parts[-1])
        messages.append(message)


def _add_options(messages: list[Message], story: Story, choice: Json) -> None:
    for option in choice["options"].values():
        node = story.nodes[option["continuation"]["nodeRef"]]  # It has the option's own line.
        part = _part(story, option["text"])
        if option["kagpy"]["attrs"]["kind"] == "link":
            _add(messages, CAPTION, node, (part,))
        elif (words := "".join([segment["text"] for segment in part.segments])).strip():
            messages.append(Message(LABEL, part.text["textRef"], words, node))
        if after := option["kagpy"].get("after"):
            _add(messages, CAPTION, node, (_part(story, after),))


def _sentence(story: Story, node: Json, entered: set[str], told: set[str]) -> Iterator[Part]:
    """Text that no click follows goes on in the next, if nothing but tags lies between."""
    part = _part(story, node["text"])
    yield part
    # A stray space must not begin a sentence, whose translation and clip would hang on its id.
    is_blank = not any(segment.get("text", "{}").strip() for segment in part.segments)
    while node["kind"] == "command" and not is_blank:
        if part.segments[-1].get("text", "").rstrip(" ").endswith(_SENTENCE_ENDS):
            return
        following, tag = _next_text(story, node, entered)
        if not tag or following.get("speakerRef", node.get("speakerRef")) != node.get("speakerRef"):
            return
        node, part = following, _part(story, following["text"], tag)
        if not part.segments:
            return
        told.add(node["id"])
        yield part


def _next_text(story: Story, node: Json, entered: set[str]) -> tuple[Json, str]:
    """The next node with text and the first tag before it, if the way there is straight."""
    tag = ""
    for _ in range(_LONGEST_GAP):
        node = story.nodes[way_on(node)]
        if node["id"] in entered:
            break
        if "text" in node:
            return node, tag
        name = node.get("commandRef", "eval" if node["kind"] == "action" else "")
        if not name or name in _PARTING or list(node.get("outcomes", ["done"])) != ["done"]:
            break
        tag = tag or name
    return {}, ""
