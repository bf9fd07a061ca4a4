"""Words diagnostics for people, and for programs."""

import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import click
import orjson
from attrs import asdict

from kagpy.errors import printable
from kagpy.wording import counted

if TYPE_CHECKING:
    from kagpy.compiler import Compilation
    from kagpy.compiler.diagnostics import Diagnostic, Place

_BEFORE_CARET, _AFTER_CARET = 70, 90
_MOST_NAMES = 12


def encoding_notice(assumed: dict[str, list[str]]) -> str:
    guesses = "; ".join(f"{', '.join(files)} as {name}" for name, files in assumed.items())
    return printable(f"Read {guesses}. To settle this, set `encodings` in kagpy.toml.")


def describe(diagnostic: Diagnostic, root: Path) -> str:
    from rich.cells import cell_len

    place, color = diagnostic.place, "red" if diagnostic.is_error else "yellow"
    start = max(place.column - 1 - _BEFORE_CARET, 0)
    before = printable("…" * bool(start) + diagnostic.source[start : place.column - 1])
    after = printable(diagnostic.source[place.column - 1 :][:_AFTER_CARET])
    kind = click.style(f"{diagnostic.severity}[{diagnostic.code}]", fg=color, bold=True)
    lines = [f"{_located(place, root)}: {kind}: {printable(diagnostic.message)}"]
    if diagnostic.source:
        indent = " " * cell_len(unicodedata.normalize("NFC", before))
        lines += [f"  {before}{after}", f"  {indent}{click.style('^', fg=color)}"]
    lines += [f"  through the macro at {_located(use, root)}" for use in diagnostic.macros]
    return "\n".join(lines + [f"  {printable(diagnostic.hint)}"] * bool(diagnostic.hint))


def show_diagnostics(diagnostics: Iterable[Diagnostic], root: Path) -> None:
    for diagnostic in diagnostics:
        click.echo(describe(diagnostic, root), err=True)


def text_report(compilation: Compilation) -> str:
    parts = [describe(diagnostic, compilation.root) for diagnostic in compilation.diagnostics]
    for level, counts in _support(compilation).items():
        names = [f"{name} {count}" for name, count in counts.items()]
        names = names[:_MOST_NAMES] + ["…"] * (len(names) > _MOST_NAMES)
        listed = f" ({', '.join(names)})" if names and level != "supported" else ""
        parts.append(printable(f"{level}: {counted(sum(counts.values()), 'tag')}{listed}"))
    errors = len(compilation.errors)
    totals = counted(errors, "error"), counted(len(compilation.diagnostics) - errors, "warning")
    parts.append(f"{', '.join(totals)} in {counted(len(compilation.sources), 'script')}")
    return "\n".join(parts)


def json_report(compilation: Compilation) -> str:
    diagnostics = [
        asdict(d.place)
        | {"severity": d.severity, "code": d.code, "message": d.message, "hint": d.hint}
        | {"source": d.source, "macros": [asdict(use) for use in d.macros]}
        for d in compilation.diagnostics
    ]
    errors = len(compilation.errors)
    report = {
        "root": str(compilation.root).encode(errors="replace").decode(),
        "dialect": compilation.project.dialect.name,
        "errors": errors,
        "warnings": len(diagnostics) - errors,
        "diagnostics": diagnostics,
        "support": _support(compilation),
    }
    return orjson.dumps(report, option=orjson.OPT_INDENT_2).decode()


def _support(compilation: Compilation) -> dict[str, dict[str, int]]:
    from kagpy.compiler.summary import count_support

    counts = count_support(compilation) if compilation.project.dialect.is_port else {}
    return {level: dict(tags.most_common()) for level, tags in counts.items()}


def _located(place: Place, root: Path) -> str:
    return printable(f"{root / place.file}:{place.line}:{place.column}")
