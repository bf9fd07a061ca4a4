"""How play enters and leaves a node.

A node that a detour leads to is always run by `[call]`. A jump out of it must drop every call
under way, so it names its destination in `tf.jump` and returns, as each caller then does.
"""

from kagpy.importers import code, kag
from kagpy.importers.draft import FIRST, VARIABLES, Draft, Script, Target, Unsupported, quoted
from kagpy.importers.yarn.lines import Line
from kagpy.importers.yarn.nodes import Node
from kagpy.importers.yarn.story import Scene, Story, destination

_JUMP, _NODE = "tf.jump", "tf.node"
_FOLLOW_JUMP, _FOLLOW_DETOUR = Target(FIRST, "follow_jump"), Target(FIRST, "follow_detour")


class Flow:
    def __init__(self, story: Story, labels: kag.Names) -> None:
        self._story = story
        self._bodies = {
            scene: Target(scene.entry.file, labels.fresh(f"{scene.entry.label}_detour"))
            if scene.is_detour and scene.is_jumped_to
            else scene.entry
            for scene in story.scenes.values()
        }

    def write_first(self, draft: Draft) -> None:
        story = self._story
        script = draft.script(FIRST, story.start.nodes[0].origin)
        script.add(script.way("jump", story.start.entry))
        names = {scene: code.literal(title) for title, scene in story.scenes.items()}
        if story.computes_jumps or story.detours_jump:
            ways = [(name, scene.entry) for scene, name in names.items() if scene.is_jumped_to]
            script.label(_FOLLOW_JUMP.label)
            script.add(kag.tag("eval", exp=f"{_NODE} = {_JUMP}; {_JUMP} = ''"))
            script.dispatch(_NODE, ways)
        if story.computes_detours:
            script.label(_FOLLOW_DETOUR.label)
            script.dispatch(_NODE, [(name, self._bodies[scene]) for scene, name in names.items()])
        draft.entries = [s.entry for s in names if not (s.is_jumped_to or s.is_detour)]

    def enter(self, scene: Scene, script: Script) -> None:
        script.label(scene.entry.label)
        if not (scene.is_jumped_to or scene.is_detour) and self._story.has_defaults():
            script.add(kag.tag("call", storage=VARIABLES))
        if self._bodies[scene] != scene.entry:
            script.add(script.way("call", self._bodies[scene]))
            if self._story.detours_jump:
                script.add(script.way("jump", _FOLLOW_JUMP, cond=_JUMP))
            script.add("[s]")
            script.label(self._bodies[scene].label)

    def leave(self, scene: Scene, node: Node, stops: bool = False) -> list[str]:
        return [*self._count(scene, node), "[return]" if scene.is_detour and not stops else "[s]"]

    def jump(self, line: Line, scene: Scene, node: Node, script: Script) -> list[str]:
        name, to = self._destination(line)
        if to and not scene.is_detour:
            return [*self._count(scene, node), script.way("jump", to.entry)]
        return [kag.tag("eval", exp=f"{_JUMP} = {name}"), *self._pass_on(scene, node, script)]

    def detour(self, line: Line, scene: Scene, node: Node, script: Script) -> list[str]:
        name, to = self._destination(line)
        lines = [] if to else [kag.tag("eval", exp=f"{_NODE} = {name}")]
        lines.append(script.way("call", self._bodies[to] if to else _FOLLOW_DETOUR))
        if self._story.detours_jump:
            lines.append(f"[if exp={_JUMP}]{''.join(self._pass_on(scene, node, script))}[endif]")
        return lines

    def _pass_on(self, scene: Scene, node: Node, script: Script) -> list[str]:
        way = "[return]" if scene.is_detour else script.way("jump", _FOLLOW_JUMP)
        return [*self._count(scene, node), way]

    def _destination(self, line: Line) -> tuple[str, Scene | None]:
        title = destination(line)
        if title is None:
            source = line.argument.removeprefix("{").removesuffix("}")
            return self._story.declared.value(source).text, None
        if title not in self._story.scenes:
            raise Unsupported(f"there is no node {quoted(title)}")
        return code.literal(title), self._story.scenes[title]

    def _count(self, scene: Scene, node: Node) -> list[str]:
        """Yarn counts a visit when the node is left."""
        if node.header("tracking") == "never":
            return []
        subtitle, variables = node.header("subtitle"), self._story.declared.variables
        names = [scene.title, *([f"{scene.title}.{subtitle}"] if subtitle else [])]
        return [kag.tag("eval", exp=exp) for name in names for exp in variables.count_visit(name)]
