"""E-mail addresses, which a corpus holds only as hashes.

The hash is `texts.hashes`, on which stored ids rest. It hides an address from whoever reads the
file, though not from someone who guesses the address and tests the guess.
"""

import re
from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from ldadual.columns.arrays import Int32, UInt8, UInt64, look_up
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes
from ldadual.names.parsing import Name, fold

_LETTERS = re.compile("[a-z]+")
_OFFICES = frozenset(
    "admin administration author authors contact correspondence dean department dept editor "
    "editorial editors enquiries info journal journals lab mail office permissions postmaster "
    "publications reprints research secretariat secretary sekretariat support webmaster".split()
)


class Owner(IntEnum):
    """Whose an address seems to be, by the part before its `@`."""

    UNKNOWN = 0
    OFFICE = 1  # a mailbox that several people may use
    AUTHOR = 2  # it spells the name of the mention that has it


def hashed(addresses: Iterable[str] | Strings) -> Strings:
    """Addresses in lower case, as a corpus stores them."""
    texts = addresses if isinstance(addresses, Strings) else Strings.of(addresses)
    digits = hashes(texts).astype(">u8").tobytes().hex().encode()
    return Strings(np.frombuffer(digits, np.uint8), 16 * np.arange(len(texts) + 1, dtype=np.int64))


def stored_hashes(column: Labels) -> UInt64:
    """By row, what `Labels.hashes` gives for the addresses themselves."""
    numbers = np.frombuffer(bytes.fromhex(column.values.data.tobytes().decode()), ">u8")
    return look_up(numbers.astype(np.uint64), column.index, 0)


def owners_of(addresses: Labels, forms: Strings, spelling: Int32) -> UInt8:
    """The `Owner` of each mention's address, which is not yet hashed."""
    owner, mentions = np.zeros(len(spelling), np.uint8), np.flatnonzero(addresses.index >= 0)
    words = list(map(local_words, addresses.values))
    names = map(Name.from_form, forms.take(spelling[mentions]))
    owner[mentions] = [
        Owner.AUTHOR if fit(name, own) else Owner.OFFICE * (not _OFFICES.isdisjoint(own))
        for name, own in zip(names, (words[n] for n in addresses.index[mentions]), strict=True)
    ]
    return owner


def local_words(address: str) -> list[str]:
    return _LETTERS.findall(fold(address.partition("@")[0]))


def fit(name: Name, words: list[str]) -> int:
    """How well the `local_words` of an address spell a name: 0 if they do not."""
    letters, surname = "".join(words), name.surname
    given = name.words[0] if len(name.words) > 1 else ""
    if surname not in letters:
        return int(len(given) > 3 and given in letters)
    rest = letters.replace(surname, "", 1)
    if len(given) > 1 and given in rest:
        return 5
    if given and rest and (rest == name.initials or (rest[0] == given[0] and len(rest) <= 3)):
        return 3 + (rest == name.initials)
    return 2 * (not rest or len(surname) > 4)
