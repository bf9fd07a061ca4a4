"""The short texts that have no id, and go by their words: names, titles, captions and menus."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from kagpy.localization.messages import MENU, PHRASE, Message
from kagpy.localization.po import parse_po
from kagpy.localization.spelling import default_of
from kagpy.resources import ADDON
from kagpy.story.model import Json, Story, literal

_SHOWN = {
    "speaker": {"name": "name"},
    "chara_new": {"jname": "name"},
    "ptext": {"text": "caption"},
    "option": {"hint": "hint"},
    "edit": {"value": "first text of a box", "placeholder": "hint"},
    "config": {"title": "title", "notice": "notice"},
    "tone": dict.fromkeys(("prefix", "suffix", "find", "replace"), "tone rule"),
}
"""For each command, the arguments that a reader sees, and what to call them."""
_MENU_WORDS = re.compile(r'Words\.of\(\s*"([^"]+)"')


def phrases_of(story: Story) -> list[Message]:
    """Each once, where it is first used."""
    found = {}
    if title := story.settings.get("title"):
        found[title] = Message(PHRASE, PHRASE, title, {}, role="title of the game")
    renamed = set()
    for node in story.nodes.values():
        name = node.get("speakerRef")
        if name and name not in found:
            found[name] = Message(PHRASE, PHRASE, name, node, role="name")
        has_values = "text" in node and node["text"]["bindings"]
        if has_values or node["kind"] == "choice" or node.get("commandRef") in _SHOWN:
            for words, role in _shown_by(node):
                found.setdefault(words, Message(PHRASE, PHRASE, words, node, role=role))
            if node.get("commandRef") == "chara_new":
                key, shown = literal(node, "name"), literal(node, "jname")
                renamed |= {key} if shown and shown != key else set()
    return [m for words, m in found.items() if words not in renamed or m.role != "name"]


def _shown_by(node: Json) -> Iterator[tuple[str, str]]:
    texts = [node.get("text")]
    for option in node.get("options", {}).values():
        texts += [option["text"], option["kagpy"].get("after")]
        if hint := option["kagpy"]["attrs"].get("hint"):
            yield hint, "hint"
    for operand in (operand for text in texts if text for operand in text["bindings"].values()):
        if (words := default_of(operand)).strip():
            yield words, "shown for a missing value"
    for argument, role in _SHOWN.get(node.get("commandRef", ""), {}).items():
        if words := literal(node, argument):
            yield words, role
    is_unnamed = node.get("commandRef") == "chara_new" and not literal(node, "jname")
    if is_unnamed and (words := literal(node, "name")):
        yield words, "name"


@cache
def menu_messages() -> list[Message]:
    scripts = (path.read_text("utf-8") for path in (ADDON / "ui").rglob("*.gd"))
    words = sorted({words for script in scripts for words in _MENU_WORDS.findall(script)})
    return [Message(MENU, MENU, source, {}, role="the player's menus") for source in words]


def bundled_menus(code: str) -> dict[str, str]:
    """The menus in a language that kagpy brings them in. For any other, nothing."""
    language = code.partition("_")[0]
    path = Path(__file__).with_name("menus") / f"{language}.po"
    if language == "en":
        return {message.source: message.source for message in menu_messages()}
    entries = parse_po(path.read_text("utf-8"), path) if path.exists() else []
    return {entry.source: entry.translation for entry in entries if entry.source}
