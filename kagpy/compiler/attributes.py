"""Checks a tag's attributes against its row, and converts them to what primitives take."""

import html
import posixpath
import re
from math import inf

from attrs import evolve

from kagpy.compiler.files import KINDS, Kind
from kagpy.compiler.ops import Arguments
from kagpy.compiler.pools import MAX_WEIGHT
from kagpy.compiler.script import constant, constant_value, fold, is_constant
from kagpy.compiler.suggestions import did_you_mean
from kagpy.compiler.tags.layers import PORTED_EFFECTS
from kagpy.compiler.tags.row import Parameter, Row
from kagpy.compiler.use import TagUse
from kagpy.runtime.evaluator import Expression
from kagpy.runtime.functions import without_markup
from kagpy.runtime.values import js_text
from kagpy.syntax.tags import WIDE_SPACE
from kagpy.syntax.tokens import CODE

_NUMBER = r"[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+|0x[0-9a-fA-F]+)"
# For each type: the opcodes that convert it, what a written value looks like, and its description.
_TYPES: dict[str, tuple[tuple[str, ...], str, str]] = {
    "integer": (("to_integer",), _NUMBER, "a number"),
    "auto": (("to_integer",), f"{_NUMBER}|auto", "a number or `auto`"),
    "speed": (("to_integer",), f"{_NUMBER}|nowait|user", "a number, `nowait` or `user`"),
    "real": (("to_real",), f"{_NUMBER}(?:px|deg|%)?", "a number"),
    "step": (("js_text",), f"(?:[+-]=)?{_NUMBER}(?:px)?", "a number, or a step such as `+=10`"),
    "flag": (("to_flag",), "(?i)true|false|[01]", "`true` or `false`"),
    "color": (("to_color",), ".*", "a colour such as `0xff8800`"),
    "layer": (("to_layer",), ".*", "`base`, a number, or a window such as `message0`"),
    "all_layers": (("to_layer",), ".*", "`all`, `base` or a number"),
}
_KIRIKIRI_OPCODES = {"integer": ("tjs_integer", "to_integer"), "flag": ("tjs_truth",)}
_WORDS: dict[str, dict[str, Expression]] = {
    "auto": {"auto": None},
    "speed": {"nowait": 0, "user": -1},
    "flag": {"bold": True, "italic": True},
    # TyranoBuilder's name for the fixed buttons, and KAGEX's for two layers of its own.
    "layer": {"fixlayer": "fix", "stage": "base", "event": "99"},
    "all_layers": {"all": None, "layer_camera": None},
}
_PICKS: dict[str, dict[str, Expression]] = {
    "clears": {"true": "clear", "false": "keep"},
    "once": {"true": "unlink", "false": "keep"},
}
_RANGES = {
    "opacity": 255,
    "volume": 100,
    "gvolume": 100,
    "time": inf,
    "size": inf,
    "weight": MAX_WEIGHT,
}
_SHARED = ("cond", CODE)


def lower_attributes(use: TagUse, row: Row) -> Arguments | None:
    """Yield None if the tag lacks something that it cannot do without."""
    for lowered, name in () if use.dialect.tyrano else row.mixed_case.items():
        if lowered in use.given:
            use.given[name] = use.given.pop(lowered)
    _check_names(use, row)
    parameters = [
        p
        for p in row.parameters.values()
        if (p.name in use.given or p.required or p.default is not None or use.spreads)
        and p.type != "code"
        and p.has_effect
    ]
    values = {parameter.name: _converted(use, parameter) for parameter in parameters}
    arguments: Arguments = {}
    is_whole = True
    for name, value in values.items():
        parameter = row.parameters[name]
        if value is None and parameter.required:
            is_whole &= _report_absence(use, parameter)
        if parameter.default is not None:
            default = _convert(use, parameter, parameter.default)
            value = default if value is None else fold(["default", value, default])
        if parameter.gate:
            value = fold(["if", values.get(parameter.gate), value, None])
        if value is not None:
            earlier = arguments.get(parameter.target)
            arguments[parameter.target] = value if earlier is None else ["default", value, earlier]
    arguments.pop("folder", None)
    if row.is_open:
        extra = {n: g for n, g in use.given.items() if n not in row.parameters and n != "cond"}
        arguments |= {name: _text(given.expression) for name, given in extra.items()}
    return arguments | row.fixed if is_whole else None


