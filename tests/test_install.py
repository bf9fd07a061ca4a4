"""kagpy works as installed, away from the checkout.

To stay quick and offline, each new environment borrows its dependencies from the running one.
"""

import ast
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from kagpy.godot.engine import run_headless
from tests.checkout import ROOT, copy_of
from tests.godot.projects import drive
from tests.manual import example

SHIPPED = ("godot_addon/**/*.*", "kagpy/**/*.json", "kagpy/**/*.txt", "kagpy/**/*.ks")


def run(*command, cwd):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(
        command, input=b"1\n", cwd=cwd, env=environment, capture_output=True, timeout=300
    )
    assert done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")
    return done.stdout.decode()


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it is now, committed."""
    copy = tmp_path_factory.mktemp("install") / "repository"
    copy_of(".", copy, without=(".git", "*venv", "tests"))
    author = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=0"]
    for arguments in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
        run("git", *arguments, cwd=copy)
    return copy


def requirement(source, repository, folder):
    if source == "git":
        return f"git+{repository.as_uri()}"
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


def install(requirement, home):
    """Return the new environment's folders of programs and of packages."""
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": str(home), "platbase": str(home)})
    programs, packages = Path(paths["scripts"]), Path(paths["purelib"])
    borrowed = {sysconfig.get_path("purelib"), sysconfig.get_path("platlib")}
    (packages / "borrowed.pth").write_text("\n".join(borrowed))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--no-cache-dir"]
    python = shutil.which("python", path=programs)
    run(python, "-m", "pip", "install", "--ignore-installed", *offline, requirement, cwd=home)
    return programs, packages


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_kagpy_makes_a_game_that_runs(godot, repository, tmp_path, source):
    programs, packages = install(requirement(source, repository, tmp_path), tmp_path / "私の 道具")
    python, kagpy = (shutil.which(name, path=programs) for name in ("python", "kagpy"))
    found = run(python, "-c", "import kagpy; print(kagpy.__file__)", cwd=tmp_path)
    assert Path(found.strip()).is_relative_to(packages)
    for path in (path for pattern in SHIPPED for path in repository.glob(pattern)):
        name = path.relative_to(repository)
        assert (packages / name).exists() or (packages / "kagpy/bundled" / name).exists()

    installing, *commands = (shlex.split(it, True) for it in example("quick-start").splitlines())
    assert installing == ["pip", "install", "."]
    printed = [run(shutil.which(it[0], path=programs), *it[1:], cwd=tmp_path) for it in commands]
    assert "0 errors, 0 warnings" in "".join(printed)
    trace = run(kagpy, "trace", "demo", "--then", "first", "--limit", "200", cwd=tmp_path)
    events = [json.loads(line) for line in trace.splitlines()]
    assert "The end." in [event.get("text") for event in events]
    shutil.rmtree(tmp_path / "demo")
    output = run_headless(tmp_path / "game", ["--quit-after", "60"], timeout=120, marker="")
    assert "kagpy:" not in output
    (sight,) = drive(tmp_path / "game", ["wait", 3])
    assert (sight["text"], sight["events"]) == ("This is a background.", [])


def test_every_library_that_kagpy_imports_is_a_dependency():
    def normal(name):
        return re.match(r"[\w.-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    declared = {"kagpy", *map(normal, project["dependencies"])}
    trees = (ast.parse(path.read_bytes()) for path in ROOT.glob("kagpy/**/*.py"))
    imports = [n for t in trees for n in ast.walk(t) if isinstance(n, ast.Import | ast.ImportFrom)]
    modules = {getattr(it, "module", None) or alias.name for it in imports for alias in it.names}
    libraries = {module.partition(".")[0] for module in modules} - sys.stdlib_module_names
    providers = packages_distributions() | {"kagpy": ["kagpy"]}
    assert [name for name in libraries if declared.isdisjoint(map(normal, providers[name]))] == []
