"""Loading into a story that was edited after the save. tests/ids covers how ids are matched."""

from kagpy.runtime import save_file
from tests.saves.test_rollback import START, value
from tests.saves.test_slots import LOAD, SAVE, WHY

SCENE = '[eval exp="f.n=1"]First[p]\n[call target=*sub]Back[p][s]\n*sub\nInside[p][return]'


def saved_position(play):
    return save_file.unpack("save", (play.folder / "slot-1.kagpy").read_bytes())["position"]


def test_inserted_lines_move_neither_the_place_nor_the_way_back(play):
    play(SCENE, START, "click", SAVE)
    edited = "New[p]\n" + SCENE.replace("[return]", "Added[p][return]")
    steps = LOAD, "?text", "click", "?text", "click", "?text"
    assert play(edited, *steps) == [True, "Inside", "Added", "Back"]


def test_a_lost_line_is_refused_and_the_game_goes_on(play):
    play(SCENE, START, "click", SAVE)
    loaded, why, text = play(SCENE.replace("Inside", "Other"), START, LOAD, WHY, "?text")
    assert (loaded, text) == (False, "First")
    assert why.endswith("no longer has the place where it was made (first.ks:4)")


def test_a_lost_call_is_refused(play):
    play(SCENE, START, "click", SAVE)
    loaded, why = play(SCENE.replace("[call target=*sub]", "[jump target=*sub]"), LOAD, WHY)
    assert not loaded and why.endswith("a call that the save must return from")


def test_a_declared_migration_goes_on_at_its_label_with_the_variables(play):
    play(SCENE, START, "click", SAVE)
    migrations = {saved_position(play): "first.ks*sub"}
    steps = LOAD, "?text", value("f.n"), "click", "?text"
    found = play(SCENE.replace("Inside", "Other"), *steps, migrations=migrations)
    assert found == [True, "Other", 1, "Back"]


def test_another_game_s_save_says_so(play):
    play(SCENE, START, SAVE, title="Other Game")
    assert "it is a save of “Other Game”" in play("Hello[p]", LOAD, WHY)[1]


def test_a_choice_that_gained_an_option_offers_it(play):
    menu = "Ask[p]\n[link target=*a]One[endlink]{}[s]\n*a\n[cm]A[p]\n*b\n[cm]B[p]"
    play(menu.format(""), START, "click", SAVE)
    steps = LOAD, "?text", ("session.choose", 1), "?text"
    assert play(menu.format("[link target=*b]Two[endlink]"), *steps) == [True, "OneTwo", "B"]


def test_a_fixed_button_that_is_gone_is_dropped(play):
    button = "[button graphic=go.png target=*a fix=true]"
    script = "{}A[p]\n*a\nB[p]"
    play(script.format(button), START, SAVE)
    assert play(script.format(""), LOAD, "?session.stage.options") == [True, []]
