"""pygls's client, talking to `kagpy lsp` in another process as an editor would."""

import asyncio
import sys
import time
from pathlib import Path

from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path

CURSOR = "‸"
MODERN = {
    "workspace": {
        "workspaceEdit": {"documentChanges": True, "resourceOperations": ["create", "rename"]}
    },
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "publishDiagnostics": {"relatedInformation": True},
    },
}
_SECONDS = 120


class Editor:
    def __init__(self, encoding="utf-16", able=MODERN):
        """`able` holds the capabilities. With None, the server is not initialized."""
        self.texts, self.published, self.messages = {}, {}, []
        self.arrivals, self.versions = [], {}
        self._codec, self._unit = ("utf-8", 1) if encoding == "utf-8" else ("utf-16-le", 2)
        self._runner, self._arrived = asyncio.Runner(), asyncio.Event()
        self.client = client = LanguageClient("editor", "1")

        @client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def publish(params):
            self.published[Path(to_fs_path(params.uri))] = params
            self.arrivals.append((params.version, time.perf_counter()))
            self._arrived.set()

        @client.feature(types.WINDOW_SHOW_MESSAGE)
        def show(params):
            self.messages.append(params.message)

        self._run(lambda: client.start_io(sys.executable, "-m", "kagpy", "lsp"))
        if able is not None:
            self.initialize(able | {"general": {"positionEncodings": [encoding]}})

    def initialize(self, able):
        able = get_converter().structure(able, types.ClientCapabilities)
        self.request("initialize", types.InitializeParams(able))
        self.client.initialized(types.InitializedParams())

    def request(self, method, params=None):
        return self._run(lambda: self.client.protocol.send_request_async(method, params))

    def _run(self, start):
        async def limited():
            return await asyncio.wait_for(start(), _SECONDS)

        return self._runner.run(limited())

    def quit(self):
        self.request("shutdown")
        assert self.exit() == 0

    def exit(self):
        """Return the server's exit status."""
        self.client.exit(None)
        self._run(self.client.stop)
        self._runner.close()
        return self.process.returncode

    @property
    def process(self):
        return self.client._server

    def type(self, path, text=None):
        """Open a file, or change it. Return the position of the CURSOR in the text."""
        marked = path.read_text("utf-8") if text is None else text
        text, uri = marked.replace(CURSOR, ""), path.as_uri()
        version = self.versions[path] = self.versions.get(path, 0) + 1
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

    def send(self, method, path, position=None, **more):
        """Return the future of the answer."""
        method = f"textDocument/{method}"
        more |= {"position": position} if position else {}
        name = types.TextDocumentIdentifier(path.as_uri())
        params = types.METHOD_TO_TYPES[method][2](text_document=name, **more)
        return self.client.protocol.send_request(method, params)

    def wait(self, future):
        return self._run(lambda: asyncio.wrap_future(future))

    def ask(self, method, path, position=None, **more):
        return self.wait(self.send(method, path, position, **more))

    def idle(self, seconds):
        self._run(lambda: asyncio.sleep(seconds))

    def settled(self, path):
        """The diagnostics once the whole story is checked, which the outline waits for."""
        self.ask("documentSymbol", path)
        return self.diagnostics(path)

    def diagnostics(self, path, wanted=lambda found: True):
        """Wait for those of the newest text."""

        async def newest():
            while True:
                last = self.published.get(path)
                version = self.versions.get(path) if path in self.texts else None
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
