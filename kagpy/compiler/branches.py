"""Rewrites conditionals before they are paired."""

from kagpy.compiler.ops import END_IF, Action, Else, EndIf, If, Op, Placed
from kagpy.compiler.script import constant_value, is_constant
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.values import js_truth
from kagpy.syntax.tokens import Label


def balanced(ops: list[Op]) -> list[Op]:
    """Drop the closers that have no opener, and close what stays open."""
    kept: list[Op] = []
    depth = 0
    for op in ops:
        if depth or type(op) not in (Else, EndIf):
            kept.append(op)
            depth += (type(op) is If) - (type(op) is EndIf)
    return kept + [END_IF] * depth


def picked_by(number: Expression, ops: list[Op], first: int = 1) -> list[Op]:
    """Run the op of that number. Halving finds it in a few tests, however many there are."""
    if len(ops) == 1:
        return ops
    half = len(ops) // 2
    below, above = picked_by(number, ops[:half], first), picked_by(number, ops[half:], first + half)
    return [If(["js_lt", number, first + half]), *below, Else(), *above, END_IF]


def pruned(ops: list[Op]) -> list[Op]:
    """Drop the branches that constant tests rule out, with whatever is wrong in them."""
    if not any(type(op) is If for op in ops) or balanced(ops) != ops:
        return ops
    kept: list[Op] = []
    # For each open [if]: whether it stays in the output, a branch is sure, and this one is live.
    stack: list[list[bool]] = []
    for op in ops:
        if isinstance(op, If):
            stack.append([False, bool(stack) and not stack[-1][2], False])
        if isinstance(op, If | Else):
            state = stack[-1]
            test = True if type(op) is Else and op.test is None else op.test
            is_known = is_constant(test)
            state[2] = not state[1] and (not is_known or js_truth(constant_value(test)))
            if state[2] and (state[0] or not is_known):
                kept.append(Else(None if is_known else op.test) if state[0] else If(op.test))
                state[0] = True
            state[1] |= state[2] and is_known
        elif isinstance(op, EndIf):
            kept += [op] if stack.pop()[0] else []
        elif not stack or stack[-1][2]:
            kept.append(op)
    return kept


def with_open_doors(placed: list[Placed], file: str) -> list[Placed]:
    """KiriKiri forgets open conditionals at a jump, so one into a branch plays the later ones too.

    Such a block becomes a row of plain [if]s, with a variable that says how it was entered.
    """
    doors = _blocks_with_doors(placed)
    rewritten: list[Placed] = []
    states: list[Expression] = []
    for position, (op, token) in enumerate(placed if doors else ()):
        ops: list[Op] = [op]
        if isinstance(op, If):
            states.append(
                ["var", "global", f"$if {file} {position}"] if position in doors else None
            )
            ops = (
                [Action(["set", states[-1], "open"]), *_branch(states[-1], op.test)]
                if states[-1]
                else ops
            )
        elif isinstance(op, Else) and states and states[-1]:
            ops = [END_IF, *_branch(states[-1], True if op.test is None else op.test)]
        elif isinstance(op, EndIf) and states:
            states.pop()
        elif isinstance(op, Label) and any(states):
            marks = [["set", state, "jumped"] for state in states if state]
            ops = [If(False), op, Action(["seq", *marks]), END_IF]
        rewritten += [(new, token) for new in ops]
    return rewritten if doors else placed


def _branch(state: Expression, test: Expression) -> list[Op]:
    is_jumped = ["js_same", state, "jumped"]
    plays = ["or", is_jumped, ["and", ["js_same", state, "open"], test]]
    return [If(plays), Action(["or", is_jumped, ["set", state, "taken"]])]


def _blocks_with_doors(placed: list[Placed]) -> set[int]:
    """The positions of the [if]s that have a label in a branch, and a further branch."""
    doors: set[int] = set()
    openers: list[int] = []
    last_label = -1
    for position, (op, _) in enumerate(placed):
        if type(op) is If:
            openers.append(position)
        elif type(op) is Label:
            last_label = position
        elif type(op) is Else and openers and last_label > openers[-1]:
            doors.add(openers[-1])
        elif type(op) is EndIf and openers:
            openers.pop()
    return doors
