import json
import zipfile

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


def organisation(number, name, city, country, where=(None, None), *, acronym=None, parent=None):
    """An invented record in ROR's schema 2."""
    place = {"name": city, "country_code": country, "lat": where[0], "lng": where[1]}
    names = [{"value": name, "types": ["ror_display", "label"]}]
    return {
        "id": f"https://ror.org/{number}",
        "status": "active",
        "types": ["company" if name.endswith(")") else "education"],
        "names": names + [{"value": acronym, "types": ["acronym"]}] * bool(acronym),
        "locations": [{"geonames_details": place}],
        "relationships": [{"type": "parent", "id": f"https://ror.org/{parent}"}] * bool(parent),
    }


@pytest.fixture(scope="session")
def organisations():
    bergen = "Bergen", "NO", (60.39, 5.32)
    return [
        organisation("0reef", "Reef University", *bergen),
        organisation("0lund", "Reef University", "Lund", "SE", (55.7, 13.19)),
        organisation("0agri", "Reef Agricultural University", *bergen),
        organisation("0kior", "Kelmar Institute of Ocean Research", *bergen, acronym="KIOR"),
        organisation("0part", "Dornach Institute", *bergen, parent="0reef"),
        organisation("0acme", "Acmora (Ireland)", "Cork", "IE"),
        organisation("0gone", "Tide University", *bergen) | {"status": "withdrawn"},
    ]


@pytest.fixture(scope="session")
def dump(organisations, tmp_path_factory):
    """As ROR publishes it: an archive with a CSV file and a JSON file."""
    path = tmp_path_factory.mktemp("ror") / "ror-data.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("v2.0-ror-data.csv", "id,name\n")
        archive.writestr("v2.0-ror-data.json", json.dumps(organisations, indent=2))
    return path
