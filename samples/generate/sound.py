"""Music and effects, built from decaying sine partials and filtered noise."""

from pathlib import Path

import numpy as np
import soundfile  # type: ignore[import-untyped]
from numpy.typing import NDArray

Wave = NDArray[np.float64]
RATE = 32000
# Timbres, as (frequency ratio, loudness, decay per second) for each partial.
Timbre = tuple[tuple[float, float, float], ...]
MUSIC_BOX: Timbre = ((1, 1, 2.4), (2, 0.16, 4), (4, 0.07, 8), (6.27, 0.04, 18))
HARP: Timbre = ((1, 1, 1.6), (2, 0.4, 2.6), (3, 0.15, 4), (4, 0.05, 7))
COIN: Timbre = ((1, 1, 20), (1.73, 0.7, 26), (2.33, 0.5, 32), (3.1, 0.25, 45))
WOOD: Timbre = ((1, 1, 14), (1.6, 0.8, 20), (2.7, 0.6, 30), (4.4, 0.4, 45), (7.3, 0.2, 70))


def _time(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _fade(wave: Wave, attack: float = 0.003, release: float = 0.1) -> Wave:
    """Ramp both ends to zero, since a step would be heard as a click."""
    t = _time(len(wave) / RATE)
    return wave * np.minimum(1, t / attack) * np.minimum(1, t[::-1] / release)


def _note(midi: float, timbre: Timbre, seconds: float = 3) -> Wave:
    t, hertz = _time(seconds), 440 * 2 ** ((midi - 69) / 12)
    partials = [gain * np.sin(2 * np.pi * hertz * r * t) * np.exp(-d * t) for r, gain, d in timbre]
    return _fade(np.sum(partials, axis=0))


def _add(track: Wave, start: float, wave: Wave) -> None:
    """Mix in a sound. Its tail wraps round to the start, which makes loops seamless."""
    track[(round(start * RATE) + np.arange(len(wave))) % len(track)] += wave


def _tune(bars: tuple[tuple[str, str], ...], step: float, timbre: Timbre) -> Wave:
    """Play (melody, accompaniment) bars of MIDI note numbers, where a dash is a rest."""
    bar_length = len(bars[0][0].split()) * step
    track = np.zeros_like(_time(len(bars) * bar_length))
    for index, bar in enumerate(bars):
        for voice, gain in zip(bar, (1, 0.45), strict=True):
            for beat, pitch in enumerate(voice.split()):
                if pitch != "-":
                    _add(track, index * bar_length + beat * step, gain * _note(int(pitch), timbre))
    for delay, gain in ((0.083, 0.16), (0.191, 0.13), (0.337, 0.1)):  # Echoes suggest a room.
        track += gain * np.roll(track, round(delay * RATE))
    return track


def _noise(length: int) -> Wave:
    """Noise filtered in the frequency domain is periodic, so it loops too."""
    hertz = np.fft.rfftfreq(length, 1 / RATE)
    spectrum = np.fft.rfft(np.random.default_rng(4).normal(size=length))
    return np.fft.irfft(spectrum * hertz / (hertz + 150) / (1 + (hertz / 800) ** 2), length)


def morning() -> Wave:
    bars = (
        ("76 - 79 - 84 -", "60 67 64 67 72 67"),
        ("83 - - 81 79 -", "59 67 62 67 71 67"),
        ("81 - 84 - 76 -", "57 64 60 64 69 64"),
        ("79 - - - - -", "52 59 64 67 71 67"),
        ("77 - 81 - 84 -", "53 60 65 69 72 69"),
        ("79 - - 76 72 -", "52 60 64 67 64 60"),
        ("74 - 77 76 74 -", "55 62 67 71 67 62"),
        ("72 - - - - 74", "48 55 60 64 67 -"),
    )
    return _tune(bars, 0.36, MUSIC_BOX)


def tide() -> Wave:
    bars = (
        ("69 - - 66 69 - 74 -", "50 57 62 - 64 - 62 57"),
        ("73 - 71 - 66 - - -", "47 54 59 - 62 - 59 54"),
        ("67 - - 69 71 - 74 -", "43 50 55 - 59 - 62 59"),
        ("69 - - - 64 - - -", "45 52 57 - 61 - 57 52"),
    )
    track = _tune(bars, 0.6, HARP)
    surf = _noise(len(track))
    swell = 0.6 - 0.4 * np.cos(np.linspace(0, 6 * np.pi, len(track), endpoint=False))
    return np.asarray(track + 0.09 * swell * surf / surf.std())


def snowfall() -> Wave:
    bars = (
        ("81 - 84 - 88 -", "57 64 69 - 72 -"),
        ("86 - 84 - 81 -", "53 60 65 - 69 -"),
        ("79 - 76 - 79 84", "48 55 64 - 67 -"),
        ("83 - - - - -", "55 62 67 - 71 -"),
        ("81 - 77 - 81 86", "50 57 65 - 69 -"),
        ("84 - 83 - 80 -", "52 59 64 - 68 -"),
    )
    return _tune(bars, 0.45, MUSIC_BOX)


def gust() -> Wave:
    t = _time(2.2)
    return _fade(_noise(len(t)) * t**2 * np.exp(-3.5 * t), release=0.5)


def chime() -> Wave:
    track = np.zeros_like(_time(2.4))
    for index, pitch in enumerate((84, 88, 91, 96)):
        _add(track, 0.02 + index * 0.09, _note(pitch, MUSIC_BOX, 2))
    return track


def coins() -> Wave:
    track, rng = np.zeros_like(_time(1)), np.random.default_rng(5)
    for start in (0.02, 0.1, 0.15, 0.24, 0.29, 0.33, 0.42, 0.48):
        _add(track, start, (1 - start) * _note(rng.uniform(98, 105), COIN, 0.45))
    return track


def door() -> Wave:
    track, rng = np.zeros_like(_time(1.5)), np.random.default_rng(6)
    # A creak is a hinge sticking and slipping: a quickening run of tiny knocks.
    start = 0.02
    while start < 0.65:
        knock = _note(67 + 8 * start, WOOD, 0.03)
        _add(track, start, 0.45 * np.sin(np.pi * start / 0.65) * knock)
        start += (0.03 - 0.028 * start) * rng.uniform(0.85, 1.15)
    _add(track, 0.8, _note(41, WOOD, 0.6))
    _add(track, 0.87, 0.15 * _note(83, COIN, 0.2))
    return track


def save(wave: Wave, target: Path, rate: int = RATE) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    # Leave headroom: Vorbis overshoots, and effects play on top of the music.
    soundfile.write(target, wave * 0.55 / np.abs(wave).max(), rate, subtype="VORBIS")
    target.write_bytes(_reproducible(target.read_bytes()))


def _reproducible(ogg: bytes) -> bytes:
    """Replace the random stream serial that libsndfile picks, and redo each page's checksum."""
    result = bytearray()
    while ogg:
        header = 27 + ogg[26]
        size = header + sum(ogg[27:header])
        page, ogg = bytearray(ogg[:size]), ogg[size:]
        page[14:18], page[22:26], crc = b"kag1", bytes(4), 0
        for byte in page:
            crc ^= byte << 24
            for _ in range(8):
                crc = (crc << 1) ^ (0x104C11DB7 if crc >> 31 else 0)
        page[22:26] = crc.to_bytes(4, "little")
        result += page
    return bytes(result)
