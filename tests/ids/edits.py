"""Edits any compiled project at random, as a writer would, and knows where each line went."""

import posixpath
import re
from collections import Counter
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import pairwise

from tests.ids.stories import sentence

KINDS = ("insert", "delete", "fix_typo", "reorder", "rename", "split")
_TAG = re.compile(r"""\[(?:"[^"]*"|'[^']*'|[^]])*\]|^\s*@.*""")
_TARGET = re.compile(r"""\btarget\s*=\s*["']?\*?([^\s"'\]&%]+)["']?""")
_STORAGE = re.compile(r"""\bstorage\s*=\s*("[^"]*"|'[^']*'|[^\s\]]*)""")
_LEAVES = re.compile(r"\s*[@[](?:s|return|jump)\b(?!.*cond).*")
_BLOCK = re.compile(r"(?:\[|^\s*@)\s*(end)?(?:if|macro|ignore)\b")


@dataclass(eq=False)
class Line:
    text: str
    origin: tuple[str, int] | None = None
    """Its file and number before the edits. A new line has none."""
    words: str = ""
    """What it shows, if that can be edited."""
    is_whole: bool = False
    """Whether it is one line of dialogue from start to click, so that it can come and go."""


@dataclass(eq=False)
class Scene:
    home: str
    label: str
    """The file and label that the script's jumps know it by. The top of a file has no label."""
    lines: list[Line]
    name: str = ""
    added: set[str] = field(default_factory=set)
    removed: set[str] = field(default_factory=set)


@dataclass
class Edited:
    files: dict[str, str]
    places: dict[tuple[str, int], tuple[str, int]]
    """Where each line that still exists is now, by its old file and number."""


def edit_project(compilation, rng, count, kinds=KINDS):
    """Make `count` edits. Each is a method of `Editor`, and one that has no room does nothing."""
    editor = Editor(compilation, rng)
    for _ in range(count):
        getattr(editor, rng.choice(kinds))()
    return editor.result()


class Editor:
    """It makes no pair of edits that reads as something else.

    Words that leave a scene do not come back to it, which would be a move or no edit at all,
    nor do nearly the same words, which would be a typo fix.
    For the same reason a line that stands only once is either copied or changed, never both.
    """

    def __init__(self, compilation, rng):
        self._rng = rng
        self.files = {s.path: _scenes(s, compilation) for s in compilation.sources}
        self._spoken = [(s, line) for s in self._all_scenes() for line in s.lines if line.words]
        self._whole = [(scene, line) for scene, line in self._spoken if line.is_whole]
        self._counts = Counter(line.words for _, line in self._spoken)
        self._used = set()

    def insert(self):
        """Half of the new lines repeat one of the story's."""
        if not self._whole:
            return
        scene, place = self._rng.choice(self._whole)
        model = self._rng.choice(self._whole)[1]
        if place not in scene.lines or model in self._used or _is_among(model.words, scene.removed):
            return
        if self._rng.random() < 0.5:
            text = model.text
            scene.added.add(model.words)
            self._used.update([model] if self._counts[model.words] == 1 else [])
        else:
            text = model.text.replace(model.words, sentence(self._rng), 1)
        scene.lines.insert(scene.lines.index(place), Line(text))

    def delete(self):
        if taken := self._take(self._whole):
            taken[0].lines.remove(taken[1])

    def fix_typo(self):
        if taken := self._take(self._spoken):
            line = taken[1]
            words = _mistyped(line.words, self._rng)
            copied = [model for _, model in self._spoken if model.words == words]
            if len(copied) == 1:
                if copied[0] in self._used:
                    return
                self._used.update(copied)
            line.text = line.text.replace(line.words, words, 1)

    def reorder(self):
        """The scene may go to another file."""
        if scenes := self._lift(1):
            others = self._rng.choice([s for s in self.files.values() if len(s) > 1])
            self._set_down(scenes, others, self._rng.randrange(1, len(others)))

    def split(self):
        if scenes := self._lift(self._rng.randint(1, 4)):
            name = f"part{self._rng.randrange(10**6)}.ks"
            path = posixpath.join(posixpath.dirname(scenes[0].home), name)
            self.files[path] = [Scene(path, "", [])]
            self._set_down(scenes, self.files[path], 1)

    def rename(self):
        if scenes := [scene for scene in self._all_scenes() if scene.label]:
            self._rename(self._rng.choice(scenes))

    def relink(self):
        """A jump or a link is pointed at another label of its script."""
        scene = self._rng.choice(self._all_scenes())
        lines = [line for line in scene.lines if _TARGET.search(line.text)]
        labels = [other.label for other in self._all_scenes() if other.home == scene.home]
        if lines := [line for line in lines if not _STORAGE.search(line.text) and any(labels)]:
            line, label = self._rng.choice(lines), self._rng.choice([*filter(None, labels)])
            line.text = _TARGET.sub(f"target=*{label}", line.text, 1)

    def result(self):
        homes = {
            (_known_as(scene.home), scene.label): (path, scene.name)
            for path, scenes in self.files.items()
            for scene in scenes
        }
        edited = Edited({}, {})
        for path, scenes in self.files.items():
            texts = []
            for scene in scenes:
                for line in scene.lines:
                    texts.append(_retargeted(line.text, scene.home, path, homes))
                    if line.origin:
                        edited.places[line.origin] = path, len(texts)
            edited.files[path] = "\n".join(texts) + "\n"
        return edited

    def _all_scenes(self):
        return [scene for scenes in self.files.values() for scene in scenes]

    def _take(self, lines):
        if not lines:
            return None
        scene, line = self._rng.choice(lines)
        if line in self._used or _is_among(line.words, scene.added):
            return None
        self._used.add(line)
        scene.removed.add(line.words)
        return scene, line

    def _rename(self, scene):
        name = f"renamed{self._rng.randrange(10**6)}"
        scene.lines[0].text = scene.lines[0].text.replace(scene.name, name, 1)
        scene.name = name

    def _lift(self, count):
        """Take scenes out of a file, but for its top and its last."""
        scenes = self._rng.choice(list(self.files.values()))
        if len(scenes) < 3:
            return []
        start = self._rng.randrange(1, len(scenes) - 1)
        stop = min(start + count, len(scenes) - 1)
        for scene, following in pairwise(scenes[start - 1 : stop + 1]):
            _link(scene, following)
        lifted, scenes[start:stop] = scenes[start:stop], []
        return lifted

    def _set_down(self, lifted, scenes, index):
        if index < len(scenes):
            _link(scenes[index - 1], scenes[index])
        for scene in lifted:
            if scene.name in [other.name for other in scenes]:
                self._rename(scene)
        scenes[index:index] = lifted


