"""The fenced blocks of the README and docs/. test_manual.py says what each fence means."""

import re
from typing import NamedTuple

from tests.checkout import ROOT

PAGES = {path.name: path for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))}
_FENCED = re.compile(r"^( *)(```+|~~~+)(\S*) ?([^\n]*)\n(.*?)^ *\2$", re.MULTILINE | re.DOTALL)


class Block(NamedTuple):
    language: str
    word: str
    """What follows the language on the fence."""
    body: str
    line: int


def page(name):
    return PAGES[name].read_text("utf-8")


def blocks(text):
    return [
        Block(
            found[3],
            found[4],
            re.sub(f"(?m)^{found[1]}", "", found[5]),
            text.count("\n", 0, found.start()) + 1,
        )
        for found in _FENCED.finditer(text)
    ]


def example(name):
    """Return the block whose fence says `test=NAME`, for the caller to run."""
    [body] = [it.body for each in PAGES for it in blocks(page(each)) if it.word == f"test={name}"]
    return body
