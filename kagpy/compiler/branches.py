"""Tidies the conditionals of an expanded macro."""

from kagpy.compiler.ops import END_IF, Else, EndIf, If, Op
from kagpy.compiler.script import constant_value, is_constant
from kagpy.runtime.values import js_truth


def balanced(ops: list[Op]) -> list[Op]:
    """Drop the closers that have no opener, and close what stays open."""
    kept: list[Op] = []
    depth = 0
    for op in ops:
        if depth or type(op) not in (Else, EndIf):
            kept.append(op)
            depth += (type(op) is If) - (type(op) is EndIf)
    return kept + [END_IF] * depth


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
