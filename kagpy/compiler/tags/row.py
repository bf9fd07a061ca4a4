"""One row of the tag table, and the notation of its attributes.

An attribute is written `name!>target:type@gate=default`, where all but the name is optional:
`!` required; `>` its name on the primitive tag; `:` its type, if not the one that `TYPES_BY_NAME`
gives, or its choices parted by `|`; `@` a flag without which it is void. `~name` has no effect.
"""

import re
from functools import cached_property

from attrs import Factory, define, frozen

from kagpy.story.model import Json

KAGPY, KAG3, TYRANO = "kagpy", "kag3", "tyrano"
ALL = (KAGPY, KAG3, TYRANO)
AS_KAG3 = (KAGPY, KAG3)
AS_TYRANO = (KAGPY, TYRANO)

_NOTATION = re.compile(r"(~?)(\w+)(!?)(?:>(\w+))?(?::([\w|?]+))?(?:@(\w+))?(?:=(.*))?")
_NAMES_BY_TYPE = {
    "integer": "time left top x y width height opacity index zindex size volume gvolume pan delay"
    " marginl margint marginr marginb hmax vmax count dx dy sx sy sw sh vague radius overlap"
    " maxchars length layers messages accel border_size clipleft cliptop clipwidth clipheight",
    "flag": "visible wait loop canskip bold italic vertical children reflect fix grayscale flipud"
    " fliplr withback overwrite pos_mode memory enabled ask spline",
    "color": "color bgcolor edgecolor shadowcolor font_color border_color",
    "layer": "layer srclayer destlayer",
    "fore|back": "page srcpage destpage",
    "picture": "graphic frame enterimg clickimg",
    "sound": "clickse enterse leavese",
    "code": "exp",
    "label": "target",
}
TYPES_BY_NAME = {name: kind for kind, names in _NAMES_BY_TYPE.items() for name in names.split()}


@frozen
class Parameter:
    name: str
    target: str
    type: str
    """A type that ends in `?` also takes the word `default`."""
    required: bool
    default: str | None
    gate: str | None
    has_effect: bool


@define(eq=False, slots=False)
class Row:
    name: str
    dialects: tuple[str, ...]
    help: str
    notation: str = ""
    to: str = ""
    """The primitive that it becomes, if not the one of its own name."""
    fixed: Json = Factory(dict)
    """Attributes that the primitive always gets."""
    form: str = "command"
    """The method of the lowering that handles it."""
    body: str = ""
    """Other built-in tags that it stands for, written as a macro's body."""
    lacks: str = ""
    """What of the original tag does not play."""
    is_open: bool = False
    """Whether it takes attributes of any name, as text."""

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        parameters = {}
        for written in self.notation.split():
            found = _NOTATION.fullmatch(written)
            assert found, written
            idle, name, required, target, kind, gate, default = found.groups()
            kind = kind or TYPES_BY_NAME.get(name, "text")
            parameters[name] = Parameter(
                name, target or name, kind, bool(required), default, gate, not idle
            )
        return parameters

    @cached_property
    def mixed_case(self) -> dict[str, str]:
        """The attributes with capitals, by the spelling that dialects without case give them."""
        return {name.lower(): name for name in self.parameters if name != name.lower()}
