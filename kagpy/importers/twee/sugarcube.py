"""Reads SugarCube's macros."""

import re

from kagpy.importers import code
from kagpy.importers.code import STRING, Code
from kagpy.importers.draft import Unsupported, quoted
from kagpy.importers.parser import QUOTED, unquoted
from kagpy.importers.sources import Origin
from kagpy.importers.twee.expressions import PREVIOUS, JavaScriptParser, arguments_of
from kagpy.importers.twee.markup import COMMON, Reader, Stop
from kagpy.importers.twee.passages import Passage
from kagpy.importers.twee.tree import (
    Arm,
    Ask,
    Do,
    Goto,
    If,
    Include,
    Link,
    Node,
    Print,
    Remark,
    Text,
)  # fmt: skip

_ARGUMENTS = re.compile(rf"((?:\[\[[^\[\]\n]*+\]\]|{QUOTED}|(?!>>)[^\"'])*+)>>")
_ARGUMENT = re.compile(rf"\[\[(?P<link>.*?)(?:\]\]|$)|(?P<text>{QUOTED})|`(?P<code>[^`]*+)`|\S++")
_WIDGET = re.compile(
    r"""<<widget\s++["']?(?P<name>[\w-]++)["']?\s*+>>(?P<body>(?:(?!<</?widget).)*+)<</widget>>""",
    re.DOTALL,
)
_LINKS = ("link", "button", "click")
_REVEALS = ("linkreplace", "linkappend", "linkprepend")
_BRANCHES = {"if": ("elseif", "else"), "switch": ("case", "default"), "timed": ("next",)}
Section = tuple[str, str, list[Node]]
"""A macro's name, its arguments, and what follows it."""


def take_widgets(passage: Passage) -> list[Passage]:
    """Each becomes a passage. What is left has the widgets that enclose markup."""
    text, (file, line) = passage.text, (passage.origin.file, passage.origin.line)
    widgets = [
        Passage(
            f"<<{found['name']}>>",
            [tag for tag in passage.tags if tag == "nobr"],
            Origin(file, line + text.count("\n", 0, found.start())),
            found["body"].split("\n"),
        )
        for found in _WIDGET.finditer(text)
    ]
    passage.lines = _WIDGET.sub("", text).strip().split("\n")
    return widgets


