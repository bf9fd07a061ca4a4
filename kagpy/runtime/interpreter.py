"""Steps through a story's nodes. Time, clicks and picks all come in from outside."""

from collections.abc import Callable
from enum import Enum

from attrs import frozen

from kagpy.errors import KagpyError
from kagpy.runtime.commands import Request, answer_mistake, request_for
from kagpy.runtime.cursor import place_of
from kagpy.runtime.effort import LONG_STRETCH, PART, RECORD
from kagpy.runtime.locales import locale_chain
from kagpy.runtime.menu import actions_of, add_option, follow, settle_pick
from kagpy.runtime.rules import DAMAGE, damaged, unknown
from kagpy.runtime.tags import built_in_handlers
from kagpy.runtime.tags.tones import toned, tones_of
from kagpy.runtime.translator import LABELS, LASTING, Translator
from kagpy.runtime.values import ScriptError, Value, imported, kag_text
from kagpy.runtime.world import World
from kagpy.story.model import Json, Story, entry_id

CONTINUE = False
YIELD = True

FATAL = ("bad-story", "call-stack", "endless-loop", "missing-label", "no-options")
"""The failures after which going on has no meaning."""
SILENT = ("speaker", "cm", "er", "option", "endlink", "goto", "macro_enter", "macro_exit")
"""Tags that the compiler may fold into other nodes, so that `on_tag` never hears of them."""
_NO_EXTRAS: Json = {}


class State(Enum):
    EXEC = "exec"
    MESSAGE_WAIT = "message_wait"
    TIME_WAIT = "time_wait"
    CHOICE_WAIT = "choice_wait"
    COMMAND_WAIT = "command_wait"
    END = "end"


@frozen
class Problem:
    code: str
    message: str
    file: str
    line: int


