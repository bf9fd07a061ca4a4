"""Sound."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, AS_TYRANO, KAG3, KAGPY, TYRANO, Row

_MUSIC = "storage!:music loop=true"
_EFFECT = "storage!:sound buf=0 loop=false"
_TYRANO_EXTRAS = "volume>level ~sprite_time ~html5 ~click ~stop"
_NO_CUES = "nothing happens when the music gets there"


def _waits_for(name: str, dialects: tuple[str, ...], effect: str, what: str) -> Row:
    notation = "canskip=false " + ("buf=0" if effect.endswith("se") else "~buf")
    return Row(name, dialects, f"Wait for {what}.", notation, "wait_effect", {"effect": effect})


# fmt: off
ROWS = [
    Row("playbgm", (KAGPY,), "Start music. `time` fades it in.", f"{_MUSIC} volume>level time"),
    Row("playbgm", (KAG3,), "Start music.", _MUSIC),
    Row("playbgm", (TYRANO,), "Start music.",
        f"{_MUSIC} {_TYRANO_EXTRAS} fadein:flag time@fadein restart:flag ~buf ~pause ~seek"),
    Row("fadeinbgm", AS_KAG3, "Fade music in.", f"{_MUSIC} time=5000", "playbgm"),
    Row("fadeinbgm", (TYRANO,), "Fade music in.", f"{_MUSIC} time=2000 {_TYRANO_EXTRAS} ~buf",
        "playbgm"),
    Row("xchgbgm", ALL, "Fade from one piece to another, unless that one is playing.",
        f"{_MUSIC} time=2000 volume ~overlap ~buf", "playbgm", {"restart": False}),
    Row("stopbgm", AS_KAG3, "Stop the music. `time` fades it out.", "time"),
    Row("stopbgm", (TYRANO,), "Stop the music.", "fadeout:flag time@fadeout ~buf ~stop"),
    Row("fadeoutbgm", ALL, "Fade the music out.", "time=2000 ~buf", "stopbgm"),
    Row("pausebgm", ALL, "Pause the music.", "~buf", "bgmopt", {"paused": True}),
    Row("fadepausebgm", AS_KAG3, "Fade the music out, and pause it.", "time!", "bgmopt",
        {"paused": True}),
    Row("resumebgm", ALL, "Go on with paused music.", "~buf", "bgmopt", {"paused": False}),
    Row("fadebgm", AS_KAG3, "Glide to a new music volume.", "volume! time=5000", "bgmopt"),
    Row("bgmopt", ALL, "Set the music's volume.", "volume gvolume time ~buf ~effect ~next"),
    _waits_for("wb", ALL, "fade_bgm", "a fade of the music"),
    _waits_for("wl", AS_KAG3, "bgm", "the music to end, unless it loops"),
    _waits_for("wbgm", AS_TYRANO, "bgm", "the music to end, unless it loops"),
    Row("setbgmstop", (KAG3,), "Arrange a jump for when the music ends.",
        "storage>end_storage target>end_target:text exp>end_exp:text", "bgmopt", lacks=_NO_CUES),
    Row("setbgmlabel", (KAG3,), "Arrange a jump for a cue in the music.",
        "name!>cue storage>cue_storage target>cue_target:text exp>cue_exp:text", "bgmopt",
        lacks=_NO_CUES),
    Row("playse", (KAGPY,), "Play a sound on a buffer.", f"{_EFFECT} volume>level time"),
    Row("playse", (KAG3,), "Play a sound on a buffer.", _EFFECT),
    Row("playse", (TYRANO,), "Play a sound on a buffer.",
        f"{_EFFECT} {_TYRANO_EXTRAS} fadein:flag time@fadein ~clear ~chara"),
    Row("fadeinse", ALL, "Fade a sound in.", f"{_EFFECT} time=2000 volume>level ~sprite_time",
        "playse"),
    Row("stopse", AS_KAG3, "Stop a buffer. `time` fades it out.", "buf=0 time"),
    Row("stopse", (TYRANO,), "Stop a buffer.", "buf=0 fadeout:flag time@fadeout ~stop"),
    Row("fadeoutse", ALL, "Fade a buffer out.", "buf=0 time=2000", "stopse"),
    Row("pausese", AS_TYRANO, "Pause a buffer.", "buf=0", "seopt", {"paused": True}),
    Row("resumese", AS_TYRANO, "Go on with a paused buffer.", "buf=0", "seopt", {"paused": False}),
    Row("fadese", AS_KAG3, "Glide to a new volume of a buffer.", "volume! time! buf=0", "seopt"),
    Row("seopt", ALL, "Set a buffer's volume and balance.",
        "buf=0 volume gvolume pan time ~effect ~next"),
    _waits_for("wf", AS_KAG3, "fade_se", "a fade of a buffer"),
    _waits_for("ws", AS_KAG3, "se", "a sound to end, unless it loops"),
    _waits_for("wse", AS_TYRANO, "se", "a sound to end, unless it loops"),
]
# fmt: on
