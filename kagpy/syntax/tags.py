"""The two grammars of a tag: KiriKiri's and TyranoScript's."""

import regex

from kagpy.syntax.tokens import Attribute, Fault, Tag

WIDE_SPACE = regex.compile("[\u3000\u00a0]")
"""Spaces that an input method or a word processor puts in place of the ordinary one."""


def _kirikiri_attribute(stop: str) -> str:
    """In brackets `stop` is `]`. On an `@` line only blanks end a value."""
    return (
        rf"""\*|(?=[^ \t{stop}])(?P<name>[^ \t={stop}]*+)"""
        rf"""(?:[ \t]*+(?P<equals>=)[ \t]*+(?P<form>[&%]?+)"""
        rf"""(?:"(?P<value>(?:[^"`]++|`.)*+)"|'(?P<value>(?:[^'`]++|`.)*+)'"""
        rf"""|(?!["'])(?P<value>(?:[^ \t`{stop}]++|`.)*+))|(?![ \t]*+=))"""
    )


_KIRIKIRI_ATTRIBUTE = regex.compile(_kirikiri_attribute(""))
_KIRIKIRI_IN_BRACKETS = _kirikiri_attribute(r"\]")
KIRIKIRI_TAG = rf"\[[ \t]*+[^ \t\]]*+(?:[ \t]*+(?:{_KIRIKIRI_IN_BRACKETS}))*+[ \t]*+\]"
TYRANO_TAG = r"""(?P<nest>\[(?:[^\[\]"'`]++|"[^"]*+"|'[^']*+'|`[^`]*+`|(?&nest))*+\])"""

_NAME = regex.compile(r"[ \t]*([^ \t]*)[ \t]*")
_BLANKS = regex.compile(r"[ \t]*")
_BACKTICK = regex.compile(r"`(.)")
_TYRANO_ATTRIBUTE = regex.compile(
    r"""(?P<name>[^ =]++)(?: *+= *+(?:(?P<quote>["'`])"""
    r"""(?P<value>(?:\\(?P=quote)|(?!(?P=quote)).)*+)(?P=quote)?|(?P<value>[^ ]*+)))?"""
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


def _swallowed_attribute(found: regex.Match[str], strict: bool) -> list[Fault]:
    """In `a=1　b=2` the space and all that follows it become part of an unquoted value."""
    value, start = found["value"] or "", found.start("value")
    space = "=" in value and WIDE_SPACE.search(value)
    if space and found.string[start - 1] not in "\"'`":
        return [_wide_space(1 + start + space.start(), strict)]
    return []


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
        faults += _swallowed_attribute(found, strict)
        position = _BLANKS.match(inside, found.end()).end()  # type: ignore[union-attr]
    faults += _name_faults(head[1], attributes, strict)
    return Tag(head[1].lower(), tuple(attributes), tuple(faults))


def _kirikiri_value(found: regex.Match[str]) -> Attribute:
    offset = found.start() + 1
    if found["name"] is None:
        return Attribute("*", "", "", offset)
    if not found["equals"]:
        return Attribute(found["name"].lower(), "true", "", offset)
    form, value = found["form"], found["value"]
    if not form and value.startswith(("&", "%")):
        form, value = value[0], value[1:]
    if "`" in value:
        value = _BACKTICK.sub(r"\1", value)
    return Attribute(found["name"].lower(), value, form, offset)


def tyrano_tag(inside: str, keep_spaces: int) -> Tag:
    """`keep_spaces` is Config.tjs's KeepSpaceInParameterValue."""
    name = inside.lstrip(" ").partition(" ")[0]
    attributes, faults = [], []
    for found in _TYRANO_ATTRIBUTE.finditer(inside, inside.index(name) + len(name)):
        value, quote, offset = found["value"] or "", found["quote"], found.start() + 1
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
        faults += _swallowed_attribute(found, False)
    return Tag(name, tuple(attributes), (*faults, *_name_faults(name, attributes, False)))
