"""The checks that need a whole script, or the whole story."""

from collections.abc import Iterator

from kagpy.compiler.charts import Chart
from kagpy.compiler.flows import Position, Summary
from kagpy.compiler.ops import Call, Command, Else, Jump, Option, Placed, Stop
from kagpy.compiler.project import Project
from kagpy.compiler.reach import Reach
from kagpy.compiler.report import Report
from kagpy.compiler.suggestions import Suggester
from kagpy.runtime.memory import STORED_SCOPES
from kagpy.syntax.tokens import Fault, Label

_TURNS = (Call, Else, Jump, Label, Stop)
_ENDS_LINK = ("endlink", "macro_enter", "macro_exit", "goto")


def report_open_links(placed: list[Placed], file: str, report: Report) -> None:
    """Only where the way is straight is it sure that no `[endlink]` comes."""
    opener = None
    for op, token in placed:
        is_link = type(op) is Option and op.arguments["kind"] == "link"
        if opener and (is_link or type(op) is Stop):
            message, hint = "this [link] has no [endlink]", "Its caption takes all that follows."
            report.fault(Fault("unbalanced", message, hint, is_error=False), file, opener)
        if is_link:
            opener = token
        elif opener and (type(op) in _TURNS or (type(op) is Command and op.name in _ENDS_LINK)):
            opener = None


class Review:
    def __init__(
        self, project: Project, summaries: dict[str, Summary], reach: Reach, suggest: Suggester
    ) -> None:
        self._project, self._summaries = project, summaries
        self._reach, self._suggest = reach, suggest

    def run(self, report: Report) -> Report:
        for summary in self._summaries.values():
            report.absorb(summary.findings)
        self._doubtful_entries(report)
        self._stray_returns(report)
        self._unreachable_text(report)
        self._unknown_characters(report)
        self._unset_variables(report)
        return report

    def _charts(self) -> Iterator[tuple[int, Chart]]:
        return ((self._reach.first[path], s.chart) for path, s in self._summaries.items())

    def _doubtful_entries(self, report: Report) -> None:
        message = "a jump to this label enters a branch that has a further branch"
        hint = "The further branches are skipped, where KiriKiri plays them. Move the label out."
        for summary in self._summaries.values():
            for entry, position in summary.doubtful_entries:
                if entry in self._reach.entries:
                    report.at(Fault("jump-into-branch", message, hint, is_error=False), position)

    def _stray_returns(self, report: Report) -> None:
        message = "this [return] is reached with no [call] before it"
        hint = "End the story above it with [s], or reach it with [call]."
        for first, chart in self._charts():
            for stretch, spot in chart.returns:
                if (
                    first + stretch in self._reach.named
                    and first + stretch not in self._reach.called
                ):
                    report.at_line(Fault("stray-return", message, hint, is_error=False), spot)

    def _unreachable_text(self, report: Report) -> None:
        """Of a run of text that cannot be reached, only the start is reported."""
        fault = Fault("unreachable-text", "nothing leads to this text", is_error=False)
        for first, chart in self._charts():
            is_told = False
            for stretch, spot in enumerate(chart.words, first):
                if stretch in self._reach.anyhow:
                    is_told = False
                elif spot and not is_told:
                    is_told = True
                    report.at_line(fault, spot)

    def _unknown_characters(self, report: Report) -> None:
        """A name or face that is computed may be any."""
        tags = [(first, *tag) for first, chart in self._charts() for tag in chart.characters]
        faces: dict[str | None, set[str | None]] = {}
        for *_, command, name, face in tags:
            if command in ("chara_new", "chara_face"):
                faces.setdefault(name, {"default"}).add(face)
        names = {name for *_, command, name, _ in tags if command == "chara_new"}
        for first, stretch, spot, command, name, face in () if None in faces else tags:
            if not name or first + stretch not in self._reach.anyhow:
                continue
            if name not in names and command not in ("chara_hide", "chara_delete"):
                message, wrong, known = f"no [chara_new] names a character `{name}`", name, names
            elif face and name in faces and not faces[name] & {face, None}:
                message, wrong, known = f"`{name}` has no face `{face}`", face, faces[name]
            else:
                continue
            hint = self._suggest(wrong, filter(None, known))
            report.at_line(Fault("unknown-character", message, hint), spot, wrong)

    def _unset_variables(self, report: Report) -> None:
        """A port's bare names are often its engine's."""
        writes = set(self._project.settings.game_variables)
        reads: dict[str, Position] = {}
        for summary in self._summaries.values():
            writes.update(summary.writes)
            reads |= {name: at for name, at in summary.reads.items() if name not in reads}
        for name, position in reads.items():
            scope, _, key = name.partition(".")
            is_set = name in writes or scope in writes
            is_bare = scope == "global" and key != "preexp" and not self._project.dialect.is_port
            if (scope in STORED_SCOPES or is_bare) and key and not is_set:
                message = f"nothing sets `{key if is_bare else name}`"
                hint = self._suggest(f"f.{key}" if is_bare else name, writes)
                if name.startswith("sf.trail_"):
                    hint = "KiriKiri counts the passages that were read in it; kagpy does not."
                report.at(Fault("unset-variable", message, hint, is_error=False), position)
