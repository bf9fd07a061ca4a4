"""Says how far each translation has come."""

from collections import Counter

from attrs import frozen

from kagpy.compiler import Compilation
from kagpy.localization import describe
from kagpy.localization.catalog import Catalog, Mistake
from kagpy.localization.exchange import DONE, MISSING, OUTDATED, status_of
from kagpy.localization.markup import EMPTY
from kagpy.localization.messages import Message
from kagpy.localization.po import Entry
from kagpy.wording import shortened

_QUOTED_LENGTH = 60


@frozen
class Status:
    """Of one locale alone: what another would show in its place counts for nothing."""

    findings: list[str]
    summary: str
    is_broken: bool
    is_complete: bool


def summary_of(catalog: Catalog) -> str:
    counts = Counter(map(status_of, catalog.entries))
    return (
        f"{catalog.path}: {counts[DONE]:,} of {len(catalog.entries):,} translated,"
        f" {counts[OUTDATED]:,} outdated, {counts[MISSING]:,} missing"
    )


def survey(compilation: Compilation, catalog: Catalog) -> Status:
    findings, mistakes = [], list[Mistake]()
    for message, entry in catalog.pairs():
        if remark := _remark(message, entry):
            place = f"{catalog.path}:{entry.line or 1}"
            if message.node and not entry.translation:
                place = f"{compilation.root / message.file}:{message.line}"
            words = shortened(message.source, _QUOTED_LENGTH)
            findings.append(f"{place}: {remark} in {catalog.code}: {words}")
    for _ in catalog.shown(mistakes):
        pass
    findings += [describe(compilation, mistake) for mistake in mistakes]
    broken = sum(mistake.is_error for mistake in mistakes)
    summary = summary_of(catalog) + f", {broken:,} broken" * bool(broken)
    is_complete = all(status_of(entry) == DONE for entry in catalog.entries)
    return Status(findings, summary, bool(broken), is_complete)


def _remark(message: Message, entry: Entry) -> str:
    """A language may have no use for a value, such as a plural's ending, so that is no error."""
    if status_of(entry) != DONE:
        return status_of(entry)
    if "{" not in message.source or entry.translation == EMPTY:
        return ""
    names = (f"{{{name}}}" for part in message.values for name in part.values())
    unused = [name for name in names if name not in entry.translation]
    return f"{', '.join(unused)} left out" if unused else ""
