"""Tell the formats apart by how a file starts."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from ldadual.errors import UserError
from ldadual.files.tables import TextTable
from ldadual.files.text import TextFile
from ldadual.ingest.formats import embase, endnote, medline, openalex_text, ris, scopus, table, wos
from ldadual.ingest.formats.tagged_vendors import TAGGED_VENDORS
from ldadual.ingest.formats.vendors import headers_of, vendor_of
from ldadual.names.parsing import NameOrder
from ldadual.runtime.progress import log

# The formats that fix the order of a name with no comma.
ORDERS: dict[str, NameOrder] = {
    **dict.fromkeys(("dblp-xml", "dblp-json", "openalex-text"), "given-first"),
    **dict.fromkeys(("scopus", "wos", "medline", "cochrane", "embase-rows"), "surname-first"),
    **dict.fromkeys(("ovid", "ovid-labels"), "surname-first"),
}

_HTML = re.compile(r"<(!doctype\s+html|html|head|body)\b", re.IGNORECASE)
_XML = re.compile(r"<[?!A-Za-z_]")
_XML_SIGNS = {
    "pubmed": re.compile(r"<Pubmed(Book)?Article"),
    "endnote": re.compile(r"<(xml>\s*<records|ref-type|rec-number)\b"),
}
_JSON = re.compile(r'\{\s*["}\']|\[\s*[\[\]{]|.*\n+[\[{]\s*["{]')
# If several signs are found, the least deeply nested decides, and in a tie the first of this list.
_JSON_SIGNS = [
    (re.compile(r'"authorships"\s*:'), "openalex"),
    (re.compile(r'"hits"\s*:\s*\{'), "dblp-json"),
    (re.compile(r'"authors"\s*:\s*\['), "jsonl"),
    (re.compile(r'"(author|editor|container-title|issued)"\s*:|\A\[\s*]'), "csl-json"),
    (re.compile(r'"authors"\s*:'), "jsonl"),
]
_NO_RESULTS = re.compile(r'"results"\s*:\s*\[')
_JSON_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|[{}]')
_NESTING_SAMPLE = 300_000  # characters; chosen by hand to hold a few records
_STARTS = {
    "bibtex": re.compile(r"^[ \t]*@\s*[A-Za-z]+\s*[{(]", re.MULTILINE),
    "ris": ris.SYNTAX.start,
    "openalex-text": openalex_text.START,
    "wos": wos.SYNTAX.start,
    "medline": medline.SYNTAX.start,
    "endnote": endnote.SYNTAX.start,
    **{name: vendor.syntax.start for name, vendor in TAGGED_VENDORS.items()},
    "embase-rows": embase.START,
}


def detect(file: TextFile, columns: Mapping[str, str]) -> str:
    """Detect the name of a file's format. `columns` are the headers that the user named."""
    head = file.head.lstrip()
    if _XML.match(head):
        if _HTML.search(head, 0, 1000):
            raise UserError(
                f"{file.name}: this is an HTML page, such as a report or a failed download; "
                "if Excel opens it as a table, save that as .xlsx"
            )
        return next((name for name, sign in _XML_SIGNS.items() if sign.search(head)), "dblp-xml")
    if _JSON.match(head):
        if found := _json_format(head):
            return found
        shown = " ".join(head[:80].split())
        raise UserError(f"{file.name}: JSON with no authors, perhaps a failed download: {shown}")

    # Text above the first record, or in a cell, may look like another format: the first one wins.
    starts = {
        name: file.head.count("\n", 0, match.start()) + 1
        for name, pattern in _STARTS.items()
        if (match := pattern.search(file.head))
    }
    if starts.get("endnote") and starts.get("bibtex") and "%0 " not in file.head:
        del starts["endnote"]  # comments above the first entry
    header = _find_table(file, columns)
    if header and (not starts or _is_plainly_a_table(header, min(starts.values()))):
        if scopus.is_header(header.names) and "authors" not in columns:
            return "scopus"
        return "wos" if wos.is_header(header.names) else "table"
    if starts:
        return min(starts, key=starts.__getitem__)
    raise UserError(
        f"{file.name}: not a known format, nor a table with a column of authors; "
        "give --format, or --column authors=HEADER"
    )


def bibliographies_among(
    files: Iterable[TextFile], columns: Mapping[str, str]
) -> Iterator[TextFile]:
    """Leave out a workbook's sheets of notes and counts, which have no authors or no titles."""
    for (_, is_sheet), group in groupby(files, lambda file: (file.member, bool(file.sheet))):
        if not is_sheet:
            yield from group
            continue
        sheets = list(group)
        scores = [_sheet_score(sheet, columns) for sheet in sheets]
        for sheet, score in zip(sheets, scores, strict=True):
            if score == max(scores):
                yield sheet
            else:
                log.warning("warning: %s: left out, as it lists no papers", sheet.name)


def _sheet_score(sheet: TextFile, columns: Mapping[str, str]) -> int:
    found = _find_table(sheet, columns)
    if found is None:
        return 2 * bool(embase.START.search(sheet.head))
    titles = headers_of(vendor_of(found.names), "title")
    return 1 + ("title" in columns or any("tit" in name or name in titles for name in found.names))


def _find_table(file: TextFile, columns: Mapping[str, str]) -> TextTable | None:
    return TextTable.find(
        file, lambda names: table.header_fit(names, columns) + wos.is_header(names)
    )


def _is_plainly_a_table(found: TextTable, first_tag: int) -> bool:
    return found.line < first_tag and not found.header[0].startswith(("%", "#"))


def _json_format(head: str) -> str | None:
    signs = [(sign, name) for sign, name in _JSON_SIGNS if sign.search(head)]
    if len({name for _, name in signs}) > 1:
        depth, found = 0, []
        for token in _JSON_TOKEN.finditer(head, 0, _NESTING_SAMPLE):
            depth += (token[0] == "{") - (token[0] == "}")
            found += [
                (depth, n) for n, (sign, _) in enumerate(signs) if sign.match(head, token.start())
            ]
        signs = [signs[min(found)[1]]] if found else signs
    return signs[0][1] if signs else "openalex" if _NO_RESULTS.search(head) else None
