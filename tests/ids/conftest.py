import pytest
from click.testing import CliRunner

from kagpy.cli import main
from kagpy.compiler import compile_project
from tests.compiler.projects import write_files


class Folder:
    """A project on disk. Where files are wanted, a string is the text of first.ks."""

    def __init__(self, root):
        self.root = root
        self.id_file = root / "kagpy.ids"
        root.mkdir(exist_ok=True)

    def write(self, files):
        write_files(self.root, files if isinstance(files, dict) else {"first.ks": files})

    def compile(self, files=None, **options):
        self.write({} if files is None else files)
        return compile_project(self.root, **options)

    def keep(self, files=None):
        """Compile, and update the id file as an export does."""
        compilation = self.compile(files)
        compilation.ids.save()
        return compilation

    def run(self, *arguments):
        command = [*map(str, arguments), str(self.root)]
        return CliRunner().invoke(main, command, catch_exceptions=False)


@pytest.fixture
def folder(tmp_path):
    return Folder(tmp_path / "novel")
