"""Writes the body of a Yarn node as KAG."""

from collections.abc import Callable
from functools import partial

from attrs import Factory, define, evolve

from kagpy.importers import code, kag
from kagpy.importers.draft import LineTags, Script, Target, Unsupported, quoted
from kagpy.importers.yarn.commands import Commands
from kagpy.importers.yarn.conditions import Condition, Conditions, any_holds
from kagpy.importers.yarn.flow import Flow
from kagpy.importers.yarn.lines import Line
from kagpy.importers.yarn.nodes import Block, Node, Statement, walk
from kagpy.importers.yarn.story import Scene, Story, declaration, is_detour
from kagpy.importers.yarn.text import TextWriter, Translator, attribute, split_speaker

Arm = tuple[Condition, Callable[[], None]]
_ID_TAGS = ("line:", "voice:", "shadow:")
_SILENT_TAGS = (*_ID_TAGS, "lastline")


@define
class Shared:
    """What the writers of all nodes have in common."""

    story: Story
    flow: Flow
    commands: Commands
    conditions: Conditions
    labels: kag.Names
    used_tags: set[str] = Factory(set)


class NodeWriter:
    def __init__(self, shared: Shared, scene: Scene, node: Node, script: Script) -> None:
        self._shared, self._scene, self._node, self._script = shared, scene, node, script
        self._declared = shared.story.declared
        self._speaker: str | None = None
        """Who is named on screen, where that is certain."""
        self._has_left = False

    def write(self) -> None:
        self._body(self._node.body)
        if not self._has_left:
            self._script.add(*self._shared.flow.leave(self._scene, self._node))

    def _body(self, body: list[Statement]) -> None:
        for statement in body:
            line = statement if isinstance(statement, Line) else statement.branches[0].line
            self._script.origin = line.origin
            with self._script.reporting(line.source):
                if isinstance(statement, Line):
                    self._line(statement)
                else:
                    self._block(statement)

    def _condition(self, line: Line) -> Condition:
        self._script.origin = line.origin
        command = None if line.keyword == "else" else line.command
        return self._shared.conditions.read(command, self._script, self._scene.entry.label)

    def _line(self, line: Line) -> None:
        if line.fault:
            raise Unsupported(line.fault)
        if line.text and line.command is not None:
            self._arms([(self._condition(line), partial(self._say, line))], has_labels=False)
        elif line.text:
            self._say(line)
        else:
            self._remarks(line)
            if line.command is not None:
                self._command(line)

    def _remarks(self, line: Line) -> None:
        self._script.origin = line.origin
        if line.comment:
            self._script.comment(line.comment)
        if others := [f"#{tag}" for tag in line.tags if not tag.startswith(_SILENT_TAGS)]:
            self._script.report(f"the hashtag {quoted(' '.join(others))} is not carried over")

    def _text(self, line: Line, text: str, is_caption: bool) -> tuple[str, LineTags | None]:
        writer, declared = TextWriter(self._declared, self._script), self._declared
        written = writer.write(text, is_caption)
        own, voice, shadow = (next((t for t in line.tags if t.startswith(p)), "") for p in _ID_TAGS)
        if own in self._shared.used_tags:
            self._script.report(f"an earlier line is tagged {quoted(own)}, and keeps that id")
            own = ""
        self._shared.used_tags |= {own} - {""}

        def translate(words: str, names: list[str]) -> str:
            translator = Translator(declared, dict(zip(writer.values, names, strict=False)))
            return translator.write(words, is_caption)

        name = own or shadow.replace("shadow:", "line:", 1)
        tags = LineTags(name, voice, name != own, line.text, translate)
        return written, tags if name or voice else None

    def _add_tagged(self, written: str, tags: LineTags | None) -> None:
        self._script.add(written)
        if tags:
            self._script.tags[len(self._script.lines)] = tags

    def _name(self, speaker: str) -> None:
        if speaker != self._speaker or isinstance(speaker, kag.Computed):
            self._script.add(kag.speaker(speaker))
        self._speaker = None if isinstance(speaker, kag.Computed) else speaker

    def _say(self, line: Line) -> None:
        self._remarks(line)
        name, text = split_speaker(line.text)
        speaker = attribute(name, self._declared)
        written, tags = self._text(line, text, is_caption=False)
        self._name(speaker)
        self._add_tagged(f"{written}[p]", tags)

    def _command(self, line: Line) -> None:
        flow, commands, keyword = self._shared.flow, self._shared.commands, line.keyword
        place = self._scene, self._node
        if keyword == "declare":
            self._declared.value(declaration(line)[1])
        elif keyword == "set":
            parser = self._declared.parser(line.argument)
            self._script.add(kag.tag("eval", exp=parser.all_of(parser.assignment)[0].text))
        elif keyword in ("stop", "return") and not line.argument:
            self._leave(flow.leave(*place, stops=keyword == "stop"))
        elif keyword == "jump":
            try:
                self._leave(flow.jump(line, *place, self._script))
            except Unsupported as reason:
                self._script.report(f"{reason}, so the story ends here", line.source)
                self._leave(["[s]"])
        elif is_detour(line):
            self._script.add(*flow.detour(line, *place, self._script))
            self._speaker = None
        elif keyword in ("wait", "call"):
            self._script.add((commands.wait if keyword == "wait" else commands.call)(line.argument))
        else:
            self._script.add(commands.command(line.command or ""))

    def _leave(self, lines: list[str]) -> None:
        self._script.add(*lines)
        self._has_left = True

    def _block(self, block: Block) -> None:
        if block.kind == "enum":
            return
        conditions = [self._condition(branch.line) for branch in block.branches]
        if block.kind == "->":
            self._options(block, conditions)
            return
        if block.kind == "=>":
            label = self._scene.entry.label
            conditions = self._shared.conditions.pick(conditions, self._script, label)
        arms: list[Arm] = []
        for condition, branch in zip(conditions, block.branches, strict=True):
            head = evolve(branch.line, command=None, arrow="")
            arms.append((condition, partial(self._body, [head, *branch.body])))
        has_labels = any(isinstance(s, Block) and s.kind == "->" for s in walk([block]))
        self._arms(arms, has_labels)

    def _arms(self, arms: list[Arm], has_labels: bool) -> None:
        """A label must not stand inside an `[if]`, so one that holds options is made of jumps."""
        if has_labels:
            targets = [self._fresh("if" if test.test else "else") for test, _ in arms]
            for (condition, _), target in zip(arms, targets, strict=True):
                self._script.add(self._script.way("jump", target, cond=condition.text))
            after = self._fresh("endif")
            if is_optional := arms[-1][0].test is not None:
                self._script.add(self._script.way("jump", after))
            self._stretches(arms, targets, after, is_optional)
            return
        before, speakers, all_left = self._speaker, set(), arms[-1][0].test is None
        for number, (condition, write) in enumerate(arms):
            opener = "else" if not condition.test else "elsif" if number else "if"
            self._script.add(kag.tag(opener, exp=condition.text))
            self._script.depth += 1
            self._script.add(*condition.effects)
            self._speaker, self._has_left = before, False
            write()
            self._script.depth -= 1
            speakers.add(self._speaker)
            all_left &= self._has_left
        self._script.add("[endif]")
        self._speaker, self._has_left = before if speakers == {before} else None, all_left

    def _fresh(self, words: str) -> Target:
        label = self._shared.labels.fresh(f"{self._scene.entry.label}_{words}")
        return Target(self._script.name, label)

    def _stretches(
        self, arms: list[Arm], targets: list[Target], after: Target, is_reached: bool
    ) -> None:
        """Write each arm under its label, and have those that end go on at `after`."""
        before = self._speaker
        for (condition, write), target in zip(arms, targets, strict=True):
            self._script.label(target.label)
            self._script.add(*condition.effects)
            self._speaker, self._has_left = before, False
            write()
            if not self._has_left and target is not targets[-1]:
                self._script.add(self._script.way("jump", after))
                is_reached = True
        if is_reached:
            self._script.label(after.label)
            self._speaker, self._has_left = None, False

    def _options(self, block: Block, conditions: list[Condition]) -> None:
        script, after = self._script, self._fresh("after")
        is_offered = any_holds(conditions)
        links, targets, arms = [], [], list[Arm]()
        for condition, branch in zip(conditions, block.branches, strict=True):
            self._remarks(line := branch.line)
            caption, tags = self._text(line, line.text, is_caption=True)
            targets.append(self._fresh(kag.first_words(line.text)))
            link = f"{script.way('link', targets[-1])}{caption}[endlink][r]"
            link = f"{kag.tag('if', exp=condition.text)}{link}[endif]" if condition.test else link
            links.append((link, tags))
            arms.append((condition, partial(self._picked, branch.body)))
        if may_skip := is_offered is not code.TRUE:
            script.add(script.way("jump", after, cond=code.unary("!", is_offered).text))
        self._name("")
        for link, tags in links:
            self._add_tagged(link, tags)
        script.add("[s]")
        self._stretches(arms, targets, after, may_skip)

    def _picked(self, body: list[Statement]) -> None:
        self._script.add("[cm]")
        self._body(body)
