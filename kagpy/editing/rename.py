"""Renames a label, file, macro, character or variable throughout a project."""

import posixpath
from collections.abc import Mapping
from functools import cached_property
from os import PathLike
from pathlib import Path

from attrs import Factory, define

from kagpy.compiler import compile_project
from kagpy.compiler.ids.ledger import ID_FILE
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.editing.carrying import carried_ids, check_read_back, check_same_story, declare_renames
from kagpy.editing.finding import project_of
from kagpy.editing.index import Index
from kagpy.editing.names import new_symbol, numbered_after, old_symbol
from kagpy.editing.settings import placeholder_mentions, settings_path
from kagpy.editing.symbols import (
    CHARACTER,
    FILE,
    LABEL,
    MACRO,
    VARIABLE,
    Mention,
    Span,
    Symbol,
)
from kagpy.editing.textfile import TextFile
from kagpy.editing.transaction import Change, commit, trial_compile
from kagpy.editing.values import Values
from kagpy.errors import KagpyError
from kagpy.story.collector import collector_paused

_DECLARED_AS = {VARIABLE: "{}", CHARACTER: "#{}", MACRO: "[{}]"}
_MOST_DOUBTS = 10


class UnsafeRename(KagpyError):
    """Some place may mean the old name, and cannot be rewritten."""


@define
class Renaming:
    """A rename that has been tried on a copy. `apply` writes it."""

    root: Path
    edits: dict[Span, str] = Factory(dict)
    moves: dict[str, str] = Factory(dict)
    texts: dict[str, TextFile] = Factory(dict)
    """Each file that changes, by its old path."""
    notes: list[str] = Factory(list)

    def lines(self) -> list[tuple[str, int, str]]:
        """The file and number of each line that is edited, and how it will read."""
        lines: dict[tuple[str, int], str] = {}
        for span in sorted(self.edits, reverse=True):
            text = lines.get(span[:2], self.texts[span.file].original[span.line - 1])
            lines[span[:2]] = text[: span.start] + self.edits[span] + text[span.end :]
        return [(*place, text) for place, text in reversed(lines.items())]

    def changes(self) -> dict[str, Change]:
        changes = {path: Change(text.stored, text.to_bytes()) for path, text in self.texts.items()}
        for old, new in self.moves.items():
            before, after = changes[old]
            changes |= {old: Change(before, None), new: Change(None, after)}
        return changes

    def apply(self) -> None:
        commit(self.root, self.changes())


def plan_rename(
    path: str | PathLike[str],
    kind: str,
    names: Mapping[str, str],
    *,
    force: bool = False,
    dialect: str | None = None,
) -> Renaming:
    """`names` maps old names to new ones. With `force`, computed references are only noted."""
    with collector_paused():
        renamer = Renamer(Path(path), {"dialect": dialect} if dialect else {})
        symbols = {old_symbol(renamer.index, kind, old): new for old, new in names.items()}
        return renamer.plan(symbols, force)


