"""Write one work as Web of Science's plain text, as a row of Scopus's CSV, or as RIS."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ldadual.files.tables import escape_cell, quoted
from ldadual.rewrite.combine.addresses import Address
from ldadual.rewrite.combine.works import Work
from ldadual.rewrite.persons import PersonNames
from ldadual.rewrite.references import plain_source


class _TypeNames(NamedTuple):
    wos_kind: str
    wos: str
    scopus: str
    ris: str


_TYPES = {
    "article": _TypeNames("J", "Article", "Article", "JOUR"),
    "review": _TypeNames("J", "Review", "Review", "JOUR"),
    "conference": _TypeNames("C", "Proceedings Paper", "Conference paper", "CONF"),
    "book": _TypeNames("B", "Book", "Book", "BOOK"),
    "chapter": _TypeNames("B", "Book Chapter", "Book chapter", "CHAP"),
    "preprint": _TypeNames("J", "Preprint", "Preprint", "UNPB"),
    "thesis": _TypeNames("B", "Dissertation/Thesis", "Thesis", "THES"),
    "editorial": _TypeNames("J", "Editorial Material", "Editorial", "JOUR"),
    "letter": _TypeNames("J", "Letter", "Letter", "JOUR"),
    "erratum": _TypeNames("J", "Correction", "Erratum", "JOUR"),
    "retraction": _TypeNames("J", "Retraction", "Retraction", "JOUR"),
    "other": _TypeNames("J", "Other", "Other", "GEN"),
    "": _TypeNames("J", "", "", "JOUR"),
}
_SCOPUS_COLUMNS = (
    "Authors,Author full names,Author(s) ID,Title,Year,Source title,Volume,Issue,Art. No.,"
    "Page start,Page end,Page count,Cited by,DOI,Link,Affiliations,Authors with affiliations,"
    "Abstract,Author Keywords,Index Keywords,References,Correspondence Address,Publisher,ISSN,"
    "PubMed ID,Language of Original Document,Abbreviated Source Title,Document Type,Source,EID"
).split(",")


def _wos(work: Work, addresses: list[Address], references: list[str], names: PersonNames) -> str:
    listed, kind = work.listed, _TYPES[work.type]
    label = {author.person: names.name(author.person) for author in work.authors}
    persons = [author.person for author in listed]

    def line(address: Address) -> str:
        owners = "; ".join(label[person] for person in address.persons)
        # bibliometrix ends an address at any full stop.
        return f"[{owners}] " * bool(owners) + f"{address.text.replace('.', '')}."

    institutions = dict.fromkeys(a.institution.replace(";", ",") for a in addresses)
    fields: dict[str, str | list[str]] = {
        "PT": kind.wos_kind,
        "AU": [names.name(person, "Lund, BA") for person in persons],
        "AF": [label[person] for person in persons],
        "CA": [label[a.person] for a in work.authors if a.is_group and a not in listed],
        "TI": work.title,
        "SO": work.venue,
        "LA": work.language,
        "DT": "; ".join(filter(None, [kind.wos, "Retracted Publication" * work.retracted])),
        "DE": "; ".join(work.keywords),
        "ID": "; ".join(work.index_terms),
        "AB": work.abstract,
        # Addresses without authors come first. Other tools would join one to the address above it.
        "C1": [line(address) for address in sorted(addresses, key=lambda a: bool(a.persons))],
        "C3": "; ".join(filter(None, institutions)),
        "OI": "; ".join(f"{label[a.person]}/{a.orcid}" for a in listed if a.orcid),
        "CR": references,
        "NR": str(len(references)),
        "TC": work.citations,
        "PU": work.publisher,
        "SN": work.issn,
        "J9": plain_source(work.short_venue),
        "JI": work.short_venue,
        "PY": work.year,
        "VL": work.volume,
        "IS": work.issue,
        "BP": work.first_page,
        "EP": work.last_page,
        "DI": work.doi,
        "UT": work.key,
        "PM": work.pubmed,
    }
    values = {tag: "\n   ".join(v) if isinstance(v, list) else v for tag, v in fields.items()}
    return "".join(f"{tag} {value}\n" for tag, value in values.items() if value) + "ER\n\n"


def _scopus(work: Work, addresses: list[Address], references: list[str], names: PersonNames) -> str:
    label = {author.person: names.name(author.person) for author in work.authors}
    ids = {person: names.vendor_id(person, "scopus") for person in label}
    affiliated = {person: [name] for person, name in label.items()}
    for address in addresses:
        for person in address.persons:
            affiliated[person].append(address.text)
    cells = {
        "Authors": "; ".join(names.name(person, "Lund B.A.") for person in label),
        "Author full names": "; ".join(f"{label[person]} ({ids[person]})" for person in label),
        "Author(s) ID": "; ".join(ids.values()),
        "Title": work.title or "[No title available]",
        "Year": work.year,
        "Source title": work.venue,
        "Volume": work.volume,
        "Issue": work.issue,
        "Page start": work.page_range[0],
        "Page end": work.page_range[1],
        "Cited by": work.citations,
        "DOI": work.doi,
        "Link": work.doi and f"https://doi.org/{work.doi}",
        "Affiliations": "; ".join(address.text for address in addresses),
        "Authors with affiliations": "; ".join(map(", ".join, affiliated.values())),
        "Abstract": work.abstract,
        "Author Keywords": "; ".join(work.keywords),
        "Index Keywords": "; ".join(work.index_terms),
        "References": "; ".join(references),
        "Publisher": work.publisher,
        "ISSN": work.issn,
        "PubMed ID": work.pubmed,
        "Language of Original Document": work.language,
        "Abbreviated Source Title": work.short_venue,
        "Document Type": "Retracted" if work.retracted else _TYPES[work.type].scopus,
        "Source": "Scopus",  # bibliometrix chooses its rules by this
        "EID": work.key,
    }
    return ",".join(quoted(escape_cell(cells.get(name, ""))) for name in _SCOPUS_COLUMNS) + "\n"


def _ris(work: Work, addresses: list[Address], references: list[str], names: PersonNames) -> str:
    """Write RIS, with the citation count and the references in a note, as Scopus does."""

    def fields() -> Iterator[tuple[str, str]]:
        yield "TY", _TYPES[work.type].ris
        yield from (("AU", names.name(author.person)) for author in work.authors)
        yield from {"TI": work.title, "T2": work.venue, "J2": work.short_venue}.items()
        yield from {"PY": work.year, "VL": work.volume, "IS": work.issue}.items()
        yield from {"SP": work.first_page, "EP": work.last_page, "DO": work.doi}.items()
        yield from (("AD", address.text) for address in addresses)
        yield "AB", work.abstract
        yield from (("KW", keyword) for keyword in work.keywords or work.index_terms)
        yield from {"PB": work.publisher, "SN": work.issn, "LA": work.language}.items()
        yield "M3", "Retracted" if work.retracted else _TYPES[work.type].scopus
        notes = {"Cited By": work.citations, "References": "; ".join(references)}
        yield "N1", "; ".join(f"{name}: {note}" for name, note in notes.items() if note)
        yield "ID", work.key

    return "".join(f"{tag}  - {value}\n" for tag, value in fields() if value) + "ER  - \n\n"


class Format(NamedTuple):
    header: str
    entry: Callable[[Work, list[Address], list[str], PersonNames], str]
    footer: str = ""


# By a file's ending. Both vendors start their files with a byte-order mark.
FORMATS = {
    ".txt": Format("\ufeffFN Clarivate Analytics Web of Science\nVR 1.0\n", _wos, "EF\n"),
    ".csv": Format("\ufeff" + ",".join(map(quoted, _SCOPUS_COLUMNS)) + "\n", _scopus),
    ".ris": Format("", _ris),
}
