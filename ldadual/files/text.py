"""A user's file as text, whether it is compressed, in another encoding, or standard input."""

import bz2
import codecs
import gzip
import io
import logging
import lzma
import re
import sys
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from types import ModuleType
from typing import Any, BinaryIO

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.code_pages import XML_DECLARATION, encoding_of

log = logging.getLogger("ldadual")

LONGEST_LINE = 50_000_000

# The first bytes of each kind of compressed file, and the module for it.
_COMPRESSIONS = {b"\x1f\x8b": gzip, b"\xfd7zXZ": lzma, b"BZh": bz2}

_SAMPLE = 1 << 22
_CHUNK = 1 << 16
_NOT_TEXT = {
    b"%PDF": "a PDF file",
    b"\x28\xb5\x2f\xfd": "compressed with zstd; pipe it through zstdcat",
}
_ADVICE = "save it as UTF-8, or name a bibliography's encoding with --encoding"
_STRAY_BYTE = re.compile("[\udc80-\udcff]")  # as `surrogateescape` decodes it
_END_OF_CELL = re.compile(r'[\n\t";<>{}]|,(?! )')


class TextFile:
    """Text that is read once, in pieces or in lines. Every line ends with a line feed alone.

    `member` is the file's path in a ZIP archive, and `sheet` its name in a workbook.
    """

    unnumbered_rows = 0  # a frame's header is not one of its rows, as a sheet's is

    def __init__(
        self, name: str, stream: BinaryIO, encoding: str | None, member: str = "", sheet: str = ""
    ) -> None:
        self.name, self.member, self.sheet = name, member, sheet
        self._stream = stream
        self.line = 1
        sample = self._read(_SAMPLE)
        for magic, what in _NOT_TEXT.items():
            if sample.startswith(magic):
                raise UserError(f"{name}: this is {what}")
        self._warned = False
        try:
            self.encoding = encoding or encoding_of(sample)
            "a".encode(self.encoding)  # refuses codecs that are not for text, too
        except (LookupError, UnicodeError) as error:
            unknown = encoding or str(error).rpartition(" ")[2]
            raise UserError(f"{name}: unknown encoding {unknown}") from None
        # Stray bytes are let through only in a file that is otherwise UTF-8.
        lenient = codecs.lookup(self.encoding).name in ("utf-8", "utf-8-sig")
        lenient = lenient and (not encoding or encoding_of(sample) == "utf-8")
        errors = "surrogateescape" if lenient else "strict"
        decoder = codecs.getincrementaldecoder(self.encoding)(errors)
        self._decoder = io.IncrementalNewlineDecoder(decoder, translate=True)
        self.head = self._decode(sample, len(sample) < _SAMPLE).lstrip("\ufeff")
        if not (encoding or self.encoding.startswith("utf") or XML_DECLARATION.match(sample)):
            self._warn_of_guess(self.encoding, self.head, re.search("[^\0-\x7f]", self.head))

    def chunks(self) -> Iterator[str]:
        for first in range(0, len(self.head), _CHUNK):
            yield self.head[first : first + _CHUNK]
        for data in iter(partial(self._read, _CHUNK), b""):
            yield self._decode(data, False)
        yield self._decode(b"", True)

    def lines(self) -> Iterator[str]:
        pending: list[str] = []
        number = 1
        for chunk in self.chunks():
            *whole, rest = chunk.split("\n")
            if whole:
                whole[0] = "".join([*pending, whole[0]])
                pending.clear()
            pending.append(rest)
            if max(sum(map(len, pending)), len(whole[0]) if whole else 0) > LONGEST_LINE:
                raise self.error(number, f"longer than {LONGEST_LINE:,} characters")
            number += len(whole)
            yield from [line + "\n" for line in whole]
        if last := "".join(pending):
            yield last

    def place(self, line: int) -> str:
        return f"row {line - self.unnumbered_rows}" if self.sheet else f"line {line}"

    def error(self, line: int, cause: str) -> UserError:
        return UserError(f"{self.name}: {self.place(line)}: {cause}")

    def _warn_of_guess(self, encoding: str, text: str, first: re.Match[str] | None) -> None:
        """Say once that a code page was guessed, with the words around its `first` letter."""
        if first and not self._warned:
            before = _END_OF_CELL.split(text[max(first.start() - 30, 0) : first.start()])[-1]
            after = _END_OF_CELL.split(text[first.start() : first.start() + 30])[0]
            log.warning(
                "warning: %s: not UTF-8, so read as %s, which gives %r; if that is wrong, %s",
                *(self.name, encoding, (before + after).strip(), _ADVICE),
            )
        self._warned = True

    def _read(self, size: int) -> bytes:
        with reading(self.name, f" after line {self.line}" if self.line > 1 else ""):
            return self._stream.read(size)

    def _decode(self, data: bytes, last: bool) -> str:
        try:
            text = self._decoder.decode(data, last)
        except UnicodeError as error:
            line = self.line + data.count(b"\n", 0, getattr(error, "start", 0))
            raise self.error(line, f"not {self.encoding} text; {_ADVICE}") from None
        if "\0" in text:
            line = self.line + text.count("\n", 0, text.index("\0"))
            raise self.error(line, "NUL bytes: the file is damaged, or is not text")
        if not text.isascii() and (first := _first_stray_byte(text)):
            text = _STRAY_BYTE.sub(_as_windows_1252, text)
            self._warn_of_guess("UTF-8 with some cp1252", text, first)
        self.line += text.count("\n")
        return text


