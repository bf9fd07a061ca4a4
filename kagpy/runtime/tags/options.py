"""Tags that put things to pick or fill in on the stage."""

from kagpy.runtime.menu import add_option, located, set_locks
from kagpy.runtime.stage import FREE, is_named
from kagpy.runtime.world import Tags, World
from kagpy.story.model import Json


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
        set_locks(self.stage, attrs["locked"])

    def _edit(self, attrs: Json) -> None:
        _count_records(self.world)
        window = FREE if attrs.get("floats") else self.stage.window
        origin = {"id": self.stage.next_id(), "window": window}
        origin["node"] = self.world.cursor.node["id"]
        self.stage.fields.append({"value": ""} | located(self.stage) | attrs | origin)

    def _commit(self, attrs: Json) -> None:
        for field in self.stage.fields:
            self.world.evaluator.count_step()
            if field["window"] in (FREE, self.stage.window):
                self.world.memory.scopes["local"]["$input"] = field["value"]
                self.world.rules.apply(self.world.cursor.find(field["node"])["kagpy"]["effects"])
