"""The words of titles, alone and two in a row, and the words of abstracts."""

import numpy as np

from ldadual.columns.arrays import counts_of, look_up, offsets
from ldadual.columns.texts import hashes
from ldadual.corpus import WordLists
from ldadual.evidence.background import Background
from ldadual.evidence.kind import Kind, Mentions, Rows, Table, first_tokens

_ABSTRACT_WORDS = 32  # the rarest say the most, and the rest take time; chosen by hand


class TitleWord(Kind):
    NAME, SUBJECT, IMPORTANCE = "title_word", "title words", 0.6

    def table(self, background: Background) -> Table:
        corpus = background.corpus
        words = corpus.title_words.word
        return Table.of(corpus, counts_of(words, len(corpus.vocabulary)))

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(mentions.corpus.title_words, mentions.record)

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        return mentions.corpus.vocabulary[token]


class TitlePhrase(Kind):
    """Pairs of adjacent title words. Hashing their letters keeps the tokens stable."""

    NAME, SUBJECT, IMPORTANCE, LISTED = "title_phrase", "title words", 0.4, False

    def table(self, background: Background) -> Table:
        corpus = background.corpus
        buckets = 1 << (22 if corpus.records > 50_000 else 19)  # enough that few phrases share one
        titles, code = corpus.title_words, hashes(corpus.vocabulary).astype(np.uint32)
        follows = np.ones(len(titles.word) + 1, bool)
        follows[titles.start] = False
        phrase = look_up(code * np.uint32(0x9E3779B1), titles.word[:-1], 0)
        phrase += look_up(code, titles.word[1:], 0)
        phrase &= np.uint32(buckets - 1)
        start = offsets(np.maximum(np.diff(titles.start) - 1, 0))
        phrases = WordLists(start, phrase[follows[1:-1]].view(np.int32))
        return Table.of(corpus, counts_of(phrases.word, buckets), phrases)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(table.lists, mentions.record)


class AbstractWord(Kind):
    NAME, SUBJECT, IMPORTANCE, MEASURED = "abstract", "abstract words", 0.5, ("cosine", "lift")

    def table(self, background: Background) -> Table:
        return Table.of_rarest(background.corpus, background.corpus.abstract, _ABSTRACT_WORDS)

    def rows(self, table: Table, mentions: Mentions) -> Rows:
        return first_tokens(table.lists, mentions.record)

    def text(self, table: Table, mentions: Mentions, token: int) -> str:
        return mentions.corpus.abstract.values[token]
