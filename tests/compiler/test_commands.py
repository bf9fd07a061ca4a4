"""The game's own tags, as kagpy.toml declares them."""

import pytest

from kagpy.story.model import EXPRESSIONS
from tests.compiler.projects import codes_of, compile_files

SHOP = {
    "inputs": {"item": "string", "count": {"type": "integer", "default": 1}},
    "outcomes": ["bought", "left"],
    "results": {"bought": {"price": "integer"}},
}


def compiled(script):
    return compile_files(script, commands={"shop": SHOP})


def test_the_variable_of_a_result_has_the_results_type():
    story = compiled("[shop item=key price=f.price]").story
    assert story.variables["f.price"]["valueType"] == {"kind": "integer"}
    assert EXPRESSIONS not in story.capabilities


@pytest.mark.parametrize(
    "script", ["[shop item=key price=sf.price]", "[shop item=key price=f.p][eval exp=\"f.p=''\"]"]
)
def test_a_result_in_an_untyped_variable_is_declared_as_a_capability(script):
    story = compiled(script).story
    assert (story.variables, EXPRESSIONS in story.capabilities) == ({}, True)


@pytest.mark.parametrize(
    ("script", "code"),
    [
        ("[shop]", "missing-attribute"),
        ("[shop item=key count=many]", "bad-value"),
        ("[shop item=key cuont=2]", "unknown-attribute"),
        ("[shop item=key left=*nowhere]", "missing-label"),
        ("[shop item=key price=5]", "bad-value"),
    ],
)
def test_a_use_is_checked_against_the_declaration(script, code):
    assert codes_of(compiled(script)) == [code]
