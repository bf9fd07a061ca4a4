"""Turns offsets in a source into lines and columns."""

import re
from bisect import bisect_right
from functools import cached_property


class Lines:
    def __init__(self, source: str) -> None:
        self._source = source

    def locate(self, offset: int) -> tuple[int, int]:
        """Both count from 0."""
        line = bisect_right(self._starts, offset) - 1
        return line, offset - self._starts[line]

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *(found.end() for found in re.finditer("\n", self._source))]
