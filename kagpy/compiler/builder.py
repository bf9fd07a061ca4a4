"""Turns one flow's ops into nodes: pairs conditionals, and folds text, speakers and menus."""

from collections.abc import Callable
from typing import Any

from attrs import Factory, define

from kagpy.compiler import ops
from kagpy.compiler.dialects import Dialect
from kagpy.compiler.graph import Graph
from kagpy.compiler.line_ends import forks_before_text, line_end_command
from kagpy.compiler.linker import Linker
from kagpy.compiler.menus import MenuItem, MenuReader
from kagpy.compiler.report import Report
from kagpy.compiler.texts import TextRecorder, is_inline, plain_attrs
from kagpy.runtime.evaluator import Expression
from kagpy.story.model import CALLS, OPTIONS, Json, entry_id
from kagpy.syntax.tokens import Fault, Label, Token

_CLEARS = ("cm", "er")
_LEAVES = ("goto", "macro_enter", "macro_exit", "chara_new", "chara_delete", "speaker")
"""After these commands the speaker, as shown, is no longer known."""
_MAY_OPEN_MENU = {ops.Option, ops.If}
_AT_THE_USE = -1
"""In place of a line: a called macro's first text goes on from wherever it is used."""
_WAY_ATTRS = ("storage", "home", "lenient", "keep_frames")


@define
class _Block:
    """An open [if]."""

    token: Token
    otherwise: list[Json]
    """The ways that are taken when no test has held so far."""
    speaker: str | None
    done: list[Json] = Factory(list)
    """The ways out of the branches that have ended."""
    speakers: set[str | None] = Factory(set)
    labels: list[tuple[Json, Token]] = Factory(list)
    has_else: bool = False


