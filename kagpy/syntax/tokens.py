"""The pieces of a script. Equal tags are one object, so later stages can cache by identity."""

from attrs import define


@define(eq=False)
class Fault:
    """Something wrong with the way a line is written."""

    code: str
    message: str
    hint: str = ""
    offset: int = 0
    """From the start of the token."""
    is_error: bool = True
    line: int = 0
    """How many lines below its token it stands, in a block of script."""


@define(eq=False)
class Attribute:
    name: str
    """`*` passes on a macro's arguments."""
    value: str
    form: str = ""
    """`&` for an expression, `%` for a macro's argument, else empty."""
    offset: int = 0


@define(eq=False)
class Tag:
    name: str
    attributes: tuple[Attribute, ...] = ()
    faults: tuple[Fault, ...] = ()

    def get(self, name: str) -> Attribute | None:
        return next((a for a in reversed(self.attributes) if a.name == name), None)

    def plain(self, name: str) -> str:
        """An attribute's value if it is written out, else empty."""
        attribute = self.get(name)
        return attribute.value if attribute and not attribute.form else ""


@define(eq=False)
class Label:
    name: str
    """Without its star, as a target finds it."""


@define(eq=False, weakref_slot=False)
class Token:
    item: str | Tag | Label | Fault
    line: int
    column: int
    """Counted from 0, in characters."""


SPEAKER_TAG = "chara_ptext"
"""What a `#name` line stands for."""
CODE = "the code"
"""The attribute of `[iscript]` that holds the block. No script can spell it."""
