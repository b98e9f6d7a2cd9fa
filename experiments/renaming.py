"""Rewriting some of a person's mentions in the ways that give one person two surnames."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from ldadual.columns.arrays import Index, Int32
from ldadual.corpus import Corpus
from ldadual.names.parsing import Name

Words = tuple[str, ...]


def married(name: Words, other: str, random: Generator) -> Words:
    """Harminder Tolvane becomes Harminder Sehan, or now and then Harminder T. Sehan."""
    kept = (name[-1][0],) if random.random() < 0.15 else ()
    return (*name[:-1], *kept, other)


def added_or_dropped(name: Words, other: str, random: Generator) -> Words:
    """Iria Solbedo becomes Iria Solbedo Marvín, I. Solbedo Marvín or Iria Marvín Solbedo; a name of
    three words loses its last."""
    if len(name) > 2 and len(name[-2]) > 2:
        return name[:-1]
    given = (name[0][0], *name[1:-1]) if random.random() < 0.3 else name[:-1]
    return (*given, name[-1], other) if random.random() < 0.7 else (*given, other, name[-1])


def doubled(name: Words, other: str, random: Generator) -> Words:
    """Harminder Tolvane becomes Harminder Harminder, or just Harminder."""
    return (name[0], name[0]) if random.random() < 0.8 else name[:1]


def patronymic(name: Words, other: str, random: Generator) -> Words:
    """Udhayakiran Shanvel becomes S. Udhayakiran or S. Udhaya Kiran. The initial may be a father's
    that the full name does not show, or stand beside one."""
    given = [word for word in name[:-1] if len(word) > 1]
    if len(given[0]) >= 8 and random.random() < 0.4:
        cut = int(random.integers(4, len(given[0]) - 3))
        given[:1] = given[0][:cut], given[0][cut:]
    own, fathers = name[-1][0], other[0]
    initials = [(own,), (own,), (own,), (fathers, own), (fathers,)][random.integers(5)]
    return (*initials, *given)


SHAPES: tuple[Callable[[Words, str, Generator], Words], ...] = (
    married,
    added_or_dropped,
    doubled,
    patronymic,
)


def renamed_mentions(
    corpus: Corpus, person: Int32, mentions: Index, share: float, random: Generator
) -> dict[int, Words]:
    """New names for some `mentions` of that `share` of the persons who have several, and a
    full given name. A marriage renames the later ones, and the other shapes any."""
    names = [Name.from_form(form) for form in corpus.forms]
    full = np.array([not n.group and len(n.words) > 1 and len(n.words[0]) > 1 for n in names])
    surnames = [name.surname for name, usable in zip(names, full, strict=True) if usable]
    mentions = random.permutation(mentions[person[mentions] >= 0])
    mentions = mentions[np.argsort(person[mentions], kind="stable")]
    renamed = {}
    for own in np.split(mentions, np.flatnonzero(np.diff(person[mentions])) + 1):
        if len(own) < 2 or not full[corpus.spelling[own[0]]] or random.random() >= share:
            continue
        shape = SHAPES[person[own[0]] % len(SHAPES)]
        words = shape(
            names[corpus.spelling[own[0]]].words, surnames[random.integers(len(surnames))], random
        )
        if shape is married:
            own = own[np.argsort(corpus.year[corpus.record[own]], kind="stable")]
        renamed |= dict.fromkeys(own[random.integers(1, len(own)) :].tolist(), words)
    return renamed
