"""What is kept of a compiled script, in memory and on disk. All but its Part is plain data."""

from typing import NamedTuple

from kagpy.compiler.charts import Chart
from kagpy.compiler.lookups import Answer
from kagpy.compiler.outlines import Outline
from kagpy.compiler.report import Finding
from kagpy.runtime.evaluator import Expression
from kagpy.story.model import Json
from kagpy.story.parts import Part

FILE = ""
"""In place of the entry of a macro's body: the script's own lines."""
Position = tuple[str, int, int]
"""A file, a line and a column."""


class Stale(Exception):
    """Flows that were kept turn out to need compiling again."""

    def __init__(self, paths: set[str]) -> None:
        self.paths = paths


class Basis(NamedTuple):
    """What a script was compiled from."""

    path: str
    number: int = 0
    source: str = ""
    """A digest, as `setting` is. A flow without one is never kept."""
    setting: str = ""


class Piece(NamedTuple):
    """What a script's own lines, or the body of a macro that runs in it, lead to and rest on."""

    files: list[str]
    bodies: dict[str, tuple[str, Position]]
    """By entry, the name and place of each macro that it calls rather than expands."""
    kinds: dict[str, tuple[str, str]]
    """By table, the noun and folder of each kind of file that is named while the story plays."""
    answers: list[Answer]
    comparisons: int
    """What its suggestions cost."""


class Summary(NamedTuple):
    """All that the steps which need the whole story know of a script."""

    chart: Chart
    entries: dict[str, Json]
    doubtful_entries: list[tuple[str, Position]]
    """Labels in a branch that has a further branch."""
    speakers: dict[str, Json]
    stores: list[tuple[str, Expression]]
    given: list[tuple[str, str]]
    reads: dict[str, Position]
    writes: list[str]
    assets: list[str]
    used_macros: list[Position]
    findings: list[Finding]


class Links(NamedTuple):
    """What the whole story made of a script, and what follows from that."""

    ending: int
    types: dict[str, str | None]
    """Of the variables that it names."""
    needs: list[str]
    inputs: dict[str, list[dict[str, str]]]
    """For each command, the types of the inputs of its uses."""


class Naming(NamedTuple):
    """The durable ids that a script was given."""

    rows: str
    """A digest of its rows in the id file."""
    is_by_content: bool
    """Whether there was no id file to take them from."""
    positions: dict[str, dict[str, str]]
    """Its share of each table of positions."""


class Flow(NamedTuple):
    basis: Basis
    outline: Outline
    pieces: dict[str, Piece]
    summary: Summary
    links: Links
    naming: Naming
    part: Part
