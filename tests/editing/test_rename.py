"""`kagpy rename`."""

import codecs
import random
import shutil
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from kagpy import KagpyError, SaveSlots, Session, UnsafeRename, compile_project, plan_rename
from kagpy.cli import main
from kagpy.editing.rename import Renamer
from kagpy.editing.symbols import Symbol
from tests.editing.projects import STORY, contents, ids_of, trace, write
from tests.ids.resuming import saves_of

SAMPLES = Path(__file__).parents[2] / "samples"


def kagpy(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def rename(folder, kind, old, new, **options):
    plan_rename(folder, kind, {old: new}, **options).apply()


@pytest.mark.parametrize(
    ("kind", "old", "new", "counts"),
    [
        ("label", "first.ks*inn", "zzz", {"first.ks": 2}),
        ("label", "inn.ks*inn", "zzz", {"first.ks": 1, "inn.ks": 1}),
        ("label", "end", "*zzz", {"first.ks": 2, "inn.ks": 2}),
        ("label", "*last", "zzz", {"first.ks": 2}),
        ("label", "quay", "zzz", {"first.ks": 1, "kagpy.toml": 1, "leave.play": 1}),
        ("macro", "go", "zzz", {"first.ks": 2, "macros.ks": 1}),
        ("character", "ann", "zzz", {"first.ks": 5, "kagpy.toml": 1}),
        ("variable", "f.time", "zzz", {"inn.ks": 1, "kagpy.toml": 1}),
        (
            "variable",
            "f.coins",
            "f.zzz",
            {"first.ks": 3, "inn.ks": 1, "macros.ks": 1, "kagpy.toml": 1, "leave.play": 1},
        ),
        ("file", "inn.ks", "zzz.ks", {"first.ks": 2}),
        ("file", "macros", "lib/zzz", {"kagpy.toml": 1}),
        (
            "file",
            "first.ks",
            "zzz.ks",
            {"inn.ks": 2, "macros.ks": 1, "kagpy.toml": 1, "leave.play": 1},
        ),
    ],
)
def test_each_reference_is_rewritten_and_nothing_else(project, kind, old, new, counts):
    ids = ids_of(project)
    rename(project, kind, old, new)
    found = {Path(name).name: data.count(b"zzz") for name, data in contents(project).items()}
    assert {name: n for name, n in found.items() if n and name != "kagpy.ids"} == counts
    assert ids_of(project) == ids
    assert compile_project(project).diagnostics == []
    assert kagpy("test", project).exit_code == 0


@pytest.mark.parametrize("sample", ["harbor", "hello"])
def test_renaming_every_label_keeps_the_trace_and_the_saves(sample, tmp_path):
    folder = shutil.copytree(SAMPLES / sample, tmp_path / sample)
    before, shown = compile_project(folder), trace(folder, then="random", limit=200)
    labels = [f"{source.path}*{label}" for source in before.sources for label in source.labels]
    names = {label: f"場面{number}" for number, label in enumerate(labels)}
    plan_rename(folder, "label", names).apply()
    after = compile_project(folder)
    assert {label for source in after.sources for label in source.labels} == {*names.values()}
    assert trace(folder, then="random", limit=200) == shown
    session = Session(after.story)
    for node, save in saves_of(before.story, random.Random(1), 200).items():
        session.load(save)
        assert session.world.cursor.node["id"] == node


@pytest.mark.parametrize("engine", ["python", "godot"])
def test_a_save_follows_its_variables_and_characters(project, tmp_path, engine, request):
    if engine == "godot":
        request.getfixturevalue("godot")
    old, new = tmp_path / "old.save", tmp_path / "new.save"
    kagpy("trace", project, "--limit", 1, "--save", old)
    for step in [("f.coins", "gold"), ("f.gold", "money"), ("sf.visits", "stays")]:
        rename(project, "variable", *step)
    rename(project, "character", "ann", "anna")
    play = "trace", project, "--engine", engine, "--choose", 2
    loaded = kagpy(*play, "--load", old)
    assert loaded.exit_code == 0 and "3 coins, 7 visits." in loaded.stdout
    assert '"f.money":3' in loaded.stdout and "f.coins" not in loaded.stdout.splitlines()[-1]

    script = project / "scenario/first.ks"
    script.write_bytes(script.read_bytes().replace(b"f.money = 3", b"f.money = 3, f.coins = 9"))
    kagpy(*play, "--limit", 1, "--save", new)
    end = kagpy(*play, "--load", new).stdout.splitlines()[-1]
    assert '"f.money":3' in end and '"f.coins":9' in end


@pytest.mark.parametrize("engine", ["python", "godot"])
def test_a_translated_story_s_save_shows_its_speaker_s_new_name(tmp_path, engine, request):
    if engine == "godot":
        request.getfixturevalue("godot")
    project, save = tmp_path / "game", tmp_path / "old.save"
    script = "[chara_new name=Ann storage=ann]\n#Ann\n*later\nHello.[p]"
    files = {"first.ks": script, "kagpy.toml": "", "fgimage/ann.png": "", "locale/ja.po": ""}
    write(project, files)
    kagpy("trace", project, "--locale", "ja", "--limit", 1, "--save", save)
    rename(project, "character", "Ann", "Anna")
    loaded = kagpy("trace", project, "--locale", "ja", "--engine", engine, "--load", save)
    assert '"speaker":"Anna"' in loaded.stdout


def test_system_data_follows_its_variables(project, tmp_path):
    session = Session(compile_project(project).story)
    slots = SaveSlots(session, tmp_path / "saves")
    session.start()
    assert slots.save_system()
    rename(project, "variable", "sf.visits", "stays")
    session = Session(compile_project(project).story)
    SaveSlots(session, tmp_path / "saves")
    assert session.world.memory.scopes["sf"] == {"stays": 7}


def test_a_save_knows_which_definition_of_a_renamed_macro_ran(tmp_path):
    story = "[macro name=m]one[endmacro][m][p][macro name=m]two[endmacro][m][p][m]![p]"
    write(tmp_path, {"first.ks": story})
    kagpy("trace", tmp_path, "--limit", 2, "--save", tmp_path / "a.save")
    rename(tmp_path, "macro", "m", "n")
    assert '"two!"' in kagpy("trace", tmp_path, "--load", tmp_path / "a.save").stdout


@pytest.mark.parametrize(
    "settings",
    [
        "renames = []\n",
        'renames = ["f.x -> f.y"] # kept\r\n[commands.c]\r\n',
        "renames = [\n  'f.x -> f.y' # kept\n]",
        'renames = [\n  "f.x -> f.y",\n]\n',
        "\ufeff[commands.c]",
    ],
)
def test_a_rename_is_declared_in_any_layout(tmp_path, settings):
    write(tmp_path, {"first.ks": "[eval exp=f.a=1]", "kagpy.toml": settings})
    rename(tmp_path, "variable", "f.a", "b")
    before = tomllib.loads(settings.removeprefix("\ufeff"))
    after = tomllib.loads((tmp_path / "kagpy.toml").read_text("utf-8-sig"))
    assert after == before | {"renames": [*before.get("renames", []), "f.a -> f.b"]}


def test_migrations_lead_to_the_new_name_from_the_old_place(project):
    kagpy("release", "1.0", project)
    with (project / "kagpy.toml").open("a") as file:
        file.write('[migrations."1.0"]\n"inn.ks*rest" = "inn.ks*rest"\n')
    rename(project, "label", "rest", "nap")
    assert '"inn.ks*rest" = "inn.ks*nap"' in (project / "kagpy.toml").read_text()
    assert "0 migrate, 0 break" in kagpy("diff", "1.0", project).stdout


@pytest.mark.parametrize(
    ("codec", "mark", "end"),
    [
        ("utf-8", codecs.BOM_UTF8, "\r\n"),
        ("utf-16-le", codecs.BOM_UTF16_LE, "\r\n"),
        ("utf-16-be", codecs.BOM_UTF16_BE, "\n"),
        ("cp932", b"", "\r"),
    ],
)
def test_all_other_bytes_stay(tmp_path, codec, mark, end):
    def script(label):
        twin = b"\x87\x90\xfa\x40" if codec == "cp932" else b""  # These encode differently again.
        head = f"*{label} {end}こんにちは、今日はいい天気ですね。".encode(codec)
        return mark + head + twin + f"[p] [jump\ttarget = '*{label}' ]\n\t; *朝".encode(codec)

    write(tmp_path, {"first.ks": script("朝")})
    rename(tmp_path, "label", "朝", "夕方")
    assert (tmp_path / "first.ks").read_bytes() == script("夕方")


def test_a_name_that_the_encoding_lacks_is_refused(tmp_path):
    write(tmp_path, {"first.ks": "*a\nこんにちは、今日はいい天気ですね。[p]".encode("cp932")})
    with pytest.raises(KagpyError, match=r"first\.ks is in cp932, which has no 한"):
        rename(tmp_path, "label", "a", "한")


@pytest.mark.parametrize(
    ("kind", "old", "line"),
    [
        ("label", "first.ks*end", "[jump storage=first.ks target=&f.next]"),
        ("label", "first.ks*end", "[go to=\"&'*e' + f.next\"]"),
        ("label", "first.ks*inn", "[jump storage=&f.next target=*inn]"),
        ("label", "rest", "[eval exp=\"f.next = '*rest'\"]"),
        ("file", "inn.ks", "[call storage=&f.next]"),
        ("variable", "f.coins", '[emb exp="f[f.next]"]'),
        ("variable", "f.coins", '[eval exp="tf.all = f"]'),
        ("character", "ann", "#&f.next"),
    ],
)
def test_a_computed_reference_stops_it(project, kind, old, line):
    write(project, {"scenario/inn.ks": STORY["scenario/inn.ks"] + line})
    before = contents(project)
    result = kagpy("rename", kind, old, "zzz", project)
    assert result.exit_code == 1 and "scenario/inn.ks:10" in result.stderr
    assert contents(project) == before
    forced = kagpy("rename", kind, old, "zzz", project, "--force")
    assert forced.exit_code == 0 and "scenario/inn.ks:10" in forced.stderr
    assert (
        (project / f"scenario/{'zzz' if kind == 'file' else 'inn'}.ks").read_text().endswith(line)
    )


@pytest.mark.parametrize(
    ("kind", "old", "line"),
    [
        ("label", "first.ks*end", "[jump target=&f.next]"),
        ("label", "rest", "[jump target=\"&'*day' + f.next\"]"),
        ("variable", "f.coins", "[emb exp=\"f['day' + f.next] + sf[f.next]\"]"),
    ],
)
def test_a_computed_reference_that_cannot_mean_it_does_not(project, kind, old, line):
    write(project, {"scenario/inn.ks": STORY["scenario/inn.ks"] + line})
    assert plan_rename(project, kind, {old: "zzz"}).notes == []


def refused_labels(folder, script, dialect="tyrano"):
    labels = "*a\n*b\n*day1\n"
    write(folder, {"first.ks": labels + script, "kagpy.toml": f'dialect = "{dialect}"'})
    renamer, refused = Renamer(folder, {}), []
    for label in ("a", "b", "day1"):
        try:
            renamer.plan({Symbol("label", label, "first.ks"): "zzz"})
        except UnsafeRename:
            refused.append(label)
    return " ".join(refused)


@pytest.mark.parametrize(
    ("code", "target", "refused"),
    [
        ("f.x = 'a'; f.y = 'b'", "f.x", "a"),
        ("f.x = 'a'\nf.y = f.x\nf.z = 'b'", "'*' + f.y", "a"),
        ("f.x = 'day' + f.n", "f.x", "day1"),
        ("f.x = 0; f.x++", "'day' + f.x", "day1"),
        ("f.x = f.n == 'b' ? 'a' : null", "f.x", "a"),
        ("f.x = [{b: 'a'}]; f.x.push({b: 'day1'})", "f.x[f.n].b", "a day1"),
        ("f.x = []; f.y = f.x; f.y[0] = 'b'", "f.x[0]", "b"),
        ("f.x = 'a'; TYRANO.kag.stat.f['x'] = 'b'", "f.x", "a b"),
        ("f.x = 'a'", "f.x || 'b'", "a b"),
        ("f.x = 'd'; f.x += 'ay1'", "f.x", "a b day1"),
        ("f.x = 'a'; f[f.key] = 'b'", "f.x", "a b day1"),
        ("f.x = 'a'; var y = f.x", "f.x", "a b day1"),
        ("f.x = 'A'.toLowerCase()", "f.x", "a b day1"),
        ("f.x = []; f.x.load('list')", "f.x[0]", "a b day1"),
        ("f.x = 'a'; [f.x, f.y] = f.pair", "f.x", "a b day1"),
        ("f.x = 'a'; for (f.x in f.all) {}", "f.x", "a b day1"),
    ],
)
def test_a_computed_target_means_what_its_variables_are_given(tmp_path, code, target, refused):
    script = f'[iscript]\n{code}\n[endscript]\n[jump target="&{target}"]'
    assert refused_labels(tmp_path, script) == refused


@pytest.mark.parametrize(
    ("script", "refused"),
    [
        ("[keep to=a][other to=b]", "a"),
        ("[macro name=m][keep *][keep to=%at|day1][endmacro][m to=a][m at=b]", "a b day1"),
        ("[macro name=m][keep *][endmacro][m to=b]", "b"),
        ("[keep to=a][edit name=f.x]", "a b day1"),
        ("[button graphic=g target=*end preexp=\"'b'\" exp='f.x = preexp']\n*end", "b"),
    ],
)
def test_a_variable_is_followed_through_tags(tmp_path, script, refused):
    macros = "[macro name=keep][eval exp='f.x = mp.to'][endmacro][macro name=other][endmacro]\n"
    assert refused_labels(tmp_path, f"{macros}{script}\n[jump target=&f.x]") == refused


def test_a_string_that_is_handed_to_the_engine_with_its_script_means_that_one(tmp_path):
    write(tmp_path, {"menu.ks": "*a\n*b\n"})
    calls = "kag.process('menu.ks', '*a'); kag.process('first.ks', '*b'); go('*day' + f.n)"
    assert refused_labels(tmp_path, f'[eval exp="{calls}"]', "kag3") == "b day1"


def test_the_labels_that_kirikiri_numbers_follow_the_first(tmp_path):
    story = "*{0}|One\n1[p][jump target=*{0}:3]\n*|Two\n2[p][s]\n*{0}\n3[p][jump target=*{0}:2]\n"
    write(tmp_path, {"first.ks": story.format("a"), "kagpy.toml": 'dialect = "kag3"'})
    before = trace(tmp_path), ids_of(tmp_path)
    with pytest.raises(KagpyError, match=r"`first.ks\*a:2` is numbered after `first.ks\*a`"):
        rename(tmp_path, "label", "a:2", "b")
    rename(tmp_path, "label", "a", "scene")
    assert (tmp_path / "first.ks").read_text() == story.format("scene")
    assert (trace(tmp_path), ids_of(tmp_path)) == before


@pytest.mark.parametrize("engine", ["python", "godot"])
def test_an_option_with_no_caption_is_traced_without_its_label(tmp_path, engine, request):
    if engine == "godot":
        request.getfixturevalue("godot")
    write(tmp_path, {"first.ks": "[clickable width=9 height=9 target=*door][s]\n*door\nIn.[p]"})
    before = kagpy("trace", tmp_path, "--choose", 1).stdout
    rename(tmp_path, "label", "door", "gate")
    assert "In." in before == kagpy("trace", tmp_path, "--choose", 1, "--engine", engine).stdout


def test_a_repeat_that_tyranoscript_passes_over_is_renamed_too(tmp_path):
    story = "*{0}\n1[p]\n* {0} \n2[p][jump target=*{0}]\n"
    write(tmp_path, {"first.ks": story.format("a"), "kagpy.toml": 'dialect = "tyrano"'})
    rename(tmp_path, "label", "a", "scene")
    assert (tmp_path / "first.ks").read_text() == story.format("scene")


def test_a_target_in_a_macro_that_serves_two_scripts_needs_both_renamed(tmp_path):
    first = (
        "[macro name=back][jump target=*top][endmacro]\n*top\n[link storage=b]B[endlink][s][back]"
    )
    write(tmp_path, {"first.ks": first, "b.ks": "*top\nB[p][back]"})
    with pytest.raises(UnsafeRename, match=r"first\.ks:1: this may also mean b\.ks\*top"):
        rename(tmp_path, "label", "first.ks*top", "up")
    plan_rename(tmp_path, "label", {"first.ks*top": "up", "b.ks*top": "up"}).apply()
    assert b"*top" not in b"".join(contents(tmp_path).values())


def test_a_name_that_the_game_uses_stops_it(project):
    write(project, {"kagpy.toml": 'entries = ["inn.ks*rest"]\n' + STORY["kagpy.toml"]})
    with pytest.raises(UnsafeRename, match=r"kagpy\.toml:1: your Godot game"):
        rename(project, "label", "rest", "nap")


def test_the_compiler_stops_what_would_change_the_story(project):
    write(project, {"scenario/sub/a.ks": "A[p]", "scenario/b.ks": "[jump storage=sub/c.ks]"})
    with pytest.raises(KagpyError, match="would change the story"):
        rename(project, "file", "sub/a.ks", "c.ks")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("label", "inn", "x"), "name one of scenario/first.ks*inn, scenario/inn.ks*inn"),
        (("label", "lsat", "x"), "Did you mean `*last`?"),
        (("label", "last", "end"), "is taken"),
        (("label", "last", "a b]"), "cannot name a label"),
        (("macro", "go", "jump"), "is taken"),
        (("macro", "go", "pick_lock"), "is taken"),
        (("variable", "f.coins", "spent"), "is taken"),
        (("variable", "f.coins", "sf.coins"), "must stay in `f`"),
        (("file", "inn.ks", "MACROS.ks"), "is taken"),
        (("file", "inn.ks", "../../out.ks"), "cannot name a file"),
    ],
)
def test_a_bad_name_changes_nothing(project, arguments, message):
    before = contents(project)
    result = kagpy("rename", *arguments, project)
    assert result.exit_code == 1 and message in result.stderr
    assert contents(project) == before


