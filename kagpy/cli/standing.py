"""How the translations and recordings stand, for the commands that prepare a release."""

from collections import Counter

from kagpy.compiler import Compilation
from kagpy.localization.catalog import Catalog, all_messages
from kagpy.localization.languages import catalog_files
from kagpy.localization.status import survey
from kagpy.voice import studio_of
from kagpy.voice.studio import WANTED


def unfinished_work(compilation: Compilation) -> list[str]:
    """A line for each language that needs work, and one for the recordings if they do."""
    return _translations(compilation) + _recordings(compilation)


def _translations(compilation: Compilation) -> list[str]:
    codes = catalog_files(compilation)
    messages = all_messages(compilation) if codes else []
    surveys = [survey(compilation, Catalog(compilation, code, messages)) for code in codes]
    return [
        f"{found.summary}. See `kagpy translate status`."
        for found in surveys
        if found.is_broken or not found.is_complete
    ]


def _recordings(compilation: Compilation) -> list[str]:
    if not (studio := studio_of(compilation)):
        return []
    takes = studio.all_takes()
    counts = Counter(take.status for take in takes if take.status in WANTED)
    counts["unused"] = len(studio.unused(takes))
    listed = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    return [f"Recordings: {listed}. See `kagpy voice status`."] if listed else []
