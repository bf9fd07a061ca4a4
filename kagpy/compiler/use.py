"""One use of a tag while it is lowered: its attributes as written, and its complaints."""

from attrs import Factory, define, frozen

from kagpy.compiler.files import Kind
from kagpy.compiler.lookups import Lookups
from kagpy.compiler.ops import Note, Op, UsesFrame
from kagpy.compiler.project import Project
from kagpy.compiler.script import Script, ScriptCompiler, constant, fold, variables_of
from kagpy.compiler.sources import Macro
from kagpy.compiler.suggestions import Suggester
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.values import Value
from kagpy.syntax.tokens import CODE, Attribute, Fault, Tag, Token

ALL_ARGUMENTS = ["scope", "mp"]


@define
class Context:
    """What the lowering of every tag shares."""

    project: Project
    lookups: Lookups
    scripts: ScriptCompiler
    suggest: Suggester
    shares_frames: bool = False
    """Whether script outside macros looks at `mp`, and so may see a caller's arguments."""
    conversions: dict[tuple[str, str, str], Expression] = Factory(dict)
    """By an attribute's name, type and text."""
    tables: dict[str, Kind] = Factory(dict)
    """The kinds of file that are named while the story plays."""
    assets: set[str] = Factory(set)
    reads: dict[str, tuple[str, Token]] = Factory(dict)
    writes: set[str] = Factory(set)
    place: tuple[str, Token] | None = None


@frozen
class Scope:
    flow: str
    """The file that the story is in once every macro has ended, if that is known."""
    home: str
    """The file that a jump with no `storage` means."""
    arguments: dict[str, Value] | None = None
    """All that `mp` holds, if that is known. One that varies stands as the expression for it."""
    macros: tuple[Macro, ...] = ()
    built_in_only: bool = False


@define
class Given:
    expression: Expression
    offset: int = 0
    is_argument: bool = False
    """Whether it came from a macro's argument."""
    is_spread: bool = False


class TagUse:
    def __init__(self, context: Context, scope: Scope, tag: Tag) -> None:
        self.context = context
        self.dialect = context.project.dialect
        self.scope = scope
        self.tag = tag
        self.ops: list[Op] = [Note(fault) for fault in tag.faults]
        self.given: dict[str, Given] = {}
        self.spreads = False
        """Whether `*` passes on arguments that are not known until the story plays."""
        for attribute in tag.attributes:
            if attribute.name == "*":
                self._spread()
            elif attribute.name == "cond" and self.dialect.tyrano:
                self.given["cond"] = Given(attribute.form + attribute.value, attribute.offset)
            else:
                is_argument = attribute.form == "%" or (
                    bool(attribute.form) and "mp." in attribute.value
                )
                self.given[attribute.name] = Given(
                    self._value(attribute), attribute.offset, is_argument
                )

    def note(
        self, code: str, message: str, hint: str = "", *, about: str = "", error: bool = True
    ) -> Note:
        """Complain about the tag, or `about` one of its attributes."""
        given = self.given.get(about) or Given(None)
        note = Note(Fault(code, message, hint, given.offset, error), blames_use=given.is_argument)
        self.ops.append(note)
        return note

    def checked(self, script: Script, about: str) -> Expression:
        """Report a script's problems and fill in what is known of `mp`."""
        for problem in script.problems:
            note = self.note(problem.code, problem.message, about=about)
            note.plays = "silent"  # The expression reports itself.
            if about == CODE:
                note.fault.line, note.fault.offset = problem.line, problem.column
        expression, reads, writes = script.expression, script.reads, script.writes
        if self.scope.arguments is not None:
            expression = fold(expression, self.scope.arguments)
        if expression is not script.expression:
            reads, writes = variables_of(expression)
        self._count(reads, writes)
        return expression

    def source(self, name: str) -> str | None:
        """The script that an attribute holds, which must be known now."""
        expression = self.given[name].expression if name in self.given else None
        if isinstance(expression, list):
            message = f"the script in `{name}` is put together while the story plays"
            self.note("unsupported-script", message, "Write the script out.", about=name)
            return None
        return None if expression is None else str(expression)

    def argument(self, name: str) -> Expression:
        known = self.scope.arguments
        expression = ["var", "mp", name] if known is None else constant(known.get(name))
        if isinstance(expression, list) and expression[0] == "var":
            self.ops.append(UsesFrame())
        return expression

    def _count(self, reads: frozenset[str], writes: frozenset[str]) -> None:
        context = self.context
        context.writes |= writes
        if context.place:
            for name in reads:
                context.reads.setdefault(name, context.place)
        changed = frozenset(name for name in writes if name.partition(".")[0] == "mp")
        if changed or any(name.partition(".")[0] == "mp" for name in reads):
            self.ops.append(UsesFrame(changed))

    def _value(self, attribute: Attribute) -> Expression:
        if attribute.form == "&":
            self.given[attribute.name] = Given(None, attribute.offset)
            value = self.checked(self.context.scripts.value(attribute.value), attribute.name)
            return fold(["convert", value, "tjs_text"]) if self.dialect.kirikiri else value
        if attribute.form != "%":
            return attribute.value
        name, bar, default = attribute.value.partition("|")
        name = name if self.dialect.is_port else name.lower()
        value = self.argument(name)
        if bar or self.dialect.tyrano:
            value = fold(["default", value, default])
        if self.scope.macros or self.dialect.tyrano:
            return value
        return ["if", ["in_macro"], value, attribute.value]

    def _spread(self) -> None:
        """In KiriKiri `*` discards what stands before it. In Tyrano what is written wins."""
        if not self.dialect.tyrano:
            self.given = {name: given for name, given in self.given.items() if name == "cond"}
        if self.scope.arguments is None:
            self.spreads = True
            self.ops.append(UsesFrame())
        for name in self.scope.arguments or ():
            if name not in self.given and name != "tagname":
                self.given[name] = Given(self.argument(name), 0, True, True)
