"""Updates the files that kagpy owns in a folder that it shares, and no others."""

import codecs
import hashlib
import os
import posixpath
import shutil
import tempfile
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path

import orjson
from attrs import frozen

from kagpy.cache import FileMemo
from kagpy.compiler.files import bytes_of
from kagpy.errors import KagpyError
from kagpy.godot.progress import Progress, counted
from kagpy.story.model import Json
from kagpy.story.parts import Pieces

Content = bytes | Pieces | Path
MANIFEST = ".kagpy-export.json"
STAGING = ".kagpy-staging-"
_GODOT_SIDECARS = (".import", ".uid")


class Edits(Enum):
    """What becomes of a file of ours that someone has changed."""

    KEPT = auto()
    """It is theirs from then on."""
    GUARDED = auto()
    """It stays until we have a new version of it, and then the export is refused."""
    REPLACED = auto()


@frozen
class File:
    content: Content
    edits: Edits = Edits.GUARDED


def digest_of(content: Content) -> str:
    if isinstance(content, Path):
        with content.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    digest = hashlib.sha256()
    for piece in _pieces(content):
        digest.update(piece)
    return digest.hexdigest()


def _pieces(content: bytes | Pieces) -> Pieces:
    return [content] if isinstance(content, bytes) else content


class SharedFolder:
    def __init__(self, root: Path, may_own: Callable[[str], bool], progress: Progress) -> None:
        self.root = root
        self._progress = progress
        self._digests = FileMemo("digests", root.resolve())
        self._sound_folders: set[str] = {""}
        self.notes: list[str] = []
        self._recorded = self._read_manifest()
        self.owned = {name: d for name, d in self._recorded["files"].items() if may_own(name)}
        """The digest of each file as we wrote it. After a killed export there may be two."""
        self._owned_in_any_case = {name.casefold() for name in self.owned}

    def is_free(self, name: str) -> bool:
        """Whether there is nothing of someone else's at `name`."""
        return name.casefold() in self._owned_in_any_case or self._present(name) is None

    def update(self, files: dict[str, File], source: str) -> None:
        """Make `files` the files that we own. They land in their order, once all are staged."""
        self._remove_respelt(files)
        owned: dict[str, list[str]] = {}
        changed: dict[str, Content] = {}
        for name, file in counted(self._progress, "Comparing files", files.items()):
            digest, present = self._digest(file.content), self._present(name)
            if present != digest and self._may_write(name, file, digest, present):
                changed[name] = file.content
            if name in changed or name in self.owned:
                owned[name] = [digest]
        stale = self._stale(files)
        if changed or self._recorded != {"files": owned, "source": source}:
            # Claimed before they land, so that an export that is killed leaves no strangers.
            claimed = self.owned | {n: self.owned.get(n, []) + owned[n] for n in changed}
            self._swap([(MANIFEST, _manifest(claimed, source)), *changed.items()])
            for name in stale:
                self._remove(name)
            self._swap([(MANIFEST, _manifest(owned, source))])
        for name in changed:
            self._digests.put(self.root / name, owned[name][0])
        self._digests.save()
        self._clear_staging()

    def _read_manifest(self) -> Json:
        path = self.root / MANIFEST
        if not path.exists():
            return {"files": {}}
        with suppress(orjson.JSONDecodeError):
            manifest: Json = orjson.loads(bytes_of(path).removeprefix(codecs.BOM_UTF8))
            match manifest:
                case {"files": dict(files)} if all(isinstance(d, list) for d in files.values()):
                    return manifest
        raise KagpyError(f"{path} is damaged: restore it, or export to a new folder")

    def _digest(self, content: Content) -> str:
        if isinstance(content, Path):
            return self._digests.get(content, digest_of)
        return digest_of(content)

    def _remove_respelt(self, files: dict[str, File]) -> None:
        """Where a disk ignores letter case, `Day.png` would pass for `day.png`, and then go."""
        spellings = {name.casefold(): name for name in files}
        respelt = []
        for name in self.owned.keys() - files.keys():
            with suppress(KeyError, OSError):
                is_same = (self.root / name).samefile(self.root / spellings[name.casefold()])
                respelt += [name] if is_same and self._may_remove(name) else []
        for name in respelt:
            self._remove(name)
            del self.owned[name]

    def _present(self, name: str) -> str | None:
        """The digest of what is at `name`: None for nothing, and "" for what is not a file."""
        path = self.root / name
        if not os.path.lexists(path):
            return None
        return self._digest(path) if path.is_file() else ""

    def _may_write(self, name: str, file: File, digest: str, present: str | None) -> bool:
        path, written = self.root / name, self.owned.get(name)
        if present is not None and written is None:
            raise KagpyError(f"{path} is in the way, and kagpy did not write it: move it")
        if written and present not in (None, *written) and file.edits is not Edits.REPLACED:
            is_outdated = digest not in written
            if is_outdated and file.edits is Edits.GUARDED:
                raise KagpyError(f"{path} was edited, and has a new version: move or delete it")
            if is_outdated or file.edits is Edits.GUARDED:
                self.notes.append(f"{name} was edited, so it is left as it is")
            return False
        if blocker := self._blocker(name):
            raise KagpyError(f"{blocker} is in the way of {name}: move it")
        return True

    def _stale(self, files: dict[str, File]) -> list[str]:
        """Import settings go, or stay, with their file."""
        unneeded = self.owned.keys() - files.keys()
        settings = {name + suffix for name in unneeded for suffix in _GODOT_SIDECARS}
        return list(filter(self._may_remove, sorted(unneeded - settings)))

    def _may_remove(self, name: str) -> bool:
        present = self._present(name)
        if self._blocker(name):
            return False
        if present not in (None, *self.owned[name]):
            self.notes.append(f"{name} is no longer needed, but was edited, so it stays")
            return False
        return True

    def _blocker(self, name: str) -> Path | None:
        """A link, which may lead out of the folder, or a file where a folder must be."""
        path, folder = self.root / name, posixpath.dirname(name)
        if path.is_symlink() or path.is_dir():
            return path
        while (name := posixpath.dirname(name)) not in self._sound_folders:
            path = self.root / name
            if path.is_symlink() or path.is_file():
                return path
        self._sound_folders.add(folder)
        return None

    def _swap(self, files: list[tuple[str, Content]]) -> None:
        """Stage every file, then rename each into place. A failure puts back what was there."""
        self.root.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=STAGING, dir=self.root) as staging:
            moves = [
                _stage(Path(staging, str(n)), content, self.root / name)
                for n, (name, content) in enumerate(counted(self._progress, "Copying files", files))
            ]
            try:
                for staged, _, target in moves:
                    if not target.parent.is_dir():
                        target.parent.mkdir(parents=True)
                    staged.replace(target)
            except BaseException:
                for staged, backup, target in reversed(moves):
                    if not staged.exists():
                        self._put_back(backup, target)
                raise

    def _put_back(self, backup: Path, target: Path) -> None:
        if backup.exists():
            backup.replace(target)
        else:
            target.unlink()
            self._prune(target.parent)

    def _remove(self, name: str) -> None:
        for suffix in ("", *_GODOT_SIDECARS):
            (self.root / (name + suffix)).unlink(missing_ok=True)
        self._prune((self.root / name).parent)

    def _prune(self, folder: Path) -> None:
        with suppress(OSError):
            while folder != self.root:
                folder.rmdir()
                folder = folder.parent

    def _clear_staging(self) -> None:
        for leftover in self.root.glob(STAGING + "*"):
            shutil.rmtree(leftover, ignore_errors=True)


def _stage(staged: Path, content: Content, target: Path) -> tuple[Path, Path, Path]:
    if isinstance(content, Path):
        shutil.copyfile(content, staged)
    else:
        with staged.open("wb") as file:
            file.writelines(_pieces(content))
    backup = staged.with_suffix(".old")
    if target.exists():
        try:
            backup.hardlink_to(target)
        except OSError:  # Not every disk has links.
            shutil.copy2(target, backup)
    return staged, backup, target


def _manifest(owned: dict[str, list[str]], source: str) -> bytes:
    options = orjson.OPT_INDENT_2 | orjson.OPT_SORT_KEYS | orjson.OPT_APPEND_NEWLINE
    return orjson.dumps({"files": owned, "source": source}, option=options)
