"""Finds and reads the files of the story that is imported."""

import re
from collections.abc import Sequence
from pathlib import Path

from attrs import frozen

from kagpy.compiler.dialects import DIALECTS
from kagpy.compiler.files import Files
from kagpy.errors import KagpyError
from kagpy.importers.belongings import ENDINGS, PROJECT, files_in, scripts_of

_YARN, _TWEE = (".yarn", ".yarn.txt"), (".twee", ".tw", ".twee3", ".tw3")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029]")


@frozen(order=True)
class Origin:
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


@frozen
class Source:
    path: Path
    lines: list[str]

    @property
    def is_yarn(self) -> bool:
        return self.path.name.lower().endswith(_YARN)

    def numbered(self) -> list[tuple[Origin, str]]:
        file = str(self.path)
        return [(Origin(file, number), line) for number, line in enumerate(self.lines, 1)]


def read_sources(paths: Sequence[Path]) -> list[Source]:
    """A folder stands for the story files in it and below it."""
    files = {file.resolve(): file for path in paths for file in _files_of(path)}
    sources = [_read(file, real) for real, file in files.items()]
    if len({source.is_yarn for source in sources}) != 1:
        raise KagpyError("give the files of one story: either Yarn or Twee")
    return sources


def _files_of(path: Path) -> list[Path]:
    if not path.exists():
        raise KagpyError(f"{path} does not exist")
    if path.suffix.lower() == PROJECT:
        return scripts_of(path)
    found = files_in(path, _YARN + _TWEE)
    if not found and not files_in(path, ENDINGS):
        hint = "In Twine, choose Build, Export As Twee."
        raise KagpyError(f"{path} is no .yarn, .twee or .tw file, and holds none. {hint}")
    return found


def _read(shown: Path, real: Path) -> Source:
    try:
        text, _ = Files(real.parent).read(real.name, DIALECTS["kagpy"].encodings)
    except KagpyError as error:
        raise KagpyError(f"{shown} cannot be read: {error}") from None
    return Source(shown, [_CONTROLS.sub(" ", line) for line in re.split(r"\r\n?|\n", text)])
