"""Writes story.json in chunks, with an index that lets a game parse only what it enters."""

import hashlib
from itertools import groupby

import orjson

from kagpy.story.model import CONTAINER_VERSION, CONTRACT_VERSION, FORMAT, Json, Story, parts_of
from kagpy.story.parts import Encoded, Pieces, checksum_of, encoded

Range = list[int | str]


class _Body:
    """All of the file after its first line. A range is an offset into this, a length and an MD5."""

    def __init__(self) -> None:
        self.pieces: Pieces = []
        self.length = 0
        self.digest = hashlib.sha256()
        """Of the checksums, which between them cover all that varies."""
        self._separator = b""

    def write(self, data: bytes | memoryview) -> None:
        self.pieces.append(data)
        self.length += len(data)

    def members(self, members: Json) -> Range:
        return self.add(encoded(members))

    def add(self, members: Encoded) -> Range:
        """Add members to the open object. In braces, the range returned is valid JSON."""
        text = memoryview(members.data)[1:-1]
        if not text:
            return []
        self.digest.update(members.checksum.encode())
        self.write(self._separator)
        self.write(text)
        self._separator = b",\n"
        return [self.length - len(text), len(text), members.checksum]

    def open(self, key: str) -> None:
        self.write(b'%s"%s":{' % (self._separator, key.encode()))
        self._separator = b"\n"

    def close(self) -> None:
        self.write(b"}")
        self._separator = b",\n"


def write_story(story: Story) -> bytes:
    """Return the bytes of story.json. The same story gives the same bytes."""
    return b"".join(story_pieces(story))


def story_pieces(story: Story) -> Pieces:
    body = _Body()
    flows: dict[str, Json] = {flow: {"chunks": []} for flow in story.flows}
    chunks = [(flow, chunk) for flow, part in parts_of(story).items() for chunk in part.chunks]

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
    node_ranges = [body.add(chunk.nodes) for _, chunk in chunks]
    body.close()
    body.close()

    body.open("content")
    body.members({"commandDefinitions": story.commands})
    speakers = body.members({"speakers": story.speakers})
    body.open("texts")
    for (flow, chunk), nodes in zip(chunks, node_ranges, strict=True):
        flows[flow]["chunks"].append({"nodes": nodes, "texts": body.add(chunk.texts)})
    body.close()
    body.open("kagpy")
    body.members({"assets": story.assets})
    body.open("tables")
    tables = {name: body.members({name: table}) for name, table in story.tables.items()}
    body.close()
    body.open("flows")
    flow_ranges = {flow: body.members({flow: ranges}) for flow, ranges in flows.items()}
    body.write(b"}}}}\n")

    index = {"length": body.length, "contract": contract, "speakers": speakers}
    index |= {"tables": tables, "flows": flow_ranges}
    body.digest.update(orjson.dumps(story.settings))
    head = {
        "format": FORMAT,
        "containerVersion": CONTAINER_VERSION,
        "storyBuildId": body.digest.hexdigest()[:32],
        "kagpy": {"settings": story.settings, "index": index},
    }
    line = orjson.dumps(head)[:-3] + b',"checksum":"'
    return [line, checksum_of(line).encode(), b'"}},\n', *body.pieces]
