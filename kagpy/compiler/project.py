"""Opens a project: finds its root and first script, its settings and its dialect."""

import posixpath
import re
from pathlib import Path

from attrs import define, evolve

from kagpy.compiler.dialects import DIALECTS, Dialect
from kagpy.compiler.engine_config import EngineConfig
from kagpy.compiler.files import KINDS, UNICODE, Files
from kagpy.compiler.settings import SETTINGS_FILE, Settings, parse_settings
from kagpy.errors import KagpyError
from kagpy.story.model import Json

_ANY_ENCODING = DIALECTS["kagpy"].encodings
_SCRIPT_FOLDERS = ("", "scenario", "data/scenario")
_FIRST_PROCESS = re.compile(r"""^[ \t]*kag\.process\(\s*["']([^"']+)["']""", re.MULTILINE)


@define
class Project:
    files: Files
    settings: Settings
    dialect: Dialect
    """With the project's own settings worked in."""
    start: str
    """The first script, and perhaps a label: `scenario/first.ks*intro`."""
    scripts: str
    """The folder of the story's scripts."""
    is_lone: bool
    """Whether it is one script with no settings, so that its neighbours may be strangers."""
    look: Json
    """The story's `settings`: title, screen and first message window."""
    centers: dict[str, float]

    def description(self) -> str:
        """All of it that a script's result may depend on, but for what files there are."""
        files = self.files
        rules = files.base, files.searches, files.searches_all
        return ascii((rules, self.settings, self.dialect, self.start, self.scripts, self.centers))

    def is_like(self, other: Project) -> bool:
        """Whether it is in the same folder, with the same settings."""
        return self.files.root == other.files.root and self == evolve(other, files=self.files)


def open_project(path: Path, overrides: Json) -> Project:
    if not path.exists():
        raise KagpyError(f"{path}: there is no such file or folder")
    files = Files(_root_of(path))
    scripts = next((f for f in _SCRIPT_FOLDERS if files.file(posixpath.join(f, "first.ks"))), None)
    if scripts is None:
        scripts = next((f for f in _SCRIPT_FOLDERS[1:] if files.resolve(f)), "")
    files.base = files.resolve(posixpath.dirname(scripts)) or ""
    toml = files.file(SETTINGS_FILE) or files.file(posixpath.join(files.base, SETTINGS_FILE))
    settings = parse_settings(_text(files, toml), str(files.root / (toml or "")), overrides)
    config = EngineConfig(_text(files, _system_file(files, "Config.tjs")))
    dialect = _dialect(settings, config)
    files.searches, files.searches_all = not dialect.tyrano, dialect.kirikiri and path.is_dir()
    width = settings.width or config.side("scWidth", dialect.screen[0])
    height = settings.height or config.side("scHeight", dialect.screen[1])
    name = path.stem if path.is_file() and not toml else files.root.resolve().name
    look = {
        "title": settings.title or config.title or name,
        "width": width,
        "height": height,
        "own_title": dialect.is_port,
        "speaker": "item" if dialect.tyrano else "box",
        "window": _window(dialect, config, width, height),
        "config": {"user_delay": config.number("chSpeed", 30), "face_time": 600 * dialect.tyrano},
    }
    start = _start(path, files, settings, dialect)
    is_lone = path.is_file() and not toml
    scripts = files.resolve(scripts) or ""
    return Project(files, settings, dialect, start, scripts, is_lone, look, config.centers(width))


def find_place(files: Files, written: str, home: str = "") -> str:
    """Resolve `file.ks*label`, where either half may be left out."""
    name, _, label = written.partition("*")
    file = files.find(name, KINDS["script"]) or files.file(name) if name else home
    if not file:
        raise KagpyError(f"{files.root}: there is no script `{name}`")
    return f"{file}*{label}"


def _root_of(path: Path) -> Path:
    """A script, or its folder, may lie a little way inside the project."""
    root = path if path.is_dir() else path.parent
    if Files(root).file(SETTINGS_FILE):
        return root
    if path.is_file():
        near = [
            folder for folder in path.resolve().parents[:3] if folder.name.lower() == "scenario"
        ]
        root = near[0] if near else root
    if root.resolve().name.lower() == "scenario":
        root = root.resolve().parent
    above = root.resolve().parent
    return (
        above
        if root.resolve().name.lower() == "data" and Files(above).file(SETTINGS_FILE)
        else root
    )


def _text(files: Files, path: str | None) -> str:
    try:
        return files.read(path, _ANY_ENCODING)[0] if path else ""
    except KagpyError as error:
        raise KagpyError(f"{files.root / (path or '')}: cannot be read: {error}") from None


def _system_file(files: Files, name: str) -> str | None:
    places = (posixpath.join(files.base, folder, name) for folder in ("", "system"))
    return next(filter(None, map(files.file, places)), None)


def _dialect(settings: Settings, config: EngineConfig) -> Dialect:
    dialect = DIALECTS[settings.dialect or config.dialect or "kagpy"]
    stock_cr = config.ignore_cr or not dialect.kirikiri
    syntax = evolve(
        dialect.syntax,
        ignore_cr=stock_cr if settings.ignore_cr is None else settings.ignore_cr,
        keep_spaces=config.number("KeepSpaceInParameterValue", 2),
        speaker_pattern=settings.speaker_pattern,
    )
    encodings = (*UNICODE, *settings.encodings) if settings.encodings else dialect.encodings
    return evolve(dialect, syntax=syntax, encodings=encodings)


def _window(dialect: Dialect, config: EngineConfig, width: int, height: int) -> Json:
    if dialect.tyrano:
        return config.window(width, height, 28) | {"padding": 10}
    if dialect.kirikiri:
        return config.window(width, height, 24)
    margin, tall = width // 32, height * 3 // 10
    box = {"left": margin, "top": height - tall - margin // 2, "width": width - 2 * margin}
    box |= {"height": tall, "frame_opacity": 215, "radius": margin // 3}
    box |= {
        "marginl": margin,
        "marginr": margin,
        "margint": margin * 2 // 3,
        "marginb": margin // 2,
    }
    font = {"size": max(height // 24, 1), "color": "#ffffff", "linespacing": height // 90}
    return box | {"color": "#141a2b", "font": font}


def _start(path: Path, files: Files, settings: Settings, dialect: Dialect) -> str:
    if path.is_file():
        inside = (path.parent.resolve() / path.name).relative_to(files.root.resolve())
        return f"{inside.as_posix()}*"
    places = (files.file(posixpath.join(folder, "first.ks")) for folder in _SCRIPT_FOLDERS)
    first = next(filter(None, places), "")
    if settings.start:
        return find_place(files, settings.start, first)
    if dialect.kirikiri:
        # A framework such as KAGeXpress runs its own script first.
        found = _FIRST_PROCESS.search(_text(files, _system_file(files, "Initialize.tjs")))
        if found and files.find(found[1], KINDS["script"]):
            return find_place(files, found[1])
    if first:
        return f"{first}*"
    for folder in filter(None, map(files.resolve, _SCRIPT_FOLDERS)):
        files.require_readable(folder)
    raise KagpyError(f"{path}: there is no first.ks in it, in scenario/ or in data/scenario/")
