"""Puts options on the stage, and says what picking one does."""

from kagpy.runtime.cursor import Cursor
from kagpy.runtime.stage import FREE, Stage
from kagpy.story.model import Json


def add_option(stage: Stage, attrs: Json, node: str, key: str) -> None:
    """`node` and `key` lead back to the effects of a pick. A link's caption is what follows."""
    window = FREE if attrs.get("floats") else stage.window
    option: Json = attrs | {"id": stage.next_id(), "window": window, "node": node, "key": key}
    if attrs["kind"] == "link":
        stage.link = option["id"]
    else:
        option = located(stage) | option
    _wake(stage, window)
    stage.options.append(option)


def _wake(stage: Stage, window: str) -> None:
    """A new option unlocks those that its window still holds. They are locked all or none."""
    for index in reversed(range(len(stage.options))):
        if stage.options[index]["window"] == window:
            if not stage.options[index].get("locked"):
                return
            stage.options[index] = stage.options[index] | {"locked": False}


def located(stage: Stage) -> Json:
    """Where `[locate]` last put the window's cursor."""
    place: Json = {}
    for run in reversed(stage.texts.get(stage.window, ())):
        place = run.get("at", {}) | place
        if len(place) == 2:
            break
    return place


def actions_of(option: Json, origin: Json) -> Json:
    """The record that holds an option's `effects` and `continuation`, in the node that added it."""
    is_choice = origin["kind"] == "choice" and option["key"] in origin["options"]
    actions: Json = origin["options"][option["key"]] if is_choice else origin.get("kagpy", {})
    return actions


def follow(cursor: Cursor, option: Json, actions: Json, waiting: str) -> bool:
    """Go where a picked option leads, if anywhere. A fixed one is a call, back to `waiting`."""
    if "continuation" in actions:
        cursor.follow(actions["continuation"])
    elif "storage" not in option and "target" not in option:
        return False
    elif option.get("fix"):
        cursor.call(cursor.destination(option))
        cursor.calls[-1]["waiting"] = waiting
    else:
        cursor.jump(cursor.destination(option), option.get("keep_frames", False))
    return True


def settle_pick(stage: Stage, option: Json) -> None:
    """Apply the option's `pick` rule: `lock`, `unlink`, `retire`, `clear` or `keep`."""
    match option.get("pick"):
        case "lock":
            set_locks(stage, True)
        case "unlink":
            stage.options = [other for other in stage.options if other["kind"] != "link"]
        case "retire":
            stage.options = [other for other in stage.options if other.get("fix")]
        case "clear":
            stage.clear_windows()


def set_locks(stage: Stage, locked: bool) -> None:
    stage.options = [option | {"locked": locked} for option in stage.options]
