"""Turns the text of a Yarn line, with its speaker, values and markup, into KAG."""

import re
from functools import reduce

from kagpy.importers import code, kag
from kagpy.importers.code import Code
from kagpy.importers.draft import Script, Unsupported, quoted
from kagpy.importers.sources import Origin
from kagpy.importers.yarn.expressions import Declarations, as_string, shown
from kagpy.importers.yarn.lines import VALUE
from kagpy.localization.markup import BadTranslation

_PROPERTY_VALUE = rf'"(?:[^"\\]|\\.)*+"|{VALUE}|(?:(?!/\s*+\])[^\s\[\]"{{])++'
_PROPERTY = re.compile(rf"(\w++)\s*+=\s*+({_PROPERTY_VALUE})")
_MARKUP = (
    rf"\[\s*+(?P<closes>/?+)\s*+(?P<inside>(?P<name>\w*+)(?:\s*+=\s*+(?:{_PROPERTY_VALUE}))?+"
    rf"(?:\s++\w++\s*+=\s*+(?:{_PROPERTY_VALUE}))*+)\s*+(?P<alone>/?+)\s*+\]"
)
_PIECE = re.compile(rf"(?P<value>{VALUE})|(?P<markup>{_MARKUP})|\\?(?P<letter>.)")
_SPEAKER = re.compile(rf"((?:{VALUE}|\\.|[^:\\\[{{])++):\s*+(?=.)")
_STYLES = {"b": "bold", "i": "italic", "shake": "shake"}
_COLOR = re.compile(r"#?([0-9a-fA-F]{6})")


def unescaped(text: str) -> str:
    return re.sub(r"\\(.)", r"\1", text)


def joined(parts: list[Code]) -> Code:
    return reduce(lambda left, right: code.binary(left, "+", right), parts or [code.string("")])


def attribute(text: str, declared: Declarations) -> str:
    """Text with `{values}` in it, as the value of a tag's attribute."""
    pieces = re.findall(rf"(?:\\.|[^{{])++|{VALUE}|.", text)
    parts = [
        as_string(declared.value(piece[1:-1]))
        if piece[0] == "{" and piece[1:]
        else code.string(unescaped(piece))
        for piece in pieces
    ]
    whole = joined(parts)
    return kag.Computed(code.checked(whole).text) if whole.constant is None else whole.constant


def split_speaker(text: str) -> tuple[str, str]:
    found = _SPEAKER.match(text)
    return (found[1].strip(), text[found.end() :]) if found else ("", text)


class TextWriter:
    """Writes one line. What it cannot carry over, it reports to the script."""

    def __init__(self, declared: Declarations, script: Script) -> None:
        self._declared = declared
        self._script = script
        self._written: list[str] = []
        self._letters: list[str] = []
        self._open: dict[str, str] = {}
        self._is_literal = False
        self.values: list[str] = []
        """The `[emb]` tags that it has written."""

    def write(self, text: str, is_caption: bool) -> str:
        for piece in _PIECE.finditer(text):
            try:
                self._piece(piece, is_caption)
            except Unsupported as reason:
                self._script.report(str(reason), piece[0])
                self._letters += [piece[0]] if piece["value"] else []
        self._close([*self._open])
        self._put("")
        return "".join(self._written)

    def _put(self, tag: str) -> None:
        self._written.append(self._spelled("".join(self._letters), tag))
        self._letters = []
        self.values += [tag] * tag.startswith("[emb ")

    def _spelled(self, words: str, tag: str) -> str:
        return kag.text(words) + tag

    def _piece(self, piece: re.Match[str], is_caption: bool) -> None:
        if piece["value"]:
            self._put(kag.tag("emb", exp=shown(self._declared.value(piece[0][1:-1])).text))
        elif piece["name"] == "nomarkup":
            self._is_literal = not piece["closes"]
        elif piece["letter"] or self._is_literal or not (piece["name"] or piece["closes"]):
            self._letters.append(piece["letter"] or piece[0])
        elif piece["closes"]:
            self._close(
                [_STYLES.get(piece["name"], piece["name"])] if piece["name"] else [*self._open]
            )
        else:
            self._markup(piece["name"], dict(_PROPERTY.findall(piece["inside"])), is_caption)

    def _close(self, styles: list[str]) -> None:
        if self._open.keys() & styles:
            self._open = {name: value for name, value in self._open.items() if name not in styles}
            self._put("[resetfont]" + kag.tag("font", **self._open) * bool(self._open))

    def _style(self, style: str, value: str) -> None:
        self._open[style] = value
        self._put(kag.tag("font", **{style: value}))

    def _markup(self, name: str, given: dict[str, str], is_caption: bool) -> None:
        given = {key: unescaped(v[1:-1] if v[0] == '"' else v) for key, v in given.items()}
        if name in _STYLES:
            self._style(_STYLES[name], "true")
        elif name == "color" and (color := _COLOR.fullmatch(given.get(name, ""))):
            self._style(name, f"0x{color[1]}")
        elif name == "pause" and re.fullmatch("[0-9]{1,9}", given.get(name, "")) and not is_caption:
            self._put(kag.tag("wait", time=given[name]))
        elif name in ("select", "plural", "ordinal") and "value" in given:
            self._put(kag.tag("emb", exp=code.checked(self._selection(name, given)).text))
        else:
            raise Unsupported(f"the markup {quoted(name)} is not carried over")

    def _selection(self, name: str, given: dict[str, str]) -> Code:
        source = given.pop("value")
        value = self._declared.value(source[1:-1]) if source[:1] == "{" else code.string(source)
        if name == "select":
            tests = {key: code.binary(shown(value), "==", code.string(key)) for key in given}
        else:
            tests = _english_cases(name, value)
            if name == "plural" and given.keys() - {"one", "other"}:
                self._script.report("this plural follows the rules of English")
        result = _filled(given.pop("other", ""), value)
        for key in reversed([key for key in given if key in tests]):
            result = code.conditional(tests[key], _filled(given[key], value), result)
        return result


def _english_cases(name: str, value: Code) -> dict[str, Code]:
    def remainder(divisor: int, operator: str, expected: int) -> Code:
        left = code.binary(value, "%", code.number(str(divisor)))
        return code.binary(left, operator, code.number(str(expected)))

    if name == "plural":
        return {"one": code.binary(value, "==", code.number("1"))}
    return {
        case: code.binary(remainder(10, "==", digit), "&&", remainder(100, "!=", 10 + digit))
        for digit, case in enumerate(("one", "two", "few"), 1)
    }


def _filled(text: str, value: Code) -> Code:
    """A `%` stands for the value."""
    pieces = re.findall("%|[^%]+", text)
    return joined([as_string(value) if piece == "%" else code.string(piece) for piece in pieces])


class Translator(TextWriter):
    """Writes a line's translation as a PO file has it. `names` is by the line's `[emb]` tags."""

    def __init__(self, declared: Declarations, names: dict[str, str]) -> None:
        # Markup that is lost has been reported for the line itself.
        super().__init__(declared, Script("", set(), Origin("", 0)))
        self._names = names

    def _spelled(self, words: str, tag: str) -> str:
        if tag.startswith("[emb "):
            if tag not in self._names:
                raise BadTranslation("it can place its line's values, but not choose words by them")
            tag = f"{{{self._names[tag]}}}"
        words = words.replace("[", "[[").replace("{", "{{")
        return words + ("[wait]" if tag.startswith("[wait ") else tag)
