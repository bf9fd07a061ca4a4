"""Tone rules, which reword each line as it is shown.

The stage keeps only a rule's name and position. Its attributes are evaluated anew for each line.
"""

from kagpy.runtime.functions import lower_ascii
from kagpy.runtime.positions import Positions, position_of
from kagpy.runtime.values import check_length, js_text, js_truth
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json

_BLANK = " \n\u3000"


def toned(world: World, node: Json, segments: list[Json], locale: str) -> list[Json]:
    """What a line shows under the rules that hold now. Values in it stay as they are."""
    for tone in _tones(world):
        source = Positions(world.story).node(js_text(tone.get("position")))
        if source.get("commandRef") == "tone":
            rule = world.rules.arguments(source["arguments"])
            if _holds(world, rule, locale):
                segments = _reworded(world, node, segments, rule)
    return segments


def _tones(world: World) -> list[Json]:
    tones = world.stage.config.get("tones")
    return [tone for tone in tones if isinstance(tone, dict)] if isinstance(tones, list) else []


def _holds(world: World, rule: Json, locale: str) -> bool:
    stage = world.stage
    wanted, spoken = (
        lower_ascii(x).replace("-", "_") + "_" for x in (rule.get("locale", ""), locale)
    )
    if "locale" in rule and not spoken.startswith(wanted):
        return False
    if "speaker" in rule and rule["speaker"] != (stage.speaker_id or stage.speaker):
        return False
    return js_truth(rule.get("exp"))


def _reworded(world: World, node: Json, segments: list[Json], rule: Json) -> list[Json]:
    """A prefix opens a paragraph, and a suffix comes before a click."""
    segments = [_replaced(segment, rule) for segment in segments]
    worded = [n for n, segment in enumerate(segments) if segment.get("text", "{}").strip(_BLANK)]
    if not worded:
        return segments
    if node["kind"] == "dialogue":
        _attach(segments, worded[-1], rule.get("suffix", ""), False)
    before = world.stage.text() + "".join([s.get("text", "{}") for s in segments[: worded[0]]])
    first = segments[worded[0]].get("text", "")
    before += first[: len(first) - len(first.lstrip(_BLANK))]
    if not before.rpartition("\n")[2].strip(_BLANK):
        _attach(segments, worded[0], rule.get("prefix", ""), True)
    return segments


def _replaced(segment: Json, rule: Json) -> Json:
    find, replacement = rule.get("find", ""), rule.get("replace", "")
    if not find or segment["kind"] != "text":
        return segment
    text = segment["text"]
    check_length(len(text) + text.count(find) * (len(replacement) - len(find)))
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
        tones = [new if old.get("name") == new["name"] else old for old in _tones(self.world)]
        self.stage.config |= {"tones": tones if new in tones else [*tones, new]}

    def _cleartone(self, attrs: Json) -> None:
        """With no name, every rule ends."""
        kept = [t for t in _tones(self.world) if attrs.get("name", t.get("name")) != t.get("name")]
        self.stage.config |= {"tones": kept}
