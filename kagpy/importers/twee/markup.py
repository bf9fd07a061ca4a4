"""The markup that the story formats share: links, line breaks, styles, HTML and comments."""

import html
import re
from bisect import bisect_left
from collections.abc import Callable
from typing import ClassVar

from kagpy.importers import code
from kagpy.importers.code import Code, Variables
from kagpy.importers.draft import Unsupported, limit_nesting, quoted
from kagpy.importers.sources import Origin
from kagpy.importers.twee.expressions import TwineParser
from kagpy.importers.twee.passages import Passage
from kagpy.importers.twee.tree import Break, Goto, Link, Node, Print, Remark, Style, Text

COMMON = (
    r"(?P<comment><!--)|(?P<element></?[A-Za-z][\w-]*+(?:\s[^<>]*+|/)?>)|(?P<joint>\\\n|\n\\)"
    r"|(?P<newline>\n)|(?P<entity>&#?\w{1,10};)"
    r"|\[\[(?P<link>[^\[\]\n]++(?:\]\[(?:[^\[\]\n]|\[[^\[\]\n]*+\])*+)?)\]\]"
)
MARKDOWN = (
    r"(?P<heading>^[ \t]*+#{1,6}+)|(?P<rule>^[ \t]*+-{3,}+[ \t]*+$)"
    r"|(?P<style>\*\*|''|(?<!:)//|\*)"
)
_STYLES = {
    "**": "bold", "''": "bold", "b": "bold", "strong": "bold",
    "*": "italic", "//": "italic", "i": "italic", "em": "italic",
}  # fmt: skip
_BLOCKS = re.compile(r"p|div|h[1-6]|hr|ul|ol|center|blockquote|section|table")
_LAYOUT = re.compile(r"span|small|u|td|th|tbody|thead")
_STYLE_REACH = 2000


class Stop(Exception):
    """Something is never closed, so the rest of the passage cannot be read."""


