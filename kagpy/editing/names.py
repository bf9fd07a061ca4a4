"""Reads the two names of a rename, and refuses a new one that is unusable or taken."""

import posixpath
import re
from itertools import count

from kagpy.compiler.project import find_place
from kagpy.compiler.suggestions import did_you_mean
from kagpy.editing.index import Index
from kagpy.editing.symbols import FILE, KINDS, LABEL, MACRO, VARIABLE, Symbol
from kagpy.errors import KagpyError

SCRIPT_NAME = r"(?:\w[\w.-]*/)*\w[\w.-]*\.ks"
# What can stand in a tag with no quotes, in every dialect and in kagpy.toml.
_PLAIN = r"""[^\s\[\]"'`\\*|=&%:;#@,]+"""
_FORMS = {
    FILE: (SCRIPT_NAME, "letters, digits and _ . - /"),
    VARIABLE: (r"\w+\.[^\W\d]\w*", "letters, digits and _, and no digit first"),
}
_PLAIN_FORM = _PLAIN, "no space, and none of []\"'`\\*|=&%:;#@,"


def old_symbol(index: Index, kind: str, written: str) -> Symbol:
    if kind not in KINDS:
        raise KagpyError(f"`{kind}` cannot be renamed; only a {', '.join(KINDS)} can")
    if kind == FILE:
        return Symbol(FILE, find_place(index.project.files, written).partition("*")[0])
    if kind == LABEL:
        return _label(index, written)
    name = index.project.dialect.spelling(written) if kind == MACRO else written
    known = index.vocabulary.macros if kind == MACRO else index.names(kind)
    if name not in known:
        raise KagpyError(f"there is no {kind} `{name}`. {did_you_mean(name, known)}".strip())
    return Symbol(kind, name)


def _label(index: Index, written: str) -> Symbol:
    file, _, name = written.partition("*") if "*" in written else ("", "", written)
    scripts = index.scripts_with(name)
    if file:
        file = find_place(index.project.files, file).partition("*")[0]
        scripts = [file] * (file in scripts)
    if len(scripts) > 1:
        raise KagpyError(f"name one of {', '.join(f'{script}*{name}' for script in scripts)}")
    if not scripts:
        hint = did_you_mean(name, {n for s in index.sources.values() for n in s.labels}, "*{}")
        raise KagpyError(f"there is no label `{file}*{name}`. {hint}".strip())
    return Symbol(LABEL, name, scripts[0])


def numbered_after(index: Index, old: Symbol, new: Symbol) -> dict[Symbol, Symbol]:
    """KiriKiri calls a label `*a:2` if it repeats `*a`, or follows it with no name."""
    followers = {}
    for number in count(2) if old.kind == LABEL else ():
        follower = old._replace(name=f"{old.name}:{number}")
        if follower.name not in index.sources[old.owner].labels or _is_written(index, follower):
            break
        followers[follower] = new._replace(name=f"{new.name}:{number}")
    return followers


def _is_written(index: Index, label: Symbol) -> bool:
    return any(mention.defines for mention in index.mentions(label))


def new_symbol(index: Index, old: Symbol, written: str) -> Symbol:
    """A file's new name counts from its old folder, and a variable's may leave out its scope."""
    name = written
    if old.kind == LABEL:
        if not _is_written(index, old):
            first = old._replace(name=old.name.rpartition(":")[0])
            raise KagpyError(f"`{old}` is numbered after `{first}`, so rename that one")
        name = written.removeprefix("*")
    elif old.kind == MACRO:
        name = index.project.dialect.spelling(written)
    elif old.kind == VARIABLE:
        scope = old.name.partition(".")[0]
        name = written if "." in written else f"{scope}.{written}"
        if not name.startswith(f"{scope}."):
            raise KagpyError(f"`{old}` must stay in `{scope}`: another scope is saved differently")
    elif old.kind == FILE:
        name = written.removeprefix(posixpath.join(posixpath.dirname(old.name), ""))
        name += "" if name.endswith(".ks") else ".ks"
    pattern, rule = _FORMS.get(old.kind, _PLAIN_FORM)
    if not (re.fullmatch(pattern, name) and name.isprintable()):
        raise KagpyError(f"`{written}` cannot name a {old.kind}: use {rule}")
    if old.kind == FILE:
        name = posixpath.join(posixpath.dirname(old.name), name)
    new = old._replace(name=name)
    if _is_taken(index, old, new):
        raise KagpyError(f"the name `{new}` is taken")
    return new


def _is_taken(index: Index, old: Symbol, new: Symbol) -> bool:
    if new.kind == FILE:
        return new == old or index.project.files.resolve(new.name) not in (None, old.name)
    if new.kind == MACRO:
        tags = (tag.name for source in index.sources.values() for tag in source.tags())
        return new.name in index.vocabulary.names() or new.name in tags
    return bool(index.mentions(new))
