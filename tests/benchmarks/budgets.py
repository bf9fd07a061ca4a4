"""What a player or an author waits for, each beside the most that it may take."""

from kagpy import compile_project
from tests.benchmarks import editor, frames, preview, routes, saves, translation
from tests.benchmarks.workload import write_godot_project, write_project

HEAD = ("What", "Measured", "Budget")
_RELOAD_BUDGETS = {10_000: "0.3 s", 100_000: "1 s"}


def rows(folder, options):
    times = saves.saving_times(folder / "saves")
    for what, budget in {"save": "4 ms", "rollback": "0.2 ms", "load": ""}.items():
        yield f"A {what} in Godot, on a full stage", f"{times[what] * 1000:.2f} ms", budget
    size = max(options.sizes)
    write_project(folder / "long", size)
    write_godot_project(folder / "skip", compile_project(folder / "long"))
    memory = "{early:.1f} → {late:.1f} MiB".format(**saves.skipping_memory(folder / "skip"))
    yield f"Godot's memory while skipping {size:,} lines", memory, "flat"
    seconds = frames.frame_script_time(folder / "frames")
    yield "The player's script time a frame", f"{seconds * 1000:.2f} ms", "1 ms"
    seconds, _ = preview.first_line_time(folder / "play", options.repeats)
    yield "`play`, to a sample's first line", f"{seconds:.2f} s", "0.6 s"
    for size in options.sizes:
        seconds, _ = preview.reload_time(folder / f"reload{size}", size, options.repeats)
        yield f"`play`, reloading {size:,} lines", f"{seconds:.2f} s", _RELOAD_BUDGETS.get(size, "")
    for what, seconds, _ in routes.measure_routes():
        yield f"`routes`, {what}", f"{seconds:.1f} s", "10 s" * ("story" in what)
    times = editor.editor_times(folder / "editor", max(options.sizes))
    for what, budget in {"diagnostics": "100 ms", "completion": "30 ms"}.items():
        figure = editor.summary([seconds for pace in times[what].values() for seconds in pace])
        yield f"`lsp`, {what} after a key, in {max(options.sizes):,} lines", figure, budget
    (_, plain), *others = translation.measure_translation(max(options.sizes), options.repeats)
    for what, run in others:
        yield f"Translation: {what}", f"{run.seconds / plain.seconds:.2f} × an export", "2 ×"
