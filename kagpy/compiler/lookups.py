"""All that the lowering of a script learns of other files. It is noted, to be asked again."""

from collections.abc import Iterable

from kagpy.compiler.files import Files, Kind, kind_of
from kagpy.compiler.outlines import Outline
from kagpy.compiler.sources import Sources, digest_of

Answer = tuple[str, ...]
"""What was found, and then the question: the name of a method here, and its arguments."""


class Lookups:
    def __init__(self, files: Files, sources: Sources) -> None:
        self._files = files
        self._sources = sources
        self._noted: dict[Answer, None] = {}
        self._digests: dict[object, str] = {}

    def take(self) -> list[Answer]:
        """What has been asked since the last time, in order."""
        noted, self._noted = self._noted, {}
        return list(noted)

    def still_hold(self, answers: Iterable[Answer]) -> bool:
        """Scripts are loaded on the way, just as they were when these were first asked."""
        return all(self._answer(*question) == found for found, *question in answers)

    def outline(self, path: str) -> Outline:
        self._note("outline", path)
        return self._sources.load(path).outline

    def scripts_with(self, label: str) -> list[str]:
        """Among the scripts that have been loaded so far."""
        return self._note("scripts_with", label).split("\n")[:-1]

    def file(self, path: str) -> str | None:
        return self._note("file", path) or None

    def find(self, name: str, kind: Kind) -> str | None:
        return self._note("find", name, kind.noun, kind.folder) or None

    def table(self, kind: Kind) -> dict[str, str]:
        self._note("table", kind.noun, kind.folder)
        return self._files.table(kind)

    def _note(self, *question: str) -> str:
        found = self._answer(*question)
        self._noted[found, *question] = None
        return found

    def _answer(self, *question: str) -> str:
        match question:
            case "find", name, noun, folder:
                return self._files.find(name, kind_of(noun, folder)) or ""
            case "file", path:
                return self._files.file(path) or ""
            case "scripts_with", label:
                sources = self._sources.loaded.values()
                return "".join([f"{s.path}\n" for s in sources if label in s.outline.labels])
        if question not in self._digests:
            self._digests[question] = digest_of(ascii(self._large_answer(*question)).encode())
        return self._digests[question]

    def _large_answer(self, method: str, *arguments: str) -> object:
        if method == "table":
            return list(self._files.table(kind_of(*arguments)))
        outline = self._sources.load(*arguments).outline
        return list(outline.labels), outline.returns
