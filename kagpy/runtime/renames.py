"""Gives the variables and characters of an older save the names that they have today."""

from kagpy.story.model import Json, Story

_RENAMES = "renames"
_CHARACTER = "#"


def stamp(story: Story) -> Json:
    """A save says how many renames it has behind it, so that an old name can be used again."""
    count = len(story.tables.get(_RENAMES, {}))
    return {_RENAMES: count} if count else {}


def catch_up(story: Story, saved: Json) -> None:
    """`saved` is a save or the system data, and is changed in place."""
    table, known = story.tables.get(_RENAMES, {}), saved.get(_RENAMES, 0)
    for number in range(max(known, 0) if type(known) is int else 0, len(table)):
        scope, old, new = f"{table.get(str(number), '')}\t\t".split("\t")[:3]
        if scope == _CHARACTER and "stage" in saved:
            _rename_character(saved["stage"], old, new)
        elif isinstance(saved["scopes"].get(scope), dict):
            saved["scopes"][scope] = _with_key(saved["scopes"][scope], old, new)
    saved |= stamp(story)


def _with_key(members: Json, old: str, new: str) -> Json:
    """The order of keys shows in `for`, so it is kept."""
    if old not in members:
        return members
    return {new if key == old else key: value for key, value in members.items() if key != new}


def _rename_character(stage: Json, old: str, new: str) -> None:
    character = stage["characters"].get(old, {})
    if stage["speaker_source"] == old and not character.get("jname"):
        stage["speaker"] = stage["speaker_source"] = new
    if stage["speaker_id"] == old:
        stage["speaker_id"] = new
    if character:
        character["name"] = new
        stage["characters"] = _with_key(stage["characters"], old, new)
    for scenery in (stage, *stage["kept"].values()):
        for layer in scenery["layers"].values():
            for item in layer["items"]:
                if item["kind"] == "character" and item.get("name") == old:
                    item["name"] = new
