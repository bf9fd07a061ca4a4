"""What the system, the window and the scene tree may do to a player."""

import pytest

from tests.godot.projects import SAMPLES, captions, run

LINES = "[nowait]" + "".join(f"Line {number}[p]" for number in range(40))
MIRRORED = {"override.cfg": "[internationalization]\nrendering/root_node_layout_direction=2"}
GAME = """extends RefCounted

class View extends Node:
	func show_frame(_frame): pass

func leave(player, events): _notify(player, Node.NOTIFICATION_WM_WINDOW_FOCUS_OUT)
func come_back(player, events): _notify(player, Node.NOTIFICATION_WM_WINDOW_FOCUS_IN)
func go_back(player, events):
	_notify(player, Node.NOTIFICATION_WM_GO_BACK_REQUEST)
	if player.get_tree().quit_on_go_back: events.append("quit")
func skip_all(player, events): player.settings.change("skip_unread", true)
func autosave(player, events): events.append(player.saves.get_save_info("auto").get("text"))

func stroke(player, events):
	for part in 5:
		var turn := InputEventMouseButton.new()
		turn.button_index = MOUSE_BUTTON_WHEEL_DOWN
		turn.factor = 0.2
		turn.pressed = true
		await _send(player, turn)

func pan(player, events):
	for part in 5:
		var pan := InputEventPanGesture.new()
		pan.delta = Vector2(0, -0.5)
		await _send(player, pan)

func move(player, events):
	var holder := Control.new()
	player.add_sibling(holder)
	player.reparent(holder)

func film(player, events):
	var video = player.screen.stage_view.video.player
	events.append(video.is_playing() and not video.paused)

func count_draws(player, events):
	var line = player.screen.stage_view.window("fore/message0").text.get_child(0)
	line.draw.connect(events.append.bind("drawn"))

func lose_view(player, events):
	player.view = View.new()
	player.view.free()

func _notify(player, what): player.get_tree().root.propagate_notification(what)
func _send(player, event):
	event.position = Vector2(5, 5)
	player.get_viewport().push_input(event, true)
	await player.get_tree().process_frame
"""


@pytest.fixture
def host(play):
    def host(script, *steps, files=None, game_files=None):
        return play(script, *steps, files=files, game_files={"game.gd": GAME} | (game_files or {}))

    return host


def test_a_window_that_loses_the_focus_saves_stops_skipping_and_ignores_gamepads(host):
    away = [run("skip_all"), ["hold", "Ctrl", True], run("leave"), run("autosave"), ["pad", 0]]
    *_, left, _, pressed, _, back = host(LINES, *away, run("come_back"), ["pad", 0])
    assert "Line 0" != left["text"] == pressed["text"] != back["text"]
    assert pressed["events"] == [left["text"]]


def test_androids_back_button_opens_and_closes_the_menu(host):
    opened, closed = host(LINES, run("go_back"), run("go_back"))
    assert "Return" in captions(opened)
    assert (closed["buttons"], closed["events"], closed["text"]) == ([], [], "Line 0")


def test_a_stroke_on_a_touchpad_is_one_turn_of_the_wheel(host):
    on, _, back = host(LINES, "click", run("stroke"), ["wait", 0.2], run("pan"))[1:]
    assert (on["text"], back["text"]) == ("Line 2", "Line 1")


def test_music_and_video_outlast_a_new_parent_and_a_menu_holds_the_video(host):
    files = {"video/sky.ogv": (SAMPLES / "showcase/video/aurora.ogv").read_bytes()}
    menu = [["key", "Escape"], run("film")]
    script = "[playbgm storage=tune][movie storage=sky]"
    *_, last = host(script, run("move"), run("film"), *menu, *menu, files=files)
    assert (last["events"], last["sounds"]["bgm"]["playing"]) == ([True, False, True], True)


def test_paused_music_is_still_paused_after_a_rollback(host):
    script = "[nowait][playbgm storage=tune][pausebgm]A[p][stopbgm]B[p]"
    *_, back = host(script, "click", ["key", "PageUp"])
    assert (back["text"], back["sounds"]["bgm"]["playing"]) == ("A", False)


def test_text_is_drawn_again_for_a_new_size(host):
    _, still, resized = host(LINES, "click", run("count_draws"), ["resize", 640, 360])
    assert (still["events"], resized["events"]) == ([], ["drawn"])


def test_the_window_comes_back_when_the_games_view_is_freed(host):
    assert host(LINES, run("lose_view"))[0]["mark"] == "page"


def test_a_right_to_left_locale_moves_nothing_that_the_script_places(host):
    script = """#Ann
[nowait]Well? [link target=*go]Link[endlink][edit name="f.name"]
[glink text=Row target=*go][glink text=Placed x=100 y=50 target=*go][s]\n*go"""
    boot = ["boot", {"title_screen": 2}]
    (usual,), (arabic,) = host(script, boot), host(script, boot, game_files=MIRRORED)
    assert arabic["buttons"][:3] == usual["buttons"][:3]
    assert all(
        0 <= left <= 1280 - width for left, _, width, _ in (b["box"] for b in arabic["buttons"])
    )


def test_a_right_to_left_locale_leaves_the_title_on_its_pictures_dark_side(host):
    (title,) = host(LINES, ["boot", {}], game_files=MIRRORED)
    assert title["buttons"][0]["box"][0] < 200
