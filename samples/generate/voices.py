"""Stand-in voices: a sung vowel for each syllable of a line, and a rest at its punctuation."""

import re
import zlib
from pathlib import Path

import numpy as np

from kagpy import compile_project
from kagpy.voice.studio import Studio

from . import sound
from .sound import Wave

RATE = 16000
_PITCHES = {"Hana": 300.0, "Mira": 215.0}
_FORMANTS = ((800, 1300), (330, 2500), (380, 1100), (520, 2100), (500, 900))
_SYLLABLE = re.compile(
    r"[^\W\d_aeiouy]{0,3}?[aeiouy]+|[ぁ-ヶ一-鿿]|([,.!?:、。！？…])", re.IGNORECASE
)


def _vowel(syllable: str, hertz: float) -> Wave:
    """A buzz whose harmonics are loud only near the vowel's two resonances."""
    code = zlib.crc32(syllable.encode())
    t = np.arange(round(RATE * (0.11 + 0.015 * (code % 4)))) / RATE
    hertz *= 2 ** ((code >> 4) % 5 / 24)
    wave = np.zeros_like(t)
    for harmonic in np.arange(hertz, 3500, hertz):
        gain = sum(1 / (1 + ((harmonic - f) / 140) ** 2) for f in _FORMANTS[(code >> 8) % 5])
        wave += (gain + 0.6 * (harmonic == hertz)) * np.sin(
            2 * np.pi * harmonic * t * (1 - 0.2 * t)
        )
    return np.asarray(wave / np.abs(wave).max() * np.sin(np.pi * t / t[-1]) ** 1.5)


def babble(words: str, hertz: float) -> Wave:
    sounds = [
        np.zeros(RATE // 7) if found[1] else _vowel(found[0], hertz)
        for found in _SYLLABLE.finditer(words)
    ]
    return np.concatenate([*sounds, np.zeros(RATE // 20)])


def record(folder: Path, locales: tuple[str, ...]) -> None:
    """Voice each of the characters' lines anew. "" is the default locale."""
    for old in (folder / "voice").rglob("*.*"):
        old.unlink()
    script = Studio(compile_project(folder)).script
    for locale in locales:
        for line in (line for line in script.lines if line.actor in _PITCHES):
            words = script.saying(line, locale).partition(": ")[2]
            target = folder / "voice" / locale / f"{line.actor}_{line.ids[0]}.ogg"
            sound.save(babble(words, _PITCHES[line.actor]), target, RATE)
    studio = Studio(compile_project(folder))
    studio.all_takes()
    studio.save()
