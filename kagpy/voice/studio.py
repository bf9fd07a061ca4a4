"""Pairs a story's lines with the clips in its project."""

import posixpath

from attrs import Factory, evolve, frozen

from kagpy.compiler import Compilation
from kagpy.localization.languages import source_language
from kagpy.runtime.locales import locale_chain
from kagpy.story.model import Story
from kagpy.voice.clips import DEFAULT, Clip, Sound, Sounds, find_clips, id_in, record_path
from kagpy.voice.lines import Line, Script
from kagpy.voice.records import (
    APPROVED,
    DOUBTFUL,
    RETAKE,
    SILENT,
    Record,
    read_records,
    write_records,
)

STATES = MISSING, RECORDED, OUTDATED, UNPLAYABLE = "missing", "recorded", "outdated", "unplayable"
WANTED = (MISSING, OUTDATED, UNPLAYABLE, RETAKE, DOUBTFUL)
"""The statuses of a line that has to be recorded, or listened to."""


@frozen
class Take:
    """A line in one locale, with its clip if it has one."""

    line: Line
    locale: str
    saying: str
    """The speaker and the words that it should have today."""
    record: Record
    clip: Clip | None
    sound: Sound | None
    sequels: dict[str, Clip] = Factory(dict)
    """By id, the clips of later parts that were lines of their own, until it is recorded anew."""

    @property
    def status(self) -> str:
        if self.record.mark == SILENT:
            return SILENT
        if not self.sound:
            return MISSING
        if self.sound.fault:
            return UNPLAYABLE
        return OUTDATED if self.record.said != self.saying else self.record.mark or RECORDED

    @property
    def is_inherited(self) -> bool:
        """Whether the clip is named for an id that the line had before."""
        named = id_in(self.clip.name) if self.clip else ""
        return named in self.line.known_as and named not in self.line.ids

    @property
    def is_heard(self) -> bool:
        return self.status not in (SILENT, MISSING, UNPLAYABLE)


class Studio:
    """It writes nothing until `save`."""

    def __init__(self, compilation: Compilation) -> None:
        files = compilation.project.files
        self.script = Script(compilation)
        self._compilation = compilation
        self._path = record_path(files)
        self._records = read_records(self._path)
        self._sounds = Sounds(files.root)
        self._clips = find_clips(files)
        self._named: dict[tuple[str, str], list[Clip]] = {}
        for clip in self._clips:
            for key in {id_in(clip.name), _stem(clip.name), _stem(posixpath.basename(clip.name))}:
                self._named.setdefault((clip.locale, key), []).append(clip)

    def locales(self) -> list[str]:
        """Those that have clips."""
        return sorted({clip.locale for clip in self._clips})

    def take(self, line: Line, locale: str) -> Take:
        """A clip that has not been seen before says what was last asked for, or today's words."""
        saying = self.script.saying(line, locale)
        record = self._record(line, locale)
        clip, sound = self._find(locale, record, line.known_as)
        take = Take(line, locale, saying, record, clip, sound)
        if sound and not sound.fault:
            self._add_sequels(take, is_new=sound.fingerprint != record.clip)
            if sound.fingerprint != record.clip:
                record.clip, record.said = sound.fingerprint, record.asked or saying
                record.asked = ""
                record.mark = SILENT if record.mark == SILENT else DOUBTFUL * take.is_inherited
            elif record.mark == DOUBTFUL and clip and id_in(clip.name) in line.ids:
                record.mark = ""
        return take

    def _find(
        self, locale: str, record: Record, ids: list[str]
    ) -> tuple[Clip | None, Sound | None]:
        names = [_stem(record.file)] * bool(record.file) + ids
        found = [(c, self._sounds.of(c)) for n in names for c in self._named.get((locale, n), ())]
        return min(found, key=lambda pair: bool(pair[1].fault)) if found else (None, None)

    def _add_sequels(self, take: Take, is_new: bool) -> None:
        """Two sentences with a tag between them become one when a full stop is lost."""
        for text_id in take.line.ids[1:]:
            record = self._records.get((take.locale, text_id), Record())
            clip, sound = self._find(take.locale, record, [text_id])
            if is_new:
                record.clip = ""
            elif clip and sound and sound.fingerprint == record.clip and record.mark != SILENT:
                take.sequels[text_id] = clip

    def _record(self, line: Line, locale: str) -> Record:
        """A line that has got a new id starts with a copy of its old one's."""
        for text_id in line.known_as:
            record = self._records.get((locale, text_id), Record())
            if record != Record():
                if text_id not in line.ids:
                    record = self._records[locale, line.ids[0]] = evolve(record)
                    if record.clip and record.mark in ("", APPROVED):
                        record.mark = DOUBTFUL
                return record
        return self._records.setdefault((locale, line.ids[0]), Record())

    def takes(self, locale: str) -> list[Take]:
        """Of the actors who have a clip in this locale. `pt_BR` lacks nothing that `pt` has."""
        takes = [self.take(line, locale) for line in self.script.lines]
        actors = {take.line.actor for take in takes if take.clip}
        wider = locale_chain(locale, DEFAULT)[1:]
        return [
            take
            for take in takes
            if take.line.actor in actors
            and (take.clip or not any(self.take(take.line, code).clip for code in wider))
        ]

    def unused(self, takes: list[Take]) -> list[Clip]:
        """The clips that none of these takes has, and that no tag plays either.

        A computed `storage` may name any file, but is not taken to mean one with an id.
        """
        used = {take.clip.path for take in takes if take.clip}
        used.update(clip.path for take in takes for clip in take.sequels.values())
        used.update(path for path in self._compilation.story.assets if not id_in(path))
        return [clip for clip in self._clips if clip.path not in used]

    def all_takes(self) -> list[Take]:
        return [take for locale in self.locales() for take in self.takes(locale)]

    def voiced(self, takes: list[Take]) -> Story:
        """The story with the tables that lead from a line to its clip. See docs/voice.md."""
        story = self._compilation.story
        tables: dict[str, dict[str, str]] = {}
        paths = set()
        for take in takes:
            if take.clip and take.is_heard:
                actor, clip = take.line.actor, take.clip
                tables.setdefault("voice cast", {})[actor] = take.line.speaker
                for text_id in take.line.ids:
                    clip = take.sequels.get(text_id, clip)
                    paths.add(clip.path)
                    table = tables.setdefault(f"voice {text_id[0]} {take.locale}", {})
                    table[text_id] = f"{clip.path}\t{actor}"
        if not tables:
            return story
        settings = story.settings | {"language": source_language(self._compilation)}
        assets = sorted(paths.union(story.assets))
        return evolve(story, tables=story.tables | tables, assets=assets, settings=settings)

    def save(self) -> None:
        """Save the ids too, as clips and records mean nothing without them."""
        self._compilation.ids.save()
        write_records(self._path, self._records)
        self._sounds.remember()


def _stem(name: str) -> str:
    """A studio's WAV may be converted later, and stays the same take's file."""
    return posixpath.splitext(name.replace("\\", "/"))[0].lower()