class Interpreter:
    """Each method that moves the story runs it to its next wait. See docs/python-api.md."""

    def __init__(self, story: Story, seed: int = 0) -> None:
        self.state = State.EXEC
        self.failed = False
        """Whether the story ended because it could not go on."""
        self.request: Request | None = None
        """In COMMAND_WAIT, the game command that awaits `resolve`."""
        self.on_tag: Callable[[str, Json], None] | None = None
        self.on_problem: Callable[[Problem], None] | None = None
        self.world = World(story, seed)
        self.stage = self.world.stage
        self.clock = self.world.clock
        self._story = story
        self._cursor = self.world.cursor
        self._rules = self.world.rules
        self._evaluator = self.world.evaluator
        self._built_in = built_in_handlers(self.world)
        self._handlers: dict[str, Callable[[Json], bool | str | None]] = {}
        self._running = False
        self._is_quiet = False
        """Whether tags are being run for a second time, so that `on_tag` has heard of them."""
        is_translated = len(story.settings.get("languages", ())) > 1
        self._translator = Translator(self.world) if is_translated else None

    def add_handlers(self, game: object) -> None:
        """Send each game command that the story declares to the method `_name` of `game`."""
        for command in self._story.commands.values():
            handler = getattr(game, "_" + command["key"], None)
            if command["category"] == "custom" and callable(handler):
                self._handlers[command["key"]] = handler

    def set_locale(self, code: str) -> None:
        """Show the story in a locale such as `pt_BR`, or with "" in its own language."""
        self.world.locale = code
        self.world.locales = locale_chain(code, self._story.settings.get("language", ""))
        if self._translator:
            self._translator.change_locale()
            self._retranslate(self._translator)

    def start(self, file: str = "", label: str = "") -> None:
        """Play from the story's start, or from a label of a file."""
        entry = entry_id(file, label) if file else self._story.start["entryRef"]
        self._cursor.calls.clear()
        self.failed, self.request = False, None
        self._resume(lambda: self._cursor.jump(entry, False))

    def advance(self) -> None:
        """Click. It ends a MESSAGE_WAIT, or a TIME_WAIT that may be skipped."""
        if self.state is State.MESSAGE_WAIT:
            self._resume(self._turn_page)
        elif self.state is State.TIME_WAIT and self.clock.skippable:
            self.clock.skip()
            self._resume(None)

    def update(self, seconds: float) -> None:
        self.clock.now += seconds * 1000
        if self.state is State.TIME_WAIT and self.clock.now >= self.clock.until:
            self._resume(None)

    def skip_wait(self) -> None:
        """End any TIME_WAIT at once. A loop of nothing but such waits counts as endless."""
        if self.state is State.TIME_WAIT:
            self.clock.skip()
            self._run(None)

    def choose(self, index: int) -> None:
        """Pick from `stage.live_options()`, counting from 0."""
        options = self.stage.live_options() if self.state is State.CHOICE_WAIT else []
        if not 0 <= index < len(options):
            raise KagpyError(f"there is no option {index}: {len(options)} are on offer")
        self.press(options[index])

    def press(self, option: Json) -> None:
        """Pick any option on the stage, a fixed button too, while the story waits for a click."""
        waiting = self.state
        if waiting in (State.CHOICE_WAIT, State.MESSAGE_WAIT) and not option.get("locked"):
            self._resume(lambda: self._pick(option, waiting))

    def fill(self, field_id: int, value: str | bool) -> None:
        """Type into one of `stage.fields`. The story reads it at `[commit]`."""
        self.stage.fields = [
            field | {"value": value, "filled": True} if field["id"] == field_id else field
            for field in self.stage.fields
        ]

    def resolve(self, outcome: str, results: Json | None = None) -> None:
        """Answer the pending game command. A wrong answer raises, and leaves it pending."""
        if self.request is None:
            raise KagpyError("no game command is waiting")
        if mistake := answer_mistake(self.request, outcome, results or {}):
            raise KagpyError(mistake)
        self._accept(self.request, outcome, results or {})
        self.request = None
        self._resume(None)

    def variable(self, name: str) -> Value:
        """Read a variable such as `f.coins`. One that is unset is None."""
        return self._rules.variable(name)

    def set_variable(self, name: str, value: Value) -> None:
        """The story gets a copy. Anything but plain data raises, and changes nothing."""
        self._rules.set_variable(name, imported(value, 0))

    def _retranslate(self, translator: Translator) -> None:
        translator.rewrite_stage()

    def _resume(self, first: Callable[[], None] | None) -> None:
        self._evaluator.steps = 0
        self._run(first)

    def _run(self, first: Callable[[], None] | None) -> None:
        self.state = State.EXEC
        if first:
            self._attempt(first)
        if self._running:
            return  # A handler answered from inside the loop below, which goes on.
        self._running = True
        try:
            while self.state is State.EXEC:
                self._attempt(self._step)
        finally:
            self._running = False
        self._arrive()

    def _arrive(self) -> None:
        """The story has come to a wait, or to its end."""
        self.world.memory.commit()

    def _attempt(self, action: Callable[[], Value]) -> Value:
        """Report whatever fails, and yield None for it."""
        try:
            return action()
        except ScriptError as error:
            self._evaluator.problems.append((error.code, str(error), 0))
            if error.code in FATAL:
                self._end(True)
            return None
        finally:
            if self._evaluator.problems:
                self._report_problems()

    def _report_problems(self) -> None:
        place = place_of(self._cursor.node)
        problems, self._evaluator.problems = self._evaluator.problems, []
        for code, message, line in problems:
            if self.on_problem:
                self.on_problem(Problem(code, message, place["file"], line or place["line"]))

    def _end(self, failed: bool) -> None:
        self.state, self.failed = State.END, failed
        self._cursor.calls.clear()

    def _wait(self, state: State) -> None:
        if self.state is State.EXEC:
            self.state = state

    def _step(self) -> None:
        """Each node sets the way on before it evaluates anything, in case that fails."""
        cursor = self._cursor
        node = cursor.step()
        extras = node.get("kagpy", _NO_EXTRAS)
        self._evaluator.count_step()
        match node["kind"]:
            case "dialogue":
                cursor.follow(node["continuation"])
                self._say(node)
                self._wait(State.MESSAGE_WAIT)
            case "command":
                self._command(node)
            case "action":
                cursor.follow(node["continuation"])
                self._rules.apply(node["effects"])
            case "branch":
                cursor.follow(node["whenFalse"])
                if self._rules.holds(node["condition"]):
                    cursor.follow(node["whenTrue"])
            case "jump":
                cursor.jump(node["target"]["entryRef"], extras.get("keepFrames", False))
            case "call":
                cursor.follow(node["continuation"])
                cursor.call(node["target"]["entryRef"])
            case "return" if cursor.calls or not extras.get("optional"):
                self._return()
            case "choice":
                self._choice(node)
            case "end" | "return":
                self._offer("end")
            case kind:
                raise unknown("kind of node", kind)

    def _return(self) -> None:
        call = self._cursor.leave_call()
        if "waiting" in call:
            self._cursor.node = self._cursor.find(call["node"])
            self.state = State(call["waiting"])

    def _say(self, node: Json) -> None:
        if "speakerRef" in node:
            speaker = node["speakerRef"]
            self.stage.set_speaker(self._story.speakers[speaker]["name"] if speaker else "")
        self._write(node["text"])

    def _write(self, text: Json) -> None:
        segments = self._story.texts[text["textRef"]]["segments"]
        if "line_end" in self.stage.config and segments:
            segments = self.stage.after_line_end(segments)
        if self._translator:
            self._write_translated(self._translator, text, segments)
            return
        if "tones" in self.stage.config:
            language = self._story.settings.get("language", "")
            segments = toned(segments, self._tones(), self.stage.last_text(), language)
        for segment in segments:
            extras = segment.get("kagpy", _NO_EXTRAS)
            for tag in extras.get("tags", ()):
                self._run_tag(tag["name"], tag["attrs"])
            if segment["kind"] == "text":
                words = segment["text"]
            else:
                words = self._placeholder(text["bindings"][segment["placeholderRef"]])
            self.stage.write(self.stage.joined(words) if extras.get("joins") else words)

    def _write_translated(self, translator: Translator, text: Json, segments: list[Json]) -> None:
        """The source's values and tags run in every language, and in their own order."""
        origin = translator.origin(text["textRef"], segments)
        if "tones" in self.stage.config:
            origin["tones"] = self._tones()
        for segment in segments:
            for tag in segment.get("kagpy", _NO_EXTRAS).get("tags", ()):
                if tag["name"] in LASTING:
                    self._run_tag(tag["name"], tag["attrs"])
                elif self.on_tag and not self._is_quiet:
                    self.on_tag(tag["name"], tag["attrs"])
            if name := segment.get("placeholderRef"):
                origin["values"][name] = self._placeholder(text["bindings"][name])
        translator.show(origin)

    def _tones(self) -> list[Json]:
        return self._attempt(lambda: tones_of(self.world)) or []

    def _placeholder(self, operand: Json) -> str:
        """Text that a loop writes piles up in the window, so it counts as work."""

        def shown() -> str:
            words = kag_text(self._rules.operand(operand))
            self._evaluator.count_elements(len(words))
            return words

        return self._attempt(shown) or ""

    def _count_text(self, segments: list[Json]) -> None:
        parts = sum([1 + len(part.get("kagpy", _NO_EXTRAS).get("tags", ())) for part in segments])
        self._evaluator.count_elements(PART * parts + len(self.stage.last_text()))

    def _turn_page(self) -> None:
        extras = self._cursor.node.get("kagpy", _NO_EXTRAS)
        erases = "wait" not in extras and self.stage.config.get("erafterpage")
        match extras.get("clear", "er" if erases else ""):
            case "page":
                self.stage.clear_text(self.stage.window)
            case "er":
                self.stage.clear_window(self.stage.window)
            case "cm":
                self.stage.clear_windows()

    def _command(self, node: Json) -> None:
        definition = self._story.commands.get(node["commandRef"])
        if definition is None:
            raise unknown("command", node["commandRef"])
        self._cursor.follow(node["outcomes"][definition["outcomes"][0]["id"]]["continuation"])
        attrs = self._rules.arguments(node["arguments"])
        if definition["category"] == "custom":
            self._ask_game(request_for(definition, attrs))
        elif definition["key"] == "text":
            self._say(node)
            self._count_text(self._story.texts[node["text"]["textRef"]]["segments"])
        elif definition["key"] == "problem":
            self._evaluator.problems.append((attrs["code"], attrs["message"], 0))
            if attrs.get("fatal"):
                self._end(True)
        elif definition["key"] == "close":
            self._end(False)
        else:
            self._run_tag(definition["key"], attrs)

    def _run_tag(self, name: str, attrs: Json) -> None:
        if name not in self._built_in:
            raise unknown("command", name)
        if self._evaluator.steps > LONG_STRETCH:
            self._evaluator.count_elements(RECORD * self.stage.crowd())
        self.stage.touch()
        shown = attrs
        if self._translator and name in LABELS:
            position = self._cursor.node.get("kagpy", _NO_EXTRAS).get("position", "")
            shown = self._translator.labelled(name, attrs, position)
        try:
            waits = self._built_in[name](shown)
        except DAMAGE as error:
            raise damaged(f"[{name}]", error) from error
        if waits:
            self._wait(State.TIME_WAIT)
        if self.on_tag and name not in SILENT and not self._is_quiet:
            self.on_tag(name, attrs)

    def _ask_game(self, request: Request) -> None:
        """A handler answers with an outcome's name, with CONTINUE for the first, or with YIELD."""
        self.state, self.request = State.COMMAND_WAIT, request
        steps = self._evaluator.steps
        if self.on_tag:
            self.on_tag(request.name, request.arguments)
        handler = self._handlers.get(request.name)
        answer = handler(request.arguments) if handler else YIELD
        if answer is not YIELD and self.request is request:
            self.resolve(answer if isinstance(answer, str) else request.outcomes[0])
        self._evaluator.steps = steps  # An answer given at once was no wait.

    def _accept(self, request: Request, outcome: str, results: Json) -> None:
        way = self._cursor.node["outcomes"][outcome]
        for name, variable in way["resultBindings"].items():
            self._rules.set_variable(variable, results[name])
        self._cursor.follow(way["continuation"])

    def _choice(self, node: Json) -> None:
        for key in node["optionOrder"]:
            self._add_option(node, key)
        self._offer(node["whenEmpty"])

    def _add_option(self, node: Json, key: str) -> None:
        option = node["options"][key]
        condition, extras = option.get("condition"), option.get("kagpy", _NO_EXTRAS)
        if condition and not self._attempt(lambda: self._rules.holds(condition)):
            return
        attrs = extras.get("attrs", {"kind": "link", "pick": "retire"})
        if attrs["kind"] != "link":
            segments = self._story.texts[option["text"]["textRef"]]["segments"]
            attrs = attrs | {"text": "".join([segment.get("text", "") for segment in segments])}
        if self._translator:
            attrs = self._translator.labelled("option", attrs, option["text"]["textRef"])
        add_option(self.stage, attrs, node["id"], key)
        if attrs["kind"] == "link":
            self._write(option["text"])
            self.stage.link = 0
        if "after" in extras:
            self._write(extras["after"])

    def _offer(self, when_empty: str) -> None:
        if self.stage.live_options():
            self._wait(State.CHOICE_WAIT)
        elif when_empty == "fault":
            raise ScriptError("none of the options here is available", "no-options")
        elif self.state is State.EXEC:
            self._end(False)

    def _pick(self, option: Json, waiting: State) -> None:
        """An option that leads nowhere, or to a missing label, leaves the story waiting."""
        cursor, self.state = self._cursor, waiting
        actions = actions_of(option, cursor.find(option["node"]))
        if option.get("fix") and cursor.calls:
            return
        if "preexp" in option:
            self.world.memory.scopes["global"]["preexp"] = option["preexp"]
        self._attempt(lambda: self._rules.apply(actions.get("effects", [])))
        if self.state is not State.END and follow(cursor, option, actions, waiting.value):
            settle_pick(self.stage, option)
            self.state = State.EXEC
