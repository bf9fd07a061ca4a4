"""Sets up the benchmark's story for inkjs and for Dialogue Manager."""

import os
import shutil
from pathlib import Path

from kagpy.errors import KagpyError
from tests.benchmarks import timing
from tests.benchmarks.workload import write_story_as

HERE = Path(__file__).parent
INKJS = "inkjs@2.4"
_PEER_PROJECT = """config_version=5
[autoload]
DialogueManager="*res://addons/dialogue_manager/dialogue_manager.gd"
"""


def install_inkjs(folder):
    if not shutil.which("npm"):
        raise KagpyError("inkjs is installed with npm, which was not found; or give --no-inkjs")
    timing.run("npm", "install", "--silent", "--prefix", folder, INKJS)
    return folder / "node_modules"


def inkjs(modules, job, folder):
    environment = os.environ | {"NODE_PATH": str(modules)}
    return timing.run("node", HERE / "ink.js", job, folder, env=environment)


def write_dialogue_manager(project, checkout, size):
    addon = "addons/dialogue_manager"
    if not (checkout / addon).is_dir():
        raise KagpyError(f"{checkout} has no {addon}")
    shutil.copytree(checkout / addon, project / addon)
    (project / "project.godot").write_text(_PEER_PROJECT)
    timing.godot(project, "--import")
    write_story_as("dialogue-manager", project / "story", size)
    shutil.copy(HERE / "peer_build.gd", project)
    shutil.copy(HERE / "tally.gd", project)
    shutil.copy(HERE / "peer_play.gd", project / "play.gd")
    assert timing.godot(project, "-s", "peer_build.gd").figures == {}
