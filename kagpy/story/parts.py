"""One flow's nodes and texts, as dictionaries or as the bytes that story.json has for them."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from typing import Any, NamedTuple

import orjson

from kagpy.story.collector import collector_paused

Records = dict[str, dict[str, Any]]
Pieces = list[bytes | memoryview]
"""A large file's content, which is never put together in memory."""
_ASCII = bytes(range(128))


class Encoded(NamedTuple):
    """A JSON object, and the checksum of what stands between its braces."""

    data: bytes | memoryview
    checksum: str


class Chunk(NamedTuple):
    nodes: Encoded
    texts: Encoded


class Part:
    """It is made from either form, works out the other when asked, and is never changed."""

    @classmethod
    def of_records(cls, nodes: Records, texts: Records) -> Part:
        part = cls()
        part.nodes, part.texts = nodes, texts
        return part

    @classmethod
    def of_chunks(cls, chunks: list[Chunk], characters: str) -> Part:
        part = cls()
        part.chunks, part.characters = chunks, characters
        return part

    @cached_property
    def nodes(self) -> Records:
        return _decoded(chunk.nodes for chunk in self.chunks)

    @cached_property
    def texts(self) -> Records:
        return _decoded(chunk.texts for chunk in self.chunks)

    @cached_property
    def chunks(self) -> list[Chunk]:
        texts = self.texts
        groups = (dict(group) for _, group in groupby(self.nodes.items(), _chunk_of))
        return [
            Chunk(encoded(nodes), encoded({ref: texts[ref] for ref in _text_refs(nodes)}))
            for nodes in groups
        ]

    @cached_property
    def characters(self) -> str:
        """Those beyond ASCII that it holds anywhere, for which a font must be found."""
        data = [bytes(half.data) for chunk in self.chunks for half in chunk]
        return "".join(sorted(beyond_ascii(b"".join([d for d in data if not d.isascii()]))))


def encoded(members: dict[str, Any]) -> Encoded:
    data = orjson.dumps(members)
    return Encoded(data, checksum_of(memoryview(data)[1:-1]))


def checksum_of(data: bytes | memoryview) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()


def beyond_ascii(data: bytes) -> set[str]:
    """The other characters of UTF-8 text."""
    return set() if data.isascii() else set(data.translate(None, _ASCII).decode())


def _decoded(objects: Iterable[Encoded]) -> Records:
    records: Records = {}
    with collector_paused():
        for data, _ in objects:
            records |= orjson.loads(data)
    return records


def _chunk_of(item: tuple[str, object]) -> str:
    """A node's id is its flow's number, its chunk's and its own, joined by dots."""
    return item[0].rpartition(".")[0]


def _text_refs(nodes: Records) -> Iterator[str]:
    """Yield the id of each text record that these nodes show."""
    for node in nodes.values():
        if "text" in node:
            yield node["text"]["textRef"]
        elif "options" in node:
            for option in node["options"].values():
                yield option["text"]["textRef"]
                if after := option.get("kagpy", {}).get("after"):
                    yield after["textRef"]
