"""`kagpy test`, and the recording of playthroughs."""

import pytest

from kagpy.compiler import compile_project
from kagpy.errors import KagpyError
from kagpy.routes.playthroughs.recording import save_playthrough
from kagpy.routes.route import Route
from tests.compiler.projects import write_files
from tests.routes.stories import kagpy

SCRIPT = """\
[eval exp="f.coins = 10, f.luck = intrandom(1, 1000)"][input name=f.name]
#Mira
Welcome, [emb exp="f.name"].[p]
[link target=*buy exp="f.coins -= 5"]Buy the warehouse key[endlink]
[link target=*leave]Leave[endlink]
[s]
*buy
[cm]It is yours.[p]
[eval exp="f.coins -= 1"]
*leave
[cm]Goodbye.[p][s]
"""
PLAY = """\
; The short way
type Ann
see Mira: Welcome, Ann
expect f.coins = 10
offered Leave
not-offered Steal it
pick Buy the warehouse key
expect f.coins = 5
see It is yours.
never Thief
end
expect f.coins = 4
expect f.name = "Ann"
expect f.unset = null
"""


def run(folder, script=SCRIPT, play=PLAY, *arguments):
    return kagpy(folder, {"first.ks": script, "playthroughs/a.play": play}, "test", *arguments)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("#Mira", "Gulls cry.[p]\n#Mira"),
        ("[link target=*buy", "[link target=*leave]Wait[endlink][link target=*buy"),
        ("*buy", "*purchase"),
        ("Buy the warehouse key", "Buy the Warehouse Key!"),
        ("Buy the warehouse key", "Buy the warehuose key"),
        ("It is yours.", "It is\n[font bold=true]yours.[resetfont] Keep it dry."),
    ],
)
def test_a_playthrough_survives_a_harmless_edit(tmp_path, old, new):
    result = run(tmp_path, SCRIPT.replace(old, new))
    assert (result.exit_code, result.stdout.split("\n")[-2]) == (0, "1 passed, 0 failed")
    assert ("now reads" in result.stdout) == old.startswith("Buy")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("-= 5", "-= 6", "a.play:8: f.coins is 4, not 5\n    at first.ks:8"),
        ("-= 1", "-= 2", "a.play:12: f.coins is 3, not 4"),
        ("It is yours", "It is mine", 'not shown\n    first.ks:8 shows "Mira: It is mine."'),
        ("#Mira", "#Tom", 'a.play:3: "Mira: Welcome, Ann" is not shown'),
        ("Buy the", "Sell the", 'first.ks:4 offers "Sell the warehouse key", "Leave"'),
        ("]Leave", "]Go", 'a.play:5: "Leave" is not offered'),
        ("[s]\n*buy", "[link target=*buy]Steal it[endlink][s]\n*buy", '"Steal it" is offered'),
        ("[s]\n*buy", "[link target=*buy]Buy the warehouse key[endlink][s]\n*buy", "fits several"),
        ("Goodbye.", "Thief!", 'a.play:10: "Thief" is shown\n    first.ks:11'),
        ("[p][s]", "[link target=*buy]More[endlink][s]", "a.play:11: the story does not end"),
        ("[p][s]", "[p][jump target=*leave]", "seems to repeat for ever at first.ks:11"),
        ("[cm]It", "[nonsense]It", "met a problem\n    first.ks:8: [unknown-tag]"),
    ],
)
def test_a_failure_says_what_differs_and_where(tmp_path, old, new, message):
    result = run(tmp_path, SCRIPT.replace(old, new))
    assert result.exit_code == 1
    assert message in result.stdout


def test_another_number_is_another_option(tmp_path):
    script = "[link target=*a]Pay the ferryman 60 coins[endlink][s]\n*a\n[s]"
    assert run(tmp_path, script, "pick Pay the ferryman 50 coins").exit_code == 1


