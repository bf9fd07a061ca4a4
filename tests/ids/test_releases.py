"""`kagpy release`, `kagpy diff` and migrations, held against what loading really does."""

import random

import pytest

from kagpy.compiler.ids.changes import BREAKS, EXACT, MIGRATES, fates_of
from kagpy.compiler.ids.releases import read_release
from kagpy.errors import KagpyError
from kagpy.runtime import save_file
from kagpy.runtime.cursor import position_of
from kagpy.runtime.session import Session
from tests.compiler.projects import codes_of
from tests.ids.edits import edit_project
from tests.ids.resuming import saves_of
from tests.ids.stories import random_story, said, script
from tests.ids.test_matching import NEW, A, B, C, D, E

STORY = script("*quay", A, "*roof", B, C, "*road", D, E)
CUT = script("*quay", A, "*road", D, E)


def release(folder, files):
    folder.write(files)
    assert folder.run("release", "1.0").exit_code == 0
    return list(saves_of(folder.compile().story, random.Random(1)).values())


def shown_after_load(compilation, save):
    session = Session(compilation.story)
    session.load(save)
    return session.stage.text()


def cure(folder):
    """Paste what `diff` says to type."""
    output = folder.run("diff", "1.0").stdout
    settings = folder.root / "kagpy.toml"
    with settings.open("a", encoding="utf-8") as file:
        file.write(output[output.index("[migrations") :].rpartition("\n\n")[0] + "\n")


def test_diff_lists_a_break_and_its_cure(folder):
    saves = release(folder, STORY)
    assert folder.run("diff", "1.0").stdout == "Save points of 1.0: 5 exact, 0 migrate, 0 break\n"
    folder.write(CUT)
    result = folder.run("diff", "1.0")
    assert result.exit_code == 1
    assert f"breaks    first.ks:4  {B}\n" in result.stdout
    assert '[migrations."1.0"]\n"first.ks*roof" = "first.ks*road"\n' in result.stdout
    with pytest.raises(KagpyError, match="no longer has"):
        shown_after_load(folder.compile(), saves[1])
    cure(folder)
    result = folder.run("diff", "1.0", "--all")
    assert result.exit_code == 0
    assert f"migrates  first.ks:5  {C}  -> first.ks*road\n" in result.stdout
    assert f"exact     first.ks:8  {E}  -> first.ks:5\n" in result.stdout
    assert [shown_after_load(folder.compile(), save) for save in saves] == [A, D, D, D, E]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ('[migrations."1.0"]\n"first.ks" = "first.ks*road"', [D, D]),
        ('[migrations.1.0]\n"FIRST.KS*roof" = "first*road"', [D, D]),
        ('[migrations."1.0"]\n"first.ks:5" = "first.ks"\n"first.ks" = "first.ks*road"', [D, A]),
        ('[migrations]\n{0} = "first.ks*quay"\n{1} = "first.ks*road"', [A, D]),
    ],
)
def test_the_ways_to_name_an_old_place(folder, table, expected):
    saves = release(folder, STORY)
    ids = [line_id for _, line_id in said(folder.compile())[1:3]]
    compilation = folder.compile({"first.ks": CUT, "kagpy.toml": table.format(*ids)})
    assert compilation.diagnostics == []
    assert [shown_after_load(compilation, save) for save in saves] == [A, *expected, D, E]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('[migrations."1.0"]\n"first.ks" = "first.ks*raod"', "Did you mean `*road`?"),
        ('[migrations."1.0"]\n"first.ks" = "gone.ks*road"', "there is no script `gone.ks`"),
        ('[migrations."1.0"]\n"first.ks:3" = "first.ks"', "names no one place of release 1.0"),
        ('[migrations."2.0"]\n"first.ks" = "first.ks"', "These are recorded: 1.0"),
        ('[migrations]\n"first.ks*roof" = "first.ks"', "Put it under the release"),
    ],
)
def test_a_bad_migration_is_an_error_at_its_line(folder, table, message):
    release(folder, STORY)
    [error] = folder.compile({"kagpy.toml": table}).errors
    assert (error.code, error.place.file, error.place.line) == ("bad-migration", "kagpy.toml", 2)
    assert message in error.message


def test_a_migration_must_be_text(folder):
    with pytest.raises(KagpyError, match=r"kagpy.toml:2: `a.ks` must lead to"):
        folder.compile({"first.ks": STORY, "kagpy.toml": '[migrations.x]\n"a.ks" = 3'})


