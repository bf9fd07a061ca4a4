import csv

import pytest


def node(body, title="Start"):
    return f"title: {title}\n---\n{body}\n===\n"


@pytest.mark.parametrize(
    ("body", "picks", "seen"),
    [
        ("Ann: Hi.\nRain.\nAnn\\: no", (), ["Ann|Hi.", "Rain.", "Ann: no"]),
        ('<<declare $n = "Bo">>\n{$n}: I am {$n}, {1 < 2}', (), ["Bo|I am Bo, True"]),
        ("-> A\n  a\n  -> C\n    c\n-> B\n  b\nend", (1, 1), [["A", "B"], "a", ["C"], "c", "end"]),
        ("-> A <<if $x>>\n-> B <<if $y > 0>>\nend", (), ["end"]),
        ("<<if not $x>>\n-> A\n  a\n<<else>>\nb\n<<endif>>\nend", (1,), [["A"], "a", "end"]),
        ("{true or true and false} {round(2.5)} {010}", (), ["False 2 10"]),
        ("<<declare $rich = $n > 1>>\n{$rich}\n<<set $n to 2>>\n{$rich}", (), ["False", "True"]),
        ('<<set $n = 22>>\n[ordinal value={$n} two="%nd" other="%th"/]', (), ["22nd"]),
        ("=> a\n=> b <<if true>>\n<<wait 1>>\n<<stop>>", (), ["b"]),
        (
            "*sighs*\n; so\n@you\n\\#1\n\\[p\\] [b]x[/b]",
            (),
            ["*sighs*", "; so", "@you", "#1", "[p] x"],
        ),
    ],
)
def test_a_node_plays_as_in_yarn(imported, body, picks, seen):
    story = imported("yarn", node(body))
    assert story.play(*picks) == seen
    assert not story.notes


def test_a_jump_drops_the_detours_under_way_and_counts_their_visits(imported):
    start = node("<<detour A>>\nback\n<<detour B>>\nnever")
    rest = node("a", "A") + node("<<jump C>>", "B") + node('{visited_count("Start")}', "C")
    assert imported("yarn", start, rest).play() == ["a", "back", "1"]


def test_bracket_options_wait_for_the_end_of_their_node(imported):
    text = node("<<if false>>\n[[No|End]]\n<<endif>>\n[[Go|End]]\nhi") + node("bye", "End")
    assert imported("yarn", text).play(1) == ["hi", ["Go"], "bye"]


def test_commands_are_declared_and_take_no_built_in_name(imported):
    events = imported("yarn", node('<<fadeOut "to black" {1 + 1}>>\n<<p>>')).events()
    assert [(e["name"], e["attrs"]) for e in events if e["event"] == "tag"] == [
        ("fade_out", {"arg1": "to black", "arg2": "2"}),
        ("game_p", {}),
    ]


def test_tags_become_ids(imported):
    body = "Ann: Hi #line:a1 #voice:v\n-> X <<if true>> #line:b2\n-> Y #line:c3\n  z #voice:w"
    story = imported("yarn", node(body))
    table = (story.compilation.root / "yarn-ids.csv").read_text("utf-8").splitlines()
    texts = story.compilation.story.texts
    assert {
        (row["line"], row["voice"]): texts[row["kagpy"]]["segments"][0]["text"]
        for row in csv.DictReader(table)
    } == {
        ("line:a1", "voice:v"): "Hi",
        ("line:b2", ""): "X",
        ("line:c3", ""): "Y",
        ("", "voice:w"): "z",
    }


def test_what_is_lost_is_reported_and_left_as_a_comment(imported):
    story = imported("yarn", node("a\n<<set $x to luck()>>"))
    assert [(note.origin.line, "`luck`" in note.message) for note in story.notes] == [(4, True)]
    script = story.compilation.root / "scenario" / "part0.ks"
    assert "; <<set $x to luck()>>" in script.read_text("utf-8")


def test_an_else_after_text_is_reported(imported):
    assert [note.origin.line for note in imported("yarn", node("a <<else>>")).notes] == [3]
