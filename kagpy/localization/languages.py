"""Which languages a project has, and what their own speakers call them."""

import re
from itertools import islice

from kagpy.compiler import Compilation
from kagpy.errors import KagpyError
from kagpy.story.locales import locale_code

LOCALE_FOLDER = "locale"
_NAMES = {
    "ar": "العربية", "cs": "Čeština", "da": "Dansk", "de": "Deutsch", "el": "Ελληνικά",
    "en": "English", "es": "Español", "fi": "Suomi", "fr": "Français", "he": "עברית",
    "hu": "Magyar", "id": "Bahasa Indonesia", "it": "Italiano", "ja": "日本語", "ko": "한국어",
    "nl": "Nederlands", "pl": "Polski", "pt": "Português", "ro": "Română", "ru": "Русский",
    "sv": "Svenska", "th": "ไทย", "tr": "Türkçe", "uk": "Українська", "vi": "Tiếng Việt",
    "zh": "中文", "zh_CN": "简体中文", "zh_Hans": "简体中文", "zh_Hant": "繁體中文",
    "zh_TW": "繁體中文",
}  # fmt: skip
_SCRIPTS = {"ja": "[ぁ-ヺ]", "ko": "[가-힣]", "zh": "[一-鿿]", "ru": "[а-я]"}
_VARIANT = re.compile(r"(_\w+)?@(latin|cyrillic)$")
_SAMPLED_TEXTS = 200
_TELLING_SHARE = 0.1


def source_language(compilation: Compilation) -> str:
    """`language` of kagpy.toml, or else a guess from the letters that the story is written in."""
    if language := compilation.project.settings.language:
        return language
    texts = compilation.story.texts
    sample = islice(texts.values(), 0, None, len(texts) // _SAMPLED_TEXTS + 1)
    words = "".join([segment.get("text", "") for text in sample for segment in text["segments"]])
    for language, letters in _SCRIPTS.items():
        if len(re.findall(letters, words)) > _TELLING_SHARE * len(words):
            return language
    return "en"


def language_name(code: str) -> str:
    language, _, variety = code.partition("_")
    if code in _NAMES or language not in _NAMES:
        return _NAMES.get(code, code)
    return f"{_NAMES[language]} ({variety.replace('_', ', ')})"


def _script_first(variant: re.Match[str]) -> str:
    """gettext's `sr_RS@latin` is `sr_Latn_RS`."""
    return f"_{'Latn' if variant[2] == 'latin' else 'Cyrl'}{variant[1] or ''}"


def catalog_files(compilation: Compilation) -> dict[str, str]:
    """For each locale, its PO file's path in the project. Other names are not translations."""
    files = compilation.project.files
    files.place(LOCALE_FOLDER)  # Behind a link, the translations would be left out without a word.
    folder = files.resolve(LOCALE_FOLDER)
    found: dict[str, str] = {}
    for path in files.walk(folder, (".po",), deep=False) if folder else ():
        try:
            code = locale_code(_VARIANT.sub(_script_first, path.rpartition("/")[2][: -len(".po")]))
        except KagpyError:
            continue
        if code in found:
            raise KagpyError(f"{files.root / path}: {found[code]} is for the same locale")
        found[code] = path
    return dict(sorted(found.items()))
