"""Linking the mentions of long author lists that are largely the same, before any is scored.

Such lists are a consortium's. They are read oldest first, and each mention is matched with at most
one of the members met so far, so namesakes on one list pair off with those on the next. A match
rests on the spelling, the affiliation, the e-mail address and the neighbours on the list. Its
score is its chance against every exchange with a namesake: 1/20 among twenty who look alike.
"""

from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Float32,
    Int32,
    Int64,
    counts_of,
    look_up,
    offsets,
    owners,
    ranked,
)
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.corpus import Corpus
from ldadual.evidence.background import Background
from ldadual.kernels import lists
from ldadual.names.commonness import WORLD
from ldadual.resolve.resolution import FIRST_CORRECTION_SCOPE, Cause, Constraints, Links
from ldadual.resolve.rules import join, labels_of
from ldadual.runtime.progress import progress

LONG_LIST = 20  # authors or more; chosen by hand
# Lists must share over this part of their names, so a joint paper cannot be a list of two
# consortia.
_LEAST_SHARE = 0.5
_SUREST = 0.999  # the highest score, which is that of a sure link


class Clues(NamedTuple):
    """What the kernel matches by. Every column is by mention, with -1 for none."""

    name: Int32
    affiliation: Int32
    email: Int32
    person: Int32  # only where that is settled; a member never has two
    previous: Int32  # its person in the previous result, which only breaks ties


def long_lists(corpus: Corpus) -> Int32:
    """Find the records that have a long list of authors."""
    return np.flatnonzero(np.diff(corpus.mention_start) >= LONG_LIST).astype(np.int32)


def link_lists(
    background: Background,
    constraints: Constraints,
    made: Links,
    new: Bool | None = None,
    previous: Int32 | None = None,
) -> Links:
    """Link the mentions of each consortium's members, adding to the links already `made`.

    In an update, only the `new` mentions are linked, to each other or to the persons of the rest.
    """
    corpus, marks = background.corpus, constraints.marks
    records, consortium = _consortia(background, new)
    if not len(records):
        return Links.of()
    profile = labels_of(corpus.mentions, made)
    settled = look_up(counts_of(profile) > 1, profile)
    settled[marks.mention[marks.scope < FIRST_CORRECTION_SCOPE]] = True
    if new is not None:
        settled |= ~new
    clues = Clues(
        corpus.name,
        corpus.affiliation,
        np.ascontiguousarray(corpus.email.index),
        np.where(settled, profile, np.int32(-1)),
        np.full(corpus.mentions, -1, np.int32) if previous is None else previous,
    )
    member, chance = _members(background, records, consortium, clues)

    # A member's mentions are on different records and their names agree. So only those that are
    # in a profile already, or that a rule applies to, can break a rule.
    ruled = settled
    ruled[marks.mention] = True
    free = np.flatnonzero((member >= 0) & ~ruled).astype(np.int32)
    bound = np.flatnonzero((member >= 0) & ruled).astype(np.int32)
    leader = np.full(member.max() + 1, corpus.mentions, np.int32)
    np.minimum.at(leader, member[bound], bound)
    leader[member[free]] = corpus.mentions
    np.minimum.at(leader, member[free], free)

    # The mention that started a member has no chance of its own, and gets the mean of the others.
    matched = np.flatnonzero(~np.isnan(chance))
    total, count = (np.bincount(member[matched], of, len(leader)) for of in (chance[matched], None))
    mean = np.where(count > 0, total / count.clip(1), 1)

    def to_leaders(chosen: Int32, score: Float32) -> Links:
        score = np.where(np.isnan(score), mean[member[chosen]], score).clip(max=_SUREST)
        links = Links.of(leader[member[chosen]], chosen, Cause.LONG_LIST, score)
        return links.take(links.left != links.right)

    outright = to_leaders(free, chance[free])
    bound = bound[ranked(pack(member[bound], profile[bound]))[1]]
    proposed = to_leaders(bound, np.full(len(bound), np.nan, np.float32))
    proposed = proposed.take(profile[proposed.left] != profile[proposed.right])
    if not len(proposed):
        return outright
    made = Links.concatenate([made, outright])
    return Links.concatenate(
        [outright, join(corpus, constraints, made, proposed, background.related)]
    )


def _consortia(background: Background, new: Bool | None) -> tuple[Int32, Int32]:
    """List the records of consortia with a `new` mention, oldest first, and their consortia."""
    corpus, commonness = background.corpus, background.commonness
    records = long_lists(corpus)
    records = records[np.argsort(corpus.year[records], kind="stable")]
    rarity = np.log1p(WORLD / (np.exp(commonness.short_bearers) + 1) / 1000).astype(np.float32)
    consortium = lists.consortia(
        corpus.mention_start, records, corpus.name, commonness.short, rarity, _LEAST_SHARE
    )
    wanted = np.bincount(consortium, minlength=len(records)) > 1
    if new is not None:
        changed = counts_of(corpus.record[new], corpus.records)
        wanted &= np.bincount(consortium, changed[records], len(records)) > 0
    order = np.argsort(consortium, kind="stable")
    order = order[wanted[consortium[order]]]
    return records[order], consortium[order]


def _members(
    background: Background, records: Int32, consortium: Int32, clues: Clues
) -> tuple[Int32, Float32]:
    """Find each mention's member or -1, and the chance that the match is right, or NaN."""
    corpus, commonness = background.corpus, background.commonness
    first, end = corpus.mention_start[records], corpus.mention_start[records + 1]
    names = commonness.short, (commonness.bearers - np.log(WORLD)).astype(np.float32)
    listed, longest = int(np.sum(end - first)), int(np.max(end - first))
    roll = lists.Roll(background.related, names, clues, _affiliation_words(corpus), listed, longest)
    with progress("matching long lists", listed, "mentions") as bar:
        for row in np.column_stack([first, end, consortium, corpus.year[records]]).tolist():
            roll.read(*row)
            bar.update(row[1] - row[0])
    return roll.member, roll.chance


def _affiliation_words(corpus: Corpus) -> tuple[Int64, Int32, Float32]:
    """Return each affiliation's sorted words, with weights by rarity that have unit length."""
    words, count = corpus.affiliation_words, len(corpus.affiliations)
    owner, word = distinct_pairs(owners(words.start), words.word)
    weight = np.log((count + 1) / np.bincount(word)[word])
    weight /= np.sqrt(np.bincount(owner, weight**2))[owner]
    return offsets(np.bincount(owner, minlength=count)), word, weight.astype(np.float32)
