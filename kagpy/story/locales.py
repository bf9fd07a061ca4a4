"""A story's translations. Each locale is a file of its own, so that an unused one is never read."""

import re

import orjson

from kagpy.errors import KagpyError
from kagpy.story.model import Json, Story
from kagpy.story.parts import checksum_of

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|[0-9]{3}))?", re.I | re.A)
_SHARD_TEXTS = 100


def locale_code(written: str) -> str:
    """Spell a locale as gettext and Godot do: `pt-br` is `pt_BR`."""
    found = _CODE.fullmatch(written)
    if not found:
        raise KagpyError(f"`{written}` is not a locale, such as en, ja, pt_BR or zh_Hant")
    language, script, region = found.groups("")
    return "_".join(filter(None, (language.lower(), script.title(), region.upper())))


def locale_file(story_file: str, code: str) -> str:
    return f"{story_file.removesuffix('.json')}.{code}.json"


def write_locales(story: Story, story_file: str) -> dict[str, bytes]:
    """The files that stand beside a story's, by name."""
    return {locale_file(story_file, c): _written(locale) for c, locale in story.locales.items()}


def _written(locale: Json) -> bytes:
    """Texts are sharded by how their ids begin. The first line says where each table lies."""
    texts, digits = locale["texts"], 0
    while len(texts) > _SHARD_TEXTS * 16**digits:
        digits += 1
    shards: dict[str, Json] = {}
    for text_id, text in texts.items():
        shards.setdefault(text_id[:digits], {})[text_id] = text
    tables = {name: table for name, table in locale.items() if name != "texts"}
    tables |= {f"texts {start}": shard for start, shard in shards.items()}
    body, index = bytearray(), {}
    for name, table in tables.items():
        body += b'%s"%s":' % (b",\n" if body else b"", name.encode())
        data = orjson.dumps(table)
        index[name] = [len(body), len(data), checksum_of(data)]
        body += data
    return orjson.dumps({"digits": digits, "index": index})[:-1] + b",\n" + body + b"}\n"
