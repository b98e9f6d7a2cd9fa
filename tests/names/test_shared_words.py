"""What two names with different surnames have in common. The names are invented."""

import pytest

from ldadual.names.shared_words import FIRST, LAST, Fit, SharedWords
from ldadual.names.words import NameWords


@pytest.mark.parametrize(
    ("one", "other", "fit"),
    [
        ("ilsabet quorbin", "ilsabet marvendt", (1, 0, FIRST, FIRST, 1, 1, 0, 0, 0)),
        ("sountharvel sehan", "s sountharvel", (1, 1, FIRST, LAST, 0, 0, 0, 0, 0)),
        ("harmindel tolvane", "harmindel harmindel", (1, 0, FIRST, FIRST, 0, 1, 0, 0, 1)),
        ("udhayakiran shanvel", "s udhaya kiran", (1, 1, FIRST, LAST, 0, 0, 0, 0, 0)),
        ("a ferrowin", "b dunmarrow", (0, 0, -1, -1, 1, 1, 1, 1, 0)),
    ],
)
def test_words_pair_off_in_any_order(one, other, fit):
    assert Fit.of(one.split(), other.split()) == fit == Fit.of(other.split(), one.split())


def test_a_name_lists_only_the_whole_words_that_another_has(corpus_of):
    names = ["Udhayakiran Shanvel", "S. Udhaya Kiran", "S. van Ostrev", "Bram van Kelmora"]
    corpus = corpus_of([[name] for name in names])
    words = NameWords.of(corpus)
    shared = SharedWords.of(words)
    found = [
        list(words.vocabulary.take(shared.word[shared.start[name] : shared.start[name + 1]]))
        for name in corpus.name
    ]
    assert found == [["udhayakiran"], ["udhayakiran"], [], []]
