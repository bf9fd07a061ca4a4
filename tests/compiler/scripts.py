"""Writes random scripts. Their tags come from the tag table, so a new row is covered at once."""

from functools import cache
from random import Random

from kagpy.compiler.dialects import DIALECTS
from kagpy.compiler.tags import rows_of
from kagpy.runtime.trace import TraceOptions
from tests.compiler.projects import ASSETS
from tests.script import strategies

FILES = ("first.ks", "second.ks")
LABELS = ("a", "b", "章", "x-1")
MACROS = ("m0", "m1", "名", "m3")
WORDS = (
    "Hello", "two words.", " padded ", "日本語の文。", "한국어", "😀", "e\u0301", "«Ωя»", '"q"',
    "{0} $x %s", "<b>&amp;lt;<BR />", "\u2028", "\x7f", "\u00a0", "—", "a\u200db", "\ufeff",
)  # fmt: skip
PICTURES = ("room.png", "street.png", "ann.png", "ann_sad.png", "go.png", "Room", "gone.png")
VALUES = {
    "integer": ("0", "1", "2", "100", "-7", "255", "0x10", "1.5", "99999999999"),
    "real": ("0", "1.25", "-0.1", "1e9", "50%"),
    "step": ("10", "+=5", "-=2.5"),
    "flag": ("true", "true", "false", "1"),
    "color": ("0xff8800", "#abc", "red", "default"),
    "layer": ("base", "0", "1", "message0", "message1", "message"),
    "all_layers": ("all", "0", "base"),
    "position": ("left", "c", "right_center"),
    "music": ("theme.ogg", "rain.ogg"),
    "sound": ("bell.ogg",),
    "text": ("ann", "ann", "bob", "sad", "0", "50%", "(1,2,3)(4,5,255)", "名 前"),
    "video": ("gone.ogv",),
    **dict.fromkeys(("picture", "sprite", "background", "layer_picture"), PICTURES),
}
STATEMENTS = (
    "@ = #;", "#;", "if (#) { @ = #; } else { @ += #; }", "var v = #; @ = v;",
    "for (var i = 0; i < 3; i++) { f.a[i] = #; if (#) break; }",
    "tf.k = 0; while (tf.k++ < 3) { if (#) continue; @ = #; }",
    "switch (#) { case 1: @ = #; case 'a': break; default: @ = #; }",
    "@ = Math.random();", "@ = Math.floor(Math.random() * 6);", "kag.nothing(); @ = #;",
    "delete f.d.k;",
)  # fmt: skip
TYPED_CHANGES = (
    "f.i = 2147483647", "f.i = -3", "f.i++", "f.i -= 2", "f.i += f.j", "f.j = f.i", "f.b = true",
    "f.b = !f.b", "f.b = f.i > 0", "f.t = '語'", "f.t = ''", "f.i = 1; f.j += 2147483647",
)  # fmt: skip
"""In the kagpy dialect these, and the tests below, become VNLE's own effects and conditions."""
TYPED_TESTS = ("f.b", "!f.b", "f.i >= f.j", "f.i == 0 || f.b", "f.t != '' && f.j < 3", "f.t", "f.i")
COMMANDS = {
    "ask": {
        "inputs": {"about": "string", "tries": {"type": "integer", "default": 2}},
        "outcomes": ["yes", "no"],
        "results": {"yes": {"count": "integer", "word": "string"}},
    }
}
_shapes = cache(strategies.shapes)


