"""The northern lights over the lake, as a short Theora loop. Encoding needs ffmpeg."""

import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .paint import SCALE, Canvas

WIDTH, HEIGHT, RATE, FRAMES = 640, 360, 15, 60
_CURTAINS = (((70, 255, 170), 0.27, 0.0), ((190, 110, 255), 0.15, 2.0))


def _lights(turn: float) -> NDArray[np.float64]:
    """`turn` goes once round in the whole video, so that its end meets its start."""
    x, y = np.meshgrid(np.linspace(0, 1, WIDTH), np.linspace(0, 1, HEIGHT))
    lights = np.zeros((HEIGHT, WIDTH, 3))
    for colour, level, phase in _CURTAINS:
        hem = level + 0.05 * np.sin(7 * x + turn + phase) + 0.02 * np.sin(17 * x - turn)
        glow = np.exp(-np.where(y < hem, (hem - y) / 0.13, ((y - hem) / 0.025) ** 2))
        rays = 0.5 + 0.12 * np.sin(70 * x + 3 * np.sin(9 * x + turn)) + 0.2 * np.sin(5 * x - turn)
        lights += (glow * rays * np.clip((0.8 - x) * 7, 0, 1))[..., None] * colour
    return lights


def save(scene: Canvas, target: Path) -> None:
    still = np.asarray(scene.image.convert("RGB").reduce(2 * SCALE), dtype=float)
    turns = np.linspace(0, 2 * np.pi, FRAMES, endpoint=False)
    frames = [(still + _lights(turn)).clip(0, 255).astype(np.uint8) for turn in turns]
    source = f"-f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r {RATE} -i -"
    encoding = "-c:v libtheora -q:v 6 -g 64 -pix_fmt yuv420p -fflags +bitexact -flags +bitexact"
    target.parent.mkdir(parents=True, exist_ok=True)
    command = ["ffmpeg", "-y", "-v", "error", *source.split(), *encoding.split(), str(target)]
    subprocess.run(command, input=np.stack(frames).tobytes(), check=True)
