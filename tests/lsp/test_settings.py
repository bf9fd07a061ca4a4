"""The manual's settings for other editors name a command that serves. No editor is run."""

import re
import tomllib

from tests.author import kagpy
from tests.manual import example


def is_the_server(program, *arguments):
    return program == "kagpy" and "Serve an editor" in kagpy(*arguments, "--help")


def test_helix_is_given_the_server_for_scripts():
    settings = tomllib.loads(example("helix"))
    [language] = settings["language"]
    server = settings["language-server"][language["language-servers"][0]]
    assert language["file-types"] == ["ks"] and is_the_server(server["command"], *server["args"])


def test_neovim_is_given_the_server_for_scripts():
    command = re.search(r"cmd = \{(.*?)\}", example("neovim"))[1]
    assert is_the_server(*re.findall(r'"(\w+)"', command))
