"""Words the complaint about a tag that has no row, macro or command."""

from collections.abc import Iterable
from itertools import chain

from kagpy.compiler.tags import rows_of, support_of
from kagpy.compiler.tags.row import KAG3, TYRANO
from kagpy.compiler.use import TagUse


def report_unknown(use: TagUse, macros: Iterable[str]) -> None:
    name, support = use.tag.name, support_of(use.dialect.name, use.tag.name)
    if support == "needless":
        message = f"[{name}] is not played; the story is the same without it"
        use.note("unsupported-tag", message, error=False).once = True
    elif support == "unsupported":
        hint = "If the story can do without it, list it under `ignore` in kagpy.toml."
        message = f"kagpy does not play [{name}]"
        if engines := [engine for engine in (KAG3, TYRANO) if name in rows_of(engine)]:
            message = f"[{name}] is a tag of the {engines[0]} dialect, not of this one"
        use.note("unsupported-tag", message, hint)
    else:
        known = chain(rows_of(use.dialect.name), macros, use.context.project.settings.commands)
        hint = use.context.suggest(name, known, "[{}]") or (
            "Define it with [macro], or declare it under `commands` in kagpy.toml."
        )
        use.note("unknown-tag", f"there is no tag [{name}]", hint)
