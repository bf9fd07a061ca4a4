"""The project file and scenes that an export starts with."""

import json

from kagpy.story.model import Json

ADDON_FOLDER = "addons/kagpy"
STORY_FOLDER = "story"
STORY_FILE = f"{STORY_FOLDER}/story.json"
STORY_SCENE = f"{STORY_FOLDER}/story.tscn"
THEME_FILE = f"{STORY_FOLDER}/theme.tres"
ASSET_FOLDER = f"{STORY_FOLDER}/assets"
FONT_FOLDER = f"{STORY_FOLDER}/fonts"
PROJECT_FILE = "project.godot"
PRESETS_FILE = "export_presets.cfg"
MAIN_SCENE = "main.tscn"

KEEP_AS_IT_IS = b'[remap]\n\nimporter="keep"\n'
"""An `.import` file that has Godot pack an asset's own bytes, so that no import is needed."""

EMPTY_THEME = b'[gd_resource type="Theme" format=3]\n\n[resource]\n'

GIT_FILES = {
    ".gitignore": b".godot/\n",
    ".gitattributes": f"* text=auto eol=lf\n{STORY_FOLDER}/*/** -text\n".encode(),
}
"""Other line ends would pass for edits, and would move what the story's index points at."""

LINE_BREAK_SETTING = "locale/include_text_server_data=true"

_PRESETS = {
    "Linux": ("Linux", "binary_format/embed_pck=true"),
    "Windows": ("Windows Desktop", "binary_format/embed_pck=true"),
    "macOS": ("macOS", 'application/bundle_identifier="org.example.story"'),
    "Web": ("Web", "variant/thread_support=false"),
}

_MAX_NAME = 60
"""Godot names a folder after the project, and a folder's name may take 255 bytes."""

_FILLS_PARENT = """\
anchor_right = 1.0
anchor_bottom = 1.0
grow_horizontal = 2
grow_vertical = 2
"""


def project_file(settings: Json) -> bytes:
    title = "".join(c if c.isprintable() else " " for c in settings["title"])[:_MAX_NAME]
    return f"""\
config_version=5

[application]

config/name={json.dumps(title.strip() or "Story", ensure_ascii=False)}
run/main_scene="res://{MAIN_SCENE}"
boot_splash/bg_color=Color(0, 0, 0, 1)
boot_splash/show_image=false

[display]

window/size/viewport_width={settings["width"]:d}
window/size/viewport_height={settings["height"]:d}
window/stretch/mode="canvas_items"

[editor_plugins]

enabled=PackedStringArray("res://{ADDON_FOLDER}/plugin.cfg")

[internationalization]

{LINE_BREAK_SETTING}

[rendering]

renderer/rendering_method="gl_compatibility"
renderer/rendering_method.mobile="gl_compatibility"
textures/vram_compression/import_etc2_astc=true
environment/defaults/default_clear_color=Color(0, 0, 0, 1)
""".encode()


def presets_file() -> bytes:
    presets = (
        f"""\
[preset.{number}]

name="{name}"
platform="{platform}"
runnable=true
export_filter="all_resources"
include_filter="{STORY_FOLDER}/*"
exclude_filter="{ADDON_FOLDER}/editor/*"
export_path=""

[preset.{number}.options]

{options}
"""
        for number, (name, (platform, options)) in enumerate(_PRESETS.items())
    )
    return "\n".join(presets).encode()


def story_scene() -> bytes:
    return f"""\
[gd_scene format=3]

[ext_resource type="PackedScene" path="res://{ADDON_FOLDER}/player.tscn" id="1"]
[ext_resource type="Theme" path="res://{THEME_FILE}" id="2"]

[node name="Story" instance=ExtResource("1")]
theme = ExtResource("2")
story_path = "res://{STORY_FILE}"
""".encode()


def main_scene() -> bytes:
    return f"""\
[gd_scene format=3]

[ext_resource type="PackedScene" path="res://{STORY_SCENE}" id="1"]

[node name="Main" type="Control"]
layout_mode = 3
anchors_preset = 15
{_FILLS_PARENT}
[node name="Story" parent="." instance=ExtResource("1")]
layout_mode = 1
standalone = true
""".encode()
