"""A project as a document that tools edit, validate and apply. See docs/refactoring.md."""

import posixpath
import re
from os import PathLike
from pathlib import Path

from kagpy.compiler import Compilation, compile_project
from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.files import KINDS
from kagpy.compiler.ids.ledger import ID_FILE
from kagpy.editing.carrying import check_read_back
from kagpy.editing.fields import Field
from kagpy.editing.finding import project_of
from kagpy.editing.index import Index
from kagpy.editing.names import SCRIPT_NAME
from kagpy.editing.script import Script
from kagpy.editing.textfile import TextFile
from kagpy.editing.transaction import Change, commit, trial_compile
from kagpy.errors import KagpyError


class InvalidDocument(KagpyError):
    def __init__(self, errors: list[Diagnostic]) -> None:
        lines = [f"{e.place.file}:{e.place.line}: {e.message}" for e in errors]
        super().__init__("\n  ".join(["nothing was changed, as the story has errors:", *lines]))
        self.errors = errors


class Document:
    """Nothing reaches the disk before `apply`."""

    def __init__(self, path: str | PathLike[str]) -> None:
        self._path = project_of(Path(path)) if Path(path).is_file() else Path(path)
        self._open: dict[str, Script] = {}
        self._read()

    def _read(self) -> None:
        self._stored = compile_project(self._path)
        self._index = Index(self._stored, {})
        self._project = self._stored.project

    @property
    def scripts(self) -> list[str]:
        return sorted({*self._index.sources, *self._open})

    @property
    def tags(self) -> list[str]:
        """The built-in tags, the game's commands, and the macros that are on disk."""
        return self._index.vocabulary.names()

    def fields(self, tag: str) -> list[Field]:
        if tag not in self.tags:
            raise KagpyError(f"there is no tag [{tag}]")
        return list(self._index.vocabulary.fields(tag).values())

    def script(self, name: str) -> Script:
        """By its path, or as `storage` would name it."""
        paths = name, posixpath.join(self._project.scripts, name)
        path = next((path for path in paths if path in self.scripts), None)
        path = path or self._project.files.find(name, KINDS["script"])
        if not path:
            raise KagpyError(f"there is no script `{name}`")
        return self._open.get(path) or self._load(path)

    def add_script(self, name: str) -> Script:
        path = posixpath.join(self._project.scripts, name)
        if not re.fullmatch(SCRIPT_NAME, name):
            raise KagpyError(f"`{name}` cannot name a script: write it as `chapter/two.ks`")
        if self._project.files.resolve(path) or path.lower() in map(str.lower, self._open):
            raise KagpyError(f"{path} exists")
        return self._load(path)

    def _load(self, path: str) -> Script:
        self._open[path] = Script(self._file(path), self._index.vocabulary)
        return self._open[path]

    def _file(self, path: str) -> TextFile:
        return TextFile(self._project.files, path, self._project.dialect.encodings)

    def validate(self) -> list[Diagnostic]:
        """What `kagpy check` would say of the whole project, were the document applied."""
        return self._trial()[1].diagnostics

    def apply(self) -> None:
        """Write every change and the id file. Raises InvalidDocument if there is an error."""
        changes, after = self._trial()
        if after.errors:
            raise InvalidDocument(after.errors)
        ids = self._file(self._project.files.file(ID_FILE) or ID_FILE)
        ids.rewrite(after.ids.text())
        commit(self._stored.root, changes | {ids.path: Change(ids.stored, ids.to_bytes())})
        for path, change in changes.items():
            self._open[path].file.stored = change.after
        self._read()

    def _trial(self) -> tuple[dict[str, Change], Compilation]:
        """The ids that the lines have now count, even if they were never written."""
        files = {path: script.file for path, script in self._open.items()}
        changes = {path: Change(file.stored, file.to_bytes()) for path, file in files.items()}
        changes = {path: change for path, change in changes.items() if change[0] != change[1]}
        now = compile_project(self._path)
        contents = {path: change.after for path, change in changes.items()}
        contents[now.ids.path.name] = now.ids.text().encode()
        after = trial_compile(now, contents, {}, {})
        check_read_back(after, {path: files[path].lines() for path in changes})
        return changes, after
