"""Saving, loading and rolling back inside Godot, on a full stage."""

from kagpy import compile_project
from tests.benchmarks import timing
from tests.benchmarks.workload import write_godot_project
from tests.compiler.projects import ASSETS, write_files

FULL_STAGE = "\n".join(
    [
        '[eval exp="f.bag=[]"]',
        *(f"[eval exp=\"f.v{n}={n}, f.bag.push('item {n}')\"]" for n in range(100)),
        "[bg storage=room time=0][playbgm storage=theme][playse storage=bell loop=true]",
        *(f"[image storage=ann layer={n} left={n}]" for n in range(1, 9)),
        *(
            f"[chara_new name=c{n} storage=ann][chara_face name=c{n} face=sad storage=ann_sad]"
            f"[chara_show name=c{n} time=0]"
            for n in range(5)
        ),
        *(f"[button graphic=go.png x={n * 50} y=0 role=save]" for n in range(5)),
        "[call target=*scene][s]",
        "*scene",
        "#c1",
        '[eval exp="f.v1++"][chara_mod name=c1 face=sad time=0]A line of [emb exp="f.v1"].[p]',
        "[jump target=*scene]",
    ]
)


def saving_times(folder):
    """The median seconds of a `save`, a `load` and a `rollback`."""
    write_files(folder / "source", ASSETS | {"first.ks": FULL_STAGE})
    write_godot_project(folder / "godot", compile_project(folder / "source"))
    return timing.godot(folder / "godot", "-s", "saves.gd").figures


def skipping_memory(project):
    """The most MiB in use `early` and `late` in the story: in its first and last tenths."""
    return timing.godot(project, "-s", "saves.gd", "--", "skip").figures