def _is_among(words, others):
    return bool(get_close_matches(words, others, cutoff=0.75))


def _link(scene, following):
    """Spell out that one scene runs on into the next."""
    file = _storage(following.home)
    last = next((line.text for line in scene.lines[::-1] if line.text.strip()), "")
    if not _LEAVES.fullmatch(last):
        scene.lines.append(Line(f'[jump storage="{file}" target="*{following.label}"]'))


def _storage(path):
    return re.sub("(?i)^(data/)?(scenario/)?", "", path)


def _known_as(file):
    return posixpath.basename(file).lower().removesuffix(".ks")


def _retargeted(text, home, path, homes):
    """Make each tag of a line lead to where its label is now."""

    def retarget(found):
        tag = found[0]
        target, storage = _TARGET.search(tag), _STORAGE.search(tag)
        file = (storage and storage[1].strip("\"'")) or home
        now = target and homes.get((_known_as(file), target[1]))
        if not now or (_known_as(now[0]), now[1], path) == (_known_as(file), target[1], home):
            return tag
        way = f'storage="{_storage(now[0])}" target="*{now[1]}"'
        return _TARGET.sub(lambda _: way, _STORAGE.sub("", tag), 1)

    return _TAG.sub(retarget, text) if "target" in text else text


def _mistyped(words, rng):
    """One letter is added, dropped, changed, or swapped with the next."""
    n, letter = rng.randrange(len(words)), rng.choice("aeioun" if words.isascii() else "のはをに")
    before, after = words[:n], words[n + 1 :]
    spellings = [before + letter + words[n:], before + letter + after]
    if n and after:
        spellings += [before + after, before + after[0] + words[n] + after[1:]]
    return rng.choice(spellings)


def _scenes(source, compilation):
    units = {}
    for unit in compilation.ids.scripts[source.path]:
        if unit.node and "file" not in unit.node["kagpy"]:
            units.setdefault(unit.line, []).append(unit)
    labels = {token.line: name for name, token in source.labels.items()}
    scenes, depth = [Scene(source.path, "", [])], 0
    for number, text in enumerate(source.lines, 1):
        label = labels.get(number, "")
        if label and not depth and text.lstrip().startswith(f"*{label}"):
            scenes.append(Scene(source.path, label, [], label))
        if not text.lstrip().startswith(";"):
            depth = max(depth + sum(-1 if end else 1 for end in _BLOCK.findall(text)), 0)
        scenes[-1].lines.append(_line(text, (source.path, number), units.get(number, [])))
    return scenes


def _line(text, origin, units):
    runs = [run.strip() for run in _TAG.split(text) if run.strip()]
    worded = [unit for unit in units if unit.has_words]
    if not (runs and worded and runs[0] in worded[0].text and text.count(runs[0]) == 1):
        return Line(text, origin)
    is_whole = [(u.sort, u.text) for u in units] == [("say", runs[0])] and text.endswith("]")
    return Line(text, origin, runs[0], is_whole and not _BLOCK.search(text))
