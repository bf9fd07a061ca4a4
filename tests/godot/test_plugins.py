"""Tag plugins: their lifecycle, their saved state, and their faults."""

import subprocess

from tests.godot.staging import ARGUMENTS, prepare, sights_in, watch

BASE = "res://addons/kagpy/view/tag_plugin.gd"
COUNTER = """
func note(words): Engine.get_main_loop().set_meta("notes", notes() + [words])
func notes(): return Engine.get_main_loop().get_meta("notes", [])
func create(state):
	state.seconds = state.get("seconds", 0.0)
	note("create %s at %.1f" % [attrs["label"], state["seconds"]])
func render(state, delta): state["seconds"] += delta * number("rate", 1)
func dispose(_state): note("dispose " + attrs["label"])
"""


def plugin(name, body="", version=1, declared=None):
    head = f'extends "{BASE}"\nconst ID = "test:{declared or name}"\n'
    return {f"kagpy_plugins/test/{name}.gd": f"{head}const API_VERSION = {version}\n{body}\n"}


def seconds(sight):
    return {key: round(record["state"]["seconds"], 2) for key, record in sight["screen"].items()}


def test_each_instance_has_its_lifecycle_and_its_saved_state(godot, tmp_path):
    script = """[start_plugin id=test:counter name=a label=A]
[start_plugin id=test:counter name=b label=B rate=2][l]
[start_plugin id=test:counter name=a rate=3][stop_plugin name=b][l][stop_plugin][p]"""
    steps = ["watch", 200], "keep", "click", ["watch", 200], "restore", "click"
    both, _, _, one, loaded, ended = watch(
        tmp_path, script, *steps, game_files=plugin("counter", COUNTER)
    )
    assert seconds(both) == seconds(loaded) == {"plugin/a": 0.2, "plugin/b": 0.4}
    assert seconds(one) == {"plugin/a": 0.8}
    assert ended["notes"] == [
        *("create A at 0.0", "create B at 0.0", "dispose B", "dispose A"),
        *("create A at 0.2", "create B at 0.4", "dispose A", "dispose B"),
    ]
    assert ended["faults"] == ended["plugins"] == []


def test_a_plugin_that_faults_is_disabled_once_and_the_game_goes_on(godot, tmp_path):
    files = (
        plugin("crash", "func render(state, _delta): state['none'].grow()")
        | plugin("quits", "func create(_state): fail('no sky')")
        | plugin("hoards", "func create(state): state['node'] = self")
        | plugin("future", version=2)
        | plugin("misnamed", declared="other")
        | plugin("garbled", "func (")
        | {"kagpy_plugins/test/alien.gd": 'const ID = "test:alien"\nconst API_VERSION = 1'}
    )
    reasons = {
        "crash": "test/crash.gd:4",
        "quits": "no sky",
        "hoards": "a save cannot",
        "future": "API_VERSION is 2",
        "misnamed": "its ID is test:other",
        "garbled": "has an error",
        "alien": "does not extend",
        "absent": "test/absent.gd is missing",
    }
    starts = "".join(f"[start_plugin id=test:{name}]" for name in reasons)
    script = f"[start_plugin id=../x:y][start_plugin id=kagpy:snow]{starts}A[p]{starts}B[p]"
    game = prepare(tmp_path, script, [["watch", 60], "click"], game_files=files)
    # Godot logs the scripts' errors too, which the usual runner takes for a failure.
    command = [godot, "--headless", "--path", game, *ARGUMENTS]
    home = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin"}
    run = subprocess.run(command, capture_output=True, text=True, timeout=60, env=home)
    last = sights_in(run.stdout)[-1]
    assert (last["text"], last["plugins"]) == ("B", ["plugin/kagpy:snow"])
    bad_id, *faults = last["faults"]
    assert bad_id == "bad-value" and len(faults) == len(reasons)
    for name, reason in reasons.items():
        assert any(f"`test:{name}` is disabled" in f and reason in f for f in faults), faults
    assert run.stderr.count("test/crash.gd:4)") <= 2
