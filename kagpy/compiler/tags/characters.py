"""Characters."""

from kagpy.compiler.tags.layers import EASINGS
from kagpy.compiler.tags.row import AS_TYRANO, KAGPY, TYRANO, Row

_SLOT = "pos>slot:position"
_STEP = "name! left:step top:step width:step height:step time=600 wait=true"


def _entrances(dialect: str, time: int, slot: str = "") -> list[Row]:
    fade = f"time={time} wait=true layer=0 page=fore"
    show = f"name! face storage:sprite {fade} left top width height zindex depth:front|back reflect"
    return [
        Row("chara_show", (dialect,), "Fade a character in. Those given no place spread out.",
            f"{show} {slot}"),
        Row("chara_hide", (dialect,), "Fade a character out.", f"name! {fade} pos_mode"),
        Row("chara_hide_all", (dialect,), "Fade every character out.", fade, "chara_hide"),
    ]  # fmt: skip


# fmt: off
ROWS = [
    Row("chara_new", AS_TYRANO, "Register a character. `jname` is the name that is shown.",
        "name! storage!:sprite jname color width height reflect"),
    Row("chara_face", AS_TYRANO, "Register another face.", "name! face! storage!:sprite"),
    Row("chara_mouth", (KAGPY,), "Pictures laid over a character while they speak. With no `face`,"
        " they serve every face that has none of its own.", "name! face open!:sprite half:sprite"),
    *_entrances(KAGPY, 300, _SLOT),
    *_entrances(TYRANO, 1000),
    Row("chara_mod", AS_TYRANO, "Change a character's face.",
        "name! face storage:sprite time reflect wait=true ~cross ~next"),
    Row("chara_move", (KAGPY,), "Move or resize a character. With `anim=false` it fades across.",
        f"{_STEP} {_SLOT} anim:flag effect:{EASINGS}"),
    Row("chara_move", (TYRANO,), "Move or resize a character. Without `anim` it fades across.",
        f"{_STEP} anim:flag=false effect:pace"),
    Row("chara_delete", AS_TYRANO, "Unregister a character.", "name!"),
    Row("chara_layer", AS_TYRANO, "Register one look of a part that is drawn over a character.",
        "name! part! id! storage:sprite zindex"),
    Row("chara_part", AS_TYRANO, "Pick looks: each further attribute names a part.",
        "name! time wait=true ~allow_storage", is_open=True),
    Row("chara_part_reset", AS_TYRANO, "Give each part its first look.", "name! ~part",
        "chara_part", {"reset": True}),
    Row("chara_config", AS_TYRANO, "Settings for all characters. `ptext` shows the speaker.",
        "ptext>speaker_item pos_mode memory time>face_time talk_focus:none|brightness|blur"
        " brightness_value:integer blur_value:integer ~pos_change_time ~anim ~effect ~talk_anim"
        " ~talk_anim_time ~talk_anim_value ~talk_anim_zoom_rate", "config"),
]
# fmt: on
