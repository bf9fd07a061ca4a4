"""What an export makes of pictures and sounds, and whether Godot agrees with it."""

import io
import os
import struct
import subprocess
import sys
import time

import numpy
import pytest
import soundfile
from attrs import evolve
from PIL import Image

from kagpy import KagpyError, cache, compile_project
from kagpy.godot import folder, formats
from kagpy.godot.engine import run_headless
from kagpy.godot.export import export_story
from tests.godot.projects import ART, build, export, picture, write_files


def saved(mode, kind, size=(8, 4), **options):
    data = io.BytesIO()
    Image.new("RGB", size, "red").convert(mode).save(data, kind, **options)
    return data.getvalue()


def sound(kind, subtype, channels=1):
    data = io.BytesIO()
    soundfile.write(data, numpy.zeros((9600, channels)), 48000, subtype, format=kind)
    return data.getvalue()


def run_length_bmp():
    """Four rows, each one run of eight red pixels."""
    body = bytes([0, 0, 255, 0]) + bytes([8, 0, 0, 0]) * 4 + bytes([0, 1])
    header = struct.pack("<IiiHHIIiiII", 40, 8, 4, 1, 8, 1, len(body) - 4, 0, 0, 1, 0)
    return struct.pack("<2sIII", b"BM", 54 + len(body), 0, 58) + header + body


ANIMATED = {"save_all": True, "append_images": [Image.new("RGB", (8, 4), "blue")]}
AS_THEY_ARE = {
    "jpeg.png": saved("RGB", "jpeg"),
    "progressive.JPEG": saved("RGB", "jpeg", progressive=True),
    "trailer.jpg": saved("RGB", "jpeg") + bytes(100),
    "palette.bmp": saved("P", "bmp"),
    "plain.webp": saved("RGBA", "webp"),
    "shape.svg": b'<?xml version="1.0"?><svg width="8" height="4"><path d="M0 0h8v4h-8z"/></svg>',
    "vorbis.ogg": sound("OGG", "VORBIS"),
    "vorbis.wav": sound("OGG", "VORBIS"),
    "pcm24.wav": sound("WAV", "PCM_24", 2),
    "float.wav": sound("WAV", "FLOAT"),
    "layer3.mp3": sound("MP3", "MPEG_LAYER_III"),
}
CONVERTED = {
    "still.gif": saved("P", "gif"),
    "png.gif": saved("RGB", "png"),
    "gif.png": saved("P", "gif"),
    "cmyk.jpg": saved("CMYK", "jpeg"),
    "runs.bmp": run_length_bmp(),
    "headless.dib": saved("RGB", "dib"),
    "packed.tga": saved("RGBA", "tga", compression="tga_rle"),
    "trailer.png": saved("RGB", "png") + bytes(100),
}
NOTED = {
    "moving.gif": (saved("RGB", "gif", **ANIMATED), "first frame"),
    "moving.webp": (saved("RGB", "webp", lossless=True, **ANIMATED), "first frame"),
}
LEFT_OUT = {
    "cut.png": (picture()[:60], "it is damaged"),
    "cut.jpg": (picture(kind="jpeg")[:700], "it is damaged"),
    "wide.png": (saved("L", "png", (20000, 1)), "it is too large"),
    "kirikiri.tlg": (b"TLG6.0\0raw\x1a", "it is TLG. Save it as PNG"),
    "pointer.png": (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    "empty.png": (b"", "it is an empty file"),
    "opus.ogg": (sound("OGG", "OPUS"), "it is Opus. Convert it to Ogg Vorbis"),
    "adpcm.wav": (sound("WAV", "MS_ADPCM"), "not plain PCM"),
    "surround.wav": (sound("WAV", "PCM_16", 6), "not plain PCM in mono or stereo"),
    "flac.ogg": (sound("FLAC", "PCM_16"), "it is FLAC"),
    "picture.ogg": (picture(), "it is a .png file"),
    "vorbis.opus": (sound("OGG", "VORBIS"), "Rename it to .ogg"),
    "film.webm": (b"\x1a\x45\xdf\xa3", "it is WebM. Convert it to Ogg Theora"),
}
LOADER = """extends SceneTree
func _initialize() -> void:
	var assets = load("res://addons/kagpy/view/assets.gd").new("res://story/assets")
	for name in OS.get_cmdline_user_args():
		var is_sound = name.get_extension() in ["ogg", "wav", "mp3"]
		var loaded = assets.sound(name, false) if is_sound else assets.picture(name)
		print(name, " loads" if loaded and (is_sound or loaded.get_width() == 8) else " fails")
	print("done")
	quit()
"""


def export_assets(tmp_path, files):
    write_files(tmp_path / "source", {"first.ks": "Hi[p]"} | files)
    story = evolve(compile_project(tmp_path / "source").story, assets=list(files))
    return export_story(story, tmp_path / "source", tmp_path / "game")


def test_godot_loads_every_asset_that_is_exported(godot, tmp_path):
    files = AS_THEY_ARE | CONVERTED | {name: data for name, (data, _) in NOTED.items()}
    assert [note.split()[0] for note in export_assets(tmp_path, files).notes] == list(NOTED)
    assets = tmp_path / "game/story/assets"
    assert {name: (assets / name).read_bytes() for name in AS_THEY_ARE} == AS_THEY_ARE
    for name in CONVERTED | NOTED:
        with Image.open(assets / f"{name}.png", formats=["PNG"]) as image:
            assert image.convert("RGB").getpixel((0, 0)) == pytest.approx((255, 0, 0), abs=3)
    write_files(tmp_path / "game", {"loader.gd": LOADER})
    arguments = ["-s", "loader.gd", "--", *files]
    output = run_headless(tmp_path / "game", arguments, timeout=60, marker="done")
    assert [name for name in files if f"{name} loads" not in output] == []


@pytest.mark.parametrize("name", LEFT_OUT)
def test_what_godot_cannot_load_is_left_out_with_its_cure(tmp_path, name):
    data, words = LEFT_OUT[name]
    for _ in range(2):
        (note,) = export_assets(tmp_path, {name: data}).notes
        assert note.startswith(name) and words in note
    assert not (tmp_path / "game/story/assets").exists()


def test_a_gif_keeps_its_clear_pixels(tmp_path):
    data = io.BytesIO()
    Image.new("P", (2, 2)).save(data, "gif", transparency=0)
    export_assets(tmp_path, {"a.gif": data.getvalue()})
    with Image.open(tmp_path / "game/story/assets/a.gif.png") as image:
        assert image.getpixel((0, 0))[3] == 0


def test_a_note_names_the_line_that_uses_the_asset(tmp_path):
    report = build(tmp_path, "Hi[p]\n[playbgm storage=c]", files={"bgm/c.ogg": b"fLaC"})
    assert report.notes[0].startswith("first.ks:2: bgm/c.ogg is left out")


@pytest.mark.parametrize("asset", ["../private.png", "link.png", "linked/private.png"])
def test_no_asset_comes_from_outside_the_project(tmp_path, asset):
    write_files(tmp_path, {"private.png": picture(), "source/first.ks": f"[bg storage={asset}]"})
    (tmp_path / "source/link.png").symlink_to(tmp_path / "private.png")
    (tmp_path / "source/linked").symlink_to(tmp_path)
    compiled = compile_project(tmp_path / "source")
    assert (compiled.story.assets, compiled.errors[0].code) == ([], "missing-file")
    with pytest.raises(KagpyError, match="inside the project"):
        export_story(evolve(compiled.story, assets=[asset]), compiled.root, tmp_path / "game")


def test_exporting_again_opens_only_the_assets_that_changed(tmp_path, monkeypatch):
    script = "[bg storage=day][bg storage=night][bg storage=a]"
    write_files(tmp_path / "source", ART | {"first.ks": script, "a.gif": saved("P", "gif")})
    monkeypatch.setattr(cache, "_SETTLING_SECONDS", -1)
    for _ in range(2):
        export(tmp_path / "source", tmp_path / "game")
    opened = []
    for module, name in [(formats, "identify"), (formats, "to_png"), (folder, "digest_of")]:
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda it, real=real: opened.append(it) or real(it))
    write_files(tmp_path / "source", {"bgimage/night.png": picture(color="pink")})
    export(tmp_path / "source", tmp_path / "game")
    in_project = {it.name for it in opened if str(it).startswith(str(tmp_path))}
    assert in_project == {"night.png"}
    night = tmp_path / "game/story/assets/bgimage/night.png"
    assert night.read_bytes() == picture(color="pink")


