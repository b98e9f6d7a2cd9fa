"""The entries of a BibTeX file. bibtexparser is given one at a time, so that files stream."""

import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

from bibtexparser import model
from bibtexparser.splitter import Splitter

from ldadual.files.text import TextFile
from ldadual.ingest.record import (
    LONGEST_FIELD,
    LONGEST_RECORD,
    LONGEST_TEXT_RECORD,
    BadField,
    BadRecord,
)

# We report what the libraries would log, with its place.
for _library in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_library).addHandler(logging.NullHandler())

_ENTRY_START = re.compile(r"[ \t\ufeff]*@\w+[ \t]*[{(]")
_SPACED_START = re.compile(r"[ \t\ufeff]*@[ \t]*[A-Za-z]*[ \t]*([{(]|$)")
_SPACED_HEAD = re.compile(r"\A([ \t\ufeff]*@)(\s*)(\w+)(\s*)([{(])")
# This matches the key, which is all that stands between the brace and the first field.
_KEY = re.compile(r"\A[ \t\ufeff]*@\w+[{(]\s*([^\n={}]*)(?=,\s*[^\s,={}]+\s*=)")
_COMMA_IN_KEY = "\ufdd0"  # a noncharacter, which hides the comma from bibtexparser
_STRAY_FIELD = re.compile(r"^[ \t,]*(author|title|year)\s*=", re.IGNORECASE | re.MULTILINE)
_DELIMITERS = re.compile(r'\\.|[{}"]', re.DOTALL)
_BARE_VALUE = re.compile(r'[^\s#{}"=]+')
_JOIN = re.compile(r"\s*(#\s*|\Z)")
_NAMES_FIELD = re.compile(r"\b(author|editor)\s*=\s*\Z", re.IGNORECASE)


class Value(NamedTuple):
    name: str  # of its field, in lower case
    text: str  # less its delimiters, with strings expanded
    begin: int  # where it stands in the file, in characters, with its delimiters
    end: int


class BibtexEntry(NamedTuple):
    kind: str
    key: str
    values: list[Value]
    place: str
    begin: int
    end: int


def entries(file: TextFile) -> Iterator[BibtexEntry | BadRecord]:
    strings = _Strings()
    offset = 0
    for line, text in _pieces(file):
        at = 0
        for block in Splitter(text).split().blocks:
            place = f"line {line + (block.start_line or 0)}"
            if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
                block = block.ignore_error_block  # a key or a field comes twice
            try:
                if isinstance(block, model.Entry):
                    raw = block.raw or ""
                    at = text.find(raw, at) + len(raw)
                    yield _entry(block, place, offset + at - len(raw), strings.known)
                elif isinstance(block, model.String):
                    strings.define(block)
                else:
                    _check(block)
            except BadField as error:
                yield BadRecord(place, str(error))
        offset += len(text)


def closing(source: str, opening: int) -> int:
    """Find the end of the brace or quotation mark that closes the one at `opening`, or -1."""
    closer, depth = "}" if source[opening] == "{" else '"', 0
    for mark in _DELIMITERS.finditer(source, opening + 1):
        if mark[0] == closer and depth == 0:
            return mark.end()
        depth += (mark[0] == "{") - (mark[0] == "}")
    return -1


def _pieces(file: TextFile) -> Iterator[tuple[int, str]]:
    """Cut the file into pieces that each start with an entry, in a form that bibtexparser reads.

    Comment lines become spaces, so that every character keeps its offset.
    """
    lines: list[str] = []
    first, size, nesting = 1, 0, _Nesting()
    for number, line in enumerate(file.lines(), 1):
        spaced = _SPACED_START.match(line)
        if _ENTRY_START.match(line) or (spaced and not nesting.in_value_after(lines)):
            yield first, _plain_head("".join(lines))
            lines, first, size, nesting = [], number, 0, _Nesting()
        elif line.lstrip().startswith("%"):
            # Inside a value, % is plain text. But people do comment out names in a list of authors.
            closes = line.count("}") > line.count("{") or line.rstrip(", \n").endswith('"')
            if not nesting.in_value_after(lines) or (nesting.of_names and not closes):
                line = " " * (len(line) - 1) + "\n"
        lines.append(line)
        size += len(line)
        if size > LONGEST_TEXT_RECORD:
            raise file.error(first, f"an entry is longer than {LONGEST_TEXT_RECORD:,} characters")
    yield first, _plain_head("".join(lines))


