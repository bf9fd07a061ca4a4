"""Says which takes are missing, outdated or unused."""

from collections import Counter
from pathlib import Path

from kagpy.voice.clips import Clip
from kagpy.voice.records import DOUBTFUL
from kagpy.voice.sheets import NARRATOR
from kagpy.voice.studio import MISSING, OUTDATED, UNPLAYABLE, WANTED, Take


def faults(root: Path, takes: list[Take], unused: list[Clip]) -> list[str]:
    lines = [_fault(root, take) for take in takes if take.status in WANTED]
    return lines + [f"{root / clip.path}: unused: no line has this clip" for clip in unused]


def totals(takes: list[Take]) -> list[str]:
    """A line for each actor in each locale."""
    groups: dict[str, list[Take]] = {}
    for take in takes:
        groups.setdefault((take.line.actor or NARRATOR) + _in_locale(take), []).append(take)
    return [f"{name}: {_total(group)}" for name, group in groups.items()]


def export_notes(root: Path, takes: list[Take]) -> list[str]:
    """What a player would notice. Lines that are not recorded yet are no news."""
    notes = [_fault(root, take) for take in takes if take.status == UNPLAYABLE]
    counts, told = Counter(take.status for take in takes), "`kagpy voice status` lists them"
    for status in filter(counts.get, (OUTDATED, DOUBTFUL)):
        notes.append(f"{status.title()} takes: {counts[status]}. They still play; {told}.")
    return notes


def _in_locale(take: Take) -> str:
    return f" ({take.locale})" if take.locale else ""


def _fault(root: Path, take: Take) -> str:
    line = take.line
    start = f"{root / line.file}:{line.line}: {take.status}{_in_locale(take)}:"
    if take.status == MISSING or not (take.clip and take.sound):
        return f"{start} “{take.saying}”"
    if take.status == OUTDATED:
        return f"{start} {take.clip.path} says “{take.record.said}”, but it is now “{take.saying}”"
    return f"{start} {take.clip.path}: {take.sound.fault or take.record.notes or take.saying}"


def _total(takes: list[Take]) -> str:
    counts = Counter(take.status for take in takes)
    minutes, seconds = divmod(round(sum(take.sound.seconds for take in takes if take.sound)), 60)
    statuses = ", ".join(f"{count} {status}" for status, count in counts.most_common())
    return f"{statuses}; {minutes}:{seconds:02}"
