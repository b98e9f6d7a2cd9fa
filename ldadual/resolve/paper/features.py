"""The five features of a pair of mentions (section IV-A), and the classifier's verdict on them."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import Float32, Index, Int32, Int64, owners, take_rows
from ldadual.corpus import Corpus, WordLists
from ldadual.kernels.similarity import Coauthors, add_dots, sparse_dots
from ldadual.resolve.paper.distance import Spellings
from ldadual.topics.mixtures import Mixtures
from ldadual.topics.model import Topics

FEATURES = (
    "coauthor_similarity",
    "title_similarity",
    "topic_similarity",
    "venue_similarity",
    "coauthor_distance",
)

_PAIRS_AT_ONCE = 1 << 18
_MIXTURE_CELLS = 1 << 20  # mentions times topics in one call for mixtures


@dataclass(eq=False)
class _Vectors:
    """Tf-idf vectors of length 1. An empty vector at the end stands for a missing venue."""

    start: Int64
    word: Int32
    weight: Float32
    vocabulary: int

    @classmethod
    def of(cls, lists: WordLists, uses: Index, vocabulary: int) -> "_Vectors":
        """Build a vector for each list of words. `uses` counts the records that have each list."""
        start = np.append(lists.start, lists.start[-1])
        cells = (np.ones(len(lists.word)), lists.word.copy(), start)
        counts = csr_array(cells, (len(uses) + 1, vocabulary))
        counts.sum_duplicates()
        row = owners(counts.indptr)
        records = np.bincount(counts.indices, uses[row], vocabulary)
        # Adding 1 to the records gives a word that all of them have a weight above zero.
        weight = counts.data * np.log((uses.sum() + 1) / np.maximum(records[counts.indices], 1))
        weight /= np.sqrt(np.bincount(row, weight**2))[row]
        columns = counts.indptr.astype(np.int64), counts.indices.astype(np.int32)
        return cls(*columns, weight.astype(np.float32), vocabulary)

    def cosines(self, left: Int32, right: Int32, out: Float32) -> None:
        sparse_dots(self.start, self.word, self.weight, self.vocabulary, left, right, out)


class PairFeatures:
    """Computes the features of pairs among `mentions`, or by default among all mentions."""

    def __init__(self, corpus: Corpus, topics: Topics, mentions: Index | None = None) -> None:
        self.corpus = corpus
        authors = np.arange(corpus.mentions)
        if mentions is not None:
            authors = take_rows(corpus.mention_start, np.unique(corpus.record[mentions]))[1]
        used, place = np.unique(corpus.spelling[authors], return_inverse=True)
        self._spellings = Spellings.of(corpus, used)
        self._spelling = np.zeros(corpus.mentions, np.int32)
        self._spelling[authors] = place

        words, venues = len(corpus.vocabulary), len(corpus.venues)
        self._titles = _Vectors.of(corpus.title_words, np.ones(corpus.records, int), words)
        self._venue = np.where(corpus.venue < 0, venues, corpus.venue).astype(np.int32)
        uses = np.bincount(self._venue, minlength=venues)[:venues]
        self._venues = _Vectors.of(corpus.venue_words, uses, words)
        self._chains = [Mixtures(corpus, topics, chain) for chain in range(topics.chains)]

    def features(self, left: Index, right: Index) -> Float32:
        """Compute `FEATURES` for each pair. It is quickest if the pairs are grouped by `left`."""
        corpus = self.corpus
        rows = np.zeros((len(left), len(FEATURES)), np.float32)
        if not len(rows):
            return rows
        wanted = np.zeros(corpus.mentions, bool)
        wanted[left] = wanted[right] = True  # also checks the indices
        left, right = np.ascontiguousarray(left, np.int32), np.ascontiguousarray(right, np.int32)
        dice, title, topic, venue, distance = rows.T
        Coauthors(
            self._spellings.kernel(), corpus.mention_start, corpus.record, self._spelling
        ).compare(left, right, dice, distance)
        first, second = corpus.record[left], corpus.record[right]
        self._titles.cosines(first, second, title)
        self._venues.cosines(self._venue[first], self._venue[second], venue)
        place = np.cumsum(wanted, dtype=np.int32) - 1
        for chain in self._chains:
            add_dots(_scaled(chain, np.flatnonzero(wanted)), place[left], place[right], topic)
        topic /= len(self._chains)
        return rows

    def probabilities(self, classifier: Classifier, left: Index, right: Index) -> Float32:
        """Return each pair's chance of "merge". It is 0 for two mentions of one record."""
        chance = np.empty(len(left), np.float32)
        for first in range(0, len(left), _PAIRS_AT_ONCE):
            part = slice(first, first + _PAIRS_AT_ONCE)
            chance[part] = classifier.predict(self.features(left[part], right[part]))
        chance[self.corpus.record[left] == self.corpus.record[right]] = 0
        return chance


def pair_features(corpus: Corpus, topics: Topics, left: Index, right: Index) -> Float32:
    """Compute `FEATURES` for a few pairs, without preparing the whole corpus."""
    return PairFeatures(corpus, topics, np.concatenate([left, right])).features(left, right)


def _scaled(chain: Mixtures, mentions: Index) -> Float32:
    """Scale mixtures so that their dot product is T times formula 17, comparable for any T."""
    topics = len(chain.topic_probability)
    scale = np.sqrt(topics * chain.topic_probability)
    rows = np.empty((len(mentions), topics), np.float32)
    step = _MIXTURE_CELLS // topics
    for first in range(0, len(mentions), step):
        rows[first : first + step] = chain.of_mentions(mentions[first : first + step]) * scale
    rows[rows < 1e-12] = 0  # products of these would be subnormal, which is slow
    return rows
