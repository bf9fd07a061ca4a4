"""Projects on disk, with translations."""

from click.testing import CliRunner

from kagpy import compile_project
from kagpy.cli import main
from kagpy.localization import add_translations
from kagpy.localization.catalog import Catalog, all_messages
from kagpy.localization.exchange import extract
from tests.compiler.projects import play, texts_of, write_files


class Project:
    def __init__(self, root):
        self.root = root
        self.po = root / "locale" / "ja.po"

    def write(self, files):
        """A string is the text of first.ks."""
        files = files if isinstance(files, dict) else {"first.ks": files}
        write_files(self.root, files)
        return self

    def translate(self, words, locale="ja"):
        """`words` has the translations by their source."""
        catalog = extract(compile_project(self.root), locale)
        assert words.keys() <= {entry.source for entry in catalog.entries}
        for entry in catalog.entries:
            entry.translation = words.get(entry.source, entry.translation)
        catalog.save()
        return self

    def entries(self, locale="ja"):
        """By source, but for the menus and the title."""
        compilation = compile_project(self.root)
        pairs = Catalog(compilation, locale, all_messages(compilation)).pairs()
        return {entry.source: entry for message, entry in pairs if message.node}

    def compiled(self):
        compilation = compile_project(self.root)
        assert [mistake for mistake in add_translations(compilation) if mistake.is_error] == []
        return compilation

    def texts(self, locale="ja"):
        return texts_of(play(self.compiled(), locale=locale, then="first"))

    def run(self, command, *options):
        arguments = [*command.split(), str(self.root), *map(str, options)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def take(self, sheet):
        arguments = ["translate", "import", str(sheet), str(self.root)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False)

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}
