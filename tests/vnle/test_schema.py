"""kagpy/story/schema.json accepts what the compiler writes, and refuses slips."""

import json
from importlib.resources import files

import pytest
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from kagpy.story.model import CAPABILITIES, LIMITS
from tests.vnle.reader import load
from tests.vnle.stories import NAMES, story_json

SCHEMA = json.loads(files("kagpy.story").joinpath("schema.json").read_bytes())
VALIDATOR = Draft202012Validator(SCHEMA)

SLIPS = [
    ('"vnle.story"', '"ink.story"'),
    ('"containerVersion":1', '"containerVersion":"1"'),
    ('"storyBuildId"', '"buildId"'),
    ('"contractVersion":"1.1"', '"contractVersion":1.1'),
    ('"core.v1",', ""),
    ('"core.v1"', '"core.v1","teleport.v1"'),
    ('"maxCallDepth":4096', '"maxCallDepth":0'),
    ('"kind":"dialogue"', '"kind":"monologue"'),
    ('"kind":"return"', '"kind":"jump"'),
    ('"kind":"call"', '"kind":"jump"'),
    ('"kind":"jump"', '"kind":"call"'),
    ('"whenFalse"', '"whenNot"'),
    ('"whenEmpty":"fault"', '"whenEmpty":"skip"'),
    ('"optionOrder":["1","2"]', '"optionOrder":["1","1"]'),
    ('"continuation":{"kind":"node",', '"continuation":{'),
    (',"resultBindings":{}', ""),
    ('"operator":"gte"', '"operator":">="'),
    ('"kind":"all"', '"kind":"not"'),
    ('"kind":"subtract"', '"kind":"multiply"'),
    ('"type":"boolean","value":true', '"type":"boolean","value":"true"'),
    ('"type":"integer","value":3', '"type":"integer","value":2147483648'),
    ('"type":"integer","value":3', '"type":"integer","value":3.5'),
    ('"entityType":"text","value"', '"value"'),
    ('"kind":"variable"', '"kind":"literal"'),
    ('"kind":"placeholder"', '"kind":"text"'),
    ('"speakerRef":"Bob"', '"speakerRef":7'),
    ('"clear":"page"', '"clear":"all"'),
    ('"assets":[]', '"assets":["../private.png"]'),
]


def test_the_schema_is_one_and_agrees_with_the_model():
    Draft202012Validator.check_schema(SCHEMA)
    execution = SCHEMA["$defs"]["execution"]["properties"]
    assert execution["requiredCapabilities"]["items"]["enum"] == list(CAPABILITIES)
    assert execution["limits"]["required"] == list(LIMITS)


@pytest.mark.parametrize("name", NAMES)
def test_a_compiled_story_is_valid(name):
    assert best_match(VALIDATOR.iter_errors(json.loads(story_json(name)))) is None


def test_a_story_is_valid_without_its_kagpy_keys():
    VALIDATOR.validate(load(story_json("typed")))


@pytest.mark.parametrize(("right", "wrong"), SLIPS)
def test_a_slip_is_refused(right, wrong):
    text = story_json("typed").decode()
    assert right in text
    assert not VALIDATOR.is_valid(json.loads(text.replace(right, wrong, 1)))
