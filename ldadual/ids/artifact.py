"""Person ids: their form, and the file that carries them from one run to the next."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt64,
    among,
    counts_of,
    distinct,
    locate,
    look_up,
    offsets,
)
from ldadual.columns.checks import expect, expect_indices
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact
from ldadual.ids.absent import Absent, Membership
from ldadual.ids.correspondence import Matching, follow_corpus, match
from ldadual.ids.trail import Trail
from ldadual.resolve.resolution import Cause, Earlier, Persons

# An id is `p` and a number in ten of these digits, of which the first is a letter. With no vowel
# it spells no word or month, with no 0, 1 or l it can be copied by eye, and with one case it
# survives a spreadsheet's look-ups.
_LETTERS = "bcdfghjkmnpqrstvwxyz"
_DIGITS = _LETTERS + "23456789"
_LENGTH = 10
ID_FORM = f"p[{_LETTERS}][{_DIGITS}]{{{_LENGTH - 1}}}"
NUMBERS = len(_LETTERS) * len(_DIGITS) ** (_LENGTH - 1)


def id_texts(numbers: Index) -> Strings:
    """Write numbers as ids. -1 gives the empty string."""
    pairs = np.frombuffer("".join(map("".join, product(_DIGITS, repeat=2))).encode(), np.uint16)
    rest = numbers[numbers >= 0]
    cells = np.full((len(rest), 1 + _LENGTH), ord("p"), np.uint8)
    for column in cells[:, 1:].view(np.uint16).T[::-1]:  # two digits at a time
        higher = rest // len(pairs)  # `np.divmod` is several times slower
        column[:] = pairs.take(rest - higher * len(pairs))
        rest = higher
    return Strings(cells.reshape(-1), offsets(np.where(numbers >= 0, 1 + _LENGTH, 0)))


def id_number(text: str) -> int:
    """The number that an id stands for, in either case, or -1 if `text` is not an id."""
    text = text.strip().lower()
    if not re.fullmatch(ID_FORM, text):
        return -1
    number = 0
    for digit in text[1:]:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    return number


@dataclass(eq=False)
class PastLabels:
    """The labels that ids have lost, in the order in which they first lost them."""

    text: Strings
    holder: Int64


@dataclass(eq=False)
class PersonLabels:
    """Each person's label, and all that were ever given, so that none is given twice."""

    text: Strings  # by person

    # By label given.
    key: UInt64  # a hash of its surname and first initial
    number: Int32  # among those with that key, from 1
    holder: Int64  # the id that it was given to

    basis: UInt64 | None = None  # by person: a hash of the spellings that the label was fitted to
    past: PastLabels | None = None

    def check(self, persons: int) -> None:
        self.text.check("person labels", persons)
        expect(self.basis is None or len(self.basis) == persons, "person labels")
        if self.past:
            self.past.text.check("person labels", len(self.past.holder))
        expect(len(self.key) == len(self.number) == len(self.holder), "person labels")
        expect_indices(self.number, len(self.key), len(self.key) + 1, "person labels", lowest=1)


@dataclass(eq=False)
class Displaced:
    """The mentions that a move or a merge took from the resolver's group."""

    mention: Int32
    person: Int32  # the one that has the rest of that group, or -1


@dataclass(eq=False)
class Former:
    """The mentions that each retired id had, as far as they are still in the corpus."""

    retired: Int32  # into `Ids.retired`
    mention: Int32


@dataclass(eq=False)
class PastPersons:
    """Earlier states of the persons that changed since new mentions last arrived, oldest first.

    A person that returns to such a state gets that state's id back.
    """

    content: UInt64  # a hash of its mentions
    number: Int64


