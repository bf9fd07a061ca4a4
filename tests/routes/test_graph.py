"""`kagpy graph`."""

import re
import shutil
from itertools import combinations
from subprocess import check_output
from xml.etree import ElementTree

import pytest

from kagpy.routes.graph.layout import lay_out
from kagpy.routes.graph.scenes import find_scenes
from tests.compiler.projects import compile_files
from tests.routes.stories import kagpy, menu

FILES = {
    "first.ks": "*start\n[call storage=setup.ks]Hello.[p][call storage=aside.ks]\n"
    + menu(("Again", "start"), ("Go", "porch"))
    + "*porch\n[jump storage=sea.ks target=*shore]\n*cut\nCut.[p][s]",
    "setup.ks": '[eval exp="f.x = 1"][return]',
    "aside.ks": "Aside.[p][return]",
    "sea.ks": "*shore\nSea.[p][s]",
}
NASTY = r'a"b\N <b>&amp; `x` | $$y$$ #35;'
NASTY_SCRIPT = menu((NASTY, "a")) + "*a\nA.[p][s]"


def links(files, by_file=False):
    scenes = find_scenes(compile_files(files).story, by_file)
    return {s.name: [(k.target, k.caption, k.is_call) for k in s.links] for s in scenes}


def test_scenes_are_linked_and_those_without_text_are_passed_over():
    assert links(FILES) == {
        "first.ks*start": [
            ("aside.ks", "", True),
            ("first.ks*start", "Again", False),
            ("sea.ks*shore", "Go", False),
        ],
        "first.ks*cut": [],
        "aside.ks": [],
        "sea.ks*shore": [],
    }


def test_by_file_shows_only_the_ways_between_files():
    assert [link[0] for link in links(FILES, True)["first.ks"]] == ["aside.ks", "sea.ks"]


def test_a_computed_target_is_one_link():
    found = links('Hi.[p][jump target="&f.to"]\n*a\nA.[p][s]\n*b\nB.[p][s]')
    assert found["first.ks"] == [("?", "", False)]


def test_a_circle_of_empty_labels_is_drawn():
    found = links("Hi.[p]\n*a\n[jump target=*b]\n*b\n[jump target=*a]")
    assert found["first.ks*a"] == [("first.ks*a", "", False)]


def test_mermaid_marks_endings_calls_and_what_is_never_reached(tmp_path):
    output = kagpy(tmp_path, FILES, "graph").stdout
    assert output.splitlines()[1] == "flowchart TD"
    assert '(["#42;shore<br>sea.ks"])\n' in output
    assert '(["#42;cut<br>first.ks"]):::unreached' in output
    assert (output.count("-.->"), output.count('-->|"Go"|')) == (1, 1)


def test_a_caption_stays_text_in_mermaid(tmp_path):
    (label,) = re.findall(r'\|"(.*)"\|', kagpy(tmp_path, NASTY_SCRIPT, "graph").stdout)
    assert not set(label) & set('"<>|`$&\\')
    assert re.sub(r"#(\d+);", lambda found: chr(int(found[1])), label) == NASTY


def test_a_caption_stays_text_in_dot(tmp_path):
    output = kagpy(tmp_path, NASTY_SCRIPT, "graph", "--format", "dot").stdout
    assert r's0 -> s1 [label="a\"b\\N <b>&amp;amp; `x` | $$y$$ #35;"]' in output


def test_a_caption_stays_text_in_the_picture(tmp_path):
    kagpy(tmp_path, NASTY_SCRIPT, "graph", "-o", tmp_path / "flow.SVG")
    assert NASTY in ElementTree.parse(tmp_path / "flow.SVG").getroot().itertext()


def test_no_boxes_overlap_and_arrows_point_down():
    script = "".join(
        f"*s{n}\nText.[p]" + menu(*((f"Option {n} {k}", f"s{(n * k + 1) % 13}") for k in (1, 2, 5)))
        for n in range(13)
    )
    layout = lay_out(find_scenes(compile_files(script).story, False))
    for a, b in combinations(layout.boxes, 2):
        assert a.row != b.row or abs(a.x - b.x) > (a.width + b.width) / 2
    assert [boxes[0].row < boxes[-1].row for boxes, _ in layout.arrows] == [True] * 39


@pytest.mark.skipif(not shutil.which("dot"), reason="Graphviz is not installed")
def test_graphviz_reads_the_dot(tmp_path):
    source = kagpy(tmp_path, NASTY_SCRIPT, "graph", "--format", "dot").stdout_bytes
    assert NASTY in ElementTree.fromstring(check_output(["dot", "-Tsvg"], input=source)).itertext()
