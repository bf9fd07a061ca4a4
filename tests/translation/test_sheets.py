"""CSV goes out, through a spreadsheet, and back."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kagpy.localization.sheets import read_sheet, write_sheet

WORDS = {"=1+1": "=2、です", "Two, three;": '二、"三";', "-Four.": "[empty]"}


@pytest.fixture
def sheet(project, tmp_path):
    project.write("=1+1[p]Two, three;[p]-Four.[p]")
    project.run("translate extract", "--locale", "ja", "--csv", tmp_path / "ja.csv")
    return tmp_path / "ja.csv"


def filled(sheet, words=WORDS):
    rows = list(csv.reader(io.StringIO(sheet.read_text("utf-8-sig"))))
    for row in rows[1:]:
        row[6] = words.get(row[5].lstrip("'"), row[6])
    return rows


def save(sheet, rows, encoding="utf-8", delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    sheet.write_bytes(text.getvalue().encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_sheet_as_a_spreadsheet_saves_it(project, sheet, encoding, delimiter):
    header, *rows = [row[::-1] for row in filled(sheet)]
    blank = [""] * len(header)
    rows = [["Tale, in Japanese"], blank, [name.title() for name in header], [], *rows, blank]
    save(sheet, rows, encoding, delimiter)
    assert "(3 changed)" in project.take(sheet).output
    assert project.texts() == ["=2、です", '二、"三";', ""]


def test_a_space_after_each_comma_is_no_part_of_the_cell(project, sheet):
    sheet.write_text(
        f'id, locale, source, translation\n{filled(sheet)[2][0]}, ja, "Two, three;", "二, 三"',
        "utf-8",
    )
    project.take(sheet)
    assert project.texts()[1] == "二, 三"


def test_a_workbook_is_neither_read_nor_written(project, sheet):
    book = sheet.with_suffix(".xlsx")
    assert "must be a .csv file" in project.run("translate extract", "--csv", book).output
    book.write_bytes(b"PK\3\4\0\0")
    assert "must be a .csv file" in project.take(book).output


def test_no_cell_is_a_formula(sheet):
    cells = [cell for row in filled(sheet, {}) for cell in row]
    assert "'=1+1" in cells
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]


@given(st.lists(st.text("'=+-@ \t\n\",;e1a雪"), max_size=5))
def test_any_text_comes_back(tmp_path_factory, texts):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    write_sheet(path, ["id", "text"], [["x", text] for text in texts])
    assert [row.cells["text"] for row in read_sheet(path, ["id", "text"])] == texts


@pytest.mark.parametrize(
    ("column", "cell"),
    [(6, "[jump target=*x]"), (6, "{f.x}"), (6, "#NAME?"), (0, "1.2E+14"), (1, "fr")],
)
def test_a_failed_import_changes_nothing(project, sheet, column, cell):
    rows = filled(sheet)
    rows[3][column] = cell
    save(sheet, rows)
    before, result = project.files(), project.take(sheet)
    assert (result.exit_code, "ja.csv:4: " in result.output) == (1, True)
    assert project.files() == before


def test_a_line_that_changed_meanwhile_comes_in_as_outdated(project, sheet):
    save(sheet, filled(sheet))
    project.write("=1+1[p]Two, three![p]").take(sheet)
    assert [entry.is_outdated for entry in project.entries().values()] == [False, True]
    assert '#~ msgstr "[empty]"' in project.po.read_text("utf-8")


def test_a_filled_sheet_is_not_written_over(project, sheet):
    save(sheet, filled(sheet))
    before = sheet.read_bytes()
    assert project.run("translate extract", "--csv", sheet).exit_code == 1
    assert sheet.read_bytes() == before
    project.take(sheet)
    assert project.run("translate extract", "--csv", sheet).exit_code == 0


def test_a_sheet_finds_a_line_that_got_a_new_id_while_it_was_out(project, tmp_path):
    sheet = tmp_path / "ja.csv"
    project.write("Well.[p]……[p]").run("translate extract", "--locale", "ja", "--csv", sheet)
    project.write("Well.[p]…?[p]").run("translate extract")
    save(sheet, filled(sheet, {"……": "\nええと\n"}))
    assert project.take(sheet).exit_code == 0
    entry = project.entries()["…?"]
    assert (entry.translation, entry.is_outdated, entry.previous) == ("ええと", True, "……")


def test_what_a_spreadsheet_would_respell_is_written_as_text(tmp_path):
    values = ["true", "Jan 5", "5 March", "50.0%", "$5", "(5)", "5 pm", "3月1日", "1e5", "007"]
    words = ["May I?", "5 letters", "True enough", "...", "12"]
    write_sheet(tmp_path / "a.csv", ["text"], [[cell] for cell in values + words])
    written = (tmp_path / "a.csv").read_text("utf-8-sig").splitlines()[1:]
    assert written == [f"'{cell}" for cell in values] + words
