"""Waiting and the system, and the original engines' tags that kagpy does not play."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, AS_TYRANO, KAG3, TYRANO, Row

_SLOT = "place:integer=0 ask"


def _ask(
    name: str,
    dialects: tuple[str, ...],
    what: str,
    action: str,
    notation: str = "",
    **fixed: object,
) -> Row:
    """A tag that asks the Godot player for one of its actions, once the story next waits."""
    return Row(name, dialects, what, notation, "config", {"request": action, **fixed})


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
    Row("history", AS_KAG3, "Switch recording to the backlog, and the player's way to it.",
        "output>history_output:flag enabled>history_enabled", "config"),
    _switch("nolog", TYRANO, "Keep what follows out of the backlog.", "history_output", False),
    _switch("endnolog", TYRANO, "End `[nolog]`.", "history_output", True),
    Row("rclick", (KAG3,), "Say what a right click does.",
        "enabled>right_click ~call ~jump ~storage ~target ~name", "config",
        lacks="a right click only hides the text; it runs no script"),
    _ask("save", AS_KAG3, "Save to a slot, at the next wait.", "save_slot", _SLOT),
    _ask("load", AS_KAG3, "Load from a slot.", "load_slot", _SLOT),
    _ask("erasebookmark", (KAG3,), "Delete a slot's save.", "delete_slot", "place:integer=0"),
    _ask("autosave", AS_TYRANO, "Make the autosave, at the next wait.", "save_slot", "~title",
         place="auto"),
    _ask("autoload", (TYRANO,), "Load the autosave.", "load_slot", place="auto"),
    _ask("showhistory", (KAG3,), "Open the backlog.", "backlog"),
    _ask("showsave", AS_TYRANO, "Open the save menu.", "save"),
    _ask("showload", AS_TYRANO, "Open the load menu.", "load"),
    _ask("showlog", AS_TYRANO, "Open the backlog.", "backlog"),
    _ask("showmenu", AS_TYRANO, "Open the menu.", "menu"),
    _ask("screen_full", (TYRANO,), "Go to full screen, or back.", "fullscreen"),
    _ask("skipstart", (TYRANO,), "Start skipping.", "skip", on=True),
    _ask("skipstop", (TYRANO,), "Stop skipping.", "skip", on=False),
    _ask("cancelskip", ALL, "Stop skipping.", "skip", on=False),
    _ask("autostart", (TYRANO,), "Start auto mode.", "auto", on=True),
    _ask("autostop", (TYRANO,), "Stop auto mode.", "auto", "~next", on=False),
    _ask("cancelautomode", AS_KAG3, "Stop auto mode.", "auto", on=False),
    Row("nextskip", (KAG3,), "Allow skipping, or not.", "enabled!>can_skip", "config"),
    Row("store", AS_KAG3, "Allow saving and loading, or not.", "enabled!>can_save", "config"),
    _switch("locksnapshot", KAG3, "Freeze the picture for saves.", "snapshot_locked", True),
    _switch("unlocksnapshot", KAG3, "End `[locksnapshot]`.", "snapshot_locked", False),
    _switch("showmenubutton", TYRANO, "Allow the menu button.", "menu_button", True),
    _switch("hidemenubutton", TYRANO, "Hide the menu button.", "menu_button", False),
    _switch("start_keyconfig", TYRANO, "Let keys drive the story.", "keys", True),
    _switch("stop_keyconfig", TYRANO, "Stop keys from driving the story.", "keys", False),
]
# fmt: on

NEEDLESS = {
    KAG3: "loadplugin mappfont cursor trace hact endhact hr disablestore record autolabelmode"
    " mapdisable clearbgmstop clearbgmlabel",
    TYRANO: "preload wait_preload unload loading_log loadcss cursor trace pushlog"
    " savesnap config_record_label closeconfirm_on closeconfirm_off"
    " glyph_auto glyph_skip vibrate vibrate_stop",
}
"""Not played, but the story is the same without them: a warning."""

UNSUPPORTED = {
    KAG3: "macropop waittrig timeout ctimeout click cclick wheel cwheel videolayer"
    " clearvideolayer videosegloop cancelvideosegloop videoevent cancelvideoevent wp"
    " copybookmark goback interrupt action wact stopaction slider sysbutton csysbutton"
    " movie movecursor",
    TYRANO: "_s apply_local_patch autoconfig awakegame bgcamera body breakgame changevol"
    " chara_layer_mod check_web_patch checkpoint clear_checkpoint dialog_config"
    " dialog_config_filter dialog_config_ng dialog_config_ok endhtml fps_control_start"
    " fps_control_stop free_layermode fuki_chara fuki_start fuki_stop glink_config"
    " hidemessage html label lang_set layermode layermode_movie loadjs message_config"
    " mode_effect obj_model_mod obj_model_new popopo position_filter qr_config qr_define"
    " rollback save_img set_resizecall sleepgame speak_off speak_on stop_bgcamera"
    " stop_xanim style sysview text vchat_chara vchat_config vchat_in voconfig vostart"
    " vostop wait_cancel web xanim",
}
"""Not played: an error, unless `ignore` lists them. So is each of Tyrano's `3d_` tags."""
