import csv
import io
import math
import struct
import wave

import pytest
from click.testing import CliRunner

from kagpy import compile_project
from kagpy.cli import main
from kagpy.voice.studio import Studio
from tests.godot.projects import write_files

RATE = 8000


def clip(*stretches):
    """A WAV of tones, each given as its seconds and its loudness from 0 to 1."""
    samples = [
        round(30000 * loudness * math.sin(n / 3))
        for seconds, loudness in stretches
        for n in range(round(seconds * RATE))
    ]
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 2, RATE, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return data.getvalue()


class Project:
    def __init__(self, root):
        self.root = root

    def write(self, files):
        write_files(self.root, files)

    def edit(self, old, new):
        script = (self.root / "first.ks").read_text("utf-8")
        assert old in script
        self.write({"first.ks": script.replace(old, new)})

    def kagpy(self, *arguments, status=0):
        result = CliRunner().invoke(
            main, [*map(str, arguments), str(self.root)], catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    def studio(self):
        return Studio(compile_project(self.root))

    def id_of(self, words):
        return next(line.ids[0] for line in self.studio().script.lines if words in line.text)

    def drop(self, words, content, name="{}.wav"):
        self.write({"voice/" + name.format(self.id_of(words)): content})

    def statuses(self, locale=""):
        return [take.status for take in self.studio().takes(locale)]

    def sheet(self, name):
        return self.root / "voice-sheets" / f"{name}.csv"

    def rows(self, name):
        return list(csv.DictReader(io.StringIO(self.sheet(name).read_text("utf-8-sig"))))

    def fill_in(self, name, *changes, encoding="utf-8", delimiter=","):
        """Change the first rows, and save the sheet with its columns the other way round."""
        rows, text = self.rows(name), io.StringIO()
        for row, change in zip(rows, changes, strict=False):
            row |= change
        writer = csv.DictWriter(text, list(reversed(rows[0])), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(rows)
        self.sheet(name).write_bytes(text.getvalue().encode(encoding))


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "story")
