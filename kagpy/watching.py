"""Compiles a project again whenever one of its files is saved."""

import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from attrs import Factory, frozen

from kagpy.compiler import Compilation
from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.files import KINDS
from kagpy.errors import KagpyError

_SUFFIXES = {".toml", ".tjs", ".po", *(end for kind in KINDS.values() for end in kind.extensions)}
_QUIET_MILLISECONDS = 20
"""An editor saves in several steps. They are over when nothing has changed for this long."""
_WAKE_MILLISECONDS = 100

Compiler = Callable[[Compilation, bool], Compilation]
"""Compiles the project, keeping the ids of the lines of the compilation that it is given, and with
every translation if it is told to."""


@frozen
class BrokenEdit:
    """Why the story that is playing stays as it is."""

    errors: list[Diagnostic] = Factory(list)
    reason: str = ""
    """What kept the project from being compiled or watched at all."""

    def lines(self) -> list[str]:
        return [self.reason] * bool(self.reason) + [
            f"{e.place.file}:{e.place.line}: {e.message} [{e.code}] {e.hint}".strip()
            for e in self.errors
        ]


class Watcher:
    def __init__(self, compilation: Compilation, compiler: Compiler, read_at: float) -> None:
        """`read_at` is the time just before `compilation` was begun."""
        self.compilation = compilation
        """The newest one that was not broken."""
        self.has_all_languages = False
        """They take time to read, so they are left out until the author changes language."""
        self._compiler = compiler
        self._lock = threading.Lock()
        self._read_at = read_at
        self._root = compilation.root.resolve()

    def rebuild(self) -> Compilation | BrokenEdit:
        """Errors that the story already had do not break an edit, or no draft could reload."""
        with self._lock:
            return self._rebuild()

    def _rebuild(self) -> Compilation | BrokenEdit:
        self._read_at = time.time()
        try:
            compilation = self._compiler(self.compilation, self.has_all_languages)
        except (KagpyError, OSError) as error:
            return BrokenEdit(reason=str(error))
        except Exception as error:  # A fault of the compiler must not end the watching unseen.
            return BrokenEdit(reason=f"kagpy itself failed on this edit: {error!r}")
        added = Counter(map(_kind, compilation.errors))
        added -= Counter(map(_kind, self.compilation.errors))
        if added:
            return BrokenEdit([error for error in compilation.errors if _kind(error) in added])
        self.compilation = compilation
        return compilation

    def rebuilds(self, stop: threading.Event) -> Iterator[Compilation | BrokenEdit]:
        """Yield one for each save, until `stop` is set."""
        from watchfiles import watch

        is_lone, is_first = self.compilation.project.is_lone, True
        try:
            for changes in watch(
                *(self._folders() if is_lone else [self._root]),
                watch_filter=lambda _, path: self._matters(Path(path)),
                step=_QUIET_MILLISECONDS,
                stop_event=stop,
                rust_timeout=_WAKE_MILLISECONDS,
                yield_on_timeout=True,
                recursive=not is_lone,
                ignore_permission_denied=True,
            ):
                if changes or (is_first and self._was_saved_meanwhile()):
                    yield self.rebuild()
                is_first = False
        except (OSError, RuntimeError) as error:
            yield BrokenEdit(reason=f"{self._root} can no longer be watched: {error}")

    def _folders(self) -> set[Path]:
        """A lone script may lie in anyone's home, which is too much to watch whole."""
        files = [source.path for source in self.compilation.sources] + self.compilation.story.assets
        return {(self._root / file).parent for file in files}

    def _matters(self, path: Path) -> bool:
        """An export inside the project must not set off the next one."""
        if path.suffix.lower() not in _SUFFIXES or not path.is_relative_to(self._root):
            return False
        inside = path.relative_to(self._root)
        return not any(part.startswith(".") for part in inside.parts) and not any(
            (self._root / folder / "project.godot").exists() for folder in inside.parents[:-1]
        )

    def _was_saved_meanwhile(self) -> bool:
        """Between being read and being watched."""
        paths = [self._root / source.path for source in self.compilation.sources]
        return any(not path.exists() or path.stat().st_mtime > self._read_at for path in paths)


def _kind(error: Diagnostic) -> tuple[str, str, str]:
    return error.place.file, error.code, error.message
