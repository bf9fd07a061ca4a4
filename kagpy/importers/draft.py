"""A project in the making: its scripts, its settings, and what was not carried over."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from attrs import Factory, define, frozen

from kagpy.errors import KagpyError
from kagpy.importers import kag
from kagpy.importers.sources import Origin, Source
from kagpy.wording import shortened, tidy

FIRST, VARIABLES = "first.ks", "variables.ks"
SCENARIO = "scenario"
MAX_NESTING = 50
_WINDOWS_DEVICES = (
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{d}{n}" for d in ("com", "lpt") for n in range(10)),
)
_QUOTED_LENGTH = 60


class Unsupported(Exception):
    """Something cannot be carried over. The message says what, or why not."""


@frozen(order=True)
class Note:
    origin: Origin
    message: str

    def __str__(self) -> str:
        return f"{self.origin}: {self.message}"


@frozen
class LineTags:
    """The `#line:` and `#voice:` tags of a line, with their prefixes, and what translates it."""

    line: str
    voice: str
    is_shadow: bool
    """Whether `line` is another line's tag, whose translations and clips it shares."""
    text: str
    """As Yarn has it."""
    translate: Callable[[str, list[str]], str]
    """Given its words in Yarn's markup, and the names of its values in a PO file."""


@frozen
class Target:
    file: str
    label: str


def quoted(source: str) -> str:
    return f"`{shortened(tidy(source[: 4 * _QUOTED_LENGTH]), _QUOTED_LENGTH)}`"


def limit_nesting(depth: int, origin: Origin) -> None:
    if depth > MAX_NESTING:
        raise KagpyError(f"{origin}: this is nested more than {MAX_NESTING} deep")


@define
class Script:
    name: str
    notes: set[Note]
    origin: Origin
    """Where the lines that are added now come from."""
    lines: list[str] = Factory(list)
    origins: list[Origin] = Factory(list)
    tags: dict[int, LineTags] = Factory(dict)
    """By the number of the script's line."""
    depth: int = 0

    def add(self, *lines: str) -> None:
        self.lines += ["    " * self.depth + line if line else "" for line in lines]
        self.origins += [self.origin] * len(lines)

    def label(self, name: str) -> None:
        self.add(*[""] * bool(self.lines), f"*{name}")

    def comment(self, source: str) -> None:
        self.add(*(f"; {line}".rstrip() for line in source.split("\n")))

    def report(self, message: str, source: str = "") -> None:
        """Tell the user, and leave `source` in the script for them to finish."""
        self.notes.add(Note(self.origin, message))
        self.comment(f"TODO: {message}\n{source}".strip())

    @contextmanager
    def reporting(self, source: str) -> Iterator[None]:
        try:
            yield
        except Unsupported as reason:
            self.report(str(reason), source)

    def way(self, name: str, target: Target, **more: str) -> str:
        """A tag such as `[jump]` or `[link]`."""
        storage = target.file if target.file != self.name else ""
        return kag.tag(name, storage=storage, target=f"*{target.label}", **more)

    def dispatch(self, variable: str, ways: Iterable[tuple[str, Target]]) -> None:
        """Go on at the target whose name, given as a string literal, the variable holds."""
        self.add(*(self.way("jump", to, cond=f"{variable} == {name}") for name, to in ways))
        self.add(f"There is no place called “[emb exp={variable}]”.[p][s]")


@define
class Draft:
    title: str = ""
    language: str = ""
    remarks: list[str] = Factory(list)
    """Comments for the top of kagpy.toml."""
    scripts: dict[str, Script] = Factory(dict)
    entries: list[Target] = Factory(list)
    commands: dict[str, int] = Factory(dict)
    """The game's own tags, and how many arguments each takes at most."""
    notes: set[Note] = Factory(set)

    def script(self, name: str, origin: Origin) -> Script:
        if name not in self.scripts:
            self.scripts[name] = Script(name, self.notes, origin)
        self.scripts[name].origin = origin
        return self.scripts[name]

    def set_defaults(self, defaults: dict[str, str], origin: Origin) -> None:
        if defaults:
            script = self.script(VARIABLES, origin)
            script.comment("Starting values. One that the game has set already is kept.")
            script.add(*(kag.tag("eval", exp=f"{k} ??= {v}") for k, v in defaults.items()))
            script.add("[return]")


def script_names(sources: list[Source]) -> dict[str, str]:
    """The script that each source file becomes."""
    names = kag.Names("first", "variables", *_WINDOWS_DEVICES)
    return {str(s.path): f"{names.fresh(kag.slug(s.path.stem) or 'story')}.ks" for s in sources}
