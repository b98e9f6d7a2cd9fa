"""Tell the formats apart by their first characters."""

import re

from ldadual.errors import UserError
from ldadual.textfiles import TextFile

_HTML = re.compile(r"<(!doctype\s+html|html|head|body)\b", re.IGNORECASE)
_JSON_KEYS = {
    "authorships": "openalex",
    "results": "openalex",
    "hits": "dblp-json",
    "authors": "jsonl",
    "author": "csl-json",
    "container-title": "csl-json",
    "issued": "csl-json",
}
_JSON_KEY = re.compile(rf'"({"|".join(_JSON_KEYS)})"\s*:')


def detect(file: TextFile) -> str:
    """The name of a file's format."""
    head = file.head.lstrip()
    if not head:
        raise UserError(f"{file.name}: the file is empty")
    if head[0] == "<":
        if _HTML.search(head, 0, 1000):
            raise UserError(f"{file.name}: this is an HTML page, perhaps from a failed download")
        return "pubmed" if re.search(r"<Pubmed(Book)?Article", head) else "dblp-xml"
    key = _JSON_KEY.search(head)
    return _JSON_KEYS[key[1]] if key else "jsonl"