@dataclass(kw_only=True, eq=False)
class Ids(Artifact):
    """Each person's id, every id that was ever retired, and the trail of the persons' mentions."""

    KIND = "ids"
    FORMAT = 3  # the older formats only lack optional parts, so they load as they are

    # By person.
    number: Int64
    names: Strings  # the spelling to display

    # By retired id, oldest first.
    retired: Int64
    successor: Int64  # the id that holds most of its mentions; -1 if they have gone

    label: Int32  # by mention: its person
    trail: Trail
    displaced: Displaced | None = None
    former: Former | None = None
    person_labels: PersonLabels | None = None
    absent: Absent | None = None
    past: PastPersons | None = None

    def __len__(self) -> int:
        return len(self.number)

    def __bool__(self) -> bool:
        return True  # even with no person, since the retired ids still count

    def __getitem__(self, person: int | np.integer) -> str:
        return id_texts(np.array([self.number[person]]))[0]

    def texts(self) -> Strings:
        """The id of each person."""
        return id_texts(self.number)

    def find(self, text: str) -> int:
        """The person who has this id or took it over, or -1."""
        number = id_number(text)
        for successor in self.successor[self.retired == number]:
            number = successor
        person = np.flatnonzero(self.number == number)
        return int(person[0]) if len(person) else -1

    @cached_property
    def resolver_label(self) -> Int32:
        """By mention: the person that it would be in without moves and merges, or -1."""
        if self.displaced is None:
            return self.label
        label = self.label.copy()
        label[self.displaced.mention] = self.displaced.person
        return label

    @cached_property
    def made_by_corrections(self) -> Bool:
        """For each person, whether all of its mentions were moved there by corrections."""
        made = np.zeros(len(self) + 1, bool)
        if self.displaced:
            made[self.label[self.displaced.mention]] = True
            made[self.resolver_label] = False
        return made[:-1]

    def former_mentions(self, number: int) -> Int32 | None:
        """The mentions of a retired id, if it is known to have any."""
        if self.former is None:
            return None
        return self.former.mention[self.retired[self.former.retired] == number]

    def follow(self, corpus: Corpus) -> Matching:
        """Match the mentions of a later corpus with the ones that these ids were given to."""
        return self._matching(corpus.digest, lambda: follow_corpus(self.trail, corpus))

    def follow_trail(self, corpus_digest: str, trail: Callable[[], Trail]) -> Matching:
        """Like `follow`, given the later corpus's trail."""
        return self._matching(corpus_digest, lambda: match(self.trail, trail()))

    def _matching(self, corpus_digest: str, make: Callable[[], Matching]) -> Matching:
        """The latest match is cached, as several steps need it."""
        if corpus_digest not in self._matchings:
            self._matchings.clear()
            same = corpus_digest == self.inputs.get("corpus")
            self._matchings[corpus_digest] = Matching.unchanged(self.trail) if same else make()
        return self._matchings[corpus_digest]

    def earlier(self, corpus: Corpus, persons: Persons) -> Earlier:
        """Find the `persons`, which these ids belong to, among the mentions of a later corpus."""
        self.require_persons(persons)
        matching = self.follow(corpus)
        resolved = persons.as_resolved()
        changed = matching.changed.copy()
        # Records that are no longer one work count as changed, so that their authors can part.
        copies = resolved.merges.take(resolved.merges.cause == Cause.DUPLICATE)
        ends = matching.later[np.array([copies.left, copies.right])]
        ends = ends[:, ends.min(axis=0) >= 0]
        if ends.size:
            changed[ends[:, corpus.counterpart[ends[0]] != corpus.counterpart[ends[1]]]] = True
        earlier = Earlier(resolved, matching.mention, changed)
        return self._with_returned(earlier, persons, matching) if self.absent else earlier

    def _with_returned(self, earlier: Earlier, persons: Persons, matching: Matching) -> Earlier:
        """Add to the earlier persons the mentions that they lost and that have now come back."""
        assert self.absent is not None
        now, number = self.absent.returned(matching), self.absent.number
        group = locate(number, self.number)
        group = look_up(persons.unedited.group, group) if persons.unedited else group
        back = (now >= 0) & (self.absent.tie == Membership.RESOLVED)
        gone = back & np.isin(number, self.retired[self.successor < 0])
        group[gone] = earlier.persons.groups + np.unique(number[gone], return_inverse=True)[1]
        back &= group >= 0
        mention, label = earlier.mention.copy(), earlier.persons.label
        mention[now[back]] = len(label) + np.arange(np.count_nonzero(back))
        longer = replace(earlier.persons, label=np.append(label, group[back].astype(np.int32)))
        return Earlier(longer, mention, earlier.changed, int(np.count_nonzero(back)))

    def require_persons(self, persons: Persons) -> None:
        """Refuse any persons but the ones that these ids were given to."""
        self.require_made_from(persons)
        if not np.array_equal(self.label, persons.label):
            raise UserError("damaged ids file (bad labels); make it again")

    def check(self) -> None:
        self.trail.check()
        self.names.check("names", len(self))
        if self.person_labels:
            self.person_labels.check(len(self))
        expect_indices(self.label, self.trail.mentions, len(self), "labels")
        expect(counts_of(self.label, len(self)).all(), "labels")
        expect_indices(self.successor, len(self.retired), NUMBERS, "successors", lowest=-1)
        issued = np.concatenate([self.number, self.retired])
        expect_indices(issued, len(issued), NUMBERS, "ids")
        expect(len(distinct(issued)) == len(issued), "ids")
        if moved := self.displaced:
            expect_indices(moved.mention, len(moved.person), len(self.label), "moved mentions")
            expect_indices(moved.person, len(moved.person), len(self), "moved mentions", lowest=-1)
        if former := self.former:
            expect_indices(former.mention, len(former.retired), len(self.label), "former mentions")
            expect_indices(
                former.retired, len(former.retired), len(self.retired), "former mentions"
            )
        if self.absent:
            self.absent.check()
            expect(among(self.absent.number, issued).all(), "absent ids")
        if past := self.past:
            expect(len(past.content) == len(past.number), "past persons")
            expect(among(past.number, issued).all(), "past persons")
        claimed = [*self.parameters.get("claimed", []), *self.parameters.get("disowned", [])]
        expect(all(type(number) is int and 0 <= number < NUMBERS for number in claimed), "ids")

    @cached_property
    def _matchings(self) -> dict[str, Matching]:
        return {}
