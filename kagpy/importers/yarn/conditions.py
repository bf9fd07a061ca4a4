"""Yarn's conditions: `if`, `once` and `when`, and the pick among a group's members."""

import re
from functools import reduce

from attrs import frozen

from kagpy.importers import code, kag
from kagpy.importers.code import Code
from kagpy.importers.draft import Script, Unsupported, quoted
from kagpy.importers.yarn.expressions import Declarations

PICK = "tf.pick"
_NEVER_SEEN_SO_OFTEN = 2**31 - 1
_RUN = 20
"""So many tests are chained with `||`. More go in an array, as a long chain is refused."""


@frozen
class Condition:
    test: Code | None = None
    flag: str = ""
    """The variable that records that a `once` has played."""
    complexity: int = 0
    counter: str = ""
    """The variable that counts how often a group's member has played."""

    @property
    def text(self) -> str:
        return self.test.text if self.test else ""

    @property
    def effects(self) -> list[str]:
        changes = ((self.flag, "= true"), (self.counter, "+= 1"))
        return [kag.tag("eval", exp=f"{name} {change}") for name, change in changes if name]

    def both(self, other: Condition) -> Condition:
        test = code.binary(self.test, "&&", other.test) if self.test and other.test else None
        test = test or self.test or other.test
        return Condition(test, self.flag or other.flag, self.complexity + other.complexity)


def any_holds(conditions: list[Condition]) -> Code:
    tests = [condition.test for condition in conditions if condition.test]
    if len(tests) < len(conditions):
        return code.TRUE
    if len(tests) > _RUN:
        truths = code.array([code.call("Boolean", code.BOOL, test) for test in tests])
        return code.method(truths, "includes", code.BOOL, code.TRUE)
    return reduce(lambda left, right: code.binary(left, "||", right), tests)


class Conditions:
    def __init__(self, declared: Declarations) -> None:
        self._declared = declared
        self._names = kag.Names()

    def read(self, command: str | None, script: Script, scene: str) -> Condition:
        """One that cannot be carried over is reported, and never holds."""
        if command is None:
            return Condition()
        try:
            return self._read(command, scene)
        except Unsupported as reason:
            script.report(f"{reason}, so this condition never holds", command)
            return Condition(code.FALSE)

    def _read(self, command: str, scene: str) -> Condition:
        found = re.fullmatch(r"(once\b)?\s*+(?:(?:else)?if\b(.*))?", command)
        if not found or not command:
            raise Unsupported(f"{quoted(command)} is no condition")
        condition = Condition()
        if found[1]:
            flag = self._variable(f"kag_once_{scene}", code.BOOL)
            condition = Condition(code.unary("!", flag), flag.text, 1)
        if found[2] is None:
            return condition
        test = self._declared.test(found[2].strip())
        joints = re.findall(r"&&|\|\||\^|\b(?:and|or|xor)\b", found[2])
        return condition.both(Condition(test, "", 1 + len(joints)))

    def _variable(self, name: str, kind: str) -> Code:
        return self._declared.variables.named(self._names.fresh(name), kind)

    def pick(self, conditions: list[Condition], script: Script, scene: str) -> list[Condition]:
        """Choose the least seen member, then the most specific. Return the test of each."""
        script.comment("Of those that may play, pick the one seen least.")
        script.add(kag.tag("eval", exp=f"{PICK} = 0; tf.least = {_NEVER_SEEN_SO_OFTEN}"))
        counts = [self._variable(f"kag_seen_{scene}", code.NUMBER) for _ in conditions]
        for n in sorted(range(len(conditions)), key=lambda n: -conditions[n].complexity):
            is_less = Condition(code.binary(counts[n], "<", Code("tf.least")))
            exp = f"{PICK} = {n + 1}; tf.least = {counts[n].text}"
            script.add(kag.tag("eval", exp=exp, cond=conditions[n].both(is_less).text))
        tests = [code.binary(Code(PICK), "==", Code(str(n + 1))) for n in range(len(counts))]
        return [
            Condition(test, condition.flag, counter=count.text)
            for test, condition, count in zip(tests, conditions, counts, strict=True)
        ]
