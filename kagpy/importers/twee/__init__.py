"""Twine: each passage becomes a label, and each Twee file a script."""

from kagpy.errors import KagpyError
from kagpy.importers import code, kag
from kagpy.importers.code import Variables
from kagpy.importers.draft import FIRST, Draft, Note, Target, quoted, script_names
from kagpy.importers.sources import Source
from kagpy.importers.twee.chapbook import ChapbookReader
from kagpy.importers.twee.expressions import HERE, HISTORY, PREVIOUS, is_widget
from kagpy.importers.twee.harlowe import HarloweReader
from kagpy.importers.twee.layout import Includer, find_speakers, tidied
from kagpy.importers.twee.markup import Reader
from kagpy.importers.twee.passages import Passage, read_passages, story_data
from kagpy.importers.twee.sugarcube import SugarCubeReader, take_widgets
from kagpy.importers.twee.tree import Break, Do, Goto, Include, Node, Print, Text, is_blank, walk
from kagpy.importers.twee.writer import DESTINATION, FOLLOW, PassageWriter, Places
from kagpy.wording import tidy

_READERS: dict[str, type[Reader]] = {
    "harlowe": HarloweReader, "sugarcube": SugarCubeReader, "chapbook": ChapbookReader,
}  # fmt: skip
_CODE_TAGS = {"script", "stylesheet", "widget", "Twine.image", "Twine.audio", "Twine.video"}
_INTERFACE = {
    "StoryAuthor", "StoryBanner", "StoryCaption", "StoryDisplayTitle", "StoryIncludes",
    "StoryInterface", "StoryMenu", "StorySettings", "StoryShare", "StorySubtitle",
}  # fmt: skip
_HERE = f"f.{HERE}"
_ROLES = {
    "startup": {"startup", "init", "::StoryInit"},
    "header": {"header", "::PassageReady", "::PassageHeader"},
    "footer": {"footer", "::PassageFooter", "::PassageDone"},
}
"""The tags, and after `::` the names, of passages that play around the others."""


def draft_twee(sources: list[Source]) -> Draft:
    passages, draft = read_passages(sources), Draft()
    title, data_passage = passages.pop("StoryTitle", None), passages.pop("StoryData", None)
    data = story_data(data_passage)
    draft.title = tidy(title.text) if title else ""
    draft.remarks = [f"{key}: {data[key]}" for key in ("ifid", "format") if key in data]
    for passage in [p for p in passages.values() if "widget" in p.tags]:
        passages |= {widget.name: widget for widget in take_widgets(passage)}
    left_out = [p for p in passages.values() if p.name in _INTERFACE or _CODE_TAGS & {*p.tags}]
    for passage in left_out:
        del passages[passage.name]
    if not passages:
        raise KagpyError(
            f"{sources[0].path}:1: there is no passage here. One begins with `:: NAME`"
        )
    start = passages.get(data.get("start", "Start")) or next(iter(passages.values()))
    about = (data_passage or start).origin
    if start.name != data.get("start", start.name):
        problem = f"there is no passage {quoted(data['start'])}, so play starts at the first"
        draft.notes.add(Note(about, problem))
    reader = _READERS.get(data.get("format", "").lower()) or _likely_reader(passages)
    if data.get("format", "harlowe").lower() not in _READERS:
        problem = f"{quoted(data['format'])} is read as {reader.__name__.removesuffix('Reader')}"
        draft.notes.add(Note(about, f"the story format {problem}"))
    scripts = script_names(sources)
    _Story(draft, passages, reader, scripts).write(start)
    for passage in left_out:
        script = draft.script(scripts[passage.origin.file], passage.origin)
        if passage.text:
            script.add("")
            script.report(f"the passage {quoted(passage.name)} is not carried over", passage.text)
    return draft


def _likely_reader(passages: dict[str, Passage]) -> type[Reader]:
    has_macros = any("<<" in p.text and ">>" in p.text for p in passages.values())
    return SugarCubeReader if has_macros else HarloweReader


