"""The primitive tags. The compiler lowers every other tag to these."""

from collections.abc import Callable

from kagpy.runtime.tags.audio import AudioTags
from kagpy.runtime.tags.characters import CharacterTags
from kagpy.runtime.tags.flow import FlowTags
from kagpy.runtime.tags.layers import LayerTags
from kagpy.runtime.tags.message import MessageTags
from kagpy.runtime.tags.motion import MotionTags
from kagpy.runtime.tags.options import OptionTags
from kagpy.runtime.tags.plugins import PluginTags
from kagpy.runtime.tags.tones import ToneTags
from kagpy.runtime.tags.video import VideoTags
from kagpy.runtime.world import World
from kagpy.story.model import Json

GROUPS = (
    MessageTags, OptionTags, LayerTags, MotionTags, CharacterTags, AudioTags, VideoTags,
    PluginTags, FlowTags, ToneTags,
)  # fmt: skip


def built_in_handlers(world: World) -> dict[str, Callable[[Json], bool | None]]:
    """A group's only underscore methods are its handlers."""
    return {
        name[1:]: getattr(group, name)
        for group in (kind(world) for kind in GROUPS)
        for name in vars(type(group))
        if name.startswith("_") and not name.startswith("__")
    }
