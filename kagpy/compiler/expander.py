"""Turns a script's tokens into ops, expanding macros in place wherever that is possible."""

from attrs import evolve

from kagpy.compiler.attributes import lower_attributes
from kagpy.compiler.bodies import (
    MAX_OPS,
    inside_macro,
    is_large,
    known_arguments,
    leaked,
    too_large,
)
from kagpy.compiler.branches import balanced, picked_by, pruned, with_open_doors
from kagpy.compiler.forms import CONDITIONALS, FORMS, condition_of, defined_flag, speaker_op
from kagpy.compiler.line_ends import may_show_text, place_of_new_line, with_skipped_line_ends
from kagpy.compiler.macros import MacroTable, Meanings
from kagpy.compiler.ops import (
    END_IF,
    Action,
    Command,
    Else,
    If,
    NewLine,
    Note,
    Op,
    Placed,
    Unseen,
    UsesFrame,
)
from kagpy.compiler.outlines import reads_frame
from kagpy.compiler.pools import with_pools
from kagpy.compiler.script import fold, variables_of
from kagpy.compiler.sources import Macro, Source
from kagpy.compiler.tags import rows_of
from kagpy.compiler.tags.row import Row
from kagpy.compiler.unknown import report_unknown
from kagpy.compiler.use import ALL_ARGUMENTS, Context, Scope, TagUse
from kagpy.compiler.ways import game_command
from kagpy.runtime.evaluator import Expression
from kagpy.story.model import entry_id
from kagpy.syntax.scanner import Scanner
from kagpy.syntax.tags import WIDE_SPACE
from kagpy.syntax.tokens import Fault, Label, Tag, Token

# Past either of these a macro's body is compiled once, and called.
_MAX_NESTING = 16
_MAX_TAGS_IN_ONE_USE = 2000
_MAX_BODIES = 8
"""A name with more meanings than this chooses between them in one place, not at every use."""
_PLACELESS = ("command", "text", "emb", "wait", "eval", *CONDITIONALS)
"""The forms that mean the same in every file."""
_TOO_EARLY = "[{}] is used before its [macro] has run"


