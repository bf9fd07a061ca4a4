"""What a frame costs while text types and a transition runs."""

from pathlib import Path

from kagpy.errors import KagpyError
from tests.benchmarks import timing
from tests.godot.projects import SAMPLES, export, write_files

_DRIVER = Path(__file__).with_name("frames.gd")
_FRAMES = 1200
_CAST = """[chara_new name=Hana storage=hana][chara_show name=Hana time=0]
[chara_new name=Mira storage=mira][chara_show name=Mira time=0][deffont edge=true][resetfont]
[chara_config talk_focus=brightness]"""
# Each line fills most of the window, and its transition outlasts its typing.
_LINE = """[backlay][image storage={} page=back][trans rule=swirl time=6000]
#{}
On the night of the first snow, the whole village walks down to the lake, and the youngest of
them all lets [ruby text=はつ]初[ruby text=ゆき]雪 carry one paper lantern over the pines.[p]"""


def frame_script_time(folder):
    """The mean seconds of a frame of the whole player, with its menus, and with no screen.

    The engine's own work is in it too, so the scripts take no more than this.
    """
    showcase = SAMPLES / "showcase"
    art = showcase.glob("*image/*")
    files = {path.relative_to(showcase).as_posix(): path.read_bytes() for path in art}
    lines = [_LINE.format("lake", "Hana"), _LINE.format("village", "Mira")]
    script = "\n".join([_CAST, "*again", *lines, "[jump target=*again]"])
    write_files(folder / "source", files | {"first.ks": script, "kagpy.toml": ""})
    export(folder / "source", folder / "game")
    arguments = "--fixed-fps", 60, "--quit-after", _FRAMES * 2, "-s", _DRIVER, "--", _FRAMES
    figures = timing.godot(folder / "game", *arguments).figures
    if figures["busy"] < _FRAMES * 0.95:
        raise KagpyError(f"text typed under a transition in only {figures['busy']} frames")
    return figures["seconds"] / _FRAMES
