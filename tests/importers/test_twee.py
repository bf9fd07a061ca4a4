import pytest

END = "\n:: End\nbye"
WIDGETS = """
:: Widgets [widget]
<<widget "say">>_args[0]<</widget>>
<<widget twice>><<say `$args[0] + "!"`>> $args[0]<</widget>>
<<widget "way">><<link _args[0] _args[0]>><</link>><</widget>>"""


def twee(story_format, body):
    return f':: StoryData\n{{"format": "{story_format}"}}\n:: Start\n{body}'


@pytest.mark.parametrize(
    ("story_format", "body", "picks", "seen"),
    [
        (
            "Harlowe",
            "[[a->End]] [[End<-b]] [[c|End]] [[End]]" + END,
            (2,),
            [[*"abc", "End"], "bye"],
        ),
        ("Harlowe", "one\ntwo\n\nthree", (), ["one\ntwo", "three"]),
        ("Harlowe", "Ann: Hi.\nRain.\nAnn: Oh.", (), ["Ann|Hi.", "Rain.", "Ann|Oh."]),
        ("Harlowe", "(set: $n to it + 2)(if: $n is 1 or 2)[Yes $n](else:)[No].", (), ["Yes 2."]),
        ("Harlowe", "(set: $a to (a: 4) + (a: 5))(print: $a's 2nd)", (), ["5"]),
        ("Harlowe", '(set: $d to (dm: "a b", 3))(print: $d contains "a b")', (), ["true"]),
        ("Harlowe", "(if: false)[[[End]]]dead" + END, (), ["dead"]),
        ("Harlowe", '(link: "L")[seen] [[End]]' + END, (1, 1), [["L", "End"], ["End"], "bye"]),
        ("Harlowe", 'a (display: "End") c' + END, (), ["a bye c"]),
        ("Harlowe", "(if: visits is 2)[(go-to: 'End')][[Start]]" + END, (1,), [["Start"], "bye"]),
        ("Harlowe", "* one\n; two\n@three\n`[p]`", (), ["* one\n; two\n@three\n[p]"]),
        ("SugarCube", "<<set $p to {n: 1}>><<if $p.n gt 1>>a<<else>>b $p.n<</if>>", (), ["b 1"]),
        ("SugarCube", "<<= +'2' + +1>>", (), ["3"]),
        ("SugarCube", "[[go|B][$n to 3]]\n:: B\n$n", (1,), [["go"], "3"]),
        ("SugarCube", '<<link "go" "B">><<set $n = 1>>x<</link>>\n:: B\n$n', (1,), [["go"], "1"]),
        (
            "SugarCube",
            "<<switch $n>><<case 1 2>>a<<default>>b<</switch>>\n:: StoryInit\n<<set $n to 2>>",
            (),
            ["a"],
        ),
        ("SugarCube", '<<twice "a">> <<way "End">>' + WIDGETS + END, (1,), [["End"], "bye"]),
        ("SugarCube", '<<twice "a">> <<say `1 + 1`>>' + WIDGETS, (), ["a! a 2"]),
        ("SugarCube", "a\n:: PassageHeader\n<<= passage()>> <<= visited()>>", (), ["Start 1\na"]),
        ("SugarCube", "a\n\nb\n:: PassageHeader\n<<if visited() > 1>>\nx\n<</if>>", (), ["a", "b"]),
        ("Harlowe", '(display: "N")\n:: N\n(print: visits)', (), ["1"]),
        ("SugarCube", "[[B]]\n:: B\n<<return>>", (1, 1), [["B"], ["Return"], ["B"]]),
        (
            "Chapbook",
            "n: 2\n--\n[if n > 1]\nHas {n}.\n[else]\nNo.\n[continue]\nOn.",
            (),
            ["Has 2.", "On."],
        ),
    ],
)
def test_a_passage_plays_as_in_twine(imported, story_format, body, picks, seen):
    story = imported("twee", twee(story_format, body))
    assert story.play(*picks) == seen
    assert not story.notes


def test_title_and_start_become_settings(imported):
    head = ':: StoryTitle\nA "Tale"\n:: StoryData\n{"start": "The [2nd]"}\n'
    story = imported("twee", head, ":: A\na\n:: The \\[2nd\\] [x] {}\n[[A]]")
    assert story.compilation.project.settings.title == 'A "Tale"'
    assert story.play(1) == [["A"], "a"]


def test_losses_are_reported_at_their_lines(imported):
    story = imported("twee", twee("SugarCube", "a\n<<audio x play>>\n[[Nowhere]]"))
    assert [note.origin.line for note in story.notes] == [5, 6]
    assert story.play() == ["a\nNowhere"]
