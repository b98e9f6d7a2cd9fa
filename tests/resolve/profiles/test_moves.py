"""One name in two countries. Every name and record is invented."""

import numpy as np
import pytest

import ldadual

PLACES = ("Univ Tarnwick, Dept Marine Geol, Chile", "Univ Ostmarka, Inst Coastal Res, Norway")
PAPERS = 5  # in each place
# Each name's first year in each place.
MOVER, NAMESAKES = "Ilsabet Quorbin", "Daravon Pellwick"
FIRST_YEARS = {MOVER: (1997, 2002), NAMESAKES: (2002, 2002)}


def papers(name, subject):
    """Both places have the same subject and venue, and co-authors of their own."""
    for place, (affiliation, first) in enumerate(zip(PLACES, FIRST_YEARS[name], strict=True)):
        team = [f"{given} {subject.title()}{'ov' if place else 'ez'}" for given in ("Bram", "Una")]
        team = [member.replace(" ", "ia " if place else " ") for member in team]
        for paper in range(PAPERS):
            yield {
                "key": f"{name}/{place}/{paper}",
                "title": f"Drift of {subject} in tidal reefs, {chr(97 + paper + 5 * place) * 3}",
                "venue": f"{subject.title()} Letters",
                "year": first + paper,
                "authors": [{"name": each, "affiliation": affiliation} for each in (name, *team)],
            }


def resolved(corpus):
    topics = ldadual.sample(corpus)
    return ldadual.resolve_variants(corpus, topics, ldadual.resolve_sharing(corpus, topics)).label


@pytest.fixture(scope="module")
def persons_in(corpus_of, sample_records):
    """`persons_in(name, place)` is the set of persons that the name's papers there were given."""
    corpus = corpus_of([*papers(MOVER, "silt"), *papers(NAMESAKES, "gravel"), *sample_records[::3]])
    label = resolved(corpus)

    def found(name, place):
        mentions = [corpus.find_mention(f"{name}/{place}/{paper}#1") for paper in range(PAPERS)]
        return set(label[np.array(mentions)].tolist())

    return found


def test_a_person_who_moves_abroad_stays_one_person(persons_in):
    assert len(persons_in(MOVER, 0) | persons_in(MOVER, 1)) == 1


def test_two_at_once_in_different_countries_are_two(persons_in):
    here, there = persons_in(NAMESAKES, 0), persons_in(NAMESAKES, 1)
    assert len(here) == len(there) == 1 and here != there


def test_they_are_two_even_if_single_papers_across_the_border_look_most_alike(
    corpus_of, sample_records
):
    """Each paper has the title of one abroad, and shares no co-author with those at home."""
    twins = [
        paper | {"title": f"Drift of {'gravel silt reefs tides dunes'.split()[n % PAPERS]} bars"}
        for n, paper in enumerate(papers(NAMESAKES, "gravel"))
    ]
    twins = [
        paper | {"authors": paper["authors"][:1], "doi": f"10.1/{n}", "pages": f"{n}1-{n}9"}
        for n, paper in enumerate(twins)
    ]
    corpus = corpus_of([*twins, *sample_records[::3]])
    label = resolved(corpus)[[corpus.find_mention(f"{paper['key']}#1") for paper in twins]]
    assert set(label[:PAPERS]).isdisjoint(label[PAPERS:])