def test_a_dry_run_shows_the_lines(project):
    before = contents(project)
    result = kagpy("rename", "label", "last", "final", project / "scenario/inn.ks", "--dry-run")
    assert result.stdout.splitlines() == [
        "scenario/first.ks:11: @go to=*final",
        "scenario/first.ks:12: *final",
        "Would change kagpy.ids, scenario/first.ks.",
    ]
    assert contents(project) == before


def test_a_write_that_fails_at_any_step_changes_nothing(project, monkeypatch):
    before, replace = contents(project), Path.replace
    renaming = plan_rename(project, "file", {"inn.ks": "pub.ks"})
    for locked in ("first.ks", "pub.ks", "kagpy.ids"):

        def flaky(source, target, locked=locked):
            if target.name == locked:
                raise PermissionError("it is open in another program")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", flaky)
        with pytest.raises(KagpyError, match="nothing was changed"):
            renaming.apply()
        assert contents(project) == before


def test_a_file_that_changed_meanwhile_is_not_overwritten(project):
    renaming = plan_rename(project, "label", {"end": "finish"})
    before = contents(write(project, {"scenario/inn.ks": "New work.[p]"}))
    with pytest.raises(KagpyError, match="has changed since it was read"):
        renaming.apply()
    assert contents(project) == before


def test_what_shares_a_character_s_name_on_a_layer_goes_with_it(project):
    tags = '[image layer=0 storage=ann name="hat,{0}"][anim name={0} left=1][free layer=0 name={0}]'
    write(project, {"scenario/more.ks": tags.format("ann")})
    rename(project, "character", "ann", "anna")
    assert (project / "scenario/more.ks").read_text() == tags.format("anna")


def test_translations_and_takes_follow_a_variable(tmp_path):
    folder = shutil.copytree(SAMPLES / "showcase", tmp_path / "showcase")

    def reports():
        return [kagpy(tool, "status", folder).output for tool in ("translate", "voice")]

    before = reports()
    rename(folder, "variable", "f.wish", "hope")
    assert reports() == before
    for name in ("locale/ja.po", "voice/takes.csv"):
        assert b"{f.hope}" in (folder / name).read_bytes()