class SugarCubeReader(Reader):
    PARSER = JavaScriptParser
    MARKUP = re.compile(
        r"<<(?P<macro>/?[A-Za-z][\w-]*+|[=-])|(?P<verbatim>\"\"\"|\{\{\{|<nowiki>)"
        rf"|(?P<image>\[[<>]?img\[)|{COMMON}|(?P<remark>/[*%])|(?P<dollar>\$\$)"
        r"|(?P<variable>(?:\$|(?<!\w)_)[^\W\d_]\w*+(?:\.[^\W\d]\w*+|\[[\w$'\"]++\])*+)"
        r"|(?P<heading>^!{1,6}+)|(?P<rule>^-{4,}+$)|(?P<style>''|(?<!:)//)"
        r"|(?P<css>@@(?:[.#][\w .#-]++;|[\w-]++:[^;@\n]++;)*+)",
        re.MULTILINE,
    )
    _on_remark = Reader._on_comment
    _containers: set[str] | None = None

    def _on_dollar(self, found: re.Match[str]) -> list[Node]:
        return [Text("$")]

    def _on_css(self, found: re.Match[str]) -> list[Node]:
        return [] if found[0] == "@@" else [self.skipped("a CSS style is not carried over")]

    def _on_image(self, found: re.Match[str]) -> list[Node]:
        self.through("]]")
        raise Unsupported("a picture is not carried over")

    def _on_link(self, found: re.Match[str]) -> list[Node]:
        inside, _, setter = found["link"].partition("][")
        link = self.link_to(*self.link_parts(inside))
        link.body[:0] = self.statements(setter)
        return [link]

    def statements(self, source: str) -> list[Node]:
        parser = JavaScriptParser(source, self.variables, self.passage.name)
        return [Do(statement) for statement in parser.all_of(parser.statements)]

    def _arguments(self) -> str:
        found = _ARGUMENTS.match(self.source, self.position)
        if not found:
            raise Stop
        self.position = found.end()
        return found[1].strip()

    def _values(self, source: str) -> list[Code]:
        """A link counts as its caption and its passage."""
        values: list[Code] = []
        for found in _ARGUMENT.finditer(source):
            if "][" in (found["link"] or ""):
                raise Unsupported("a setter in a macro's link is not carried over")
            if found["link"]:
                values += self.link_parts(found["link"])
            elif found["code"] or re.fullmatch(r"[$_].+|-?[0-9.]+|true|false", found[0]):
                values.append(self.parser(found["code"] or found[0]).whole())
            else:
                values.append(code.string(unquoted(found[0]) if found["text"] else found[0]))
        return values

    def _sections(self, name: str, source: str) -> list[Section]:
        sections: list[Section] = []
        ends, head = (f"/{name}", f"end{name}", *_BRANCHES.get(name, ())), name
        while head not in ends[:2]:
            body, closer = self.until(lambda inner: inner["macro"] in ends)
            sections.append((head, source, body))
            if not closer:
                problem = f"this <<{name}>> is not closed, so it runs to the end"
                body.insert(0, Remark(self.origin, "", problem))
                break
            head, source = closer["macro"], self._arguments()
        return sections

    def _on_macro(self, found: re.Match[str]) -> list[Node]:
        name, source = found["macro"], self._arguments()
        if self._containers is None:
            self._containers = set(re.findall(r"<<(?:/|end)([\w-]++)", self.source))
        if name in ("script", "widget"):
            self.through(f"<</{name}>>")
        elif name in self._containers or name in _BRANCHES:
            kept, self.keeps_lines = self.keeps_lines, self.keeps_lines and name != "nobr"
            try:
                sections = self._sections(name, source)
            finally:
                self.keeps_lines = kept
            return self._container(name, source, sections)
        return self._command(name, source)

    def _command(self, name: str, source: str) -> list[Node]:
        if name in ("set", "run"):
            return self.statements(source)
        if name in ("print", "=", "-"):
            return [Print(self.parser(source).whole())]
        if name == "unset":
            return self.statements(
                ";".join(f"{v} = undefined" for v in re.findall(r"[$_]\w+", source))
            )
        if (widget := f"<<{name}>>") in self.variables.parts:
            arguments = code.array(self._values(source))
            handing = code.assignment(arguments_of(widget, self.variables), "=", arguments)
            return [Do(code.checked(handing)), Include(self.origin, widget)]
        known = ("goto", "include", "display", "back", "return", "textbox", "textarea")
        match name, self._values(source) if name in known else []:
            case "goto", [*_, passage]:
                return [Goto(self.origin, passage)]
            case "include" | "display", [Code(constant=str(included)), *_]:
                return [Include(self.origin, included)]
            case "return" | "back", given:
                caption = given[0] if given else code.string(name.title())
                to = given[1] if given[1:] else self.variables.named(PREVIOUS, STRING)
                undo = [self.skipped("<<back>> leads back, but undoes nothing")] * (name == "back")
                return [*undo, self.link_to(caption, to)]
            case "textbox" | "textarea", [Code(constant=str(variable)), initial, *rest]:
                onward = [Goto(self.origin, to) for to in rest if to.constant != "autofocus"]
                return [Ask(self.parser(variable).whole(), initial), *onward[-1:]]
        raise Unsupported(f"the macro {quoted(f'<<{name}>>')} is not carried over")

    def _container(self, name: str, source: str, sections: list[Section]) -> list[Node]:
        body = [node for _, _, nodes in sections for node in nodes]
        if name == "if":
            return _conditional(
                [Arm(None if h == "else" else self.test(s, b), b) for h, s, b in sections]
            )
        if name == "switch":
            subject = self.parser(source).whole()
            return _conditional([Arm(self._case(subject, s), b) for _, s, b in sections[1:]])
        if name in _LINKS + _REVEALS and (given := self._values(source)):
            onward = [Goto(self.origin, to) for to in given[1:2] if name in _LINKS]
            played = [*(_silenced(body) if name in _LINKS else body), *onward]
            return [Link(self.origin, self.caption(given[0]), played, repeats=name in _LINKS)]
        if name == "timed":
            return self.timer(f"<<timed {source}>>", body)
        if name in ("silently", "silent"):
            return _silenced(body)
        if name in ("nobr", "capture", "done"):
            return body
        if name == "type":
            return [Remark(self.origin, source, "<<type>> is typed at the player's speed"), *body]
        raise Unsupported(f"the macro {quoted(f'<<{name}>>')} is not carried over")

    def _case(self, subject: Code, source: str) -> Code | None:
        values = self._values(source)
        if len(values) == 1:
            return code.binary(subject, "===", values[0])
        return code.method(code.array(values), "includes", code.BOOL, subject) if values else None


def _conditional(arms: list[Arm]) -> list[Node]:
    if not arms or not arms[0].test or not all(arm.test for arm in arms[:-1]):
        raise Unsupported("the branches of this macro are out of order")
    return [If(arms)]


def _silenced(nodes: list[Node]) -> list[Node]:
    """Only what the nodes do, and nothing of what they show."""
    for node in nodes:
        for arm in node.arms if isinstance(node, If) else ():
            arm.body = _silenced(arm.body)
    return [node for node in nodes if isinstance(node, Do | Goto | If | Include | Remark)]
