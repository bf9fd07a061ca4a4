"""Finds which stretches a story can reach, outside any call and inside one."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from kagpy.compiler.charts import Chart, Way
from kagpy.story.model import entry_id


class Reach:
    """Here the stretches are numbered through the whole story, each flow's from its `first`."""

    def __init__(self, charts: Mapping[str, Chart], entries: Iterable[str]) -> None:
        """`entries` are where play may begin."""
        self.main: set[int] = set()
        self.called: set[int] = set()
        self.entries: set[str] = set()
        """The entries that something names outright."""
        self.first: dict[str, int] = {}
        self._onward: list[list[int | str]] = []
        self._starts: dict[str, int] = {}
        self._callees: dict[int, list[str]] = {}
        self._ways: dict[int, list[Way]] = {}
        self._computed: set[tuple[str | None, str | None]] = set()
        self._calls: list[int] = []
        for path, chart in charts.items():
            self._add(path, chart)
        starts = [self._start_of(entry) for entry in entries]
        self._spread(starts.copy(), self.main)
        self.named = set() if self._computed else self.main
        """The part of `main` that no guess at a computed way is needed for."""
        if self._computed:
            self._spread(starts, self.named)  # Each computed way is followed only once.
        self._computed.clear()
        self._spread(self._calls, self.called)
        self.anyhow = self.main | self.called

    def _add(self, path: str, chart: Chart) -> None:
        first = self.first[path] = len(self._onward)
        self._onward += chart.onward
        self._starts |= {entry: first + stretch for entry, stretch in chart.starts.items()}
        for stretch, entry in chart.calls:
            self._callees.setdefault(first + stretch, []).append(entry)
        for stretch, way in chart.ways:
            self._ways.setdefault(first + stretch, []).append(way)

    def _start_of(self, entry: str) -> int:
        self.entries.add(entry)
        return self._starts[entry]

    def _spread(self, pending: list[int], seen: set[int]) -> None:
        while pending:
            stretch = pending.pop()
            if stretch in seen:
                continue
            seen.add(stretch)
            for way in self._onward[stretch]:
                pending.append(self._start_of(way) if isinstance(way, str) else stretch + way)
            if stretch in self._callees:
                self._calls += map(self._start_of, self._callees[stretch])
            for file, label, is_anywhere, mode in self._ways.get(stretch, ()):
                targets = list(self._targets(file, label))
                if not targets and label and is_anywhere:
                    targets = list(self._targets(None, label))
                self._calls += targets if mode in ("call", "return") else []
                pending += [] if mode == "call" else targets

    def _targets(self, file: str | None, label: str | None) -> Iterator[int]:
        if file is not None and label is not None:
            if entry_id(file, label) in self._starts:
                yield self._start_of(entry_id(file, label))
        elif (file, label) not in self._computed:
            self._computed.add((file, label))
            yield from self._starts_by_half.get((file, label), ())

    @cached_property
    def _starts_by_half(self) -> dict[tuple[str | None, str | None], list[int]]:
        """Where a way may lead whose file, label or both are computed."""
        starts: dict[tuple[str | None, str | None], list[int]] = {}
        for entry, stretch in self._starts.items():
            file, _, label = entry.partition("*")
            for half in ((file, None), (None, label), (None, None)):
                starts.setdefault(half, []).append(stretch)
        return starts
