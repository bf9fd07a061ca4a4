"""Reads Twee 3: the passages, and what StoryTitle and StoryData say of the story."""

import json
import re

from attrs import Factory, define

from kagpy.errors import KagpyError
from kagpy.importers.draft import quoted
from kagpy.importers.sources import Origin, Source

_MAX_NAME = 1000
_HEADER = re.compile(r"::((?:\\.|[^\[{])*+)(?:\[((?:\\.|[^\]])*+)\])?")


@define(eq=False)
class Passage:
    name: str
    tags: list[str]
    origin: Origin
    lines: list[str] = Factory(list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines).rstrip()


def read_passages(sources: list[Source]) -> dict[str, Passage]:
    passages: dict[str, Passage] = {}
    for source in sources:
        passage = None
        for origin, line in source.numbered():
            if header := _HEADER.match(line):
                name = re.sub(r"\\(.)", r"\1", header[1]).strip()
                passage = Passage(name, (header[2] or "").split(), origin)
                _add(passage, passages)
            elif passage:
                passage.lines.append(line[1:] if line.startswith("\\::") else line)
    return passages


def _add(passage: Passage, passages: dict[str, Passage]) -> None:
    if not passage.name:
        raise KagpyError(f"{passage.origin}: this passage has no name")
    if len(passage.name) > _MAX_NAME:
        raise KagpyError(f"{passage.origin}: this name has more than {_MAX_NAME:,} characters")
    first = passages.setdefault(passage.name, passage)
    if first is not passage:
        raise KagpyError(f"{passage.origin}: {first.origin} is named {quoted(first.name)} too")


def story_data(passage: Passage | None) -> dict[str, str]:
    if not passage or not passage.text:
        return {}
    try:
        data = json.loads(passage.text)
    except (ValueError, RecursionError) as error:
        place = Origin(passage.origin.file, passage.origin.line + getattr(error, "lineno", 0))
        raise KagpyError(f"{place}: StoryData is not valid JSON") from None
    if not isinstance(data, dict):
        raise KagpyError(f"{passage.origin}: StoryData must be a JSON object")
    return {key: value for key, value in data.items() if isinstance(value, str)}
