"""Types of record, retractions and lists of authors that were cut. All records are invented."""

import json

import pytest

from ldadual.ingest.classification import type_named
from ldadual.ingest.stage import ingest


@pytest.mark.parametrize(
    "words, kind",
    [
        ("Article; Proceedings Paper", "article"),
        ("Article; Book Chapter", "chapter"),
        ("Article; Early Access", "article"),
        ("JOUR;Conference Paper", "conference"),
        ("Journal Article;Research Support, Non-U.S. Gov't", "article"),
        ("Journal Article;Review", "review"),
        ("Comment;Letter", "letter"),
        ("Journal Article;Published Erratum", "erratum"),
        ("Retraction of Publication", "retraction"),
        ("Book Review", "other"),
        ("Contribution to journal › Review article › peer-review", "review"),
        ("posted-content", "preprint"),
        ("Poem", "other"),
        ("GEN", ""),
        ("", ""),
    ],
)
def test_a_vendors_words_give_our_type(words, kind):
    assert type_named(words) == (kind, False)


TITLES = [
    ("Erratum: Tides rise", "article", "erratum", 0),
    ("Erratum to Tides rise", "", "erratum", 0),
    ("Corrigendum", "", "erratum", 0),
    ("Author Correction: Tides rise", "article", "erratum", 0),
    ("Correction to: Tides rise", "article", "erratum", 0),
    ('Corrections to "Tides rise".', "article", "erratum", 0),
    ("Correction for Lund et al., Tides rise", "article", "erratum", 0),
    ("Tides rise (vol 4, pg 11, 2018)", "", "erratum", 0),
    ("Retraction Note: Tides rise", "Erratum", "retraction", 0),
    ("Retraction notice to Tides rise", "", "retraction", 0),
    ("RETRACTION: Tides (Retraction of Vol 4, Pg 11, 2018)", "Correction", "retraction", 0),
    ("Tides rise", "Retraction; Retracted Publication", "retraction", 0),
    ("Tides rise", "Review; Retracted Publication", "review", 1),
    ("Tides rise", "Retracted", "article", 1),
    ("RETRACTED ARTICLE: Tides rise", "article", "article", 1),
    ("Tides rise (Retracted article. See vol. 5, pg. 9, 2019)", "article", "article", 1),
    ("Notice of Retraction: Tides rise", "Conference Paper", "conference", 1),
    ("Correction of tide tables", "article", "article", 0),
    ("Corrections to the tide tables of 1900", "article", "article", 0),
    ("Corrections: Prisons by the sea", "book", "book", 0),
    ("Errata in marine journals", "article", "article", 0),
    ("Retraction of the foot in clams", "", "", 0),
    ("Retraction: the habit of clams", "", "", 0),
    ("Retracted papers on tides", "review", "review", 0),
]


def test_titles_show_notices_and_retracted_papers():
    corpus = ingest(
        {"key": f"{row:02}", "title": title, "type": stated, "authors": []}
        for row, (title, stated, _, _) in enumerate(TITLES)
    )
    found = [(corpus.type.text(row), corpus.retracted[row]) for row in range(corpus.records)]
    assert [(*case[:2], *got) for case, got in zip(TITLES, found, strict=True)] == TITLES


@pytest.mark.parametrize("others, truncated", [([], 1), (["Al Oste", "Cy Vale"], 0)])
def test_copies_are_cut_if_the_longest_list_is(save, others, truncated):
    paper = {"title": "Tides rise", "doi": "10.1/a"}
    cut = paper | {"key": "a", "authors": ["Bo Lund", "Al Oste"], "truncated": True}
    other = paper | {"key": "b", "authors": ["Bo Lund", *others], "retracted": True, "issue": 2}
    corpus = ingest(save(f"{json.dumps(cut)}\n{json.dumps(other)}\n"))
    assert (corpus.truncated.tolist(), corpus.retracted.tolist()) == ([truncated], [1])
    assert corpus.issue.text(0) == "2"
