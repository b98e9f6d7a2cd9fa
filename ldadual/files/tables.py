"""Read tables as people and spreadsheets save them, and escape cells against formulas."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import chain, islice
from typing import Any, NamedTuple

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.parts import Frame, text_parts
from ldadual.files.text import LONGEST_LINE, TextFile

# A spreadsheet takes a cell that starts with one of these characters for a formula.
FORMULA_STARTS = "=+-@\t\r"

_FORMULA = re.compile(f"'*[{re.escape(FORMULA_STARTS)}]")
_NOT_LETTERS = re.compile(r"[\W_]+")
_WHOLE_NUMBER = re.compile(r"\+?([0-9]{1,18})(?:[.,]0{1,2})?")
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_TOTAL = re.compile(  # a row of sums or means, with its cells joined by spaces
    r"[\d\s]*+(?:(?:grand |sub)?totals?|totale|totaal|sum|summe|gesamt(?:ergebnis)?|average|mean"
    r"|合计|总计|итого|всего)(?: (?:general|général|geral|papers|citations|publications))?:?"
    r"[\s(]++\d[\d\s.,%)]*",
    re.IGNORECASE,
)
_DELIMITERS = "\t,;|"  # the tab first, as a table of one column has no delimiter
_LINES_ABOVE_HEADER = 40  # a citation report of Web of Science has nearly 30
_LONGEST_HEADER = 100_000


class Row(NamedTuple):
    line: int
    cells: list[str]


class RawRow(NamedTuple):
    """A row as the file has it. In a workbook, `line` is the number of the row."""

    line: int
    cells: list[str]
    fault: str  # why the cells cannot be trusted, if they cannot
    text: str  # the lines that it was split from


def escape_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_cell(text: str) -> str:
    """The inverse of `escape_cell`."""
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text


def whole_number(text: str) -> int | None:
    """The number in a cell such as `3` or `3.0`, or None."""
    match = _WHOLE_NUMBER.fullmatch(text)
    return int(match[1]) if match else None


def column_name(header: str) -> str:
    """Normalise a header by removing its case, spaces and punctuation."""
    return _NOT_LETTERS.sub("", header).casefold()


def read_table(
    path: StrPath | Frame, *, required: Sequence[str], optional: Sequence[str] = ()
) -> Iterator[Row]:
    """Stream the rows that are not empty, each with its `required`, then its `optional` cells.

    Cells are stripped and unescaped. One whose column is absent is ''.
    """
    wanted = [column_name(column) for column in (*required, *optional)]
    needed = set(wanted[: len(required)])
    with find_table(path, lambda names: needed <= {*names} and len({*wanted} & {*names})) as table:
        if isinstance(table, TextFile):
            raise UserError(f"{table.name}: found no header with the columns {', '.join(required)}")
        yield from _users_rows(table, [table.column(name) for name in wanted])


def read_whole_table(
    path: StrPath, fit: Callable[[list[str]], int], needed: str
) -> tuple[list[str], list[list[str]]]:
    """Return the header with the best `fit`, and all rows under it.

    `needed` lists the columns to name in the error if no header fits.
    """
    with find_table(path, fit) as table:
        if isinstance(table, TextFile):
            raise UserError(f"{table.name}: found no header with the columns {needed}")
        rows = _users_rows(table, list(range(len(table.header))))
        return list(map(_text, table.header)), [row.cells for row in rows]


def read_keys(path: StrPath) -> list[str]:
    """Read record keys: one a line, or from the column `key` or `record` of a table."""
    with find_table(path, lambda names: "key" in names or "record" in names) as table:
        if isinstance(table, TextFile):
            keys = [_text(_unquoted(line.strip().rstrip(",;"))) for line in table.lines()]
        else:
            place = max(table.column("key"), table.column("record"))
            keys = [row.cells[0] for row in _users_rows(table, [place])]
    return [key for key in keys if key and key[0] != "#"]


@contextmanager
def find_table(
    path: StrPath | Frame, fit: Callable[[list[str]], int]
) -> Iterator["TextTable | TextFile"]:
    """Open the one table in a file or workbook whose header fits, or else the file's first text."""
    with closing(text_parts(path)) as parts:
        files = [next(parts)]
        if files[0].member:
            raise UserError(f"{path}: this is a ZIP archive; unpack the table")
        if files[0].sheet:
            files += parts
        tables = [table for file in files if (table := TextTable.find(file, fit))]
        if len(tables) > 1:
            sheets = " and ".join(table.file.sheet for table in tables)
            raise UserError(f"{path}: the sheets {sheets} each hold such a table; show only one")
        yield tables[0] if tables else files[0]


def _users_rows(table: "TextTable", places: list[int]) -> Iterator[Row]:
    for line, cells, fault, _ in table.rows(typed=True):
        if fault:
            raise table.file.error(line, fault)
        cells.append("")
        yield Row(line, [_text(cells[place]) for place in places])


