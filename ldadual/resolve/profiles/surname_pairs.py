"""Finding the pairs of persons that may be one person under two surnames.

Two persons are proposed if their names share a word and they share a co-author, or if they give
one e-mail address. They must never stand on one record.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import (
    Bool,
    Float32,
    Index,
    Int32,
    Int64,
    chunks,
    counts_of,
    gather,
    group_by,
    look_up,
    occurring,
    owners,
    ranked,
    take_rows,
)
from ldadual.columns.packed import pack
from ldadual.corpus import Corpus
from ldadual.evidence.tables import Evidence
from ldadual.kernels.coauthors import pairs_by_key
from ldadual.runtime.workers import Workers

_COMMONEST_WORD = 0.01  # the share of names that hold it
_MOST_HOLDERS = 6  # of one word around one co-author, or of one e-mail address
# A pair is proposed if no more than so many like it are expected by chance around the smaller side.
_MOST_BY_CHANCE = 0.5


class Proposals(NamedTuple):
    """Pairs of persons, each side named by a mention that has the shared word or address."""

    left: Int32
    right: Int32
    word: Int32  # the rarest that they share, in `SharedWords`; -1 if only an address links them
    by_chance: Float32  # how many of the co-authors' other co-authors are expected to hold the word

    def take(self, rows: Index | Bool) -> "Proposals":
        return Proposals(*(column[rows] for column in self))  # type: ignore[arg-type]


def propose(
    evidence: Evidence, person: Int32, asking: Bool, seen: Bool, workers: Workers | None = None
) -> Proposals:
    """Propose the pairs that hold an `asking` person, looking only at the `seen` mentions."""
    corpus, words = evidence.corpus, evidence.shared_words
    share = np.maximum(words.share_anywhere, words.share_here)
    size = counts_of(person)
    theirs = np.flatnonzero(look_up(asking, person)).astype(np.int32)
    names = np.flatnonzero(occurring(look_up(corpus.name, theirs), len(corpus.names)))
    asked = gather(words.word, words.start, names)[0]
    # Only the records of their co-authors can show that someone shares one with them.
    met = look_up(evidence.met_by(theirs, person, len(size)), person)
    near = look_up(occurring(corpus.record[met], corpus.records), corpus.record)
    wanted = (counts_of(asked, len(share)) > 0) & (share <= _COMMONEST_WORD)
    name, word = owners(words.start)[wanted[words.word]], words.word[wanted[words.word]]
    word_start, by_word = group_by(word, len(share))
    has_word = counts_of(name, len(corpus.names)) > 0
    shown = np.flatnonzero(seen & near & look_up(has_word, corpus.name)).astype(np.int32)
    name_start, by_name = group_by(look_up(corpus.name, shown), len(corpus.names))
    mentions_of_word = np.bincount(word, np.diff(name_start)[name], len(share)).astype(np.int64)

    def by_coauthors(_: None, chunk: Int64) -> Proposals:
        held = by_word[word_start[chunk[0]] : word_start[chunk[-1] + 1]] if len(chunk) else chunk
        start, rows = take_rows(name_start, name[held])
        mentions = look_up(shown, by_name.take(rows))
        return _by_coauthors(evidence, person, size, mentions, word[held][owners(start)], share)

    threads = (workers or Workers(1)).here
    parts = [_by_email(evidence, person, seen)]
    parts += threads.map(by_coauthors, None, chunks(4 * mentions_of_word))

    found = Proposals(*map(np.concatenate, zip(*parts, strict=True)))
    found = found.take(asking[person[found.left]] | asking[person[found.right]])
    found = found.take(np.argsort(found.by_chance, kind="stable"))
    found = found.take(ranked(pack(person[found.left], person[found.right]))[1])
    return found.take(~_on_one_record(corpus, person, found))


def _by_coauthors(
    evidence: Evidence, person: Int32, size: Int64, mentions: Int32, word: Int32, share: Float32
) -> Proposals:
    """The pairs among `mentions`, each with a `word`, that have the same word and a co-author."""
    start, other, _ = evidence.coauthors(mentions)
    coauthor = look_up(person, other)
    coauthor[look_up(size, coauthor) == 1] = -1
    holders = word, person[mentions], len(size), _MOST_HOLDERS
    found = pairs_by_key(start, coauthor, *holders)
    found = found[:, _may_differ_in_surname(evidence, mentions[found[0]], mentions[found[1]])]
    one, two, coauthor = found[:, np.argsort(share[word[found[0]]], kind="stable")]
    left, right, shared = mentions[one], mentions[two], word[one]
    _, first, pair = ranked(pack(person[left], person[right]))
    nearness = np.bincount(pair, 1 / size[coauthor], len(first))
    by_chance = (share[shared[first]] / nearness).astype(np.float32)
    pairs = Proposals(left[first], right[first], shared[first], by_chance)
    return pairs.take(by_chance <= _MOST_BY_CHANCE)


def _by_email(evidence: Evidence, person: Int32, seen: Bool) -> Proposals:
    corpus = evidence.corpus
    mentions = np.flatnonzero(seen & (corpus.email.index >= 0)).astype(np.int32)
    start, email = np.arange(len(mentions) + 1), corpus.email.index[mentions]
    holders = np.zeros_like(mentions), person[mentions], len(corpus.email.values), _MOST_HOLDERS
    left, right = mentions[pairs_by_key(start, email, *holders)[:2]]
    found = Proposals(left, right, np.full_like(left, -1), np.ones(len(left), np.float32))
    return found.take(_may_differ_in_surname(evidence, left, right))


def _may_differ_in_surname(evidence: Evidence, left: Int32, right: Int32) -> Bool:
    """Two names with one surname are relatives', unless one has it as its given name too."""
    given, surname = evidence.commonness.given, evidence.commonness.surname
    a, b = evidence.corpus.name[left], evidence.corpus.name[right]
    return (surname[a] != surname[b]) | ((given[a] == surname[a]) != (given[b] == surname[b]))


def _on_one_record(corpus: Corpus, person: Int32, pairs: Proposals) -> Bool:
    left, right = person[pairs.left], person[pairs.right]
    involved = counts_of(np.append(left, right), int(person.max(initial=-1)) + 1) > 0
    mentions = np.flatnonzero(look_up(involved, person))
    cells = np.ones(len(mentions), bool), (person[mentions], corpus.record[mentions])
    wrote = sparse.csr_array(cells, (len(involved), corpus.records))
    size = np.diff(wrote.indptr)
    together = [
        np.diff(wrote[left[rows]].multiply(wrote[right[rows]]).indptr) > 0
        for rows in chunks(size[left] + size[right])
    ]
    return np.concatenate(together)
