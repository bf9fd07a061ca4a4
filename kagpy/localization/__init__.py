"""Translations: from the story to a translator's files, and back. See docs/translation.md."""

from typing import TYPE_CHECKING

from kagpy.compiler import Compilation
from kagpy.compiler.diagnostics import Diagnostic, Place
from kagpy.errors import KagpyError
from kagpy.localization.languages import catalog_files, language_name, source_language
from kagpy.runtime.locales import locale_chain

if TYPE_CHECKING:
    from kagpy.localization.catalog import Mistake


def add_translations(compilation: Compilation, locale: str | None = None) -> list[Mistake]:
    """Give the story its locales: all of them, or only those that one locale needs.

    Return what is wrong with the translations that had to be left out.
    """
    codes, story = list(catalog_files(compilation)), compilation.story
    if not codes and not compilation.project.settings.language:
        return []
    own = story.settings["language"] = source_language(compilation)
    story.settings["languages"] = {code: language_name(code) for code in (own, *codes)}
    chain = [own, *codes] if locale is None else locale_chain(locale, own)
    wanted = [code for code in story.settings["languages"] if code in chain]
    if not wanted:
        return []
    from kagpy.localization.building import build_locales

    return build_locales(compilation, wanted)


def refuse_mistakes(compilation: Compilation, mistakes: list[Mistake]) -> None:
    if errors := [mistake for mistake in mistakes if mistake.is_error]:
        raise KagpyError("\n".join(describe(compilation, mistake) for mistake in errors))


def describe(compilation: Compilation, mistake: Mistake) -> str:
    return f"{compilation.root / mistake.file}:{mistake.line}: {mistake.message}"


def diagnostic_of(mistake: Mistake) -> Diagnostic:
    place = Place(mistake.file, mistake.line, 1)
    return Diagnostic(place, "bad-translation", mistake.message, "", mistake.is_error, mistake.text)


def translations_of(compilation: Compilation, locale: str) -> dict[str, str]:
    """For each text id, its translation as the translator wrote it."""
    from kagpy.localization.catalog import Catalog
    from kagpy.localization.markup import pieces_of
    from kagpy.localization.messages import messages_of

    messages, found = messages_of(compilation), dict[str, str]()
    for code in reversed(locale_chain(locale, source_language(compilation))):
        for message, entry in Catalog(compilation, code, messages).pairs():
            if entry.translation:
                found |= zip(message.ids, pieces_of(entry.translation), strict=False)
    return found