def _check_names(use: TagUse, row: Row) -> None:
    for name, given in use.given.items():
        parameter = row.parameters.get(name)
        if given.is_spread or name in _SHARED or WIDE_SPACE.search(name):
            continue
        if parameter is None and not row.is_open:
            message = f"[{row.name}] has no attribute `{name}`"
            hint = did_you_mean(name, [*row.parameters, "cond"])
            is_error = not use.dialect.is_port
            note = use.note("unknown-attribute", message, hint, about=name, error=is_error)
            note.blames_use = False
        elif parameter and not parameter.has_effect and given.expression:
            message = f"`{name}` of [{row.name}] has no effect in kagpy"
            use.note("approximated", message, about=name, error=False).once = True


def _report_absence(use: TagUse, parameter: Parameter) -> bool:
    """KiriKiri leaves most required attributes unchecked. Return whether the tag can go on."""
    given = use.given.get(parameter.name)
    if given is None or given.expression in (None, ""):
        message = f"[{use.tag.name}] needs `{parameter.name}`"
        note = use.note(
            "missing-attribute", message, about=parameter.name, error=not use.dialect.kirikiri
        )
        note.blames_use |= use.tag.get("*") is not None
        return use.dialect.kirikiri
    return False


def _given(use: TagUse, name: str) -> Expression:
    if name in use.given:
        return use.given[name].expression
    return use.argument(name) if use.spreads else None


def _text(value: Expression) -> Expression:
    return value if type(value) is str else fold(["convert", value, "js_text"])


def _plain(value: Expression) -> Expression:
    """The runtimes know only the commonest entities; what is written out may use any."""
    if type(value) is str:
        return html.unescape(without_markup(value))
    return fold(["convert", value, "to_plain"])


def _converted(use: TagUse, parameter: Parameter) -> Expression:
    value = _given(use, parameter.name)
    return None if value is None else _convert(use, parameter, value)


def _convert(use: TagUse, parameter: Parameter, value: Expression) -> Expression:
    """A value that is written out, and faultless, is the same wherever it stands."""
    kind = parameter.type
    if kind in KINDS or kind == "layer_picture":
        return _file(use, parameter, _text(value))
    if type(value) is not str:
        return _convert_anew(use, parameter, value)
    known, key, notes = use.context.conversions, (parameter.name, kind, value), len(use.ops)
    if key in known:
        return known[key]
    converted = _convert_anew(use, parameter, value)
    if len(use.ops) == notes:
        known[key] = converted
    return converted


def _convert_anew(use: TagUse, parameter: Parameter, value: Expression) -> Expression:
    kind = parameter.type
    if kind == "html" and use.dialect.tyrano:
        return _plain(value)
    if kind in PORTED_EFFECTS:
        _check_effect(use, parameter, value)
    if kind in ("text", "html", *PORTED_EFFECTS):
        return _text(value)
    if kind == "label":
        return _label(use, parameter, value)
    if value == "" or (use.dialect.tyrano and value in _unset_words(kind)):
        return None
    if kind.endswith("?"):
        if is_constant(value) and value == "default":
            return value
        plain = _convert(use, evolve(parameter, type=kind[:-1]), value)
        return (
            plain if is_constant(value) else ["if", ["js_same", value, "default"], "default", plain]
        )
    if kind in _TYPES:
        return _scalar(use, parameter, value)
    centers = use.context.project.centers
    choices = centers if kind == "position" else _PICKS.get(kind)
    return _choice(use, parameter, value, choices or {word: word for word in kind.split("|")})


def _check_effect(use: TagUse, parameter: Parameter, value: Expression) -> None:
    played = ["", *PORTED_EFFECTS[parameter.type].split("|")]
    if type(value) is str and value.lower().replace("-", "") not in played:
        message = f"kagpy has no effect `{value}`, and plays the nearest that it has"
        use.note("approximated", message, about=parameter.name, error=False).once = True


def _unset_words(kind: str) -> tuple[str, ...]:
    """Tyrano hands sizes to CSS, where `auto` is the natural one."""
    return ("undefined", "auto") if kind in ("integer", "step") else ("undefined",)


def _bad_value(use: TagUse, parameter: Parameter, written: str, wanted: str, hint: str) -> None:
    message = f"`{parameter.name}` of [{use.tag.name}] is `{written}`, but must be {wanted}"
    use.note("bad-value", message, hint, about=parameter.name, error=not use.dialect.is_port)


