"""One author's way from `kagpy new` to a first patch, by the command line alone.

Each step builds on the last, so they are one test. test_install.py covers the installation, and
test_promises.py what must hold whatever the story.
"""

import asyncio
import csv
import json
import shutil
import subprocess
from itertools import product
from pathlib import Path

from kagpy.godot.engine import run_headless
from tests import lighthouse
from tests.author import append, edit, kagpy, move_home
from tests.godot.projects import captions, drive, run, silence, write_files
from tests.godot.test_shipping import complaints, play
from tests.godot.typefaces import typeface
from tests.lighthouse import FIRST, JAPANESE, LOGBOOK
from tests.manual import example
from tests.preview.reader import Reader, open_app

GAME = Path("../ゲーム 1")
SAVES = Path("../セーブ")
TO_THE_LAMP = "1,1"


def test_the_journey(godot, tmp_path, monkeypatch):
    move_home(monkeypatch, tmp_path / "home")
    project = tmp_path / "私の 作品" / "灯台 の 夜"
    kagpy("new", project)
    monkeypatch.chdir(project)
    install_a_font(monkeypatch, tmp_path / "fonts")
    play_the_starter()
    make_five_mistakes()
    begin_deep_in_a_long_script()
    merge_a_cowriters_branch()
    check_every_route()
    have_it_translated()
    have_it_recorded()
    asyncio.run(preview_it())
    proof_it()
    export_and_restyle()
    play_the_minigame_and_save()
    find_a_save_damaged()
    ship(godot, tmp_path)
    prepare_a_patch()
    load_the_old_saves()


def install_a_font(monkeypatch, folder):
    """The machine may have no Japanese one."""
    text = Path("locale/ja.po").read_text("utf-8") + "".join(JAPANESE.values()) + "日本語"
    write_files(folder, {"a.ttf": typeface("Test Sans JP", set(text))})
    monkeypatch.setenv("KAGPY_FONT_PATH", str(folder))


def play_the_starter():
    assert "Just look at the sky." in kagpy("play", typed="1\n")
    assert "空(そら)を見て" in kagpy("play", "--locale", "ja", typed="1\n")
    kagpy("voice", "status", "--strict")
    for folder in ("locale", "voice"):
        shutil.rmtree(folder)
    append("kagpy.toml", lighthouse.COMMAND)
    write_files(Path(), lighthouse.SCRIPTS)


def make_five_mistakes():
    for right, wrong, _ in lighthouse.MISTAKES:
        edit(FIRST, right, wrong)
    report = kagpy("check", status=1)
    lines = Path(FIRST).read_text("utf-8").splitlines()
    for _, wrong, suggestion in lighthouse.MISTAKES:
        number = next(n for n, line in enumerate(lines, 1) if wrong in line)
        _, found, rest = report.partition(f"{FIRST}:{number}:")
        assert found and suggestion in rest.splitlines()[3], report
        assert int(rest.partition(":")[0]) >= 1 and rest.splitlines()[2].strip() == "^"
    write_files(Path(), lighthouse.SCRIPTS)
    assert kagpy("check").startswith("0 errors, 0 warnings")


def begin_deep_in_a_long_script():
    steps = "[eval exp='f.oil++']Step [emb exp=f.oil].[p]\n" * 4200
    edit(FIRST, "*lamp\n", f"*lamp\n{steps}")
    first_step = Path(FIRST).read_text("utf-8").splitlines().index("*lamp") + 2
    transcript = kagpy("play", "--at", "first.ks:4200")
    assert "bg002" in transcript
    assert transcript.partition("Step ")[2].startswith(f"{5 + 4200 - first_step + 1}.")
    edit(FIRST, steps, "")


def git(*arguments):
    identity = "-c", "user.name=A", "-c", "user.email=a@example.org"
    return subprocess.check_output(["git", *identity, *arguments], encoding="utf-8")


def commit():
    kagpy("export", "-o", GAME)
    git("add", ".")
    git("commit", "-qm", "Write")


def merge_a_cowriters_branch():
    git("init", "-qb", "main")
    commit()
    git("switch", "-qc", "theirs")
    edit(FIRST, "[s]\n\n*home", "The gulls are asleep.[p]\n[s]\n\n*home")
    commit()
    git("switch", "-q", "main")
    edit(FIRST, "You walk home", "The gulls are asleep.[p]\nYou walk home")
    commit()
    git("merge", "-q", "--no-edit", "theirs")
    kagpy("export", "-o", GAME)
    assert git("status", "--porcelain") == ""
    rows = Path("kagpy.ids").read_text("utf-8").splitlines()
    assert len({row.split()[0] for row in rows if "gulls" in row}) == 2


def events(*options):
    return [json.loads(line) for line in kagpy("trace", *options).splitlines()]


def lines_read(*options):
    return [event["text"] for event in events(*options) if event["event"] == "wait"]


