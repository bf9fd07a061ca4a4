"""Breaks a line of text into the terminal's rows."""

import regex
from rich.cells import cell_len
from rich.text import Text

_WIDE = r"[\p{lb=ID}\p{lb=CJ}]"
_OPENING = r"\p{lb=OP}"
_CLOSING = r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=IN}\p{lb=IS}\p{lb=NS}\p{lb=CJ}]"
# A row may end after a word, or after any Chinese or Japanese character with its punctuation.
_UNBROKEN = regex.compile(
    rf"{_OPENING}*(?:(?={_WIDE})\X|(?:(?! |{_WIDE}|{_OPENING})\X)+){_CLOSING}* *|\X"
)


def rows_of(line: Text, width: int) -> list[Text]:
    """Every character stays, so a row may have spaces past `width`."""
    starts: list[int] = []
    offset = used = 0
    for unbroken in _UNBROKEN.findall(line.plain):
        fits = cell_len(unbroken.rstrip(" ")) <= width
        for part in [unbroken] if fits else regex.findall(r"\X *", unbroken):
            if used and used + cell_len(part.rstrip(" ")) > width:
                starts.append(offset)
                used = 0
            offset += len(part)
            used += cell_len(part)
    return list(line.divide(starts))
