"""Backslash escapes in string literals."""

import re

from kagpy.syntax.script.tree import Grammar, syntax_error

_JS_ESCAPE = (
    r"\\(?:(?P<hex>x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\})"
    r"|(?P<octal>[0-3][0-7]{0,2}|[4-7][0-7]?)|(?P<other>\r\n|[\s\S]))"
)
_TJS_ESCAPE = r"\\(?:(?P<hex>[xX][0-9a-fA-F]{1,4})|(?P<octal>0[0-7]{0,6})|(?P<other>[\s\S]))"
_LETTERS = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_JS_LETTERS = {**_LETTERS, "\n": "", "\r\n": ""}
_TJS_LETTERS = {**_LETTERS, "a": "\a"}


def unescape(body: str, grammar: Grammar, offset: int) -> str:
    """The text between a literal's quotes. Godot's strings hold no NUL and no lone surrogate."""

    def replace(escape: re.Match[str]) -> str:
        if other := escape["other"]:
            if grammar.js and other in "xu":
                raise syntax_error(f"`\\{other}` needs a character code after it", offset)
            return (_JS_LETTERS if grammar.js else _TJS_LETTERS).get(other, other)
        code = int(escape["hex"].strip("xXu{}"), 16) if escape["hex"] else int(escape["octal"], 8)
        if code > 0x10FFFF:
            raise syntax_error("this escape is past the last Unicode character", offset)
        return chr(code)

    text = (
        re.sub(_JS_ESCAPE if grammar.js else _TJS_ESCAPE, replace, body) if "\\" in body else body
    )
    if "\0" in text:
        raise syntax_error("a string cannot hold the NUL character", offset)
    try:
        return text.encode("utf-16", "surrogatepass").decode("utf-16")
    except UnicodeDecodeError:
        raise syntax_error("a string cannot hold half of a surrogate pair", offset) from None
