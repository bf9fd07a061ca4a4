"""The routes of an editable document: its jumps, calls and options."""

from kagpy.editing.lines import Line, LineTag
from kagpy.errors import KagpyError

ROUTE_FORMS = ("jump", "call", "option")


class Route(LineTag):
    @property
    def target(self) -> str:
        """As `file.ks*label`, where either half may be missing."""
        values = self.values
        label = values.get("target", "")
        is_plain = label and not label.startswith(("*", "&", "%"))
        return values.get("storage", "") + ("*" + label if is_plain else label)

    @property
    def caption(self) -> str:
        if self.name != "link":
            return self.values.get("text", "")
        start, end = self._caption_span()
        tokens = (token for token in self.line.tokens() if start <= token.column < end)
        return "".join(token.item for token in tokens if isinstance(token.item, str))

    def set_target(self, target: str) -> None:
        fields = way_fields(target)
        for field in ("storage", "target"):
            self.set(field, fields.get(field))

    def set_caption(self, caption: str) -> None:
        if self.name == "link":
            self.line.replace_text(*self._caption_span(), caption)
        else:
            self.set("text", caption)

    def remove(self) -> None:
        """A link goes with its caption, and the line too if only `[r]` is left of it."""
        line, last = self.line, self._closer() if self.name == "link" else self
        line.replace(self.token.column, line.end_of(last.token), "")
        if line.source.strip() in ("", "[r]", "\\", "[r]\\"):
            line.remove()

    def _closer(self) -> LineTag:
        for tag in self.line.tags[self.position :]:
            if tag.name == "endlink":
                return tag
        place = f"{self.line.script.path}:{self.line.number}"
        raise KagpyError(f"{place}: this [link] ends on another line, so edit those lines")

    def _caption_span(self) -> tuple[int, int]:
        return self.line.end_of(self.token), self._closer().token.column


def way_fields(target: str) -> dict[str, str]:
    storage, star, label = target.partition("*")
    return {name: text for name, text in (("storage", storage), ("target", star + label)) if text}


def routes_of(line: Line) -> list[Route]:
    rows = line.script.vocabulary.rows
    tags = (tag for tag in line.tags if tag.name in rows and rows[tag.name].form in ROUTE_FORMS)
    return [Route(line, tag.position) for tag in tags]
