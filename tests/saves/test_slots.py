"""Save slots: the whole world comes back, and bad files do no harm."""

import errno
import json
from pathlib import Path
from unittest.mock import Mock

import pytest

from kagpy.runtime import save_file
from tests.saves.test_rollback import COUNTING, START, value

SAVE, LOAD, WHY = ("?slots.save_game", 1), ("?slots.load_game", 1), "?slots.last_error"


def test_every_kind_of_value_comes_back_and_what_was_shared_still_is(play):
    script = r"""[iscript]
f.a = [0.1 + 0.2, 1e300, -0.0, NaN, Infinity, 9007199254740991, null, undefined, true, "\v\1\\v😀"];
f.b = f.a; f.self = {}; f.self.me = f.self; f.scope = tf; tf.t = 1;
[endscript]
Saved[p]
[eval exp="f.a.push('x'), f.self.me.n=2, f.scope.t++"]
[emb exp="[f.b.join('|'), 1/f.b[2], f.b[6]===null, f.self.n, tf.t, Math.random()].join(' ')"][p]"""
    saved, expected = play(script, START, SAVE, "click", "?text", dialect="tyrano")
    assert play(script, LOAD, "click", "?text", dialect="tyrano") == [saved, expected]
    assert expected.startswith("0.30000000000000004|1e+300|0|NaN|Infinity|9007199254740991|||true")
    assert "|x -Infinity true 2 2 0." in expected


def test_control_characters_in_the_window_survive(play):
    script = """[emb exp="String.fromCharCode(11, 1, 92, 118, 127)"][p]"""
    assert play(script, START, SAVE, LOAD, "?text") == [True, True, "\v\x01\\v\x7f"]


def test_a_pending_command_is_pending_again_and_is_not_asked_twice(play):
    commands = {"give": {"inputs": {"item": "string"}, "outcomes": ["ok", "no"]}}
    script = "[give item=key]Done[p]"
    play(script, START, SAVE, commands=commands)
    steps = LOAD, "?session.request.arguments", "?heard", ("session.resolve", "no"), "?text"
    assert play(script, *steps, commands=commands) == [True, {"item": "key"}, [], "Done"]


def test_a_timed_wait_keeps_what_was_left_of_it(play):
    script = "[wait time=1000]After[p]"
    play(script, START, ("session.update", 0.75), SAVE)
    steps = LOAD, ("session.update", 0.2), "?state", ("session.update", 0.1), "?text"
    assert play(script, *steps) == [True, "time_wait", "After"]


def test_the_lines_before_a_save_stay_read_if_the_game_is_killed(play):
    script = "A[p]B[p]C[p]D[p]"
    play(script, START, "click", "click", SAVE)
    assert play(script, "?session.read.size") == [3]


def test_sf_is_shared_by_all_slots_and_a_load_leaves_it_alone(play):
    script = 'A[p][eval exp="sf.endings=[1]"]B[p]'
    play(script, START, SAVE, "click", ("slots.save_game", 2))
    assert play(script, LOAD, "?text", value("sf.endings")) == [True, "A", [1]]


def test_slots_are_listed_and_deleted(play):
    listed, delete = "?slots.get_all_save_info", ("?slots.delete_save", 1)
    steps = START, SAVE, "click", SAVE, listed, delete, listed, delete, WHY, LOAD, WHY
    _, _, before, deleted, after, *failures = play("#Aki\n" + COUNTING, *steps)
    assert [info["slot"] for info in before if info["exists"]] == [1]
    assert (len(before), before[1]["speaker"], before[1]["text"]) == (20, "Aki", "Line 2")
    assert before[1]["save_time"] > 1.7e9 and before[1]["has_backup"]
    assert deleted and not any(info["exists"] or info["has_backup"] for info in after)
    assert failures == [
        False, "slot 1 cannot be deleted: it is empty",
        False, "slot 1 cannot be loaded: it is empty",
    ]  # fmt: skip


def test_autosave_comes_at_choices_and_after_some_lines(play):
    script = "A[p][link target=*a]Go[endlink][s]\n*a\n[cm]" + COUNTING
    info = "?slots.get_save_info", "auto"
    steps = ("slots.autosave_every", 3), START, info, "click", info, ("session.choose", 0)
    found = play(script, *steps, "click", info, "click", info)
    assert [info.get("text") for info in found] == [None, "Go", "Go", "Line 3"]