def check_every_route():
    report = json.loads(kagpy("routes", "--format", "json"))
    assert report["complete"] and len(report["endings"]) == 2
    for ending in report["endings"]:
        assert lines_read("--choose", ",".join(map(str, ending["choices"])))[-1] == ending["text"]
    assert not json.loads(kagpy("routes", "--format", "json", "--states", "1"))["complete"]
    trap = "[link target=*well]Well[endlink][s]\n*well\n[link target=*well]Shout[endlink][s]\n"
    flaws = f"[link target=*tower]Tower[endlink]{trap}Nobody reads this.[p]\n*tower\n"
    edit(FIRST, "\n*tower\n", "\n*flaws\n" + flaws)
    report = json.loads(kagpy("routes", "--format", "json", "--start", "*flaws"))
    assert [found["choices"] for found in report["dead_ends"]] == [[2]]
    assert "Nobody reads this." in [line["text"] for line in report["lines_never_shown"]]
    edit(FIRST, "*flaws\n" + flaws, "*tower\n")


def rows_of(sheet):
    with Path(sheet).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def send_back(rows):
    with Path("../ja.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return "translate", "import", "../ja.csv"


def have_it_translated():
    kagpy("translate", "extract", "--locale", "ja", "--csv", "../ja.csv")
    rows = rows_of("../ja.csv")
    by_source = {row["source"]: row for row in rows}
    lamp, last = by_source["It burns, with {f.oil} pints of oil."], by_source["Go home"]
    assert (lamp["speaker"], lamp["scene"]) == ("hana", f"{FIRST}*lamp")
    assert "Climb the tower" in by_source["The door is locked."]["branch"]
    assert {"Hana", "New game"} <= set(by_source)
    for row in rows:
        row["translation"] = row["translation"] or JAPANESE.get(row["source"], "日誌。")
    lamp["translation"] = "{f.oli}"
    assert "f.oli" in kagpy(*send_back(rows), status=1)
    lamp["translation"], last["translation"] = JAPANESE[lamp["source"]], ""
    kagpy(*send_back(rows))
    assert "1. 塔に登る\n  2. Go home" in kagpy("play", "--locale", "ja", typed="2\n")
    assert "Go home" in kagpy("translate", "status", "--strict", status=1)
    last["translation"] = JAPANESE["Go home"]
    kagpy(*send_back(rows))
    kagpy("translate", "status", "--strict")


def have_it_recorded():
    kagpy("voice", "sheet", "--actor", "hana", "-o", "../sheets")
    names = [Path(row["file"]).with_suffix(".wav") for row in rows_of("../sheets/hana.csv")]
    write_files(Path("voice"), dict.fromkeys(names, silence(3)))
    kagpy("voice", "status", "--strict")


async def preview_it():
    async with open_app(Path.cwd(), "blocks").run_test() as pilot:
        reader = Reader(pilot)
        await reader.press("s", then="Climb the tower")
        await reader.press("backspace", then="Night 50 was calm")
        await reader.press("v", "escape", then="f.oil = 5")
        edit(LOGBOOK, "Night 50 was calm", "Night 50 was cold")
        await reader.see("Night 50 was cold")
        edit(LOGBOOK, "Night 50 was cold", "Night 50 was calm")
        await reader.see("Night 50 was calm")
        await reader.press("g", "down", "enter", then="日誌。")


def proof_it():
    flood = "長い" * 200 + "\U00013000"
    edit("locale/ja.po", JAPANESE["The door is locked."], flood)
    report = kagpy("proof", status=1)
    assert "en: 0 of" in report and "ja: 1 of" in report and "U+13000" in report, report
    edit("locale/ja.po", flood, JAPANESE["The door is locked."])


def export_and_restyle():
    kagpy("export", "-o", GAME)
    shutil.copy(Path(__file__).parent / "godot" / "autoplay.gd", GAME)
    write_files(GAME, {"game.gd": lighthouse.GAME_SCRIPT})
    append(GAME / "story/theme.tres", "KagTitleButton/font_sizes/font_size = 60\n")
    append(GAME / "project.godot", '\n[autoload]\n\nGame="*res://game.gd"\n')
    own = [GAME / name for name in ("game.gd", "story/theme.tres", "project.godot")]
    before = [path.read_bytes() for path in own]
    kagpy("export", "-o", GAME)
    assert [path.read_bytes() for path in own] == before


def sit_down(*steps):
    """Start the game, and return what is on show after each step that is given with a name."""
    named = [step if isinstance(step, tuple) else ("", step) for step in steps]
    boot = ["boot", {"save_folder": str(SAVES.resolve())}]
    title, *sights = drive(GAME.resolve(), boot, *(step for _, step in named))
    return {"title": title} | {name: sight for (name, _), sight in zip(named, sights, strict=True)}


def save(slot):
    return ["call", "save_game", [str(slot)]]


def load(slot):
    return ["call", "load_game", [str(slot)]]


def play_the_minigame_and_save():
    """Slot 4 is written twice, which gives it a backup."""
    typed = ["wait", 2]
    seen = sit_down(
        ["press", "New game"], typed, save(1), ("voiced", run("listen")),
        run("read_the_logbook"), save(2), ["press", "Climb"], typed, save(3), "click", typed,
        ("won", save(4)), save(4), "click", typed, *[["key", "PageUp"]] * 2,
        ("rolled back", typed), load(4), load(4), ("loaded", typed), ("backlog", ["key", "L"]),
        ["press", "Settings"], ["press", "日本語"], ("japanese", run("listen")),
        ["press", "English"],
    )  # fmt: skip
    assert seen["title"]["buttons"][0]["box"][3] > 80
    assert seen["voiced"]["events"] == [["en", True, 0]]
    assert seen["won"]["text"] == seen["rolled back"]["text"] == "It burns, with 15 pints of oil."
    assert seen["loaded"]["vars"] == {"oil": 15}
    assert seen["won"]["text"] in seen["backlog"]["labels"]
    assert "セーブ" in captions(seen["japanese"])
    language, _, locks_picked = seen["japanese"]["events"][-1]
    assert (language, locks_picked) == ("ja", 1)


def find_a_save_damaged():
    """tests/saves kills real processes as they save."""
    file = SAVES / "slot-4.kagpy"
    file.write_bytes(file.read_bytes()[:300])
    seen = sit_down(
        ["press", "Load"],
        ("asked", ["press", "Slot 4"]),
        ("loaded", ["press", "Load the save before it"]),
    )
    assert any("cut short" in label for label in seen["asked"]["labels"])
    assert seen["loaded"]["text"] == "It burns, with 15 pints of oil."


def ship(godot, folder):
    write_files(folder, {"fonts.conf": "<fontconfig/>", "empty/game.pck": b""})
    append(GAME / "project.godot", 'Autoplay="*res://autoplay.gd"\n')
    run_headless(GAME.resolve(), example("pack").split()[4:], timeout=300, marker="")
    GAME.with_name("story.pck").replace(folder / "empty/game.pck")
    edit(GAME / "project.godot", 'Autoplay="*res://autoplay.gd"\n', "")
    for locale, picks in product(("en", "ja"), ("2", TO_THE_LAMP)):
        log = play([godot, "--main-pack", "game.pck", "--language", locale], folder, picks[0])
        seen = json.loads(log.partition("seen: ")[2].partition("\n")[0])
        assert seen["has_finished"] and not seen["undrawn"] and not complaints(log), log
        in_the_terminal = lines_read("--locale", locale, "--choose", picks)
        assert list(dict.fromkeys(seen["texts"])) == list(dict.fromkeys(in_the_terminal))
    assert "status" not in kagpy("release", "1.0")


def prepare_a_patch():
    edit(LOGBOOK, "teh", "the")
    edit(FIRST, "The door is locked.[p]\n", "")
    edit(FIRST, "[link target=*tower]", "A storm is coming.[p]\n[link target=*tower]")
    edit(FIRST, "*tower", "*stairs")
    edit(FIRST, "[chara_show", '[eval exp="f.storm = true"][chara_show')
    kept, _, home = Path(FIRST).read_text("utf-8").partition("\n*home\n")
    write_files(Path(), {FIRST: kept, "scenario/home.ks": "*home\n" + home})
    assert "The story has errors" in kagpy("diff", "1.0", status=1)
    assert "name that file before the `*` in `jammed`" in kagpy("check", status=1)
    edit(FIRST, "target=*home", "storage=home.ks target=*home")
    edit(FIRST, "jammed=*home", "jammed=home.ks*home")
    report = kagpy("diff", "1.0", status=1)
    assert "The door is locked." in report and "0 migrate, 1 break" in report, report
    assert "50 outdated, 1 missing" in report and "Recordings: 50 outdated" in report
    append("kagpy.toml", '\n[migrations."1.0"]\n"first.ks*tower" = "first.ks*stairs"\n')
    assert "1 migrate, 0 break" in kagpy("diff", "1.0")
    kagpy("export", "-o", GAME)


def load_the_old_saves():
    seen = sit_down(
        ("logbook", load(1)), ["press", "Skip"], ("skipped", ["wait", 4]), ("choice", load(2)),
        ("unlocked", run("unlocks")), load(3), ("migrated", ["wait", 3]),
    )  # fmt: skip
    assert seen["logbook"]["text"] == "Night 1 was calm, says the keeper's book."
    assert seen["skipped"]["text"] == "A storm is coming."
    assert {"Climb the tower", "Go home"} <= set(captions(seen["choice"]))
    assert seen["unlocked"]["events"] == [True]
    assert seen["migrated"]["text"] == "It burns, with 15 pints of oil."
