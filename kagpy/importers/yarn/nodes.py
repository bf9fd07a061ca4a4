"""Reads a .yarn file into nodes, and their bodies into trees."""

import re
from collections.abc import Iterator
from itertools import takewhile

from attrs import Factory, define, evolve

from kagpy.errors import KagpyError
from kagpy.importers.draft import limit_nesting
from kagpy.importers.sources import Origin, Source
from kagpy.importers.yarn.lines import Line, read_line

_CLOSERS = {"if": "endif", "once": "endonce", "enum": "endenum"}
_ENDS_BRANCH = ("elseif", "else", *_CLOSERS.values())
_BRACKET_LINK = re.compile(r"\[\[(?:(?P<caption>[^|]*)\|)?(?P<node>[^|\[\]]+)\]\]")


@define
class Branch:
    line: Line
    body: list[Statement]


@define
class Block:
    kind: str
    """`if`, `once`, `enum`, `->` or `=>`."""
    branches: list[Branch]


Statement = Line | Block


@define(eq=False)
class Node:
    origin: Origin
    headers: list[tuple[Origin, str, str]] = Factory(list)
    comments: list[str] = Factory(list)
    body: list[Statement] = Factory(list)

    def header(self, key: str) -> str:
        return next((value for _, name, value in self.headers if name == key), "")


def walk(body: list[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        for branch in statement.branches if isinstance(statement, Block) else ():
            yield from walk(branch.body)


def read_nodes(source: Source) -> list[Node]:
    nodes: list[Node] = []
    lines = iter(source.numbered())
    node = None
    for origin, whole in lines:
        line = whole.strip()
        if not line:
            continue
        node = node or Node(origin)
        key, colon, value = line.partition(":")
        if line.startswith(("//", "#")):
            node.comments.append(line.removeprefix("//").strip())
        elif line.startswith("---") and node.header("title"):
            node.body = _BodyReader(_body_lines(lines)).read()
            nodes.append(node)
            node = None
        elif colon and re.fullmatch(r"\w+\s*", key):
            node.origin = origin if key.strip() == "title" else node.origin
            node.headers.append((origin, key.strip(), value.partition("//")[0].strip()))
        else:
            raise KagpyError(f"{origin}: a node must begin with `title: NAME`, and then `---`")
    if node and node.headers:
        raise KagpyError(f"{node.origin}: this node has no `---` after its headers")
    return nodes


def _body_lines(lines: Iterator[tuple[Origin, str]]) -> list[Line]:
    body: list[Line] = []
    for origin, whole in lines:
        if whole.strip().partition("//")[0].rstrip() == "===":
            break
        if whole.strip() == "---":
            raise KagpyError(f"{origin}: the node above this one has no `===` at its end")
        body += read_line(origin, whole)
    return _without_bracket_links(body)


def _without_bracket_links(lines: list[Line]) -> list[Line]:
    """Yarn 1 jumps with `[[Node]]`, and offers each `[[Text|Node]]` that ran at the node's end."""
    resets, body, menu = list[Line](), list[Line](), list[Line]()
    depth = 0
    for line in lines:
        depth += (line.keyword == "if") - (line.keyword == "endif")
        link = None if line.arrow else _BRACKET_LINK.fullmatch(line.text)
        if not link:
            body.append(line)
            continue
        jump = evolve(line, text="", tags=[], command=f"jump {link['node'].strip()}")
        if link["caption"] is None:
            body.append(jump)
            continue
        option = evolve(line, indent=0, arrow="->", text=link["caption"].strip())
        if depth or line.indent:
            flag = f"$kag_offer_{len(resets) + 1}"
            resets.append(evolve(jump, indent=0, command=f"set {flag} to false"))
            body.append(evolve(jump, command=f"set {flag} to true"))
            option.command = f"if {flag}"
        menu += [option, evolve(jump, indent=1)]
    return [*resets, *body, *([Line(menu[0].origin, "", 0)] if menu else []), *menu]


class _BodyReader:
    def __init__(self, lines: list[Line]) -> None:
        self._lines = lines[::-1]
        self._depth = 0
        indent = 0
        for line in self._lines:
            if _is_empty(line):  # It counts as indented like the line that follows it.
                line.indent = indent
            indent = line.indent

    def read(self) -> list[Statement]:
        return self._statements(-1, is_in_block=False)

    def _statements(self, indent: int, is_in_block: bool) -> list[Statement]:
        """Read what is indented further than `indent`."""
        body: list[Statement] = []
        self._depth += 1
        while self._lines and self._goes_on(indent, is_in_block):
            line = self._lines[-1]
            limit_nesting(self._depth, line.origin)
            if line.arrow:
                body.append(self._group(is_in_block))
            elif line.keyword in _CLOSERS:
                body.append(self._block())
            elif self._lines.pop().keyword in _ENDS_BRANCH:
                raise KagpyError(f"{line.origin}: this <<{line.keyword}>> belongs to no block")
            elif line.source:
                body.append(line)
        self._depth -= 1
        return body

    def _goes_on(self, indent: int, is_in_block: bool) -> bool:
        line = self._lines[-1]
        return line.indent > indent and not (is_in_block and line.keyword in _ENDS_BRANCH)

    def _group(self, is_in_block: bool) -> Block:
        first = self._lines[-1]
        group = Block(first.arrow, [])
        while self._lines and (line := self._lines[-1]).arrow == first.arrow:
            if line.indent != first.indent:
                break
            self._lines.pop()
            branch = Branch(line, self._statements(line.indent, is_in_block))
            group.branches.append(branch)
            branch.body += self._comments_before(first.arrow)
        return group

    def _comments_before(self, arrow: str) -> list[Line]:
        """A comment between two options does not end their group, as a blank line does."""
        comments = list(takewhile(lambda line: line.source[:2] == "//", reversed(self._lines)))
        rest = len(self._lines) - len(comments)
        if not rest or self._lines[rest - 1].arrow != arrow:
            return []
        del self._lines[rest:]
        return comments

    def _block(self) -> Block:
        opener = line = self._lines.pop()
        block, closer = Block(opener.keyword, []), _CLOSERS[opener.keyword]
        while line.keyword != closer:
            is_after_else = block.branches and block.branches[-1].line.keyword == "else"
            if is_after_else or line.keyword not in (opener.keyword, "elseif", "else"):
                raise KagpyError(f"{line.origin}: <<{closer}>> must come before this")
            block.branches.append(Branch(line, self._statements(-1, is_in_block=True)))
            if not self._lines:
                raise KagpyError(f"{opener.origin}: this <<{opener.keyword}>> has no <<{closer}>>")
            line = self._lines.pop()
        return block


def _is_empty(line: Line) -> bool:
    return not line.source or line.source.startswith("//")
