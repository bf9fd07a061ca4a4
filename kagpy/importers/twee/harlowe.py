"""Reads Harlowe's macros and hooks."""

import re

from kagpy.importers import code
from kagpy.importers.code import Code
from kagpy.importers.draft import Unsupported, quoted
from kagpy.importers.parser import QUOTED
from kagpy.importers.twee.expressions import HarloweParser, macro_name
from kagpy.importers.twee.markup import COMMON, MARKDOWN, Reader, Stop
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
    is_blank,
)  # fmt: skip

_MACRO = r"\((?P<macro>[A-Za-z][\w-]*+):(?!/)"
_IN_MACRO = re.compile(rf"(?<=[\w)\"'])'s\b|{QUOTED}|[()\"']")
_HOOK = re.compile(r"\s*+(?:\|\w++[>)])?\[(?!\[[^\[\]\n]++\]\])(=*+)")
_ATTACHED_LINK = re.compile(r"[ \t]*+\[\[(?P<link>[^\[\]\n]++)\]\]")
_NEXT_CHANGER = re.compile(rf"\s*+\+\s*+{_MACRO}")
_BOX_SIZE = re.compile("[=X]++|[0-9]++")
_TESTS = ("if", "unless", "elseif", "else")
_LINKS = ("link", "linkreplace", "linkreveal", "linkappend", "linkrepeat", "linkrerun")
_TIMERS = ("after", "live")
_HIDES = (
    "hidden",
    "for",
    "loop",
    "event",
    "more",
    "click",
    "replace",
    "append",
    "prepend",
    "mouse",
)
"""The hook of a macro whose name starts so does not play where it stands."""


class HarloweReader(Reader):
    PARSER = HarloweParser
    MARKUP = re.compile(
        rf"{COMMON}|{_MACRO}|(?P<hook>(?:\|\w++[>)])?\[)|(?P<unhook>\](?:[<(]\w++\|)?)"
        r"|(?P<brace>[{}])|(?P<verbatim>`++)|(?P<variable>(?:\$|(?<!\w)_)[^\W\d_]\w*+)"
        rf"|(?P<aligner>^[ \t]*+(?:==++>|<==++>?|=++><=++)[ \t]*+$)|{MARKDOWN}",
        re.MULTILINE,
    )

    def _on_aligner(self, found: re.Match[str]) -> list[Node]:
        return []

    def _on_brace(self, found: re.Match[str]) -> list[Node]:
        if found[0] == "}":
            return [Text("}")]
        kept, self.keeps_lines = self.keeps_lines, False
        nodes, closer = self.until(lambda inner: inner[0] == "}")
        self.keeps_lines = kept
        return nodes if closer else [Text("{"), *nodes]

    def _on_unhook(self, found: re.Match[str]) -> list[Node]:
        return [Text(found[0])]

    def _on_hook(self, found: re.Match[str]) -> list[Node]:
        nodes, closer = self.until(lambda inner: inner.lastgroup == "unhook")
        if ")" in found[0] or (closer and "(" in closer[0]):
            raise Unsupported("a hidden hook is not carried over")
        return nodes if closer else [Text("["), *nodes]

    def _arguments(self) -> str:
        start, depth = self.position, 1
        for found in _IN_MACRO.finditer(self.source, start):
            depth += (found[0] == "(") - (found[0] == ")")
            if found[0] in "\"'":
                break
            if not depth:
                self.position = found.end()
                return self.source[start : found.start()]
        raise Stop

    def _hook(self) -> list[Node] | None:
        """The hook that is attached to the macro just read. A link counts as one."""
        if opener := _HOOK.match(self.source, self.position):
            self.position = opener.end()
            if opener[1]:
                return self.until(lambda _: False)[0]
            nodes, closer = self.until(lambda inner: inner.lastgroup == "unhook")
            problem = Remark(self.origin, "", "this hook is not closed, so it runs to the end")
            return nodes if closer else [problem, *nodes]
        if link := _ATTACHED_LINK.match(self.source, self.position):
            self.position = link.end()
            return self._on_link(link)
        return None

    def _on_macro(self, found: re.Match[str]) -> list[Node]:
        name, source, before = macro_name(found["macro"]), self._arguments(), self.before
        if (nodes := self._command(name, source)) is not None:
            return nodes
        changers = [(name, source)]
        while more := _NEXT_CHANGER.match(self.source, self.position):
            self.position = more.end()
            changers.append((macro_name(more["macro"]), self._arguments()))
        head = self.source[self.start : self.position]
        body = self._hook()
        if body is None:
            return [Print(self.parser(head).whole())]
        for name, source in reversed(changers):
            body = self._changed(name, source, body, before)
        return body

    def _command(self, name: str, source: str) -> list[Node] | None:
        parser = HarloweParser(source, self.variables, self.passage.name)
        if name in ("set", "put"):
            return [Do(statement) for statement in parser.all_of(parser.statements)]
        if name in ("input", "inputbox") and parser.accept("bind", "2bind"):
            variable, *rest = parser.arguments()
            texts = [v for v in rest if not _BOX_SIZE.fullmatch(v.constant or v.text)]
            return [Ask(variable, texts[-1] if texts else code.string(""))]
        if name not in ("print", "goto", "redirect", "display", "linkgoto"):
            return None
        match name, parser.arguments():
            case "print", [value]:
                return [Print(value)]
            case "goto" | "redirect", [passage]:
                return [Goto(self.origin, passage)]
            case "display", [Code(constant=str(passage))]:
                return [Include(self.origin, passage)]
            case "linkgoto", [caption, *rest] if len(rest) < 2:
                return [self.link_to(caption, rest[0] if rest else caption)]
        raise Unsupported(f"this use of {quoted(f'({name}:)')} is not carried over")

    def _changed(self, name: str, source: str, body: list[Node], before: list[Node]) -> list[Node]:
        head = f"({name}:{source})"
        if name in _TESTS:
            return self._conditional(name, source, body, before)
        if name in _LINKS:
            caption = self.caption(self.parser(source).whole())
            return [Link(self.origin, caption, body, repeats=name in ("linkrepeat", "linkrerun"))]
        if name == "linkrevealgoto" and (given := self.parser(source).arguments()):
            return [
                Link(self.origin, self.caption(given[0]), [*body, Goto(self.origin, given[-1])])
            ]
        if name in _TIMERS:
            return self.timer(head, body)
        if name == "click" and (words := self.parser(source).whole()).constant:
            return [Link(self.origin, self.caption(words), body)]
        if name.startswith(_HIDES):
            raise Unsupported(f"the macro {quoted(f'({name}:)')} is not carried over")
        problem = f"{quoted(f'({name}:)')} is not carried over, so its hook plays plainly"
        return [Remark(self.origin, head, problem), *body]

    def _conditional(
        self, name: str, source: str, body: list[Node], before: list[Node]
    ) -> list[Node]:
        test = None if name == "else" else self.test(source, body)
        arm = Arm(code.unary("!", test) if test and name == "unless" else test, body)
        if name in ("if", "unless"):
            return [If([arm])]
        while before and is_blank(before[-1]):
            before.pop()
        if not (before and isinstance(before[-1], If) and before[-1].arms[-1].test):
            raise Unsupported(f"this `({name}:)` does not directly follow an `(if:)`")
        before[-1].arms.append(arm)
        return []
