"""Reads Chapbook's variables, modifiers and inserts."""

import re

from kagpy.importers import code
from kagpy.importers.draft import Unsupported, quoted
from kagpy.importers.parser import QUOTED, unquoted
from kagpy.importers.twee.expressions import PREVIOUS, ChapbookParser
from kagpy.importers.twee.markup import COMMON, Reader
from kagpy.importers.twee.tree import Arm, Break, Do, If, Include, Node, Print, Remark, Text

_VARIABLES_END = re.compile(r"^--[ \t]*+$", re.MULTILINE)
_VARIABLE = re.compile(r"\s*+([\w.]++)\s*+(?:\((.*)\)\s*+)?:(.+)")
_PROPERTY = re.compile(rf"([a-z][a-z ]*+)(?::\s*+({QUOTED}))?\s*+(?:,\s*+|$)")


class ChapbookReader(Reader):
    PARSER = ChapbookParser
    MARKUP = re.compile(
        rf"{COMMON}|^\[(?P<modifier>[^\[\]\n]++)\][ \t]*+$|\{{(?P<insert>[^{{}}\n]++)\}}"
        rf"|(?P<heading>^[ \t]*+(?:#{{1,6}}+|>))|\\(?P<escaped>[^\w\s])|(?P<rule>^\*\*\*$)"
        r"|(?P<style>\*\*|\*)",
        re.MULTILINE,
    )

    def read(self) -> list[Node]:
        nodes = self._variables()
        modifier, last = "continue", None
        while True:
            body, found = self.until(lambda inner: inner.lastgroup == "modifier")
            section = self._modified(modifier, [Break(2), *body], last)
            last = section[0] if section and isinstance(section[0], If) else None
            nodes += section
            if not found:
                return nodes
            modifier, self.start = found["modifier"].strip(), found.start()

    def _variables(self) -> list[Node]:
        end = _VARIABLES_END.search(self.source)
        nodes: list[Node] = []
        for line in re.finditer(r"\S.*", self.source[: end.start()] if end else ""):
            self.start, self.position = line.span()
            try:
                nodes += self._assignment(line[0])
            except Unsupported as reason:
                nodes.append(self.skipped(str(reason)))
        self.position = end.end() if end else 0
        return nodes

    def _assignment(self, line: str) -> list[Node]:
        found = _VARIABLE.match(line)
        if not found:
            raise Unsupported("this sets no variable")
        place, value = self.parser(found[1]).whole(), self.parser(found[3]).whole()
        body: list[Node] = []
        if "." in found[1]:  # Chapbook makes the object that a dotted name belongs to.
            owner = self.parser(found[1].rpartition(".")[0]).whole()
            body.append(Do(code.assignment(owner, "??=", code.mapping([]))))
        body.append(Do(code.assignment(place, "=", value)))
        return [If([Arm(self.parser(found[2]).whole(), body)])] if found[2] else body

    def _modified(self, modifier: str, body: list[Node], last: If | None) -> list[Node]:
        word, _, source = modifier.partition(" ")
        if word in ("if", "unless"):
            test = self.test(source if word == "if" else f"!({source})", body)
            return [If([Arm(test, body)])]
        if modifier == "else" and last:
            last.arms.append(Arm(None, body))
            return []
        if modifier in ("continue", "continued", "cont", "cont'd"):
            return body
        source = self.source[self.start : self.position]
        if modifier.lower() in ("note", "note to self", "n.b.", "todo", "fixme"):
            return [Remark(self.origin, source.rpartition("\n[")[0] or source)]
        problem = f"the modifier {quoted(modifier)} is not carried over"
        if modifier.lower() in ("javascript", "css"):
            return [Remark(self.origin, source, problem)]
        return [Remark(self.origin, "", problem), *body]

    def _on_escaped(self, found: re.Match[str]) -> list[Node]:
        return [Text(found["escaped"])]

    def _on_insert(self, found: re.Match[str]) -> list[Node]:
        inside = found["insert"].strip()
        if re.fullmatch(r"[\w.]+", inside):
            return [Print(self.parser(inside).whole())]
        given = {key.strip(): unquoted(value) for key, value in _PROPERTY.findall(inside[:500])}
        if passage := given.get("embed passage") or given.get("embed passage named"):
            return [Include(self.origin, passage)]
        if passage := given.get("link to"):
            return [self.link_to(code.string(given.get("label", passage)), code.string(passage))]
        if "back link" in given:
            previous = self.variables.named(PREVIOUS, code.STRING)
            return [self.link_to(code.string(given.get("label", "Back")), previous)]
        raise Unsupported(f"the insert {quoted(found[0])} is not carried over")
