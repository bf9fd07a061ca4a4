"""Video and tag plugins: what Godot plays by itself once the story has started it."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, AS_TYRANO, Row

_PLAY = {"playing": True, "paused": False, "rewind": True}
_WHOLE_SCREEN = {"visible": True, "left": 0, "top": 0, "width": 0, "height": 0}
_STOP = {"playing": False}
_END = {"effect": "video"}

# fmt: off
ROWS = [
    Row("movie", AS_TYRANO, "Play a video over everything, and wait for its end.",
        "storage!:video volume skip:flag=true ~bgmode ~mute",
        body="[bgmovie storage=%storage volume=%volume|100 loop=false front=true]"
        "[wait_bgmovie canskip=%skip|true][stop_bgmovie]"),
    Row("bgmovie", AS_TYRANO, "Start a video over the background, or in `front` of everything.",
        "storage!:video loop=true volume=100 front:flag=false ~time ~mute ~stop", "video",
        _PLAY | _WHOLE_SCREEN),
    Row("wait_bgmovie", AS_TYRANO, "Wait for the video to end, unless it loops.",
        "canskip=false ~stop", "wait_effect", _END),
    Row("stop_bgmovie", AS_TYRANO, "Stop the video.", "~time ~wait", "video", _STOP),
    Row("video", AS_KAG3, "Place the video, and set how it plays.",
        "visible left top width height loop volume ~slot ~mode ~position ~frame ~playrate ~pan"
        " ~audiostreamnum"),
    Row("openvideo", AS_KAG3, "Choose the video that `[playvideo]` starts.",
        "storage!:video ~slot", "video", _STOP),
    Row("preparevideo", AS_KAG3, "Show the video's first frame.", "~slot", "video",
        _PLAY | {"paused": True}),
    Row("playvideo", AS_KAG3, "Start a video, over everything.", "storage:video ~slot", "video",
        _PLAY | {"front": True}),
    Row("stopvideo", AS_KAG3, "Stop the video.", "~slot", "video", _STOP),
    Row("pausevideo", AS_KAG3, "Pause the video.", "~slot", "video", {"paused": True}),
    Row("resumevideo", AS_KAG3, "Go on with a paused video.", "~slot", "video", {"paused": False}),
    Row("rewindvideo", AS_KAG3, "Go back to the video's start.", "~slot", "video",
        {"rewind": True}),
    Row("wv", AS_KAG3, "Wait for the video to end, unless it loops.", "canskip=false ~slot",
        "wait_effect", _END),
    Row("start_plugin", ALL,
        "Start the tag plugin `id`, such as `kagpy:snow`, or give a running one new attributes.",
        "id! name layer", is_open=True),
    Row("stop_plugin", ALL, "Stop the instance of that `name`, each one of that `id`, or all.",
        "id name"),
]
# fmt: on
