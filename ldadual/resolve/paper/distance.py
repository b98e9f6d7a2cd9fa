"""The paper's name distance (section IV-A.1): 0.5 under four rules, else the edit distance."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Float32, Index, Int32, Int64, offsets
from ldadual.corpus import Corpus
from ldadual.kernels.similarity import Distances
from ldadual.names.parsing import Name, fold

LONGEST_SPELLING = 64  # letters; the edit distance uses one bit of a machine word for each


@dataclass(eq=False)
class Spellings:
    """Spellings as numbered letters and numbered parts, in the form that the kernel takes."""

    start: Int64
    letter: Int32
    parts: Int32

    @classmethod
    def of(cls, corpus: Corpus, spellings: Index) -> "Spellings":
        """Encode the given spellings of the corpus, numbering them anew from 0."""
        texts = list(corpus.spellings.take(spellings))
        numbers = {"": 0}
        parts = [
            numbers.setdefault(part, len(numbers))
            for text, form in zip(texts, corpus.forms.take(spellings), strict=True)
            for part in _parts(text, Name.from_form(form))
        ]
        cut = [text[:LONGEST_SPELLING] or " " for text in texts]
        code_points = np.frombuffer("".join(cut).encode("utf-32-le"), "<u4")
        return cls(
            offsets(np.fromiter(map(len, cut), np.int64, len(cut))),
            np.unique(code_points, return_inverse=True)[1].astype(np.int32),
            np.array(parts, np.int32).reshape(-1, 6),
        )

    def kernel(self) -> Distances:
        """Build a kernel. It holds scratch space, so each thread needs its own."""
        return Distances(self.start, self.letter, self.parts, int(self.letter.max(initial=0)) + 1)


def name_distance(corpus: Corpus, left: Index, right: Index) -> Float32:
    """Compute the distance between each pair of the corpus's spellings."""
    used, place = np.unique(np.stack([left, right]), return_inverse=True)
    first, second = place.reshape(2, -1).astype(np.int32)
    return Spellings.of(corpus, used).kernel().between(first, second)


def _parts(spelling: str, name: Name) -> tuple[str, ...]:
    """Split a name into the six parts that the paper's rules compare.

    They are the whole name, the last name, the first name and its initial, and the middle names and
    their initials. The parsed name tells which end is the last name, and the spelling tells which
    words a hyphen joins.
    """
    folded = fold(spelling)
    words = [name.words[0]]
    for before, word in zip(name.words, name.words[1:], strict=False):
        if f"{before}-{word}" in folded:
            words[-1] += word
        else:
            words.append(word)
    if name.group or len(words) == 1:
        return (name.key, f"alone {name.key}", "", "", "", "")
    first, *middle, last = words
    initials = " ".join(word[:1] for word in middle)
    return (name.key, f"{last},{name.suffix}", first, first[:1], " ".join(middle), initials)