def _scalar(use: TagUse, parameter: Parameter, value: Expression) -> Expression:
    opcodes, looks, description = _TYPES[parameter.type]
    if use.dialect.kirikiri:
        opcodes = _KIRIKIRI_OPCODES.get(parameter.type, opcodes)
    words = _WORDS.get(parameter.type, {})
    converted = fold(["convert", value, "filled", *opcodes])
    if not is_constant(value):
        return ["default", converted, _looked_up(value, words)] if "user" in words else converted
    written = js_text(constant_value(value))
    if written in words:
        return words[written]
    if converted is None or not re.fullmatch(looks, written):
        _bad_value(use, parameter, written, description, "")
    elif type(converted) is int and parameter.name in _RANGES:
        _check_range(use, parameter.name, converted)
    if converted is None and parameter.type == "layer" and use.dialect.kirikiri:
        return fold(["convert", value, "tjs_integer", "to_layer"])
    return converted


def _check_range(use: TagUse, name: str, number: int) -> None:
    most = _RANGES[name]
    if not 0 <= number <= most:
        wanted = "not be negative" if most == inf else f"be from 0 to {most}"
        message = f"`{name}` of [{use.tag.name}] is {number}, but should {wanted}"
        use.note("bad-value", message, about=name, error=False)


def _looked_up(value: Expression, choices: dict[str, Expression]) -> Expression:
    pairs = [part for word, meaning in choices.items() for part in (word, constant(meaning))]
    return ["js_get", ["dict", *pairs], ["js_text", value]]


def _choice(
    use: TagUse, parameter: Parameter, value: Expression, choices: dict[str, Expression]
) -> Expression:
    if not is_constant(value):
        return _looked_up(value, choices)
    written = js_text(constant_value(value))
    if written.lower() not in choices:
        wanted = "one of " + ", ".join(choices)
        _bad_value(use, parameter, written, wanted, did_you_mean(written, choices))
    return constant(choices.get(written.lower()))


def _label(use: TagUse, parameter: Parameter, value: Expression) -> Expression:
    if use.dialect.kirikiri and type(value) is str and value and not value.startswith("*"):
        message = f"the target `{value}` lacks its star"
        note = use.note("missing-label", message, f"Type `*{value}`.", about=parameter.name)
        note.plays = "report" if use.tag.name in ("jump", "call", "return") else "silent"
    return fold(["convert", value, "filled", "to_label"])


def _file(use: TagUse, parameter: Parameter, name: Expression) -> Expression:
    """An empty name is void, except that an empty `frame` takes the picture away."""
    if name == "":
        return "" if parameter.name == "frame" else None
    if parameter.type != "layer_picture":
        found = _in_folder(use, parameter, name, parameter.type)
    else:
        layer = fold(["default", fold(["convert", _given(use, "layer"), "to_layer"]), "base"])
        if is_constant(layer):
            found = _in_folder(use, parameter, name, "background" if layer == "base" else "sprite")
        else:
            either = [_in_folder(use, parameter, name, k, False) for k in ("background", "sprite")]
            found = ["if", ["js_same", layer, "base"], *either]
    return found


def _in_folder(
    use: TagUse, parameter: Parameter, name: Expression, kind_name: str, is_sure: bool = True
) -> Expression:
    """Tyrano's `folder` attribute names another folder for a picture."""
    kind = KINDS[kind_name]
    folder = _given(use, "folder") if use.dialect.tyrano and kind.noun == "picture" else None
    if not is_constant(folder):
        joined = ["js_add", ["js_add", folder, "/"], name]
        anywhere = _lookup(use, ["and", name, joined], evolve(kind, folder="."))
        return ["if", folder, anywhere, _lookup(use, name, kind)]
    kind = evolve(kind, folder=str(folder)) if folder else kind
    if not is_constant(name):
        return _lookup(use, name, kind)
    if name == "none" and use.dialect.tyrano:
        return ""
    path = use.context.lookups.find(name, kind)
    if path is None and not is_sure:
        return _lookup(use, name, kind)
    if path is None:
        _report_missing(use, parameter.name, name, kind)
    elif kind.noun != "script":
        use.context.assets.add(path)
    return path or ""


def _lookup(use: TagUse, name: Expression, kind: Kind) -> Expression:
    table = f"{kind.noun} in {kind.folder}"
    use.context.tables[table] = kind
    return ["lookup", table, ["convert", name, "filled"]]


def _report_missing(use: TagUse, about: str, name: str, kind: Kind) -> None:
    files = use.context.project.files
    has_extension = name.lower().endswith(kind.extensions)
    known = (
        n for n in use.context.lookups.table(kind) if n.endswith(kind.extensions) == has_extension
    )
    folder = posixpath.join(files.base, kind.folder)
    hint = use.context.suggest(name, known) or f"Put it in {folder}/."
    is_error = not (use.dialect.kirikiri and kind is KINDS["music"])  # KiriKiri only logs that.
    use.note("missing-file", f"there is no {kind.noun} `{name}`", hint, about=about, error=is_error)
