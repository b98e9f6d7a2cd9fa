"""References: those that two profiles share, and one profile's citations of the other."""

import numpy as np

from ldadual.columns.arrays import Int32, group_by, owners
from ldadual.columns.packed import distinct_pairs
from ldadual.corpus import Corpus, WordLists
from ldadual.evidence.background import Background
from ldadual.evidence.kind import Kind, Mentions, Rows, Table, first_tokens


class Reference(Kind):
    NAME, SUBJECT, IMPORTANCE, MEASURED = "reference", "references", 0.5, ("cosine", "shared")

    def table(self, background: Background) -> Table:
        return Table.of_rarest(background.corpus, background.corpus.references)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(table.lists, mentions.record)

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        corpus = mentions.corpus
        cited = corpus.cited[token]
        return corpus.keys[cited] if cited >= 0 else "works outside the bibliography"


class Citation(Kind):
    """Citations within the corpus. Each is a token that the citing and the cited record hold."""

    NAME, SUBJECT, IMPORTANCE = "citation", "citations of each other", 0.4
    MEASURED = ("cosine", "shared")

    def table(self, background: Background) -> Table:
        corpus = background.corpus
        citing, cited = _citations(corpus)
        if not len(cited):
            return Table.of(corpus, np.zeros(0))
        start, ends = group_by(np.append(citing, cited), corpus.records)
        lists = WordLists(start, ends % np.int32(len(cited)))
        # Everybody cites a famous paper, so citing it says less.
        return Table.of(corpus, np.bincount(cited)[cited], lists)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(table.lists, mentions.record)

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        ends = np.searchsorted(
            table.lists.start, np.flatnonzero(table.lists.word == token), "right"
        )
        return " and ".join(mentions.corpus.keys.take(ends - 1))


def _citations(corpus: Corpus) -> tuple[Int32, Int32]:
    """List the citations within the corpus, as the citing records and the cited ones."""
    citing, cited = owners(corpus.references.start), corpus.cited[corpus.references.item]
    inside = (cited >= 0) & (cited != citing)
    return distinct_pairs(citing[inside], cited[inside])
