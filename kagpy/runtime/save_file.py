"""The wrapping of a stored file: a first line of kind, version, length and SHA-256, then JSON."""

import hashlib
import re

import orjson

from kagpy.errors import KagpyError
from kagpy.story.model import Json
from kagpy.story.shapes import fits

SAVE, SYSTEM, READ = "save", "system", "read"
VERSION = 1
MAX_BYTES = 64 * 2**20
_HEAD = re.compile(rb"kagpy-([a-z]{1,16}) ([0-9]{1,9})(?: ([0-9]{1,12}) ([0-9a-f]{64})\n)?")
DAMAGED = "it is damaged"

_RUN = {"text": str, "style": dict, "ruby?": str, "link?": int, "at?": dict, "graph?": dict}
_NAMED = {f"{name}?": str for name in ("name", "storage", "graphic", "strip", "text", "hint")}
_LAYER = {
    "visible": bool,
    "left": int,
    "top": int,
    "opacity": int,
    "items": [_NAMED | {"kind": str, "id": int, "parts?": [_NAMED]}],
    "font?": dict,
}
_FRAME = {"arguments": list, "position": str}
_TONE = {"name": str, "position": str}
_CHANNEL = {"volume": int}
_PART = {"id": str, "choices": {"*": _NAMED}}
_CHARACTER = _NAMED | {"name": str, "faces": {"default": str, "*": str}, "parts": {"*": _PART}}
_CLOCK = {"until": int, "mark": int, "skippable": bool, "awaited": str, "effects": {"*": int}}
_STAGE = {
    "layers": {"*": _LAYER}, "texts": {"*": [_RUN]}, "styles": {"*": dict}, "window": str,
    "speaker": str, "speaker_id": str, "link": int, "ruby": dict, "serial": int,
    "speaker_source": str, "config": {"delay?": int | float, "tones?": [_TONE]},
    "options": [_NAMED | {"id": int, "kind": str, "window": str, "node": str, "key": str}],
    "fields": [{"id": int, "type": str, "window": str, "node": str, "value": str | bool}],
    "characters": {"*": _CHARACTER},
    "audio": {"*": _CHANNEL}, "screen": {"*": _NAMED | {"attrs?": dict}},
    "keyframes": {"*": [dict]},
    "kept": {"*": {"layers": {"*": _LAYER}, "audio": {"*": _CHANNEL}}},
}  # fmt: skip
SHAPES: dict[str, Json] = {
    SAVE: {
        "info": {"title": str, "time": int, "speaker": str, "text": str, "file": str, "line": int},
        "state": str, "position": str, "command": str, "arguments": dict, "random": int,
        "calls": [{"position": str, "waiting": str, "frames": [_FRAME]}], "frames": [_FRAME],
        "scopes": {"f": dict, "tf": dict, "global": dict, "*": dict}, "heap": [list],
        "stage": _STAGE, "clock": _CLOCK,
        "line": {"wording": str, "runs": int, "style": dict, "values": [str], "text": str},
        "owed": [{"key": str, "outcome": str, "results": dict}],
    },
    SYSTEM: {"scopes": {"sf": dict}, "heap": [list]},
    READ: {"marks": str},
}  # fmt: skip


class NewerFormat(KagpyError):
    pass


def pack(kind: str, content: Json) -> bytes:
    _check_size(_heap_text(content))
    body = orjson.dumps(content)
    head = f"kagpy-{kind} {VERSION} {len(body)} {hashlib.sha256(body).hexdigest()}\n"
    _check_size(len(head) + len(body))
    return head.encode() + body


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise KagpyError(f"it would be larger than {MAX_BYTES // 2**20} MB")


def _heap_text(content: Json) -> int:
    """An array may hold one long string many times, which takes no memory until it is written."""
    return sum(
        [len(item) for entry in content.get("heap", ()) for item in entry if type(item) is str]
    )


def is_intact(data: bytes) -> bool:
    """A newer format gets the benefit of the doubt."""
    head = _HEAD.match(data)
    if not head or int(head[2]) > VERSION:
        return bool(head)
    body = data[head.end() :]
    return head[3] == b"%d" % len(body) and head[4] == hashlib.sha256(body).hexdigest().encode()


def unpack(kind: str, data: bytes) -> Json:
    head = _HEAD.match(data)
    if not head or head[1].decode() != kind or len(data) > MAX_BYTES:
        raise KagpyError(f"it is not a kagpy {kind} file")
    if int(head[2]) > VERSION:
        raise NewerFormat(
            f"a newer kagpy wrote it (format {int(head[2])}, and this reads {VERSION})"
        )
    body = data[head.end() :]
    if not head[3] or len(body) < int(head[3]):
        raise KagpyError("it is cut short")
    if not is_intact(data):
        raise KagpyError("it was altered or damaged after it was written")
    try:
        content: Json = orjson.loads(body)
    except orjson.JSONDecodeError:
        raise KagpyError(DAMAGED) from None
    if int(head[2]) < 1 or not fits(content, SHAPES[kind]):
        raise KagpyError(DAMAGED)
    return content
