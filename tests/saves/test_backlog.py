"""The backlog, read marks, auto mode and skipping."""

from tests.saves.test_rollback import COUNTING, START

ENTRIES = "?session.backlog.entries"
STORY = """[eval exp="f.coins=5"]
#Mira
You have [emb exp="f.coins"] coins.[p]
#
[link target=*a]Buy[endlink][link target=*a]Leave[endlink][s]
*a
[cm]Bye.[p]"""


def test_an_entry_says_who_said_what_where_with_ids_and_values(play):
    steps = START, "click", ("session.choose", 1), ENTRIES, "?heard"
    [line, choice, last], heard = play(STORY, *steps)
    assert {key: line[key] for key in ("kind", "speaker", "text", "values", "file", "line")} == {
        "kind": "dialogue", "speaker": "Mira", "text": "You have 5 coins.", "values": ["5"],
        "file": "first.ks", "line": 3,
    }  # fmt: skip
    assert (choice["kind"], choice["options"], choice["chosen"]) == ("choice", ["Buy", "Leave"], 1)
    ids = [line["id"], choice["id"], *choice["option_ids"], last["id"]]
    assert len(set(ids) - {""}) == 5
    assert heard == [line, choice | {"chosen": None}, last]


def test_jumping_back_drops_what_came_after(play):
    steps = START, "click", ("session.choose", 1), ("?jump_back", 1), "?state", ENTRIES
    jumped, state, entries = play(STORY, *steps)
    assert (jumped, state) == (True, "choice_wait")
    assert [entry["chosen"] for entry in entries] == [None, None]


def test_an_entry_past_the_rollback_limit_cannot_be_jumped_to(play):
    steps = ("session.history.max_lines", 2), START, *["click"] * 4, ("?jump_back", 0), "?text"
    assert play(COUNTING, *steps) == [False, "Line 5"]


def test_the_limit_trims_unless_the_policy_is_keep(play):
    steps = ("session.backlog.limit", 2), START, *["click"] * 3, ENTRIES
    keep = ("session.backlog.policy", "keep"), "click", "click", (ENTRIES, 1)
    trimmed, kept = ([entry["text"][-1] for entry in e] for e in play(COUNTING, *steps, *keep))
    assert (trimmed, kept) == (["3", "4"], ["4", "5", "6"])


def test_skipping_what_was_read_stops_at_a_new_line_even_after_a_restart(play):
    play(COUNTING, START, "click", "click", "slots.save_system")
    frames = [("pace.update", 0.01)] * 6
    found = play(COUNTING, START, ("pace.skip", "read"), *frames, "?text", "?pace.skip")
    assert found == ["Line 4", "off"]


def test_skipping_all_passes_timed_waits_and_stops_at_a_choice(play):
    script = "A[p][wait time=9000 canskip=false]B[p][link target=*a]C[endlink][s]\n*a\nD[p]"
    frames = [("pace.update", 0.01)] * 6
    found = play(script, START, ("pace.skip", "all"), *frames, "?state", "?pace.skip")
    assert found == ["choice_wait", "off"]


def test_auto_waits_for_the_typing_and_then_for_the_reading(play):
    typing, reading = ("pace.update", 5, True), ("pace.update", 0.7)
    steps = START, ("pace.auto", True), typing, typing, reading, "?text", reading, "?text"
    assert play(COUNTING, *steps) == ["Line 1", "Line 2"]


def test_the_space_for_a_line_end_is_no_part_of_an_option(play):
    script = "Well?[l]\n[link target=*a]Again[endlink][s]\n*a\nA[p]"
    text, entries = play(script, START, "click", "?text", ENTRIES)
    assert (text, entries[-1]["options"]) == ("Well? Again", ["Again"])


def test_an_entry_has_the_readings_of_its_own_characters(play):
    script = "[ruby text=ゆき]雪[l]の[ruby text=ふじ length=2]富士山[p]"
    [entries] = play(script, START, "click", ENTRIES)
    assert [entry["ruby"] for entry in entries] == [[[0, 1, "ゆき"]], [[1, 2, "ふじ"]]]