class _Nesting:
    """Tracks the braces and quotation marks of one entry, reading its lines only on demand."""

    def __init__(self) -> None:
        self._seen = self._depth = 0
        self._quoted = self.of_names = False

    def in_value_after(self, lines: list[str]) -> bool:
        if not lines or "@" not in lines[0]:
            return False
        if not self._seen and re.match(r"[^{]*\(", lines[0]):
            self._depth = 1  # the entry stands in round brackets
        for line in lines[self._seen :]:
            for mark in _DELIMITERS.finditer(line):
                if self._depth == 1 and not self._quoted:
                    before = line[max(mark.start() - 40, 0) : mark.start()]
                    self.of_names = bool(_NAMES_FIELD.search(before))
                self._quoted ^= mark[0] == '"' and self._depth == 1
                self._depth += (mark[0] == "{") - (mark[0] == "}")
        self._seen = len(lines)
        return self._depth > 1 or self._quoted


def _plain_head(text: str) -> str:
    """Move the spaces in `@ article {` behind the brace, and hide the commas in a key."""
    text = _SPACED_HEAD.sub(r"\1\3\5\2\4", text)
    key = _KEY.match(text[:2000])
    if key and "," in key[1].rstrip(", "):
        whole = key[1].rstrip(", ")
        return text.replace(whole, whole.replace(",", _COMMA_IN_KEY), 1)
    return text


def _entry(block: model.Entry, place: str, begin: int, strings: dict[str, str]) -> BibtexEntry:
    raw, at, values = block.raw or "", 0, []
    for field in block.fields:
        name = field.key.rpartition("\n")[2].strip().lower()  # a comment may stand before it
        at = raw.find(field.value, raw.find("=", raw.find(field.key, at)))
        end = at + len(field.value)
        values.append(Value(name, _joined(field.value, strings), begin + at, begin + end))
        at = end
    key = block.key.replace(_COMMA_IN_KEY, ",")
    return BibtexEntry(block.entry_type, key, values, place, begin, begin + len(raw))


class _Strings:
    def __init__(self) -> None:
        self.known: dict[str, str] = {}
        self._size = 0

    def define(self, block: model.String) -> None:
        value = _joined(block.value, self.known)
        self._size += len(value)
        if len(value) > LONGEST_FIELD or self._size > LONGEST_RECORD:
            raise BadField(
                f"the string {block.key} expands to more than {LONGEST_FIELD:,} characters"
            )
        self.known[block.key.lower()] = value


def _check(block: model.Block) -> None:
    """Raise `BadField` if a block that is not an entry is the remains of a broken one."""
    if isinstance(block, model.ParsingFailedBlock):
        if not str(block.raw).lower().startswith(("@comment", "@preamble")):
            reason = " ".join(getattr(block.error, "abort_reason", "").split())
            unclosed = "end of file" in reason or "block start" in reason
            raise BadField("a brace or quotation mark is not closed" if unclosed else reason)
    elif isinstance(block, model.ImplicitComment) and _STRAY_FIELD.search(block.comment):
        raise BadField("fields stand outside an entry; look for a missing @ or a brace too many")


def _joined(source: str, strings: dict[str, str]) -> str:
    """Join the parts of a value. A string that is not defined stands for its own name."""
    parts, at, size = [], 0, 0
    while at < len(source):
        if source[at] in '{"':
            end = closing(source, at)
            parts.append(source[at + 1 : end - 1])
        elif bare := _BARE_VALUE.match(source, at):
            end = bare.end()
            parts.append(strings.get(bare[0].lower(), bare[0]))
        else:
            end = -1
        join = _JOIN.match(source, end) if end > 0 else None
        if join is None:
            raise BadField(f"a comma, brace or quotation mark is missing in {source[:60]!r}")
        at, size = join.end(), size + len(parts[-1])
        if size > len(source) + LONGEST_FIELD:
            raise BadField(f"strings expand to more than {LONGEST_FIELD:,} characters")
    return "".join(parts)
