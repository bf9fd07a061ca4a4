"""Writes a draft as a project: built and compiled aside, then moved into place."""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from kagpy.compiler import Compilation, compile_project
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.errors import KagpyError, printable
from kagpy.importers.draft import SCENARIO, VARIABLES, Draft, Note
from kagpy.scaffold import NOT_WORK, write_git_attributes


def write_project(draft: Draft, folder: Path, finish: Callable[[Compilation], object]) -> None:
    """`finish` adds what needs the compiled story."""
    home = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
    with tempfile.TemporaryDirectory(prefix=".kagpy-import-", dir=home) as scratch:
        staged = Path(scratch) / "project"
        (staged / SCENARIO).mkdir(parents=True)
        for name, script in draft.scripts.items():
            _write(staged / SCENARIO / name, script.lines)
        _write(staged / SETTINGS_FILE, list(_settings(draft)))
        write_git_attributes(staged)
        compilation = compile_project(staged)
        _note_errors(draft, compilation)
        finish(compilation)
        _move(staged, folder, Path(scratch))


def _write(path: Path, lines: list[str]) -> None:
    path.write_bytes("".join(f"{line}\n" for line in lines).encode(errors="replace"))


def _toml(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _settings(draft: Draft) -> Iterator[str]:
    yield from (f"# {printable(remark)}" for remark in draft.remarks)
    yield f"title = {_toml(printable(draft.title))}"
    if draft.language:
        yield f"language = {_toml(draft.language)}"
    if VARIABLES in draft.scripts:
        yield f"preload = {_toml([VARIABLES])}"
    if draft.entries:
        yield "entries = ["
        yield from (f"    {_toml(f'{entry.file}*{entry.label}')}," for entry in draft.entries)
        yield "]"
    for name, count in sorted(draft.commands.items()):
        yield f"\n[commands.{name}]"
        for number in range(1, count + 1):
            yield f'inputs.arg{number} = {{ type = "string", default = "" }}'


def _note_errors(draft: Draft, compilation: Compilation) -> None:
    """Whatever the compiler still refuses is reported at the line that it came from."""
    for error in compilation.errors:
        script = draft.scripts[Path(error.place.file).name]
        message = f"{script.name}:{error.place.line} needs mending: {error.message}"
        draft.notes.add(Note(script.origins[error.place.line - 1], message))


def _move(staged: Path, folder: Path, scratch: Path) -> None:
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        staged.rename(folder)
        return
    # The folder itself stays, as it may be a repository or somebody's working directory.
    if any(path.name not in (*NOT_WORK, scratch.name) for path in folder.iterdir()):
        raise KagpyError(f"{folder} is no longer empty")
    moved: list[Path] = []
    try:
        for path in sorted(staged.iterdir()):
            moved.append(path.rename(folder / path.name))
    except BaseException:
        for path in moved:
            path.rename(staged / path.name)
        raise
