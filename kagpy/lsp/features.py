"""Answers the editor's notifications and requests."""

import gc
from importlib.metadata import version
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from kagpy.errors import KagpyError
from kagpy.lsp.completion import complete
from kagpy.lsp.server import Script, Server
from kagpy.lsp.snapshot import Buffer
from kagpy.story.model import Json

_TRIGGERS = list('[@ =*.#:&"')

server = Server(version("kagpy"))


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> None:
    if server.editor_can("workspace.did_change_watched_files.dynamic_registration"):
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        watched = types.Registration("files", method, {"watchers": [{"globPattern": "**/*"}]})
        server.client_register_capability(types.RegistrationParams([watched]))
    server.protocol.rehearse_a_key()
    gc.freeze()  # Or a key could wait for a search of all the libraries for garbage.


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    document = params.text_document
    server.open(Buffer(document.uri, document.version, document.text))


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    document, changes = params.text_document, params.content_changes
    if (script := server.scripts.get(document.uri)) and changes:
        script.checker.change(script.path, Buffer(document.uri, document.version, changes[-1].text))


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def did_save(params: types.DidSaveTextDocumentParams) -> None:
    server.refresh()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
    if any("/.git/" not in c.uri and "/.godot/" not in c.uri for c in params.changes):
        server.refresh()


def _place(script: Script, position: types.Position) -> tuple[int, int]:
    """The line, counted from 1, and the column. What lies past the end means the end."""
    snapshot = script.checker.now
    lines = snapshot.buffers[script.path].lines()
    if position.line >= len(lines):
        return len(lines), len(lines[-1])
    return position.line + 1, snapshot.column(lines[position.line], position.character)


async def _ask(job: str, params: Any, *more: object) -> Any:
    """Hand a request to the method of the story's worker that is named `job`."""
    if not (script := server.scripts.get(params.text_document.uri)):
        return None
    place = _place(script, params.position) if hasattr(params, "position") else ()
    try:
        return await script.checker.ask(job, script.path, *place, *more)
    except KagpyError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=_TRIGGERS)
)
async def completion(params: types.CompletionParams) -> Json | None:
    if not (script := server.scripts.get(params.text_document.uri)):
        return None
    checker, snapshot, place = script.checker, script.checker.now, _place(script, params.position)
    if not checker.catalog:
        await checker.settle()
    return complete(checker.catalog, snapshot, script.path, *place) if checker.catalog else None


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> Any:
    return await _ask("hover", params)


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> Any:
    return await _ask("definition", params)


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
async def references(params: types.ReferenceParams) -> Any:
    return await _ask("references", params, params.context.include_declaration)


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def document_symbol(params: types.DocumentSymbolParams) -> Any:
    return await _ask("outline", params)


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
async def prepare_rename(params: types.PrepareRenameParams) -> Any:
    return await _ask("prepare_rename", params)


@server.feature(types.TEXT_DOCUMENT_RENAME)
async def rename(params: types.RenameParams) -> Any:
    if not (script := server.scripts.get(params.text_document.uri)):
        return None
    before = script.checker.now.buffers
    edit, notes = await _ask("rename", params, params.new_name)
    if before != script.checker.now.buffers:
        message = "a script changed meanwhile. Try again."
        raise JsonRpcException(message, types.LSPErrorCodes.RequestFailed)
    for note in notes:
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, note))
    return edit
