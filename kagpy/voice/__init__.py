"""Recordings, which hang on the ids of their lines. See docs/voice.md."""

from typing import TYPE_CHECKING

from kagpy.compiler import Compilation
from kagpy.voice.clips import find_clips, id_in, record_path

if TYPE_CHECKING:
    from kagpy.voice.studio import Studio


def studio_of(compilation: Compilation) -> Studio | None:
    """None if nothing is recorded by line. A port's `voice/` holds sounds that its tags play."""
    files = compilation.project.files
    if not (record_path(files).is_file() or any(id_in(clip.name) for clip in find_clips(files))):
        return None
    from kagpy.voice.studio import Studio

    return Studio(compilation)
