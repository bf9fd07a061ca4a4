"""Spells a rename as edits for the editor to make."""

from lsprotocol import types

from kagpy.compiler.ids.ledger import ID_FILE
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.editing.rename import Renaming
from kagpy.editing.textfile import TextFile
from kagpy.errors import KagpyError
from kagpy.lsp.checker import Checker
from kagpy.lsp.server import Server


def workspace_edit(server: Server, checker: Checker, renaming: Renaming) -> types.WorkspaceEdit:
    changes: list[types.TextDocumentEdit | types.CreateFile | types.RenameFile] = []
    for path, text in renaming.texts.items():
        uri = server.uri_of(checker, path)
        version = server.workspace.get_text_document(uri).version
        name = types.OptionalVersionedTextDocumentIdentifier(uri, version)
        changes += [types.CreateFile(uri)] * (text.stored is None)
        if text.lines() != text.original:
            changes.append(types.TextDocumentEdit(name, _edits(server, renaming, text)))
    for old, new in renaming.moves.items():
        changes.append(types.RenameFile(server.uri_of(checker, old), server.uri_of(checker, new)))
    workspace = server.client_capabilities.workspace
    able = workspace.workspace_edit if workspace else None
    needed = {change.kind for change in changes if not isinstance(change, types.TextDocumentEdit)}
    operations = {*(able.resource_operations or ())} if able else set()
    # Neovim takes this form of edit, but says so only by listing the operations.
    if not (able and (able.document_changes or operations) and needed <= operations):
        raise KagpyError("this editor cannot create or move files. Use `kagpy rename`.")
    return types.WorkspaceEdit(document_changes=changes)


def _edits(server: Server, renaming: Renaming, text: TextFile) -> list[types.TextEdit]:
    """Most files change name by name. The settings and the id file are replaced whole."""
    if text.path.lower().endswith((SETTINGS_FILE, ID_FILE)):
        whole = types.Range(types.Position(0, 0), types.Position(len(text.original), 0))
        return [types.TextEdit(whole, "".join(row.text + row.end for row in text.rows))]
    return [
        types.TextEdit(server.columns.range(line, text.original[line - 1], start, end), new)
        for (file, line, start, end), new in sorted(renaming.edits.items())
        if file == text.path
    ]
