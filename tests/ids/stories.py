"""Writes small stories at random, with every kind of place that a save can refer to."""

STOCK = (
    "Yes.", "No.", "...", "What?", "I see.", "はい。", "……", "Thank you.",
    "I do not know what to say.", "Nobody spoke for a while.", "そんなことないよ。",
)  # fmt: skip
_ENGLISH = (
    "rain lamp harbor we they never carried under old letter bridge salt waited my your the a "
    "window again slowly keeper boat found north cold bread bell sang behind tomorrow left"
)
_JAPANESE = "雨 港 手紙 橋 の に を が は 待った 古い 窓 明日 鐘 舟 北 静かに 見た 灯り 君"
_SPEAKERS = ("#Ann", "#Bo", "#")
_TOP = "[macro name=np][p][endmacro]\n[macro name=sigh]Hmm.[l][wait time=200][er][endmacro]"


def sentence(rng):
    if rng.random() < 0.3:
        return "".join(rng.choices(_JAPANESE.split(), k=rng.randint(4, 12))) + "。"
    return " ".join(rng.choices(_ENGLISH.split(), k=rng.randint(2, 10))).capitalize() + "."


def random_story(rng, scenes=12, repeats=0.2):
    """`repeats` is the share of lines that come from a small stock."""

    def say(least, most):
        lines = []
        for _ in range(rng.randint(least, most)):
            lines += [rng.choice(_SPEAKERS)] * (rng.random() < 0.5)
            words = rng.choice(STOCK) if rng.random() < repeats else sentence(rng)
            lines.append(words + rng.choice(("[p]", "[p]", "[np]", "[l][r]")))
        return lines

    def choice(label):
        condition = ' cond="f.n"' if rng.random() < 0.5 else ""
        exp = " color=&f.color" if rng.random() < 0.3 else ""
        lines = [f"[link target=*{label}a{exp}]{rng.choice(STOCK)}[endlink][r]"]
        lines += [f"[link target=*{label}b{condition}]{sentence(rng)}[endlink][r]", "[s]"]
        for way in "ab":
            lines += [f"*{label}{way}", "[cm]", *say(1, 2), f"[jump target=*{label}c]"]
        return [*lines, f"*{label}c"]

    files = {"first.ks": [_TOP, "[eval exp=\"f.n = 1, f.color = 'red'\"]"], "second.ks": []}
    for number in range(scenes):
        if number == scenes // 2:
            files["first.ks"].append(f'[jump storage="second.ks" target=*s{number}]')
        lines = [f"*s{number}", *say(2, 6)]
        lines += rng.choice(
            [[], ["[sigh]"], ["[wait time=500]"], ['[call storage="aside.ks" target=*aside]']]
        )
        lines += choice(f"s{number}") if rng.random() < 0.4 else []
        files["first.ks" if number < scenes // 2 else "second.ks"] += lines + say(1, 5)
    files["aside.ks"] = ["*aside", *say(2, 3), "[return]"]
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}


def templated_story(rng, events=5):
    """Each event is a copy of one script, of which only a line or two were then written anew."""
    one, other, thanks, leave = (sentence(rng) for _ in range(4))
    other = rng.choice([other, one, f"{one[:-1]}!"])
    color = rng.choice(["", " color=&f.color"])
    fork = rng.choice(
        [
            [f"[link target=*{way}{color}]Take {way}.[endlink][r]" for way in "ab"] + ["[s]"],
            ['[jump target=*b cond="f.n % 2"]', "[jump target=*a]"],
            ['[jump target=*b cond="f.n % 2"]'],
        ]
    )
    back = '[jump storage="first.ks" target=*map]'
    onward = rng.choice(["[jump target=*end]", back])
    files = {"first.ks": ["[eval exp=\"f.n = 0, f.color = 'red'\"]", "*map", "[cm]"]}
    files["first.ks"].append('[eval exp="f.n = f.n + 1"]')
    for name in (f"event{number}.ks" for number in range(events)):
        files["first.ks"].append(f'[link storage="{name}" target=*in]{sentence(rng)}[endlink][r]')
        lines = ["*in", sentence(rng), *fork, "*a", one, thanks, onward, "*b", other, thanks]
        lines += [onward, "*end", rng.choice([leave, sentence(rng)]), "Yes.", back]
        files[name] = script(*lines).splitlines()
    files["first.ks"].append("[s]")
    return {name: "\n".join(lines) + "\n" for name, lines in files.items()}


STORIES = {"random": random_story, "templated": templated_story}


def script(*lines):
    """Each line that is not a label, a speaker or a tag waits for a click."""
    return "".join(f"{line}\n" if line[0] in "*#[" else f"{line}[p]\n" for line in lines)


def said(compilation):
    """The words and id of each line, by script and then in order."""
    scripts = sorted(compilation.ids.scripts.items())
    return [(u.text, u.id) for _, units in scripts for u in units if u.sort == "say"]
