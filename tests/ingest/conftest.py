"""Read invented text, and show a corpus as plain values."""

from types import SimpleNamespace

import pytest

from ldadual.errors import UserError
from ldadual.ingest.stage import ingest


def plain(corpus):
    """Each record, by key. Columns by mention are lists."""

    def text(table, index):
        return table[index] if index >= 0 else ""

    corpus.check()
    by_mention = {
        "authors": (corpus.spellings, corpus.spelling),
        "names": (corpus.names, corpus.name),
        "affiliations": (corpus.affiliations, corpus.affiliation),
        "dblp": (corpus.ids.values, corpus.ids.dblp),
        "orcids": (corpus.ids.values, corpus.ids.orcid),
        "vendor": (corpus.ids.values, corpus.ids.vendor),
    }
    return {
        key: SimpleNamespace(
            title=corpus.titles[row],
            venue=text(corpus.venues, corpus.venue[row]),
            year=int(corpus.year[row]),
            doi=corpus.dois[row],
            pubmed=int(corpus.origins.pubmed[row]),
            **{
                field: [text(table, i) for i in column[slice(*corpus.mention_start[row : row + 2])]]
                for field, (table, column) in by_mention.items()
            },
        )
        for row, key in enumerate(corpus.keys)
    }


@pytest.fixture(scope="session")
def records_of():
    return plain


@pytest.fixture
def save(tmp_path):
    """`save(text_or_bytes)` is the path of a file that holds it. No name hints at the format."""

    def write(content, name="input"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """`read(text, **options)` is its records, by key."""
    return lambda content, **options: plain(ingest(save(content), **options))


@pytest.fixture
def only(read):
    """`only(text)` is its one record."""

    def read_one(content, **options):
        (record,) = read(content, **options).values()
        return record

    return read_one


@pytest.fixture
def refusal(read):
    """`refusal(text)` is the message that it is refused with, less the file's name."""

    def message(content, **options):
        with pytest.raises(UserError) as caught:
            read(content, **options)
        name, _, cause = str(caught.value).partition(": ")
        assert name.endswith("input") and "\n" not in cause
        return cause

    return message
