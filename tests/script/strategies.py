"""Hypothesis strategies for the source of well-formed expressions in each script language.

Run `setup(language)` as statements first: it fills the variables that the expressions use. An
expression may change them, and may fail at run time. It never draws a random number.
"""

from hypothesis import strategies as st

LANGUAGES = ("kagpy", "tjs", "js")

NUMBERS = [
    "0", "1", "2", "3", "7", "10", "31", "32", "63", "64", "255", "010", "0xFF", "0b101", "0.5",
    ".1", "0.2", "1.0", "1.005", "2.5", "3.14159", "1e3", "1e-7", "1e15", "1e21", "5e-324",
    "1.7976931348623157e308", "123456789.123456789", "2147483647", "2147483648", "4294967295",
    "4294967296", "9007199254740991", "9007199254740993", "9223372036854775807", "NaN", "Infinity",
]  # fmt: skip
TEXTS = [
    "", " ", "0", "1", "-1", "01", "08", "1.5", "1e3", "0x10", " 12 ", "12px", "true", "Infinity",
    "a", "B", "abc", "a,b,,c", "length", "é", "Ωя", "日本語", "１２", "\u3000a\\t", "\\n", "\\\\",
]  # fmt: skip
ASTRAL_TEXTS = ["😀", "a𠮷b", "\uffee"]
PLACES = ["f.n", "f.r", "f.s", "f.unset", "f.a[0]", "f.a[4]", "f.d.k", "f.d['new']", "tf.x"]

_SHARED_BINARY = "+ - * / % < <= > >= == != === !== & | ^ << >> >>> && || ,"
_SHARED_CALLS = [
    *(f"Math.{name}(#)" for name in ("floor", "ceil", "round", "abs", "sqrt")),
    "Math.max(#, #)", "Math.min(#, #)", "(#).length", "(#)[#]", "f.a[#]", "f.a.push(#)",
    "f.a.pop()", "f.a.shift()", "f.a.unshift(#)", "[#, #, #].join('-')", "[#, #].reverse()",
    "[#, #, #].sort()", "('' + (#)).charAt(#)", "('' + (#)).indexOf(#)", "('' + (#)).trim()",
    "('' + (#)).substring(#, #)", "('' + (#)).substr(#, #)", "('' + (#)).split(#)",
    "('' + (#)).toUpperCase()", "('' + (#)).toLowerCase()", "[#]", "[#, #]", "(# ? # : #)",
]  # fmt: skip
_JS_CALLS = [
    "parseInt(#)", "parseInt(#, 16)", "parseFloat(#)", "Number(#)", "String(#)", "Boolean(#)",
    "isNaN(#)", "Math.trunc(#)", "Array.isArray(#)", "Object.keys([#])", "({k: #})", "`<${#}>`",
    "((#) ?? (#))", "Number(#).toFixed(2)", "String(#).slice(#, #)", "String(#).charCodeAt(#)",
    "String(#).includes(#)", "String(#).startsWith(#)", "String(#).endsWith(#)",
    "String(#).replace(#, #)", "String(#).padStart(5, #)", "String(#).repeat(2)",
    "f.a.slice(#, #)", "f.a.splice(#, #)", "f.a.concat(#)", "f.a.indexOf(#)", "((#) in f.d)",
]  # fmt: skip
_TJS_CALLS = [
    "int(#)", "real(#)", "string(#)", "str2num(#)", "han2zen(#)", "%[k: #]", '@"<${#}>"',
    "(#).count", "f.a.add(#)", "f.a.insert(#, #)", "f.a.erase(#)", "f.a.find(#)", "f.a.remove(#)",
]  # fmt: skip
_CALLS = {"js": _JS_CALLS, "tjs": _TJS_CALLS, "kagpy": _JS_CALLS + _TJS_CALLS}


def setup(language):
    dictionary = "%[k: 1]" if language == "tjs" else "{k: 1}"
    return f"f.n = 7; f.r = -2.5; f.s = '12'; f.a = [3, 'b', 1.5]; f.d = {dictionary};"


def atoms(language, astral=True):
    """With `astral`, strings include some that UTF-16 would count or order differently."""
    void = "void" if language == "tjs" else "undefined"
    numbers = st.one_of(
        st.sampled_from(NUMBERS),
        st.integers(0, 2**33).map(str),
        st.floats(min_value=0, allow_infinity=False).map(repr),
    )
    return st.one_of(
        numbers,
        numbers.map("(-{})".format),
        st.sampled_from(TEXTS + ASTRAL_TEXTS * astral).map("'{}'".format),
        st.sampled_from([*PLACES, "f.a", "f.d", "[]", "true", "false", "null", void]),
    )


def shapes(language):
    """Families of expressions, with `#` for each operand."""
    operators = (_SHARED_BINARY + ("" if language == "js" else " \\")).split()
    return [
        [f"(# {operator} #)" for operator in operators],
        [f"(# {a} # {b} #)" for a in operators for b in operators],
        [f"({operator} #)" for operator in ("-", "+", "!", "~", "typeof")],
        _SHARED_CALLS,
        _CALLS[language],
        [
            change.replace("@", place)
            for change in ("(@ = #)", "(@ += #)", "(@ *= #)", "(@ ||= #)", "(@++)", "(--@)")
            for place in PLACES
        ],
    ]


def expressions(language, astral=True, max_leaves=8):
    families = st.one_of(map(st.sampled_from, shapes(language)))

    @st.composite
    def compound(draw, operands):
        first, *rest = draw(families).split("#")
        return first + "".join(draw(operands) + piece for piece in rest)

    return compound(st.recursive(atoms(language, astral), compound, max_leaves=max_leaves))
