"""Shows the stage's picture, as large as fits."""

from typing import Any

from PIL import Image
from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.app import ComposeResult
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from kagpy.preview.gallery import Gallery
from kagpy.preview.picture import Scene, draw

_SHADES = " ░▒▓█"


class StoryClicked(Message):
    def __init__(self, option: int) -> None:
        super().__init__()
        self.option = option
        """The id of the option under the mouse, or 0."""


class Blocks(Widget):
    """A picture with two pixels to a cell: coloured half blocks, or else shades of grey."""

    def __init__(self, has_color: bool) -> None:
        super().__init__()
        self._has_color = has_color
        self._strips: list[Strip] = []

    def paint(self, picture: Image.Image) -> None:
        self._strips = _half_blocks(picture) if self._has_color else _shades(picture)
        self.refresh()

    def render_line(self, y: int) -> Strip:
        return self._strips[y] if y < len(self._strips) else Strip.blank(self.size.width)


class StageView(Widget):
    def __init__(self, graphics: str) -> None:
        super().__init__()
        self.display = graphics != "off"
        self._shown: tuple[Scene, Gallery] | None = None
        self._cell = 1, 2
        """A cell's size in the picture's pixels."""
        self._canvas: Any
        if graphics in ("kitty", "sixel"):
            from textual_image import widget
            from textual_image._terminal import get_cell_size

            self._canvas = (widget.TGPImage if graphics == "kitty" else widget.SixelImage)()
            self._cell = get_cell_size()
        else:
            self._canvas = Blocks(has_color=graphics == "blocks")

    def compose(self) -> ComposeResult:
        yield self._canvas

    def show(self, scene: Scene, gallery: Gallery) -> None:
        if (scene, gallery) != self._shown:
            self._shown = scene, gallery
            self._paint()

    def on_resize(self) -> None:
        self._paint()

    def on_click(self, event: events.Click) -> None:
        region, option = self._canvas.region, 0
        if self._shown and region.contains(event.screen_x, event.screen_y):
            across = (event.screen_x - region.x + 0.5) / region.width
            down = (event.screen_y - region.y + 0.5) / region.height
            option = self._shown[0].option_at(across, down)
        self.post_message(StoryClicked(option))

    async def on_mouse_scroll_up(self) -> None:
        await self.run_action("app.go_back")

    def _paint(self) -> None:
        if not self._shown or not self.size.area:
            return
        (scene, gallery), (cell_width, cell_height) = self._shown, self._cell
        width, height = scene.screen[0] / cell_width, scene.screen[1] / cell_height
        scale = min(self.size.width / width, self.size.height / height)
        columns, rows = max(round(width * scale), 1), max(round(height * scale), 1)
        self._canvas.styles.width, self._canvas.styles.height = columns, rows
        picture = draw(scene, (columns * cell_width, rows * cell_height), gallery)
        if isinstance(self._canvas, Blocks):
            self._canvas.paint(picture)
        else:
            self._canvas.image = picture


def _half_blocks(picture: Image.Image) -> list[Strip]:
    data, width = picture.tobytes(), picture.width
    colors = [Color.from_rgb(*data[at : at + 3]) for at in range(0, len(data), 3)]
    rows = [colors[at : at + width] for at in range(0, len(colors), width)]
    return [
        Strip([Segment("▀", Style.from_color(*pair)) for pair in zip(*two, strict=True)], width)
        for two in zip(rows[::2], rows[1::2], strict=True)
    ]


def _shades(picture: Image.Image) -> list[Strip]:
    data, width = picture.convert("L").reduce((1, 2)).tobytes(), picture.width
    text = "".join([_SHADES[light * len(_SHADES) // 256] for light in data])
    return [Strip([Segment(text[at : at + width])], width) for at in range(0, len(text), width)]
