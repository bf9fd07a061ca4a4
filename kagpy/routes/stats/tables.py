"""Words the figures of `kagpy stats` for people, and for programs."""

import orjson
from attrs import asdict
from rich.cells import cell_len, set_cell_size

from kagpy.errors import printable
from kagpy.routes.report import Finding, Report
from kagpy.routes.stats.counting import Count, Speed, count_route, count_script
from kagpy.routes.wording import route_json, verdict
from kagpy.story.model import Json, Story
from kagpy.wording import shortened

_NAME_WIDTH = 48


class Tables:
    def __init__(self, story: Story, report: Report, speed: Speed) -> None:
        self._report = report
        self._speed = speed
        self._total, shares = count_script(story, report.speakers)
        self._speakers = sorted(shares.items(), key=lambda s: (-s[1].seconds(speed), s[0]))
        self._routes = [(e, count_route(story, e.route)) for e in report.endings if e.route]

    def as_json(self) -> str:
        def route(ending: Finding) -> Json:
            place = {"label": ending.label, "file": ending.spot.file, "line": ending.spot.line}
            return route_json(ending.route) | place

        content = {
            "total": self._figures(self._total),
            "speakers": [{"name": name} | self._figures(count) for name, count in self._speakers],
            "routes": [route(ending) | self._figures(count) for ending, count in self._routes],
            "complete": self._report.complete,
        }
        return orjson.dumps(content).decode()

    def as_text(self) -> str:
        speakers = [(name or "(narration)", count) for name, count in self._speakers]
        lines = self._table("Speaker", [*speakers, ("Total", self._total)])
        if self._routes:
            lines += ["", *self._table("Route to", [(_name(e), c) for e, c in self._routes])]
        if not self._report.complete:
            lines += ["", *map(printable, verdict(self._report))]
        return "\n".join(lines)

    def _figures(self, count: Count) -> Json:
        return asdict(count) | {"seconds": count.seconds(self._speed)}

    def _table(self, title: str, counts: list[tuple[str, Count]]) -> list[str]:
        rows = [[title, "Lines", "Words", "CJK characters", "Reading time"]]
        for name, count in counts:
            minutes, seconds = divmod(count.seconds(self._speed), 60)
            figures = [f"{number:,}" for number in (count.lines, count.words, count.characters)]
            time = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
            rows.append([shortened(printable(name), _NAME_WIDTH), *figures, time])
        if not self._total.characters:
            rows = [[*row[:3], row[4]] for row in rows]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        return [_aligned(row, widths) for row in rows]


def _aligned(row: list[str], widths: list[int]) -> str:
    figures = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))
    return "  ".join([set_cell_size(row[0], widths[0]), *figures])


def _name(ending: Finding) -> str:
    label = ending.label.partition("*")[2]
    return f"{ending.spot.file}:{ending.spot.line} *{label}".removesuffix(" *")
