"""Finds out how the terminal can show pictures. Its answers are slow, so they overlap compiling."""

import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor


def find_graphics(wanted: str) -> Callable[[], str]:
    """The function returns `kitty`, `sixel`, `blocks`, `shades` or `off`, once that is known.

    Call it before anything else reads the keyboard.
    """
    if wanted in ("auto", "blocks") and "NO_COLOR" in os.environ:
        return lambda: "shades"
    # A multiplexer claims sixel whatever the terminal around it can do.
    if wanted == "auto" and os.environ.keys() & {"TMUX", "STY"}:
        return lambda: "blocks"
    if wanted in ("blocks", "off"):
        return lambda: wanted
    return ThreadPoolExecutor(1).submit(_ask_terminal, wanted).result


def _ask_terminal(wanted: str) -> str:
    logging.getLogger("textual_image").addHandler(logging.NullHandler())
    try:
        from textual_image import widget  # Importing it does the asking.
    except (ValueError, ArithmeticError, OSError):  # A key was pressed meanwhile, say.
        return "blocks"
    if wanted != "auto":
        return wanted
    from textual_image import renderable

    if widget.Image is widget.SixelImage:
        return "sixel"
    return "kitty" if renderable.Image is renderable.TGPImage else "blocks"