def test_an_export_needs_no_cache(tmp_path, monkeypatch):
    write_files(tmp_path, {"file": ""})
    monkeypatch.setenv("KAGPY_CACHE", str(tmp_path / "file/cache"))
    assert export_assets(tmp_path, {"a.gif": saved("P", "gif")}).notes == []
    assert (tmp_path / "game/story/assets/a.gif.png").read_bytes().startswith(b"\x89PNG")


def test_the_cache_drops_what_has_long_been_unused(tmp_path, monkeypatch):
    monkeypatch.setenv("KAGPY_CACHE", str(tmp_path / "cache"))
    unused, used = cache.cached(bytes, "unused"), cache.cached(bytes, "used")
    for path in (unused, used):
        os.utime(path, (0, time.time() - 40 * 24 * 3600))
    cache.entry("used")
    build(tmp_path, "Hi[p]")
    assert (unused.exists(), used.exists()) == (False, True)


def test_a_plain_story_imports_neither_pillow_nor_harfbuzz(tmp_path):
    write_files(tmp_path, ART | {"first.ks": "[bg storage=day]Café “Привет”…[p]"})
    code = "import kagpy, sys; kagpy.export_project(kagpy.compile_project('.'), 'game');"
    code += "print(sorted({'PIL', 'uharfbuzz', 'kagpy'} & sys.modules.keys()))"
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert output.strip() == "['kagpy']"
