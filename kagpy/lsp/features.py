"""Answers the editor's notifications and requests."""

import asyncio
import sys
from importlib.metadata import version
from typing import NamedTuple

from lsprotocol import types
from pygls.exceptions import JsonRpcException

from kagpy.editing.index import Index
from kagpy.editing.rename import Renamer, Renaming
from kagpy.editing.symbols import ASSET, FILE, KINDS, MACRO, Mention, Span
from kagpy.errors import KagpyError
from kagpy.lsp.columns import line_of
from kagpy.lsp.completion import complete
from kagpy.lsp.cursor import cursor_at
from kagpy.lsp.edits import workspace_edit
from kagpy.lsp.help import symbol_help, tag_help
from kagpy.lsp.outline import outline
from kagpy.lsp.server import Script, Server

_TRIGGERS = list('[@ =*.#:&"')
_MOST_OFFERS = 300
_SWITCH_SECONDS = 0.0005

server = Server(version("kagpy"))


def serve() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)  # An answer must not wait long for a compiling thread.
    server.start_io()


class _Spot(NamedTuple):
    script: Script
    known: Index
    lines: list[str]
    line: int
    column: int

    def mention(self) -> Mention | None:
        return self.known.at(self.script.path, self.line, self.column)

    def location(self, span: Span) -> types.Location:
        return server.location(self.script.checker, self.known, span)


async def _spot(uri: str, position: types.Position, is_urgent: bool = False) -> _Spot | None:
    """What is urgent makes do with the index of the last pause."""
    if not (script := server.scripts.get(uri)):
        return None
    lines, checker = script.lines(), script.checker
    index = checker.index if is_urgent and checker.index else await checker.settled()
    if not index or position.line >= len(lines):
        return None
    column = server.columns.column(lines[position.line], position.character)
    return _Spot(script, index, lines, position.line + 1, column)


@server.feature(types.INITIALIZED)
def initialized(params: types.InitializedParams) -> None:
    workspace = server.client_capabilities.workspace
    able = workspace.did_change_watched_files if workspace else None
    if able and able.dynamic_registration:
        method = types.WORKSPACE_DID_CHANGE_WATCHED_FILES
        watched = types.Registration("files", method, {"watchers": [{"globPattern": "**/*"}]})
        server.client_register_capability(types.RegistrationParams([watched]))


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def did_open(params: types.DidOpenTextDocumentParams) -> None:
    server.open(params.text_document.uri, params.text_document.text)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def did_change(params: types.DidChangeTextDocumentParams) -> None:
    if (script := server.scripts.get(params.text_document.uri)) and params.content_changes:
        script.checker.change(script.path, params.content_changes[-1].text)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def did_close(params: types.DidCloseTextDocumentParams) -> None:
    server.close(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def did_save(params: types.DidSaveTextDocumentParams) -> None:
    _refresh_all()


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
    if any("/.git/" not in c.uri and "/.godot/" not in c.uri for c in params.changes):
        _refresh_all()


def _refresh_all() -> None:
    for checker in server.roots:
        checker.refresh_soon()


@server.feature(
    types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(trigger_characters=_TRIGGERS)
)
async def completion(params: types.CompletionParams) -> types.CompletionList:
    if not (spot := await _spot(params.text_document.uri, params.position, is_urgent=True)):
        return types.CompletionList(False, [])
    start, end, offers = complete(spot.known, spot.script.path, spot.lines, spot.line, spot.column)
    line = spot.lines[spot.line - 1]
    if is_cut := len(offers) > _MOST_OFFERS:
        typed = line[start : spot.column].lower().lstrip("*")
        offers = [offer for offer in offers if typed in offer.text.lower()][:_MOST_OFFERS]
    place = server.columns.range(spot.line, line, start, end)
    items = [
        types.CompletionItem(
            text.removesuffix("="),
            kind=kind,
            detail=detail or None,
            text_edit=types.TextEdit(place, text),
        )
        for text, kind, detail in offers
    ]
    return types.CompletionList(is_cut, items)


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def hover(params: types.HoverParams) -> types.Hover | None:
    if not (spot := await _spot(params.text_document.uri, params.position)):
        return None
    mention, line = spot.mention(), line_of(spot.lines, spot.line)
    cursor = cursor_at(line, spot.column, spot.known.project.dialect)
    if mention and not (mention.symbol.kind == MACRO and cursor and cursor.part == "tag"):
        text = symbol_help(spot.known, mention.symbol)
    else:
        text = tag_help(spot.known, cursor) if cursor else ""
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text)) if text else None


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
async def definition(params: types.DefinitionParams) -> list[types.Location] | None:
    spot = await _spot(params.text_document.uri, params.position)
    if not spot or not (mention := spot.mention()):
        return None
    if mention.symbol.kind in (FILE, ASSET):
        return [spot.location(Span(mention.symbol.name, 1, 0, 0))]
    return [spot.location(m.span) for m in spot.known.mentions(mention.symbol) if m.defines]


@server.feature(types.TEXT_DOCUMENT_REFERENCES)
async def references(params: types.ReferenceParams) -> list[types.Location] | None:
    spot = await _spot(params.text_document.uri, params.position)
    if not spot or not (mention := spot.mention()):
        return None
    mentions, wants_all = spot.known.mentions(mention.symbol), params.context.include_declaration
    spans = dict.fromkeys(m.span for m in mentions if wants_all or not m.defines)
    return [spot.location(span) for span in spans]


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
async def document_symbol(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    spot = await _spot(params.text_document.uri, types.Position(0, 0))
    source = spot.known.sources.get(spot.script.path) if spot else None
    return outline(source, server.columns) if source else []


@server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
async def prepare_rename(params: types.PrepareRenameParams) -> types.Range | None:
    spot = await _spot(params.text_document.uri, params.position)
    mention = spot.mention() if spot else None
    return (
        spot.location(mention.span).range
        if spot and mention and mention.symbol.kind in KINDS
        else None
    )


@server.feature(types.TEXT_DOCUMENT_RENAME)
async def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
    spot = await _spot(params.text_document.uri, params.position)
    if not spot or not (mention := spot.mention()) or mention.symbol.kind not in KINDS:
        return None
    checker, unsaved = spot.script.checker, spot.script.checker.unsaved.copy()

    def plan() -> Renaming:
        return Renamer(checker.path, {}, unsaved).plan({mention.symbol: params.new_name})

    try:
        renaming = await asyncio.to_thread(plan)
        if unsaved != checker.unsaved:
            raise KagpyError("a script changed meanwhile. Try again.")
        edit = workspace_edit(server, checker, renaming)
    except KagpyError as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed) from None
    for note in renaming.notes:
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, note))
    return edit
