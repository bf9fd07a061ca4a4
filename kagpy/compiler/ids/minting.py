"""Makes ids from content, so that an edit may lose an id but never hands it to another line."""

from collections import Counter
from hashlib import blake2b

from kagpy.compiler.ids.units import LANDMARKS, Unit, keys_of, words_of


def digest(text: str) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=8).hexdigest()[:15]


def mint_ids(script: str, units: list[Unit], taken: set[str], salt: str = "") -> None:
    """Give an id that is not `taken` to each unit of a script that has none.

    The id of the last unit that had one goes in too. So a line that repeats the words of one
    deleted long ago does not answer to that one's saves.
    """
    units = [unit for unit in units if unit.sort not in LANDMARKS]
    if all(unit.id for unit in units):
        return
    for unit, content in zip(units, _contents(units), strict=True):
        if unit.id:
            salt = unit.id
            continue
        minted = digest(f"{script}\n{salt}\n{content}")
        while minted in taken:
            minted = digest(minted)
        taken.add(minted)
        unit.id = minted


def _contents(units: list[Unit]) -> list[str]:
    """Words that stand once in the script name their unit. The rest are named by their stretch.

    A stretch is all that lies between two such anchors. A unit that repeats takes in the whole
    of it, since no less tells which of the repeats an edit has removed.
    """
    keys = keys_of(units)
    counts = Counter(keys)
    contents = keys.copy()
    anchors = [n for n, words in enumerate(words_of(units)) if words and counts[keys[n]] == 1]
    for before, after in zip([-1, *anchors], [*anchors, len(keys)], strict=True):
        if after - before > 1:
            speakers = [unit.speaker for unit in units[before + 1 : after]]
            stretch = digest("\n".join(keys[max(before, 0) : after + 1] + speakers))
            for n in range(before + 1, after):
                context = keys[before] if before >= 0 and counts[keys[n]] == 1 else stretch
                contents[n] = f"{keys[n]}\n{n - before}\n{context}"
    return contents