class Writer:
    def __init__(self, random, dialect):
        self.random, self.dialect = random, dialect
        self.language = DIALECTS[dialect].language
        self.rows = [row for row in rows_of(dialect).values() if _stays_in_place(row)]
        self.in_macro = False

    def pick(self, *choices):
        return self.random.choice(choices)

    def maybe(self, chance, text):
        return text if self.random.random() < chance else ""

    def atom(self):
        number = self.pick(*strategies.NUMBERS, repr(self.random.uniform(0, 1e3)))
        text = self.pick(*strategies.TEXTS, *strategies.ASTRAL_TEXTS)
        argument = "mp.x" if self.in_macro else "f.n"
        others = *strategies.PLACES, argument, argument, "sf.g", "f.a", "true", "false", "null"
        return self.pick(number, f"(-{number})", f"'{text}'", *[self.pick(*others)] * 2)

    def filled(self, shape, depth):
        first, *rest = shape.split("#")
        return first + "".join(self.expression(depth) + piece for piece in rest)

    def expression(self, depth=2):
        if not depth or self.random.random() < 0.3:
            return self.atom()
        return self.filled(self.pick(*self.pick(*_shapes(self.language))), depth - 1)

    def code(self):
        """An expression that can stand in double quotes. A tag has no room for every one."""
        if self.random.random() < 0.15:
            return self.pick(*TYPED_TESTS)
        unfit = set('"\\' if self.dialect == "tyrano" else '"`')
        while unfit & set(source := self.expression()):
            pass
        return f"({source})" if source.startswith("%") else source

    def script(self):
        shapes = (self.pick(*STATEMENTS) for _ in range(self.random.randint(1, 3)))
        lines = (self.filled(s.replace("@", self.pick(*strategies.PLACES)), 2) for s in shapes)
        return "\n[iscript]\n" + "\n".join(lines) + "\n[endscript]\n"

    def value(self, kind):
        if self.random.random() < 0.15:
            return f'"&{self.code()}"'
        if self.in_macro and self.random.random() < 0.2:
            return self.pick("%x", "%y|1", "%time")
        return '"{}"'.format(self.pick(*VALUES.get(kind.rstrip("?"), kind.split("|"))))

    def cond(self):
        return self.maybe(0.15, f' cond="{self.code()}"')

    def attributes(self, row):
        chosen = [
            p
            for p in row.parameters.values()
            if p.type not in ("code", "label", "script")
            and (p.required or self.random.random() < 0.25)
        ]
        spread = self.maybe(0.2 * self.in_macro, " *")
        return spread + "".join(f" {p.name}={self.value(p.type)}" for p in chosen) + self.cond()

    def tag(self):
        row = self.pick(*self.rows)
        inside = row.name + self.attributes(row)
        return self.pick(f"[{inside}]", f"[{inside}]", f"\n@{inside}\n")

    def text(self):
        end = self.pick("[p]", "[p]\n", "[l]", "[l][r]", "[p][cm]", "\n", "[r]")
        return self.pick(*WORDS) + self.maybe(0.5, f'[emb exp="{self.code()}"]') + end

    def speaker(self):
        return "\n#" + self.pick("ann", "ann:sad", "Bob", "", "&f.s", "名") + "\n"

    def way(self):
        label = self.pick(*LABELS)
        target = self.pick(*[f"*{label}"] * 3, f"\"&'*' + (f.n ? '{label}' : 'a')\"")
        storage = self.maybe(0.3, " storage=" + self.pick(*FILES, "\"&'second' + '.ks'\""))
        return f"{storage} target={target}"

    def transfer(self):
        call = f"[call storage=second.ks target=*sub{self.cond()}]"
        return self.pick(call, call, f'[jump{self.way()} cond="f.turns++ < 4"]')

    def option(self):
        effect = self.maybe(0.3 * (self.dialect != "tyrano"), f' exp="f.r = {self.code()}"')
        link = f"[link{self.way()}{effect}]{self.pick(*WORDS)}[endlink][r]"
        button = f"[button graphic=go.png{self.way()}{effect}{self.cond()}]"
        glink = f"[glink text={self.value('text')}{self.way()}{self.cond()}]"
        option = self.pick(link, link, button, link if self.dialect == "kag3" else glink)
        return self.pick(option, option, f'[if exp="{self.code()}"]{option}[endif]')

    def menu(self):
        return "".join(self.option() for _ in range(self.random.randint(1, 3))) + "[s]\n"

    def branch(self, depth):
        parts = [f'[if exp="{self.code()}"]', self.block(depth - 1)]
        parts += [self.maybe(0.4, f'[elsif exp="{self.code()}"]{self.block(depth - 1)}')]
        return "".join([*parts, self.maybe(0.5, f"[else]{self.block(depth - 1)}"), "[endif]"])

    def use(self):
        """Inside a macro the use is bounded, since it may recurse."""
        guard = ' cond="f.uses++ < 20"' if self.in_macro else self.cond()
        spread = self.maybe(0.3 * self.in_macro, " *")
        return f"[{self.pick(*MACROS)}{spread} x={self.value('text')} time=5{guard}]"

    def change(self):
        field = "[edit name=f.s][l][commit]"
        place = self.pick(*strategies.PLACES, "sf.g", "mp.x" if self.in_macro else "f.n")
        asked = f"[ask about={self.value('text')} count=f.j word=f.t no=*{self.pick(*LABELS)}]"
        typed = f'[eval exp="{self.pick(*TYPED_CHANGES)}"]'
        return self.pick(field, asked, *[typed, f'[eval exp="{place} = {self.code()}"]'] * 4)

    def block(self, depth, most=3):
        kinds = [self.text] * 4 + [self.tag] * 4 + [self.change] * 2
        kinds += [self.speaker, self.use, self.use, self.transfer]
        kinds += [lambda: self.branch(depth)] * (2 if depth else 0)
        kinds += [self.script] * (not self.in_macro or self.dialect != "kag3")
        return "".join(self.pick(*kinds)() for _ in range(self.random.randint(1, most)))

    def macro(self, name):
        self.in_macro = True
        body = self.block(1)
        self.in_macro = False
        return f"[macro name={name}]{body}[endmacro]\n"

    def scene(self, label):
        redefined = self.maybe(0.1, self.macro(self.pick(*MACROS)))
        return f"\n*{label}\n{redefined}{self.block(2, 5)}{self.maybe(0.4, self.menu())}"

    def files(self):
        setup = f"[iscript]\n{strategies.setup(self.language)} f.turns = f.uses = 0;\n[endscript]\n"
        cast = "[chara_new name=ann storage=ann.png jname=Ann][chara_face name=ann face=sad storage=ann_sad.png]"  # noqa: E501
        head = setup + cast * (self.dialect != "kag3") + "".join(map(self.macro, MACROS))
        first, second = ("".join(map(self.scene, LABELS)) for _ in FILES)
        subroutine = f"[s]\n*sub\n{self.text()}{self.tag()}{self.change()}[return]\n"
        return {"first.ks": head + first, "second.ks": second + subroutine}


def _stays_in_place(row):
    needs_code = any(p.required and p.type == "code" for p in row.parameters.values())
    return row.form in ("command", "text", "wait") and row.name != "close" and not needs_code


def random_case(seed):
    """A project's files, its settings, and how to play it."""
    random = Random(seed)
    dialect = list(DIALECTS)[seed % len(DIALECTS)]
    settings = {"dialect": dialect, "ignore_cr": random.random() < 0.85, "commands": COMMANDS}
    inputs = tuple(random.sample(WORDS, 3))
    options = TraceOptions(then="random", inputs=inputs, seed=random.getrandbits(32), limit=30)
    return ASSETS | Writer(random, dialect).files(), settings, options
