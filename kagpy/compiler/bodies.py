"""The rules for a macro's body that need nothing of the expander's state."""

from attrs import evolve

from kagpy.compiler.dialects import Dialect
from kagpy.compiler.ops import Action, Emb, NewLine, Note, Op, Placed, Unseen, UsesFrame, Wait
from kagpy.compiler.script import constant_value, is_constant
from kagpy.compiler.sources import Macro
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.values import Value
from kagpy.syntax.tokens import Fault, Label, Tag, Token

# Past these a body is compiled once, and called.
_MAX_INLINE, _MAX_INLINE_WITHOUT_TEXT = 512, 64
MAX_OPS = 1_000_000
"""In one script or body, once its macros are expanded."""


def too_large(tokens: list[Token], last: Token) -> list[Placed]:
    """What stands in for all of them. The labels stay, as other scripts may name them."""
    message = f"by here, macros have expanded to more than {MAX_OPS:,} tags and texts"
    fault = Fault("bad-macro", message, "Split the script, or [call] what is repeated.")
    labels: list[Placed] = [(t.item, t) for t in tokens if isinstance(t.item, Label)]
    return [*labels, (Note(fault), last)]


def leaked(tag: Tag, macro: Macro, dialect: Dialect) -> list[Op]:
    """In Tyrano, what a tag with `*` has written out is copied into `mp`."""
    if not (dialect.tyrano and macro.file and tag.get("*")):
        return []
    written = {
        a.name: a.value for a in tag.attributes if not a.form and a.name not in ("*", "cond")
    }
    if not written:
        return []
    stores = [["set", ["var", "mp", name], value] for name, value in written.items()]
    return [UsesFrame(frozenset(f"mp.{name}" for name in written)), Action(["seq", *stores])]


def known_arguments(given: dict[str, Expression]) -> dict[str, Value]:
    return {
        name: constant_value(value) if is_constant(value) else ["var", "mp", name]
        for name, value in given.items()
        if value is not None
    }


def is_large(ops: list[Op]) -> bool:
    if len(ops) <= _MAX_INLINE_WITHOUT_TEXT:
        return False
    has_text = any(isinstance(op, str | Emb | Wait) for op in ops)
    size = sum(not isinstance(op, UsesFrame | NewLine | Unseen | Note) for op in ops)
    return size > (_MAX_INLINE if has_text else _MAX_INLINE_WITHOUT_TEXT)


def inside_macro(op: Op, macro: Macro, token: Token) -> Op:
    """A fault in the body of a built-in tag is a fault of its use."""
    if not isinstance(op, Note):
        return op
    if not macro.file:
        return evolve(op, fault=evolve(op.fault, offset=0), blames_use=False)
    return evolve(op, origin=((macro.file, token), *op.origin))
