"""Open a user's file as texts: the file itself, a ZIP archive's files, or a workbook's sheets."""

import io
import json
import logging
import subprocess
import sys
import time
import zipfile
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePath, PurePosixPath
from subprocess import PIPE
from typing import Any

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.text import TextFile, counted, decompressed, open_bytes, reading

log = logging.getLogger("ldadual")

# Chosen by hand: real exports unpack to 3 to 15 times their size.
MOST_TIMES_PACKED = 100
MOST_BYTES_REGARDLESS = 100_000_000  # a small archive may unpack to this much, at any ratio
MOST_PACKED_BYTES = 1_000_000_000  # an archive or workbook is held in memory
MOST_MEMBERS = 10_000
MOST_WORKBOOK_MEMORY = 3_000_000_000

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_OFFICE_MEMBERS = ("[Content_Types].xml", "META-INF/manifest.xml")
# Files with these endings often lie beside the exports in a folder or archive, and are skipped.
_NOT_INPUTS = (".dtd", ".md", ".md5", ".npz", ".pdf", ".log", ".bak", "~", ".ini", ".db")


@dataclass(frozen=True)
class Frame:
    """A program's rows in place of a file: UTF-8 text in memory, as CSV or else as JSON Lines."""

    name: str
    data: bytes = field(repr=False)
    is_table: bool

    def __str__(self) -> str:
        return self.name

    def open(self) -> TextFile:
        sheet = self.name if self.is_table else ""
        file = TextFile(self.name, io.BytesIO(self.data), "utf-8", sheet=sheet)
        file.unnumbered_rows = 1
        return file


def text_parts(
    path: StrPath | Frame,
    *,
    encoding: str | None = None,
    on_read: Callable[[int], Any] | None = None,
) -> Generator[TextFile, None, None]:
    """Yield each text in a file, a sheet as CSV. Finish reading one before asking for the next."""
    if isinstance(path, Frame):
        yield path.open()
        return
    with open_bytes(path, on_read) as (name, stream):
        yield from parts_of(name, decompressed(stream), encoding)


def parts_of(name: str, stream: Any, encoding: str | None, member: str = "") -> Iterator[TextFile]:
    """Yield each text in a stream that is already decompressed."""
    data = packed_bytes(name, stream)
    if data is None:
        yield TextFile(name, stream, encoding, member)
    elif is_workbook(name, data):
        for sheet, text in _sheets(name, data):
            stream = io.BytesIO(text.encode(errors="replace"))
            yield TextFile(f"{name}, sheet {sheet}", stream, "utf-8", member, sheet)
    elif member:
        raise UserError(f"{name}: a ZIP archive inside another is not read; unpack the outer one")
    else:
        for inner, stream in members(name, data):
            yield from parts_of(f"{name}/{inner}", stream, encoding, inner)


def packed_bytes(name: str, stream: Any) -> bytes | None:
    """Read the whole stream if it is an archive or a workbook. For text, return None."""
    with reading(name):
        if not stream.peek(4).startswith((*_ZIP, _OLD_OFFICE)):
            return None
        data: bytes = stream.read(MOST_PACKED_BYTES + 1)
    if len(data) > MOST_PACKED_BYTES:
        raise UserError(
            f"{name}: an archive or workbook has at most {MOST_PACKED_BYTES:,} bytes; unpack it"
        )
    return data


def is_workbook(name: str, data: bytes) -> bool:
    if data.startswith(_OLD_OFFICE):
        return True
    return any(inner in _OFFICE_MEMBERS for inner in _archive(name, data).namelist())


