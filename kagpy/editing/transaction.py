"""Tries changes on a copy of a project, and then writes all of them or none."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from kagpy.compiler import Compilation, compile_project
from kagpy.compiler.files import KINDS, MAX_TEXT_BYTES
from kagpy.errors import KagpyError
from kagpy.story.model import Json

_MEDIA = tuple({end for kind in KINDS.values() if kind.noun != "script" for end in kind.extensions})


class Change(NamedTuple):
    """A file's bytes before and after. None is no file."""

    before: bytes | None
    after: bytes | None


def trial_compile(
    before: Compilation, contents: dict[str, bytes | None], moves: dict[str, str], settings: Json
) -> Compilation:
    """Compile the very bytes that are to be written."""
    first = before.project.start.partition("*")[0]
    with _copy(before, contents) as root:
        path = root / moves.get(first, first) if before.project.is_lone else root
        try:
            return compile_project(path, settings=settings)
        except KagpyError as error:
            raise KagpyError(str(error).replace(str(root), str(before.root))) from None


@contextmanager
def _copy(compilation: Compilation, contents: dict[str, bytes | None]) -> Iterator[Path]:
    """Yield the root of a copy with these contents. Its pictures and sounds are empty files."""
    files = compilation.project.files
    paths = {*files.walk("", ("",), deep=not compilation.project.is_lone), *contents}
    paths |= {*compilation.story.assets, *(source.path for source in compilation.sources)}
    with TemporaryDirectory(prefix="kagpy-") as folder:
        root = Path(folder, files.root.resolve().name)
        try:
            for path in paths:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                if path in contents:
                    if (data := contents[path]) is not None:
                        (root / path).write_bytes(data)
                elif (
                    path.lower().endswith(_MEDIA)
                    or (files.root / path).stat().st_size > MAX_TEXT_BYTES
                ):
                    (root / path).touch()
                else:
                    shutil.copyfile(files.root / path, root / path)
        except OSError as error:
            raise KagpyError(f"the change cannot be tried on a copy: {error}") from None
        yield root


def commit(root: Path, changes: dict[str, Change]) -> None:
    """All is written beside its place first. If a rename then fails, the others are undone."""
    changes = {path: change for path, change in changes.items() if change.before != change.after}
    places = {path: _real(root / path, change) for path, change in changes.items()}
    # Where letter case does not count, what goes may be what arrives, and so must go first.
    is_respelt = any(changes[path].before is None and places[path].exists() for path in changes)
    begun: list[str] = []
    try:
        for path, change in changes.items():
            _stage(places[path], change)
        for path in sorted(changes, key=lambda path: (changes[path].after is None) != is_respelt):
            if changes[path].before is None and places[path].exists():
                raise KagpyError(f"nothing was changed, because {places[path]} is in the way")
            begun.append(path)  # Before the step, as Ctrl-C may come just after it.
            _put(places[path], "new", changes[path].after)
    except BaseException as error:
        for path in reversed(begun):
            if _held(places[path]) != changes[path].before:
                _put(places[path], "old", changes[path].before)
        _clear_beside(places.values())
        if isinstance(error, OSError):
            raise KagpyError(f"nothing was changed, because writing failed: {error}") from None
        raise
    _clear_beside(places.values())


def _real(path: Path, change: Change) -> Path:
    """An edit goes through a link, and leaves it a link."""
    return path if None in change else path.resolve()


def _beside(path: Path, role: str) -> Path:
    return path.with_name(f".{path.name}.kagpy-{role}")


def _held(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _stage(path: Path, change: Change) -> None:
    if change.before is not None and _held(path) != change.before:
        raise KagpyError(f"nothing was changed, because {path} has changed since it was read")
    for role in ("new", "old"):
        _beside(path, role).unlink(missing_ok=True)  # A link must not be written through.
    if change.before is not None:
        shutil.copy2(path, _beside(path, "old"), follow_symlinks=False)
    if change.after is not None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _beside(path, "new").open("xb") as file:
            file.write(change.after)
            file.flush()
            os.fsync(file.fileno())
        if change.before is not None:
            shutil.copymode(path, _beside(path, "new"))


def _put(path: Path, role: str, content: bytes | None) -> None:
    """In one step, so that a kill finds the file whole."""
    if content is None:
        path.unlink(missing_ok=True)
    else:
        _beside(path, role).replace(path)


def _clear_beside(paths: Iterable[Path]) -> None:
    for path, role in product(paths, ("new", "old")):
        with suppress(OSError):
            _beside(path, role).unlink()
