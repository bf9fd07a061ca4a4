"""Names a node as an author knows it: by file, line, label and words."""

from attrs import frozen

from kagpy.routes.analysis.flow import literal
from kagpy.runtime.cursor import place_of
from kagpy.runtime.positions import way_on
from kagpy.story.model import Json, Story
from kagpy.wording import tidy


@frozen(order=True)
class Spot:
    file: str
    line: int
    text: str = ""


def spot_of(node: Json, text: str = "") -> Spot:
    place = place_of(node)
    return Spot(place["file"], place["line"], text)


def words_of(story: Story, holder: Json, value: str = "…") -> str:
    """The text of a node or an option, with `value` for whatever is filled in at run time."""
    segments = story.texts[holder["text"]["textRef"]]["segments"] if "text" in holder else []
    return tidy("".join(segment.get("text", value) for segment in segments))


def is_line(story: Story, node: Json) -> bool:
    """A lone value that no click follows is decoration, such as a macro's name plate."""
    return bool(words_of(story, node, "…" if node["kind"] == "dialogue" else ""))


def caption_of(story: Story, node: Json) -> str:
    """Of an option that a command adds. A link's is the text that follows it."""
    if literal(node, "kind") == "link":
        return words_of(story, story.nodes[way_on(node)])
    names = (literal(node, name) for name in ("text", "hint", "graphic", "target"))
    return next((str(name) for name in names if name), "…")


def scenes_of(story: Story) -> dict[str, str]:
    """For each node, the entry that it stands under."""
    entries = {entry["nodeRef"]: name for name, entry in story.entries.items()}
    scenes, scene = {}, ""
    for node_id in story.nodes:
        scene = scenes[node_id] = entries.get(node_id, scene)
    return scenes
