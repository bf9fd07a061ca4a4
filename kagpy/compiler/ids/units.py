"""Lists what has a durable id in a story, and writes the ids into its nodes."""

from collections.abc import Container, Iterable
from functools import lru_cache

from attrs import define

from kagpy.story.collector import collector_paused
from kagpy.story.model import Json, entry_of, position_table
from kagpy.story.parts import Part, Records
from kagpy.wording import tidy

SAY, TEXT, CAPTION, AFTER, BUTTON = "say", "text", "caption", "after", "button"
OPTION, STOP = "@option", "stop"
LABEL, SCRIPT = "*", "script"
LANDMARKS = (LABEL, SCRIPT)
"""These have no id. They stand among the units to tell the places apart."""
FAMILIES = {SAY: SAY, TEXT: SAY, CAPTION: CAPTION, AFTER: AFTER, BUTTON: CAPTION}
"""The sorts that show words. A line stays itself when the click after it comes or goes."""
_NO_POSITION = (TEXT, CAPTION, AFTER, *LANDMARKS)
_HOLDS_SAVES = ("option", "edit", "wait", "wc", "wait_effect", "tone")
_DESCRIBED_BY = {
    "tone": ("name",),
    "option": ("target",),
    "goto": ("storage", "target"),
    "macro_enter": ("entry",),
}
_COMPUTED = "&"


@define(eq=False, weakref_slot=False)
class Unit:
    """A text record, or a place without text that a save can refer to."""

    id: str
    sort: str
    speaker: str
    text: str
    """On one line. Where nothing is shown, it describes the tag."""
    line: int = 0
    node: Json | None = None
    words: Json | None = None
    """The part of the node that holds the `textRef`."""
    ways: str = ""
    """Where it leads, and the jumps below it: a tab and `FILE*LABEL` or `*LABEL` for each."""

    @property
    def has_words(self) -> bool:
        return self.sort in FAMILIES and bool(self.text)

    @property
    def is_position(self) -> bool:
        return self.sort not in _NO_POSITION

    @property
    def shown(self) -> str:
        """How a message names it."""
        tag = {SAY: "p", STOP: "s"}.get(self.sort, self.sort.lstrip("@"))
        return self.text if self.has_words else f"[{f'{tag} {self.text}'.rstrip()}]"


Scripts = dict[str, list[Unit]]
"""The units of each script, in order."""


def words_of(units: list[Unit]) -> list[str]:
    return [unit.text if unit.sort in FAMILIES else "" for unit in units]


def keys_of(units: list[Unit]) -> list[str]:
    """Units with equal keys read alike, and may have each other's id."""
    return [u.text if u.sort in (SAY, TEXT) else f"{u.sort}\t{u.text}" for u in units]


def collect_units(
    nodes: Iterable[Json], entries: Records, texts: Records, game_commands: Container[str]
) -> list[Unit]:
    """Those of one script, with no ids yet."""
    labels: dict[str, list[str]] = {}
    for name, entry in entries.items():
        if label := name.partition("*")[2]:
            labels.setdefault(entry["nodeRef"], []).append(_one_line(label))
    units = [Unit("", LABEL, "", "")]  # The top of the script, in case a jump comes first.
    captions: dict[str, Unit] = {}
    for node in nodes:
        kind = node["kind"]
        if node["id"] in labels:
            units += [Unit("", LABEL, "", label) for label in labels[node["id"]]]
        if "text" in node:
            sort = SAY if kind == "dialogue" else TEXT
            units.append(_text_unit(texts, sort, node, node["text"]))
        elif kind == "command":
            if place := _command_place(node, game_commands):
                units.append(_tag_unit(node, *place))
                if node["commandRef"] == "option" and not _is_way_computed(node["arguments"]):
                    _lead(units[-1], node)
        elif kind == "jump":
            _lead(captions.get(node["id"], units[-1]), node)
        elif kind == "call":
            units.append(_tag_unit(node, kind, node["target"]["entryRef"]))
            _lead(units[-1], node)
        elif kind in ("choice", "end") or (kind == "return" and "optional" in node["kagpy"]):
            units.append(_tag_unit(node, kind if kind == "choice" else STOP, ""))
            for option in node.get("options", {}).values():
                units.append(_text_unit(texts, CAPTION, node, option["text"]))
                captions[option["continuation"]["nodeRef"]] = units[-1]
                if after := option["kagpy"].get("after"):
                    units.append(_text_unit(texts, AFTER, node, after))
    if units[-1].sort == STOP:
        units[-1].text = "at the end"  # Or it could be taken for an [s] just above it.
    return units if units[0].ways else units[1:]


