"""The steps that need the whole story. They read the scripts' summaries, and never their nodes."""

from collections.abc import Iterable
from itertools import chain

from attrs import evolve

from kagpy.compiler.assembly import Assembly
from kagpy.compiler.drafts import ENDS, MAY_RETURN, RETURNS
from kagpy.compiler.expander import Expander
from kagpy.compiler.files import kind_of
from kagpy.compiler.flows import Flow, Links, Naming, Stale, Summary
from kagpy.compiler.linker import command_definition
from kagpy.compiler.outlines import Outline
from kagpy.compiler.reach import Reach
from kagpy.compiler.report import Report
from kagpy.compiler.review import Review
from kagpy.compiler.script import infer_types, variable_definition
from kagpy.compiler.settings import SETTINGS_FILE
from kagpy.story.model import (
    CALLS,
    CAPABILITIES,
    FLOW,
    JoinedStory,
    Story,
    entry_id,
    target,
)
from kagpy.story.parts import Part


class Joining:
    """Links the drafts. Raises Stale if the whole story now makes another thing of a kept flow."""

    def __init__(self, assembly: Assembly) -> None:
        self._assembly, self._project = assembly, assembly.setting.project
        drafts, kept = assembly.drafts, assembly.kept
        self._summaries: dict[str, Summary] = {
            path: kept[path].summary if path in kept else drafts[path].summary()
            for path in assembly.pieces
        }
        charts = {path: summary.chart for path, summary in self._summaries.items()}
        self._reach = Reach(charts, [assembly.start, *assembly.entries])
        self._types = self._infer_types()
        if stale := {path for path, flow in kept.items() if not self._fits(path, flow.links)}:
            raise Stale(stale)
        self._links = {path: d.link(self._ending(path), self._types) for path, d in drafts.items()}

    def flow(self, path: str, naming: Naming, part: Part) -> Flow:
        """What is kept of a draft."""
        draft, source = self._assembly.drafts[path], self._assembly.setting.sources.loaded.get(path)
        outline = source.outline if source else Outline({}, False, False, False, [], [], "")
        summary, links = self._summaries[path], self._links[path]
        return Flow(draft.basis, outline, draft.pieces, summary, links, naming, part)

    def report(self) -> Report:
        setting = self._assembly.setting
        review = Review(setting.project, self._summaries, self._reach, setting.suggest)
        report = review.run(Report(setting.sources))
        if not self._project.dialect.is_port:
            self._report_unused_macros(report)
        return report

    def story(self, flows: dict[str, Flow]) -> Story:
        start, parts = self._assembly.start, {path: flow.part for path, flow in flows.items()}
        story = JoinedStory.of_parts(target(*start.split("*", 1)), self._project.look, parts)
        for summary in self._summaries.values():
            story.entries |= summary.entries
            story.speakers |= summary.speakers
        story.variables = {name: variable_definition(name, t) for name, t in self._types.items()}
        self._add_commands(story, [flow.links for flow in flows.values()])
        self._add_files(story)
        positions: dict[str, dict[str, str]] = {}
        for flow in flows.values():
            for name, table in flow.naming.positions.items():
                positions.setdefault(name, {}).update(table)
        story.tables |= sorted(positions.items())
        return story

    def _infer_types(self) -> dict[str, str]:
        if self._project.dialect.is_port:
            return {}
        stores = chain.from_iterable(summary.stores for summary in self._summaries.values())
        return infer_types(stores, chain.from_iterable(s.given for s in self._summaries.values()))

    def _fits(self, path: str, links: Links) -> bool:
        has_same_types = all(self._types.get(name) == kind for name, kind in links.types.items())
        return has_same_types and links.ending == self._ending(path)

    def _ending(self, path: str) -> int:
        """Outside KiriKiri, the end of a file returns from a pending call."""
        dialect, reach = self._project.dialect, self._reach
        end = reach.first[path] + self._summaries[path].chart.ends[0]
        may_return = not dialect.kirikiri or entry_id(path) in self._assembly.preload
        if path == SETTINGS_FILE or not (may_return and (end in reach.called or dialect.is_port)):
            return ENDS
        return MAY_RETURN if end in reach.main or dialect.is_port else RETURNS

    def _add_commands(self, story: Story, all_links: Iterable[Links]) -> None:
        needs: set[str] = set()
        inputs: dict[str, list[dict[str, str]]] = {}
        for links in all_links:
            needs.update(links.needs)
            for name, uses in links.inputs.items():
                inputs.setdefault(name, []).extend(uses)
        own = self._project.settings.commands
        story.commands = {n: own.get(n) or command_definition(n, inputs[n]) for n in sorted(inputs)}
        needs |= {CALLS} if FLOW in needs else set()
        story.capabilities = [name for name in CAPABILITIES if name in needs]

    def _add_files(self, story: Story) -> None:
        assets = {asset for summary in self._summaries.values() for asset in summary.assets}
        pieces = (piece for flow in self._assembly.pieces.values() for piece in flow.values())
        kinds = {name: kind for piece in pieces for name, kind in piece.kinds.items()}
        for name, (noun, folder) in sorted(kinds.items()):
            table = story.tables[name] = self._project.files.table(kind_of(noun, folder))
            if noun == "script":
                story.tables[name] = {k: path for k, path in table.items() if path in story.parts}
            else:
                assets.update(table.values())
        story.assets = sorted(assets)

    def _report_unused_macros(self, report: Report) -> None:
        """Their faults cannot harm the story yet, and what they name is not shipped."""
        setting = self._assembly.setting
        expander = Expander(setting.context(), setting.table)
        used = {tuple(place) for s in self._summaries.values() for place in s.used_macros}
        bodies = (macro for meant in setting.table.meanings.values() for macro in meant.bodies)
        for macro in (macro for macro in bodies if macro.place not in used):
            for note, token in expander.faults_of(macro):
                if not note.origin:
                    report.fault(evolve(note.fault, is_error=False), macro.file, token)
