"""The backlog page."""

from tests.godot.projects import build, captions, drive, run, write_files

GAME = """
func readings(player, events):
	for label in player.find_children("", "Label", true, false):
		if label.has_method("placed_readings"):
			for reading in label.placed_readings():
				var box = reading["box"]
				var characters = roundi(box.size.x / label.get_theme_font_size("font_size"))
				events.append([reading["text"], box.position.y > label.size.y / 2, characters])

func skip(player, events):
	for line in 70:
		player.interpreter.advance()
"""
BACKLOG = ["call", "perform", ["backlog"]]


def show(folder, script, *steps):
    build(folder, script)
    write_files(folder / "game", {"game.gd": GAME})
    return drive(folder / "game", *steps)


def test_ruby_follows_its_characters_to_their_row(godot, tmp_path):
    script = f"[r][ruby text=とう]灯[ruby text=だい]台{'の' * 60}[ruby text=ひ]灯"
    script += "の[ruby text=さみだれ length=3]五月雨[p]"
    _, last = show(tmp_path, script, BACKLOG, run("readings"))
    assert last["events"] == [["とうだい", False, 2], ["ひ", True, 1], ["さみだれ", True, 3]]


def test_older_lines_come_on_request(godot, tmp_path):
    script = "".join(f"Line {number}[p]" for number in range(71))
    earlier = ["press", "Earlier lines", "keyboard"]
    _, *pages = show(tmp_path, script, run("skip"), BACKLOG, earlier, earlier)
    for page, oldest in zip(pages, (41, 11, 0), strict=True):
        lines = [label for label in page["labels"] if label.startswith("Line")]
        assert lines == [f"Line {number}" for number in range(oldest, 71)]
        assert ("Earlier lines" in captions(page)) == (oldest > 0)
    assert [row["caption"] for row in pages[1]["buttons"] if row["focus"]] == [" Line 40"]
