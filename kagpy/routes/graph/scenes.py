"""The flow between a story's scenes. A scene is what stands under one label, or one whole file."""

from attrs import Factory, define, evolve, frozen

from kagpy.routes.analysis.flow import Flow, Way, is_option, spread
from kagpy.routes.places import caption_of, is_line, words_of
from kagpy.story.model import Json, Story

COMPUTED = "?"
"""Stands for wherever a target that is computed at run time leads."""


@frozen
class Link:
    target: str
    caption: str = ""
    is_call: bool = False


@define
class Scene:
    name: str
    links: list[Link] = Factory(list)
    has_text: bool = False
    is_ending: bool = False
    is_reached: bool = True


def find_scenes(story: Story, by_file: bool) -> list[Scene]:
    """The first is where the story starts. Those that only set things up are left out."""
    flow = Flow(story)
    start = story.entries[story.start["entryRef"]]["nodeRef"]
    reached = spread([start], lambda node: [way.node for way in flow.ways[node]], set())
    names = {n: _name(story.entries[e[-1]], by_file) for n, e in flow.labels.items()}
    scenes = {names[start]: Scene(names[start])}
    for first in flow.labels:
        scene = scenes.setdefault(names[first], Scene(names[first], is_reached=False))
        scene.is_reached |= first in reached
        _fill(scene, first, flow, names, by_file)
    scenes[COMPUTED] = Scene(COMPUTED, has_text=True)
    return _without_plumbing(scenes, names[start])


def _name(entry: Json, by_file: bool) -> str:
    name: str = entry["flowRef"] if by_file else entry["id"].removesuffix("*")
    return name


def _fill(scene: Scene, first: str, flow: Flow, names: dict[str, str], by_file: bool) -> None:
    story, seen = flow.story, set()
    pending, stops, offers = [(first, "")], False, False
    while pending:
        node_id, caption = pending.pop()
        node, ways = story.nodes[node_id], flow.ways[node_id]
        scene.has_text |= is_line(story, node)
        stops |= node["kind"] == "end" or node.get("commandRef") == "close"
        offers |= is_option(node)
        inside, sure = [], {way.kind for way in ways if not way.is_guess}
        for way in ways:
            said = caption or _caption(story, node, way)
            if way.kind == "slip" or (way.is_guess and way.kind in sure):
                continue
            if way.is_guess or way.node in names:
                target = COMPUTED if way.is_guess else names[way.node]
                if not (by_file and target == scene.name):
                    scene.links.append(Link(target, said, way.kind == "call"))
            elif way.node not in seen:
                seen.add(way.node)
                # An option or outcome leads to a jump of its own, which carries its caption on.
                inside.append((way.node, said if story.nodes[way.node]["kind"] == "jump" else ""))
        pending += reversed(inside)
    scene.is_ending |= stops and not offers


def _caption(story: Story, node: Json, way: Way) -> str:
    if way.kind == "pick":
        return words_of(story, node["options"][way.key]) if way.key else caption_of(story, node)
    return way.key if len(node.get("outcomes", ())) > 1 else ""


def _without_plumbing(scenes: dict[str, Scene], start: str) -> list[Scene]:
    """A scene with no text is passed through if it has one way on, and dropped if it has none."""
    sources: dict[str, list[str]] = {name: [] for name in scenes}
    for scene in scenes.values():
        for link in scene.links:
            sources[link.target].append(scene.name)
    telling = [s.name for s in scenes.values() if s.has_text or any(k.caption for k in s.links)]
    kept = spread(telling, sources.__getitem__, set())
    for scene in scenes.values():
        scene.links = [link for link in scene.links if link.target in kept or not link.is_call]
    beyond = {start: start}

    def past_plumbing(name: str) -> str:
        passed: dict[str, None] = {}
        while name not in beyond and name not in passed and _is_passage(scenes[name]):
            passed[name], name = None, scenes[name].links[0].target
        beyond.update(dict.fromkeys(passed, name := beyond.get(name, name)))
        return name

    targets = {name: past_plumbing(name) for name in scenes}
    for scene in scenes.values():
        links = [evolve(link, target=targets[link.target]) for link in scene.links]
        scene.links = list(dict.fromkeys(links))
    roots = [start, *(n for n in telling if n != COMPUTED)]
    shown = spread(roots, lambda name: [link.target for link in scenes[name].links], set())
    return [scenes[name] for name in scenes if name in shown]


def _is_passage(scene: Scene) -> bool:
    if scene.has_text or scene.is_ending or len(set(scene.links)) != 1:
        return False
    return not (scene.links[0].caption or scene.links[0].is_call)
