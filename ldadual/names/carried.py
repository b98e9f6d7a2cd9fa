"""Carry what is known of an earlier corpus's names over, and work out only the new ones.

`old_name` gives each name's number in the earlier corpus, or -1 if it is new or its form has
changed. The results are those that starting afresh would give.
"""

from typing import Any

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, gather, look_up, offsets, owners
from ldadual.columns.dictionary import union, used_rows
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.texts import join, join_offsets
from ldadual.names.index import Focus, Related, find_related
from ldadual.names.relations import outlines
from ldadual.names.romanisation import Romanisations
from ldadual.names.words import NameWords, common_ends
from ldadual.runtime.workers import Workers


def carried_words(forms: Strings, old: NameWords, old_name: Int32) -> NameWords:
    """Do as `NameWords.of_forms` does."""
    added = np.flatnonzero(old_name < 0)
    new = NameWords.of_forms(forms.take(added))
    name = old_name.copy()  # its row among the old names followed by the new
    name[added] = len(old) + np.arange(len(added))
    vocabulary, moves = union([old.vocabulary, new.vocabulary])
    listed = np.append(look_up(moves[0], old.word), look_up(moves[1], new.word))
    both_start = join_offsets(old.start, new.start)
    listed, start = gather(listed, both_start, name)
    used, moved = used_rows(len(vocabulary), listed)
    word = np.empty(len(vocabulary), np.int32)  # its row among the old words followed by the new
    word[np.concatenate(moves)] = np.arange(sum(map(len, moves)))
    word, vocabulary, listed = word[used], vocabulary.take(used), look_up(moved, listed)
    return NameWords(
        start,
        _taken(name, old.suffix, new.suffix),
        _taken(name, old.script, new.script),
        listed,
        gather(np.append(old.compound, new.compound), both_start, name)[0],
        vocabulary,
        _taken(word, old.flags, new.flags),
        _taken(word, old.sound, new.sound),
        _taken(word, old.families, new.families),
        common_ends(vocabulary, start, listed),
        Romanisations(
            *map(_taken, (word, word, word, word, name), old.romanisations, new.romanisations)
        ),
    )


def _taken(rows: Index, *columns: Any) -> Any:
    if isinstance(columns[0], Strings):
        return join(*columns).take(rows)
    return np.concatenate(columns).take(rows, axis=0)


def carried_related(words: NameWords, old: Related, old_name: Int32, workers: Workers) -> Related:
    """Do as `find_related` does."""
    new = Focus(old_name < 0, np.zeros(0, np.int64))
    found = find_related(words, new, workers) if new.wanted.any() else Related.none(len(words))
    present = np.full(len(old.start), -1, np.int32)  # the extra entry absorbs the index -1
    present[old_name] = np.arange(len(old_name))
    row, name = look_up(present, owners(old.start)), look_up(present, old.name)
    kept = (row >= 0) & (name >= 0)
    # The names that stay keep their order, so the new pairs only have to be put in their places.
    row, name, found_row = row[kept], name[kept], owners(found.start)
    at = np.searchsorted(pack(row, name), pack(found_row, found.name))
    return Related(
        offsets(counts_of(row, len(words))) + found.start,
        np.insert(name, at, found.name),
        np.insert(old.code[kept], at, found.code),
        outlines(words),
    )
