"""Projects of other shapes than the benchmark's story. Each takes a size in spoken lines."""

from io import BytesIO

from PIL import Image

_MACROS = """[macro name=end][l][er][endmacro]
[macro name=face][layopt layer=%layer|0 opacity=%opacity|255][endmacro]
[macro name=say][face *][if exp="mp.loud"][font size=40][endif][emb exp="mp.who"]: [endmacro]
"""


def _lines(numbers):
    return "".join(
        f"#Speaker {n % 7}\nThis is line {n * 7919 % 100003} of it.[p]\n" for n in numbers
    )


def one_file(size):
    return {"first.ks": _lines(range(size))}


def small_files(size):
    """2,000 of them at 100,000 lines."""
    files = {"first.ks": "[jump storage=part0.ks]"}
    for first in range(0, size, 50):
        way_on = f"[jump storage=part{first + 50}.ks]" if first + 50 < size else ""
        files[f"part{first}.ks"] = _lines(range(first, first + 50)) + way_on
    return files


def macros(size):
    uses = (f"[say who=N{n % 9} opacity={n % 256} loud={n % 2}]Line {n}.[end]" for n in range(size))
    return {"first.ks": _MACROS + "\n".join(uses)}


def redefined_macros(size):
    """Each scene of 50 lines defines the same name in its own way, as many ports do."""
    scenes = [
        f"[macro name=end][layopt layer=0 left={first}][p][endmacro]\n"
        + _lines(range(first, first + 50)).replace("[p]", "[end]")
        for first in range(0, size, 50)
    ]
    return _called_in_turn(scenes, 20)


def _called_in_turn(pieces, in_a_file, opening=""):
    starts = range(0, len(pieces), in_a_file)
    files = {f"part{n}.ks": "\n".join(pieces[n : n + in_a_file]) for n in starts}
    return files | {"first.ks": opening + "".join(f"[call storage={name}]" for name in files)}


def expressions(size):
    steps = [
        f'[eval exp="f.a[{n % 64}] = (f.a[{n % 61}] * 3 + {n}) % 1000, f.d.k{n % 50} = f.a.length"]'
        f"Line {n}: [emb exp=\"f.a[{n % 64}] > 500 ? 'high' : Math.max(f.d.k0, {n % 99})\"].[p]"
        for n in range(size)
    ]
    return _called_in_turn(steps, 10_000, '[eval exp="f.a = [], f.d = {}"]')


def assets(size):
    """5,000 of them at 100,000 lines."""
    files, script = {}, []
    for first in range(0, size, 20):
        picture = BytesIO()
        Image.new("RGB", (8, 8), first).save(picture, "PNG")
        files[f"bgimage/p{first}.png"] = picture.getvalue()
        script.append(f"[bg storage=p{first} time=0]\n" + _lines(range(first, first + 20)))
    return files | {"first.ks": "".join(script)}


def _scenes(size):
    for first in range(0, size, 25):
        lines = [f"This is line {n} of it." for n in range(first, first + 25)]
        yield f"Scene{first}", lines, f"Scene{first + 25}" if first + 25 < size else "Scene0"


def yarn(size):
    rows = []
    for name, lines, onward in _scenes(size):
        rows += f"title: {name}", "---", "<<set $n to $n + 1>>", *(f"Ann: {x}" for x in lines)
        rows += "-> Go on", f"    <<jump {onward}>>", "-> Stop", "==="
    return {"story.yarn": "\n".join(rows)}


def twee(size):
    rows = [":: StoryData", '{"format": "SugarCube", "start": "Scene0"}']
    for name, lines, onward in _scenes(size):
        rows += f":: {name}", "<<set $n to $n + 1>>", "\n\n".join(lines), f"[[Go on|{onward}]]"
    return {"story.twee": "\n".join(rows)}


TO_IMPORT = {"Yarn": yarn, "Twee": twee}
SHAPES = {
    "one file": one_file,
    "files of 50 lines": small_files,
    "macros": macros,
    "a macro defined every 50 lines": redefined_macros,
    "expressions": expressions,
    "a picture every 20 lines": assets,
}
