"""Tags that put things to pick or fill in on the stage, and what a pick does to it."""

from kagpy.runtime.stage import FREE, Stage, is_named
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json


def add_option(stage: Stage, attrs: Json, node: str, key: str) -> None:
    """`node` and `key` lead back to the effects of a pick. A link's caption is what follows."""
    window = FREE if attrs.get("floats") else stage.window
    option: Json = attrs | {"id": stage.next_id(), "window": window, "node": node, "key": key}
    if attrs["kind"] == "link":
        stage.link = option["id"]
    else:
        option = _located(stage) | option
    _wake(stage, window)
    stage.options.append(option)


def _wake(stage: Stage, window: str) -> None:
    """A new option unlocks those that its window still holds. They are locked all or none."""
    for index in reversed(range(len(stage.options))):
        if stage.options[index]["window"] == window:
            if not stage.options[index].get("locked"):
                return
            stage.options[index] = stage.options[index] | {"locked": False}


def _located(stage: Stage) -> Json:
    """Where `[locate]` last put the window's cursor."""
    place: Json = {}
    for run in reversed(stage.texts.get(stage.window, ())):
        place = run.get("at", {}) | place
        if len(place) == 2:
            break
    return place


def settle_pick(stage: Stage, option: Json) -> None:
    """Apply the option's `pick` rule: `lock`, `unlink`, `retire`, `clear` or `keep`."""
    match option.get("pick"):
        case "lock":
            _set_locks(stage, True)
        case "unlink":
            stage.options = [other for other in stage.options if other["kind"] != "link"]
        case "retire":
            stage.options = [other for other in stage.options if other.get("fix")]
        case "clear":
            stage.clear_windows()


def _set_locks(stage: Stage, locked: bool) -> None:
    stage.options = [option | {"locked": locked} for option in stage.options]


def _count_records(world: World) -> None:
    """Each new option or field is placed among all that a loop has piled up."""
    stage = world.stage
    records = stage.options, stage.fields, stage.texts.get(stage.window, ())
    world.evaluator.count_elements(sum(map(len, records)))


class OptionTags(Tags):
    def _option(self, attrs: Json) -> None:
        _count_records(self.world)
        add_option(self.stage, attrs, self.world.cursor.node["id"], "")

    def _endlink(self, attrs: Json) -> None:
        self.stage.link = 0

    def _clearfix(self, attrs: Json) -> None:
        name = attrs.get("name", "")
        self.stage.options = [
            option
            for option in self.stage.options
            if not option.get("fix") or (name and not is_named(option, name))
        ]

    def _locklink(self, attrs: Json) -> None:
        _set_locks(self.stage, attrs["locked"])

    def _edit(self, attrs: Json) -> None:
        _count_records(self.world)
        window = FREE if attrs.get("floats") else self.stage.window
        origin = {"id": self.stage.next_id(), "window": window}
        origin["node"] = self.world.cursor.node["id"]
        self.stage.fields.append({"value": ""} | _located(self.stage) | attrs | origin)

    def _commit(self, attrs: Json) -> None:
        for field in self.stage.fields:
            self.world.evaluator.count_step()
            if field["window"] in (FREE, self.stage.window):
                self.world.memory.scopes["local"]["$input"] = field["value"]
                self.world.rules.apply(self.world.cursor.find(field["node"])["kagpy"]["effects"])
