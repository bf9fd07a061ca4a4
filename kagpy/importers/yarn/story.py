"""What must be known of a whole Yarn story before any node can be written."""

import re
from contextlib import suppress

from attrs import Factory, define

from kagpy.errors import KagpyError
from kagpy.importers import code, kag
from kagpy.importers.draft import Target, Unsupported, quoted
from kagpy.importers.yarn.expressions import Declarations
from kagpy.importers.yarn.lines import Line
from kagpy.importers.yarn.nodes import Block, Node, walk

_DECLARATION = re.compile(r"(\$\w++)\s*+(?:=|to\b)\s*+(.+)")
_TYPE = re.compile(r"\sas\s++\w++$")
_CONSTANT = re.compile(r'-?\s*+[0-9.]++|"(?:[^"\\]|\\.)*+"|true|false|\w*+\.\w++')


@define(eq=False)
class Scene:
    """A node, or the nodes of a group, which share a title."""

    title: str
    entry: Target
    nodes: list[Node] = Factory(list)
    is_detour: bool = False
    is_jumped_to: bool = False

    @property
    def is_group(self) -> bool:
        return any(key == "when" for _, key, _ in self.nodes[0].headers)


def declaration(line: Line) -> tuple[str, str]:
    """The variable and the expression of a `<<declare>>`."""
    found = _DECLARATION.match(line.argument)
    if not found:
        raise Unsupported("this declares no variable and value")
    return found[1], _TYPE.sub("", found[2]).strip()


def destination(line: Line) -> str | None:
    """The node that a jump or detour names, unless that is computed."""
    found = re.fullmatch(r'\{\s*+"([^"\\]*+)"\s*+\}|([^{]*+)', line.argument)
    return (found[1] or found[2] or "") if found else None


def is_detour(line: Line) -> bool:
    """Some runners spell it `<<call Node>>`."""
    return line.keyword == "detour" or (line.keyword == "call" and "(" not in line.argument)


class Story:
    def __init__(self, nodes: list[Node], scripts: dict[str, str]) -> None:
        self.scenes: dict[str, Scene] = {}
        self.declared = Declarations()
        self.values: dict[str, str] = {}
        """The starting value of each declared variable."""
        self.computes_jumps = self.computes_detours = False
        labels = kag.Names()
        for node in nodes:
            title = node.header("title")
            if title not in self.scenes:
                label = labels.fresh(kag.slug(title) or "node")
                self.scenes[title] = Scene(title, Target(scripts[node.origin.file], label))
            _join(self.scenes[title], node)
        self.start = self.scenes.get("Start") or next(iter(self.scenes.values()))
        self.start.is_jumped_to = True
        statements = [statement for node in nodes for statement in walk(node.body)]
        for block in statements:
            if isinstance(block, Block) and block.kind == "enum":
                self._add_enum(block)
        for line in statements:
            if isinstance(line, Line):
                self._survey(line)
        for scene in self.scenes.values():
            scene.is_detour |= self.computes_detours
            scene.is_jumped_to |= self.computes_jumps
        self.detours_jump = any(
            isinstance(line, Line) and line.keyword == "jump"
            for scene in self.scenes.values()
            for node in (scene.nodes if scene.is_detour else ())
            for line in walk(node.body)
        )

    def has_defaults(self) -> bool:
        return bool(self.declared.variables.kinds or self.declared.variables.own_defaults())

    def defaults(self) -> dict[str, str]:
        variables = self.declared.variables
        implied = {name: code.EMPTY_VALUES.get(kind, "0") for name, kind in variables.kinds.items()}
        return implied | self.values | variables.own_defaults()

    def _add_enum(self, block: Block) -> None:
        branch = block.branches[0]
        cases = [line for line in branch.body if isinstance(line, Line) and line.keyword == "case"]
        for number, case in enumerate(cases):
            name, _, source = (part.strip() for part in case.argument.partition("="))
            with suppress(Unsupported):  # Each use of the case is reported.
                value = self.declared.value(source) if source else code.number(str(number))
                for spelling in (f"{branch.line.argument}.{name}", f".{name}"):
                    self.declared.cases.setdefault(spelling, set()).add(value)

    def _survey(self, line: Line) -> None:
        if line.keyword == "declare":
            with suppress(Unsupported):  # It is reported when its node is written.
                self._declare(*declaration(line))
        elif line.keyword == "jump" or is_detour(line):
            title = destination(line)
            self.computes_jumps |= title is None and not is_detour(line)
            self.computes_detours |= title is None and is_detour(line)
            if scene := self.scenes.get(title or ""):
                scene.is_detour |= is_detour(line)
                scene.is_jumped_to |= not is_detour(line)

    def _declare(self, name: str, source: str) -> None:
        if not _CONSTANT.fullmatch(source):
            self.declared.formulas[name] = source
            return
        value = self.declared.value(source)
        variable = self.declared.variables.named(name[1:])
        self.declared.variables.expect(variable, value.kind)
        self.values[variable.text] = value.text


def _join(scene: Scene, node: Node) -> None:
    if scene.nodes and not (scene.is_group and node.header("when")):
        first = scene.nodes[0].origin
        raise KagpyError(f"{node.origin}: {first} is titled {quoted(scene.title)} too")
    scene.nodes.append(node)