def stamp_ids(units: list[Unit], records: Records) -> tuple[Records, dict[str, dict[str, str]]]:
    """Write the ids into the nodes. Return the texts by them, and the tables of positions."""
    texts: Records = {}
    positions: dict[str, dict[str, str]] = {digit: {} for digit in "0123456789abcdef"}
    for unit in units:
        node, words, unit_id = unit.node, unit.words, unit.id
        if node is None:
            continue
        if words is not None:
            record = texts[unit_id] = records[words["textRef"]]
            record["id"] = words["textRef"] = unit_id
        if unit.sort not in _NO_POSITION:
            positions[unit_id[0]][unit_id] = node["id"]
            if words is None:
                node["kagpy"]["position"] = unit_id
        elif unit.sort == TEXT:
            node["arguments"]["text"]["value"]["value"] = unit_id
    return texts, {position_table(digit): table for digit, table in positions.items() if table}


def stamped_units(part: Part, entries: Records, game_commands: Container[str]) -> list[Unit]:
    """Those of a script whose nodes have their ids."""
    with collector_paused():
        units = collect_units(part.nodes.values(), entries, part.texts, game_commands)
    for unit in units:
        if unit.node:
            unit.id = unit.words["textRef"] if unit.words else unit.node["kagpy"]["position"]
    return units


def _one_line(text: str) -> str:
    is_so = text.isprintable() and "  " not in text and text == text.strip()
    return text if is_so else tidy(text)


@lru_cache(256)
def _speaker(name: str | None) -> str:
    return _one_line(name or "")


def _text_unit(texts: Records, sort: str, node: Json, words: Json) -> Unit:
    segments = texts[words["textRef"]]["segments"]
    if len(segments) == 1:
        text = segments[0].get("text", "{}")
    else:
        text = "".join([segment.get("text", "{}") for segment in segments])
    speaker = _speaker(node.get("speakerRef"))
    return Unit("", sort, speaker, _one_line(text), node["kagpy"]["line"], node, words)


def _tag_unit(node: Json, sort: str, text: str) -> Unit:
    return Unit("", sort, "", _one_line(text), node["kagpy"]["line"], node)


def _lead(unit: Unit, node: Json) -> None:
    if entry := entry_of(node):
        script, star, label = entry.partition("*")
        unit.ways += "\t" + _one_line(star + label if script == node["flowRef"] else entry)


def _is_way_computed(arguments: Json) -> bool:
    return _COMPUTED in [
        _shown(arguments[k]) for k in ("storage", "home", "target") if k in arguments
    ]


def _command_place(node: Json, game_commands: Container[str]) -> tuple[str, str] | None:
    """The sort and text of a command, if a save can refer to it."""
    name, arguments = node["commandRef"], node["arguments"]
    if not (
        name in _HOLDS_SAVES
        or ("wait" in arguments and _may_wait(name, arguments))
        or (name == "goto" and _shown(arguments["mode"]) == "call")
        or (name == "macro_enter" and "entry" in arguments)
        or name in game_commands
    ):
        return None
    given = {key: _shown(operand) for key, operand in arguments.items()}
    caption = given.get("text") or given.get("graphic")
    if name == "option" and caption and caption != _COMPUTED:
        return BUTTON, str(caption)
    keys = _DESCRIBED_BY.get(name) or sorted(given)
    return f"@{name}", " ".join([f"{key}={given[key]}" for key in keys if key in given])


def _may_wait(name: str, arguments: Json) -> bool:
    is_instant = name == "image" and "time" not in arguments
    return not is_instant and _shown(arguments["wait"]) is not False


def _shown(operand: Json) -> object:
    return operand["value"]["value"] if operand["kind"] == "literal" else _COMPUTED