class Builder:
    def __init__(self, graph: Graph, linker: Linker, report: Report, dialect: Dialect) -> None:
        self.graph = graph
        self.doubtful_entries: list[tuple[Json, Token]] = []
        """Labels in a branch that has a further branch."""
        self._linker = linker
        self._report = report
        self._dialect = dialect
        self._text = TextRecorder(linker)
        self._blocks: list[_Block] = []
        self._label = ""
        self._text_line = 0
        self._has_words = False
        self._last_text_line = 0
        self._parts_words = not dialect.is_port
        self._is_macro = False
        self._speaker: str | None = None
        """Who surely speaks at this point, if that is known."""
        self._speaker_line = 0
        """Where a speaker was named whom no node has set yet."""
        self._last_wait: Json | None = None
        """The dialogue node that is the only way to this point."""
        self._steps: dict[type, Callable[[Any, Token], None]] = {
            str: self._words, ops.Emb: self._words, ops.NewLine: self._new_line,
            ops.Wait: self._wait, ops.Speaker: self._name_speaker, ops.Command: self._command,
            ops.Option: self._command, ops.GameCommand: self._game_command,
            ops.Action: self._action, ops.If: self._if, ops.Else: self._else,
            ops.EndIf: self._end_if, Label: self._enter_label, ops.Jump: self._jump,
            ops.Call: self._call, ops.Return: self._return, ops.Stop: self._return,
            ops.Anchor: self._anchor, ops.Note: self._note, ops.UsesFrame: lambda op, token: None,
            ops.Unseen: self._pass_line_end,
        }  # fmt: skip

    def build(self, placed: list[ops.Placed], last_line: int, is_macro: bool) -> Json:
        """Build a file, or a macro that is called. Return the node at which it ends."""
        steps, remaining, no_menu_before, no_fork_before = self._steps, enumerate(placed), 0, 0
        self._is_macro, self._last_text_line = is_macro, _AT_THE_USE if is_macro else 0
        for position, (op, token) in remaining:
            kind = type(op)
            if kind in _MAY_OPEN_MENU and position >= no_menu_before:
                reader = MenuReader(placed, position)
                if items := reader.read():
                    self._menu(items, reader.notes)
                    for _ in range(position + 1, reader.position):
                        next(remaining)
                    continue
                no_menu_before = reader.position - 1
            if kind is ops.If and position >= no_fork_before and self._may_need_space(token):
                forks, no_fork_before = forks_before_text(placed, position, is_macro)
                if forks:
                    self._pass_line_end(op, token)
            steps[kind](op, token)
        while self._blocks:
            self._unbalanced("this [if] has no [endif]", self._blocks[-1].token)
            self._end_if(ops.END_IF, self._blocks[-1].token)
        self._flush()
        if is_macro:
            self._add_command(ops.Command("macro_exit"), last_line)
        return self.graph.add("end", last_line)

    def _unbalanced(self, message: str, token: Token) -> None:
        """KiriKiri only counts conditionals, so it lets this pass."""
        fault = Fault("unbalanced", message, is_error=not self._dialect.kirikiri)
        self._report.fault(fault, self.graph.file, token)

    def _words(self, op: str | ops.Emb, token: Token) -> None:
        joins = self._parts_words and _AT_THE_USE != self._last_text_line != token.line
        self._last_text_line = token.line
        if not (self._text.segments and self._has_words):
            # A line break that an earlier line left over does not say where this text stands.
            self._text_line, self._has_words = token.line, type(op) is not str or not op.isspace()
        if type(op) is str:
            self._text.add_text(op, joins)
        elif isinstance(op, ops.Emb):
            self._text.add_value(op.expression, joins)

    def _new_line(self, op: ops.NewLine, token: Token) -> None:
        self._last_text_line = 0

    def _may_need_space(self, token: Token) -> bool:
        is_new_line = _AT_THE_USE != self._last_text_line != token.line
        return self._parts_words and is_new_line and self._text.before != ""

    def _pass_line_end(self, op: ops.Op, token: Token) -> None:
        if self._may_need_space(token):
            self._command(line_end_command(), token)
        self._last_text_line = token.line

    def _name_speaker(self, op: ops.Speaker, token: Token) -> None:
        if self._text.segments:
            self._flush()
        self._speaker, self._speaker_line = op.name, token.line

    def _say(self, node: Json) -> None:
        """Every line names its speaker where that is known, as other VNLE players need."""
        node["text"] = self._text.finish()
        if self._speaker:
            node["speakerRef"] = self._speaker
            if self._speaker not in (speakers := self._linker.speakers):
                speakers[self._speaker] = {"id": self._speaker, "name": self._speaker}
        elif self._speaker_line:
            node["speakerRef"] = None
        self._speaker_line = 0

    def _wait(self, op: ops.Wait, token: Token) -> None:
        line = self._text_line if self._text.segments else token.line
        node = self._last_wait = self.graph.add("dialogue", line)
        node["kagpy"] |= op.extras
        self._say(node)
        node["continuation"] = self.graph.way_on()
        if "clear" in op.extras:
            self._text.before = ""

    def _flush(self) -> None:
        """Make nodes of the text, tags and speaker that no click has followed."""
        self._last_wait = None
        if self._text.segments:
            node = self.graph.add_command("text", {}, self._text_line)
            self._say(node)
            value = {"type": "reference", "entityType": "text", "value": node["text"]["textRef"]}
            node["arguments"]["text"] = {"kind": "literal", "value": value}
            self._linker.declare("text", node["arguments"])
        elif self._text.tags:
            tags, self._text.tags = self._text.tags, []
            for tag in tags:
                self._add_command(tag, self._text_line)
        if self._speaker_line:
            self._add_command(ops.Command("speaker", {"name": self._speaker}), self._speaker_line)
            self._speaker_line = 0

    def _forget(self) -> None:
        """Other ways lead here too."""
        self._speaker = self._text.before = None

    def _add_command(self, op: ops.Command, line: int) -> Json:
        return self.graph.add_command(op.name, self._linker.operands(op), line)

    def _command(self, op: ops.Command, token: Token) -> None:
        is_pending = self._text.segments or self._text.tags
        if op.name in _CLEARS and self._last_wait and not is_pending:
            extras = self._last_wait["kagpy"]
            extras["clear"] = "cm" if extras.get("clear") == "cm" else op.name
            self._text.before = ""
        elif is_inline(op):
            self._text_line = self._text_line if is_pending else token.line
            self._text.tags.append(op)
            self._text.before = None if op.name in ("locate", "graph") else self._text.before
        else:
            self._flush()
            node = self._add_command(op, token.line)
            if op.effects is not None:
                self._linker.later("effects", op.effects, node["kagpy"], "effects")
            file = op.arguments.get("storage") if op.name in ("goto", "option") else None
            if file and isinstance(file, str):
                self.graph.reached[entry_id(file)] = None
            self._text.before = "" if op.name in _CLEARS else None
            self._speaker = None if op.name in _LEAVES else self._speaker

    def _game_command(self, op: ops.GameCommand, token: Token) -> None:
        self._flush()
        node = self.graph.add("command", token.line)
        node |= {"commandRef": op.name, "arguments": self._linker.operands(op), "outcomes": {}}
        for outcome, (entry, bindings) in op.outcomes.items():
            way = self._detour(entry, token) if entry else self.graph.way_on()
            node["outcomes"][outcome] = {"continuation": way, "resultBindings": bindings}
        self._linker.given.update(op.variables)

    def _detour(self, entry: str, token: Token) -> Json:
        return self.graph.detour(entry, token.line, self._dialect.tyrano)

    def _action(self, op: ops.Action, token: Token) -> None:
        self._flush()
        node = self.graph.add("action", token.line)
        self._linker.later("effects", op.expression, node, "effects")
        node["continuation"] = self.graph.way_on()

    def _anchor(self, op: ops.Anchor, token: Token) -> None:
        stores = ["set", ops.ANCHOR_FILE, self.graph.flow], ["set", ops.ANCHOR_LABEL, self._label]
        self._action(ops.Action(["seq", *stores]), token)

    def _branch(self, test: Expression, line: int) -> list[Json]:
        """Return the way that is taken if the test fails."""
        node = self.graph.add("branch", line)
        self._linker.later("condition", test, node, "condition")
        node["whenTrue"], node["whenFalse"] = self.graph.way_on(), {"kind": "node"}
        return [node["whenFalse"]]

    def _if(self, op: ops.If, token: Token) -> None:
        self._flush()
        self._blocks.append(_Block(token, self._branch(op.test, token.line), self._speaker))

    def _else(self, op: ops.Else, token: Token) -> None:
        if not self._blocks:
            self._unbalanced("this branch has no [if]", token)
            return
        self._flush()
        block = self._blocks[-1]
        if block.has_else:
            self._unbalanced("this branch comes after [else], so it never plays", token)
        block.has_else |= op.test is None
        block.done += self.graph.open
        block.speakers.add(self._speaker)
        self.doubtful_entries += block.labels
        self.graph.open, block.otherwise, block.labels = block.otherwise, [], []
        self._speaker, self._text.before = block.speaker, None
        if op.test is not None:
            block.otherwise = self._branch(op.test, token.line)

    def _end_if(self, op: ops.EndIf, token: Token) -> None:
        if not self._blocks:
            self._unbalanced("there is no [if] for this to end", token)
            return
        self._flush()
        block = self._blocks.pop()
        self.graph.open += block.done + block.otherwise
        speakers = (
            block.speakers | {self._speaker} | ({block.speaker} if block.otherwise else set())
        )
        self._speaker, self._text.before = speakers.pop() if len(speakers) == 1 else None, None
        if self._blocks:
            self._blocks[-1].labels += block.labels

    def _enter_label(self, label: Label, token: Token) -> None:
        self._flush()
        self._forget()
        self._label, entry = label.name, self.graph.label(label.name)
        if self._blocks:
            self._blocks[-1].labels.append((entry, token))

    def _jump(self, op: ops.Jump, token: Token) -> None:
        if self._is_macro and self._parts_words and self._text.before != "":
            self._command(line_end_command(), token)  # It may lead to a macro's first text.
        self._flush()
        self.graph.add_transfer("jump", op.entry, token.line, self._dialect.tyrano)

    def _call(self, op: ops.Call, token: Token) -> None:
        self._flush()
        self._forget()
        self._linker.needs.add(CALLS)
        node = self.graph.add_transfer("call", op.entry, token.line, False)
        node["continuation"] = self.graph.way_on()

    def _return(self, op: ops.Return | ops.Stop, token: Token) -> None:
        self._flush()
        self.graph.add("end" if type(op) is ops.Stop else "return", token.line)
        self._linker.needs |= {CALLS} if type(op) is ops.Return else set()

    def _note(self, note: ops.Note, token: Token) -> None:
        diagnostic = self._report.note(note, self.graph.file, token)
        if note.has_node:
            self._flush()
            fault, place = note.fault, diagnostic.place
            arguments = {
                "code": fault.code,
                "message": fault.message,
                "fatal": note.plays == "stop",
            }
            node = self._add_command(ops.Command("problem", arguments), place.line)
            node["kagpy"]["file"] = place.file

    def _menu(self, items: list[MenuItem], notes: list[ops.Placed]) -> None:
        for note, token in notes:
            self._steps[ops.Note](note, token)
        self._flush()
        node = self.graph.add("choice", items[0].token.line)
        options = {str(n): self._menu_item(str(n), item) for n, item in enumerate(items, 1)}
        for item, option in zip(items, options.values(), strict=True):
            if item.condition:
                self._linker.later("condition", item.condition.test, option, "condition")
            if item.option.effects is not None:
                self._linker.later("effects", item.option.effects, option, "effects")
        when_empty = "end" if self._dialect.is_port else "fault"
        node |= {"optionOrder": list(options), "options": options, "whenEmpty": when_empty}

    def _menu_item(self, key: str, item: MenuItem) -> Json:
        attrs = {k: v for k, v in plain_attrs(item.option).items() if k not in _WAY_ATTRS}
        if attrs["pick"] not in ("retire", "clear"):
            self._linker.needs.add(OPTIONS)
        self._text.before = None
        caption = item.caption if attrs["kind"] == "link" else [(attrs.pop("text", ""), item.token)]
        if attrs["kind"] != "link":
            self._last_text_line = item.token.line
        option: Json = {"id": key, "text": self._record(caption), "effects": []}
        option["kagpy"] = {"attrs": attrs}
        self._text.before = None
        if item.after:
            option["kagpy"]["after"] = self._record(item.after)
        option["continuation"] = self._detour(item.option.entry, item.token)
        return option

    def _record(self, placed: list[ops.Placed]) -> Json:
        for op, token in placed:
            self._steps[type(op)](op, token)
        return self._text.finish()