class Expander:
    def __init__(self, context: Context, table: MacroTable) -> None:
        self.bodies: dict[str, Macro] = {}
        """The macros that are called rather than expanded, by their entry."""
        self.used: set[Macro] = set()
        self._context = context
        self._table = table
        self._dialect = context.project.dialect
        self._settings = context.project.settings
        self._rows = rows_of(self._dialect.name)
        self._ignored = set(map(self._dialect.spelling, self._settings.ignore))
        self._speakers = {
            self._dialect.spelling(tag): name for tag, name in self._settings.speaker_macros.items()
        }
        self._expansions: dict[object, list[Op]] = {}
        self._built_in_bodies: dict[Row, Macro] = {}
        self._same_in_any_body: dict[tuple[Tag, bool], list[Op]] = {}
        self._spent = 0
        self._has_met_pools = False

    def expand_file(self, source: Source) -> list[Placed]:
        placed: list[Placed] = []
        scope, lowered = Scope(source.path, source.path), dict[Tag, list[Op]]()
        early_uses = self._table.early_uses
        for token in source.tokens:
            item = token.item
            if not isinstance(item, Tag):
                placed.append((Note(item) if isinstance(item, Fault) else item, token))
                continue
            ops = lowered.get(item)
            if ops is None:
                self._context.place, self._spent = (source.path, token), 0
                if item.name == "macro":
                    ops = self._define(source, token, TagUse(self._context, scope, item))
                else:
                    ops = lowered[item] = self._lower(item, scope)
            for op in ops:
                placed.append((op, token))
            if len(placed) > MAX_OPS:
                return too_large(source.tokens, token)
            if token in early_uses:
                hint = "Define it earlier, or list its file under `preload` in kagpy.toml."
                fault = Fault("bad-macro", _TOO_EARLY.format(item.name), hint)
                placed.append((Note(fault, plays="silent"), token))
        placed = self._finished(placed, source.path)
        return with_open_doors(placed, source.path) if self._dialect.kirikiri else placed

    def expand_body(self, entry: str, macro: Macro) -> list[Placed]:
        """The ops of a macro that is called."""
        home, _, label = entry.partition("*")
        self._context.place, self._spent = (macro.file, macro.token), 0
        scope = Scope("" if self._stays_home(macro) else home, home, None, (macro,))
        placed = self._choice(macro, home) if macro.choices else self._body(macro, scope)
        return [(Label(label), macro.token), *placed]

    def _choice(self, chooser: Macro, home: str) -> list[Placed]:
        """The body runs in the chooser's frame, and so returns to the use."""
        self.used.update(chooser.choices)
        ways: list[Op] = []
        for macro in chooser.choices:
            entry = self._request_body(macro, macro.file if self._stays_home(macro) else home)
            file, _, label = entry.partition("*")
            way = {"storage": file, "target": label, "mode": "jump", "keep_frames": True}
            ways.append(Command("goto", way))
        return [(op, chooser.token) for op in picked_by(defined_flag(chooser.name), ways)]

    def faults_of(self, macro: Macro) -> list[tuple[Note, Token]]:
        """What is wrong in a body whatever its arguments, and whichever file uses it."""
        self._spent = 0
        placed = self._body(macro, Scope("", macro.file, None, (macro,)))
        return [
            (op, t) for op, t in placed if type(op) is Note and op.fault.code != "missing-label"
        ]

    def _stays_home(self, macro: Macro) -> bool:
        """Whether the body runs in the file that defines it, rather than the one that uses it."""
        return bool(macro.file) and (self._dialect.tyrano or macro.has_labels)

    def _define(self, source: Source, token: Token, use: TagUse) -> list[Op]:
        macro = source.macros.get(token)
        if macro and macro.has_labels:
            self._request_body(macro, macro.file)
        meanings = self._table.meanings.get(macro.name) if macro else None
        if macro and not macro.name:
            use.note("missing-attribute", "[macro] needs a `name`, written out")
        elif macro and not meanings:
            message = f"the built-in [{macro.name}] is used, and this macro never is"
            use.note("bad-macro", message, error=not self._dialect.is_port)
        if not macro or not meanings or meanings.is_settled:
            return use.ops
        mark = Action(["set", defined_flag(macro.name), meanings.numbers[macro]])
        return self._conditional(use, [mark])

    def _lower(self, tag: Tag, scope: Scope) -> list[Op]:
        self._spent += 1
        is_ignored = tag.name in self._ignored and not scope.built_in_only
        if not tag.name or WIDE_SPACE.search(tag.name):
            return [Note(fault) for fault in tag.faults]
        if is_ignored and tag.name not in self._speakers:
            return []
        use = TagUse(self._context, scope, tag)
        row = self._rows.get(tag.name)
        meanings = None if scope.built_in_only else self._table.meanings.get(tag.name)
        ops = self._named_speaker(use)
        if not is_ignored:
            ops += self._any_meaning(use, meanings) if meanings else self._built_in(use)
        if row and row.form in CONDITIONALS and not meanings:
            return use.ops + ops
        return self._conditional(use, ops)

    def _named_speaker(self, use: TagUse) -> list[Op]:
        name = self._speakers.get(use.tag.name)
        if name is None or not name.startswith("%"):
            return [] if name is None else [speaker_op(name)]
        given = use.given.get(self._dialect.spelling(name[1:]))
        return [speaker_op(fold(["kag_text", given.expression if given else ""]))]

    def _conditional(self, use: TagUse, ops: list[Op]) -> list[Op]:
        """Apply `cond`. In KiriKiri a tag that is skipped still evaluates its attributes."""
        inside, use.ops = [*use.ops, *ops], []
        if "cond" not in use.given:
            return inside
        test = condition_of(use)
        given = [g.expression for g in use.given.values() if self._dialect.kirikiri]
        changes = [expression for expression in given if variables_of(expression)[1]]
        skipped: list[Op] = [Else(), Action(["seq", *changes])] if changes else []
        return [*use.ops, If(test), *self._whole(use, inside), *skipped, END_IF]

    def _whole(self, use: TagUse, ops: list[Op]) -> list[Op]:
        whole = balanced(ops)
        if whole == ops:
            return ops
        message = f"[{use.tag.name}] may or may not run here, so its [if] and [endif] must pair up"
        return [Note(Fault("unbalanced", message)), *whole]

    def _any_meaning(self, use: TagUse, meanings: Meanings) -> list[Op]:
        if meanings.is_settled:
            return self._macro(use, meanings.bodies[0])
        ops: list[Op] = []
        flag = defined_flag(use.tag.name)
        is_few = len(meanings.bodies) <= _MAX_BODIES
        for number, macro in enumerate(meanings.bodies if is_few else [meanings.chooser], 1):
            test = ["js_same", flag, number] if is_few else flag
            ops += [Else(test) if ops else If(test), *self._whole(use, self._macro(use, macro))]
        if use.tag.name in self._rows:
            return [*ops, Else(), *self._undefined_yet(use), END_IF]
        message = _TOO_EARLY.format(use.tag.name)
        problem = Command("problem", {"code": "bad-macro", "message": message})
        return [*ops, Else(), problem, END_IF]

    def _undefined_yet(self, use: TagUse) -> list[Op]:
        """The built-in tag, whose complaints about the macro's attributes are beside the point."""
        plain = TagUse(self._context, use.scope, use.tag)
        ops = self._built_in(plain)
        errors = [op.fault for op in plain.ops if isinstance(op, Note) and op.has_node]
        return [*(Command("problem", {"code": e.code, "message": e.message}) for e in errors), *ops]

    def _built_in(self, use: TagUse) -> list[Op]:
        name = use.tag.name
        if name in self._settings.commands:
            return game_command(use, self._settings.commands[name])
        row = self._rows.get(name)
        if row is None:
            report_unknown(use, self._table.meanings)
            return []
        arguments = lower_attributes(use, row)
        if row.lacks:
            message = f"[{name}] plays only in part: {row.lacks}"
            use.note("approximated", message, error=False).once = True
        if arguments is None:
            return []
        self._has_met_pools |= row.form == "pool"
        if not row.body:
            return FORMS[row.form](use, row, arguments)
        if row not in self._built_in_bodies:
            syntax = evolve(self._dialect.syntax, ignore_cr=True, speaker_pattern=None)
            tokens = Scanner(syntax).scan([row.body])
            self._built_in_bodies[row] = Macro(name, "", tokens[0], tokens)
        return self._macro(use, self._built_in_bodies[row])

    def _macro(self, use: TagUse, macro: Macro) -> list[Op]:
        self.used.add(macro)
        given = {name: g.expression for name, g in use.given.items() if name != "cond"}
        given |= {"tagname": macro.name} if self._dialect.kirikiri else {}
        frame: Expression = ["dict", *(part for pair in given.items() for part in pair)]
        frame = ["merge", ALL_ARGUMENTS, frame] if use.spreads else frame
        home = macro.file if self._stays_home(macro) else use.scope.home
        if macro.choices and not self._dialect.tyrano and macro.name not in self._table.with_ways:
            home = self._context.project.start.partition("*")[0]  # One copy serves every file.
        outer = use.scope.macros
        is_spent = len(outer) >= _MAX_NESTING or self._spent > _MAX_TAGS_IN_ONE_USE
        notes: list[Op] = []
        has_text = not self._dialect.is_port and macro.name in self._table.with_text
        if not macro.file or not (is_spent or macro.choices or macro.has_labels or macro in outer):
            known = None if use.spreads else known_arguments(given)
            scope = Scope(use.scope.flow, home, known, (*outer, macro), not macro.file)
            ops = self._expansion(macro, scope)
            if not macro.file or not is_large(ops):
                body = [op for op in ops if type(op) is not UsesFrame]
                if len(body) == len(ops) and not variables_of(frame)[1]:
                    return body
                return [Command("macro_enter", {"arguments": frame}), *body, Command("macro_exit")]
            notes = [evolve(op, plays="silent") for op in ops if isinstance(op, Note)]
            has_text &= may_show_text(ops)
        call = {"arguments": frame, "entry": self._request_body(macro, home)}
        return [*notes, *[Unseen()] * has_text, Command("macro_enter", call)]

    def _request_body(self, macro: Macro, home: str) -> str:
        entry = entry_id(
            home, f"[{macro.name}] {macro.file}:{macro.token.line}:{macro.token.column}"
        )
        self.bodies[entry] = macro
        return entry

    def _expansion(self, macro: Macro, scope: Scope) -> list[Op]:
        """An argument that the body changes is not a constant after all."""
        key = macro, scope.flow, scope.home, repr(scope.arguments)
        while key not in self._expansions:
            placed, known = self._body(macro, scope), scope.arguments
            ops = pruned([inside_macro(op, macro, token) for op, token in placed])
            changed = sorted(
                {name for op in ops if isinstance(op, UsesFrame) for name in op.writes}
            )
            varying = {name[3:]: ["var", "mp", name[3:]] for name in changed}
            if known is None or (known | varying == known):
                self._expansions[key] = ops
            else:
                scope = evolve(scope, arguments=None if "mp" in changed else known | varying)
        return self._expansions[key]

    def _body(self, macro: Macro, scope: Scope) -> list[Placed]:
        placed: list[Placed] = []
        text_line = 0
        for token in macro.body:
            item = token.item
            if isinstance(item, Tag):
                ops = [*self._lower_in_body(item, scope), *leaked(item, macro, self._dialect)]
            else:
                ops = [] if isinstance(item, Fault) else [item]
            if may_show_text(ops):
                if 0 < text_line < token.line:
                    placed.insert(place_of_new_line(placed, token.line), (NewLine(), token))
                text_line = token.line
            placed += [(op, token) for op in ops]
            if len(placed) > MAX_OPS:
                return too_large(macro.body, token)
        return self._finished(placed, f"[{macro.name}]")

    def _finished(self, placed: list[Placed], owner: str) -> list[Placed]:
        placed = with_pools(placed, owner) if self._has_met_pools else placed
        return placed if self._dialect.is_port else with_skipped_line_ends(placed)

    def _lower_in_body(self, tag: Tag, scope: Scope) -> list[Op]:
        """A long macro is expanded for each set of arguments, which most of its tags ignore."""
        key = tag, scope.built_in_only
        if key in self._same_in_any_body:
            self._spent += 1
            return self._same_in_any_body[key]
        ops, row = self._lower(tag, scope), self._rows.get(tag.name)
        is_plain = row and row.form in _PLACELESS and not row.body
        if is_plain and tag.name not in self._table.meanings and not reads_frame(tag):
            self._same_in_any_body[key] = ops
        return ops
