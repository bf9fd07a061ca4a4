"""Writes small stories at random, thick with ways that join again with different variables.

Every way leads forwards, so that there are only so many. Each line and option has its own mark.
"""

import re
from itertools import count
from random import Random

SCENES, SUBROUTINES = 4, 2
RULES = {
    "v": ["f.a", "f.b", "f.c"],
    "n": ["0", "1", "2"],
    "test": [
        "<v> == <n>", "<v> != <n>", "<v> < <n>", "<v> >= <n>", "<n> < <v>", "<v> == <n>",
        "<v> == <n> || <v> == <n>", "<rare_test>",
    ],
    "rare_test": ["<v> > <v>", "<v>", "f.list[0] == <n>", "f[f.key] == <n>"],
    "change": [
        "<v> = <n>", "<v> = <n>", "<v> += 1", "<v> -= 1", "<v> = <v>", "<v> = <v>", "<rare_change>",
        "<rare_change>",
    ],
    "rare_change": [
        "<v> = <v> + <v>++", "<v> = <test> ? <v> : 2", "<v> && (<v> = <n>)",
        "<v> = 2, f.spare = 4 % <v>", "<v> = <n>, f.spare = f.none.a", "f.alias[0] = <v>",
        "f.alias = [0]", "f.key = 'b'", "f[f.key] = <n>", "<v> = f.list", "delete <v>",
    ],
    "eval": ['[eval exp="<change>"]'],
    "step": [
        "<eval>", "<eval>", "<eval>", '[if exp="<test>"]<line>[else]<line>[endif]',
        '[eval exp="<change>" cond="<test>"]', '[emb exp="<v>"] <line>',
        '[eval exp="f.spare = <v> - 1"]', '[note value="&<v>"]',
        "[iscript]\nfor (var i = 0; i < 2; i++) { <change>; <change>; }\n[endscript]",
    ],
    "coin": ["Math.floor(Math.random() * 2)", "Math.random() < 0.5"],
}  # fmt: skip


def random_story(seed, coins):
    random, marks = Random(seed), count()

    def some(most, *rows):
        return random.choices(rows, k=random.randint(0, most))

    def menu(label, size):
        link = f'[link target=*{label} exp="<change>"]<option>[endlink]'
        rows = [link] * size + some(1, f'[if exp="<test>"]{link}[endif]')
        return [*rows[random.random() < 0.1 :], *some(1, "<eval>"), "[s]", f"*{label}", "[cm]"]

    def expand(found):
        if found[1] == "line":
            return f"L{next(marks)}.[p][cm]"
        if found[1] == "option":
            return f"O{next(marks)}."
        return re.sub(r"<(\w+)>", expand, random.choice(RULES[found[1]]))

    rows = [
        '[macro name=note][if exp="mp.value == 1"]Noted.[p][cm][endif][endmacro]',
        """[eval exp="f.a = 0, f.b = 1, f.key = 'a', f.list = [0], f.alias = f.list"]""",
    ]
    uncalled = [f"[call target=*sub{number}]" for number in range(SUBROUTINES)]
    for scene in range(SCENES):
        rows += ['[eval exp="<v> = <coin>"]'] * (scene < coins)
        rows += some(1, "<step>", "<step>", f'[jump target=*scene{scene} cond="<test>"]')
        rows += some(1, *uncalled) + menu(f"scene{scene}", 2 if scene < SCENES - 1 else 1)
    rows += some(2, "<step>", *uncalled)
    name = random.choice(RULES["v"])
    rows += [f'[if exp="{name} == {n}"]<line>[s][endif]' for n in range(3)] + ["<line>[s]"]
    for number in range(SUBROUTINES):
        rows += [f"*sub{number}", *some(1, "<step>"), *menu(f"back{number}", 1) * number]
        rows += ["<eval>", "[return]"]
    return re.sub(r"<(\w+)>", expand, "\n".join(rows))
