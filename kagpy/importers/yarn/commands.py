"""Turns the commands that a Yarn story sends to its game into declared tags."""

import re

from kagpy.compiler.tags import rows_of, support_of
from kagpy.importers import code, kag
from kagpy.importers.draft import Draft, Unsupported, quoted
from kagpy.importers.yarn.expressions import Declarations, as_string
from kagpy.importers.yarn.lines import VALUE
from kagpy.importers.yarn.text import attribute

_WORD = re.compile(rf'"((?:[^"\\]|\\.)*+)"|((?:{VALUE}|\S)++)')
_MAX_ARGUMENTS = 64


class Commands:
    def __init__(self, draft: Draft, declared: Declarations) -> None:
        self._draft = draft
        self._declared = declared
        self._tags: dict[str, str] = {}
        self._names = kag.Names("cond")

    def command(self, text: str) -> str:
        """`<<walk Ann "the door">>`"""
        name, *words = [inside or bare for inside, bare in _WORD.findall(text)] or [""]
        return self._tag(name, [attribute(word, self._declared) for word in words])

    def call(self, text: str) -> str:
        """`<<call walk("Ann", 2)>>`"""
        parser = self._declared.parser(text)
        name = parser.take()
        parser.expect("(")
        values = [as_string(value) for value in parser.all_of(lambda: parser.items(")"))]
        given = [kag.Computed(v.text) if v.constant is None else v.constant for v in values]
        return self._tag(
            name, [value.replace("\n", " ") if "\n" in value else value for value in given]
        )

    def wait(self, text: str) -> str:
        seconds = self._declared.value(text.removeprefix("{").removesuffix("}"))
        if re.fullmatch(r"[0-9]{1,5}(\.[0-9]+)?", seconds.text):
            time = str(round(float(seconds.text) * 1000))
        else:
            time = kag.Computed(code.binary(seconds, "*", code.number("1000")).text)
        return kag.tag("wait", time=time, canskip="false")

    def _tag(self, name: str, arguments: list[str]) -> str:
        if not name or "{" in name:
            raise Unsupported("a command with no fixed name is not carried over")
        if len(arguments) > _MAX_ARGUMENTS:
            raise Unsupported(f"{quoted(name)} has more than {_MAX_ARGUMENTS} arguments")
        if name not in self._tags:
            self._tags[name] = self._names.fresh(tag_name(name))
        tag, commands = self._tags[name], self._draft.commands
        commands[tag] = max(commands.get(tag, 0), len(arguments))
        return kag.tag(tag, **{f"arg{n}": value for n, value in enumerate(arguments, 1)})


def tag_name(name: str) -> str:
    """`fadeOut` becomes `fade_out`. A name that KAG has, or cannot have, gets `game_` before it."""
    words = re.findall("[a-z0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower())
    tag = "_".join(words)
    is_free = tag[:1].isalpha() and support_of("kagpy", tag) == "unknown"
    return tag if is_free and tag not in rows_of("kagpy") else "_".join(["game", *words])
