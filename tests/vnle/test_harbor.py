"""The cases that VNLE's flow rules ask of an integration, on the harbor sample."""

import ast
import sys
from functools import cache
from pathlib import Path

import pytest

from kagpy import compile_project, write_story
from tests.vnle import reader as reader_module
from tests.vnle.reader import Fault, Reader, load

HARBOR = Path(__file__).parents[2] / "samples" / "harbor"
STAGE = {
    "chara_new", "chara_face", "chara_show", "chara_mod", "chara_hide",
    "image", "playbgm", "stopbgm", "playse",
}  # fmt: skip
QUAY = "scenario/first.ks*quay"
"""Where a game enters the story with the coins that the player already has."""
INSIDE = "The lock turns. Inside, the air smells of rope and salt."


@cache
def harbor():
    return write_story(compile_project(HARBOR).story)


class Game:
    """Plays on by itself, and stops at each choice and at each `give_item`."""

    def __init__(self, entry=None, **saved):
        variables = {f"f.{name}": value for name, value in saved.items()}
        self.reader = Reader(load(harbor()), STAGE | {"give_item"}, variables)
        self.lines, self.given = [], []
        self.reader.start(entry)
        self._play()

    @property
    def purse(self):
        return self.reader.variables["f.coins"], self.reader.variables["f.has_key"]

    @property
    def captions(self):
        return list(self.reader.options().values())

    def pick(self, caption):
        self.reader.choose(next(k for k, text in self.reader.options().items() if text == caption))
        return self._play()

    def answer(self, outcome):
        self.reader.resolve(outcome)
        return self._play()

    def _play(self):
        while (kind := self.reader.node["kind"]) not in ("choice", "end"):
            if kind == "dialogue":
                self.lines.append(self.reader.line()[1])
                self.reader.go_on()
            elif (request := self.reader.request())[0] == "give_item":
                self.given.append(request[1])
                break
            else:
                self.reader.resolve("done")
        return self


def test_the_reader_imports_only_the_standard_library():
    tree = ast.parse(Path(reader_module.__file__).read_text("utf-8"))
    imports = [it for it in ast.walk(tree) if isinstance(it, ast.Import | ast.ImportFrom)]
    names = {getattr(it, "module", None) or alias.name for it in imports for alias in it.names}
    assert names <= sys.stdlib_module_names


def test_harbor_requires_only_the_core_and_calls():
    required = load(harbor())["execution"]["requiredCapabilities"]
    assert required == ["core.v1", "substory.call-return.v1"]


@pytest.mark.parametrize("start", [{}, {"entry": QUAY, "coins": 10}])
def test_ten_coins_buy_the_key_and_leave_five(start):
    game = Game(**start).pick("Tell me more").pick("Buy the key").answer("received")
    assert game.given == [{"item": "warehouse_key"}]
    assert game.purse == (5, True)
    assert game.lines[-3:-1] == ["It's yours. You have 5 coins left.", INSIDE]
    assert game.reader.node["kind"] == "end"


def test_two_coins_buy_nothing_and_stay_two():
    game = Game(QUAY, coins=2).pick("Tell me more")
    assert (game.lines[-1], game.captions) == ("The key is five coins. You have 2.", ["Leave"])
    game.pick("Leave")
    assert (game.purse, game.given, game.reader.node["kind"]) == ((2, False), [], "end")


def test_a_declined_key_is_refunded_and_not_taken_for_success():
    game = Game().pick("Tell me more").pick("Buy the key")
    assert game.purse == (5, False)
    game.answer("declined")
    assert game.purse == (10, False)
    assert game.lines[-2].endswith("that makes 10 again.") and INSIDE not in game.lines


def test_a_return_goes_on_after_the_call():
    game = Game()
    assert len(game.reader.stack) == 1
    game.pick("Tell me more")
    assert (game.reader.stack, game.captions) == ([], ["Buy the key", "Leave"])
    assert INSIDE in Game(QUAY, has_key=True).pick("Tell me more").lines


def test_an_end_inside_a_call_ends_the_whole_story():
    game = Game().pick("I must catch the boat back")
    assert game.lines[-1] == "Then run! It won't wait for you."
    assert (game.reader.node["kind"], game.reader.stack) == ("end", [])


def test_a_pending_command_takes_only_one_of_its_outcomes():
    game = Game().pick("Tell me more").pick("Buy the key")
    for wrong in (game.reader.go_on, lambda: game.reader.resolve("lost")):
        with pytest.raises(Fault):
            wrong()
    assert game.purse == (5, False)


def test_each_of_miras_lines_names_her():
    reader = Reader(load(harbor()), STAGE)
    reader.start("scenario/about.ks*more")
    assert reader.line()[0] == "Mira"
