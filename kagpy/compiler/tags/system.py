"""Waiting and the system, and the original engines' tags that kagpy does not play."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, KAG3, TYRANO, Row

_NO_MENUS = "the player has no save, load or backlog menus, so it only notes the request"


def _menu(name: str, dialect: str, what: str, notation: str = "") -> Row:
    return Row(name, (dialect,), what, notation, "config", {"request": name}, lacks=_NO_MENUS)


def _switch(name: str, dialect: str, what: str, key: str, value: bool) -> Row:
    return Row(name, (dialect,), what, "", "config", {key: value})


# fmt: off
ROWS = [
    Row("wait", AS_KAG3, "Pause for `time` milliseconds.", "time! mode:normal|until canskip=true"),
    Row("wait", (TYRANO,), "Pause for `time` milliseconds.", "time!"),
    Row("resetwait", AS_KAG3, "Set the moment that `[wait mode=until]` counts from."),
    Row("wc", AS_KAG3, "Pause as long as `time` characters would take.", "time=1 canskip=true"),
    Row("waitclick", AS_KAG3, "Wait for a click, with no mark.", form="wait",
        fixed={"kind": "click"}),
    Row("title", ALL, "Set the window's title.", "name!>title", "config"),
    Row("clickskip", AS_KAG3, "Let a click cut typing and effects short, or not.",
        "enabled!>click_skip", "config"),
    Row("tempsave", (KAG3,), "Keep the pictures and sound in memory.", "place=0"),
    Row("tempload", (KAG3,), "Bring back what `[tempsave]` kept.",
        "place=0 se:flag=true bgm:flag=true backlay:flag=false"),
    Row("history", (KAG3,), "Switch recording to the backlog, and the player's way to it.",
        "output>history_output:flag enabled>history_enabled", "config", lacks=_NO_MENUS),
    Row("rclick", (KAG3,), "Say what a right click does.",
        "enabled>right_click ~call ~jump ~storage ~target ~name", "config",
        lacks="a right click only hides the text; it runs no script"),
    _menu("save", KAG3, "Save to a slot.", "place:integer=0 ask"),
    _menu("load", KAG3, "Load from a slot.", "place:integer=0 ask"),
    _menu("showhistory", KAG3, "Open the backlog."),
    _menu("showsave", TYRANO, "Open the save menu."),
    _menu("showload", TYRANO, "Open the load menu."),
    _menu("showlog", TYRANO, "Open the backlog."),
    _menu("showmenu", TYRANO, "Open the menu."),
    Row("store", (KAG3,), "Allow saving and loading, or not.",
        "enabled!>can_save", "config", lacks=_NO_MENUS),
    Row("disablestore", (KAG3,), "Forbid saving.", "~store ~restore", "config",
        {"can_save": False}, lacks=_NO_MENUS),
    _switch("locksnapshot", KAG3, "Freeze the picture for saves.", "snapshot_locked", True),
    _switch("unlocksnapshot", KAG3, "End `[locksnapshot]`.", "snapshot_locked", False),
    _switch("showmenubutton", TYRANO, "Allow the menu button.", "menu_button", True),
    _switch("hidemenubutton", TYRANO, "Hide the menu button.", "menu_button", False),
    _switch("start_keyconfig", TYRANO, "Let keys drive the story.", "keys", True),
    _switch("stop_keyconfig", TYRANO, "Stop keys from driving the story.", "keys", False),
]
# fmt: on

NEEDLESS = {
    KAG3: "loadplugin mappfont cursor trace hact endhact hr nextskip cancelskip cancelautomode"
    " record autolabelmode",
    TYRANO: "preload wait_preload unload loading_log loadcss cursor trace pushlog nolog endnolog"
    " skipstop cancelskip autostop savesnap config_record_label closeconfirm_on closeconfirm_off"
    " glyph_auto glyph_skip vibrate vibrate_stop",
}
"""Not played, but the story is the same without them: a warning."""

UNSUPPORTED = {
    KAG3: "macropop waittrig timeout ctimeout click cclick wheel cwheel video openvideo"
    " preparevideo playvideo stopvideo pausevideo resumevideo rewindvideo videolayer"
    " clearvideolayer videosegloop cancelvideosegloop videoevent cancelvideoevent wv wp"
    " copybookmark erasebookmark goback interrupt",
    TYRANO: "_s apply_local_patch autoconfig autoload autosave autostart awakegame bgcamera bgmovie"
    " body breakgame changevol chara_layer_mod check_web_patch checkpoint clear_checkpoint"
    " dialog_config dialog_config_filter dialog_config_ng dialog_config_ok endhtml"
    " fps_control_start fps_control_stop free_layermode fuki_chara fuki_start fuki_stop"
    " glink_config hidemessage html label lang_set layermode layermode_movie loadjs message_config"
    " mode_effect movie obj_model_mod obj_model_new popopo position_filter qr_config qr_define"
    " rollback save_img screen_full set_resizecall skipstart sleepgame speak_off speak_on"
    " stop_bgcamera stop_bgmovie stop_xanim style sysview text vchat_chara vchat_config vchat_in"
    " voconfig vostart vostop wait_bgmovie wait_cancel web xanim",
}
"""Not played: an error, unless `ignore` lists them. So is each of Tyrano's `3d_` tags."""
