"""The app's colours, and what stands in for them under NO_COLOR."""

from dataclasses import replace

from textual.theme import BUILTIN_THEMES, Theme

THEME = Theme(
    name="kagpy",
    primary="#7aa2f7",
    accent="#e0af68",
    error="#f7768e",
    foreground="#dde2f2",
    background="#0d1018",
    surface="#141a2b",
    panel="#1d2540",
    variables={
        "block-cursor-background": "#34488a",
        "block-cursor-foreground": "#ffffff",
        "block-cursor-blurred-background": "#222b4a",
        "scrollbar-background": "#141a2b",
    },
)
_ANSI = BUILTIN_THEMES["ansi-dark"]
_CURSORS = {"block-cursor-text-style": "bold underline", "input-cursor-text-style": "reverse"}
COLORLESS = replace(_ANSI, name=THEME.name, variables=_ANSI.variables | _CURSORS)