def members(name: str, data: bytes) -> Iterator[tuple[str, io.BufferedReader]]:
    """Yield the path and a stream for each file of an archive that may be an input."""
    archive, unpacked = _archive(name, data), 0

    def count(size: int) -> None:  # a member may be compressed once more, which no header shows
        nonlocal unpacked
        unpacked += size
        _check_size(name, len(data), unpacked)

    found = False
    for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
        inner = PurePosixPath(entry.filename.replace("\\", "/"))
        if not inner.name or entry.is_dir() or any(map(is_hidden, inner.parts)):
            continue
        if is_no_input(inner):
            log.info("%s/%s: left out, as it is not a bibliography", name, inner)
            continue
        with reading(f"{name}/{inner}"):
            try:
                stream = decompressed(counted(archive.open(entry), None))
            except (RuntimeError, ValueError) as error:
                cause = "it has a password" if entry.flag_bits & 1 else str(error)
                raise UserError(f"{name}/{inner}: cannot unpack: {cause}") from None
        found = True
        yield str(inner), counted(stream, count)
    if not found:
        raise UserError(f"{name}: the archive holds no files to read")


def is_hidden(name: str) -> bool:
    """Whether a file or folder is one that an editor or a system keeps for itself."""
    return name.startswith((".", "~$", "__MACOSX")) and name != ".."


def is_no_input(path: PurePath) -> bool:
    return path.name.lower().endswith(_NOT_INPUTS) or path.stem.upper() == "README"


def _archive(name: str, data: bytes) -> zipfile.ZipFile:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except (zipfile.BadZipFile, NotImplementedError, ValueError, OverflowError):
        raise UserError(f"{name}: the ZIP archive or workbook is cut off or damaged") from None
    if len(archive.infolist()) > MOST_MEMBERS:
        raise UserError(f"{name}: the archive holds more than {MOST_MEMBERS:,} files")
    _check_size(name, len(data), sum(entry.file_size for entry in archive.infolist()))
    return archive


def _check_size(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(MOST_BYTES_REGARDLESS, MOST_TIMES_PACKED * packed):
        raise UserError(
            f"{name}: it unpacks to more than the limit of {MOST_TIMES_PACKED} times its size; "
            "unpack it yourself, or save the sheet as CSV"
        )


def as_xlsx(name: str, data: bytes) -> bytes:
    """Return an .xlsx workbook unchanged, and convert the values of any other workbook to .xlsx."""
    if data.startswith(_ZIP) and "xl/workbook.xml" in _archive(name, data).namelist():
        return data
    return _converted(name, data, "xlsx")


def _sheets(name: str, data: bytes) -> list[list[str]]:
    """Return the name and the CSV of each visible sheet that is not empty."""
    sheets: list[list[str]] = json.loads(_converted(name, data, "csv"))
    if not sheets:
        raise UserError(f"{name}: the workbook is empty")
    _check_size(name, len(data), sum(len(text) for _, text in sheets))
    return sheets


def _converted(name: str, data: bytes, form: str) -> bytes:
    program = Path(__file__).with_name("sheets.py")
    command = [sys.executable, "-P", str(program), form]
    with (
        ThreadPoolExecutor(1) as watcher,
        subprocess.Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE) as child,
    ):
        too_large = watcher.submit(_kill_when_too_large, child)
        try:
            output, errors = child.communicate(data)
        finally:
            child.kill()
    if child.returncode:
        cause = errors.decode(errors="replace").strip()
        if too_large.result() or "memory" in cause.lower() or "cell limit" in cause.lower():
            cause = (
                f"it needs more than {MOST_WORKBOOK_MEMORY:,} bytes of memory; "
                "look for a cell far outside the table"
            )
        cause = cause.rpartition("\n")[2][:200] or "it is damaged"
        raise UserError(f"{name}: cannot read this as an Excel workbook: {cause}")
    return output


def _kill_when_too_large(child: "subprocess.Popen[bytes]") -> bool:
    """Watch a child until it ends, kill it if it passes the limit, and say whether it did.

    It is watched because only Linux can be asked to enforce such a limit.
    """
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
        if hasattr(process, "rlimit"):
            process.rlimit(psutil.RLIMIT_CORE, (0, 0))  # an abort leaves no file behind
        while child.poll() is None:
            # On Windows, a virtual environment's python.exe only starts the real one.
            family = [process, *(process.children() if psutil.WINDOWS else ())]
            if sum(member.memory_info().rss for member in family) > MOST_WORKBOOK_MEMORY:
                child.kill()
                return True
            time.sleep(0.02)
    return False
