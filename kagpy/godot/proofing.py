"""Has headless Godot set every page in every language, with the player's own layout and fonts."""

import shutil
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import orjson
from attrs import frozen

from kagpy.compiler import Compilation
from kagpy.godot.engine import run_headless
from kagpy.godot.export import export_story
from kagpy.godot.fonts.characters import needs_glyph
from kagpy.godot.templates import ADDON_FOLDER, STORY_FILE, THEME_FILE
from kagpy.localization.catalog import all_messages
from kagpy.localization.messages import MENU, PHRASE, Message
from kagpy.localization.pages import Page, pages_of
from kagpy.runtime.locales import Locales, locale_chain
from kagpy.story.model import Json, Story
from kagpy.wording import counted, tidy

_SECONDS = 3600
_QUOTED_LENGTH = 50


@frozen(order=True)
class Finding:
    file: str
    line: int
    code: str
    message: str


@frozen
class Proof:
    locale: str
    pages: list[Page]
    fills: list[int]
    """For each page, how often its new text runs past the end of the window."""
    findings: list[Finding]


def proofs_of(compilation: Compilation, codes: list[str], game: Path | None = None) -> list[Proof]:
    """The story must have its locales. `game` is an export whose theme is to be used."""
    story, messages = compilation.story, all_messages(compilation)
    pages = {code: pages_of(story, code) for code in codes}
    uses = {code: _first_uses(story, code, messages, pages[code]) for code in codes}
    jobs = [_job(story, code, pages[code], "".join(uses[code])) for code in codes]
    proofs = []
    for code, result in zip(codes, _run(compilation, jobs, game), strict=True):
        findings = {*_overflows(pages[code], result["fills"])}
        for character in result["missing"]:
            message = f"no font has {character} (U+{ord(character):04X})"
            findings.add(Finding(*uses[code][character], "missing-glyph", message))
        proofs.append(Proof(code, pages[code], result["fills"], sorted(findings)))
    return proofs


def _locales(story: Story, code: str) -> Locales:
    return Locales(story, locale_chain(code, story.settings.get("language", "")))


def _job(story: Story, code: str, pages: list[Page], characters: str) -> Json:
    windows: dict[bytes, int] = {}
    listed = [
        {"runs": page.runs, "continues": page.continues, "waits": page.waits}
        | {"window": windows.setdefault(orjson.dumps(page.window), len(windows))}
        for page in pages
    ]
    job = {"characters": characters, "assets": _locales(story, code).table("assets")}
    return job | {"pages": listed, "windows": list(map(orjson.loads, windows))}


def _run(compilation: Compilation, jobs: list[Json], game: Path | None) -> list[Json]:
    with TemporaryDirectory(prefix="kagpy-proof-") as scratch:
        project = Path(scratch, "game")
        if game:
            shutil.copytree(game, project, ignore=shutil.ignore_patterns(".git"))
        export_story(compilation.story, compilation.root, project)
        job, output = Path(scratch, "job.json"), Path(scratch, "output.json")
        paths = {"story": f"res://{STORY_FILE}", "theme": f"res://{THEME_FILE}"}
        job.write_bytes(orjson.dumps(paths | {"output": str(output), "locales": jobs}))
        script = f"res://{ADDON_FOLDER}/tools/proof.gd"
        run_headless(project, ["-s", script, "--", str(job)], timeout=_SECONDS, marker="proofed")
        results: list[Json] = orjson.loads(output.read_bytes())
        return results


def _first_uses(
    story: Story, code: str, messages: list[Message], pages: list[Page]
) -> dict[str, tuple[str, int]]:
    """Each character that the locale shows, and the first place in the script that shows it."""
    locales = _locales(story, code)
    menus = story.locales.get(code, {}).get("menus", {})
    phrases = {PHRASE: locales.table("phrases"), MENU: menus}
    texts = [
        (run["text"] + run.get("ruby", ""), page.place["file"], page.place["line"])
        for page in pages
        for run in page.runs
    ]
    for message in (message for message in messages if not message.parts):
        words = phrases.get(message.kind, {}).get(message.source, message.source)
        own = locales.text(message.key)
        texts.append((own if isinstance(own, str) else words, message.file, message.line))
    uses: dict[str, tuple[str, int]] = {}
    for words, file, line in reversed(texts):
        uses |= dict.fromkeys(words, (file, line))
    return {character: place for character, place in uses.items() if needs_glyph(character)}


def _overflows(pages: list[Page], fills: list[int]) -> Iterator[Finding]:
    worst: dict[tuple[str, int], tuple[int, Page]] = {}
    for page, count in zip(pages, fills, strict=True):
        place = page.place["file"], page.place["line"]
        if count > worst.get(place, (0,))[0]:
            worst[place] = count, page
    for place, (count, page) in worst.items():
        words = tidy("".join([run["text"] for run in page.runs]))
        words = "…" * (len(words) > _QUOTED_LENGTH) + words[-_QUOTED_LENGTH:]
        more = counted(count, "more page")
        yield Finding(*place, "overflow", f"the window is full, so this takes {more}: {words}")
