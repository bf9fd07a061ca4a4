"""Durable ids: each line keeps its identity while the script is edited. See docs/ids.md."""

from kagpy.compiler.ids.minting import mint_ids
from kagpy.compiler.ids.units import collect_units, stamp_ids
from kagpy.story.model import Story


def assign_ids(story: Story) -> None:
    scripts = collect_units(story)
    taken: set[str] = set()
    for script, units in scripts.items():
        mint_ids(script, units, taken)
    stamp_ids(story, scripts)
