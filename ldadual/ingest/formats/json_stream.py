"""Stream JSON values, whether one a line, spread over lines, or the items of one long list."""

import html
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from ldadual.files.text import TextFile
from ldadual.ingest.record import LONGEST_RECORD, BadField, BadRecord, Item, Record, attempt

Object = dict[str, Any]

_BETWEEN = re.compile(r"[\s,\ufeff]*")
_MARKUP = re.compile(r"</?(?:i|b|u|em|strong|su[bp]|sc|scp|span|mml:\w+)(?: [^<>]*)?>")
_DECODER = json.JSONDecoder(strict=False)
_TOO_DEEP = "the JSON is nested too deeply"
_TOO_LONG = f"a record is longer than {LONGEST_RECORD:,} characters"
_TYPES = {dict: "an object", list: "a list", str: "text", bool: "true or false"}


def read_objects(
    file: TextFile,
    convert: Callable[[Object], Record],
    unwrap: Callable[[Object], Iterable[Any] | None] = lambda value: None,
) -> Iterator[Item]:
    """Convert each object. `unwrap` gives the records of a page of results, or None."""
    for line, value in _by_line(file) if one_a_line(file.head) else values_in(file):
        if isinstance(value, BadRecord):
            yield value
            continue
        try:
            page = unwrap(value) if isinstance(value, dict) else None
        except BadField as error:
            raise file.error(line, str(error)) from None
        if page is None and isinstance(value, list):
            page = value
        for number, member in enumerate([value] if page is None else page, 1):
            place = f"line {line}" if page is None else f"line {line}, result {number}"
            yield attempt(place, lambda raw: convert(as_object(raw, "a record")), member)


def as_object(value: Any, what: str) -> Object:
    if not isinstance(value, dict):
        raise _wrong_type(value, what, "an object")
    return value


def object_at(parent: Object, key: str) -> Object:
    """Return the object under `key`, or an empty one if it is absent or null."""
    value = parent.get(key)
    return {} if value is None else as_object(value, f'"{key}"')


def list_at(parent: Object, key: str) -> list[Any]:
    value = parent.get(key)
    if value is not None and not isinstance(value, list):
        raise _wrong_type(value, f'"{key}"', "a list")
    return value or []


def text_at(parent: Object, key: str) -> str:
    """Return the value under `key` as text, taking the first of a list. Null or none gives ''."""
    value = parent.get(key)
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, str):
        return value
    if value is None or value != value:  # pandas writes NaN for an empty cell
        return ""
    if type(value) not in (int, float):
        raise _wrong_type(value, f'"{key}"', "text")
    return str(value).removesuffix(".0")


def texts_at(parent: Object, key: str, *names: str) -> list[str]:
    """List the texts under `key`. From an object, take the first of `names` that has a value."""
    values = parent.get(key)
    found = (
        next(filter(None, map(value.get, names)), None) if isinstance(value, dict) else value
        for value in (values if isinstance(values, list) else [values])
    )
    return [value for value in found if isinstance(value, str)]


def without_markup(text: str) -> str:
    """Strip the tags and entities that publishers' metadata leave in a title."""
    return _MARKUP.sub("", html.unescape(text))


def _wrong_type(value: Any, what: str, wanted: str) -> BadField:
    found = "null" if value is None else _TYPES.get(type(value), "a number")
    return BadField(f"{what} is {found}; expected {wanted}")


def one_a_line(head: str) -> bool:
    """Whether the first line is a whole object or, in case it is a bad record, the second."""
    first, _, rest = head.lstrip().partition("\n")
    if first.startswith("[") or first.rstrip().endswith("["):
        return False
    for line in (first, rest.lstrip().partition("\n")[0]):
        with suppress(ValueError, RecursionError):
            return isinstance(_DECODER.decode(line), dict)
    return False


def last_cut(text: str) -> int:
    """Find where a text's last whole line starts, if that line is an object. Otherwise return 0."""
    end = max(text.rfind("\n"), 0)
    start = text.rfind("\n", 0, end) + 1
    return start if one_a_line(text[start:end]) else 0


def _by_line(file: TextFile) -> Iterator[tuple[int, Any]]:
    for line, text in enumerate(file.lines(), 1):
        if text := text.strip(" \t\n,\ufeff\x1a"):
            try:
                yield line, _DECODER.decode(text)
            except (ValueError, RecursionError) as error:
                yield line, BadRecord(f"line {line}", _cause(error))


def values_in(file: TextFile) -> Iterator[tuple[int, Any]]:
    # The library ijson is not used. It reports no line numbers, refuses the NaN that pandas writes,
    # and has no limit on nesting, where it needs 340 MB for 12,000 levels. Counting its events to
    # set a limit would take four times as long.
    chunks = file.chunks()
    text, at, line, in_list = "", 0, 1, False

    def read_more() -> bool:
        """Read until the unparsed text has doubled, so that a long value is tried few times."""
        nonlocal text, at
        waiting, added = [text[at:]], 0
        for chunk in chunks:
            waiting.append(chunk)
            added += len(chunk)
            if added > len(waiting[0]):
                break
        text, at = "".join(waiting), 0
        return added > 0

    while True:
        between = _BETWEEN.match(text, at)
        assert between
        line, at = line + between[0].count("\n"), between.end()
        if at == len(text):
            if not read_more():
                break
        elif text[at] == ("]" if in_list else "["):
            in_list, at = not in_list, at + 1
        else:
            try:
                value, end = _DECODER.raw_decode(text, at)
            except json.JSONDecodeError as error:
                at_fault = line + text.count("\n", at, error.pos)
                unfinished = error.pos + 12 >= len(text) or error.msg.startswith("Unterminated")
                if not unfinished:
                    raise file.error(at_fault, _cause(error)) from None
                if len(text) - at > LONGEST_RECORD:
                    raise file.error(line, _TOO_LONG) from None
                if not read_more():
                    raise file.error(at_fault, f"cut off or {_cause(error)}") from None
            except (ValueError, RecursionError) as error:
                raise file.error(line, _cause(error)) from None
            else:
                if end - at > LONGEST_RECORD:
                    raise file.error(line, _TOO_LONG)
                yield line, value
                line, at = line + text.count("\n", at, end), end
    if in_list:
        raise file.error(line, "the JSON is cut off: its list is not closed")


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"malformed JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}"
    return _TOO_DEEP if isinstance(error, RecursionError) else "a number is too long"
