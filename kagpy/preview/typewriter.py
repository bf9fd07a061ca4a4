"""Reveals a page a character at a time, and stops whenever unread text has filled the window."""

from rich.text import Text

from kagpy.preview.page import Page, Row


class Typewriter:
    def __init__(self) -> None:
        self._page = Page()
        self._rows: list[Row] = []
        self._delays: list[float] = []
        self._width = self._height = 1
        self._typed = 0
        self._read = 0
        """How many characters the reader has clicked past."""
        self._limit = 0
        """How far typing may go before the reader must click."""
        self._spare = 0.0

    @property
    def is_typing(self) -> bool:
        return self._typed < self._limit

    @property
    def is_done(self) -> bool:
        return self._typed == len(self._delays)

    @property
    def height(self) -> int:
        """Of the whole page, or as much as the window takes."""
        return min(sum(row.height for row in self._rows), self._height)

    def show(self, page: Page, usual_delay: float) -> None:
        """Text that was on the page before is not typed again."""
        old = {id(span.run) for span in self._page.spans}
        known = 0
        for span in page.spans:
            if span.is_typed and id(span.run) not in old:
                break
            known += len(span.text)
        if page.spans != self._page.spans or known < len(self._delays):
            self._typed = self._read = known
            self._spare = 0
        self._page = page
        self._delays = [s.run.get("speed", usual_delay) for s in page.spans for _ in s.text]
        self.fit(self._width, self._height)

    def fit(self, width: int, height: int) -> None:
        self._width, self._height = max(width, 2), max(height, 2)
        self._rows = self._page.rows(self._width)
        self._find_limit()

    def type(self, seconds: float) -> bool:
        """Return whether anything has appeared."""
        before = self._typed
        self._spare = self._spare + seconds * 1000 if self.is_typing else 0
        while self.is_typing and self._spare >= 0:
            self._spare -= max(self._delays[self._typed], 0)
            self._typed += 1
        return self._typed != before

    def read_on(self) -> bool:
        """Spend a click on the text. Return false if the text has no use for it."""
        if self.is_done:
            return False
        if self.is_typing:
            self._typed = self._limit
        else:
            self._read = self._typed
            self._find_limit()
        return True

    def finish(self) -> None:
        self._typed = self._limit = len(self._delays)

    def lines(self) -> list[Text]:
        """What the window shows: the rows up to the last that has begun."""
        begun = [row for row in self._rows if row.start < self._typed]
        lines = [line for row in begun[-self._height :] for line in row.lines(self._typed)]
        return lines[-self._height :]

    def _find_limit(self) -> None:
        self._limit, room = self._typed, self._height
        for row in self._rows:
            if row.end > self._read:
                room -= row.height
                if room < 0:
                    return
                self._limit = max(self._limit, row.end)
