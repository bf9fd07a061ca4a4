"""A short run of each fuzzer, and each kind of damage that a longer one has found."""

import subprocess
import sys
from pathlib import Path

import orjson
import pytest

from kagpy import KagpyError, compile_project, export_project, read_story, write_story
from kagpy.godot.tracing import trace_in_godot
from kagpy.importers import import_story
from kagpy.runtime import save_file
from kagpy.runtime.trace import TraceOptions, run_trace
from tests.checkout import ROOT
from tests.compiler.projects import ASSETS, compile_files, write_files
from tests.godot.projects import build, captions, drive, picture
from tests.godot.typefaces import typeface
from tests.limits import fuzz
from tests.manual import example

SCRIPT = """[chara_new name=ann storage=ann][chara_show name=ann time=0][position left=3]
One[p][wait time=5][emb exp="f.a + 1"][chara_mod name=ann storage=bob][p]"""


@pytest.fixture(scope="module")
def story():
    return compile_files(ASSETS | {"first.ks": SCRIPT}).story


@pytest.mark.parametrize("reader", fuzz.IN_PYTHON, ids=lambda reader: reader.__name__)
def test_a_reader_survives_damage(reader):
    for seed in range(8):
        fuzz.attempt(reader, seed)


def test_the_manual_starts_the_fuzzer():
    arguments = example("fuzz").partition("#")[0].replace("600", "0").split()[1:]
    output = subprocess.check_output([sys.executable, *arguments], cwd=ROOT, text=True)
    assert output.endswith("1 attempts, 0 failed\n")


@pytest.mark.parametrize(
    "text",
    [
        "width = " + "9" * 5000,
        "speaker.pattern = '(a{1," + "9" * 5000 + "})'",
        "speaker.pattern = '" + "(" * 5000 + ")" * 5000 + "'",
        "speaker.pattern = '((a{1000}){1000}){1000}'",
    ],
    ids=lambda text: text[:24],
)
def test_a_monstrous_setting_is_refused(text):
    with pytest.raises(KagpyError, match=r"kagpy\.toml"):
        compile_files({"first.ks": "", "kagpy.toml": text})


def test_a_monstrous_name_of_a_passage_is_refused(tmp_path):
    write_files(tmp_path, {"a.twee": f":: {'a' * 30_000}\nHi."})
    with pytest.raises(KagpyError, match=r"a\.twee:1: this name has more than"):
        import_story([tmp_path / "a.twee"], tmp_path / "out")


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: bytes(len(data))],
    ids=["emptied", "cut", "blanked"],
)
def test_a_damaged_cache_changes_no_export(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("KAGPY_CACHE", str(tmp_path / "cache"))
    files = {"first.ks": "[bg storage=a]Hi.[p]", "bgimage/a.gif": picture(kind="gif")}
    write_files(tmp_path / "project", files)

    def exported(game):
        export_project(compile_project(tmp_path / "project", cache=True), game)
        return [
            (game / "story" / n).read_bytes() for n in ("story.json", "assets/bgimage/a.gif.png")
        ]

    first = exported(tmp_path / "first")
    for path in filter(Path.is_file, (tmp_path / "cache").rglob("*")):
        path.write_bytes(damage(path.read_bytes()))
    assert exported(tmp_path / "second") == first


def test_a_font_with_a_garbled_tag_is_named(tmp_path):
    font = typeface("Plain", "港").replace(b"post", b"\xffost", 1)
    [note] = build(tmp_path, "Hi[p]", files={"fonts/a.ttf": font}).notes
    assert note == "fonts/a.ttf is not a font, or is damaged."


def test_a_button_makes_no_sound_as_the_player_is_freed(godot, tmp_path):
    build(tmp_path, "[glink text=Go target=*a x=0 y=0 leavese=bell.wav][s]\n*a")
    assert captions(drive(tmp_path / "game", ["click", 9, 9, 3])[0]) == ["Go"]


def edited(story, old, new):
    data = write_story(story)
    assert old in data
    return data.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"text":"One"', b'"text":1'), (b'"category"', b'"kategory"'), (b'"segments"', b'"x"')],
)
def test_a_story_of_the_wrong_shape_is_refused(story, old, new):
    with pytest.raises(KagpyError, match="missing or of the wrong type"):
        read_story(edited(story, old, new))


def test_a_choice_with_the_id_of_another_node_still_plays():
    story = compile_files("Hi[p][link target=*a]Go[endlink][s]\n*a").story
    document = orjson.loads(write_story(story))
    nodes = {node["kind"]: node for node in document["execution"]["nodes"].values()}
    nodes["choice"]["id"] = nodes["dialogue"]["id"]
    trace = run_trace(read_story(orjson.dumps(document)), TraceOptions(then="first", limit=3))
    assert '"chosen":1' in trace.output


def test_a_text_command_with_no_text_is_refused(story):
    with pytest.raises(KagpyError, match="the field 'text' is missing"):
        read_story(edited(story, b'"key":"wait"', b'"key":"text"'))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"value":5', b'"value":"x"'),
        (b',"f","a"]', b"]"),
        (b'["var","f","a"]', b'["real","00"]'),
    ],
)
def test_a_wrong_attribute_or_operand_ends_the_story_with_a_message(story, old, new):
    assert (
        "has met damaged data"
        in run_trace(read_story(edited(story, old, new)), TraceOptions()).output
    )


def test_a_saved_part_that_a_character_lacks_is_not_worn_in_either_runtime(godot, story):
    saved = save_file.unpack("save", run_trace(story, TraceOptions(limit=1, saves=True)).save)
    saved["stage"]["characters"]["ann"]["parts"] = {"hat": {"id": "gone", "choices": {}}}
    run = story, TraceOptions(load=save_file.pack("save", saved))
    [trace] = trace_in_godot([run])
    assert (trace, trace.status, "chara_mod" in trace.output) == (run_trace(*run), 0, True)


def test_a_saved_character_with_no_name_is_left_alone_in_both_runtimes(godot, story):
    saved = save_file.unpack("save", run_trace(story, TraceOptions(limit=1, saves=True)).save)
    del saved["stage"]["layers"]["fore/0"]["items"][0]["name"]
    run = story, TraceOptions(load=save_file.pack("save", saved))
    [trace] = trace_in_godot([run])
    assert (trace, trace.status) == (run_trace(*run), 0)


def test_a_save_whose_stage_has_the_wrong_types_is_refused_in_both_runtimes(godot, story):
    body = run_trace(story, TraceOptions(limit=1, saves=True)).save.partition(b"\n")[2]
    saves = [orjson.loads(body) for _ in range(5)]
    saves[0]["stage"]["layers"]["fore/message0"]["font"] = None
    saves[1]["stage"]["layers"]["fore/0"]["items"][0]["name"] = 1
    saves[2]["stage"]["layers"]["fore/0"]["items"][0]["storage"] = {}
    saves[3]["stage"]["characters"]["ann"]["faces"]["sad"] = []
    saves[4]["stage"]["screen"]["plugin/snow"] = {"attrs": []}
    runs = [(story, TraceOptions(load=save_file.pack("save", save))) for save in saves]
    traces = [run_trace(*run) for run in runs]
    assert all("it is damaged" in trace.output for trace in traces)
    assert trace_in_godot(runs) == traces
