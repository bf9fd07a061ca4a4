"""Every story that the repository has, as story.json."""

from functools import cache
from pathlib import Path

from kagpy import compile_project, write_story
from tests.compiler.projects import ASSETS, compile_files
from tests.conformance.cases import CASES, compiled

_SAMPLES = Path(__file__).parents[2] / "samples"
SAMPLES = sorted(path.parent.name for path in _SAMPLES.glob("*/kagpy.toml"))
SHOP = {
    "inputs": {"stock": "string", "markup": {"type": "integer", "default": 10}},
    "outcomes": ["bought", "left"],
    "results": {"bought": {"price": "integer"}},
}
TYPED = """
[eval exp="f.n = 3, f.name = 'Ann', f.met = false"]
*again
#Bob
[emb exp=f.name] has [emb exp=f.n], [emb exp=f.met].[p]
[eval exp="f.n--, f.met = true"]
[jump target=*again cond="f.n > 0 && !(f.name == 'Eve' || f.n >= 9)"]
[call target=*shop]
Left: [emb exp=f.n]. [wait time=10]Well?[l]
[link target=*again exp="f.n += 2"]Again[endlink][r]
[glink text=Stop target=*stop cond=f.met]
[s]
*shop
[shop stock=keys left=*back]
[eval exp="f.n = 7"]
*back
[return]
*stop
"""
"""Uses each kind of node, condition and effect that VNLE has."""

_OWN = {
    "typed": TYPED,
    "result": "[shop stock=keys price=f.price]Paid.[p]",
    "result shown": "[shop stock=keys price=f.price]Paid [emb exp=f.price].[p]",
}
NAMES = [*_OWN, *SAMPLES, *CASES]


@cache
def story_of(name):
    if name in _OWN:
        return compile_files(ASSETS | {"first.ks": _OWN[name]}, commands={"shop": SHOP}).story
    return (compiled(name) if name in CASES else compile_project(_SAMPLES / name)).story


def story_json(name):
    return write_story(story_of(name))
