"""Checks what a JSON Schema cannot: capabilities, limits, and that every reference leads on."""

from collections.abc import Iterator

from kagpy.story.model import CAPABILITIES, LIMITS, Json, Story

_WAYS_ON = {
    "dialogue": ("continuation",),
    "action": ("continuation",),
    "call": ("continuation",),
    "branch": ("whenTrue", "whenFalse"),
    "choice": (),
    "command": (),
    "jump": (),
    "return": (),
    "end": (),
}


def find_faults(story: Story) -> Iterator[str]:
    for capability in story.capabilities:
        if capability not in CAPABILITIES:
            yield f"it requires `{capability}`, which this version of kagpy lacks"
    for name, limit in story.limits.items():
        if type(limit) is not int or not 0 < limit <= 100 * LIMITS[name]:
            yield f"its {name} is {limit!r}, not a number from 1 to {100 * LIMITS[name]}"
    if story.start["entryRef"] not in story.entries:
        yield f"it starts at the missing entry `{story.start['entryRef']}`"
    for name, entry in story.entries.items():
        if entry["nodeRef"] not in story.nodes:
            yield f"the entry `{name}` leads to the missing node `{entry['nodeRef']}`"
    for name, node in story.nodes.items():
        if node["kind"] not in _WAYS_ON:
            yield f"the node `{name}` is of the unknown kind `{node['kind']}`"
            continue
        for what, ref, known in _references(story, node):
            if ref not in known:
                yield f"the node `{name}` refers to the missing {what} `{ref}`"


def _references(story: Story, node: Json) -> Iterator[tuple[str, str, Json]]:
    options = [node["options"][key] for key in node.get("optionOrder", ())]
    ways = [node[field] for field in _WAYS_ON[node["kind"]]]
    ways += [part["continuation"] for part in (*options, *node.get("outcomes", {}).values())]
    for way in ways:
        yield "node", way["nodeRef"], story.nodes
    if node["kind"] in ("jump", "call"):
        yield "entry", node["target"]["entryRef"], story.entries
    if node.get("speakerRef"):
        yield "speaker", node["speakerRef"], story.speakers
    definition: Json = {}
    if node["kind"] == "command":
        yield "command", node["commandRef"], story.commands
        definition = story.commands.get(node["commandRef"], {})
    for outcome in definition.get("outcomes", ()):
        yield "outcome", outcome["id"], node["outcomes"]
    is_text = definition.get("key") == "text" and definition.get("category") != "custom"
    texts = [part["text"] for part in (node, *options) if is_text or "text" in part]
    texts += [option["kagpy"]["after"] for option in options if "after" in option.get("kagpy", ())]
    for text in texts:
        yield "text", text["textRef"], story.texts
        for segment in story.texts.get(text["textRef"], {}).get("segments", ()):
            if segment["kind"] == "placeholder":
                yield "binding", segment["placeholderRef"], text["bindings"]
