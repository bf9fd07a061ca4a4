"""A session's files: numbered slots, the autosave, and the system data that they all share."""

import re
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from kagpy.errors import KagpyError
from kagpy.runtime import save_file, system
from kagpy.runtime.disk import backup_of, latest, read_whole, replace
from kagpy.runtime.interpreter import State
from kagpy.runtime.session import Session
from kagpy.runtime.values import normal
from kagpy.story.model import Json

QUICK_SLOT, AUTO_SLOT = 0, "auto"
_SLOT_NAME = re.compile(r"[a-z0-9_-]{1,32}")
_SYSTEM_FILE, _READ_FILE = "system.kagpy", "read.kagpy"

Slot = int | float | str


class SaveSlots:
    """A method that fails returns false, and `last_error` says why."""

    def __init__(self, session: Session, folder: Path | str, count: int = 20) -> None:
        self.count = count
        self.autosave_every = 50
        """Besides at each choice, autosave after this many lines. 0 turns autosave off."""
        self.last_error = ""
        self._session = session
        self._folder = Path(folder)
        self._unsaved_lines = 0
        self._unreadable: set[str] = set()
        self._load_shared(_SYSTEM_FILE, partial(system.load_variables, session.world))
        self._load_shared(_READ_FILE, partial(system.load_marks, session.read))
        self._marks_saved = session.read.size()
        session.on_rest = self._rest

    def save_game(self, slot: Slot) -> bool:
        try:
            path, data = self._path(slot), self._session.save(int(time.time()))
            self._save_variables()  # First, so that no kill leaves a slot that is ahead of `sf`.
            replace(path, data)
        except (KagpyError, OSError) as error:
            return self._failed(f"slot {slot} cannot be saved", error)
        if slot != AUTO_SLOT and self._session.read.size() > self._marks_saved:
            self._save_marks()
        return True

    def load_game(self, slot: Slot, backup: bool = False) -> bool:
        """With `backup`, load what the slot held before it was last saved."""
        try:
            path = self._path(slot)
            self._session.load(read_whole(backup_of(path) if backup else latest(path)))
        except (KagpyError, OSError) as error:
            return self._failed(f"slot {slot} cannot be loaded", error)
        return True

    def delete_save(self, slot: Slot) -> bool:
        try:
            path = self._path(slot)
            if path.exists():
                backup_of(path).unlink(missing_ok=True)
            latest(path).unlink()
        except (KagpyError, OSError) as error:
            return self._failed(f"slot {slot} cannot be deleted", error)
        return True

    def get_save_info(self, slot: Slot) -> Json:
        info: Json = {"slot": slot, "exists": False, "has_backup": False, "error": ""}
        try:
            path = self._path(slot)
            info |= {"exists": latest(path).exists(), "has_backup": backup_of(path).exists()}
            if info["exists"]:
                saved = save_file.unpack(save_file.SAVE, read_whole(latest(path)))["info"]
                info |= {key: saved[key] for key in ("speaker", "text", "file", "line")}
                info["save_time"] = saved["time"]
        except (KagpyError, OSError) as error:
            info["error"] = _reason(error)
        return info

    def get_all_save_info(self) -> list[Json]:
        return [self.get_save_info(slot) for slot in range(self.count)]

    def save_system(self) -> bool:
        """Write `sf` and the read marks. Call this before the game quits."""
        return self._save_variables() & self._save_marks()

    def _save_variables(self) -> bool:
        return self._save_shared(_SYSTEM_FILE, partial(system.save_variables, self._session.world))

    def _save_marks(self) -> bool:
        self._marks_saved = self._session.read.size()
        return self._save_shared(_READ_FILE, partial(system.save_marks, self._session.read))

    def _save_shared(self, name: str, content: Callable[[], bytes]) -> bool:
        try:
            if name in self._unreadable:
                raise KagpyError("it would replace a file that could not be read")
            replace(self._folder / name, content())
        except (KagpyError, OSError) as error:
            return self._failed(f"{name} cannot be saved", error)
        return True

    def _load_shared(self, name: str, load: Callable[[bytes], None]) -> None:
        """A damaged file gives way to its backup. A newer or locked one is left alone."""
        path = self._folder / name
        for candidate in (path, backup_of(path)):
            try:
                load(read_whole(candidate))
                return
            except FileNotFoundError:
                continue
            except (KagpyError, OSError) as error:
                self._failed(f"{candidate.name} cannot be loaded", error)
                if isinstance(error, save_file.NewerFormat | OSError):
                    self._unreadable.add(name)
                    return

    def _rest(self) -> None:
        """Read marks are written as they grow by a tenth, so their cost a line stays level."""
        self._unsaved_lines += 1
        state = self._session.state
        is_due = state is State.CHOICE_WAIT or self._unsaved_lines >= self.autosave_every
        if state is State.END:
            self.save_system()
        elif self.autosave_every and is_due:
            self._unsaved_lines = 0
            self.save_game(AUTO_SLOT)
        if self._session.read.size() > self._marks_saved * 1.1 + 20:
            self._save_marks()

    def _path(self, slot: Slot) -> Path:
        slot = normal(slot) if isinstance(slot, float) else slot
        name = str(slot)
        if not _SLOT_NAME.fullmatch(name):
            raise KagpyError("a slot's name is up to 32 small letters, digits, `_` and `-`")
        if isinstance(slot, int) and not 0 <= slot < self.count:
            raise KagpyError(f"slots are numbered from 0 to {self.count - 1}")
        return self._folder / f"slot-{name}.kagpy"

    def _failed(self, what: str, error: Exception) -> bool:
        self.last_error = f"{what}: {_reason(error)}"
        return False


def _reason(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "it is empty"
    return (error.strerror if isinstance(error, OSError) else None) or str(error)
