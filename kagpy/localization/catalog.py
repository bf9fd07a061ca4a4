"""One locale's PO file, matched against what the story says today."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from attrs import evolve, frozen

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.localization.languages import (
    LOCALE_FOLDER,
    catalog_files,
    language_name,
    source_language,
)
from kagpy.localization.markup import BadTranslation, Shown, pieces_of, shown_texts
from kagpy.localization.messages import MENU, PHRASE, Message, messages_of
from kagpy.localization.phrases import bundled_menus, menu_messages, phrases_of
from kagpy.localization.po import CONFLICT, Entry, parse_po, read_po, render_po
from kagpy.runtime.disk import write_whole
from kagpy.wording import tidy

NAME_FIELD = "X-Language-Name"
_LEAST_LIKENESS = 75
_NOT_SHOWN = "this outdated translation is not shown: "


@frozen
class Mistake:
    file: str
    line: int
    message: str
    text: str
    is_error: bool
    """It is only a warning in a translation that is outdated anyway."""


def all_messages(compilation: Compilation) -> list[Message]:
    return messages_of(compilation) + phrases_of(compilation.story) + menu_messages()


class Catalog:
    """`entries` has one for each of `messages`, with today's source. Only `save` writes."""

    def __init__(self, compilation: Compilation, code: str, messages: list[Message]) -> None:
        self.code = code
        self.file = catalog_files(compilation).get(code, f"{LOCALE_FOLDER}/{code}.po")
        self.path: Path = compilation.project.files.place(self.file)
        is_own = code == source_language(compilation)
        self.messages = menu_messages() if is_own else messages
        self._header = Entry("", "", "")
        self._title = compilation.story.settings.get("title", "")
        self._by_key: dict[str, Entry] = {}
        self._passed_over: list[Entry] = []
        self._former = compilation.ids.former
        self._stored = read_po(self.path) if self.path.exists() else ""
        self._read = parse_po(self._stored, self.path)
        for entry in self._read:
            self._note(entry)
        self._menus = bundled_menus(code)
        self.entries = [self._entry_for(message) for message in self.messages]
        self._follow_edited_phrases()

    @property
    def name(self) -> str:
        return self._header_fields().get(NAME_FIELD) or language_name(self.code)

    def pairs(self) -> Iterator[tuple[Message, Entry]]:
        return zip(self.messages, self.entries, strict=True)

    def shown(self, mistakes: list[Mistake]) -> Iterator[tuple[Message, list[Shown]]]:
        """What each translation shows. One that cannot be shown is added to `mistakes`."""
        for message, entry in self.pairs():
            if entry.translation:
                try:
                    yield message, shown_texts(message, entry.translation)
                except BadTranslation as error:
                    told = f"{_NOT_SHOWN * entry.is_outdated}{error}"
                    place = self.file, entry.line
                    mistakes.append(Mistake(*place, told, entry.translation, not entry.is_outdated))

    def keep_aside(self, entry: Entry) -> None:
        """Keep a translation whose line is not in the story, in case that comes back."""
        self._by_key[identity_of(entry.key, entry.source)] = entry

    def save(self) -> None:
        self._header.translation = "".join(f"{k}: {v}\n" for k, v in self._header_fields().items())
        aside = (*self._passed_over, *self._by_key.values())
        unused = {(entry.key, entry.source): entry for entry in aside if entry.translation}
        rest = [evolve(e, is_obsolete=True) for k, e in unused.items() if k not in self._wordings]
        text = render_po([self._header, *self.entries, *rest])
        if text != self._stored:
            self.path.parent.mkdir(exist_ok=True)
            write_whole(self.path, text.encode())

    def _header_fields(self) -> dict[str, str]:
        fields = {
            "Project-Id-Version": tidy(self._title),
            "PO-Revision-Date": "",
            "Last-Translator": "",
            "Language-Team": "",
            "Language": self.code,
            NAME_FIELD: language_name(self.code),
            "MIME-Version": "1.0",
        }
        for row in self._header.translation.splitlines():
            name, colon, value = row.partition(":")
            fields |= {name.strip(): value.strip()} if colon and CONFLICT not in row else {}
        coding = {"Content-Type": "text/plain; charset=UTF-8", "Content-Transfer-Encoding": "8bit"}
        return fields | coding

    def _note(self, entry: Entry) -> None:
        if not entry.key and not entry.source:
            self._header = entry
            return
        identity = identity_of(entry.key, entry.source)
        if other := self._by_key.get(identity):
            is_clash = other.source == entry.source and not (other.is_obsolete or entry.is_obsolete)
            if is_clash and len({other.translation, entry.translation} - {""}) > 1:
                raise KagpyError(f"{self.path}:{entry.line}: line {other.line} translates this too")
            other, entry = sorted((entry, other), key=self._claim)
            self._passed_over.append(other)
        self._by_key[identity] = entry

    def _claim(self, entry: Entry) -> tuple[bool, ...]:
        """msgmerge and msgcat leave an entry for each wording that a line has had."""
        is_current = (entry.key, entry.source) in self._wordings
        return bool(entry.translation), not entry.is_obsolete, is_current

    @cached_property
    def _wordings(self) -> set[tuple[str, str]]:
        return {(message.key, message.source) for message in self.messages}

    def _entry_for(self, message: Message) -> Entry:
        entry = self._by_key.pop(identity_of(message.key, message.source), None)
        if entry is None:
            entry = self._inherited(message)
        entry.is_obsolete = False
        if entry.source != message.source:
            _outdate(entry, message.source)
        if message.kind == MENU and not entry.translation:
            entry.translation = self._menus.get(message.source, "")
        return entry

    def _inherited(self, message: Message) -> Entry:
        """Its ids are new, or a tag in mid-sentence has come or gone and they are grouped anew.

        The entries that it draws on are kept, in case their ids come back.
        """
        entry = Entry(message.key, message.source, "")
        pieces = []
        for text_id in message.ids if self._stored else ():
            known = (i for i in (text_id, *self._former.get(text_id, ())) if i in self._by_id)
            old = self._by_id.get(old_id := next(known, ""))
            pieces.append(_piece(old, old_id) if old else "")
            if old and pieces[-1]:
                entry.line, entry.comment = old.line, old.comment
                entry.previous = _translated_from(old)
        if any(pieces):
            tags = [f"[{part.after_tag}]" for part in message.parts[1:]]
            entry.translation = "".join(map(str.__add__, ["", *tags], pieces, strict=False))
            entry.is_outdated = True
        return entry

    @cached_property
    def _by_id(self) -> dict[str, Entry]:
        """The file's translations, by each id in their keys. An obsolete one comes second."""
        entries = [entry for entry in self._read if entry.key and entry.translation]
        entries.sort(key=lambda entry: not entry.is_obsolete)
        return {text_id: entry for entry in entries for text_id in entry.key.split("+")}

    def _follow_edited_phrases(self) -> None:
        """A phrase has no id, so it is known again by its likeness to one that is gone."""
        gone = {
            entry.source: entry
            for entry in self._by_key.values()
            if entry.key == PHRASE and entry.translation and not entry.is_obsolete
        }
        new = [n for n, e in enumerate(self.entries) if gone and e.key == PHRASE and not e.line]
        sources = [self.entries[number].source for number in new]
        for number, source in zip(new, sources, strict=True):
            old = _likest(source, list(gone))
            if old is not None and _likest(old, sources) == source:
                self.entries[number] = self._by_key.pop(identity_of(PHRASE, old))
                _outdate(self.entries[number], source)


def identity_of(key: str, source: str) -> str:
    return f"{key} {source}" if key in (PHRASE, MENU, "") else key


def _piece(entry: Entry, text_id: str) -> str:
    """What a translation has for one of its ids."""
    ids = entry.key.split("+")
    pieces = pieces_of(entry.translation) if ids[1:] else [entry.translation]
    return dict(zip(ids, pieces, strict=False)).get(text_id, "")


def _translated_from(entry: Entry) -> str:
    return entry.previous if entry.is_outdated and entry.previous else entry.source


def _outdate(entry: Entry, source: str) -> None:
    """An edit that is taken back makes the translation right again."""
    previous = _translated_from(entry)
    entry.is_outdated = bool(entry.translation) and previous != source
    entry.source, entry.previous = source, previous if entry.is_outdated else ""


def _likest(words: str, others: list[str]) -> str | None:
    """`Chapter 2` is no misspelling of `Chapter 1`."""
    from rapidfuzz import fuzz, process

    best = process.extractOne(words, others, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
    return best[0] if best and re.findall(r"\d+", best[0]) == re.findall(r"\d+", words) else None
