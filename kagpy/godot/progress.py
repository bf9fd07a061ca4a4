"""How an export tells its caller what it is doing."""

from collections.abc import Callable, Collection, Iterator

Progress = Callable[[str, int, int], None]
"""Takes the name of a step, how many of its items are done, and how many it has."""


def no_progress(step: str, done: int, total: int) -> None:
    """For a caller who does not want to know."""


def counted[Item](progress: Progress, step: str, items: Collection[Item]) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
