"""What the compiler has to say about a place in a script."""

from attrs import frozen

CODES = {
    "syntax": "A line cannot be read.",
    "odd-syntax": "A line can be read, but probably not as it was meant.",
    "wide-space": "A full-width or no-break space stands where a tag needs an ordinary one.",
    "unreadable-file": "A script is not text, or cannot be opened.",
    "unknown-tag": "A tag is neither built in, nor a macro, nor a declared command.",
    "unsupported-tag": "A tag of the original engine is one that kagpy does not play.",
    "approximated": "A tag or attribute of the original engine plays only in part.",
    "unknown-attribute": "A tag has no attribute of that name.",
    "missing-attribute": "A tag lacks an attribute that it needs.",
    "bad-value": "An attribute's value is not of its type.",
    "missing-label": "A target names no label.",
    "missing-file": "A script, picture or sound is not in the project.",
    "repeated-label": "A file has two labels of one name.",
    "unbalanced": "A block is opened and not closed, or closed and not opened.",
    "bad-macro": "A macro holds what it must not, or is used before it is defined.",
    "jump-into-branch": "A jump enters a branch of an [if] that has a further branch.",
    "stray-return": "A [return] is reached with no [call] before it.",
    "script-syntax": "An expression or script block cannot be read.",
    "unsupported-script": "Script uses functions, classes, or the engine's or browser's objects.",
    "unset-variable": "A variable is read, but nothing ever sets it.",
    "unknown-character": "A character or face is used, but nothing ever registers it.",
    "unreachable-text": "No way through the story leads to this text.",
    "doubtful-id": "It is not certain which line of the id file an edited or repeated line is.",
    "bad-migration": "A migration in kagpy.toml names no lost save point, or no label.",
}


@frozen(order=True)
class Place:
    file: str
    """Relative to the project, with `/`."""
    line: int
    column: int
    """Counted from 1, in characters."""


@frozen(order=True)
class Diagnostic:
    place: Place
    code: str
    message: str
    hint: str
    is_error: bool
    source: str
    """The text of the line."""
    macros: tuple[Place, ...] = ()
    """The other places of the chain of macro uses, outermost first."""

    @property
    def severity(self) -> str:
        return "error" if self.is_error else "warning"
