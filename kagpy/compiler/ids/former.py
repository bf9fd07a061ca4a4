"""The ids that a line is taken to have had before. Translations and recordings follow them."""

from collections.abc import Iterable

from kagpy.compiler.ids.listing import CUT, ID_LENGTH, Listing
from kagpy.compiler.ids.units import Unit

FORMER = "? former ids"
"""Their section of the id file. No script is called so."""

Former = dict[str, list[str]]
"""For an id of today, the older ones, newest first."""


def former_ids(rows: list[str], heirs: Iterable[tuple[Unit, Unit]]) -> Former:
    """What the id file's `rows` say, and what this compilation adds."""
    former: Former = {}
    for row in rows:
        line_id, *cells = row.split()
        former.setdefault(line_id, []).extend(cells[1:])
    return former | {
        new.id: [*former.get(new.id, ()), old.id, *former.get(old.id, ())] for old, new in heirs
    }


def former_section(former: Former, listing: Listing) -> Listing:
    """A line's row lasts as long as the line is listed, if only as cut."""
    if not former:
        return {}
    known = {row.lstrip(CUT)[:ID_LENGTH] for rows in listing.values() for row in rows}
    rows = [
        f"{line_id}\twas\t{' '.join(dict.fromkeys(former[line_id]))}"
        for line_id in sorted(known & former.keys())
    ]
    return {FORMER: rows} if rows else {}
