"""The panels beside the stage. Each is filled only while it is open."""

from rich.text import Text
from textual.widgets import OptionList, Static

from kagpy.errors import printable
from kagpy.preview.desk import Desk
from kagpy.preview.trail import Moment, Trail
from kagpy.preview.variables import spelled_variables
from kagpy.preview.wrapping import rows_of
from kagpy.runtime.cursor import place_of
from kagpy.story.model import Json
from kagpy.wording import one_line

_LONGEST = 300
_CONTEXT_LINES = 3
_MOST_CALLS = 6
_SYNTAX = {r"\[[^\]]*\]|^\s*@.*": "#7aa2f7", r"^[*#].*": "#e0af68", r"^\s*;.*": "#6b7394"}


def file_and_line(node: Json) -> str:
    return printable("{file}:{line}".format_map(place_of(node)))


class _ListPanel(OptionList):
    def __init__(self) -> None:
        super().__init__(markup=False, classes="panel")
        self._rows: list[Text] = []

    def _fill(self, rows: list[Text], highlighted: int) -> None:
        if rows != self._rows:
            self._rows = rows
            self.set_options(rows)
            self.highlighted = min(highlighted, len(rows) - 1) if rows else None
            self.call_after_refresh(self.scroll_to_highlight)


class VariablesPanel(_ListPanel):
    BORDER_TITLE = "Variables"
    BORDER_SUBTITLE = "enter edits"

    def __init__(self) -> None:
        super().__init__()
        self.values: list[tuple[str, str]] = []
        """The name and JSON of each row but the last, which sets a new variable."""

    def show(self, desk: Desk) -> None:
        self.values = list(spelled_variables(desk.game.world.memory).items())
        rows = [
            Text.assemble((printable(name), "#7aa2f7"), " = ", printable(value[:_LONGEST]))
            for name, value in self.values
        ]
        self._fill([*rows, Text("Set another…", "italic")], self.highlighted or 0)


class BacklogPanel(_ListPanel):
    BORDER_TITLE = "Backlog"
    BORDER_SUBTITLE = "enter goes back"

    def __init__(self) -> None:
        super().__init__()
        self.moments: list[Moment] = []

    def show(self, desk: Desk) -> None:
        trail = desk.game.trail
        rows = {moment: _logged(moment, trail) for moment in trail.moments}
        self.moments = [moment for moment, row in rows.items() if row]
        self._fill([rows[moment] for moment in self.moments], len(self.moments))


class SourcePanel(Static):
    def __init__(self) -> None:
        super().__init__(markup=False, classes="panel")
        self._lines: list[str] = []
        self._line = 0

    def show(self, desk: Desk) -> None:
        place = place_of(desk.game.world.cursor.node)
        sources = (s.lines for s in desk.compilation.sources if s.path == place["file"])
        self._lines, self._line = next(sources, []), place["line"]
        self.border_title = Text(printable(place["file"]))
        self.refresh()

    def render(self) -> Text:
        """The present line is wrapped, and its neighbours are cut short."""
        digits, rows = len(str(len(self._lines))), []
        first = max(self._line - _CONTEXT_LINES, 1)
        for number, line in enumerate(self._lines[first - 1 :][: self.size.height], first):
            text = _coloured(line)
            if number != self._line:
                rows.append(Text.assemble((f" {number:>{digits}} ", "dim"), text))
                continue
            text.stylize("bold")
            for index, row in enumerate(rows_of(text, max(self.size.width - digits - 3, 2))):
                gutter = " " * (digits + 2) if index else f"▶{number:>{digits}} "
                rows.append(Text.assemble((gutter, "bold #e0af68"), row))
        return Text("\n").join(rows)


class CallsPanel(Static):
    BORDER_TITLE = "Call stack"

    def __init__(self) -> None:
        super().__init__(markup=False, classes="panel")

    def show(self, desk: Desk) -> None:
        """Newest first."""
        world = desk.game.world
        ways: list[tuple[str, Json]] = []
        depth = 0
        for call in world.cursor.calls:
            ways += [("macro", frame) for frame in call["frames"][depth:]] + [("call", call)]
            depth = len(call["frames"])
        ways += [("macro", frame) for frame in world.memory.frames[depth:]]
        nodes = [(kind, world.story.nodes[way["node"]]) for kind, way in ways if way["node"]]
        nodes = [("now", world.cursor.node), *reversed(nodes)]
        rows = [f"{kind:<6}{file_and_line(node)}" for kind, node in nodes[:_MOST_CALLS]]
        rows += [f"and {len(nodes) - len(rows)} more"] * (len(nodes) > len(rows))
        self.update("\n".join(rows))


def _coloured(line: str) -> Text:
    text = Text(printable(line[:_LONGEST]))
    for pattern, style in _SYNTAX.items():
        text.highlight_regex(pattern, style)
    return text


def _logged(moment: Moment, trail: Trail) -> Text:
    rows = [
        Text(note.text, "#f7768e" if note.kind == "problem" else "dim")
        for note in moment.notes
        if note.kind != "status"
    ]
    for line in moment.lines:
        if not line.choice:
            speaker = f"{one_line(line.speaker)}: " if line.speaker else ""
            rows.append(Text.assemble((speaker, "bold #e0af68"), one_line(line.text)))
        elif moment.answered == len(trail.answers):
            rows.append(Text(" / ".join(map(one_line, line.choice["options"])), "italic"))
    following = (m.answered for m in trail.moments[trail.moments.index(moment) + 1 :])
    for answer in trail.answers[moment.answered : next(following, None)]:
        rows.append(Text(f"▸ {one_line(answer.caption or str(answer.value))}", "#9ece6a"))
    return Text("\n").join(rows)
