"""What the compiler has to say about a place in a script."""

from attrs import frozen

CODES = (
    "syntax", "odd-syntax", "wide-space", "unreadable-file", "unknown-tag", "unsupported-tag",
    "approximated", "unknown-attribute", "missing-attribute", "bad-value", "missing-label",
    "missing-file", "repeated-label", "unbalanced", "bad-macro", "jump-into-branch", "stray-return",
    "script-syntax", "unsupported-script", "unset-variable", "unknown-character",
    "unreachable-text", "doubtful-id", "bad-migration",
)  # fmt: skip
"""docs/diagnostics.md explains each, with an example that a test compiles."""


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
