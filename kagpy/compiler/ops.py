"""What tags are lowered to, on the way to nodes. An op has no place, so that uses can share it."""

from attrs import Factory, define

from kagpy.runtime.evaluator import Expression
from kagpy.story.model import Json
from kagpy.syntax.tokens import Fault, Label, Token

Arguments = dict[str, Expression]
Origin = tuple[tuple[str, Token], ...]


@define(eq=False)
class Emb:
    expression: Expression


@define(eq=False)
class NewLine:
    """The text that follows begins another line of a macro's body."""


@define(eq=False)
class Unseen:
    """The macro that is called next may show text."""


@define(eq=False)
class Wait:
    extras: Json
    """The dialogue node's `wait` and `clear`."""


@define(eq=False)
class Speaker:
    name: str


@define(eq=False)
class Command:
    name: str
    arguments: Arguments = Factory(dict)
    effects: Expression = None
    """What picking the option, or committing the field, does."""
    operands: Json | None = None
    """The arguments as story.json spells them, once the linker has been asked."""


@define(eq=False)
class Option(Command):
    entry: str = ""
    """Where it leads, if that is known and exists."""


@define(eq=False)
class GameCommand(Command):
    outcomes: dict[str, tuple[str, dict[str, str]]] = Factory(dict)
    """For each outcome: the entry that it jumps to, if any, and the variable of each result."""
    variables: list[tuple[str, str]] = Factory(list)
    """Each of those variables, with its result's type."""


@define(eq=False)
class Action:
    expression: Expression


@define(eq=False)
class If:
    test: Expression


@define(eq=False)
class Else:
    test: Expression = None
    """None for a plain [else]."""


@define(eq=False)
class EndIf:
    pass


@define(eq=False)
class Pool:
    name: str
    test: Expression


@define(eq=False)
class Variant:
    """The start of a pool's next variant, or the end of its last."""

    weight: Expression = 0
    is_end: bool = False


@define(eq=False)
class Jump:
    entry: str


@define(eq=False)
class Call:
    entry: str


@define(eq=False)
class Return:
    pass


@define(eq=False)
class Stop:
    pass


@define(eq=False)
class Anchor:
    """Remember the last label for `[gotostart]`."""


@define(eq=False)
class UsesFrame:
    """Marks that a macro's arguments are needed while the story plays."""

    writes: frozenset[str] = frozenset()
    """`mp.name` for each that changes, and `mp` if any may."""


@define(eq=False)
class Note:
    fault: Fault
    origin: Origin = ()
    """Where it is written inside macros, outermost first."""
    blames_use: bool = False
    """Whether the fault is in a macro's argument rather than in its body."""
    plays: str = "report"
    """An error's node may `report` itself, or `stop` the story; a `silent` one has no node."""
    once: bool = False
    """Whether it is enough to say this at its first place."""

    @property
    def has_node(self) -> bool:
        return self.fault.is_error and self.plays != "silent"


Op = (
    str | Label | Emb | NewLine | Unseen | Wait | Speaker | Command | Action | If | Else | EndIf
    | Pool | Variant | Jump | Call | Return | Stop | Anchor | UsesFrame | Note
)  # fmt: skip
Placed = tuple[Op, Token]
"""An op, and the token of the file itself that it came from."""

END_IF = EndIf()
ANCHOR_FILE, ANCHOR_LABEL = ["var", "global", "$anchor file"], ["var", "global", "$anchor label"]
