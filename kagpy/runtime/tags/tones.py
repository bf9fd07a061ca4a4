"""Tone rules, which reword each line as it is shown.

The stage keeps only a rule's name and position. Its attributes are evaluated anew for each line.
"""

from kagpy.runtime.cursor import position_of
from kagpy.runtime.functions import lower_ascii
from kagpy.runtime.positions import Positions
from kagpy.runtime.stage import only
from kagpy.runtime.values import MAX_LENGTH, js_text, js_truth
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json

_BLANK = " \n\u3000"
_WORDING = ("locale", "prefix", "find", "replace")


def tones_of(world: World) -> list[Json]:
    """The rules that hold for the running node's text, in any language. An option has none."""
    stage, node, rules = world.stage, world.cursor.node, []
    for tone in _active(world) if "text" in node and not stage.link else ():
        source = Positions(world.story).node(js_text(tone.get("position")))
        rule = (
            world.rules.arguments(source["arguments"]) if source.get("commandRef") == "tone" else {}
        )
        speaker = stage.speaker_id or stage.speaker
        if js_truth(rule.get("exp")) and rule.get("speaker", speaker) == speaker:
            rules.append(only(rule, _WORDING + ("suffix",) * (node["kind"] == "dialogue")))
    return rules


def toned(segments: list[Json], rules: list[Json], before: str, locale: str) -> list[Json]:
    """`before` is the text that these follow. The values in them stay as they are."""
    for rule in rules:
        if "locale" not in rule or _spelt(locale).startswith(_spelt(rule["locale"])):
            segments = _reworded(segments, rule, before)
    return segments


def _active(world: World) -> list[Json]:
    tones = world.stage.config.get("tones")
    return [tone for tone in tones if isinstance(tone, dict)] if isinstance(tones, list) else []


def _spelt(locale: str) -> str:
    return lower_ascii(locale).replace("-", "_") + "_"


def _reworded(segments: list[Json], rule: Json, before: str) -> list[Json]:
    """A prefix only opens a paragraph."""
    segments = [_replaced(segment, rule) for segment in segments]
    worded = [n for n, segment in enumerate(segments) if segment.get("text", "{}").strip(_BLANK)]
    if not worded:
        return segments
    _attach(segments, worded[-1], rule.get("suffix", ""), False)
    first = segments[worded[0]].get("text", "")
    before += "".join([segment["text"] for segment in segments[: worded[0]]])
    before += first[: len(first) - len(first.lstrip(_BLANK))]
    if not before.rpartition("\n")[2].strip(_BLANK):
        _attach(segments, worded[0], rule.get("prefix", ""), True)
    return segments


def _replaced(segment: Json, rule: Json) -> Json:
    """A rule that would make a line longer than a string may be is passed over."""
    text, find, replacement = segment.get("text", ""), rule.get("find", ""), rule.get("replace", "")
    if not (text and find) or len(text) + text.count(find) * len(replacement) > MAX_LENGTH:
        return segment
    return segment | {"text": text.replace(find, replacement)}


def _attach(segments: list[Json], index: int, affix: str, is_prefix: bool) -> None:
    """It goes inside the white space around the words, and never under their reading."""
    segment = segments[index]
    if not affix:
        return
    text = segment.get("text", "")
    cut = len(text) - len(text.lstrip(_BLANK)) if is_prefix else len(text.rstrip(_BLANK))
    if cut:
        segments[index] = segment | {"text": text[:cut] + affix + text[cut:]}
    elif is_prefix:
        extras = segment.get("kagpy", {})
        segments[index] = segment | {"kagpy": extras | {"joins": False}}
        segments.insert(index, {"kind": "text", "text": affix})
    else:
        segments.insert(index + 1, {"kind": "text", "text": affix})


class ToneTags(Tags):
    def _tone(self, attrs: Json) -> None:
        """A rule takes the place of one of its name, and otherwise comes last."""
        new = {"name": attrs.get("name", ""), "position": position_of(self.world.cursor.node)}
        tones = [new if old.get("name") == new["name"] else old for old in _active(self.world)]
        self.stage.config |= {"tones": tones if new in tones else [*tones, new]}

    def _cleartone(self, attrs: Json) -> None:
        """With no name, every rule ends."""
        kept = [t for t in _active(self.world) if attrs.get("name", t.get("name")) != t.get("name")]
        self.stage.config |= {"tones": kept}
