"""Yarn Spinner: each node becomes a label, and each .yarn file a script."""

from contextlib import suppress
from functools import reduce

from kagpy.errors import KagpyError
from kagpy.importers import code, kag
from kagpy.importers.draft import Draft, Script, Target, Unsupported, quoted, script_names
from kagpy.importers.sources import Source
from kagpy.importers.yarn.commands import Commands
from kagpy.importers.yarn.conditions import Condition, Conditions, any_holds
from kagpy.importers.yarn.flow import Flow
from kagpy.importers.yarn.nodes import Node, read_nodes
from kagpy.importers.yarn.story import Scene, Story
from kagpy.importers.yarn.writer import NodeWriter, Shared

_KNOWN_HEADERS = ("title", "when", "subtitle", "tracking", "position", "colorID", "color", "group")


def draft_yarn(sources: list[Source]) -> Draft:
    nodes = [node for source in sources for node in read_nodes(source)]
    if not nodes:
        raise KagpyError(f"{sources[0].path}:1: there is no node here")
    scripts = script_names(sources)
    story = Story(nodes, scripts)
    story.declared.content = dict.fromkeys(story.scenes, code.TRUE)
    _write(story, scripts)  # This learns the variables' types, and whose visits are counted.
    story.declared.resolved.clear()
    return _write(story, scripts)


def _write(story: Story, scripts: dict[str, str]) -> Draft:
    draft, scenes = Draft(), story.scenes.values()
    labels = kag.Names(*(scene.entry.label.lower() for scene in scenes))
    flow, conditions = Flow(story, labels), Conditions(story.declared)
    shared = Shared(story, flow, Commands(draft, story.declared), conditions, labels)
    flow.write_first(draft)
    for scene in scenes:
        script = draft.script(scene.entry.file, scene.nodes[0].origin)
        flow.enter(scene, script)
        whens = [_when(node, scene, script, conditions) for node in scene.nodes]
        story.declared.content.pop(scene.title, None)
        with suppress(Unsupported):  # Then `has_any_content` is reported where it is used.
            story.declared.content[scene.title] = any_holds(whens)
        if scene.is_group:
            _write_group(scene, whens, shared, draft, scripts)
        else:
            _write_node(scene, scene.nodes[0], shared, script)
    draft.set_defaults(story.defaults(), story.start.nodes[0].origin)
    return draft


def _when(node: Node, scene: Scene, script: Script, conditions: Conditions) -> Condition:
    found = []
    for script.origin, key, value in node.headers:
        if key == "when" and value != "always":
            command = value if value.split()[:1] == ["once"] else f"if {value}"
            found.append(conditions.read(command, script, scene.entry.label))
    return reduce(Condition.both, found, Condition())


def _write_group(
    scene: Scene, whens: list[Condition], shared: Shared, draft: Draft, scripts: dict[str, str]
) -> None:
    script, label = draft.scripts[scene.entry.file], scene.entry.label
    picks = shared.conditions.pick(whens, script, label)
    targets = [Target(scripts[n.origin.file], shared.labels.fresh(label)) for n in scene.nodes]
    for pick, target in zip(picks, targets, strict=True):
        script.add(script.way("jump", target, cond=pick.text))
    script.add("[return]" if scene.is_detour else "[s]")
    for node, pick, target in zip(scene.nodes, picks, targets, strict=True):
        script = draft.script(target.file, node.origin)
        script.label(target.label)
        script.add(*pick.effects)
        _write_node(scene, node, shared, script)


def _write_node(scene: Scene, node: Node, shared: Shared, script: Script) -> None:
    for comment in node.comments:
        script.comment(comment)
    for script.origin, key, value in node.headers:
        if value and key not in _KNOWN_HEADERS:
            script.report(f"the header {quoted(key)} is not carried over", f"{key}: {value}")
    NodeWriter(shared, scene, node, script).write()
