"""Where a record stands in its file, and changes to that file."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from ldadual.files.tables import RawRow, quoted
from ldadual.ingest.record import Item
from ldadual.rewrite.names import Renamer


class Span(NamedTuple):
    """An edit that replaces a stretch of characters."""

    begin: int
    end: int
    text: str


class Cells(NamedTuple):
    """An edit that gives some cells of a row new text, by column. None removes the row."""

    row: RawRow
    delimiter: str
    changed: dict[int, str] | None


Edit = Span | Cells


class Passage(NamedTuple):
    """One record in its file, with the edits that would rename its authors or remove it."""

    item: Item
    renamed: Callable[[Renamer], Iterable[Edit]]
    removed: Sequence[Edit]


class Text:
    """A whole file as its reader sees it, with a line feed alone at the end of each line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def start_of(self, line: int) -> int:
        """Return the offset at which a line starts. Lines count from 1."""
        return min(self._starts[line - 1], len(self.text))

    def removal(self, begin: int, end: int) -> Span:
        """Build the edit that removes a record and the empty lines after it."""
        after = end
        while self.text[after : after + 1] in (" ", "\t", "\n"):
            after += 1
        return Span(begin, max(end, self.text.rfind("\n", end, after) + 1), "")

    def spans(self, edit: Edit) -> list[Span]:
        """Express an edit as replacements of characters, quoting a cell where it needs that."""
        if isinstance(edit, Span):
            return [edit]
        (line, cells, _, text), delimiter, changed = edit
        begin = self.start_of(line)
        if changed is None:
            return [Span(begin, begin + len(text), "")]
        places = _cell_places(text, cells, delimiter)
        if any(column >= len(places) for column in changed):
            row = delimiter.join(quoted(changed.get(n, cell)) for n, cell in enumerate(cells))
            return [Span(begin, begin + len(text.rstrip("\n")), row)]
        spans = []
        for column, new in changed.items():
            first, end = places[column]
            marks = (delimiter, "\n") if delimiter == "\t" else (delimiter, "\n", '"')
            needs_quotes = text[first:end] != cells[column] or any(mark in new for mark in marks)
            spans.append(Span(begin + first, begin + end, quoted(new) if needs_quotes else new))
        return spans


def _cell_places(text: str, cells: list[str], delimiter: str) -> list[tuple[int, int]]:
    """Find each cell's span in its row, with its quotation marks. Stop at a cell not found."""
    places, at = [], 0
    for cell in cells:
        while text[at : at + 1] == " " and cell[:1] != " ":
            at += 1
        for written in (quoted(cell), cell, f'"{cell}"'):
            end = at + len(written)
            if text.startswith(written, at) and text[end : end + 1] in (delimiter, "\n", ""):
                places.append((at, end))
                at = end + 1
                break
        else:
            break
    return places
