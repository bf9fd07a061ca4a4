"""A small story that names each kind of thing in many ways."""

from kagpy import compile_project
from kagpy.runtime.trace import TraceOptions, run_trace

STORY = {
    "kagpy.toml": """\
title = "Quay" # *quay stays in a remark
start = "first.ks*quay"
preload = [
    'macros.ks',
]

[commands.pick_lock]
outcomes = ["opened", "jammed"]
results = { opened = { seconds = "integer" } }
""",
    "scenario/macros.ks": """\
; Leads on, and charges for it.
[macro name=go]
    [eval exp="f.coins -= 1" cond=%toll|false]
    [jump storage=%file|first.ks target=%to]
[endmacro]
[macro name=enter][chara_show * time=0][endmacro]
[return]
""",
    "scenario/first.ks": """\
*quay|The quay
[chara_new name=ann jname=Ann storage=ann][chara_face name=ann face=sad storage=ann]
[eval exp="f.coins = 3, sf.visits = 7"][enter name=ann]
#ann:sad
港の😀 *inn, f.coins and ann are only words here.[p][call storage=inn target=*rest]
[link target=*inn]Inn[endlink][r]
[link target="*end" cond="f['coins'] > 0"]Leave[endlink][s]
*inn
😀 Off we go.[p][GO file="Inn.ks" to=*inn toll=true]
*end
@go to=*last
*last
[emb exp=f.coins] coins, [emb exp=sf.visits] visits.[p][chara_hide name=ann time=0]
""",
    "scenario/inn.ks": """\
*inn
[iscript]
// f.coins
f.spent = `${f.coins}`;
[endscript]
[pick_lock jammed=first.ks*end seconds=f.time]
[jump storage=first.ks target=*end]
*rest
A rest.[p][return]
""",
    "playthroughs/leave.play": "start first.ks*quay\npick Leave\nexpect f.coins = 3\nend\n",
    "fgimage/ann.png": "",
    "bgimage/old pier.png": "",
    "bgm/theme.ogg": "",
}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def trace(folder, **options):
    return run_trace(compile_project(folder).story, TraceOptions(**options)).output


def ids_of(folder):
    scripts = compile_project(folder).ids.scripts.values()
    return {unit.id: (unit.sort, unit.line) for units in scripts for unit in units if unit.id}