def test_a_release_is_not_replaced_by_accident(folder):
    release(folder, STORY)
    assert folder.run("release", "1.0").exit_code == 0
    folder.write(CUT)
    assert "pass --force" in folder.run("release", "1.0").stderr
    assert folder.run("diff", "1.0").exit_code == 1
    assert folder.run("release", "--force", "1.0").exit_code == 0
    assert folder.run("diff", "1.0").exit_code == 0


def test_a_refused_release_writes_nothing(folder):
    folder.write(STORY)
    assert "cannot name a release" in folder.run("release", "a/b").stderr
    assert "None is recorded" in folder.run("diff", "1.0").stderr
    folder.write(STORY + "[nosuchtag]")
    assert "nothing was recorded" in folder.run("release", "1.0").stderr
    assert [path.name for path in folder.root.iterdir()] == ["first.ks"]


def foretold(story, points, save):
    """The worst fate of the points that a save refers to."""
    saved = save_file.unpack(save_file.SAVE, save)
    ids = [saved["position"], *(call["position"] for call in saved["calls"])]
    own = points[saved["position"]]
    if fates_of(story, [own])[own] == EXACT:
        shown = saved["stage"]["options"] + saved["stage"]["fields"]
        ids += [
            o.get("key") or o["node"] for o in shown if o["node"] != own.id and not o.get("fix")
        ]
    fates = fates_of(story, [points[point_id] for point_id in ids]).values()
    return next(fate for fate in (BREAKS, MIGRATES, EXACT) if fate in fates)


def observed(story, save):
    session = Session(story)
    try:
        session.load(save)
    except KagpyError:
        return BREAKS
    cursor, saved = session.world.cursor, save_file.unpack(save_file.SAVE, save)
    has_run = bool(session.get_execution_history())
    if has_run or not all(call["node"] for call in cursor.calls):
        return MIGRATES
    assert position_of(cursor.node) == saved["position"]
    return EXACT


def agreed_fates(folder, saves):
    compilation = folder.compile()
    assert "bad-migration" not in codes_of(compilation)
    points = {point.id: point for point in read_release(compilation.project.files, "1.0")}
    fates = [observed(compilation.story, save) for save in saves]
    assert fates == [foretold(compilation.story, points, save) for save in saves]
    return fates


@pytest.mark.parametrize("seed", range(8))
def test_diff_agrees_with_loading_after_random_edits(folder, seed):
    rng = random.Random(seed)
    saves = release(folder, random_story(rng))
    folder.write(edit_project(folder.compile(), rng, 50).files)
    assert set(agreed_fates(folder, saves)) == {EXACT, BREAKS}
    cure(folder)
    assert set(agreed_fates(folder, saves)) == {EXACT, MIGRATES}
    assert folder.run("diff", "1.0").exit_code == 0


_GO, _STAY = "[link target=*b]Go on[endlink]", "[link target=*b]Stay behind[endlink]"
HELD = {
    "a call": ("kagpy", ["[call target=*sub]", A], [A], ["*sub", B, "[return]"]),
    "an option": ("kagpy", [_GO, "[cancelskip]", _STAY], [_GO, "[cancelskip]"], []),
    "a spent option": ("kag3", [_GO, _STAY], [_GO], []),
    "a field": ("kagpy", ["[edit name=f.name]", A], [A], []),
}


@pytest.mark.parametrize(("dialect", "before", "after", "rest"), HELD.values(), ids=HELD)
def test_diff_knows_what_else_a_save_holds(folder, dialect, before, after, rest):
    def story(lines):
        return script("*a", *lines, "[s]", "*b", NEW, "[s]", *rest)

    saves = release(folder, {"first.ks": story(before), "kagpy.toml": f'dialect = "{dialect}"\n'})
    folder.write(story(after))
    assert BREAKS in agreed_fates(folder, saves)
    cure(folder)
    assert BREAKS not in agreed_fates(folder, saves)


def test_a_fixed_button_that_is_gone_breaks_nothing(folder):
    saves = release(folder, script('[button text="Map" fix=true target=*b]', A, "[s]", "*b", B))
    folder.write(script(A, "[s]", "*b", B))
    assert folder.run("diff", "1.0").exit_code == 0
    assert agreed_fates(folder, saves) == [EXACT]
