"""Words the help for a tag, a field or a name, as Markdown."""

import re

from kagpy.editing.fields import Field, Vocabulary
from kagpy.editing.index import Index
from kagpy.editing.symbols import ASSET, FILE, Symbol
from kagpy.lsp.cursor import Cursor
from kagpy.story.model import Json
from kagpy.wording import counted

_MARKUP = re.compile(r"[\\`*_\[\]<>&!|~#]")
_MARKDOWN = re.compile(r"\\(.)|\*\*")
_MOST_PLACES = 5


def markup(text: str, as_markdown: bool) -> Json:
    if as_markdown:
        return {"kind": "markdown", "value": text}
    return {"kind": "plaintext", "value": _MARKDOWN.sub(r"\1", text)}


def _plain(text: str) -> str:
    """What a script says must not become a link or a picture."""
    return _MARKUP.sub(r"\\\g<0>", text)


def tag_summary(vocabulary: Vocabulary, name: str) -> str:
    if macros := vocabulary.macros.get(name):
        return f"A macro, from {macros[0].file}:{macros[0].token.line}."
    if name in vocabulary.project.settings.commands:
        return "A command that the game answers."
    return vocabulary.rows[name].help


def field_summary(field: Field) -> str:
    parts = [" | ".join(field.choices) or field.kind.replace("_", " ")]
    parts += ["required"] * field.required + [f"default {field.default}"] * bool(field.default)
    return ", ".join(parts)


def tag_help(index: Index, cursor: Cursor) -> str:
    vocabulary, name = index.vocabulary, cursor.tag
    if name not in vocabulary.names():
        return ""
    fields = vocabulary.fields(name)
    if cursor.part != "tag":
        return _field_line(fields[cursor.field]) if cursor.field in fields else ""
    summary = tag_summary(vocabulary, name)
    if name in vocabulary.macros:
        summary = _plain(f"{_remark(index, name)} {summary}".strip())
    elif name in vocabulary.rows and (lacks := vocabulary.rows[name].lacks):
        summary += f" It plays only in part: {lacks}."
    listed = "\n".join(f"- {_field_line(field)}" for field in fields.values())
    return f"**{_plain(f'[{name}]')}** {summary}\n\n{listed}"


def _field_line(field: Field) -> str:
    return f"**{_plain(field.name)}**: {_plain(field_summary(field))}"


def _remark(index: Index, name: str) -> str:
    """The comment lines straight above a macro."""
    macro = index.vocabulary.macros[name][0]
    remark: list[str] = []
    for line in reversed(index.sources[macro.file].lines[: macro.token.line - 1]):
        if not line.lstrip().startswith(";"):
            break
        remark.insert(0, line.strip().lstrip("; "))
    return " ".join(remark)


def symbol_help(index: Index, symbol: Symbol) -> str:
    if symbol.kind in (FILE, ASSET):
        return _plain(symbol.name)
    mentions = index.mentions(symbol)
    places = [f"{m.span.file}:{m.span.line}" for m in mentions if m.defines]
    verb = "set" if symbol.kind == "variable" else "defined"
    shown = ", ".join(places[:_MOST_PLACES] + ["…"] * (len(places) > _MOST_PLACES))
    uses = counted(len(mentions) - len(places), "use")
    where = f"{verb} at {shown}" if places else f"never {verb}"
    return _plain(f"{symbol.kind.capitalize()} {symbol}: {where}; {uses}.")
