"""The server's state: its workers, and which project each open script belongs to."""

import logging
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from kagpy.compiler.files import Files
from kagpy.compiler.project import open_project
from kagpy.editing.finding import project_of
from kagpy.errors import KagpyError
from kagpy.lsp.checker import Checker, Workers
from kagpy.lsp.protocol import Protocol
from kagpy.lsp.snapshot import Abilities, Buffer, Snapshot
from kagpy.lsp.worker import Worker


class Script(NamedTuple):
    checker: Checker
    path: str


class Server(LanguageServer):
    protocol: Protocol

    def __init__(self, version: str) -> None:
        # pygls would apply partial changes by Python's idea of a line, which is not the editor's.
        super().__init__("kagpy", version, types.TextDocumentSyncKind.Full, protocol_cls=Protocol)
        self.scripts: dict[str, Script] = {}
        self._checkers: dict[Path, Checker] = {}
        self._is_reporting = False

    def serve(self) -> int:
        """Return the exit status."""
        logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_a_fault)
        self._workers = Workers(Worker("kagpy.lsp.script_worker"), Worker("kagpy.lsp.story_worker"))
        try:
            self.start_io()
        finally:
            for worker in self._workers:
                worker.stop()
        return self.protocol.exit_status

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Once the editor has gone, pygls would report each failed report, and never exit."""
        if not self._is_reporting:
            self._is_reporting = True
            super().report_server_error(error, source)
            self._is_reporting = False

    def editor_can(self, capability: str) -> Any:
        """None if any part of the dotted name is missing."""
        able: Any = self.client_capabilities
        for name in capability.split("."):
            able = able and getattr(able, name)
        return able

    @cached_property
    def _abilities(self) -> Abilities:
        can = self.editor_can
        return Abilities(
            self.workspace.position_encoding or "utf-16",
            "markdown" in (can("text_document.hover.content_format") or ()),
            bool(can("text_document.document_symbol.hierarchical_document_symbol_support")),
            bool(can("text_document.publish_diagnostics.related_information")),
            bool(can("workspace.workspace_edit.document_changes")),
            [*(can("workspace.workspace_edit.resource_operations") or ())],
        )

    def open(self, buffer: Buffer) -> None:
        if not (file := _file_of(buffer.uri)):
            return
        project = project_of(file)
        root = _root_of(file) if project == file else project
        inside = file.relative_to(root)
        if project not in self._checkers:
            snapshot = Snapshot(
                str(project), _root_uri(buffer.uri, root, inside), self._abilities, {}
            )
            publish = partial(self.protocol.notify_plainly, types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
            self._checkers[project] = Checker(snapshot, self._workers, publish)
        # The editor may have another letter case, or が where the disk has か and a mark.
        path = Files(root).file(inside.as_posix()) or inside.as_posix()
        self.scripts[buffer.uri] = Script(self._checkers[project], path)
        self._checkers[project].change(path, buffer)

    def close(self, uri: str) -> None:
        """A project's diagnostics outlive its open scripts. A lone script's go with it."""
        if script := self.scripts.pop(uri, None):
            script.checker.close(script.path)
            if (project := Path(script.checker.now.project)) == _file_of(uri):
                self._checkers.pop(project).stop()

    def refresh(self) -> None:
        """Something has changed on disk. It may have made a lone script part of a project."""
        for uri, (checker, path) in list(self.scripts.items()):
            file = _file_of(uri)
            if file and str(file) == checker.now.project and project_of(file) != file:
                buffer = checker.now.buffers[path]
                self.close(uri)
                self.open(buffer)
        for checker in self._checkers.values():
            checker.refresh_soon()


def _is_a_fault(record: logging.LogRecord) -> bool:
    """pygls would also log a late cancellation, and a traceback for each refusal."""
    error = record.exc_info[1] if record.exc_info else None
    return record.levelno >= logging.ERROR and not isinstance(error, JsonRpcException)


def _file_of(uri: str) -> Path | None:
    name = to_fs_path(uri)
    if not name or not name.lower().endswith(".ks"):
        return None
    return Path(name).parent.resolve() / Path(name).name


def _root_of(lone_script: Path) -> Path:
    with suppress(KagpyError):
        return open_project(lone_script, {}).files.root
    return lone_script.parent


def _root_uri(uri: str, root: Path, inside: Path) -> str:
    """By the editor's own way there, through links or a mapped drive, or it sees two files."""
    above = uri.rsplit("/", len(inside.parts))[0]
    return above if Path(to_fs_path(f"{above}/") or "").resolve() == root else root.as_uri()
