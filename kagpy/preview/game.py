"""A session that keeps a trail of what its reader does, and notes of what cannot be drawn."""

from collections.abc import Callable
from pathlib import Path

from kagpy.errors import KagpyError
from kagpy.preview.cues import Cues, Note, command_note, problem_note, tag_cues
from kagpy.preview.questions import Questions, caption_of, is_formality
from kagpy.preview.trail import Answer, Moment, Trail
from kagpy.runtime.backlog import Line
from kagpy.runtime.cursor import position_of
from kagpy.runtime.interpreter import Problem, State
from kagpy.runtime.session import Session
from kagpy.runtime.slots import SaveSlots
from kagpy.runtime.system import load_variables, save_variables
from kagpy.runtime.values import Value
from kagpy.story.model import Json, Story
from kagpy.wording import one_line

_MOST_NOTES = 50
_SLOTS = 100
"""As many as `[save]` can reach in Godot."""


def _captions(lines: list[Line]) -> list[str]:
    return [one_line(caption) for line in lines for caption in line.choice.get("options", ())]


class Game(Session):
    def __init__(self, story: Story, seed: int, locale: str = "") -> None:
        super().__init__(story, seed)
        self.questions = Questions(self)
        self.trail = Trail()
        self.notes: list[Note] = []
        """Cues and problems since the reader's last move."""
        self.problems: dict[Note, None] = {}
        """Each that was ever reached, in order."""
        self.requests: list[Json] = []
        """What tags have asked of the player, and it has not yet done."""
        self.first_kept_stop = 0
        """On a long way to a line, only the last moments are worth their saves."""
        self._cues = Cues(self.stage, is_drawn=True)
        self._new_lines: list[Line] = []
        self._is_detour = False
        self._autosave: Callable[[], None] | None = None
        self.on_tag, self.on_problem, self.on_rest = self._note_tag, self._note_problem, self._keep
        self.backlog.on_entry = lambda _: self._new_lines.append(self.backlog.lines()[-1])
        self.set_locale(locale)

    def open_slots(self, folder: Path) -> SaveSlots:
        slots = SaveSlots(self, folder, _SLOTS)
        self._autosave, self.on_rest = self.on_rest, self._keep
        return slots

    @property
    def system(self) -> bytes:
        """`sf`, as a copy."""
        return save_variables(self.world)

    @system.setter
    def system(self, data: bytes) -> None:
        load_variables(self.world, data)

    @property
    def is_at_moment(self) -> bool:
        return self.state not in (State.TIME_WAIT, State.END)

    def set_locale(self, code: str) -> None:
        """The trail reaches further back than the backlog, and its picks are known by caption."""
        lines = [line for moment in self.trail.moments for line in moment.lines]
        before = _captions(lines)
        super().set_locale(code)
        if not self._translator:
            return
        for line in lines:
            self._translator.rewrite_line(line)
        after = dict(zip(before, _captions(lines), strict=True))
        self.trail.answers = [
            Answer(answer.value, after[answer.caption]) if answer.caption in after else answer
            for answer in self.trail.answers
        ]

    def start(self, file: str = "", label: str = "") -> None:
        self.trail = Trail(self.system)
        super().start(file, label)

    def advance(self) -> None:
        if self.state is State.MESSAGE_WAIT:
            self._leave_stop()
        super().advance()

    def choose(self, index: int) -> None:
        self._leave_stop(Answer(index, caption_of(self.stage, self.stage.live_options()[index])))
        super().choose(index)

    def fill(self, field_id: int, value: str | bool) -> None:
        self.trail.answers.append(Answer(value))
        super().fill(field_id, value)

    def resolve(self, outcome: str, results: Json | None = None) -> None:
        if self.request and self.request.outcomes[1:]:
            self._leave_stop(Answer(self.request.outcomes.index(outcome), outcome))
        self.trail.answers += [Answer(value) for value in (results or {}).values()]
        super().resolve(outcome, results)

    def press_button(self, option: Json) -> None:
        """Press a fixed button, which no route does."""
        self.notes, self._is_detour = [], True
        self.press(option)

    def edit(self, holder: Json, name: str, value: Value) -> None:
        """Set a variable behind the story's back."""
        self.world.memory.put(holder, name, value)
        self.trail.is_on_route, self._is_detour = False, True
        if self.is_at_moment and self.trail.moments:
            self._new_lines += self.trail.moments.pop().lines
            self._add_moment()

    def load(self, data: bytes) -> None:
        self._enter(data, Trail(), [], is_detour=True)

    def return_to(self, moment: Moment, trail: Trail) -> None:
        """Raises KagpyError, and changes nothing, if this story no longer has that moment."""
        self._enter(moment.save, trail.before(moment), moment.notes, moment.is_detour)
        if self.is_at_moment and self.trail.moments:
            fresh = self.trail.moments[-1].lines
            fresh[:0] = moment.lines[: max(len(moment.lines) - len(fresh), 0)]

    def _enter(self, save: bytes, trail: Trail, notes: list[Note], is_detour: bool) -> None:
        old = self.trail, self.notes, self._is_detour
        self.trail, self.notes, self._is_detour = trail, notes.copy(), is_detour
        try:
            super().load(save)
        except KagpyError:
            self.trail, self.notes, self._is_detour = old
            raise
        self._cues.changes()
        if self.request:
            self._add_moment()

    def _leave_stop(self, *answers: Answer) -> None:
        self.notes = []
        self.trail.stops += 1
        self.trail.answers += answers

    def _keep(self) -> None:
        if self.is_at_moment:
            self._add_moment()
        if self._autosave:
            self._autosave()

    def _add_moment(self) -> None:
        trail, lines = self.trail, self._new_lines.copy()
        self._new_lines.clear()
        if trail.stops < self.first_kept_stop:
            return
        try:
            save = self.save(with_system=True)
        except KagpyError as error:
            self._add_note(Note("status", f"There is no way back to this line: {error}."))
            return
        counts = trail.stops, len(trail.answers)
        position = position_of(self.world.cursor.node)
        trail.add(Moment(save, position, lines, self.notes.copy(), *counts, self._is_detour))
        self._is_detour = False

    def _note_tag(self, name: str, attrs: Json) -> None:
        if request := self.request:
            self._add_note(command_note(request))
            if is_formality(request):
                self.resolve(request.outcomes[0])
            else:
                self._add_moment()
        if name == "config" and "request" in attrs:
            self.requests.append(attrs)
        for cue in self._cues.changes() + tag_cues(name, attrs):
            self._add_note(Note("cue", cue))

    def _note_problem(self, problem: Problem) -> None:
        self.problems[problem_note(problem)] = None
        self._add_note(problem_note(problem))

    def _add_note(self, note: Note) -> None:
        self.notes = [*self.notes[1 - _MOST_NOTES :], note]
