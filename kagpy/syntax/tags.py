"""The two grammars of a tag: KiriKiri's and TyranoScript's."""

import re

from kagpy.syntax.tokens import Attribute, Fault, Tag

WIDE_SPACE = re.compile("[\u3000\u00a0]")
"""Spaces that an input method or a word processor puts in place of the ordinary one."""


def _kirikiri_attribute(stop: str, group: str) -> str:
    """In brackets `stop` is `]`. On an `@` line only blanks end a value.

    `group` opens each of the parts: the name, the `&` or `%`, and the value with its quotes.
    """
    quoted = r""""(?>(?:[^"`]+|`.)*)"|'(?>(?:[^'`]+|`.)*)'"""
    bare = rf"""(?!["'])(?>(?:[^ \t`{stop}]+|`.)*)"""
    return (
        rf"\*|(?=[^ \t{stop}]){group}[^ \t={stop}]*+)"
        rf"(?:[ \t]*+=[ \t]*+{group}[&%]?+){group}{quoted}|{bare})|(?![ \t]*+=))"
    )


_KIRIKIRI_ATTRIBUTE = re.compile(rf"(?:{_kirikiri_attribute('', '(')})[ \t]*")
_KIRIKIRI_IN_BRACKETS = _kirikiri_attribute(r"\]", "(?:")
KIRIKIRI_TAG = rf"\[[ \t]*+[^ \t\]]*+(?>(?:[ \t]*+(?:{_KIRIKIRI_IN_BRACKETS}))*)[ \t]*+\]"
TYRANO_TAG = r"""\[(?:[^\[\]"'`]++|"[^"]*+"|'[^']*+'|`[^`]*+`|(?&tag))*+\]"""
"""It nests, so it must stand in a group named `tag`, and takes the `regex` package."""

_NAME = re.compile(r"[ \t]*([^ \t]*)[ \t]*")
_BACKTICK = re.compile(r"`(.)")
_TYRANO_ATTRIBUTE = re.compile(
    r"""(?P<name>[^ =]++)(?: *+= *+(?:(?P<quote>["'`])"""
    r"""(?P<quoted>(?>(?:\\(?P=quote)|(?!(?P=quote)).)*))(?P=quote)?|(?P<bare>[^ ]*+)))?"""
)
_EMPTY = Fault("syntax", "this tag has no name", "To print a bracket, escape it.")


def _wide_space(offset: int, is_error: bool) -> Fault:
    message = "a full-width or no-break space does not part a tag's name or attributes"
    return Fault("wide-space", message, "Type an ordinary space.", offset, is_error)


def _name_faults(name: str, attributes: list[Attribute], strict: bool) -> list[Fault]:
    faults = [] if name else [_EMPTY]
    if space := WIDE_SPACE.search(name):
        faults.append(_wide_space(1 + space.start(), True))
    seen: set[str] = set()
    for attribute in attributes:
        if attribute.name in seen and attribute.name.isidentifier():
            message = f"`{attribute.name}` is given twice, and only this one counts"
            faults.append(Fault("odd-syntax", message, "", attribute.offset, is_error=False))
        seen = set() if attribute.name == "*" else seen
        seen.add(attribute.name)
        if space := WIDE_SPACE.search(attribute.name):
            faults.append(_wide_space(attribute.offset + space.start(), strict))
    return faults


def _swallowed_attribute(found: re.Match[str], bare: int | str, strict: bool) -> list[Fault]:
    """In `a=1　b=2` the space and all that follows it become part of an unquoted value."""
    space = "=" in found[bare] and WIDE_SPACE.search(found[bare])
    return [_wide_space(1 + found.start(bare) + space.start(), strict)] if space else []


def kirikiri_tag(inside: str, strict: bool) -> Tag:
    """Read what stands after `[` or `@`. With `strict`, what KiriKiri misreads is an error."""
    head = _NAME.match(inside)
    assert head
    position, attributes, faults = head.end(), [], []
    while position < len(inside):
        found = _KIRIKIRI_ATTRIBUTE.match(inside, position)
        if not found:
            message = "this attribute's quote is not closed"
            return Tag("", (), (Fault("syntax", message, "", position + 1),))
        attributes.append(_kirikiri_value(found))
        if found[3] and found[3][0] not in "\"'":
            faults += _swallowed_attribute(found, 3, strict)
        position = found.end()
    faults += _name_faults(head[1], attributes, strict)
    return Tag(head[1].lower(), tuple(attributes), tuple(faults))


def _kirikiri_value(found: re.Match[str]) -> Attribute:
    (name, form, value), offset = found.groups(), found.start() + 1
    if name is None:
        return Attribute("*", "", "", offset)
    if value is None:
        return Attribute(name.lower(), "true", "", offset)
    value = value[1:-1] if value.startswith(('"', "'")) else value
    if not form and value.startswith(("&", "%")):
        form, value = value[0], value[1:]
    if "`" in value:
        value = _BACKTICK.sub(r"\1", value)
    return Attribute(name.lower(), value, form, offset)


def tyrano_tag(inside: str, keep_spaces: int) -> Tag:
    """`keep_spaces` is Config.tjs's KeepSpaceInParameterValue."""
    name = inside.lstrip(" ").partition(" ")[0]
    attributes, faults = [], []
    for found in _TYRANO_ATTRIBUTE.finditer(inside, inside.index(name) + len(name)):
        quote, offset = found["quote"], found.start() + 1
        value = found["quoted"] or found["bare"] or ""
        if quote:
            value = value.replace("\\" + quote, quote)
        if "\\" in value:
            message = "TyranoScript drops a backslash in a value, and misreads what follows it"
            faults.append(Fault("odd-syntax", message, "In a path, type `/`.", offset, False))
        if keep_spaces == 1 and quote != "`":
            value = value.replace(" ", "")
        value = value if keep_spaces == 3 else value.strip()
        form = value[0] if value.startswith(("&", "%")) else ""
        attributes.append(Attribute(found["name"], value[len(form) :], form, offset))
        faults += _swallowed_attribute(found, "bare", False) if found["bare"] else []
    return Tag(name, tuple(attributes), (*faults, *_name_faults(name, attributes, False)))
