"""Flow, macros and variables."""

from kagpy.compiler.tags.row import ALL, AS_KAG3, KAG3, KAGPY, TYRANO, Row

_WAY = "storage:script target ~countpage"
_CALL = "Go to a label, and come back here at `[return]`."

# fmt: off
ROWS = [
    Row("jump", ALL, "Go on at a label, or at the top of a file.", _WAY, form="jump"),
    Row("call", (KAGPY,), f"{_CALL} Each further attribute is an argument, in `mp`.",
        f"{_WAY} ~auto_next", form="call", is_open=True),
    Row("call", (KAG3, TYRANO), _CALL, f"{_WAY} ~auto_next", form="call"),
    Row("return", AS_KAG3, "Go back to the newest `[call]`, or drop it and jump.", _WAY,
        form="return"),
    Row("return", (TYRANO,), "Go back to the newest `[call]`.", "~storage ~target", form="return"),
    Row("clearstack", (TYRANO,), "Forget the calls and macros that are under way.",
        "stack:call|if|macro|all"),
    Row("plugin", (TYRANO,), "Run a plug-in's script, with this tag's attributes as `mp`.",
        "name! storage", form="plugin", is_open=True),
    Row("if", ALL, "Play what follows only if `exp` is true.", "exp!", form="if"),
    Row("elsif", ALL, "A further branch, tried if no earlier one played.", "exp!", form="if"),
    Row("else", ALL, "The branch that plays if no earlier one did.", form="else"),
    Row("endif", ALL, "End an `[if]`.", form="endif"),
    Row("ignore", ALL, "Skip what follows if `exp` is true.", "exp!", form="if"),
    Row("endignore", ALL, "End an `[ignore]`.", form="endif"),
    Row("pool", (KAGPY,), "Play one of the variants below, drawn at random.", "name", form="pool"),
    Row("variant", (KAGPY,), "One of a pool's variants. `cond` says when it is on offer.",
        "weight:integer=1", form="pool"),
    Row("endpool", (KAGPY,), "End a `[pool]`.", form="pool"),
    Row("macro", ALL, "Define a tag, whose body runs up to `[endmacro]`.", "name!",
        form="misplaced"),
    Row("endmacro", ALL, "End a macro's body.", form="misplaced"),
    Row("erasemacro", ALL, "Forget a macro.", "name!", form="erasemacro"),
    Row("eval", ALL, "Run an expression for its effect.", "exp! ~next", form="eval"),
    Row("emb", (KAGPY,), "Print the value of an expression, or `default` if it has none.",
        "exp! default case:upper|lower|capitalize", form="emb"),
    Row("emb", (KAG3, TYRANO), "Print the value of an expression.", "exp!", form="emb"),
    Row("iscript", ALL, "Run the lines of script up to `[endscript]`.", form="iscript"),
    Row("endscript", ALL, "End a block of script.", "~stop", form="misplaced"),
    Row("clearvar", AS_KAG3, "Empty `f`.", form="clear", fixed={"scopes": "f"}),
    Row("clearvar", (TYRANO,), "Delete one variable, or empty `f`, `sf` and `tf`.", "exp",
        form="clear", fixed={"scopes": "f sf tf"}),
    Row("clearsysvar", ALL, "Empty `sf`.", form="clear", fixed={"scopes": "sf"}),
    Row("startanchor", (KAG3,), "Make the last label the one that `[gotostart]` goes to.",
        "~enabled", form="anchor"),
    Row("gotostart", (KAG3,), "Go back to the start anchor, if there is one.", "~ask",
        form="gotostart", lacks="it neither asks first nor restores the variables and the stage"),
    Row("close", ALL, "End the story.", "~ask"),
]
# fmt: on
