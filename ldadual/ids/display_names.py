"""Choose the spelling by which each person is shown."""

import numpy as np

from ldadual.columns.arrays import Index, Int64, owners
from ldadual.columns.strings import Strings
from ldadual.ids.overlaps import best_of, count_pairs

# A spelling is in common use if the person's commonest one occurs at most this many times as often.
# Chosen by hand: a full name on one paper in nine is trusted, but not a stray one among dozens.
_COMMON_WITHIN = 8


def display_names(spellings: Strings, forms: Strings, spelling: Index, label: Index) -> Strings:
    """Choose each person's fullest spelling in common use; if several tie, the most used."""
    person, used, count = count_pairs(label, spelling)
    return spellings.take(used[fullest_in_common_use(person, count, used, spellings, forms)])


def fullest_in_common_use(
    person: Index, count: Index, used: Index, spellings: Strings, forms: Strings
) -> Int64:
    """Choose each person's best row, or -1. A row says how often a person used a spelling."""
    persons = person.max(initial=-1) + 1
    most = np.zeros(persons, np.int64)
    np.maximum.at(most, person, count)
    common = count * _COMMON_WITHIN >= most[person]
    rivalled = common & (np.bincount(person[common], minlength=persons)[person] > 1)
    fullness = np.zeros(len(used), np.int64)
    fullness[rivalled] = _fullness(forms.take(used[rivalled]))
    length = spellings.start[used + 1] - spellings.start[used]
    return best_of(person, persons, common, fullness, count, length)


def _fullness(forms: Strings) -> Int64:
    """Score each name: a full first name counts most, then other full names, then initials."""
    space = np.flatnonzero(forms.data == ord(" "))  # each ends a given name
    form = owners(forms.start)[space]
    first = np.diff(form, prepend=-1) > 0
    begins = np.where(first, forms.start[form], np.roll(space, 1) + 1)
    letters = np.append(0, np.cumsum(forms.data & 0xC0 != 0x80))  # bytes that start a character
    in_full = letters[space] - letters[begins] > 1
    merit = 1 + in_full * np.where(first, 1 << 20, 1 << 10)
    return np.bincount(form, merit, len(forms)).astype(np.int64)
