"""Keeps a project's flows in the user's cache, a file each, for the next process to take up.

Nothing is taken from the project itself, which may be a stranger's.
"""

import sys
import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from itertools import accumulate, pairwise
from pathlib import Path

import orjson

from kagpy.cache import entry, make_room, signature_of, store
from kagpy.compiler.charts import Chart
from kagpy.compiler.flows import Basis, Flow, Links, Naming, Piece, Summary
from kagpy.compiler.outlines import Outline
from kagpy.compiler.sources import digest_of
from kagpy.story.parts import Chunk, Encoded, Part, Pieces

_SUFFIX = ".flows"
_MOST_PROJECTS, _MOST_BYTES = 32, 2**30
_MODULES = ("*.py", "story/*.py", "runtime/*.py", "compiler/**/*.py", "syntax/**/*.py")
_LIBRARIES = ("chardet", "orjson", "rapidfuzz", "regex")
_CHECKSUM_BYTES = 4


class Shelf:
    """A file has a checksum, a line of JSON, and then the flow's chunks as story.json has them."""

    def __init__(self, *key: object) -> None:
        self._folder = entry("flows", *key, suffix=_SUFFIX)
        self._names: list[str] = []
        with suppress(OSError):
            self._names = [path.name for path in self._folder.iterdir()]

    def flows(self) -> dict[str, Flow]:
        """Those that are whole, and that this very kagpy wrote."""
        flows = {}
        for name in self._names:
            with suppress(OSError):
                if flow := _read((self._folder / name).read_bytes()):
                    flows[flow.basis.path] = flow
        return flows

    def keep(self, flows: Mapping[str, Flow], kept: set[str]) -> None:
        """Write the `flows` that were not `kept`, and remove whatever else is here."""
        names = {path: digest_of(ascii(path).encode()) for path in flows}
        for name in set(self._names) - set(names.values()):
            with suppress(OSError):
                (self._folder / name).unlink()
        for path in [path for path in flows if path not in kept]:
            with suppress(orjson.JSONEncodeError):
                if not store(self._folder / names[path], *_written(flows[path])):
                    return
        if flows.keys() - kept:
            make_room(self._folder, _MOST_PROJECTS, _MOST_BYTES)


def _written(flow: Flow) -> Pieces:
    halves = [half for chunk in flow.part.chunks for half in chunk]
    sizes = [(len(half.data), half.checksum) for half in halves]
    head = orjson.dumps([*flow[:-1], flow.part.characters, sizes], default=list)
    pieces = [_compiler_digest(), head, b"\n", *(half.data for half in halves)]
    checksum = 0
    for piece in pieces:
        checksum = zlib.crc32(piece, checksum)
    return [checksum.to_bytes(_CHECKSUM_BYTES), *pieces]


def _read(data: bytes) -> Flow | None:
    view, maker = memoryview(data), _compiler_digest()
    is_ours = data.startswith(maker, _CHECKSUM_BYTES)
    if not is_ours or int.from_bytes(view[:_CHECKSUM_BYTES]) != zlib.crc32(view[_CHECKSUM_BYTES:]):
        return None
    start = _CHECKSUM_BYTES + len(maker)
    end = data.index(b"\n", start)
    basis, outline, pieces, summary, links, naming, characters, sizes = orjson.loads(
        view[start:end]
    )
    ranges = pairwise(accumulate((size for size, _ in sizes), initial=end + 1))
    halves = [Encoded(view[a:b], size[1]) for (a, b), size in zip(ranges, sizes, strict=True)]
    return Flow(
        Basis(*basis),
        Outline(*outline),
        {name: Piece(*piece) for name, piece in pieces.items()},
        Summary(Chart(*summary[0]), *summary[1:]),
        Links(*links),
        Naming(*naming),
        Part.of_chunks(list(map(Chunk, halves[::2], halves[1::2], strict=True)), characters),
    )


@cache
def _compiler_digest() -> bytes:
    """It changes with any code that has a say in a flow, even if no version number does."""
    files = [file for pattern in _MODULES for file in Path(__file__).parents[1].glob(pattern)]
    files += [Path(spec.origin) for spec in map(find_spec, _LIBRARIES) if spec and spec.origin]
    signatures = sorted((str(file), signature_of(file.stat())) for file in files)
    return digest_of(ascii((sys.version, signatures)).encode()).encode()
