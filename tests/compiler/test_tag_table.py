"""Every row of the tag table is well formed, and plays."""

from collections import Counter

import pytest

from kagpy.compiler.tags import GROUPS, rows_of, support_of, system
from kagpy.compiler.tags.row import ALL
from tests.compiler.projects import ASSETS, codes_of, compile_files, play

ROWS = [(dialect, row) for rows in GROUPS.values() for row in rows for dialect in row.dialects]
COMMANDS = [(dialect, row) for dialect, row in ROWS if row.form == "command"]
CAST = (
    "[chara_new name=ann storage=ann.png][chara_face name=ann face=ann storage=ann_sad.png]"
    "[keyframe name=ann][endkeyframe]"
)
SAMPLES = {
    "integer": "1", "real": "1.5", "step": "+=1", "auto": "1", "speed": "user", "flag": "true",
    "color": "0xff8800", "layer": "0", "all_layers": "0", "position": "left", "text": "ann",
    "html": "ann", "code": "f.x", "picture": "go.png", "sprite": "ann.png",
    "layer_picture": "ann.png", "background": "room.png", "music": "theme.ogg", "sound": "bell.ogg",
    "video": "intro.ogv", "script": "first.ks", "label": "*here",
    "entrance": "zoomIn", "exit": "zoomOut", "pace": "ease-in",
}  # fmt: skip


def written(parameter):
    kind = parameter.type.removesuffix("?")
    value = kind.split("|")[0] if "|" in kind else SAMPLES[kind]
    return f" {parameter.name}={'kagpy:snow' if parameter.name == 'id' else value}"


def tags_run(script, dialect):
    events = play(compile_files(ASSETS | {"first.ks": script}, dialect))
    return [(event["name"], event["attrs"]) for event in events if event["event"] == "tag"]


@pytest.mark.parametrize("dialect", ALL)
def test_a_dialect_has_one_row_for_a_name(dialect):
    counts = Counter(row.name for each, row in ROWS if each == dialect)
    assert [name for name, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("dialect", list(system.UNSUPPORTED))
def test_a_tag_with_a_row_is_not_listed_as_unplayed(dialect):
    unplayed = [*system.UNSUPPORTED[dialect].split(), *system.NEEDLESS[dialect].split()]
    assert not rows_of(dialect).keys() & set(unplayed)
    assert len(unplayed) == len(set(unplayed))
    assert {support_of(dialect, name) for name in unplayed} == {"unsupported", "needless"}


@pytest.mark.parametrize(("dialect", "row"), COMMANDS, ids=lambda v: getattr(v, "name", v))
def test_a_tag_takes_all_of_its_attributes_and_reaches_a_handler(dialect, row):
    given = [p for p in row.parameters.values() if p.has_effect and p.name != "folder"]
    tag = f"[{row.name}{''.join(map(written, given))}]"
    script = CAST * (dialect != "kag3") + f"\n*here\n{tag}"
    compilation = compile_files(ASSETS | {"video/intro.ogv": b"", "first.ks": script}, dialect)
    assert set(codes_of(compilation)) <= ({"approximated"} if row.lacks else {"unset-variable"})
    assert [event for event in play(compilation) if event["event"] == "problem"] == []


@pytest.mark.parametrize(
    ("dialect", "tag"),
    [
        ("kag3", "[trans method=ripple time=1]"),
        ("tyrano", "[bg storage=room.png method=explode]"),
        ("tyrano", "[mask_off effect=hinge]"),
        ("tyrano", "[anim layer=0 effect=wobbly]"),
    ],
)
def test_a_port_is_told_of_an_effect_that_kagpy_lacks(dialect, tag):
    assert codes_of(compile_files(ASSETS | {"first.ks": tag}, dialect)) == ["approximated"]


def test_defaults_names_and_types_are_those_of_the_primitive():
    assert tags_run("[fadeinbgm storage=Theme]", "kag3") == [
        ("playbgm", {"storage": "bgm/theme.ogg", "loop": True, "time": 5000})
    ]


@pytest.mark.parametrize(("fadein", "time"), [("true", 300), ("false", None)])
def test_an_attribute_with_a_gate_counts_only_with_it(fadein, time):
    [(_, attrs)] = tags_run(f"[playbgm storage=theme.ogg time=300 fadein={fadein}]", "tyrano")
    assert attrs.get("time") == time


@pytest.mark.parametrize(
    ("dialect", "value", "expected"),
    [
        ("kag3", "010", 8), ("kag3", "0x10", 16), ("kag3", "12px", 12), ("kag3", "1.9", 1),
        ("tyrano", "010", 10), ("tyrano", "auto", None), ("kagpy", "-3", -3),
    ],
)  # fmt: skip
def test_a_number_reads_the_same_written_or_computed(dialect, value, expected):
    script = f"[layopt layer=0 left={value}][eval exp=\"f.v='{value}'\"][layopt layer=0 left=&f.v]"
    assert [attrs.get("left") for _, attrs in tags_run(script, dialect)] == [expected] * 2


@pytest.mark.parametrize(("value", "shown"), [("2", True), ("true", True), ("True", False)])
def test_kirikiri_reads_a_flag_as_a_number(value, shown):
    assert tags_run(f"[layopt layer=0 visible={value}]", "kag3")[0][1]["visible"] is shown
