"""A line end parts two words, and nothing else does, however the macros are compiled."""

import random

import pytest
from hypothesis import settings

from tests.compiler.projects import compile_files, play

BREAK = "\n"


def random_lines(rng, macros):
    """Return a script, and what it plays: words and line ends. A body's outer ones do not count."""
    lines, played, has_text = [], [], False
    for _ in range(rng.randint(1, 3)):
        pieces = [random_piece(rng, macros) for _ in range(rng.randint(1, 3))]
        lines.append("".join(script for script, _ in pieces))
        if any(shown is not None for _, shown in pieces):
            played += [BREAK] * has_text + [word for _, shown in pieces for word in shown or ()]
            has_text = True
    return "\n".join(lines), played if has_text else None


def random_piece(rng, macros):
    first, second = rng.sample("abcdefg", 2)
    test = rng.choice(("f.yes", "!f.yes"))
    holds = test == "f.yes"
    choices = [
        (first, [first]),
        ("[eval exp=f.n=1]", None),
        (f"[ch text={first} cond={test}]", [first] * holds),
        (f"[if exp={test}]{first}[else]{second}[endif]", [first if holds else second]),
    ]
    return rng.choice(choices + [(f"[{name}]", shown) for name, shown in macros.items()])


@pytest.mark.parametrize("most_nesting", [16, 1, 0], ids=["expanded", "mixed", "called"])
def test_random_lines_of_words_branches_and_macros(most_nesting, monkeypatch):
    monkeypatch.setattr("kagpy.compiler.expander._MAX_NESTING", most_nesting)
    for seed in range(settings().max_examples):
        rng, macros, script = random.Random(seed), {}, "[eval exp=f.yes=true]\n"
        for name in ("one", "two", "three"):
            body, macros[name] = random_lines(rng, macros)
            script += f"[macro name={name}]\n{body}\n[endmacro]\n"
        lines, played = random_lines(rng, macros)
        expected = " ".join("".join(played or ()).split())
        assert play(compile_files(script + lines))[-1]["text"] == expected, script + lines


def random_branches(rng, depth=0):
    """Return a script whose [if]s may span lines, and the words and line ends that play passes."""
    script = played = ""
    for _ in range(rng.randint(0, 3)):
        if depth < 2 and rng.random() < 0.4:
            is_done = False
            for tag in ["if", *["elsif"] * rng.randint(0, 1), *["else"] * rng.randint(0, 1)]:
                holds = tag == "else" or rng.random() < 0.5
                body, shown = random_branches(rng, depth + 1)
                script += "[else]" if tag == "else" else f"[{tag} exp={'!' * holds}f.no]"
                script += body
                played += shown if holds and not is_done else BREAK * (BREAK in body)
                is_done |= holds
            script += "[endif]"
        else:
            word = rng.choice(["a", "b", "c", BREAK])
            script, played = script + word, played + word
    return script, played


@pytest.mark.parametrize("form", ["x{}y", "[macro name=m]x{}y[endmacro][m]"], ids=["file", "macro"])
def test_a_skipped_branch_parts_words_only_if_it_holds_a_line_end(form):
    for seed in range(settings().max_examples * 3):
        script, played = random_branches(random.Random(seed))
        shown = play(compile_files(form.format(script)))[-1]["text"]
        assert shown == " ".join(f"x{played}y".split()), script


def test_a_name_with_many_bodies_gains_no_space():
    script = "".join(f"[macro name=m]{n}[endmacro]" for n in range(10)) + "a[m]b\n[m]c\n[m]\nd"
    compilation = compile_files(script)
    assert (play(compilation)[-1]["text"], compilation.diagnostics) == ("a9b 9c 9 d", [])
