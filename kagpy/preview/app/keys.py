"""Every key of the player. The footer and the help are made from this table."""

from textual.binding import Binding

_ROWS = [
    ("space,enter", "go_on", "go", "Finish the typing, or go on"),
    ("backspace,left", "go_back", "back", "Go back a line"),
    ("a", "auto", "auto", "Auto mode, on or off"),
    ("s", "skip('all')", "skip", "Skip to the next choice"),
    ("u", "skip('read')", "", "Skip to the next unread line"),
    ("v", "variables", "vars", "Variables"),
    ("l", "backlog", "log", "Backlog"),
    ("c", "code", "code", "The source line and the call stack"),
    ("escape", "leave_panel", "", "Leave a panel, and keep it open"),
    ("ctrl+s", "save_menu", "save", "Save to a slot"),
    ("ctrl+o", "load_menu", "load", "Load a slot"),
    ("f5", "quick_save", "", "Quick save"),
    ("f9", "quick_load", "", "Quick load"),
    ("f", "fixed_buttons", "", "Press one of the story's fixed buttons"),
    ("g", "language", "", "Change language"),
    ("r", "restart", "", "Restart"),
    ("t", "record", "", "Record the way to this line as a playthrough"),
    ("question_mark,f1", "help", "keys", "These keys"),
    ("q", "quit", "quit", "Quit"),
]

KEYS = [
    Binding(keys, action, short, show=bool(short), tooltip=meaning)
    for keys, action, short, meaning in _ROWS
]
UNLISTED_KEYS = [
    *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
    Binding("ctrl+c", "quit", show=False, priority=True),
]
