"""Writes story.json in chunks, with an index that lets a game parse only what it enters."""

import hashlib
import io
from collections.abc import Iterable, Iterator
from itertools import groupby

import orjson

from kagpy.story.model import CONTAINER_VERSION, CONTRACT_VERSION, FORMAT, Json, Story

Range = list[int | str]


class _Body:
    """All of the file after its first line. A range is an offset into this, a length and an MD5."""

    def __init__(self) -> None:
        self.data = io.BytesIO()
        self.digest = hashlib.sha256()
        """Of the checksums, which between them cover all that varies."""
        self._separator = b""

    def members(self, members: Json) -> Range:
        """Add members to the open object. In braces, the range returned is valid JSON."""
        if not members:
            return []
        text = memoryview(orjson.dumps(members))[1:-1]
        checksum = _checksum(text)
        self.digest.update(checksum.encode())
        self.data.write(self._separator)
        self._separator = b",\n"
        return [self.data.tell(), self.data.write(text), checksum]

    def open(self, key: str) -> None:
        self.data.write(b'%s"%s":{' % (self._separator, key.encode()))
        self._separator = b"\n"

    def close(self) -> None:
        self.data.write(b"}")
        self._separator = b",\n"

    def after(self, head: bytes) -> bytes:
        """The whole file. The body moves aside in place, as a copy would double the memory."""
        self.data.write(head)
        with self.data.getbuffer() as view:
            view[len(head) :] = view[: -len(head)]
            view[: len(head)] = head
        return self.data.getvalue()


def write_story(story: Story) -> bytes:
    """Return the bytes of story.json. The same story gives the same bytes."""
    body = _Body()
    flows: dict[str, Json] = {flow: {"chunks": []} for flow in story.flows}
    chunks = [dict(chunk) for _, chunk in groupby(story.nodes.items(), _chunk_of)]

    body.open("execution")
    contract = body.members(
        {
            "contractVersion": CONTRACT_VERSION,
            "requiredCapabilities": story.capabilities,
            "limits": story.limits,
            "start": story.start,
            "commands": story.commands,
        }
    )
    body.members({"variables": story.variables, "flows": {f: {"id": f} for f in story.flows}})
    body.open("entries")
    for flow, entries in groupby(story.entries.items(), lambda entry: entry[1]["flowRef"]):
        flows[flow]["entries"] = body.members(dict(entries))
    body.close()
    body.open("nodes")
    node_ranges = [body.members(chunk) for chunk in chunks]
    body.close()
    body.close()

    body.open("content")
    body.members({"commandDefinitions": story.commands})
    speakers = body.members({"speakers": story.speakers})
    body.open("texts")
    for chunk, nodes in zip(chunks, node_ranges, strict=True):
        texts = body.members({ref: story.texts[ref] for ref in text_refs(chunk.values())})
        flow = next(iter(chunk.values()))["flowRef"]
        flows[flow]["chunks"].append({"nodes": nodes, "texts": texts})
    body.close()
    body.open("kagpy")
    body.members({"assets": story.assets})
    body.open("tables")
    tables = {name: body.members({name: table}) for name, table in story.tables.items()}
    body.close()
    body.open("flows")
    flow_ranges = {flow: body.members({flow: ranges}) for flow, ranges in flows.items()}
    body.data.write(b"}}}}\n")

    index = {"length": body.data.tell(), "contract": contract, "speakers": speakers}
    index |= {"tables": tables, "flows": flow_ranges}
    body.digest.update(orjson.dumps(story.settings))
    head = {
        "format": FORMAT,
        "containerVersion": CONTAINER_VERSION,
        "storyBuildId": body.digest.hexdigest()[:32],
        "kagpy": {"settings": story.settings, "index": index},
    }
    line = orjson.dumps(head)[:-3] + b',"checksum":"'
    return body.after(line + _checksum(line).encode() + b'"}},\n')


def _checksum(data: bytes | memoryview) -> str:
    return hashlib.md5(data, usedforsecurity=False).hexdigest()


def _chunk_of(item: tuple[str, Json]) -> str:
    """A node's id is its flow's number, its chunk's and its own, joined by dots."""
    return item[0].rpartition(".")[0]


def text_refs(nodes: Iterable[Json]) -> Iterator[str]:
    """Yield the id of each text record that these nodes show."""
    for node in nodes:
        if "text" in node:
            yield node["text"]["textRef"]
        elif "options" in node:
            for option in node["options"].values():
                yield option["text"]["textRef"]
                if after := option.get("kagpy", {}).get("after"):
                    yield after["textRef"]
