"""Someone at the keyboard of the full-screen app, who sees only what is drawn."""

import asyncio
import time

from rich.cells import cell_len

from kagpy.cli.watching import watch_story
from kagpy.preview.app.workbench import Workbench
from kagpy.preview.desk import Desk

PATIENCE = 30
HOUR = 3_600_000


def open_app(folder, graphics):
    watcher = watch_story(folder, None, "")
    desk = Desk(watcher.compilation, 0)
    desk.restart()
    return Workbench(desk, watcher, graphics)


class Reader:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.strips())

    async def see(self, text="", gone=None):
        deadline = time.monotonic() + PATIENCE
        while text not in self.text or (gone and gone in self.text):
            assert time.monotonic() < deadline, self.text
            await asyncio.sleep(0.02)

    async def press(self, *keys, then="", gone=None):
        await self.pilot.press(*keys)
        await self.see(then, gone)

    async def click(self, text, then=""):
        await self.see(text)
        await self.pilot.click(offset=self.place(text))
        await self.see(then)

    def place(self, text):
        y, row = next((y, row) for y, row in enumerate(self.text.split("\n")) if text in row)
        return cell_len(row[: row.index(text)]), y

    def style(self, text):
        return self.app.screen.get_style_at(*self.place(text))

    def rewrite(self, old, new):
        script = self.app.desk.compilation.root / "first.ks"
        assert old in script.read_text("utf-8")
        script.write_text(script.read_text("utf-8").replace(old, new), "utf-8")
