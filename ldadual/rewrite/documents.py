"""A user's file held whole, to be written again with some edits and otherwise as it was."""

import bz2
import codecs
import gzip
import io
import lzma
import re
import zipfile
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from ldadual.files import parts
from ldadual.files.text import TextFile, counted, decompressed, open_bytes, reading
from ldadual.rewrite.edits import Cells, Edit, Text
from ldadual.runtime.progress import log

# The edits to each text or sheet, by its name in messages.
Edits = Mapping[str, list[Edit]]

_COMPRESSORS: dict[bytes, Callable[[bytes], bytes]] = {
    b"\x1f\x8b": partial(gzip.compress, mtime=0),
    b"\xfd7zXZ": lzma.compress,
    b"BZh": bz2.compress,
}
_LINE_END = re.compile(r"\r\n?|\n")


class Document:
    """One file. `texts` are its bibliographies, each to be read once, and its whole text."""

    texts: list[tuple[TextFile, Text]]

    def written(self, edits: Edits) -> bytes:
        raise NotImplementedError

    def file_name(self, name: str) -> str:
        """What the rewritten file is called, if the original is called `name`."""
        return name


def open_document(path: Path, encoding: str | None) -> Document:
    with open_bytes(path) as (name, stream):
        start = stream.peek(8)
        document = _document(name, decompressed(stream), encoding, "")
    return _compressed_as(start, document)


def _document(name: str, stream: Any, encoding: str | None, member: str) -> Document:
    data = parts.packed_bytes(name, stream)
    if data is None:
        with reading(name):
            return _Plain(name, stream.read(), encoding)
    if parts.is_workbook(name, data) or member:  # `parts_of` refuses an archive in an archive
        stream = counted(io.BytesIO(data), None)
        return _Workbook(name, data, list(parts.parts_of(name, stream, encoding, member)))
    return _Archive(name, data, encoding)


class _Plain(Document):
    def __init__(self, name: str, data: bytes, encoding: str | None) -> None:
        file = TextFile(name, io.BytesIO(data), encoding)
        self._text = Text("".join(TextFile(name, io.BytesIO(data), file.encoding).chunks()))
        self.texts = [(file, self._text)]
        self._name, self._encoding = name, codecs.lookup(file.encoding).name
        if self._encoding == "utf-16":  # keep the byte order, and its mark
            self._encoding += "-be" if data.startswith(codecs.BOM_UTF16_BE) else "-le"
        self._original = data.decode(self._encoding)

    def written(self, edits: Edits) -> bytes:
        body = self._original.lstrip("\ufeff")
        pieces, done = [self._original[: len(self._original) - len(body)]], 0
        # Readers see one character for each CR LF. These are their places in what readers see.
        doubled = [found.start() - n for n, found in enumerate(re.finditer("\r\n", body))]
        spans = (span for edit in edits.get(self._name, ()) for span in self._text.spans(edit))
        for first, last, new in sorted(spans):
            if new != self._text.text[first:last]:
                begin, end = (at + bisect_left(doubled, at) for at in (first, last))
                line_end = "\n" in new and _LINE_END.search(body, begin)
                pieces += [body[done:begin], new.replace("\n", line_end[0]) if line_end else new]
                done = end
        text = "".join([*pieces, body[done:]])
        try:
            return text.encode(self._encoding)
        except UnicodeEncodeError as error:
            log.warning(
                "warning: %s: written as UTF-8, as a label holds %r, which %s lacks",
                *(self._name, error.object[error.start], self._encoding),
            )
            return text.encode("utf-8-sig")


class _Workbook(Document):
    def __init__(self, name: str, data: bytes, sheets: list[TextFile]) -> None:
        self._name, self._data = name, data
        self.texts = [(sheet, Text("")) for sheet in sheets]

    def file_name(self, name: str) -> str:
        return re.sub(r"(?i)\.(xls[bmx]?|ods)(?=(\.\w+)?\Z)", ".xlsx", name)

    def written(self, edits: Edits) -> bytes:
        from openpyxl import load_workbook
        from openpyxl.writer.excel import ExcelWriter

        # Values, not formulas: a formula would lose its stored value, which is all that tools read.
        book = load_workbook(io.BytesIO(parts.as_xlsx(self._name, self._data)), data_only=True)
        for file, _ in self.texts:
            rows = [edit for edit in edits.get(file.name, ()) if isinstance(edit, Cells)]
            _edit_sheet(book[file.sheet], rows)
        saved = io.BytesIO()
        ExcelWriter(book, zipfile.ZipFile(saved, "w")).save()
        with zipfile.ZipFile(saved) as archive:
            return _zipped((name, archive.read(name)) for name in archive.namelist())


def _edit_sheet(sheet: Any, edits: list[Cells]) -> None:
    for row, _, changed in edits:
        for column, text in (changed or {}).items():
            if text != row.cells[column]:
                cell = sheet.cell(row.line, column + 1)
                cell.value, cell.data_type = text, "s"  # never a formula
    # One move for each stretch of rows that stay: `delete_rows` would move all that follow.
    gone, last = sorted(row.line for row, _, changed in edits if changed is None), sheet.max_row
    width = sheet.cell(1, sheet.max_column).column_letter if gone else ""
    for count, (line, following) in enumerate(zip(gone, [*gone[1:], last + 1], strict=False), 1):
        if line + 1 < following:
            sheet.move_range(f"A{line + 1}:{width}{following - 1}", rows=-count)
    if gone:
        sheet.delete_rows(last - len(gone) + 1, len(gone))
        for cell in (cell for cells in sheet.iter_rows() for cell in cells if cell.hyperlink):
            cell.hyperlink.ref = cell.coordinate


class _Archive(Document):
    """Its files that are no bibliographies are left out, as when it is read."""

    def __init__(self, name: str, data: bytes, encoding: str | None) -> None:
        self._members = {
            inner: _document(f"{name}/{inner}", stream, encoding, inner)
            for inner, stream in parts.members(name, data)
        }
        self.texts = [text for member in self._members.values() for text in member.texts]

    def written(self, edits: Edits) -> bytes:
        return _zipped(
            (member.file_name(_safe_path(inner)), member.written(edits))
            for inner, member in self._members.items()
        )


def _safe_path(inner: str) -> str:
    """A member's path, less what leads out of its archive and the ending of a compression."""
    path = "/".join(part for part in PurePosixPath(inner).parts if part.strip("./"))
    return re.sub(r"\.(gz|xz|bz2)\Z", "", path)


class _Compressed(Document):
    def __init__(self, inner: Document, compress: Callable[[bytes], bytes]) -> None:
        self.texts, self._inner, self._compress = inner.texts, inner, compress

    def file_name(self, name: str) -> str:
        return self._inner.file_name(name)

    def written(self, edits: Edits) -> bytes:
        return self._compress(self._inner.written(edits))


def _compressed_as(start: bytes, document: Document) -> Document:
    found = (compress for magic, compress in _COMPRESSORS.items() if start.startswith(magic))
    return next((_Compressed(document, compress) for compress in found), document)


def _zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    """With no dates, so that equal files give equal bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
