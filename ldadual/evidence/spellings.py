"""A mention's own name as it is spelled. Authors keep to their hyphens, accents and initials."""

import numpy as np

from ldadual.evidence.background import Background
from ldadual.evidence.kind import Kind, Mentions, Rows, Table


class Spelling(Kind):
    NAME, SUBJECT, MEASURED, LISTED = "spelling", "how the names differ", ("cosine",), False

    def table(self, background: Background) -> Table:
        return Table.of(background.corpus, np.ones(len(background.corpus.spellings)))

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        spelling = mentions.corpus.spelling[mentions.mention]
        return Rows(np.arange(len(spelling) + 1), spelling)
