"""Rollback, checkpoints and the execution history."""

import pytest

START, BACK = "session.start", "?session.rollback"
COUNTING = "".join(f'[eval exp="f.n={n}"]Line {n}[p]\n' for n in range(1, 9))


def value(name):
    return "?session.variable", name


def test_it_undoes_variables_stage_and_chance_but_not_sf(play):
    script = """[eval exp="f.a=[1,2], f.b=f.a, f.d={x:1,y:2}, sf.seen=[]"]One[p]
[eval exp="f.a.push(3), delete f.d.x, f.new=1, sf.seen.push(1), sf.n=5"]
[bg storage=room time=0][playbgm storage=theme][emb exp="Math.random()"][p]"""
    names = ["f.b", "f.d", "f.new", "sf.seen", "sf.n"]
    stage = ["?session.stage.layers", "?session.stage.audio"]
    first, *found, again = play(
        script, START, "click", "?text", BACK, "?text", *map(value, names), *stage, "click", "?text"
    )
    assert found == [True, "One", [1, 2], {"x": 1, "y": 2}, None, [1], 5, {}, {}]
    assert list(found[3]) == ["x", "y"]
    assert again == first


def test_it_crosses_jumps_calls_and_choices(play):
    script = """[link target=*a]A[endlink][link target=*b]B[endlink][s]
*a
[cm][call target=*sub]After[p]
*b
[cm]Took B[p][s]
*sub
Inside[p][return]"""
    steps = START, ("session.choose", 0), "click", BACK, "?text", "click", "?text", (BACK, 2)
    found = play(script, *steps, "?state", ("session.choose", 1), "?text")
    assert found == [True, "Inside", "After", True, "choice_wait", "Took B"]


def test_it_stops_at_the_first_line_and_at_the_end(play):
    steps = START, BACK, "click", (BACK, 2), (BACK, 0), "?session.can_step_back", "click", BACK
    assert play("A[p]B[p]", *steps, "?state") == [False, False, False, True, False, "end"]


def test_during_a_timed_wait_it_returns_to_the_last_line(play):
    steps = START, "click", "?state", "?session.step_back", "?text"
    assert play("A[p][wait time=500]B[p]", *steps) == ["time_wait", True, "A"]


def test_it_is_bounded_in_lines(play):
    steps = ("session.history.max_lines", 3), START, *["click"] * 6
    found = play(COUNTING, *steps, "?session.previous_dialogue_steps", (BACK, 2), value("f.n"))
    assert found == [2, True, 5]


def test_it_is_bounded_in_bytes(play):
    script = """*top\n[eval exp="f.s='x'.repeat(200000)"]Line[p][jump target=*top]"""
    [steps] = play(script, START, *["click"] * 10, "?session.previous_dialogue_steps")
    assert 0 < steps < 4


@pytest.mark.parametrize(
    ("rule", "can_go_back", "asked"), [("replay", True, 2), ("once", True, 1), (None, False, 1)]
)
def test_a_game_command_is_replayed_answered_once_or_a_barrier(play, rule, can_go_back, asked):
    command = {"outcomes": ["won", "lost"], "results": {"lost": {"score": "integer"}}}
    command |= {"rollback": rule} if rule else {}
    answer = "session.resolve", "lost", {"score": 3}
    steps = START, "click", answer, BACK, "click", answer, value("f.score"), "?heard"
    script = "A[p][fight score=f.score]B[p]C[p]"
    went_back, score, heard = play(script, *steps, commands={"fight": command})
    assert (went_back, score, heard.count("fight")) == (can_go_back, 3, asked)


def test_a_checkpoint_outlives_the_rollback_limit_but_not_a_later_start(play):
    steps = ("session.history.max_lines", 2), START, "click", ("?session.create_checkpoint", "two")
    restore = "?session.restore_checkpoint", "two#3"
    after = "?text", value("f.n"), "?session.backlog.size", "click", restore, START, restore
    found = play(COUNTING, *steps, *["click"] * 5, restore, *after)
    assert found == ["two#3", True, "Line 2", 2, 2, True, False]


def test_the_execution_history_lists_the_newest_nodes(play):
    history = "?session.get_execution_history"
    steps = START, "click", history, (history, 1), "session.clear_execution_history", history
    everything, last, cleared = play(COUNTING, *steps)
    assert [(n["kind"], n["line"]) for n in everything] == [
        ("action", 1), ("dialogue", 1), ("action", 2), ("dialogue", 2),
    ]  # fmt: skip
    assert (last, cleared) == (everything[-1:], [])


def test_the_execution_history_is_bounded(play):
    script = '*top\n[eval exp="f.n++"][jump target=*top cond="f.n<400"]Done[p]'
    [nodes] = play(script, START, "?session.get_execution_history")
    assert (len(nodes), nodes[-1]["kind"]) == (512, "dialogue")


def test_a_variable_that_the_game_sets_is_copied_and_rolls_back(play):
    steps = START, ("session.set_variable", "f.bag", {"keys": [1]}), "click", value("f.bag"), BACK
    assert play(COUNTING, *steps, value("f.bag")) == [{"keys": [1]}, True, None]
