"""Stream the records of an XML file in flat memory, without ever loading a DTD.

The parser is given our own DOCTYPE in place of the file's. It declares HTML's entities, which hold
all of dblp's, and the file's own plain ones. So there is nothing to open, fetch or expand further.
"""

import html
import re
from collections.abc import Callable, Collection, Iterator
from html.entities import html5
from typing import TypeAlias, TypeVar
from xml.parsers import expat

from lxml import etree

from ldadual.errors import UserError
from ldadual.files.text import TextFile
from ldadual.ingest.record import LONGEST_FIELD, LONGEST_RECORD, BadRecord

Element: TypeAlias = etree._Element
Converted = TypeVar("Converted")

LONGEST_ENTITY = 100
MOST_TAGS = 1_000_000
MOST_UNKNOWN_ENTITIES = 99  # libxml2 reports 100 errors, and then drops such letters in silence

_BUILT_IN = ("amp", "lt", "gt", "quot", "apos")
_HTML_ENTITIES = {name[:-1]: text for name, text in html5.items() if name.endswith(";")}
_ENTITY = re.compile(r"&([^\s#&;<>]+);")
_UNDECLARED = etree.ErrorTypes.WAR_UNDECLARED_ENTITY


class _RootFound(Exception):
    pass


def read_elements(
    file: TextFile,
    roots: Collection[str],
    tags: Collection[str],
    convert: Callable[[Element], Converted | None],
) -> Iterator[Converted | BadRecord]:
    """Convert each element with one of `tags` once it is whole, and then forget it.

    A file with no such element is refused, unless its root is one of the format's `roots`.
    """
    prolog = _Prolog(file)
    parser = etree.XMLPullParser(
        ("start",),
        tag=["{*}" + prolog.root.rpartition(":")[2], *tags],
        encoding="utf-8",
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
        collect_ids=True,  # without it, lxml loads the DTD that a DOCTYPE names
    )
    root: Element | None = None
    waiting: list[Element] = []
    spoiled: dict[Element | None, BadRecord] = {}
    found = characters = marks = unknown = 0
    for chunk in prolog.chunks():
        _feed(parser, chunk, file)
        started = [element for _, element in parser.read_events()]
        if root is None and started:
            root = started[0]
        waiting += [element for element in started if element.tag in tags]
        if root is None:
            continue
        held = _open_record(root, tags) if chunk else None
        for error in list(parser.feed_error_log.filter_types(_UNDECLARED))[unknown:]:
            cause = re.sub(r".*'(.*)'.*", r"unknown entity &\1;", error.message)
            spoiled.setdefault(held, BadRecord(f"line {error.line}", cause))
            if (unknown := unknown + 1) > MOST_UNKNOWN_ENTITIES:
                raise file.error(error.line, f"{cause}, after {MOST_UNKNOWN_ENTITIES} others")
        ready = len(waiting)
        if held is not None:
            ready = waiting.index(held) if held in waiting else 0
        for element in waiting[:ready]:
            item = spoiled.pop(element) if element in spoiled else convert(element)
            if item is not None:
                yield item
        del waiting[:ready]
        _prune(root, held)
        found += ready
        if ready or held is None:
            characters = marks = 0
        else:
            characters, marks = characters + len(chunk), marks + chunk.count("<")
            if characters > LONGEST_RECORD or marks > MOST_TAGS:
                limits = f"{LONGEST_RECORD:,} characters or {MOST_TAGS:,} tags"
                raise file.error(held.sourceline, f"a record has more than {limits}")
    if not found and prolog.root not in roots:
        raise UserError(
            f"{file.name}: XML with the root <{prolog.root}> holds no records of a known format"
        )


def _feed(parser: etree.XMLPullParser, chunk: str, file: TextFile) -> None:
    """Give the parser a chunk, or tell it of the end with an empty one."""
    try:
        if chunk:
            parser.feed(chunk.encode(errors="replace"))
        else:
            parser.close()
    except etree.XMLSyntaxError:
        for error in parser.feed_error_log.filter_from_errors():
            if error.type != _UNDECLARED:
                cause = re.sub(r", (use|try) (XML_PARSE_HUGE|xmlCtxt).*", "", error.message)
                state = "malformed XML" if chunk or error.line < file.line else "the XML is cut off"
                raise file.error(error.line or 1, f"{state}: {cause.splitlines()[0]}") from None


