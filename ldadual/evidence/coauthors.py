"""Co-authors, by name, by initial and surname, and as the previous pass resolved them."""

from dataclasses import replace

import numpy as np

from ldadual.columns.arrays import Float32, Index, look_up
from ldadual.corpus import Corpus
from ldadual.evidence.background import Background
from ldadual.evidence.kind import Kind, Mentions, Rows, Table

PROFILE_WEIGHT = 6.0  # of a token of `CoauthorProfile`: about that of a rare name; chosen by hand


class CoauthorName(Kind):
    NAME, SUBJECT, IMPORTANCE = "coauthor_name", "co-authors", 0.6

    def table(self, background: Background) -> Table:
        corpus = background.corpus
        return _by_namesakes(corpus, background.name_mentions, background.commonness.bearers)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        start, _, weight = mentions.coauthors
        return Rows(start, mentions.coauthor_names, weight)

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        corpus, other = mentions.corpus, mentions.coauthors[1]
        return corpus.spellings[corpus.spelling[other[corpus.name[other] == token]].min()]


class CoauthorInitial(Kind):
    """Co-authors by first initial and surname, which also matches abbreviated names."""

    NAME, SUBJECT, IMPORTANCE, LISTED = "coauthor_initial", "co-authors", 0.3, False

    def table(self, background: Background) -> Table:
        corpus, commonness = background.corpus, background.commonness
        uses = np.bincount(commonness.short, background.name_mentions)
        return _by_namesakes(corpus, uses, commonness.short_bearers)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        start, _, weight = mentions.coauthors
        short = mentions.background.commonness.short
        return Rows(start, look_up(short, mentions.coauthor_names), weight)


class CoauthorProfile(Kind):
    """Co-authors by their profiles. Those change with each pass, so this kind's table is empty."""

    NAME, SUBJECT, IMPORTANCE, LISTED = "coauthor_profile", "co-authors", 0.3, False

    def table(self, background: Background) -> Table:
        return Table.of(background.corpus, np.zeros(0))

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        start, other, weight = mentions.coauthors
        return Rows(start, look_up(mentions.profile, other), weight)


def _by_namesakes(corpus: Corpus, uses: Index, bearers: Float32) -> Table:
    """Weigh a name by how few persons bear it, instead of by how few records have it."""
    weight = 0.5 + np.log1p(100 / (np.exp(bearers) + 0.1))
    return replace(Table.of(corpus, uses), weight=weight.astype(np.float32))
