"""What the story asks of its reader: a pick from a menu, or a value, one at a time."""

from collections.abc import Container, Iterable

from attrs import field, frozen

from kagpy.errors import printable
from kagpy.preview.cues import file_name
from kagpy.runtime.commands import Request, has_type
from kagpy.runtime.interpreter import Interpreter, State
from kagpy.runtime.stage import Stage
from kagpy.runtime.values import Value
from kagpy.story.model import Json
from kagpy.wording import one_line

_YES_OR_NO = dict.fromkeys(("y", "yes", "true", "1"), True)
_YES_OR_NO |= dict.fromkeys(("n", "no", "false", "0"), False)
_WANTED = {"string": "text", "integer": "a whole number", "boolean": "y or n"}
_BLANKS: dict[str, Value] = {"string": "", "integer": 0, "boolean": False}


@frozen
class Menu:
    """A choice, or a game command's outcomes. Its answer is an index."""

    captions: list[str]


@frozen
class Entry:
    """A text box, a tick box or a game command's result. Its answer is a value of its `kind`."""

    label: str = field(converter=one_line)
    kind: str
    default: Value
    most_characters: int = 0

    @property
    def wanted(self) -> str:
        return _WANTED[self.kind]

    def read(self, typed: str) -> Value:
        """Return None for text that is not of this kind."""
        if self.kind == "boolean":
            return _YES_OR_NO.get(typed.strip().lower())
        if self.kind == "string":
            return printable(typed)[: max(self.most_characters, 0) or None]
        try:
            number = int(typed)
        except ValueError:
            return None
        return number if has_type(number, self.kind) else None


Question = Menu | Entry


def caption_of(stage: Stage, option: Json) -> str:
    caption = stage.caption(option) or option.get("target", "")
    if caption == option.get("graphic"):
        caption = file_name(caption)
    return one_line(caption) or "(no caption)"


def is_caption(line: Iterable[tuple[str, object]], links: Container[object]) -> bool:
    """Whether a line, given as texts with their links, is left for the menu to show.

    A link inside a sentence stays, since the sentence makes no sense without it.
    """
    parts = [(text, link in links) for text, link in line]
    prose = "".join(text for text, is_link in parts if not is_link)
    return any(is_link for _, is_link in parts) and not any(map(str.isalpha, prose))


def is_formality(request: Request) -> bool:
    """Whether a game command can only be answered in one way."""
    return len(request.outcomes) == 1 and not request.results[request.outcomes[0]]


class Questions:
    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._stage = interpreter.stage
        self._request: Request | None = None
        self._outcome = ""
        self._results: Json = {}

    def pending(self) -> Question | None:
        if request := self._interpreter.request:
            return self._of_command(request)
        if box := self._empty_box():
            label = "Tick box" if box["type"] == "boolean" else box.get("placeholder")
            default = box["value"] or _BLANKS[box["type"]]
            return Entry(label or "Your answer", box["type"], default, box.get("maxchars", 0))
        if self._interpreter.state is State.CHOICE_WAIT:
            return Menu([caption_of(self._stage, o) for o in self._stage.live_options()])
        return None

    def answer(self, value: Value) -> None:
        """Answer what `pending` last returned."""
        if request := self._interpreter.request:
            if self._outcome:
                self._results[self._missing_results(request)[0]] = value
            else:
                self._outcome = request.outcomes[value]
            if not self._missing_results(request):
                self._interpreter.resolve(self._outcome, self._results)
        elif box := self._empty_box():
            self._interpreter.fill(box["id"], value)
        else:
            self._interpreter.choose(value)

    def _of_command(self, request: Request) -> Question:
        if request is not self._request:
            self._request, self._results = request, {}
            self._outcome = "" if request.outcomes[1:] else request.outcomes[0]
        if not self._outcome:
            return Menu([one_line(outcome) for outcome in request.outcomes])
        name = self._missing_results(request)[0]
        kind = request.results[self._outcome][name]
        return Entry(name, kind, _BLANKS[kind])

    def _missing_results(self, request: Request) -> list[str]:
        return [name for name in request.results[self._outcome] if name not in self._results]

    def _empty_box(self) -> Json | None:
        if self._interpreter.state not in (State.MESSAGE_WAIT, State.CHOICE_WAIT):
            return None
        stage = self._stage
        return next((b for b in stage.fields if stage.is_shown(b) and not b.get("filled")), None)
