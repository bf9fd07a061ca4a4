"""Turns PO files, and the pictures beside them, into a story's locales."""

from kagpy.compiler import Compilation
from kagpy.localization.catalog import Catalog, Mistake, all_messages
from kagpy.localization.languages import LOCALE_FOLDER
from kagpy.localization.messages import LABEL, MENU, PHRASE
from kagpy.runtime.locales import locale_chain
from kagpy.story.model import Json


def build_locales(compilation: Compilation, codes: list[str]) -> list[Mistake]:
    story, mistakes = compilation.story, list[Mistake]()
    own = story.settings["language"]
    messages = [] if codes == [own] else all_messages(compilation)
    for code in codes:
        catalog = Catalog(compilation, code, messages)
        story.settings["languages"][code] = catalog.name
        story.locales[code] = _locale(catalog, mistakes) | {"assets": _assets(compilation, code)}
    _complete_menus(story.locales, own)
    stand_ins = (path for locale in story.locales.values() for path in locale["assets"].values())
    story.assets = sorted({*story.assets, *stand_ins})
    return mistakes


def _locale(catalog: Catalog, mistakes: list[Mistake]) -> Json:
    texts: Json = {}
    tables: dict[str, Json] = {PHRASE: {}, MENU: {}}
    for message, shown in catalog.shown(mistakes):
        if message.kind in tables:
            tables[message.kind][message.source] = shown[0]
        elif message.kind == LABEL or len(shown) == 1:
            texts[message.key] = shown[0]
        else:
            texts |= zip(message.ids, shown, strict=True)
    return {"texts": texts, "phrases": tables[PHRASE], "menus": tables[MENU]}


def _complete_menus(locales: dict[str, Json], own: str) -> None:
    """Each locale gets all its menus' words, but those that the player has built in."""
    given = {code: locale["menus"] for code, locale in locales.items()}
    for code, locale in locales.items():
        chain = reversed([*locale_chain(code, own), own])
        menus = {k: v for other in chain for k, v in given.get(other, {}).items()}
        locale["menus"] = {source: words for source, words in menus.items() if source != words}


def _assets(compilation: Compilation, code: str) -> dict[str, str]:
    """`locale/ja/image/title.png` stands in for `image/title.png`."""
    files = compilation.project.files
    spellings = (
        files.resolve(f"{LOCALE_FOLDER}/{name}") for name in (code, code.replace("_", "-"))
    )
    folder = next(filter(None, spellings), None)
    assets = compilation.story.assets if folder else []
    return {asset: found for asset in assets if (found := files.file(f"{folder}/{asset}"))}