def test_true_is_not_1(tmp_path):
    assert run(tmp_path, '[eval exp="f.x = [1]"][s]', "expect f.x = [true]").exit_code == 1


def test_it_can_start_at_a_label_and_allow_a_problem(tmp_path):
    play = "start first.ks*leave\nallow unknown-tag\nnever Welcome\nend"
    assert run(tmp_path, SCRIPT.replace("Goodbye", "[nonsense]"), play).exit_code == 0


@pytest.mark.parametrize(
    ("play", "message"),
    [
        ("see a\npik b", "a.play:2: there is no step `pik`"),
        ("pick", "a.play:1: `pick` needs something"),
        ('see ""', "a.play:1: `see` needs some words"),
        ("seed x", "a.play:1: `seed` takes a whole number"),
        ("expect coins", "a.play:1: write it as"),
        ("expect f.name = Ann", "a.play:1: the value must be JSON"),
        ("start *nowhere\nend", "a.play: there is no label"),
        ("; nothing", "it would test nothing"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, play, message):
    result = run(tmp_path, play=play)
    assert result.exit_code == 1
    assert message in result.stderr


def test_having_no_playthrough_is_no_pass(tmp_path):
    assert kagpy(tmp_path, SCRIPT, "test").exit_code == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp932"])
def test_the_file_is_read_however_it_was_saved(tmp_path, encoding):
    line = "今日はいい天気ですね。港まで散歩しましょう。"
    play = f"see {line}\r\nEND\r\n".encode(encoding)
    files = {"first.ks": f"{line}[p][s]", "Playthroughs/A.PLAY": play}
    assert kagpy(tmp_path, files, "test").exit_code == 0


def test_godot_gives_the_same_verdicts(tmp_path, godot):
    write_files(tmp_path, {"playthroughs/b.play": PLAY.replace("= 5", "= 6")})
    result = run(tmp_path, SCRIPT, PLAY, "--engine", "godot")
    assert result.stdout == run(tmp_path).stdout
    assert "1 passed, 1 failed" in result.stdout


def record(folder, route, script=SCRIPT):
    write_files(folder, {"first.ks": script})
    return save_playthrough(compile_project(folder), route)


def test_a_recording_reads_well(tmp_path):
    assert record(tmp_path, Route((1,), 9, ("Ann",))).read_text().split("\n") == [
        "seed 9", "type Ann", "pick Buy the warehouse key", "see Mira: It is yours.",
        "see Mira: Goodbye.", "end", "expect f.coins = 4", "expect f.luck = 199",
        'expect f.name = "Ann"', "",
    ]  # fmt: skip


def test_a_recording_passes_wherever_it_was_stopped_and_overwrites_none(tmp_path):
    for stops in range(1, 7):
        record(tmp_path, Route((1,), 9, (" #Ann",), stops))
    # Two of the six stops give the same steps, which are kept once.
    assert "5 passed, 0 failed" in kagpy(tmp_path, {}, "test").stdout


def test_awkward_captions_and_lines_are_recorded(tmp_path):
    captions = ["Same", "Same", "#1", '"Hi," she said', '"Hi"', ""]
    script = "".join(f"[link target=*a]{caption}[endlink]" for caption in captions)
    for pick in range(1, len(captions) + 1):
        record(tmp_path, Route((pick,)), script + '[s]\n*a\n[cm]"Yes"[p][nonsense][s]')
    assert "6 passed, 0 failed" in kagpy(tmp_path, {}, "test").stdout


def test_routes_records_a_playthrough_for_each_ending(tmp_path):
    kagpy(tmp_path, SCRIPT.replace("yours.[p]", "yours.[p][s]"), "routes", "--record")
    assert "2 passed, 0 failed" in kagpy(tmp_path, {}, "test").stdout


def test_picks_that_do_not_fit_are_not_recorded(tmp_path):
    with pytest.raises(KagpyError, match="do not fit"):
        record(tmp_path, Route((3,)))
