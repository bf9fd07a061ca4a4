"""Which lines were ever shown, each as a number, so that Godot keeps one in eight bytes."""

import struct
from hashlib import md5


def _number_of(text_id: str) -> int:
    digest = md5(text_id.encode(), usedforsecurity=False).digest()
    return int.from_bytes(digest[:8], "little", signed=True)


class Marks:
    def __init__(self) -> None:
        self._numbers: set[int] = set()

    def size(self) -> int:
        return len(self._numbers)

    def add(self, text_id: str) -> bool:
        """Return whether it was there already."""
        count = len(self._numbers)
        self._numbers.add(_number_of(text_id))
        return len(self._numbers) == count

    def to_bytes(self) -> bytes:
        """Little-endian, in rising order."""
        return struct.pack(f"<{len(self._numbers)}q", *sorted(self._numbers))

    def add_bytes(self, data: bytes) -> None:
        self._numbers.update(struct.unpack_from(f"<{len(data) // 8}q", data))
