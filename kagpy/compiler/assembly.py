"""Compiles each script that the story reaches, or keeps what an earlier compilation made of it."""

from collections.abc import Iterator, Mapping

from kagpy.compiler.discovery import first_scripts, story_scripts
from kagpy.compiler.drafts import Draft, Setting
from kagpy.compiler.flows import FILE, Basis, Flow, Piece, Position, Stale
from kagpy.compiler.ops import Call, Jump, Placed
from kagpy.compiler.project import find_place
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.story.model import entry_id
from kagpy.syntax.tokens import Token


class Assembly:
    """`preload` and `start` are entries. Of the `earlier` flows, the current ones are kept."""

    def __init__(
        self, setting: Setting, preload: list[str], start: str, earlier: Mapping[str, Flow]
    ) -> None:
        self.setting, self.preload = setting, preload
        self.start = entry_id(SETTINGS_FILE) if preload else start
        self.drafts: dict[str, Draft] = {}
        self.kept: dict[str, Flow] = {}
        self.pieces: dict[str, dict[str, Piece]] = {}
        """Those of each script, whether it is drafted or kept, in the story's order."""
        project = self._project = setting.project
        self._earlier = earlier
        self._pending: list[str] = []
        self._bodies: dict[str, tuple[str, Position]] = {}
        """The macros that are called rather than expanded, and wait to be built, by entry."""
        self._names_any_script = False
        self._stale: set[str] = set()
        if preload:
            self._build_preload(start)
        self.entries = [self._game_entry(written) for written in project.settings.entries]
        """Where else play may begin."""
        self._pending += first_scripts(project, [start, *self.entries])
        self._build_all()

    def confirm(self) -> None:
        """Raise Stale if a kept flow lacks the bodies that are now wanted of it, or has others."""
        self._stale |= {p for p, flow in self.kept.items() if [*self.pieces[p]] != [*flow.pieces]}
        if self._stale:
            raise Stale(self._stale)

    def scripts(self) -> Iterator[str]:
        return (path for path in self.pieces if path != SETTINGS_FILE or not self.preload)

    def _game_entry(self, written: str) -> str:
        entry = find_place(self._project.files, written, self._project.start.partition("*")[0])
        self.setting.sources.check_entry(entry)
        return entry

    def _build_preload(self, start: str) -> None:
        token = Token("", 1, 0)
        placed: list[Placed] = [(Call(entry), token) for entry in self.preload]
        draft = self.drafts[SETTINGS_FILE] = Draft(self.setting, Basis(SETTINGS_FILE))
        draft.build(FILE, [*placed, (Jump(start), token)], 1, 0)
        self.pieces[SETTINGS_FILE] = draft.pieces
        self._pending += [entry.partition("*")[0] for entry in self.preload]

    def _build_all(self) -> None:
        has_all_scripts = False
        while self._pending:
            for path in self._pending:
                if path not in self.pieces:
                    self._build_file(path)
            self._pending = []
            while bodies := [e for e in self._bodies if e.partition("*")[0] in self.pieces]:
                for entry in bodies:
                    self._build_body(entry)
            wanted = [entry.partition("*")[0] for entry in self._bodies]
            if self._names_any_script and not has_all_scripts:
                wanted += story_scripts(self._project)
                wanted += [source.path for source in self.setting.known]
                has_all_scripts = True
            self._pending = [path for path in (*self._pending, *wanted) if path not in self.pieces]

    def _build_file(self, path: str) -> None:
        basis, flow = self.setting.basis(path, len(self.pieces)), self._earlier.get(path)
        self.pieces[path] = {}
        is_same = flow and flow.basis == basis and basis.source
        if flow and is_same and self.setting.bears_out(flow.pieces[FILE]):
            self.kept[path] = flow
            self._follow(path, FILE, flow.pieces[FILE])
        else:
            draft = self.drafts[path] = Draft(self.setting, basis)
            draft.build_file()
            self._follow(path, FILE, draft.pieces[FILE])

    def _build_body(self, entry: str) -> None:
        path, macro = entry.partition("*")[0], self._bodies.pop(entry)
        if draft := self.drafts.get(path):
            draft.build_body(entry, self.setting.macro(*macro))
            piece = draft.pieces[entry]
        else:
            piece = self.kept[path].pieces.get(entry) or Piece([], {}, {}, [], 0)
            if not self.setting.bears_out(piece):
                self._stale.add(path)
        self._follow(path, entry, piece)

    def _follow(self, path: str, entry: str, piece: Piece) -> None:
        self.pieces[path][entry] = piece
        self._pending += piece.files
        self._names_any_script |= any(noun == "script" for noun, _ in piece.kinds.values())
        for body, macro in piece.bodies.items():
            if body not in self.pieces.get(body.partition("*")[0], ()):
                self._bodies[body] = macro
