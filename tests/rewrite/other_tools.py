"""Count local citations by the rules of tools that the tests cannot run.

bibliometrix's are those of its function `histNetwork`, and VOSviewer's those of its manual, under
"Processing of cited references".
"""

import csv
import io
import lzma
import re
from collections import Counter

import wosfile


def text_of(path):
    data = path.read_bytes()
    return (lzma.decompress(data) if path.suffix == ".xz" else data).decode("utf-8-sig")


def wos_records(path):
    return list(wosfile.PlainTextReader(io.StringIO(text_of(path))))


def scopus_rows(path):
    return list(csv.DictReader(io.StringIO(text_of(path))))


def wos_citations(path):
    """bibliometrix asks for the first author, the year, the short source and the DOI."""
    records, known, count = wos_records(path), Counter(), 0
    for record in records:
        author = " ".join(re.sub(r"[^\w'-]", " ", record.get("AU", "").split(";")[0]).split())
        fields = author, record.get("PY", ""), record.get("J9", ""), record.get("DI", "")
        known[tuple(map(str.upper, fields))] += 1
    for reference in (text for r in records for text in r.get("CR", "").upper().split(";")):
        author, year, source, *_ = *reference.replace(".", " ").split(","), "?", "?"
        doi = [*reference.split("DOI"), ""][1]
        count += known[tuple(map(str.strip, (author, year, source, doi)))]
    return count


def scopus_citations(path):
    """In Scopus's table, bibliometrix asks for the first author, the year and the pages."""
    rows, count = scopus_rows(path), 0
    known = Counter(
        (re.sub("[.,]", "", r["Authors"].split(";")[0]), r["Year"], r["Page start"], r["Page end"])
        for r in rows
    )
    for reference in (text for row in rows for text in row["References"].split(";")):
        if end := re.search(r"pp\. (\d+)-(\d+), \((\d{4})\)$", reference):
            count += known[reference.split(",")[0].strip().replace(".", ""), end[3], end[1], end[2]]
    return count


def vosviewer_citations(path):
    """It asks for the surname, first initial, year, volume and page; lacking those, for the DOI."""

    def key(author, year, volume, page):
        surname, _, initials = author.replace(",", "").lower().rpartition(" ")
        return surname, initials[:1], year, volume, page.lower()

    records, count = wos_records(path), 0
    dois = {record["DI"].lower() for record in records if "DI" in record}
    known = {
        key(r.get("AU", "").split(";")[0], r.get("PY"), r.get("VL"), r.get("BP", ""))
        for r in records
    }
    for reference in (text for r in records for text in r.get("CR", "").split("; ")):
        if parts := re.match(r"([^,]*), (\d{4}), [^,]*, V([^,]+), [Pp]([^,]+)", reference):
            count += key(*parts.groups()) in known
        else:
            count += reference.lower().partition("doi ")[2] in dois
    return count
