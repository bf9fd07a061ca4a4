"""Which lines were ever shown, each as a number, so that it takes eight bytes."""

import struct
from array import array
from bisect import bisect_left
from hashlib import md5

_SHARDS = 256


class Marks:
    def __init__(self) -> None:
        self._shards = [array("q") for _ in range(_SHARDS)]
        """Each is sorted, and holds the numbers with one top byte, so an insertion moves little."""
        self._size = 0

    def size(self) -> int:
        return self._size

    def add(self, text_id: str) -> bool:
        """Return whether it was there already."""
        digest = md5(text_id.encode(), usedforsecurity=False).digest()
        return self._add_number(int.from_bytes(digest[:8], "little", signed=True))

    def to_bytes(self) -> bytes:
        """Little-endian, in rising order."""
        return b"".join([struct.pack(f"<{len(shard)}q", *shard) for shard in self._shards])

    def add_bytes(self, data: bytes) -> None:
        for number in struct.unpack_from(f"<{len(data) // 8}q", data):
            self._add_number(number)

    def _add_number(self, number: int) -> bool:
        shard = self._shards[(number >> 56) + 128]
        index = bisect_left(shard, number)
        if index < len(shard) and shard[index] == number:
            return True
        shard.insert(index, number)
        self._size += 1
        return False