def text_of(element: Element | None) -> str:
    """Return all the text in an element, including that of the elements inside it."""
    if element is None:
        return ""
    return "".join(element.itertext()) if len(element) else element.text or ""


def root_start(file: TextFile) -> int:
    """Find the offset of the root's tag in the file's head."""
    return _Prolog(file).end


def in_markup(text: str, place: int) -> bool:
    """Whether a place may be inside a comment, a CDATA section or a processing instruction."""
    for opening, closing in (("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")):
        # Searching for one character is many times quicker than searching for two.
        start = text.rfind(opening[1], 0, place) - 1
        while start >= 0 and not text.startswith(opening, start):
            start = text.rfind(opening[1], 0, start + 1) - 1
        if start >= 0 and text.find(closing, start + len(opening), place) < 0:
            return True
    return False


def place_of(element: Element) -> str:
    return f"line {element.sourceline}"


def _open_record(element: Element, tags: Collection[str]) -> Element | None:
    """Find the record element that the parser may not have finished yet."""
    while element.tag not in tags:
        if not len(element):
            return None
        element = element[-1]
    return element


def _prune(element: Element, held: Element | None) -> None:
    while element is not held and len(element):
        del element[:-1]
        element = element[0]


class _Prolog:
    """The text before the root element. It is checked, and then replaced by our own DOCTYPE."""

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._declared: dict[str, str] = {}
        self.root = ""
        self.end = self._read_prolog()

    def chunks(self) -> Iterator[str]:
        """Yield the file's text in chunks, and last an empty one. Line numbers stay as they were.

        A chunk ends at the first tag after an unknown entity, so that the error can be tied to a
        record.
        """
        entities = _HTML_ENTITIES | self._declared
        declarations = "".join(
            f'<!ENTITY {name} "{_escaped(text)}">'
            for name, text in entities.items()
            if name not in _BUILT_IN
        )
        # With an outside DTD named, though not loaded, the parser goes on after an unknown entity.
        yield f'<!DOCTYPE root SYSTEM "" [{declarations}]>'
        yield "\n" * self._file.head.count("\n", 0, self.end) + " "
        skip, rest = self.end, ""
        for chunk in self._file.chunks():
            text, skip = rest + chunk[skip:], max(skip - len(chunk), 0)
            end = text.rfind(">") + 1 or (len(text) if len(text) > LONGEST_FIELD else 0)
            begin, rest = 0, text[end:]
            for entity in _ENTITY.finditer(text, 0, end):
                if entity[1] not in entities and entity.start() >= begin:
                    cut = text.find(">", entity.end()) + 1 or end
                    yield text[begin:cut]
                    begin = cut
            if begin < end:
                yield text[begin:end]
        if rest:
            yield rest
        yield ""

    def _read_prolog(self) -> int:
        """Note the root and the declared entities. Return where the root starts."""
        file = self._file
        blank = len(file.head) - len(file.head.lstrip())
        head = file.head[blank:].encode(errors="replace")
        parser = expat.ParserCreate("utf-8")
        parser.UseForeignDTD(True)  # so that an undeclared entity is no error yet

        def fail(line: int, cause: str) -> Exception:
            return file.error(file.head.count("\n", 0, blank) + line, cause)

        def declare(name: str, parameter: bool, value: str | None, *address: object) -> None:
            if value is None:
                cause = "names a file or URL, which is never opened"
            elif len(value) > LONGEST_ENTITY or _ENTITY.search(value) or "<" in value:
                cause = f"must be plain text of at most {LONGEST_ENTITY} characters"
            else:
                if not parameter:
                    self._declared.setdefault(name, html.unescape(value))
                return
            raise fail(parser.CurrentLineNumber, f"the entity {name} {cause}")

        def start(name: str, attributes: object) -> None:
            self.root = name
            raise _RootFound(parser.CurrentByteIndex)

        parser.EntityDeclHandler, parser.StartElementHandler = declare, start
        try:
            parser.Parse(head, True)
        except _RootFound as found:
            return blank + len(head[: found.args[0]].decode())
        except expat.ExpatError as error:
            raise fail(error.lineno, f"malformed XML: {expat.ErrorString(error.code)}") from None
        raise AssertionError("expat accepted a document with no root")


def _escaped(text: str) -> str:
    """Escape an entity's value, which is parsed both where it is declared and where it is used."""
    return "".join(f"&#{'38;#' * (letter in '&<')}{ord(letter)};" for letter in text)
