"""Does what tags such as `[save]` and `[showlog]` ask of the player."""

from typing import TYPE_CHECKING

from rich.text import Text

from kagpy.errors import KagpyError
from kagpy.preview.app.dialogs import Picker
from kagpy.runtime.slots import Slot
from kagpy.story.model import Json

if TYPE_CHECKING:
    from kagpy.preview.app.workbench import Workbench


def serve(app: Workbench, request: Json) -> None:
    """A request with no meaning in a terminal, such as full screen, is only a cue."""
    pace, is_on = app.desk.pace, bool(request.get("on"))
    match request["request"]:
        case "save_slot" | "load_slot" | "delete_slot":
            _use_slot(app, request)
        case "save" | "menu":
            app.action_save_menu()
        case "load":
            app.action_load_menu()
        case "backlog" if not app.story.backlog.display:
            pace.skip, pace.auto = "off", False
            app.action_backlog()
        case "skip":
            pace.skip = "read" if is_on else "off"
        case "auto":
            pace.auto = is_on
    app.story.redraw()


def _use_slot(app: Workbench, request: Json) -> None:
    slot: Slot = request.get("place", 0)
    verb = request["request"].removesuffix("_slot")
    use = {"save": app.desk.save, "load": app.desk.load, "delete": app.desk.delete}[verb]

    def answer(index: int) -> None:
        try:
            if index == 0:
                use(slot)
        except KagpyError as error:
            app.story.tell(str(error), is_refusal=True)
        app.story.redraw()

    if request.get("ask"):
        app.push_screen(Picker(f"{verb.title()} slot {slot}?", [Text("Yes"), Text("No")], answer))
    else:
        answer(0)