class _Story:
    def __init__(
        self,
        draft: Draft,
        passages: dict[str, Passage],
        reader: type[Reader],
        scripts: dict[str, str],
    ) -> None:
        self._draft, self._passages, self._variables = draft, passages, Variables()
        self._roles = {
            role: [p for p in passages.values() if marks & {f"::{p.name}", *p.tags}]
            for role, marks in _ROLES.items()
        }
        self._framing = {passage.name for role in self._roles.values() for passage in role}
        self._framing |= {name for name in passages if is_widget(name)}
        self._variables.parts = parts = set(self._framing)
        for _ in range(2):  # The first reading learns the variables' types, and what is included.
            self._trees = {n: reader(p, self._variables).read() for n, p in passages.items()}
            nodes = (node for tree in self._trees.values() for node in walk(tree))
            parts.update(node.passage for node in nodes if isinstance(node, Include))
        self._starts_at_zero = reader is HarloweReader
        self._includer = Includer(self._trees)
        self._speakers = find_speakers(list(self._trees.values()))
        labels = kag.Names()
        targets = {
            name: Target(scripts[passage.origin.file], labels.fresh(kag.slug(name) or "passage"))
            for name, passage in passages.items()
        }
        self._places = Places(targets, labels, bool(self._speakers))

    def write(self, start: Passage) -> None:
        first = self._draft.script(FIRST, start.origin)
        bodies = {p: [] if is_widget(n) else self._body(p) for n, p in self._passages.items()}
        opening = self._prepared(
            [*self._includes("startup"), Goto(start.origin, code.string(start.name))]
        )
        self._name_parts()
        PassageWriter(self._places, first, "start").write(opening)
        named = {
            n.passage.constant
            for nodes in (opening, *bodies.values())
            for n in walk(nodes)
            if isinstance(n, Goto)
        }
        only_parts = self._framing if None in named else self._variables.parts
        written = {}
        for passage, body in bodies.items():
            if passage.name in named or passage.name not in only_parts:
                written[passage.name] = target = self._places.passages[passage.name]
                self._writer(passage, target).write(body)
            if part := self._places.parts.get(passage.name):
                self._writer(passage, part).write_part(self._prepared(self._trees[passage.name]))
        if None in named:
            first.label(FOLLOW.label)
            first.dispatch(DESTINATION, [(code.literal(name), to) for name, to in written.items()])
        self._draft.set_defaults(self._defaults(), start.origin)

    def _name_parts(self) -> None:
        for name in self._includer.called:
            target = self._places.passages[name]
            label = self._places.labels.fresh(f"{target.label}_part")
            self._places.parts[name] = Target(target.file, label)
            if any(
                isinstance(n, Text | Print) and not is_blank(n) for n in walk(self._trees[name])
            ):
                self._places.shown.add(name)

    def _writer(self, passage: Passage, target: Target) -> PassageWriter:
        script = self._draft.script(target.file, passage.origin)
        script.label(target.label)
        if passage.tags:
            script.comment(f"Tags: {' '.join(passage.tags)}")
        return PassageWriter(self._places, script, target.label)

    def _includes(self, role: str) -> list[Node]:
        return [n for p in self._roles[role] for n in (Include(p.origin, p.name), Break())]

    def _prepared(self, nodes: list[Node]) -> list[Node]:
        return tidied(self._includer.resolved(nodes), self._speakers)

    def _body(self, passage: Passage) -> list[Node]:
        records: list[Node] = [Do(code.Code(s)) for s in self._records(passage.name)]
        footers = [Break(), *self._includes("footer")] if self._roles["footer"] else []
        nodes = [*self._includes("header"), *self._trees[passage.name], *footers]
        return [*records, *self._prepared(nodes)]

    def _records(self, name: str) -> list[str]:
        """The statements that note a visit, as far as anything asks about visits."""
        kinds, here = self._variables.kinds, code.literal(name)
        records = self._variables.count_visit(name)
        if f"f.{PREVIOUS}" in kinds:
            records.append(f"if ({_HERE} != {here}) f.{PREVIOUS} = {_HERE}")
        if f"f.{HISTORY}" in kinds:
            records.append(f"if ({_HERE}) f.{HISTORY}.push({_HERE})")
        if kinds.keys() & {f"f.{PREVIOUS}", f"f.{HISTORY}", _HERE}:
            records.append(f"{_HERE} = {here}")
        return records

    def _defaults(self) -> dict[str, str]:
        kinds = self._variables.kinds
        defaults = {
            n: code.EMPTY_VALUES.get(k, "0") for n, k in kinds.items() if self._starts_at_zero
        }
        return defaults | self._variables.own_defaults()
