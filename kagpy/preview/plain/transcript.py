"""Turns what happens on the stage between two waits into the next pieces of a transcript."""

from collections.abc import Iterator

from kagpy.preview.cues import Cues, Note, graph_text, tag_cues
from kagpy.preview.plain.layout import Break, Event, Layout, Voice
from kagpy.preview.plain.pieces import LineEnd, Piece, Words
from kagpy.preview.questions import is_caption
from kagpy.runtime.stage import Stage
from kagpy.story.model import Json


class Transcript:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._cues = Cues(stage)
        self._stage_changed = True
        self._events: list[Event] = []
        self._newest: tuple[str, int, Json] | None = None
        """The newest run, after its window and its index there."""
        self._voice = Voice("")
        self._captions: list[list[Words]] = []
        """Lines of nothing but links, which are left for a menu to show."""
        self._layout = Layout()
        # A window may be cleared before the next wait, so each run is taken as it is written.
        stage.on_run = self._written
        self._take_standing_text()

    def tag_ran(self, name: str, attrs: Json) -> None:
        """Pictures are described once they have settled, but every sound is heard."""
        self._stage_changed = True
        if name in ("playbgm", "playse"):
            self._catch_up()
        for cue in tag_cues(name, attrs):
            self.note(Note("cue", cue))

    def note(self, note: Note) -> None:
        self._catch_up()
        self._events.append(note)

    def end_line(self) -> None:
        self._events.append(Break(is_page=False))

    def end_page(self) -> None:
        self._events.append(Break(is_page=True))

    def answered(self) -> None:
        """The screen has added a menu or a typed answer of its own."""
        self._layout.interrupt()
        self.end_page()

    def take(self, offered: list[Json]) -> list[Piece]:
        """Return all that is new, but for the captions of the options about to be `offered`."""
        self._catch_up()
        staged = {option["id"] for option in self._stage.options}
        events: list[Event] = []
        for line in self._captions:
            if not _links(line) & staged:  # It was cleared before any menu could show it.
                events += [Break(is_page=False), *line, Break(is_page=False)]
        self._captions = [line for line in self._captions if _links(line) & staged]
        events += self._without_captions(staged)
        shown = {option["id"] for option in offered}
        self._captions = [line for line in self._captions if not _links(line) & shown]
        self._events = []
        return [piece for event in events for piece in self._layout.place(event)]

    def _without_captions(self, staged: set[int]) -> Iterator[Event]:
        line: list[Words] = []
        for event in [*self._events, None]:
            if isinstance(event, Words):
                line.append(event)
            else:
                is_left = is_caption([(words.text, words.link) for words in line], staged)
                if is_left:
                    self._captions.append(line)
                else:
                    yield from line
                if event and not (is_left and isinstance(event, LineEnd)):
                    yield event
                line = []

    def _catch_up(self) -> None:
        if self._newest:
            window, index, run = self._newest
            runs = self._stage.texts.get(window, ())
            if len(runs) <= index or runs[index] is not run:
                self._newest = None
                self.end_page()
        if self._stage_changed:
            self._stage_changed = False
            self._events += [Note("cue", cue) for cue in self._cues.changes()]

    def _take_standing_text(self) -> None:
        """Play may begin in the middle of a page."""
        for run in self._stage.texts.get(self._stage.window, ()):
            self._newest = None
            self._written(run)

    def _written(self, run: Json) -> None:
        stage = self._stage
        self._catch_up()
        if "at" in run or (self._newest and self._newest[0] != stage.window):
            self.end_line()
        self._newest = stage.window, len(stage.texts[stage.window]) - 1, run
        voice = Voice(stage.speaker)
        if voice != self._voice:
            self._voice = voice
            self._events.append(voice)
        self._events += _pieces(run)


def _links(line: list[Words]) -> set[int]:
    return {words.link for words in line}


def _pieces(run: Json) -> Iterator[Piece]:
    link = run.get("link", 0)
    for number, text in enumerate(run["text"].split("\n")):
        if number:
            yield LineEnd()
        if text:
            yield Words(text, link)
    if "ruby" in run:
        yield Words(f"({run['ruby']})", link)
    if "graph" in run:
        yield Words(graph_text(run["graph"]), link)
