"""Locales at run time. What holds for one runtime holds for the other."""

import orjson
import pytest

from kagpy.godot.tracing import trace_in_godot
from kagpy.runtime.trace import TraceOptions, run_trace
from kagpy.story.locales import write_locales
from tests.compiler.projects import events_of, texts_of
from tests.godot.projects import SAMPLES
from tests.saves import driver
from tests.translation.projects import Project
from tests.twins.stories import run_probe

STORY = """\
[eval exp="f.n = 1"][ptext layer=0 text="Dawn"]
#Ann
[emb exp="f.n++"] and [emb exp="f.n++"].[l]
[font bold=true][ruby text=x]Bold.[l][eval exp="f.n = 9"]
Untranslated.[l]
Silent.[p]
[link target=*a]Left[endlink][r]
[link target=*a]Right[endlink]
[s]
*a
[cm][glink text="Up" target=*b x=&f.n][s]
*b
End.[p]
"""
JAPANESE = {
    "{1} and {2}.": "{2}と{1}。", "[font bold=true][ruby text=x]Bold.": "太[p]字。",
    "Silent.": "[empty]", "End.": "[ruby text=おわり length=2]終了。",
    "Left": "左", "Right": "右", "Up": "上", "Ann": "アン", "Dawn": "夜明け",
}  # fmt: skip
PAGE = "2と1。太\n字。 Untranslated."


@pytest.fixture
def story(project):
    project.write(STORY).translate(JAPANESE)
    project.translate({"Left": "Esquerda", "Right": "Direita"}, "pt")
    return project.translate({"Left": "Esquerdo"}, "pt_BR").compiled().story


@pytest.fixture(params=["python", "godot"])
def play(request, tmp_path, story):
    """Return what the `?` steps of tests/saves/driver.py give."""
    if request.param == "godot":
        request.getfixturevalue("godot")

    def run(*steps):
        steps = [[step] if isinstance(step, str) else list(step) for step in steps]
        calls = [[step[0].removeprefix("?"), *step[1:]] for step in steps]
        results = getattr(driver, f"in_{request.param}")(story, tmp_path / "saves", calls)
        return [result for step, result in zip(steps, results, strict=True) if step[0][0] == "?"]

    return run


START, CLICK, BACKLOG = "session.start", "session.advance", "?session.backlog.entries"
JA, EN = ("session.set_locale", "ja"), ("session.set_locale", "en")


def traced(story, locale):
    return events_of(run_trace(story, TraceOptions(then="first", locale=locale)).output)


def test_a_translation_reorders_values_drops_ruby_adds_pages_and_may_be_empty(story):
    assert texts_of(traced(story, "ja"))[:5] == ["2と1。", "2と1。太\n字。", PAGE, PAGE, "左\n右"]


def test_a_translation_may_put_a_reading_over_a_word(play):
    picks = [("session.choose", 0)] * 2
    (entries,) = play(JA, START, *[CLICK] * 4, *picks, BACKLOG)
    assert (entries[-1]["text"], entries[-1]["ruby"]) == ("終了。", [[0, 2, "おわり"]])


def test_exact_locale_then_language_then_the_default(story):
    menus = {code: texts_of(traced(story, code))[4] for code in ("pt_BR", "pt_PT", "fr", "")}
    assert list(menus.values()) == ["Esquerdo\nDireita", "Esquerda\nDireita", *["Left\nRight"] * 2]


def test_translations_change_nothing_but_the_words(project, story):
    def course(events):
        return [(e["event"], e.get("name"), e.get("attrs"), e.get("vars")) for e in events]

    assert course(traced(story, "ja")) == course(traced(story, ""))
    with_translations = project.run("trace", "--then", "first").output
    for path in project.po.parent.iterdir():
        path.unlink()
    assert project.run("trace", "--then", "first").output == with_translations


def test_both_runtimes_print_and_save_the_same_bytes(godot, story):
    runs = [(story, TraceOptions(then="last", locale=code)) for code in ("", "ja", "pt_BR", "fr")]
    runs += [
        (story, TraceOptions(then="last", locale="ja", limit=n, saves=True)) for n in (3, 5, 6)
    ]
    runs += [(story, TraceOptions(load=run_trace(*run).save)) for run in runs[-3:]]
    for sample in ("hello", "showcase"):
        compiled = Project(SAMPLES / sample).compiled().story
        runs += [(compiled, TraceOptions((n,), "first", locale="ja")) for n in (1, 2)]
    assert trace_in_godot(runs) == [run_trace(*run) for run in runs]


