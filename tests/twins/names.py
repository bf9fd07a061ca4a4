"""The names that each runtime dispatches on, read from the runtimes themselves."""

import re
from pathlib import Path

import kagpy.runtime
from kagpy.resources import ADDON
from kagpy.runtime.evaluator import Evaluator
from kagpy.runtime.tags import built_in_handlers
from kagpy.runtime.world import World
from tests.twins.stories import Builder

PYTHON = Path(kagpy.runtime.__file__).parent
GDSCRIPT = ADDON / "runtime"

FORMS = sorted(name[3:] for name in dir(Evaluator) if name.startswith("op_"))
TAGS = sorted(built_in_handlers(World(Builder().finish(), 0)))


def case_names(path):
    """The strings that the `match` statements of a Python or GDScript file tell apart."""
    arms = re.findall(
        r'^(?: +case |\t+)((?:"\w+"(?:, | \| )?)+)(?::$| if | when )', read(path), re.M
    )
    return set(re.findall(r"\w+", " ".join(arms)))


def read(path):
    return path.read_text(encoding="utf-8")
