"""Compiles each script that the story reaches, and puts the flows together."""

from attrs import evolve

from kagpy.compiler.discovery import story_scripts
from kagpy.compiler.expander import Expander
from kagpy.compiler.files import KINDS
from kagpy.compiler.flows import FILE, Flow, Piece, Setting, Stale
from kagpy.compiler.linker import Linker
from kagpy.compiler.ops import Call, Jump, Placed
from kagpy.compiler.project import find_place
from kagpy.compiler.reach import Reach
from kagpy.compiler.report import Report
from kagpy.compiler.review import (
    report_flow_faults,
    report_unknown_characters,
    report_unset_variables,
)
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.compiler.sources import Macro
from kagpy.story.model import CALLS, FLOW, Story, entry_id, target
from kagpy.syntax.tokens import Fault, Token


class Assembly:
    """`preload` and `start` are entries. `earlier` has flows that were built in a like setting.

    Those of them that are still current are kept. Raises Stale if one proves not to be.
    """

    def __init__(
        self, setting: Setting, preload: list[str], start: str, earlier: dict[str, Flow]
    ) -> None:
        self.setting = setting
        project = self._project = setting.project
        self.story = Story(target(*start.split("*", 1)), project.look, [])
        self.report = Report(setting.sources)
        self.flows: dict[str, Flow] = {}
        self.kept: set[str] = set()
        self._earlier = earlier
        self._pending: list[str] = []
        self._bodies: dict[str, Macro] = {}
        """The macros that are called rather than expanded, by their entry."""
        self._built: dict[str, list[str]] = {}
        self._preload = preload
        if preload:
            self._build_preload(start)
        self._entries = [self._game_entry(written) for written in project.settings.entries]
        self._pending += [entry.partition("*")[0] for entry in (start, *self._entries)]
        if not project.dialect.is_port and not project.is_lone:
            self._pending += story_scripts(project)
        self._build_all()
        self._earlier = {}
        if any(self._built[path] != list(self.flows[path].pieces) for path in self.kept):
            raise Stale

    def finish(self) -> None:
        story, project, sources = self.story, self._project, self.setting.sources
        linker, context = Linker(story), self.setting.context()
        context.writes.update(project.settings.game_variables)
        story.flows = list(self.flows)
        for flow in self.flows.values():
            story.nodes |= {node["id"]: node for node in flow.graph.nodes}
            story.entries |= flow.graph.entries
            linker.absorb(flow.linker)
            self.report.absorb(flow.report)
            context.reads |= {
                n: at for n, at in flow.context.reads.items() if n not in context.reads
            }
            context.writes |= flow.context.writes
            context.assets |= flow.context.assets
            context.tables |= flow.context.tables
        reach = Reach(story, self._entries)
        self._settle_ends(reach, linker)
        self._report_doubtful_entries(reach)
        linker.finish(not project.dialect.is_port, project.settings.commands)
        report_flow_faults(story, reach, sources, self.report)
        report_unknown_characters(story, reach, context, self.report)
        report_unset_variables(context, self.report)
        if not project.dialect.is_port:
            self._report_unused_macros()
        for name, kind in sorted(context.tables.items()):
            table = story.tables[name] = project.files.table(kind)
            if kind.noun == "script":
                story.tables[name] = {k: path for k, path in table.items() if path in self.flows}
            else:
                context.assets.update(table.values())
        story.assets = sorted(context.assets)

    def _game_entry(self, written: str) -> str:
        entry = find_place(self._project.files, written, self._project.start.partition("*")[0])
        self.setting.sources.check_entry(entry)
        return entry

    def _build_preload(self, start: str) -> None:
        token = Token("", 1, 0)
        placed: list[Placed] = [(Call(entry), token) for entry in self._preload]
        flow = self.flows[SETTINGS_FILE] = Flow(self.setting, SETTINGS_FILE, 0)
        flow.build(FILE, [*placed, (Jump(start), token)], 1)
        self._pending += [entry.partition("*")[0] for entry in self._preload]
        self.story.start = target(SETTINGS_FILE)

    def _build_all(self) -> None:
        built_bodies: set[str] = set()
        while self._pending:
            for path in self._pending:
                if path not in self.flows:
                    self._build_file(path)
            self._pending = []
            while bodies := [
                entry
                for entry in self._bodies
                if entry not in built_bodies and entry.partition("*")[0] in self.flows
            ]:
                built_bodies.update(bodies)
                for entry in bodies:
                    self._build_body(entry)
            wanted = [entry.partition("*")[0] for entry in self._bodies]
            if any(KINDS["script"] in f.context.tables.values() for f in self.flows.values()):
                wanted += story_scripts(self._project)
                wanted += [source.path for source in self.setting.known]
            self._pending = [path for path in (*self._pending, *wanted) if path not in self.flows]

    def _build_file(self, path: str) -> None:
        flow = self._earlier.get(path)
        if flow and flow.number == len(self.flows) and flow.is_current(self.setting.sources):
            self.kept.add(path)
        else:
            flow = Flow(self.setting, path, len(self.flows))
            flow.build_file()
        self.flows[path], self._built[path] = flow, [FILE]
        self._follow(flow.pieces[FILE])

    def _build_body(self, entry: str) -> None:
        path = entry.partition("*")[0]
        flow = self.flows[path]
        if path not in self.kept:
            flow.build_body(entry, self.setting.todays(self._bodies[entry]))
        elif entry not in flow.pieces:
            raise Stale
        self._built[path].append(entry)
        self._follow(flow.pieces[entry])

    def _follow(self, piece: Piece) -> None:
        self._pending += piece.files
        self._bodies |= piece.bodies

    def _settle_ends(self, reach: Reach, linker: Linker) -> None:
        """Outside KiriKiri, the end of a file returns from a pending call."""
        dialect = self._project.dialect
        for path, flow in self.flows.items():
            may_return = not dialect.kirikiri or entry_id(path) in self._preload
            returns = may_return and (flow.end["id"] in reach.called or dialect.is_port)
            returns = returns and path != SETTINGS_FILE
            is_optional = returns and (flow.end["id"] in reach.main or dialect.is_port)
            if path in self.kept and flow.ending != (returns, is_optional):
                raise Stale
            flow.ending = returns, is_optional
            if returns:
                flow.end["kind"] = "return"
                linker.needs.add(CALLS)
            if is_optional:
                flow.end["kagpy"]["optional"] = True
                linker.needs.add(FLOW)

    def _report_unused_macros(self) -> None:
        """Their faults cannot harm the story yet, and what they name is not shipped."""
        table = self.setting.table
        expander = Expander(self.setting.context(), table)
        used = {macro.place for flow in self.flows.values() for macro in flow.expander.used}
        bodies = (macro for meanings in table.meanings.values() for macro in meanings.bodies)
        for macro in (macro for macro in bodies if macro.place not in used):
            for note, token in expander.faults_of(macro):
                if not note.origin:
                    self.report.fault(evolve(note.fault, is_error=False), macro.file, token)

    def _report_doubtful_entries(self, reach: Reach) -> None:
        message = "a jump to this label enters a branch that has a further branch"
        hint = "The further branches are skipped, where KiriKiri plays them. Move the label out."
        fault = Fault("jump-into-branch", message, hint, is_error=False)
        for path, flow in self.flows.items():
            for entry, token in flow.builder.doubtful_entries:
                if entry["id"] in reach.entries:
                    self.report.fault(fault, path, token)
