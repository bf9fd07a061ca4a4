"""The `kagpy` command. Each subcommand imports what it needs when it is called."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from kagpy.errors import KagpyError, printable

_MODULES = {
    path.stem.removesuffix("_"): path.stem
    for path in (Path(__file__).parent / "commands").glob("[a-z]*.py")
}


def _restart_in_utf8() -> None:
    """Godot and git keep file names in UTF-8. On Linux, Python reads them by the locale."""
    command = Path("/proc/self/cmdline")  # `sys.argv` may not encode back to the same bytes.
    if sys.getfilesystemencoding() != "utf-8" and "utf8" not in sys._xoptions and command.exists():
        arguments = command.read_bytes().split(b"\0")[1:-1]
        os.execv(sys.executable, [os.fsencode(sys.executable), b"-X", b"utf8", *arguments])


def _reason(error: Exception) -> str:
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    place = str(error.filename2 or error.filename or "").removesuffix(".kagpy.new")
    return f"{place}: {error.strerror}" if place else error.strerror


class _Group(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        _restart_in_utf8()
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _MODULES.get(cmd_name)
        return getattr(import_module(f"kagpy.cli.commands.{module}"), module) if module else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Click suggests only among the commands that it has loaded."""
        if args[0] not in _MODULES and not args[0].startswith("-") and not ctx.resilient_parsing:
            from kagpy.compiler.suggestions import did_you_mean

            hint = did_you_mean(args[0], _MODULES)
            ctx.fail(printable(f"there is no command `{args[0]}`. {hint}".strip()))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (KagpyError, OSError, UnicodeEncodeError) as error:
            reason = _reason(error)
        except MemoryError:
            reason = "there is not enough memory"
        raise click.ClickException("\n".join(map(printable, reason.split("\n"))))


@click.group(cls=_Group, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="kagpy")
def main() -> None:
    """Write a visual novel in KAG tags, preview it in a terminal, and export it to Godot 4.

    PATH is a .ks file, or a folder with first.ks in it, in scenario/ or in data/scenario/.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