def test_a_values_default_is_translated_as_a_phrase(godot, project):
    pet = '[emb exp=f.hero.pet default="the cat"{}]'.format
    project.write(
        f"{pet(' case=capitalize')}, {pet(' case=upper')}?[p]{pet('')}![p]"
        f"[link target=*a]Feed {pet('')}[endlink][s]\n*a\n"
        f"[cm][eval exp=\"f.hero = %[pet: 'Ann']\"]\n#Ann\n{pet('')}.[p]"
    )
    words = {"The cat": "Die Katze", "THE CAT": "DIE KATZE", "the cat": "die Katze", "Ann": "Anna"}
    words |= {"{1}, {2}?": "{2}, {1}?", "Feed {1}": "{1} füttern", "{1}.": "{1}!"}
    story = project.translate(words, "de").compiled().story
    shown = ["DIE KATZE, Die Katze?", "the cat!", "die Katze füttern", "Ann!"]
    assert texts_of(traced(story, "de"))[:4] == shown
    run = story, TraceOptions(then="first", locale="de")
    assert trace_in_godot([run]) == [run_trace(*run)]


def test_a_change_in_mid_page_retranslates_the_window_and_the_backlog(play):
    layers = "?session.stage.layers"
    shown = ["?text", "?session.stage.speaker", "?session.line_text", BACKLOG]
    results = play(START, CLICK, CLICK, *shown, JA, *shown, layers, EN, *shown, layers)
    english, japanese, again = results[:4], results[4:9], results[9:]
    assert english[:3] == ["1 and 2. Bold. Untranslated.", "Ann", " Untranslated."]
    assert japanese[:3] == [PAGE, "アン", " Untranslated."]
    said = [(entry["speaker"], entry["text"]) for entry in japanese[3]]
    assert said == [("アン", "2と1。"), ("アン", "太\n字。"), ("アン", " Untranslated.")]
    assert again[:2] == english[:2]
    assert [entry["text"].strip() for entry in again[3]] == ["1 and 2.", "Bold.", "Untranslated."]
    captions = [each[4]["fore/0"]["items"][0]["text"] for each in (japanese, again)]
    assert captions == ["夜明け", "Dawn"]


def test_rollback_and_choices_outlive_a_change(play):
    steps = [START, *[CLICK] * 4, ("session.choose", 1), JA, BACKLOG]
    steps += ["?session.step_back", "?text", ("session.rollback", 3), "?text", EN, "?text"]
    backlog, went_back, menu, page, english, number = play(*steps, ("?session.variable", "f.n"))
    picks = [(entry["options"], entry["chosen"]) for entry in backlog[-2:]]
    assert picks == [(["左", "右"], 1), (["上"], None)]
    assert (went_back, menu, page) == (True, "左\n右", "2と1。太\n字。")
    assert (english, number) == ("1 and 2. Bold.", 3)


def test_a_save_loads_in_the_language_of_the_day(play):
    play(JA, START, CLICK, ("slots.save_game", 1))
    runs = "?session.stage.texts"
    text, backlog, loaded = play(("slots.load_game", 1), "?text", BACKLOG, CLICK, runs)
    assert (text, backlog[0]["speaker"]) == ("1 and 2. Bold.", "Ann")
    assert [loaded] == play(START, CLICK, CLICK, runs)


def test_godot_parses_only_what_it_shows_and_outlives_a_reformatted_file(godot, project, tmp_path):
    lines = [f"Line {number}." for number in range(300)]
    project.write("[p]".join(lines) + "[p]").translate({line: f"行 {line}" for line in lines})
    story = project.translate({lines[0]: "Linha"}, "pt").compiled().story
    data = write_locales(story, "0.json")["0.ja.json"]
    (tmp_path / "wide").write_bytes(orjson.dumps(orjson.loads(data), option=orjson.OPT_INDENT_2))
    source = """
func probe(path):
	var seen = []
	for turn in 2:
		var player = Interpreter.new(opened(path))
		player.set_locale("ja")
		player.start()
		var files = player._translator._locales._locales
		seen.append([player.stage.text(), files.size(), files[0]["tables"].size() <= 2])
		files.clear()
		DirAccess.copy_absolute("res://wide", "res://0.ja.json")
	return seen
"""
    [seen] = run_probe(tmp_path, source, [story])
    assert seen == [["行 Line 0.", 1, True], ["行 Line 0.", 1, False]]
