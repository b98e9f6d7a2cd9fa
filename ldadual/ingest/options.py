"""The formats and fields that options name. This imports nothing heavy, so `--help` may use it."""

# Each format, and the module of this package that reads it.
FORMATS = {
    "dblp-xml": "dblp_xml",
    "dblp-json": "dblp_json",
    "bibtex": "bibtex",
    "ris": "ris",
    "csl-json": "csl",
    "scopus": "scopus",
    "wos": "wos",
    "openalex": "openalex",
    "pubmed": "pubmed",
    "jsonl": "jsonl",
    "table": "table",
    "medline": "medline",
    "endnote": "endnote",
    "embase-rows": "embase",
    "openalex-text": "openalex_text",
    **dict.fromkeys(
        ("cochrane", "ovid", "ovid-labels", "proquest", "refworks", "noteexpress", "cnki"),
        "tagged_vendors",
    ),
}
FIELDS = (
    *("authors", "key", "title", "venue", "year", "doi", "pmid"),
    *("affiliations", "orcids", "author-ids", "emails"),
    *("keywords", "abstract", "references", "citations", "volume", "issue", "pages", "type"),
    "position",
)
