"""Small seeded damage to text and to JSON."""

import hashlib
from functools import reduce
from operator import getitem

import orjson

from kagpy.runtime.save_file import VERSION
from tests.compiler.test_fuzz import SHRAPNEL
from tests.twins.test_loader import paths

_PUMPED_LENGTH, _PUMPED_SHARE = 150_000, 0.02
_SPLINTERS = (
    *SHRAPNEL, *"<>$+-/!?,.~^", "<<", ">>", "]]", "->", "::", "===\n", "---\n", "\n    ", "''",
    "\0", "\x0b", "\x85", "\u2028", "\ufeff", "\U0001f600", "\u0130", "\u00b2", "\u0663", "1e999",
    "-1", "{0}", "%s", "\\u0000", "\\ud800", "\\x", "../", "[]", "{}", "9" * 5000,
)  # fmt: skip
_VALUES = (
    None, True, False, 0, -1, 1, 2**31 - 1, -(2**31), 2**53, 0.5, 1e300, "", "x", "link", "../x",
    "fore/0", "#zz", [], [1], [[]], ["ref", 0], ["scope", "f"], ["var"], {}, {"a": 1}, [{}],
)  # fmt: skip


def pumped(text, random):
    """A little of it is repeated very often, which shows what recurses or takes quadratic time."""
    start = random.randrange(len(text))
    piece = text[start : start + random.choice([1, 1, 2, 3, 5, 8, 13, 30])]
    return text[:start] + piece * (_PUMPED_LENGTH // max(len(piece), 5)) + text[start:]


def mutated(text, random):
    if random.random() < _PUMPED_SHARE:
        return pumped(text, random)
    for _ in range(random.choice([1, 1, 2, 4])):
        start, other = random.randrange(len(text) + 1), random.randrange(len(text) + 1)
        copy = text[other : other + random.choice([3, 20, 200])]
        insert = random.choice([random.choice(_SPLINTERS)] * 3 + ["", copy])
        text = text[:start] + insert + text[start + random.choice([0, 0, 1, 4, 30]) :]
    return text


def mutated_bytes(data, random):
    """Mostly near the start, where the sizes and counts are."""
    damaged = bytearray(data)
    for _ in range(random.choice([1, 1, 2, 8])):
        start = random.randrange(min(len(data), random.choice([40, 400, len(data)])))
        word = random.choice([random.randbytes(1), random.randbytes(2), bytes(4), b"\xff" * 4])
        damaged[start : start + len(word)] = word
    return bytes(damaged[: random.choice([None] * 4 + [random.randrange(len(data))])])


def mutated_json(data, random):
    """One value is gone, odd, or taken from elsewhere in the document."""
    document = orjson.loads(data)
    places = list(paths(document))
    *parents, key = random.choice(places)
    holder = reduce(getitem, parents, document)
    copy = orjson.loads(orjson.dumps(reduce(getitem, random.choice(places), document)))
    holder[key] = copy if random.random() < 0.2 else random.choice(_VALUES)
    if random.random() < 0.2:
        del holder[key]
    return orjson.dumps(document)


def mutated_save(save, random):
    """Its checksum is right."""
    body = mutated_json(save.partition(b"\n")[2], random)
    digest = hashlib.sha256(body).hexdigest()
    return f"kagpy-save {VERSION} {len(body)} {digest}\n".encode() + body
