"""pygls's client, talking to `kagpy lsp` in another process as an editor would."""

import asyncio
import sys
from pathlib import Path

from lsprotocol import types
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

CURSOR = "‸"
_SECONDS = 120


class Editor:
    def __init__(self, encoding="utf-16"):
        self.texts, self.published, self.messages = {}, {}, []
        self._versions = {}
        self._codec, self._unit = ("utf-8", 1) if encoding == "utf-8" else ("utf-16-le", 2)
        self._runner, self._arrived = asyncio.Runner(), asyncio.Event()
        self.client = client = LanguageClient("editor", "1")

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[Path(to_fs_path(params.uri))] = params
            self._arrived.set()

        @client.feature(types.WINDOW_SHOW_MESSAGE)
        def show(params):
            self.messages.append(params.message)

        self._run(lambda: client.start_io(sys.executable, "-m", "kagpy", "lsp"))
        edits = types.WorkspaceEditClientCapabilities(True, list(types.ResourceOperationKind))
        able = types.ClientCapabilities(
            types.WorkspaceClientCapabilities(workspace_edit=edits),
            general=types.GeneralClientCapabilities(position_encodings=[encoding]),
        )
        self._run(lambda: client.initialize_async(types.InitializeParams(able)))
        client.initialized(types.InitializedParams())

    def _run(self, start):
        async def limited():
            return await asyncio.wait_for(start(), _SECONDS)

        return self._runner.run(limited())

    def quit(self):
        self._run(lambda: self.client.shutdown_async(None))
        self.client.exit(None)
        self._run(self.client.stop)
        self._runner.close()

    def type(self, path, text=None):
        """Open a file, or change it. Return the position of the CURSOR in the text."""
        marked = path.read_text("utf-8") if text is None else text
        text, uri = marked.replace(CURSOR, ""), path.as_uri()
        version = self._versions[path] = self._versions.get(path, 0) + 1
        if path in self.texts:
            name = types.VersionedTextDocumentIdentifier(version, uri)
            change = types.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(types.DidChangeTextDocumentParams(name, [change]))
        else:
            item = types.TextDocumentItem(uri, "kag", version, text)
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        self.texts[path] = text
        before = marked.partition(CURSOR)[0].split("\n")
        return types.Position(len(before) - 1, len(before[-1].encode(self._codec)) // self._unit)

    def close(self, path):
        del self.texts[path]
        name = types.TextDocumentIdentifier(path.as_uri())
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(name))

    def ask(self, method, path, position=None, **more):
        method = f"textDocument/{method}"
        more |= {"position": position} if position else {}
        name = types.TextDocumentIdentifier(path.as_uri())
        params = types.METHOD_TO_TYPES[method][2](text_document=name, **more)
        return self._run(lambda: self.client.protocol.send_request_async(method, params))

    def diagnostics(self, path, wanted=lambda found: True):
        """Wait for those of the newest text."""

        async def newest():
            while True:
                last = self.published.get(path)
                version = self._versions.get(path) if path in self.texts else None
                if last and last.version == version and wanted(last.diagnostics):
                    return list(last.diagnostics)
                self._arrived.clear()
                await self._arrived.wait()

        return self._run(newest)

    def _split(self, path, place):
        text = self.texts[path] if path in self.texts else path.read_text("utf-8")
        data, starts = text.encode(self._codec), [0]
        for line in text.split("\n"):
            starts.append(starts[-1] + len(f"{line}\n".encode(self._codec)))
        start, end = (starts[p.line] + p.character * self._unit for p in (place.start, place.end))
        return [part.decode(self._codec) for part in (data[:start], data[start:end], data[end:])]

    def text_in(self, path, place):
        return self._split(path, place)[1]

    def edited(self, path, edit):
        before, _, after = self._split(path, edit.range)
        return before + edit.new_text + after

    def apply(self, edit):
        """Make a workspace edit, and save."""
        for change in edit.document_changes:
            if isinstance(change, types.CreateFile):
                Path(to_fs_path(change.uri)).touch(exist_ok=False)
            elif isinstance(change, types.RenameFile):
                Path(to_fs_path(change.old_uri)).rename(to_fs_path(change.new_uri))
            else:
                path = Path(to_fs_path(change.text_document.uri))
                for each in reversed(change.edits):
                    path.write_bytes((text := self.edited(path, each)).encode())
                    if path in self.texts:
                        self.type(path, text)