class TextTable:
    """A table in a text: its header, which may stand below a title, and the rows under it."""

    def __init__(self, file: TextFile, line: int, delimiter: str, lines: list[str]) -> None:
        """`lines` are the file's lines from number `line` on, and start with the header."""
        self.file, self.line, self.delimiter = file, line, delimiter
        reader = csv.reader(lines, **_dialect(delimiter))
        self.header = next(reader, [])
        self.names = [column_name(cell) for cell in self.header]
        self._last_line = line + reader.line_num - 1

    @classmethod
    def find(cls, file: TextFile, fit: Callable[[list[str]], int]) -> "TextTable | None":
        """Find the header with the highest `fit`, such as the number of known column names in it.

        In a tie the first wins, unless it has only one cell and so is probably a title.
        """
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        top = file.head.split("\n", _LINES_ABOVE_HEADER)[:_LINES_ABOVE_HEADER]
        lines = [line[:_LONGEST_HEADER] + "\n" for line in top]
        splits = (
            cls(file, first + 1, mark, lines[first:])
            for first in range(len(lines))
            for mark in ("," if file.sheet else _DELIMITERS)
        )

        def rank(table: TextTable) -> tuple[int, ...]:
            cells = sum(map(bool, table.names))
            return fit(table.names), cells > 1, -table._last_line, table.line, cells

        return max((table for table in splits if fit(table.names)), key=rank, default=None)

    def column(self, name: str) -> int:
        """Where the column with this `column_name` is, or -1."""
        if self.names.count(name) > 1:
            raise self.file.error(self.line, f"two columns are called {name}; rename one")
        return self.names.index(name) if name in self.names else -1

    def rows(self, least: int = 0, ragged: bool = False, typed: bool = False) -> Iterator[RawRow]:
        """Yield each row that is not empty, padded to a cell for every header.

        A row must have `least` cells, and may have more than the header only if `ragged`. In a
        table that a person has `typed`, the last cells and the last line end may be left out.
        """
        width = len(self.header)
        first = self.header[0].strip()
        all_full = True
        for line, cells, fault, text in split_rows(
            self.file, self.delimiter, self._last_line, width
        ):
            if "".join(cells).strip() in ("", "```"):  # the latter ends a table copied from a chat
                continue
            if cells[0].strip('\ufeff" ') == first and cells[1:] == self.header[1:]:
                continue  # the header again, where files were joined
            if _TOTAL.fullmatch(" ".join(cells)[:1000]) and not typed:
                continue
            if len(cells) < width:
                cut_off = all_full and text[-1] != "\n" and (text[0] == '"' or not typed)
                if len(cells) < least or (cut_off and any(self.names[len(cells) :])):
                    fault = f"only {len(cells)} cells under {width} headers; is the file cut off?"
                all_full = all_full and len(cells) == 1
                cells += [""] * (width - len(cells))
            elif not ragged and len(cells) > width and "".join(cells[width:]).strip():
                mark = "tab" if self.delimiter == "\t" else repr(self.delimiter)
                fault = f"{len(cells)} cells under {width} headers; quote a cell with a {mark}"
            yield RawRow(line, cells, fault, text)


def split_rows(file: TextFile, delimiter: str, skip: int = 0, width: int = 0) -> Iterator[RawRow]:
    """The rows after the first `skip` lines. `width` is the number of cells to expect."""
    lines = file.lines()
    above = list(islice(lines, skip))
    # In a sheet, rows are counted instead of lines, since a cell may hold line breaks.
    number = 1 + (len(list(csv.reader(above))) if file.sheet else skip)
    dialect = csv.reader([], strict=True, **_dialect(delimiter)).dialect
    for text in lines:
        taken, fault = [text], ""
        cells = _between_tabs(text, width) if delimiter == "\t" else None
        if cells is None:
            try:
                cells = next(csv.reader(chain([text], _noting(lines, taken)), dialect))
            except csv.Error as error:
                cells = _with_bare_quotes("".join(taken), delimiter)
                if "end of data" in str(error) or (len(taken) > 1 and len(cells) != width):
                    cause = "a quotation mark is never closed, or the file is cut off"
                    raise file.error(number, cause) from None
                if width and len(cells) != width:
                    fault = "text follows a closing quotation mark; double the marks"
        yield RawRow(number, cells, fault, "".join(taken))
        number += 1 if file.sheet else len(taken)


def _noting(lines: Iterator[str], taken: list[str]) -> Iterator[str]:
    for line in lines:
        taken.append(line)
        yield line


def _between_tabs(line: str, width: int) -> list[str] | None:
    """Split a line at its tabs if it is a whole row, since many programs never quote there."""
    cells = next(csv.reader([line], delimiter="\t", quoting=csv.QUOTE_NONE))
    if not cells or len(cells) < width or (cells[-1][:1] == '"' and cells[-1].count('"') % 2):
        return None
    return list(map(_unquoted, cells)) if '"' in line else cells


def _with_bare_quotes(text: str, delimiter: str) -> list[str]:
    """Split a row whose writer, like IEEE Xplore, did not double the quotation marks in cells."""
    mark = re.escape(delimiter)
    cell = re.compile(rf'(?:^|(?<={mark}))"(.*?)(?:"(?={mark}(?! ))|(?:" *)?\Z)', re.DOTALL)
    doubled = cell.sub(lambda found: quoted(found[1]), text.rstrip("\n"))
    return next(csv.reader(io.StringIO(doubled), **_dialect(delimiter)))


def quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"'


def _text(cell: str) -> str:
    """Normalise a cell to the form in which a corpus holds keys and names."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", cell).replace("\xa0", " ")
    return unescape_cell(cell.strip())


def _dialect(delimiter: str) -> dict[str, Any]:
    return {"delimiter": delimiter, "skipinitialspace": True}


def _unquoted(cell: str) -> str:
    match = _QUOTED.fullmatch(cell)
    return match[1].replace('""', '"') if match else cell
