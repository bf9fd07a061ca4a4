"""Choices and input."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, AS_TYRANO, KAG3, KAGPY, TYRANO, Row

_WAY = "storage:script target exp"
_SOUNDS = "clickse enterse leavese"
_KAG3_EXTRAS = f"hint {_SOUNDS} ~onenter ~onleave ~countpage ~clicksebuf ~entersebuf ~leavesebuf"
_BOX = "x y width height name"
_FOCUS = "~keyfocus ~_clickable_img"
_ROLES = "save|load|quicksave|quickload|title|menu|window|skip|auto|backlog|fullscreen|sleepgame"

# fmt: off
ROWS = [
    Row("link", (KAGPY,), "Begin an option whose caption is the text up to `[endlink]`.",
        f"{_WAY} color hint {_SOUNDS}", form="option", fixed={"kind": "link", "pick": "retire"}),
    Row("link", (KAG3,), "Begin an option whose caption is the text up to `[endlink]`.",
        f"{_WAY} color ~opacity {_KAG3_EXTRAS}", form="option",
        fixed={"kind": "link", "pick": "lock"}),
    Row("link", (TYRANO,), "Begin an option whose caption is the text up to `[endlink]`.",
        "storage:script target once>pick:once=true ~keyfocus", form="option",
        fixed={"kind": "link"}),
    Row("endlink", ALL, "End the caption of a `[link]`."),
    Row("glink", AS_TYRANO, "Add a text button. Picking it clears the message windows.",
        f"text:html {_WAY} preexp:code x:auto y:auto width height name size color:text font_color"
        f" graphic enterimg cm>pick:clears=true {_SOUNDS} face bold ~opacity ~edge ~shadow"
        f" ~autopos ~clickimg ~hold {_FOCUS}", form="option",
        fixed={"kind": "glink", "floats": True}),
    Row("button", (KAGPY,), "Add a picture button. With `fix` it stays, and calls its target.",
        f"graphic text {_WAY} {_BOX} enterimg hint fix role:{_ROLES} {_SOUNDS}", form="option",
        fixed={"kind": "button", "pick": "retire", "floats": True}),
    Row("button", (KAG3,), "Add a picture button at the text cursor.",
        f"graphic>strip normal>graphic:picture over>enterimg:picture on>clickimg:picture {_WAY}"
        f" ~graphickey ~recthit {_KAG3_EXTRAS}", form="option",
        fixed={"kind": "button", "pick": "lock"}),
    Row("button", (TYRANO,), "Add a picture button. With `fix` it stays, and calls its target.",
        f"graphic folder {_WAY} preexp:code {_BOX} enterimg clickimg hint fix role:{_ROLES}"
        f" {_SOUNDS} ~activeimg ~autoimg ~skipimg ~visible ~auto_next ~savesnap {_FOCUS}",
        form="option", fixed={"kind": "button", "pick": "keep", "floats": True}),
    Row("clickable", AS_TYRANO, "Make a rectangle of the screen an option.",
        f"width! height! x y storage:script target color opacity ~mouseopacity ~border ~name"
        f" {_FOCUS}", form="option", fixed={"kind": "area", "pick": "clear", "floats": True}),
    Row("clearfix", AS_TYRANO, "Remove the fixed buttons, or those of one name.", "name"),
    Row("s", ALL, "Offer the options that are on the stage. With none, end the story.",
        form="stop"),
    Row("locklink", AS_KAG3, "Make every option unpickable.", fixed={"locked": True}),
    Row("unlocklink", AS_KAG3, "End `[locklink]`.", "", "locklink", {"locked": False}),
    Row("edit", AS_KAG3, "Add a text box that holds a variable.",
        "name!:code initial>value length>width maxchars color bgcolor opacity", form="field",
        fixed={"type": "string"}),
    Row("edit", (TYRANO,), "Add a text box for a variable.",
        "name!:code initial>value placeholder left>x top>y width height size color maxchars"
        " ~length ~face ~autocomplete", form="field", fixed={"type": "string", "floats": True}),
    Row("checkbox", AS_KAG3, "Add a tick box that holds a variable.",
        "name!:code color bgcolor opacity", form="field", fixed={"type": "boolean"}),
    Row("dialog", (TYRANO,), "Show a notice, then jump if there is a target.",
        "text:html storage:script target ~type ~name ~storage_cancel ~target_cancel ~label_ok"
        " ~label_cancel", form="dialog", lacks="play goes on at once, as if OK were pressed"),
    Row("commit", ALL, "Store what the text and tick boxes hold in their variables."),
    Row("input", AS_KAG3, "Ask for a line of text, and store it in a variable.",
        "name!:code prompt ~title",
        body="[er][ch text=%prompt|][r][edit name=%name][waitclick][commit][er]"),
]
# fmt: on
