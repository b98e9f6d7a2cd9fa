"""`rewrite` on Excel workbooks, read back with openpyxl. All records are invented."""

import openpyxl
import pytest
import xlsxwriter

import ldadual


@pytest.fixture
def workbook(tmp_path):
    """`workbook(rows, finish)`, where `finish` is given the book and its first sheet."""

    def make(rows, finish=lambda book, sheet: None):
        with xlsxwriter.Workbook(tmp_path / "papers.xlsx", {"strings_to_formulas": False}) as book:
            sheet = book.add_worksheet("Papers")
            for line, row in enumerate(rows):
                sheet.write_row(line, 0, row)
            finish(book, sheet)
        return tmp_path / "papers.xlsx"

    return make


def test_all_but_the_names_stays(workbook, result_of, tmp_path):
    def finish(book, sheet):
        sheet.write("A2", "Ilka Brünnholt", book.add_format({"bold": True}))
        sheet.write_rich_string("B3", "Growth of ", book.add_format({"italic": True}), "Inventa")
        sheet.write_formula("C3", "=C2+1", None, 2020)
        book.add_worksheet("Notes").write("A1", "Ask Ilka Brünnholt")

    rows = [["Authors", "Title", "Year"], ["", "=Tides", 2019], ["Bo Lund"]]
    path = workbook(rows, finish)
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    papers, notes = openpyxl.load_workbook(written, rich_text=True).worksheets
    cells = [(cell.value, cell.data_type) for cell in papers[2]]
    assert cells == [("Ilka Brünnholt-2", "s"), ("=Tides", "s"), (2019, "n")]
    assert papers["A2"].font.bold and papers["B3"].value[1].font.i
    assert (papers["C3"].value, notes["A1"].value) == ("=C2+1", "Ask Ilka Brünnholt")


def test_line_breaks_in_and_above_the_header_move_no_row(workbook, result_of, tmp_path):
    rows = [
        ("About\nthese\ndata", None, None),
        (None, None, None),
        ("Authors", "Title", "My\nnote"),
        ("Bo Lund", "Tides\nand reefs", None),
        ("Ilka Brünnholt", "Cranes", None),
        ("Ann Oste", "Ports", None),
    ]
    path = workbook(rows)
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    rows[4] = ("Ilka Brünnholt-2", "Cranes", None)
    assert list(openpyxl.load_workbook(written).active.values) == rows


def test_a_control_character_stays_in_a_changed_cell(workbook, result_of, tmp_path):
    address = "[Brünnholt, Ilka] Reef\x0bLab"
    path = workbook([["AF", "TI", "C1"], ["Brünnholt, Ilka", "Tides", address]])
    [written] = result_of(path).rewrite(path, tmp_path / "clean")
    assert (
        openpyxl.load_workbook(written).active["C2"].value == "[Brünnholt-2, Ilka] Reef_x000B_Lab"
    )


def test_a_cell_that_would_outgrow_excel_is_refused(workbook, result_of, tmp_path):
    address = "[Brünnholt, Ilka] ".ljust(32_767, "x")
    path = workbook([["AF", "TI", "C1"], ["Brünnholt, Ilka", "Tides", address]])
    with pytest.raises(ldadual.UserError, match=r"row 2: .* 32,767 characters; save"):
        result_of(path).rewrite(path, tmp_path / "clean")


def test_what_belongs_to_a_row_moves_or_goes_with_it(workbook, result_of, tmp_path):
    def finish(book, sheet):
        columns = [{"header": header} for header in rows[0]]
        sheet.add_table("A1:E4", {"columns": columns})
        for line in (3, 4):
            sheet.write_url(f"D{line}", f"https://example.org/{line}")
            sheet.write_comment(f"B{line}", f"On row {line}")
        sheet.write_formula("E4", "=ROW()", None, 4)

    rows = [
        ["Authors", "Title", "DOI", "Link", "Number"],
        ["Bo Lund; Ann Oste", "Tides", "10.1234/a"],
        ["B. Lund", "Tides", "10.1234/a"],
        ["Ann Oste", "Ports", "10.1234/b"],
    ]
    path = workbook(rows, finish)
    [written] = result_of(path).rewrite(path, tmp_path / "clean", drop_duplicates=True)
    sheet = openpyxl.load_workbook(written).active
    assert [row[1] for row in sheet.values] == ["Title", "Tides", "Ports"]
    assert (sheet["D3"].hyperlink.target, sheet["B3"].comment.text) == (
        "https://example.org/4",
        "On row 4",
    )
    assert (sheet["E3"].value, sheet.tables["Table1"].ref) == (4, "A1:E3")
