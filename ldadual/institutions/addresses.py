"""Parse affiliations into the institutions that they may name, other units, and places."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt8,
    UInt64,
    ascending,
    counts_of,
    gather,
    look_up,
    offsets,
    owners,
    take_rows,
)
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import distinct_rows, hashes, numbered, places_of, replace, row_sums
from ldadual.corpus.affiliations import SEPARATOR, split_affiliations
from ldadual.institutions.phrases import mark_phrases
from ldadual.institutions.places import Site, locate
from ldadual.institutions.tokens import Tokens, by_shape, has_class, with_commas

# The role of a phrase in its address. If no phrase is surely an institution, the likeliest
# candidate is taken for it.
INSTITUTION, CANDIDATE, UNIT, PLACE, CONJUNCTION = "icupx"

# These patterns read the kinds of an affiliation's phrases, which `phrases.py` lists.
# Another address starts at an `and` after a place, or at an organisation after a country.
_NEXT_ADDRESS = re.compile("(?<=[KP])(?=&.*[UHOBMILDuhobil])|(?<=K)(?![SPK&])(?=.*[UHOBIuh])")
_LAST_ORGANISATION = re.compile("[UHOBMILDuhobil][^UHOBMILDuhobil]*$")  # and all that follows it
# A university, a hospital, or an organisation that is joined to one by `and` or `of`.
_INSTITUTION = re.compile("[UH]|[OBI](?=[+&][UH])|(?<=[UH][+&])[OBI]")
_STATUS = re.compile("(?<=[IOBU])u")  # `Reef Institute (Deemed University)`
_BARE_NAMES = re.compile("A*(N(?=[NA]*[SP]|$))?")  # `Acme`, in `Physics Lab, Acme, Boston`


@dataclass(eq=False)
class Addresses:
    """Many affiliations, parsed together because most of their phrases recur.

    An affiliation holds one *address* or several (`…, Norway and Reef Lab, …`). A *phrase* is a run
    of words that names one thing, and is stored once. An *item* is one occurrence of a phrase in an
    affiliation.
    """

    tokens: Tokens
    phrase_start: Int64  # each phrase's offsets into the tokens
    start: Int64  # each affiliation's offsets into the items

    # By item.
    phrase: Int32
    kind: UInt8
    role: UInt8
    address: Int32

    @classmethod
    def of(cls, affiliations: Strings) -> "Addresses":
        segments = Lists.split(with_commas(affiliations), ",")
        tokens = Tokens.of(segments.values)
        marks = _phrase_marks(tokens)
        leading = np.append(marks != ord("."), np.True_)
        phrase_start = np.flatnonzero(leading)
        each = np.arange(len(phrase_start), dtype=np.int32)
        phrase, start = gather(each, offsets(leading)[tokens.start], segments.item)
        start, kind = start[segments.start], marks[phrase_start[phrase]]
        role = by_shape(kind, start, _mark_roles)
        opening = role < ord("a")
        role[opening] += ord("a") - ord("A")
        address = np.cumsum(opening, dtype=np.int32) - 1
        return cls(tokens, phrase_start, start, phrase, kind, role, address)

    @cached_property
    def affiliation(self) -> Int32:
        """The affiliation of each item."""
        return owners(self.start)

    @cached_property
    def first_item(self) -> Index:
        """The first item of each address."""
        return np.flatnonzero(np.diff(self.address, prepend=-1))

    @cached_property
    def keys(self) -> UInt64:
        """A hash of each item, equal for phrases with the same terms in any order."""
        return row_sums(self.tokens.hashes, self.phrase_start)[self.phrase]

    def texts(self, items: Index) -> Strings:
        phrase = self.phrase[items]
        return self.tokens.spanned(self.phrase_start[phrase], self.phrase_start[phrase + 1] - 1)

    def tokens_of(self, wanted: Bool) -> tuple[Int64, Index]:
        """Return the tokens of the wanted items, and the item of each."""
        items = np.flatnonzero(wanted)
        start, token = take_rows(self.phrase_start, self.phrase[items])
        return token, items[owners(start)]

    def sites(self, given: Labels) -> tuple[list[Site], Int32]:
        """Locate the addresses. Return the distinct sites, and each address's index into them.

        `given` has the country code that the source gives for each affiliation, if any.
        """
        places = (self.role == ord(PLACE)) & (self.kind != ord("S"))
        found, site = self._located(places, given, surely=False)
        # Where the places give no country, guess it from the places in the institution's name.
        lost = np.array([not each.country for each in found], bool)[site]
        names = has_class(self.role, INSTITUTION + CANDIDATE) & ~has_class(self.kind, "NAL")
        more, second = self._located((places | names) & lost[self.address], given, surely=True)
        more = [each._replace(guessed=bool(each.country)) for each in more]
        numbers: dict[Site, int] = {}
        number = [numbers.setdefault(each, len(numbers)) for each in found + more]
        return list(numbers), np.array(number, np.int32)[np.where(lost, second + len(found), site)]

    def _located(self, wanted: Bool, given: Labels, surely: bool) -> tuple[list[Site], Int32]:
        """Locate each address by the place names among its `wanted` items. See `locate`."""
        tokens, count = self.tokens, len(self.first_item)
        token, item = self.tokens_of(wanted)
        address, known, shape = self.address[item], tokens.entry[token] >= 0, tokens.shape[token]
        zip_code = np.zeros(count, np.int32)
        digits = (shape == ord("#")) & (tokens.end[token] - tokens.begin[token] == 5)
        zip_code[address[1:][digits[1:] & known[:-1]]] = 1
        # The last unknown word among the places stands in for a town that the gazetteer lacks.
        town = np.full(count, -1, np.int64)
        unknown = has_class(shape, "NA") & (self.role[item] == ord(PLACE))
        np.maximum.at(town, address[unknown], np.flatnonzero(unknown))
        town = look_up(tokens.term.index[token], town)
        source = given.index[self.affiliation[self.first_item]]

        # Many addresses have the same places. To locate those once, each address becomes a row of
        # numbers, and the rows' bytes are compared as if they were texts.
        owner, order = ascending(np.append(np.tile(np.arange(count), 2), address[known]))
        numbers = np.concatenate([zip_code, source, tokens.entry[token[known]]])[order]
        rows, row = distinct_rows(Strings(numbers.view(np.uint8), 4 * offsets(counts_of(owner))))
        listed, codes = rows.data.view(np.int32).tolist(), [*given.values, ""]
        sites = [
            locate(listed[at + 2 : end], codes[listed[at + 1]], bool(listed[at]), surely)
            for at, end in pairwise((rows.start // 4).tolist())
        ]
        small = np.flatnonzero(np.array([not each.city for each in sites], bool)[row] & (town >= 0))
        towns = zip(row[small].tolist(), tokens.term.values.take(town[small]), strict=True)
        row[small] = len(sites) + np.arange(len(small))
        return sites + [sites[each]._replace(city=name) for each, name in towns], row


def single_affiliations(joined: Strings) -> Lists:
    """Split each text into its affiliations, at `; `.

    Some publishers also put `; ` between the parts of one, as in `Dept of Biology; Reef University;
    Oslo`. So a piece that is only a department stays with the next piece, and one that is only a
    place with the piece before.
    """
    pieces = split_affiliations(joined)
    row = owners(pieces.start)
    commas = counts_of(places_of(pieces.values, b",")[0], len(pieces.values))
    doubtful = np.unique(pieces.item[(np.diff(pieces.start)[row] > 1) & (commas[pieces.item] < 2)])
    parsed = Addresses.of(pieces.values.take(doubtful))
    only_units, only_places = np.zeros((2, len(pieces.values)), bool)
    for flags, others in ((only_units, "UHOBMIuhANSPK"), (only_places, "UHOBMILDuhobilA")):
        flags[doubtful] = row_sums(has_class(parsed.kind, others).astype(int), parsed.start) == 0
    only_places[doubtful] &= row_sums(has_class(parsed.kind, "SPK").astype(int), parsed.start) > 0
    before, after = pieces.item[:-1], pieces.item[1:]
    glued = (row[1:] == row[:-1]) & (only_units[before] | only_places[after] & ~only_places[before])
    glued &= ~only_units[after] | only_units[before]
    if not glued.any():
        return pieces
    leading = np.append(np.True_, ~glued)
    first = np.flatnonzero(leading)
    long = np.flatnonzero(np.diff(first, append=len(leading)) > 1)
    runs = Lists(pieces.values, np.append(first, np.int64(len(leading))), pieces.item)
    whole = Strings.of(SEPARATOR.join(runs.texts(run)) for run in long)
    texts = Labels(*numbered(replace(pieces.values.take(pieces.item[first]), long, whole)))
    return Lists(texts.values, offsets(leading)[pieces.start], texts.index).without_repeats()


def _phrase_marks(tokens: Tokens) -> UInt8:
    """Give each token the kind of the phrase that starts with it, or `.` if none does.

    No phrase starts within a run of subject words, so the rules are shown only the run's first
    word. That halves the number of distinct shapes.
    """
    subject, inner = tokens.shape == ord("G"), np.ones(len(tokens.shape) + 1, bool)
    inner[tokens.start] = False
    subject[1:-1] |= (
        has_class(tokens.shape[1:-1], "as") & subject[:-2] & subject[2:] & inner[1:-2] & inner[2:-1]
    )
    seen = ~(subject & np.roll(subject, 1) & inner[:-1])
    marks = np.full(len(seen), ord("."), np.uint8)
    marks[seen] = by_shape(tokens.shape[seen], offsets(seen)[tokens.start], mark_phrases)
    marks[_units_after_universities(tokens, marks)] = ord("D")
    return marks


def _units_after_universities(tokens: Tokens, marks: UInt8) -> Index:
    """Find units that follow a university with no comma: `Reef University Data Project`.

    `University` must be written out, since abbreviated names drop their `of`: `Reef Univ Technol`.
    A college, a health centre or a state university's campus is an institution of its own.
    """
    university, health, state = hashes(Strings.of(["university", "health", "state"]))
    after = np.flatnonzero((tokens.literal[:-1] == university) & (marks[1:] == ord("."))) + 1
    after = after[has_class(tokens.shape[after], "GQmNLD") & (tokens.literal[after] != health)]
    after = after[tokens.literal[after - 2] != state]
    starts, names = np.flatnonzero(marks != ord(".")), offsets(has_class(tokens.shape, "NAPRK"))
    start = starts[np.searchsorted(starts, after) - 1]
    return after[(marks[start] == ord("U")) & (names[after] > names[start])]


def _mark_roles(kinds: str) -> str:
    """Give each phrase its role, as a capital letter for the first phrase of each address."""
    return "".join([_roles(address).capitalize() for address in _NEXT_ADDRESS.split(kinds)])


def _roles(kinds: str) -> str:
    """Give each phrase of one address its role."""
    # A bare name or acronym after the last organisation is a district or a town, unless that
    # organisation may be a part of it: `Physics Lab, Acme, Boston`.
    last = _LAST_ORGANISATION.search(kinds)
    end = last.start() + 1 if last else len(kinds) - len(kinds.lstrip("&SP")) + 1
    kinds = _STATUS.sub("D", kinds)
    settled = "U" in kinds or "H" in kinds or "u" in kinds
    if not settled and (bare := _BARE_NAMES.match(kinds, min(end, len(kinds)))):
        end += len(bare[0]) if not last or last[0][0] in "LDil" else bare[0].count("A")
    roles = kinds[:end].translate(_ROLES[settled, True]) + kinds[end:].translate(
        _ROLES[settled, False]
    )
    for found in _INSTITUTION.finditer(kinds):
        roles = roles[: found.start()] + INSTITUTION + roles[found.end() :]
    return roles


# From kinds to roles. It depends on whether the address has a university or hospital (`settled`),
# and on whether the phrase precedes the address's places (`leading`).
_ROLES = {
    (settled, leading): str.maketrans(
        dict.fromkeys("UHOBMILANhobil", UNIT if settled else CANDIDATE)
        | dict.fromkeys("SPK" if leading else "SPKAN", PLACE)
        | {"u": CANDIDATE, "D": UNIT, "&": CONJUNCTION, "+": CONJUNCTION}
    )
    for settled in (False, True)
    for leading in (False, True)
}