def test_no_slot_name_leaves_the_folder(play):
    names = ["../x", "/tmp/x", "a/b", "a\\b", "..", "", "A", "x\n", 20, -1]
    calls = ("save_game", "load_game", "delete_save")
    found = play(COUNTING, START, *[(f"?slots.{call}", name) for name in names for call in calls])
    assert not any(found)
    assert list(play.folder.parent.rglob("*")) == []


def test_there_is_nothing_to_save_before_the_start_or_after_the_end(play):
    found = play("A[p]", SAVE, START, "click", SAVE, WHY)
    assert found == [
        False, False, "slot 1 cannot be saved: the story can be saved only while it waits",
    ]  # fmt: skip


def repacked(change):
    def damage(data):
        content = json.loads(data.partition(b"\n")[2])
        change(content)
        return save_file.pack(save_file.SAVE, content)

    return damage


DAMAGES = [
    (lambda data: data[:-40], "it is cut short"),
    (lambda data: data[:20], "it is cut short"),
    (lambda data: b"", "it is not a kagpy save file"),
    (lambda data: b"\x89PNG\r\n\0\xff" * 40, "it is not a kagpy save file"),
    (lambda data: b'Object(Node,"script":Resource("x.gd"))', "it is not a kagpy save file"),
    (lambda data: data.replace(b"Line 1", b"Line 9"), "it was altered or damaged"),
    (lambda data: data.replace(b"save 1 ", b"save 2 "), "a newer kagpy wrote it (format 2"),
    (repacked(lambda c: c.pop("stage")), "it is damaged"),
    (repacked(lambda c: c["scopes"]["f"].update(n=["ref", 5])), "it is damaged"),
    (repacked(lambda c: c["scopes"]["f"].update(n=["real", "zz"])), "it is damaged"),
    (repacked(lambda c: c["scopes"]["f"].update(n=1.5)), "it is damaged"),
    (repacked(lambda c: c.update(heap=[["dict", 1, 2]])), "it is damaged"),
    (repacked(lambda c: c["stage"]["config"].update(tones=[{"name": 1}])), "it is damaged"),
    (repacked(lambda c: c.update(state="exec")), "no longer has the place"),
]


def test_a_bad_save_is_refused_and_harms_nothing(play):
    play(COUNTING, START, SAVE)
    good = (play.folder / "slot-1.kagpy").read_bytes()
    for slot, (damage, _) in enumerate(DAMAGES, 2):
        (play.folder / f"slot-{slot}.kagpy").write_bytes(damage(good))
    loads = [s for slot in range(len(DAMAGES)) for s in (("slots.load_game", slot + 2), WHY)]
    after = "?text", value("f.n"), "?session.can_rollback", LOAD
    found = play(COUNTING, START, "click", *loads, *after)
    for message, (_, reason) in zip(found, DAMAGES, strict=False):
        assert reason in message
    assert found[len(DAMAGES) :] == ["Line 2", 2, True, True]


def test_the_backup_is_the_last_good_save(play):
    play(COUNTING, START, SAVE, "click", SAVE)
    slot = play.folder / "slot-1.kagpy"
    slot.write_bytes(slot.read_bytes()[:-1])
    steps = START, "click", "click", SAVE, (*LOAD, True), "?text"
    assert play(COUNTING, *steps) == [True, True, "Line 1"]
    slot.unlink()
    assert play(COUNTING, LOAD, "?text") == [True, "Line 1"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_leaves_the_previous_save_whole(play, monkeypatch):
    play(COUNTING, START, SAVE)
    (play.folder / "slot-1.kagpy.new").symlink_to("/dev/full")
    # Python writes through no link, so its disk is filled in another way.
    monkeypatch.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    saved, why, *rest = play(COUNTING, START, "click", SAVE, WHY, LOAD, "?text")
    assert (saved, rest) == (False, [True, "Line 1"])
    assert why.startswith("slot 1 cannot be saved: ")


def test_damaged_system_data_gives_way_to_its_backup_and_newer_data_is_kept(play):
    script = '[eval exp="sf.n++"]A[p]'
    for _ in range(2):
        play(script, START, "slots.save_system")
    path = play.folder / "system.kagpy"
    whole = path.read_bytes()
    path.write_bytes(whole[:-3])
    assert play(script, value("sf.n")) == [1]
    newer = whole.replace(b"system 1 ", b"system 2 ")
    path.write_bytes(newer)
    assert play(script, START, "?slots.save_system") == [False]
    assert path.read_bytes() == newer
