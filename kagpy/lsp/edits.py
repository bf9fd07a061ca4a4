"""Spells a rename as edits for the editor to make."""

from kagpy.compiler.ids.ledger import ID_FILE
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.editing.rename import Renaming
from kagpy.editing.textfile import TextFile
from kagpy.errors import KagpyError
from kagpy.lsp.snapshot import Snapshot
from kagpy.story.model import Json


def workspace_edit(snapshot: Snapshot, renaming: Renaming) -> Json:
    changes: list[Json] = []
    for path, text in renaming.texts.items():
        uri, buffer = snapshot.uri(path), snapshot.buffers.get(path)
        if text.stored is None:
            changes.append({"kind": "create", "uri": uri})
        if text.lines() != text.original:
            if not text.is_unicode:  # Nothing tells an editor how to read a file that it opens.
                cure = "Open it in its encoding first, or use `kagpy rename`."
                raise KagpyError(f"{path} is not Unicode, and the editor could garble it. {cure}")
            name = {"uri": uri, "version": buffer.version if buffer else None}
            changes.append({"textDocument": name, "edits": _edits(snapshot, renaming, text)})
    for old, new in renaming.moves.items():
        changes.append({"kind": "rename", "oldUri": snapshot.uri(old), "newUri": snapshot.uri(new)})
    able = snapshot.abilities
    if not {change["kind"] for change in changes if "kind" in change} <= {*able.file_operations}:
        raise KagpyError("this editor cannot create or move files. Use `kagpy rename`.")
    if able.versioned_edits or able.file_operations:
        return {"documentChanges": changes}
    return {"changes": {change["textDocument"]["uri"]: change["edits"] for change in changes}}


def _edits(snapshot: Snapshot, renaming: Renaming, text: TextFile) -> list[Json]:
    """Most files change name by name. The settings and the id file are replaced whole."""
    if text.path.lower().endswith((SETTINGS_FILE, ID_FILE)):
        lines = text.original if text.ends_open else [*text.original, ""]
        end = snapshot.position(len(lines), lines[-1], len(lines[-1]))
        whole = {"start": snapshot.position(1, "", 0), "end": end}
        return [{"range": whole, "newText": "".join(row.text + row.end for row in text.rows)}]
    return [
        {"range": snapshot.range(line, text.original[line - 1], start, end), "newText": new}
        for (file, line, start, end), new in sorted(renaming.edits.items())
        if file == text.path
    ]
