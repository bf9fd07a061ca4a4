"""Compiles each script that the story reaches, and puts the flows together."""

from attrs import evolve

from kagpy.compiler.builder import Builder
from kagpy.compiler.discovery import shares_frames, story_scripts
from kagpy.compiler.expander import Expander
from kagpy.compiler.files import KINDS
from kagpy.compiler.graph import Graph
from kagpy.compiler.linker import Linker
from kagpy.compiler.macros import MacroTable
from kagpy.compiler.ops import Call, Jump, Placed
from kagpy.compiler.project import Project, find_place
from kagpy.compiler.reach import Reach
from kagpy.compiler.report import Report
from kagpy.compiler.review import (
    report_flow_faults,
    report_open_links,
    report_unknown_characters,
    report_unset_variables,
)
from kagpy.compiler.script import ScriptCompiler
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.compiler.sources import Source, Sources
from kagpy.compiler.use import Context
from kagpy.story.model import CALLS, FLOW, Json, Story, entry_id, target
from kagpy.syntax.tokens import Fault, Token


class Assembly:
    """`known` holds the scripts whose macros count. `preload` and `start` are entries."""

    def __init__(
        self,
        project: Project,
        sources: Sources,
        known: list[Source],
        preload: list[str],
        start: str,
    ) -> None:
        self.story = Story(target(*start.split("*", 1)), project.look, [])
        self.report = Report(sources)
        self.builders: dict[str, Builder] = {}
        self._project = project
        self._sources = sources
        self._linker = Linker(self.story)
        scripts = ScriptCompiler(project.dialect.language)
        self._context = Context(project, sources, scripts, any(map(shares_frames, known)))
        self._table = MacroTable(project, sources, known, [*preload, project.start])
        self._expander = Expander(self._context, self._table)
        self._pending: list[str] = []
        self._ends: dict[str, Json] = {}
        self._preload = preload
        if preload:
            self._build_preload(start)
        self._entries = [self._game_entry(written) for written in project.settings.entries]
        self._pending += [entry.partition("*")[0] for entry in (start, *self._entries)]
        self._context.writes.update(project.settings.game_variables)
        if not project.dialect.is_port and not project.is_lone:
            self._pending += story_scripts(project)
        self._build_all(known)

    def finish(self) -> None:
        story, project = self.story, self._project
        self._gather()
        reach = Reach(story, self._entries)
        self._settle_ends(reach)
        self._report_doubtful_entries(reach)
        self._linker.finish(not project.dialect.is_port, project.settings.commands)
        report_flow_faults(story, reach, self._sources, self.report)
        report_unknown_characters(story, reach, self._context, self.report)
        report_unset_variables(self._context, self.report)
        if not project.dialect.is_port:
            self._report_unused_macros()
        assets = self._context.assets
        for name, kind in sorted(self._context.tables.items()):
            table = story.tables[name] = project.files.table(kind)
            if kind.noun == "script":
                story.tables[name] = {k: path for k, path in table.items() if path in self.builders}
            else:
                assets.update(table.values())
        story.assets = sorted(assets)

    def _game_entry(self, written: str) -> str:
        entry = find_place(self._project.files, written, self._project.start.partition("*")[0])
        self._sources.check_entry(entry)
        return entry

    def _builder(self, flow: str) -> Builder:
        graph = Graph(self._linker, flow, len(self.builders))
        graph.label("")
        self.builders[flow] = Builder(graph, self._linker, self.report, self._project.dialect)
        return self.builders[flow]

    def _build_preload(self, start: str) -> None:
        token = Token("", 1, 0)
        placed: list[Placed] = [(Call(entry), token) for entry in self._preload]
        self._builder(SETTINGS_FILE).build([*placed, (Jump(start), token)], 1, False)
        self._pending += [entry.partition("*")[0] for entry in self._preload]
        self.story.start = target(SETTINGS_FILE)

    def _build_all(self, known: list[Source]) -> None:
        built_bodies: set[str] = set()
        while self._pending:
            for flow in self._pending:
                if flow not in self.builders:
                    source = self._sources.load(flow)
                    placed = self._expander.expand_file(source)
                    report_open_links(placed, flow, self.report)
                    self._ends[flow] = self._builder(flow).build(
                        placed, max(len(source.lines), 1), False
                    )
                    self._pending += _flows_of(self.builders[flow].graph)
            self._pending = []
            while bodies := [
                e
                for e in self._expander.bodies
                if e not in built_bodies and e.partition("*")[0] in self.builders
            ]:
                built_bodies.update(bodies)
                for entry in bodies:
                    self._build_body(entry)
            wanted = [entry.partition("*")[0] for entry in self._expander.bodies]
            if KINDS["script"] in self._context.tables.values():
                wanted += [*story_scripts(self._project), *(source.path for source in known)]
            self._pending = [f for f in (*self._pending, *wanted) if f not in self.builders]

    def _build_body(self, entry: str) -> None:
        macro, builder = self._expander.bodies[entry], self.builders[entry.partition("*")[0]]
        graph = builder.graph
        graph.file = graph.flow if macro.file == graph.flow else macro.file
        builder.build(self._expander.expand_body(entry), macro.token.line, True)
        graph.file = graph.flow
        self._pending += _flows_of(graph)

    def _gather(self) -> None:
        graphs = [builder.graph for builder in self.builders.values()]
        self.story.flows = list(self.builders)
        self.story.nodes = {node["id"]: node for graph in graphs for node in graph.nodes}
        self.story.entries = {key: e for graph in graphs for key, e in graph.entries.items()}

    def _settle_ends(self, reach: Reach) -> None:
        """Outside KiriKiri, the end of a file returns from a pending call."""
        dialect = self._project.dialect
        for flow, node in self._ends.items():
            may_return = not dialect.kirikiri or entry_id(flow) in self._preload
            if may_return and (node["id"] in reach.called or dialect.is_port):
                node["kind"] = "return"
                self._linker.needs.add(CALLS)
                if node["id"] in reach.main or dialect.is_port:
                    node["kagpy"]["optional"] = True
                    self._linker.needs.add(FLOW)

    def _report_unused_macros(self) -> None:
        """Their faults cannot harm the story yet, and what they name is not shipped."""
        context = Context(self._project, self._sources, self._context.scripts)
        expander = Expander(context, self._table)
        bodies = (macro for meanings in self._table.meanings.values() for macro in meanings.bodies)
        for macro in (macro for macro in bodies if macro not in self._expander.used):
            for note, token in expander.faults_of(macro):
                if not note.origin:
                    self.report.fault(evolve(note.fault, is_error=False), macro.file, token)

    def _report_doubtful_entries(self, reach: Reach) -> None:
        message = "a jump to this label enters a branch that has a further branch"
        hint = "The further branches are skipped, where KiriKiri plays them. Move the label out."
        fault = Fault("jump-into-branch", message, hint, is_error=False)
        for flow, builder in self.builders.items():
            for entry, token in builder.doubtful_entries:
                if entry["id"] in reach.entries:
                    self.report.fault(fault, flow, token)


def _flows_of(graph: Graph) -> list[str]:
    return [entry.partition("*")[0] for entry in graph.reached]
