"""What describes an institution: its years, spellings, persons, partners and addresses."""

import numpy as np

from ldadual.columns.arrays import Index, owners
from ldadual.columns.dictionary import Labels
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.table import Columns
from ldadual.query.places import InstitutionRanking
from ldadual.query.sql import select
from ldadual.query.tallies import Counts, leading, shared_works


def institution_traits(
    ranking: InstitutionRanking, members: Index, most: int
) -> dict[str, list[Counts]]:
    """List each member's years, spellings, and `most` frequent persons and partners, by kind.

    Each item comes with the number of the member's works that have it.
    """
    everyone = ranking.credits.where(ranking.credits.counted)
    own = ranking.credits.of_members(members)
    own = own.where(ranking.works.is_work[own.record])
    addresses = {name: column[own.source] for name, column in ranking.addresses.items()}
    tables = {"credits": {**own.table, **addresses}, "links": _links(ranking)}

    def works_by(column: str, limit: int | None) -> list[Counts]:
        query = f"""SELECT member, {column}, count(DISTINCT work)
                    FROM credits JOIN links USING (affiliation, institution) GROUP BY ALL"""
        member, item, works = select(query, **tables).values()
        return leading(member, item, len(members), limit, works)

    member, partner, shared = shared_works(
        *distinct_pairs(own.member, own.work), everyone.work, everyone.member
    )
    partner = np.where(partner == members[member], -1, partner)
    return {
        "years": works_by("year", None),
        "spellings": works_by("spelling", None),
        "persons": works_by("person", most),
        "partners": leading(member, partner, len(members), most, shared),
    }


def addresses_of(ranking: InstitutionRanking, institution: int) -> Columns:
    """List the affiliations that name the institution, those on most works first.

    The column `main` says whether the affiliation names it before any other institution.
    """
    is_work = ranking.works.is_work[ranking.addresses["record"]]
    rows = select(
        """SELECT affiliation, min(spelling) AS spelling, bool_or(main) AS main,
                  count(DISTINCT work) FILTER (is_work) AS works
           FROM addresses JOIN links USING (affiliation, institution)
           WHERE institution = $institution
           GROUP BY affiliation ORDER BY works DESC, affiliation""",
        addresses=ranking.addresses | {"is_work": is_work},
        links=_links(ranking),
        institution=institution,
    )
    found = ranking.result.institutions
    return {
        **rows,
        "affiliation": Labels(found.affiliations, rows["affiliation"]),
        "spelling": Labels(found.spellings.values, rows["spelling"]),
    }


def _links(ranking: InstitutionRanking) -> Columns:
    links = ranking.result.institutions.links
    affiliation = owners(links.start)
    return {
        "affiliation": affiliation,
        "institution": links.institution,
        "spelling": links.spelling,
        "main": links.start[affiliation] == np.arange(len(affiliation)),
    }
