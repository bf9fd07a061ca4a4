"""How an export tells its caller what it is doing."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

Progress = Callable[[str, int, int], None]
"""Takes the name of a step, how many of its items are done, and how many it has."""


def no_progress(step: str, done: int, total: int) -> None:
    """For a caller who does not want to know."""


def counted(progress: Progress, step: str, items: Collection[_Item]) -> Iterator[_Item]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
