import pytest

from ldadual.institutions import with_institutions


@pytest.fixture(scope="session")
def corpus_with(corpus_of):
    """A corpus with one record for each of these affiliations, and its institutions."""

    def make(affiliations, **options):
        authors = ({"name": "Ann Oste", "affiliation": text} for text in affiliations)
        return with_institutions(corpus_of([[author] for author in authors]), **options)

    return make


@pytest.fixture(scope="session")
def named_in():
    """For each record of a corpus, the name and country code in each of its rows."""

    def named(corpus, found=None):
        found = found or corpus.institutions
        names, codes = [*found.names, ""], [*found.country_codes, ""]
        rows, listed = found.rows(corpus), [[] for _ in range(corpus.records)]
        for record, name, code in zip(rows.record, rows.institution, rows.country, strict=True):
            listed[record].append((names[name], codes[code]))
        return listed

    return named


@pytest.fixture(scope="session")
def resolved(corpus_with, named_in):
    """`resolved(text, ...)` gives each affiliation's main institution and its country code."""
    return lambda *texts, **options: [rows[0] for rows in named_in(corpus_with(texts, **options))]
