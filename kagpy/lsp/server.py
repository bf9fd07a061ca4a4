"""The server's state: which project each open script belongs to, and how places are spelt."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import from_fs_path, to_fs_path

from kagpy.compiler.diagnostics import Diagnostic
from kagpy.compiler.project import open_project
from kagpy.editing.finding import project_of
from kagpy.editing.index import Index
from kagpy.editing.symbols import Span
from kagpy.errors import KagpyError
from kagpy.lsp.checker import Checker
from kagpy.lsp.columns import Columns, line_of
from kagpy.syntax.scanner import split_lines

_MARKED = re.compile(r"""[\[@*#]?(?:"[^"]*"|'[^']*'|[^\s\[\]])*""")
"""A diagnostic has only a start. It is shown over the name or attribute that begins there."""


class Script(NamedTuple):
    checker: Checker
    path: str

    def lines(self) -> list[str]:
        """With the empty line that an editor shows after the last line end."""
        return split_lines(self.checker.unsaved[self.path].removeprefix("\ufeff") + "\n")


class Server(LanguageServer):
    def __init__(self, version: str) -> None:
        # pygls would apply partial changes by Python's idea of a line, which is not the editor's.
        super().__init__("kagpy", version, types.TextDocumentSyncKind.Full)
        self.scripts: dict[str, Script] = {}
        self.roots: dict[Checker, Path] = {}
        self._is_reporting = False

    def report_server_error(self, error: Exception, source: Any) -> None:
        """Once the editor has gone, pygls would report each failed report, and never exit."""
        if not self._is_reporting:
            self._is_reporting = True
            super().report_server_error(error, source)
            self._is_reporting = False

    @property
    def columns(self) -> Columns:
        return Columns(self.workspace.position_encoding)

    def open(self, uri: str, text: str) -> None:
        name = to_fs_path(uri)
        if not name or not name.lower().endswith(".ks"):
            return
        file = Path(name).parent.resolve() / Path(name).name
        root = path = project_of(file)
        if path == file:
            root = file.parent
            with suppress(KagpyError):
                root = open_project(file, {}).files.root
        checker = next((c for c in self.roots if c.path == path), None)
        checker = checker or Checker(path, self._publish)
        self.roots[checker] = root
        self.scripts[uri] = Script(checker, file.relative_to(root).as_posix())
        checker.change(self.scripts[uri].path, text)

    def close(self, uri: str) -> None:
        if script := self.scripts.pop(uri, None):
            script.checker.unsaved.pop(script.path, None)
            script.checker.refresh_soon()

    def uri_of(self, checker: Checker, path: str) -> str:
        """An open script goes by the very spelling that the editor gave it."""
        known = (uri for uri, script in self.scripts.items() if script == (checker, path))
        return next(known, None) or from_fs_path(str(self.roots[checker] / path)) or ""

    def location(self, checker: Checker, index: Index, span: Span) -> types.Location:
        line = line_of(index.lines(span.file), span.line)
        place = self.columns.range(span.line, line, span.start, span.end)
        return types.Location(self.uri_of(checker, span.file), place)

    def _publish(self, checker: Checker, path: str, found: list[Diagnostic]) -> None:
        uri = self.uri_of(checker, path)
        diagnostics = [self._diagnostic(checker, each) for each in dict.fromkeys(found)]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(
                uri, diagnostics, self.workspace.get_text_document(uri).version
            )
        )

    def _diagnostic(self, checker: Checker, found: Diagnostic) -> types.Diagnostic:
        start, severities = found.place.column - 1, types.DiagnosticSeverity
        marked = _MARKED.match(found.source, start)
        end = max(marked.end() if marked else 0, start + 1)
        spans = [Span(use.file, use.line, use.column - 1, use.column) for use in found.macros]
        related = [
            types.DiagnosticRelatedInformation(place, "through this macro")
            for place in (self.location(checker, checker.index, s) for s in spans if checker.index)
        ]
        return types.Diagnostic(
            self.columns.range(found.place.line, found.source, start, end),
            f"{found.message}\n{found.hint}".strip(),
            severities.Error if found.is_error else severities.Warning,
            code=found.code or None,
            source="kagpy",
            related_information=related or None,
        )
