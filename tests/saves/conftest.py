import pytest

from tests.compiler.projects import ASSETS, compile_files
from tests.saves import driver


@pytest.fixture(params=["python", "godot"])
def play(request, tmp_path):
    """Start a game anew, on the same save folder, and return what its `?` steps gave.

    A step is a name, or a tuple of a name and its arguments. `click` stands for `session.advance`.
    """
    if request.param == "godot":
        request.getfixturevalue("godot")

    def run(script, *steps, **settings):
        compilation = compile_files(ASSETS | {"first.ks": script}, **settings)
        assert not compilation.errors
        steps = [[step] if isinstance(step, str) else list(step) for step in steps]
        names = [step[0].removeprefix("?").replace("click", "session.advance") for step in steps]
        calls = [[name, *step[1:]] for name, step in zip(names, steps, strict=True)]
        results = getattr(driver, f"in_{request.param}")(compilation.story, run.folder, calls)
        return [result for step, result in zip(steps, results, strict=True) if step[0][0] == "?"]

    run.folder = tmp_path / "セーブ data"
    return run
