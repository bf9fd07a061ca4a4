"""The three dialects, as rows of one table. docs/porting.md explains them to authors."""

from attrs import frozen

from kagpy.syntax.scanner import Syntax

_JAPANESE_AND_CHINESE = ("utf-8", "utf-8-sig", "utf-16", "cp932", "gb18030")
_ALL_ENCODINGS = (*_JAPANESE_AND_CHINESE, "cp949", "big5", "cp1252", "cp1251")


@frozen
class Dialect:
    name: str
    syntax: Syntax
    language: str
    """Whose operators its expressions use."""
    encodings: tuple[str, ...]
    screen: tuple[int, int]
    kirikiri: bool = False
    """KiriKiri's flow: a target needs its star, a file's end never returns, values are strings."""
    tyrano: bool = False
    """Tyrano's flow: tags beat macros, a jump keeps `mp`, and a missing label is passed over."""

    @property
    def is_port(self) -> bool:
        return self.kirikiri or self.tyrano

    def spelling(self, name: str) -> str:
        """The name of a tag or attribute as the scanner gives it."""
        return name if self.tyrano else name.lower()


DIALECTS = {
    dialect.name: dialect
    for dialect in (
        Dialect(
            "kagpy",
            Syntax(" \t", True, tyrano_tags=False, speaker_lines=True, exact=False, strict=True),
            "kagpy",
            _ALL_ENCODINGS,
            (1280, 720),
        ),
        Dialect(
            "kag3",
            Syntax("\t", False, tyrano_tags=False, speaker_lines=False, exact=True, strict=False),
            "tjs",
            _JAPANESE_AND_CHINESE,
            (640, 480),
            kirikiri=True,
        ),
        Dialect(
            "tyrano",
            Syntax(None, True, tyrano_tags=True, speaker_lines=True, exact=False, strict=False),
            "js",
            _ALL_ENCODINGS,
            (1280, 720),
            tyrano=True,
        ),
    )
}
