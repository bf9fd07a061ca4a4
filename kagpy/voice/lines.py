"""The lines that can be spoken, who speaks each, and its words in each language."""

import re

from attrs import frozen

from kagpy.compiler import Compilation
from kagpy.localization import translations_of
from kagpy.localization.messages import LINE, messages_of
from kagpy.localization.ways import speakers_of
from kagpy.story.model import Story, literal
from kagpy.wording import tidy

_MARKUP = re.compile(r"""\[\[|\{\{|\[r\]|\[(?:"(?:`.|[^"`])*+"|[^]"])*+\]""")
_MEANINGS = {"[[": "[", "{{": "{", "[r]": " "}


@frozen
class Line:
    ids: list[str]
    """More than one if tags play in the middle of its sentence."""
    known_as: list[str]
    """Each of its ids, followed by those that it is taken to have had before."""
    actor: str
    """The character's registered name, or empty for narration."""
    speaker: str
    """The name that is shown."""
    text: str
    """With its readings, styles and pauses, which tell an actor how to say it."""
    file: str
    line: int


def saying_of(actor: str, text: str) -> str:
    """What a recording depends on. A change of style or spacing is not heard."""
    words = tidy(_MARKUP.sub(lambda found: _MEANINGS.get(found[0], ""), text))
    return f"{actor}: {words}" if actor else words


class Script:
    def __init__(self, compilation: Compilation) -> None:
        self.lines = _lines_of(compilation)
        self.by_id = {text_id: line for line in reversed(self.lines) for text_id in line.known_as}
        self.by_id |= {text_id: line for line in self.lines for text_id in line.ids}
        self._compilation = compilation
        self._translations: dict[str, dict[str, str]] = {}

    def translation(self, line: Line, locale: str) -> str:
        """Empty if the line is shown as it was written."""
        if locale and locale not in self._translations:
            self._translations[locale] = translations_of(self._compilation, locale)
        pieces = self._translations.get(locale, {})
        return "".join([pieces.get(text_id, "") for text_id in line.ids])

    def saying(self, line: Line, locale: str) -> str:
        return saying_of(line.actor, self.translation(line, locale) or line.text)


def _lines_of(compilation: Compilation) -> list[Line]:
    speakers, shown = speakers_of(compilation.story), _shown_names(compilation.story)
    registered = {shown_name: name for name, shown_name in shown.items()}
    lines, former = [], compilation.ids.former
    for message in messages_of(compilation):
        if message.kind == LINE and message.node["id"] in speakers:
            name = speakers[message.node["id"]]
            actor = name if name in shown else registered.get(name, name)
            known = [name for own in message.ids for name in (own, *former.get(own, ()))]
            words = shown.get(actor, actor), message.source
            lines.append(Line(message.ids, known, actor, *words, message.file, message.line))
    return lines


def _shown_names(story: Story) -> dict[str, str]:
    nodes = (node for node in story.nodes.values() if node.get("commandRef") == "chara_new")
    names = ((literal(node, "name"), literal(node, "jname")) for node in nodes)
    return {name: shown or name for name, shown in names if name}