class Reader:
    """Reads a passage. A format gives `MARKUP`, and a method `_on_NAME` for each group in it."""

    MARKUP: ClassVar[re.Pattern[str]]
    PARSER: ClassVar[type[TwineParser]]

    def __init__(self, passage: Passage, variables: Variables) -> None:
        self.passage = passage
        self.variables = variables
        self.source = passage.text
        self.position = self.start = 0
        """`start` is where the markup begins that is being read."""
        self.keeps_lines = "nobr" not in passage.tags
        self._line_ends = [found.start() for found in re.finditer("\n", self.source)]
        self._styles: set[str] = set()
        self._depth = 0
        self.before: list[Node] = []
        """The nodes that precede that markup."""

    def read(self) -> list[Node]:
        return self.until(lambda _: False)[0]

    @property
    def origin(self) -> Origin:
        header = self.passage.origin
        return Origin(header.file, header.line + 1 + bisect_left(self._line_ends, self.start))

    def parser(self, source: str) -> TwineParser:
        return self.PARSER(source, self.variables, self.passage.name)

    def skipped(self, problem: str) -> Remark:
        """The markup that has just been read."""
        return Remark(self.origin, self.source[self.start : self.position], problem)

    def until(
        self, is_end: Callable[[re.Match[str]], bool]
    ) -> tuple[list[Node], re.Match[str] | None]:
        """Return what stands before some markup, and that markup, if it ever comes."""
        nodes: list[Node] = []
        self._depth += 1
        limit_nesting(self._depth, self.origin)
        outer = self.start
        while found := self.MARKUP.search(self.source, self.position):
            nodes += self._text(found.start())
            self.start, self.position = found.span()
            if is_end(found):
                break
            nodes += self._markup(found, nodes)
        else:
            nodes += self._text(len(self.source))
        self._depth -= 1
        self.start = outer
        return nodes, found

    def _text(self, end: int) -> list[Node]:
        words, self.position = self.source[self.position : end], end
        return [Text(words)] if words else []

    def _markup(self, found: re.Match[str], before: list[Node]) -> list[Node]:
        self.before = before
        try:
            nodes: list[Node] = getattr(self, f"_on_{found.lastgroup}")(found)
        except Unsupported as reason:
            return [self.skipped(str(reason))]
        except Stop:
            self.position = len(self.source)
            return [self.skipped(f"{quoted(found[0])} is not closed, so the rest is left out")]
        return nodes

    def through(self, closer: str) -> str:
        """Pass over the source up to and with `closer`, and return what stood before it."""
        found = re.compile(re.escape(closer), re.IGNORECASE).search(self.source, self.position)
        if not found:
            raise Stop
        inside, self.position = self.source[self.position : found.start()], found.end()
        return inside

    def caption(self, value: Code) -> list[Node]:
        """A caption shows text, styles and values. The rest of its markup is dropped."""
        if value.constant is None:
            return [Print(value)]
        above = Origin(self.origin.file, self.origin.line - 1)
        inner = type(self)(Passage(self.passage.name, [], above, [value.constant]), self.variables)
        inner._depth = self._depth
        nodes = inner.read()
        shown: list[Node] = [n for n in nodes if isinstance(n, Text | Style | Print | Remark)]
        if any(not isinstance(node, Text | Style | Print | Remark | Break) for node in nodes):
            shown.append(
                Remark(self.origin, value.constant, "a macro in a link's text is left out")
            )
        has_words = any(isinstance(node, Text | Print) for node in shown)
        return shown if has_words else [Text(value.constant.strip() or "…")]

    def test(self, source: str, body: list[Node]) -> Code:
        """One that cannot be carried over is reported in its body, and never holds."""
        try:
            return self.parser(source).whole()
        except Unsupported as reason:
            body.insert(0, Remark(self.origin, source, f"{reason}, so this condition never holds"))
            return code.FALSE

    def timer(self, source: str, body: list[Node]) -> list[Node]:
        problem = "a timer is not carried over, so a link `…` stands for it"
        return [Remark(self.origin, source, problem), Link(self.origin, [Text("…")], body)]

    def link_to(self, caption: Code, passage: Code) -> Link:
        return Link(self.origin, self.caption(caption), [Goto(self.origin, passage)])

    def link_parts(self, inside: str) -> tuple[Code, Code]:
        """The caption and the passage. The outermost arrow counts, then a bar."""
        if "->" in inside:
            caption, _, passage = inside.rpartition("->")
        elif "<-" in inside:
            passage, _, caption = inside.partition("<-")
        elif "|" in inside:
            caption, _, passage = inside.rpartition("|")
        else:
            caption = passage = inside
        if "://" in passage:
            raise Unsupported("a link to a web page is not carried over")
        is_computed = re.fullmatch(r"\$\w+|previous\(\)", passage := passage.strip())
        target = self.parser(passage).whole() if is_computed else code.string(passage)
        return code.string(caption), target

    def _on_link(self, found: re.Match[str]) -> list[Node]:
        return [self.link_to(*self.link_parts(found["link"]))]

    def _on_variable(self, found: re.Match[str]) -> list[Node]:
        return [Print(self.parser(found["variable"]).whole())]

    def _on_comment(self, found: re.Match[str]) -> list[Node]:
        closer = {"<!--": "-->", "/*": "*/", "/%": "%/"}[found[0]]
        return [Remark(self.origin, self.through(closer).strip())]

    def _on_newline(self, found: re.Match[str]) -> list[Node]:
        return [Break() if self.keeps_lines else Text(" ")]

    def _on_joint(self, found: re.Match[str]) -> list[Node]:
        return []

    _on_heading = _on_joint

    def _on_rule(self, found: re.Match[str]) -> list[Node]:
        return [Break(2)]

    def _on_entity(self, found: re.Match[str]) -> list[Node]:
        return [Text(html.unescape(found[0]))]

    def _on_verbatim(self, found: re.Match[str]) -> list[Node]:
        lines = self.through(found[0].replace("{", "}").replace("<", "</")).split("\n")
        nodes: list[Node] = [node for line in lines for node in (Break(), Text(line))]
        return nodes[1:]

    def _on_style(self, found: re.Match[str]) -> list[Node]:
        """A mark that nothing closes in its paragraph is text."""
        mark, rest = found[0], self.source[self.position : self.position + _STYLE_REACH]
        if mark in self._styles:
            self._styles.remove(mark)
            return [Style(_STYLES[mark], False)]
        if mark not in rest.partition("\n\n")[0] or (mark[0] == "*" and rest[:1].isspace()):
            return [Text(mark)]
        self._styles.add(mark)
        return [Style(_STYLES[mark], True)]

    def _on_element(self, found: re.Match[str]) -> list[Node]:
        name, is_closer = re.findall(r"[\w-]+", found[0])[0].lower(), found[0][1] == "/"
        if name in _STYLES:
            return [Style(_STYLES[name], not is_closer)]
        if name in ("script", "style") and not is_closer:
            self.through(f"</{name}>")
        nodes: list[Node] = [Break(2)] if _BLOCKS.fullmatch(name) else []
        nodes += [Break()] if name == "br" or (name in ("li", "tr") and is_closer) else []
        is_plain = (nodes or name in ("li", "tr") or _LAYOUT.fullmatch(name)) and "=" not in found[
            0
        ]
        if not (is_plain or is_closer):
            nodes.append(self.skipped(f"the HTML element {quoted(name)} is not carried over"))
        return nodes
