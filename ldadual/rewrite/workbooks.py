"""Change cells and remove rows in the XML of an .xlsx, so that all the rest stays as it is."""

import io
import posixpath
import re
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from typing import Any

from lxml import etree

from ldadual.errors import UserError
from ldadual.rewrite.edits import Cells

LONGEST_CELL = 32_767  # Excel's limit, in UTF-16 units

_PARSER = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)
# XML cannot hold control characters. Excel writes them as `_x000B_`, and so escapes that form too.
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_AREA = re.compile(r"(\$?[A-Z]+\$?)(\d+)(?::(\$?[A-Z]+\$?)(\d+))?")
_CALCULATION_ORDER = "xl/calcChain.xml"


def edited_parts(name: str, data: bytes, edits: Mapping[str, list[Cells]]) -> dict[str, bytes]:
    """Apply the edits to each named sheet, and return the files of the workbook's ZIP archive."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        package = _WorkbookFiles({inner: archive.read(inner) for inner in archive.namelist()})
    try:
        targets = package.related("xl/workbook.xml")
        for entry in package.tree("xl/workbook.xml").iterfind("{*}sheets/{*}sheet"):
            if rows := edits.get(entry.get("name")):
                [link] = (value for key, value in entry.items() if key.endswith("}id"))
                _edit_sheet(package, targets[link], rows, f"{name}, sheet {entry.get('name')}")
    except (KeyError, ValueError, etree.XMLSyntaxError):
        raise UserError(f"{name}: cannot edit this workbook; save it again, or as CSV") from None
    return package.saved()


class _WorkbookFiles:
    """A workbook's files. Those that were parsed by `tree` are written anew, the others copied."""

    def __init__(self, files: dict[str, bytes]) -> None:
        self.files = files
        self._trees: dict[str, Any] = {}

    def tree(self, path: str) -> Any:
        if path not in self._trees:
            self._trees[path] = etree.fromstring(self.files[path], _PARSER)
        return self._trees[path]

    def related(self, path: str) -> dict[str, str]:
        """Map the id of each file that this one refers to to that file's path."""
        folder, file = posixpath.split(path)
        listing = f"{folder}/_rels/{file}.rels"
        return {
            link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target"))).strip(
                "/"
            )
            for link in (self.tree(listing) if listing in self.files else ())
            if link.get("Target")
        }

    def saved(self) -> dict[str, bytes]:
        # Excel makes this list of formulas again, but reports damage if it is out of date.
        if self.files.pop(_CALCULATION_ORDER, None):
            for path in ("[Content_Types].xml", "xl/_rels/workbook.xml.rels"):
                for entry in self.tree(path).xpath("*[@*[contains(., 'calcChain.xml')]]"):
                    entry.getparent().remove(entry)
        return self.files | {
            path: etree.tostring(tree, xml_declaration=True, encoding="UTF-8", standalone=True)
            for path, tree in self._trees.items()
        }


def _edit_sheet(package: _WorkbookFiles, path: str, edits: list[Cells], name: str) -> None:
    sheet = package.tree(path)
    changes = {
        row.line: changed and {n: text for n, text in changed.items() if text != row.cells[n]}
        for row, _, changed in edits
    }
    gone = sorted(line for line, changed in changes.items() if changed is None)
    keep_formulas, line = not gone, 0
    for row in sheet.findall("{*}sheetData/{*}row"):
        line = int(row.get("r", line + 1))
        changed = changes.get(line, {})
        if changed is None:
            row.getparent().remove(row)
            continue
        for column, cell in _cells(row) if changed else ():
            if column in changed:
                if len(changed[column].encode("utf-16-le")) > 2 * LONGEST_CELL:
                    raise UserError(
                        f"{name}: row {line}: with labels, a cell would pass Excel's limit of "
                        f"{LONGEST_CELL:,} characters; save the sheet as CSV, and rewrite that"
                    )
                keep_formulas &= cell.find("{*}f") is None
                _set_text(cell, changed[column])
        if shift := bisect_left(gone, line):
            for element in (row, *row.iterfind("{*}c[@r]")):
                element.set("r", element.get("r", "").rstrip("0123456789") + str(line - shift))
    if not keep_formulas:  # a formula may refer to a row that has moved or gone
        for formula in sheet.findall("{*}sheetData/{*}row/{*}c/{*}f"):
            formula.getparent().remove(formula)
    if gone:
        attached = (p for p in package.related(path).values() if re.search("table|omment", p))
        for tree in (sheet, *(package.tree(p) for p in attached if p.endswith(".xml"))):
            _move_areas(tree, gone)


def _cells(row: Any) -> Iterator[tuple[int, Any]]:
    """Yield each cell with its column, from 0. One without an address follows the one before."""
    column = -1
    for cell in row.iterfind("{*}c"):
        letters = cell.get("r", "").rstrip("0123456789")
        places = (26**power * (ord(letter) - 64) for power, letter in enumerate(letters[::-1]))
        column = sum(places) - 1 if letters else column + 1
        yield column, cell


def _set_text(cell: Any, text: str) -> None:
    namespace = cell.tag.removesuffix("c")
    cell[:] = []
    cell.set("t", "inlineStr")
    holder = etree.SubElement(etree.SubElement(cell, f"{namespace}is"), f"{namespace}t")
    holder.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
    holder.text = _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def _move_areas(tree: Any, gone: list[int]) -> None:
    """Make links, merged cells, filters, tables and comments follow their rows, or go with them."""

    def moved(area: re.Match[str]) -> str:
        first, last = int(area[2]), int(area[4] or area[2])
        first, last = first - bisect_left(gone, first), last - bisect_right(gone, last)
        return "" if last < first else f"{area[1]}{first}" + f":{area[3]}{last}" * bool(area[3])

    for key in ("ref", "sqref"):
        for element in tree.xpath(f"descendant-or-self::*[@{key}]"):
            element.set(key, " ".join(_AREA.sub(moved, element.get(key)).split()))
            if not element.get(key) and (parent := element.getparent()) is not None:
                parent.remove(element)
                if "count" in parent.attrib:
                    parent.set("count", str(len(parent)))
                if not len(parent) and parent.getparent() is tree and "List" not in parent.tag:
                    tree.remove(parent)  # Excel takes an empty list of links or merges for damage
