"""Line pools: `[pool]`, its `[variant]`s and `[endpool]` become a draw and a row of branches."""

from attrs import Factory, define

from kagpy.compiler.ops import END_IF, Action, Else, EndIf, If, Note, Op, Placed, Pool, Variant
from kagpy.compiler.script import fold
from kagpy.runtime.evaluator import Expression
from kagpy.syntax.tokens import Fault, Token

MAX_WEIGHT = 1_000_000
"""More counts as this, so that a pool's total stays an integer."""
_DRAWN = ["var", "global", "$variant"]
"""The number of the variant to play, from 1, or 0 for none."""
_WEIGHTS, _LEFT = ["var", "local", "$weights"], ["var", "local", "$left"]


@define
class _Open:
    """A pool whose [endpool] has not come yet."""

    pool: Pool
    token: Token
    draw: Action
    memory: Expression
    weights: list[Expression] = Factory(list)
    open_ifs: int = 0


def with_pools(placed: list[Placed], owner: str) -> list[Placed]:
    """`owner` is the file or macro, by which a pool with no name is remembered."""
    pools, rewritten = _Pools(owner), list[Placed]()
    for op, token in placed:
        rewritten += [(new, token) for new in pools.lowered(op, token)]
    while pools.open:
        token = pools.open[-1].token
        rewritten += [
            (op, token) for op in (*pools.close(), _fault("this [pool] has no [endpool]"))
        ]
    return rewritten


class _Pools:
    def __init__(self, owner: str) -> None:
        self.open: list[_Open] = []
        self._owner = owner
        self._count = 0

    def lowered(self, op: Op, token: Token) -> list[Op]:
        inner = self.open[-1] if self.open else None
        if isinstance(op, Pool):
            return self._begin(op, token)
        if isinstance(op, Variant):
            tag = "endpool" if op.is_end else "variant"
            if not inner:
                return [_fault(f"this [{tag}] has no [pool]")]
            return self.close() if op.is_end else self._branch(inner, op)
        if inner and isinstance(op, Else | EndIf) and not inner.open_ifs:
            return [_fault("an [if] must begin and end within one [variant]")]
        if inner:
            inner.open_ifs += isinstance(op, If) - isinstance(op, EndIf)
        if inner and not inner.weights and isinstance(op, str) and op.strip():
            message = "this text stands before the first [variant], so it plays every time"
            return [Note(Fault("odd-syntax", message, is_error=False)), op]
        return [op]

    def close(self) -> list[Op]:
        inner = self.open.pop()
        ends = _end_ifs(inner)
        if not inner.weights:
            return [*ends, _fault("this [pool] has no [variant]")]
        inner.draw.expression = _draw(inner)
        return [*ends, END_IF]

    def _begin(self, pool: Pool, token: Token) -> list[Op]:
        self._count += 1
        name = f"$pool {pool.name}" if pool.name else f"$pool {self._count} of {self._owner}"
        self.open.append(_Open(pool, token, Action(None), ["var", "global", name]))
        return []

    def _branch(self, inner: _Open, variant: Variant) -> list[Op]:
        is_modest = type(variant.weight) is int and variant.weight <= MAX_WEIGHT
        capped = ["min", ["array", variant.weight, MAX_WEIGHT]]
        inner.weights.append(variant.weight if is_modest else capped)
        test = ["js_same", _DRAWN, len(inner.weights)]
        return [*_end_ifs(inner), *([Else(test)] if inner.weights[1:] else [inner.draw, If(test)])]


def _fault(message: str, hint: str = "") -> Note:
    return Note(Fault("unbalanced", message, hint))


def _end_ifs(inner: _Open) -> list[Op]:
    count, inner.open_ifs = inner.open_ifs, 0
    hint = "To offer a variant only at times, give it `cond`."
    fault = _fault("an [if] must begin and end within one [variant]", hint)
    return [*[END_IF] * count, fault] if count else []


def _draw(inner: _Open) -> Expression:
    """The variant that played last is left out, unless it is the only one on offer."""
    sums: list[Expression] = []
    picks: list[Expression] = []
    for number in range(1, len(inner.weights) + 1):
        weight = ["js_get", _WEIGHTS, number - 1]
        is_offered, is_last = ["js_gt", weight, 0], ["js_same", inner.memory, number]
        take = ["set", _DRAWN, number]
        sums.append(["and", is_offered, ["if", is_last, take, ["update", _LEFT, "js_add", weight]]])
        is_next = ["and", ["js_gt", _LEFT, 0], ["and", is_offered, ["not", is_last]]]
        picks.append(["and", is_next, ["seq", take, ["update", _LEFT, "js_sub", weight]]])
    steps = [
        "seq",
        ["set", _WEIGHTS, ["array", *inner.weights]],
        ["set", _LEFT, 0],
        *sums,
        ["and", _LEFT, ["set", _LEFT, ["random_between", 1, _LEFT]]],
        *picks,
        ["and", _DRAWN, ["set", inner.memory, _DRAWN]],
        ["clear", "local"],
    ]
    return ["seq", ["set", _DRAWN, 0], fold(["and", inner.pool.test, steps])]
