"""The front door: source text in, an expression and its problems out."""

from typing import NamedTuple

from attrs import frozen

from kagpy.compiler.script.expressions import value_then
from kagpy.compiler.script.folding import fold
from kagpy.compiler.script.languages import LANGUAGES
from kagpy.compiler.script.statements import Lowering, failure, within_depth
from kagpy.compiler.script.variables import variables_of
from kagpy.runtime.evaluator import Expression
from kagpy.syntax.script import Lines, Refusal, parse_expression, parse_program, syntax_error

_INPUT = ["var", "local", "$input"]
_FORGET_LOCALS = ["clear", "local"]


@frozen
class ScriptProblem:
    """`line` and `column` count from 0, within the source that was compiled."""

    code: str
    message: str
    line: int
    column: int


class Script(NamedTuple):
    expression: Expression
    problems: tuple[ScriptProblem, ...]
    reads: frozenset[str]
    writes: frozenset[str]


class ScriptCompiler:
    """Never raises: what is refused becomes a problem, and a `fail` opcode in its place.

    Results are cached and shared, so they must not be changed.
    """

    def __init__(self, language: str) -> None:
        self._language = LANGUAGES[language]
        self._cache: dict[tuple[str, str, int], Script] = {}
        self._name_sets: dict[frozenset[str], frozenset[str]] = {}
        """Few differ, and each takes more memory than an expression."""

    def value(self, source: str) -> Script:
        return self._cached("value", source)

    def test(self, source: str) -> Script:
        """The result is to be judged by `js_truth`."""
        return self._cached("test", source)

    def statements(self, source: str, line: int = 0) -> Script:
        """`line` is where the source starts in its file, or 0 to blame the node's own line."""
        return self._cached("statements", source, 0 if self._language.name == "kagpy" else line)

    def assignment(self, place: str) -> Script:
        """Stores the local `$input` in a variable or member."""
        return self._cached("assignment", place)

    def deletion(self, place: str) -> Script:
        return self._cached("deletion", place)

    def text(self, expression: Expression) -> Expression:
        return fold([self._language.text, expression])

    def _cached(self, use: str, source: str, line: int = 0) -> Script:
        key = use, source, line
        if key not in self._cache:
            self._cache[key] = self._compile(*key)
        return self._cache[key]

    def _compile(self, use: str, source: str, line: int) -> Script:
        lines = Lines(source)
        lowering = Lowering(self._language, lines, line)
        if use == "statements":
            expression = lowering.lower(parse_program(source, self._language.grammar))
            if lowering.names.locals:
                expression.append(_FORGET_LOCALS)
        else:
            try:
                expression = within_depth(self._single(use, source, lowering), 0)
            except Refusal as refusal:
                lowering.refusals.append(refusal)
                expression = failure(refusal)
            if use in ("value", "test") and self._language.name == "js":
                expression = ["try", expression, 0, True]
        expression = fold(expression)
        problems = tuple(
            ScriptProblem(refusal.code, str(refusal), *lines.locate(refusal.offset))
            for refusal in lowering.refusals
        )
        reads, writes = variables_of(expression)
        shared = self._name_sets.setdefault
        return Script(expression, problems, shared(reads, reads), shared(writes, writes))

    def _single(self, use: str, source: str, lowering: Lowering) -> Expression:
        node = parse_expression(source, self._language.grammar)
        if use in ("assignment", "deletion"):
            if node.kind not in ("name", "member"):
                raise syntax_error("expected a variable, such as `f.name`", 0)
            expression = (
                lowering.delete(node) if use == "deletion" else lowering.assign(node, _INPUT)
            )
        elif node.kind in ("if", "swap"):
            operator = "if" if node.kind == "if" else "<->"
            raise syntax_error(f"`{operator}` yields no value; it belongs in [eval]", node.offset)
        else:
            expression = lowering.test(node) if use == "test" else lowering.lower(node)
        return value_then(expression, _FORGET_LOCALS) if lowering.names.locals else expression