def _first_stray_byte(text: str) -> re.Match[str] | None:
    try:
        text.encode()  # this is many times quicker than the search
    except UnicodeEncodeError as error:
        return _STRAY_BYTE.match(text, error.start)
    return None


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", "replace")


@contextmanager
def reading(name: str, where: str = "") -> Iterator[None]:
    """Turn a failure to read or unpack bytes into a message."""
    try:
        yield
    except EOFError:
        raise UserError(f"{name}: the compressed data is cut off{where}") from None
    except (OSError, lzma.LZMAError, zlib.error, zipfile.BadZipFile) as error:
        raise UserError(f"{name}: damaged or unreadable{where}: {error}") from None


@contextmanager
def open_bytes(
    path: StrPath, on_read: Callable[[int], Any] | None = None
) -> Iterator[tuple[str, io.BufferedReader]]:
    """Open a file, or standard input for `-`. Yield its name and its bytes, still compressed."""
    piped = str(path) == "-"
    name = "standard input" if piped else str(path)
    with ExitStack() as stack:
        try:
            stored = sys.stdin.buffer if piped else stack.enter_context(open(path, "rb"))
        except OSError as error:
            raise UserError(f"{name}: cannot read: {error.strerror}") from error
        yield name, counted(stored, on_read)


def compression_of(stream: io.BufferedReader) -> ModuleType | None:
    """Return `gzip`, `lzma` or `bz2` if the stream is compressed, without consuming any of it."""
    start = stream.peek(8)
    return next((kind for magic, kind in _COMPRESSIONS.items() if start.startswith(magic)), None)


def decompressed(stream: io.BufferedReader) -> Any:
    compression = compression_of(stream)
    return compression.open(stream) if compression else stream


def counted(stream: Any, on_read: Callable[[int], Any] | None) -> io.BufferedReader:
    """Wrap a stream so that `on_read` is told the size of each piece that is read."""
    return io.BufferedReader(_Counted(stream, on_read), _CHUNK)


class _Counted(io.RawIOBase):
    def __init__(self, stored: BinaryIO, on_read: Callable[[int], Any] | None) -> None:
        self._stored, self._on_read = stored, on_read

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stored.read(len(buffer))
        buffer[: len(data)] = data
        if self._on_read:
            self._on_read(len(data))
        return len(data)