class Renamer:
    """`unsaved` holds the text of files that an editor has open, by their paths in the project."""

    def __init__(
        self, path: Path, settings: dict[str, str], unsaved: dict[str, str] | None = None
    ) -> None:
        self._settings = settings
        self._unsaved = unsaved or {}
        whole = project_of(path) if path.is_file() else path  # Other scripts may refer to it.
        self._before = compile_project(whole, settings=settings, overlay=self._unsaved)
        self._project = self._before.project
        self.index = Index(self._before, self._unsaved)

    @cached_property
    def _values(self) -> Values:
        return Values(self.index)

    def plan(self, written: dict[Symbol, str], force: bool = False) -> Renaming:
        names = {old: new_symbol(self.index, old, new) for old, new in written.items()}
        if len(set(names.values())) < len(names):
            raise KagpyError("two things cannot take the same name")
        for old, new in [*names.items()]:
            names |= numbered_after(self.index, old, new)
        renaming = Renaming(self._before.root)
        renaming.moves = {old.name: new.name for old, new in names.items() if old.kind == FILE}
        self._check_start(renaming.moves)
        doubts = [doubt for old in names for doubt in self._doubts(old, names)]
        if doubts and not force:
            more = [f"and {len(doubts) - _MOST_DOUBTS} more"] * (len(doubts) > _MOST_DOUBTS)
            head = "this rename is not safe, so nothing was changed:"
            raise UnsafeRename("\n  ".join([head, *doubts[:_MOST_DOUBTS], *more]))
        renaming.notes += doubts
        self._rewrite(renaming, names)
        self._declare(renaming, names)
        self._try(renaming, names)
        return renaming

    def _rewrite(self, renaming: Renaming, names: dict[Symbol, Symbol]) -> None:
        for old, new in names.items():
            for mention in self.index.mentions(old):
                if mention.symbol.owner or not self._rivals(mention, names):
                    renaming.edits[mention.span] = self._spelling(renaming, mention, new)
        if any(old.kind == VARIABLE for old in names):
            for mention in placeholder_mentions(self._project):
                if renamed := names.get(mention.symbol):
                    renaming.edits[mention.span] = self._spelling(renaming, mention, renamed)
        for span, text in sorted(renaming.edits.items(), reverse=True):
            file = self._text(renaming, span.file)
            file.replace(file.rows[span.line - 1], span.start, span.end, text)

    def _check_start(self, moves: dict[str, str]) -> None:
        first = self._project.start.partition("*")[0]
        if first in moves and not (self._project.settings.start or self._project.is_lone):
            raise KagpyError(f"play begins in {first}. To rename it, set `start` in kagpy.toml.")

    def _doubts(self, old: Symbol, names: dict[Symbol, Symbol]) -> list[str]:
        doubts = self.index.doubts(old)
        reasons = {
            m.span: m.doubt for m in doubts if not m.code or self._values.may_mean(m, old.name)
        }
        for mention in self.index.mentions(old):
            if rivals := self._rivals(mention, names):
                reasons[mention.span] = f"this may also mean {rivals[0]}"
        if old.kind == MACRO and self.index.vocabulary.built_in(old.name):
            span = next(mention.span for mention in self.index.mentions(old) if mention.defines)
            reasons[span] = f"some uses may mean the built-in [{old.name}]"
        return [f"{old}: {span.file}:{span.line}: {why}" for span, why in sorted(reasons.items())]

    def _rivals(self, mention: Mention, names: dict[Symbol, Symbol]) -> list[Symbol]:
        """The labels of other scripts that the same words lead to, unless all are renamed alike."""
        kind, name, _ = mention.symbol
        if kind != LABEL:
            return []
        owners = {m.symbol.owner for m in self.index.named(kind, name) if m.span == mention.span}
        scripts = [path for path in self.index.scripts_with(name) if owners & {"", path}]
        labels = [Symbol(LABEL, name, script) for script in scripts]
        if len({names.get(label, label).name for label in labels}) <= 1:
            return []
        return [label for label in labels if label not in names] or labels

    def _spelling(self, renaming: Renaming, mention: Mention, new: Symbol) -> str:
        """A file is named as it was: with as much of its folder, and with or without `.ks`."""
        if new.kind != FILE:
            return new.name.partition(".")[2] if new.kind == VARIABLE else new.name
        file, line, start, end = mention.span
        old = self._text(renaming, file).rows[line - 1].text[start:end]
        folder = old[: max(old.rfind("/"), old.rfind("\\")) + 1]
        name = posixpath.relpath(new.name, posixpath.dirname(mention.symbol.name) or ".")
        return folder + (name if old.lower().endswith(".ks") else name.removesuffix(".ks"))

    def _text(self, renaming: Renaming, path: str) -> TextFile:
        if path not in renaming.texts:
            project = self._project
            text = TextFile(project.files, path, project.dialect.encodings, self._unsaved.get(path))
            renaming.texts[path] = text
        return renaming.texts[path]

    def _declare(self, renaming: Renaming, names: dict[Symbol, Symbol]) -> None:
        """Saves know labels and files by ids, but these by name."""
        entries = [
            f"{form.format(old.name)} -> {form.format(new.name)}"
            for old, new in names.items()
            if (form := _DECLARED_AS.get(old.kind)) and self._is_in_saves(old)
        ]
        if entries and self._project.is_lone:
            why = "a lone script has no kagpy.toml to declare it in"
            renaming.notes.append(f"older saves keep the old name: {why}")
        elif entries:
            path = settings_path(self._project) or SETTINGS_FILE
            declare_renames(self._text(renaming, path), entries)

    def _is_in_saves(self, old: Symbol) -> bool:
        """Of a macro, a save holds which definition ran last, if that can vary."""
        return old.kind != MACRO or f"$macro {old.name}" in str(self._before.story.nodes)

    def _try(self, renaming: Renaming, names: dict[Symbol, Symbol]) -> None:
        for path in renaming.moves:
            self._text(renaming, path)
        contents: dict[str, bytes | None] = {p: t.encode() for p, t in self._unsaved.items()}
        contents |= {path: change.after for path, change in renaming.changes().items()}
        after = trial_compile(self._before, contents, renaming.moves, self._settings)
        expected = {renaming.moves.get(p, p): text.lines() for p, text in renaming.texts.items()}
        check_read_back(after, expected)
        check_same_story(self._before, after, names)
        ids = self._text(renaming, self._project.files.file(ID_FILE) or ID_FILE)
        ids.rewrite(carried_ids(self._before, after, renaming.moves))
