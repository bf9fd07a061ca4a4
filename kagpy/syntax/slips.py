"""Finds text that plays as text, but was probably meant to be a comment or a tag."""

import re

from kagpy.syntax.tokens import Fault, Tag

_WIDE_TAG = re.compile(r"［[a-z_]+(?: [^［］]*)?[\]］]|^[＠＃](?=[a-z_])")
_LOST_BRACKET = re.compile(r"^[^\[\]]*?(?<![a-z])[a-z]{1,2}(\])")
_INDENTED = re.compile(r"[ \u3000]+(?=;|@\w|\*\w[^*]*$)")
_SPEAKER = re.compile(r"#(?:[^\W\d][\w:]*)?\s*")
_ENDS_SENTENCE = (
    "l", "p", "r", "s", "cm", "er", "ct", "else", "return", "wt", "wm", "backlay",
)  # fmt: skip
_WITHIN_SENTENCE = ("emb", "ch", "font", "ruby", "graph", "link", "if", "elsif", "wait", "delay")


def _slip(message: str, hint: str, offset: int) -> Fault:
    return Fault("odd-syntax", message, hint, offset, is_error=False)


def may_be_slip(text: str) -> bool:
    """A test that is cheap enough for every piece of text."""
    return text[0] in ";# /\t\u3000＠＃" or "]" in text or "［" in text


def find_slip(text: str, before: Tag | None) -> Fault | None:
    """`text` is as it is written. `before` is the tag that it follows on its line, if any."""
    words = text.lstrip()
    start = len(text) - len(words)
    if before and words.startswith(";") and _is_statement(before):
        return _slip("a `;` after a tag is printed", "Put the comment on a line of its own.", start)
    if before and _SPEAKER.fullmatch(words) and _is_statement(before):
        return _slip("a `#` after a tag is printed", "Name a speaker on a line of its own.", start)
    if not before and words.startswith("//"):
        return _slip("a line that starts with `//` is printed", "A comment starts with `;`.", start)
    if not before and _INDENTED.match(text):
        message = f"after a space, `{words[0]}` has no meaning, so this line is printed"
        return _slip(message, "Indent with tabs.", start)
    if (found := _WIDE_TAG.search(text)) and not (before and found[0] in "＠＃"):
        message = f"the full-width `{found[0][0]}` is printed"
        return _slip(message, "For a tag, type the ordinary character.", found.start())
    if found := _LOST_BRACKET.match(text):
        return _slip("this `]` closes no tag, so it is printed", "Is `[` missing?", found.start(1))
    return None


def _is_statement(tag: Tag) -> bool:
    """Whether prose is unlikely to go on after a tag with a semicolon."""
    return tag.name in _ENDS_SENTENCE or bool(tag.attributes and tag.name not in _WITHIN_SENTENCE)
