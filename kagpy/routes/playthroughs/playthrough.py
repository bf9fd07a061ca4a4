"""The `.play` file: a way through the story, and what is expected along it. One step a line."""

import json
import re
from pathlib import Path

from attrs import Factory, define, frozen

from kagpy.compiler import Compilation
from kagpy.compiler.files import Files
from kagpy.compiler.suggestions import did_you_mean
from kagpy.errors import KagpyError
from kagpy.runtime.values import Value
from kagpy.wording import tidy

FOLDER, SUFFIX = "playthroughs", ".play"
_SETTINGS = ("seed", "start", "allow", "type")
_STEPS = ("pick", "see", "never", "offered", "not-offered", "expect", "end")
_EXPECTATION = re.compile(r"((?:f|sf|tf)\.[^\s=]+)\s*==?\s*(.+)")
_NUMBERED = re.compile(r"#([0-9]{1,9})")


@frozen
class Step:
    verb: str
    line: int
    text: str = ""
    """A caption, a line, or for `expect` the name of a variable."""
    value: Value = None
    """What `expect` wants, or the number in `pick #2`."""


@define
class Playthrough:
    path: Path
    seed: int = 0
    start: str = ""
    allowed: set[str] = Factory(set)
    """The codes of problems that do not fail it."""
    inputs: list[str] = Factory(list)
    steps: list[Step] = Factory(list)


def written(text: str) -> str:
    """Text as a step holds it: in quotes, if it would not read back the same without."""
    is_plain = text and text == tidy(text) and text.isprintable() and text[0] not in '"#'
    return text if is_plain else json.dumps(text, ensure_ascii=False)


def playthrough_folder(compilation: Compilation) -> Path:
    return compilation.project.files.place(FOLDER)


def find_playthroughs(folder: Path) -> list[Path]:
    """All in a folder and below it. A file stands for itself."""
    if folder.is_file():
        return [folder]
    return sorted(folder / path for path in Files(folder).walk("", (SUFFIX,)))


def read_playthrough(path: Path, encodings: tuple[str, ...]) -> Playthrough:
    """Raises KagpyError, with the file and line, at the first step that makes no sense."""
    try:
        text, _ = Files(path.parent).read(path.name, encodings)
    except KagpyError as error:
        raise KagpyError(f"{path}: {error}") from None
    playthrough = Playthrough(path)
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        if line.strip() and line.strip()[0] not in ";#":
            verb, *rest = line.split(maxsplit=1)
            try:
                _add(playthrough, verb.lower(), "".join(rest).strip(), number)
            except ValueError as error:
                raise KagpyError(f"{path}:{number}: {error}") from None
    if not playthrough.steps:
        raise KagpyError(f"{path}: there is no step in it, so it would test nothing")
    return playthrough


def _add(playthrough: Playthrough, verb: str, rest: str, line: int) -> None:
    if verb not in (*_SETTINGS, *_STEPS):
        hint = did_you_mean(verb, (*_SETTINGS, *_STEPS)) or f"Use {', '.join(_STEPS)}."
        raise ValueError(f"there is no step `{verb}`. {hint}")
    if bool(rest) == (verb == "end"):
        raise ValueError(f"`{verb}` needs something after it" if not rest else "`end` stands alone")
    match verb:
        case "seed" if not re.fullmatch(r"-?[0-9]{1,20}", rest):
            raise ValueError("`seed` takes a whole number")
        case "seed":
            playthrough.seed = int(rest) % 2**32
        case "start":
            playthrough.start = _unquoted(rest)
        case "allow":
            playthrough.allowed.update(rest.replace(",", " ").split())
        case "type":
            playthrough.inputs.append(_unquoted(rest))
        case "expect":
            playthrough.steps.append(_expectation(rest, line))
        case "pick" if numbered := _NUMBERED.fullmatch(rest):
            playthrough.steps.append(Step(verb, line, rest, int(numbered[1])))
        case _ if verb != "end" and not tidy(_unquoted(rest)):
            raise ValueError(f"`{verb}` needs some words")
        case _:
            playthrough.steps.append(Step(verb, line, tidy(_unquoted(rest))))


def _unquoted(text: str) -> str:
    """Dialogue that merely begins with a quotation mark is taken as it stands."""
    try:
        return str(json.loads(text)) if text.startswith('"') else text
    except ValueError:
        return text


def _expectation(text: str, line: int) -> Step:
    found = _EXPECTATION.fullmatch(text)
    if not found:
        raise ValueError("write it as `expect f.coins = 5`")
    try:
        return Step("expect", line, found[1], json.loads(found[2]))
    except ValueError, RecursionError:
        raise ValueError('the value must be JSON, such as 5, true, "Ann" or [1, 2]') from None
