"""A user's file held whole, to be written again with some edits and otherwise as it was."""

import codecs
import gzip
import io
import re
import zipfile
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from ldadual.files import parts
from ldadual.files.text import TextFile, compression_of, counted, decompressed, open_bytes, reading
from ldadual.rewrite import workbooks
from ldadual.rewrite.edits import Cells, Edit, Text
from ldadual.runtime.progress import log

# The edits to each text or sheet, by its name in messages.
Edits = Mapping[str, list[Edit]]
# A check is given each text or sheet as it was written, and raises an error if it is wrong.
Check = Callable[[TextFile], None]

_LINE_END = re.compile(r"\r\n?|\n")


class Document:
    """One file. `texts` has each bibliography in it twice: to be read once, and held whole."""

    texts: list[tuple[TextFile, Text]]
    compress: Callable[[bytes], bytes] = bytes  # applied last, if the original was compressed

    def written(self, edits: Edits, check: Check) -> bytes:
        raise NotImplementedError

    def file_name(self, name: str) -> str:
        """Return the name for the rewritten file, given that of the original."""
        return name


def open_document(path: Path, encoding: str | None) -> Document:
    with open_bytes(path) as (name, stream):
        compression = compression_of(stream)
        document = _document(name, decompressed(stream), encoding, "")
    if compression:  # gzip is given no time, so that equal files give equal bytes
        document.compress = (
            partial(gzip.compress, mtime=0) if compression is gzip else compression.compress
        )
    return document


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
        self._original = data.decode(self._encoding, "surrogateescape")  # keeps a stray byte

    def written(self, edits: Edits, check: Check) -> bytes:
        body = self._original.lstrip("\ufeff")
        pieces, done = [self._original[: len(self._original) - len(body)]], 0
        # Readers see each CR LF as one character. These are the offsets of those characters.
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
            data, encoding = text.encode(self._encoding, "surrogateescape"), self._encoding
        except UnicodeEncodeError as error:
            log.warning(
                "warning: %s: written as UTF-8, as a label holds %r, which %s lacks",
                *(self._name, error.object[error.start], self._encoding),
            )
            data, encoding = text.encode("utf-8-sig"), "utf-8"
        check(TextFile(self._name, io.BytesIO(data), encoding))
        return data


class _Workbook(Document):
    def __init__(self, name: str, data: bytes, sheets: list[TextFile]) -> None:
        self._name, self._data = name, parts.as_xlsx(name, data)
        self._converted = self._data is not data
        self.texts = [(sheet, Text("")) for sheet in sheets]

    def file_name(self, name: str) -> str:
        endings = "xls[bmx]?|ods" if self._converted else "xlsb?|ods"
        return re.sub(rf"(?i)\.({endings})(?=(\.\w+)?\Z)", ".xlsx", name)

    def written(self, edits: Edits, check: Check) -> bytes:
        rows = {
            file.sheet: [edit for edit in edits.get(file.name, ()) if isinstance(edit, Cells)]
            for file, _ in self.texts
        }
        data = _zipped(workbooks.edited_parts(self._name, self._data, rows).items())
        for sheet in parts.parts_of(self._name, counted(io.BytesIO(data), None), None):
            check(sheet)
        return data


class _Archive(Document):
    """A ZIP archive. Its files that are no bibliographies are left out, as when it is read."""

    def __init__(self, name: str, data: bytes, encoding: str | None) -> None:
        self._members = {
            inner: _document(f"{name}/{inner}", stream, encoding, inner)
            for inner, stream in parts.members(name, data)
        }
        self.texts = [text for member in self._members.values() for text in member.texts]

    def written(self, edits: Edits, check: Check) -> bytes:
        return _zipped(
            (member.file_name(_safe_path(inner)), member.written(edits, check))
            for inner, member in self._members.items()
        )


def _safe_path(inner: str) -> str:
    """Drop any `..` from a member's path, and an ending such as `.gz`, as it is not compressed."""
    path = "/".join(part for part in PurePosixPath(inner).parts if part.strip("./"))
    return re.sub(r"\.(gz|xz|bz2)\Z", "", path)


def _zipped(members: Iterable[tuple[str, bytes]]) -> bytes:
    """Pack a ZIP archive without dates, so that equal files give equal bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in members:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
