"""A bibliography as columns of arrays, and the one place where its fields are declared.

Building, combining copies, updating, checking, storing and loading all follow the declarations.
Records are sorted by key and every table of strings is sorted, by code point, so a corpus does
not depend on the order of its input. In an index column, -1 means none.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter

import numpy as np

from ldadual.columns.arrays import Bool, Int16, Int32, Int64, UInt8, UInt64, gather, look_up, owners
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import mix, row_sums
from ldadual.corpus.affiliations import split_affiliations
from ldadual.corpus.emails import stored_hashes
from ldadual.corpus.fields import MENTION, RECORD, Combine, Field, declare, declared_in, optional
from ldadual.corpus.institutions import Institutions
from ldadual.corpus.migration import hide_emails
from ldadual.corpus.works import Works
from ldadual.files.artifacts import Artifact
from ldadual.runtime.spill import spilled

Verdict = tuple[str, str, str]  # a curator's: `duplicate` or `distinct`, and two records' keys


@dataclass(eq=False)
class WordLists:
    """The words of each title, venue or affiliation, in order, as indices into the vocabulary."""

    start: Int64
    word: Int32


@dataclass(eq=False)
class SourceIds:
    """The source's own author ids. They constrain and score results, and reach no feature."""

    values: Strings = declare("ids.values")
    dblp: Int32 = declare(MENTION, table="ids.values")  # none for an unsorted bin
    orcid: Int32 = declare(MENTION, read="orcid", table="ids.values")
    # Of Scopus, OpenAlex, Web of Science or a table's own.
    vendor: Int32 = declare(MENTION, read="vendor", table="ids.values")
    # Whether an id is a dblp id that has a homonym number or joins several spellings.
    curated: Bool = declare("ids.values", missing=False)


@dataclass(eq=False)
class Origins:
    """What the readers need to merge two corpora as if they had been read together."""

    key_kind: UInt8 = declare(RECORD, read="key_kind")  # an `ingest.record.KeyKind`
    pubmed: Int32 = declare(RECORD, read="pubmed", missing=0)
    claim: Int32 = declare(MENTION, read="dblp", table="origins.claims")
    claims: Strings = declare("origins.claims")  # dblp's pid and homonym number, as given
    # The spellings that dblp's person records list, each with its pid.
    aliases: Strings = field(default_factory=lambda: Strings.of([]))


@dataclass(eq=False)
class Folded:
    """The copies, as they were read, of the records that were combined from several.

    An update or a correction takes those records apart again.
    """

    copies: "Corpus"  # a key may stand twice
    record: Int32  # by copy: the record that it is part of
    reason: Labels  # by copy: the id that it shares; none for the one whose key the record has
    mention: Int32  # by mention of the copies: the mention that it is part of, or -1

    def check(self, records: int, mentions: int) -> None:
        self.copies.check()
        expect_indices(self.record, self.copies.records, records, "copies")
        self.reason.check("copies", self.copies.records)
        expect_indices(self.mention, self.copies.mentions, mentions, "copies", lowest=-1)


@dataclass(kw_only=True, eq=False)
class Corpus(Artifact):
    """Records, their mentions, and the tables that both point into."""

    KIND = "corpus"
    FORMAT = 3
    MIGRATIONS = {2: hide_emails}  # format 1 only lacks the optional parts

    keys: Strings = declare(RECORD, read="key")
    fingerprint: UInt64 = declare(RECORD, missing=0)  # hashes the key and the fields of format 1
    source: Int32 = declare(RECORD, table="sources")
    dois: Strings = declare(RECORD, read="doi")
    titles: Strings = declare(RECORD, read="title")
    title_words: WordLists = declare(RECORD, words_of="titles", table="vocabulary")
    venue: Int32 = declare(RECORD, read="venue", table="venues")
    year: Int16 = declare(RECORD, read="year", missing=0)
    mention_start: Int64

    spelling: Int32 = declare(MENTION, Combine.FULLEST_NAME, table="spellings")
    affiliation: Int32 = declare(MENTION, Combine.JOINED, read="affiliation", table="affiliations")
    ids: SourceIds

    # A spelling is a name as the source wrote it, without any homonym number. One text can occur
    # twice, if two files were read with different orders of given name and surname.
    spellings: Strings = declare("spellings")
    forms: Strings = declare("spellings")  # `names.Name.form`
    spelling_name: Int32 = declare("spellings", table="names")

    names: Strings = declare("names")  # `names.Name.key`
    vocabulary: Strings = declare("vocabulary")
    venues: Strings = declare("venues")
    venue_words: WordLists = declare("venues", words_of="venues", table="vocabulary")
    affiliations: Strings = declare("affiliations")  # all of one mention's, joined by `; `
    affiliation_words: WordLists = declare(
        "affiliations", words_of="affiliations", table="vocabulary"
    )
    sources: Strings = declare("sources")  # file names, without folders
    origins: Origins

    email: Labels = optional(MENTION, read="email", evidence=True)  # see `emails.hashed`
    volume: Labels = optional(RECORD, read="volume")
    pages: Labels = optional(RECORD, read="pages")
    citations: Int32 = optional(RECORD, Combine.HIGHEST, read="citations")
    # The affiliations that the source ties to no author.
    record_affiliations: Lists = optional(RECORD, Combine.ALL, read="affiliations", evidence=True)
    keywords: Lists = optional(RECORD, Combine.ALL, read="keywords", evidence=True)
    keyword_words: Lists = optional(RECORD, Combine.ALL, read="keywords", words=True)
    abstract: Lists = optional(RECORD, Combine.LONGEST, read="abstract", words=True, evidence=True)
    references: Lists = optional(RECORD, Combine.ALL, read="references", evidence=True)  # as ids
    repeats: Lists = optional(RECORD)  # the file of each exact repeat of the record
    # A field's place among these is part of `revision`, so new ones go at the end.
    type: Labels = optional(RECORD, read="type")  # one of `ldadual.record_types.TYPES`
    retracted: UInt8 = optional(RECORD, Combine.HIGHEST, read="retracted", missing=0)  # 1 or 0
    issue: Labels = optional(RECORD, read="issue")
    # 1 if the source left out the end of the list of authors, so that its last author is unknown.
    truncated: UInt8 = optional(RECORD, Combine.LONGEST_BYLINE, read="truncated", missing=0)
    # The organisations that the source itself names, each as `SourceInstitution.text`.
    source_institutions: Lists = optional(RECORD, Combine.ALL, read="institutions")
    email_owner: UInt8 = optional(MENTION, missing=0)  # an `emails.Owner`

    # Worked out from all the records together.
    cited: Int32 = field(default_factory=lambda: np.zeros(0, np.int32))  # by reference: a record
    works: Works = field(default_factory=Works.none)
    folded: Folded | None = None
    institutions: Institutions | None = None  # read them with `institutions.institutions_of`

    def __post_init__(self) -> None:
        for declared in OPTIONAL_FIELDS:
            if declared.of(self) is None:
                setattr(self, declared.path, declared.blank(self.rows(declared.level)))

    @property
    def records(self) -> int:
        return len(self.keys)

    @property
    def mentions(self) -> int:
        return len(self.spelling)

    @property
    def verdicts(self) -> list[Verdict]:
        """The corrections on duplicates that `work` and the folding of copies obey."""
        return [tuple(verdict) for verdict in self.parameters.get("verdicts", ())]

    def rows(self, level: str) -> int:
        """How many rows the fields of a level have."""
        return len(attrgetter({RECORD: "keys", MENTION: "spelling"}.get(level, level))(self))

    @cached_property
    def name(self) -> Int32:
        """The name of each mention."""
        return spilled(look_up(self.spelling_name, self.spelling))

    @cached_property
    def record(self) -> Int32:
        """The record of each mention."""
        return spilled(owners(self.mention_start))

    @cached_property
    def work(self) -> Int32:
        """For each record, the one that stands for its work: itself, if it has no duplicate."""
        work = np.arange(self.records, dtype=np.int32)
        work[self.works.duplicate] = self.works.record
        return work

    @cached_property
    def counterpart(self) -> Int32:
        """For each mention, the one that stands for that author of the work: often itself."""
        counterpart = np.arange(self.mentions, dtype=np.int32)
        counterpart[self.works.mention] = self.works.counterpart
        return spilled(counterpart)

    @cached_property
    def mention_affiliations(self) -> Lists:
        """Each mention's affiliations, one by one, less any e-mail address."""
        if not len(self.affiliations):
            return Lists.blank(self.mentions)
        parts = split_affiliations(self.affiliations)
        item, start = gather(parts.item, np.append(np.int64(0), parts.start), self.affiliation + 1)
        return Lists(parts.values, start, item)

    @cached_property
    def revision(self) -> UInt64:
        """For each record, a hash that stays the same as long as its key and its evidence do."""
        return self.fingerprint ^ self.hash_of([f for f in OPTIONAL_FIELDS if f.evidence])

    def hash_of(self, fields: list[Field]) -> UInt64:
        """Hash these optional fields for each record. A record that has none of them gets 0."""
        total = np.zeros(self.records, np.uint64)
        for declared in fields:
            column = declared.of(self)
            if declared.is_blank(column):
                continue
            if isinstance(column, np.ndarray):
                hashed = (column - declared.missing).astype(np.uint64)
            else:
                hashed = stored_hashes(column) if column is self.email else column.hashes()
            if declared.level == MENTION:
                position = np.arange(self.mentions) - self.mention_start[self.record]
                hashed = row_sums(mix([hashed, position]) * (hashed != 0), self.mention_start)
            total += mix([hashed, np.full(1, OPTIONAL_FIELDS.index(declared))]) * (hashed != 0)
        return total

    def mention_key(self, mention: int | np.integer) -> str:
        """Write a mention as users do: `KEY#POSITION`."""
        record = int(np.searchsorted(self.mention_start, mention, side="right")) - 1
        return f"{self.keys[record]}#{mention - self.mention_start[record] + 1}"

    def find_record(self, key: str) -> int:
        """Find the record with this key, or into which a copy with it was folded. -1 means none."""
        record = self.keys.find(key)
        if record < 0 and self.folded and (copy := self.folded.copies.keys.find(key)) >= 0:
            return int(self.folded.record[copy])
        return record

    def find_mention(self, text: str) -> int:
        """Find the mention `KEY#POSITION`, where the key may be a folded copy's. -1 means none."""
        key, _, position = text.rpartition("#")
        record = self.keys.find(key)
        if record < 0 and self.folded and (copy := self.folded.copies.find_mention(text)) >= 0:
            return int(self.folded.mention[copy])
        if record < 0 or not position.isdecimal() or len(position) > 9 or int(position) < 1:
            return -1
        mention = int(self.mention_start[record]) + int(position) - 1
        return mention if mention < self.mention_start[record + 1] else -1

    def duplicate_rows(self) -> list[tuple[str, str, str, str]]:
        """List each duplicate's key and source, the key of its main record, and the reason."""
        return sorted(self._duplicates())

    def _duplicates(self) -> Iterator[tuple[str, str, str, str]]:
        keys, works = self.keys, self.works
        for row, (duplicate, record) in enumerate(zip(works.duplicate, works.record, strict=True)):
            source = self.sources[self.source[duplicate]]
            yield keys[duplicate], source, keys[record], works.reason.text(row)
        for record, item in zip(owners(self.repeats.start), self.repeats.item, strict=True):
            yield keys[record], self.repeats.values[item], keys[record], "same key"
        if self.folded:
            copies = self.folded.copies
            for copy, record in enumerate(self.folded.record):
                if reason := self.folded.reason.text(copy):
                    source = copies.sources[copies.source[copy]]
                    yield copies.keys[copy], source, keys[record], reason
                for source in copies.repeats.texts(copy):
                    yield copies.keys[copy], source, keys[record], reason or "same key"

    def omits(self, name: str) -> bool:
        for declared in OPTIONAL_FIELDS:
            if declared.path == name:
                return declared.is_blank(declared.of(self))
        if name == "works":
            return not (len(self.works.duplicate) or len(self.works.doubtful_left))
        return not len(self.cited) if name == "cited" else super().omits(name)

    def check(self) -> None:
        expect_offsets(self.mention_start, self.records, self.mentions, "mention offsets")
        for declared in FIELDS:
            self._check(declared)
        self.origins.aliases.check("aliases")
        expect_indices(self.cited, len(self.references.values), self.records, "cited", lowest=-1)
        self.works.check(self.records, self.mentions)
        if self.folded:
            self.folded.check(self.records, self.mentions)
        if self.institutions:
            self.institutions.check(len(self.affiliations) + len(self.record_affiliations.values))

    def _check(self, declared: Field) -> None:
        column, rows, what = declared.of(self), self.rows(declared.level), declared.path
        if isinstance(column, WordLists):
            expect_offsets(column.start, rows, len(column.word), what)
            expect_indices(column.word, len(column.word), self.rows(declared.table), what)
        elif not isinstance(column, np.ndarray):
            column.check(what, rows)
        elif declared.table:
            lowest = 0 if what in ("source", "spelling", "spelling_name") else -1
            expect_indices(column, rows, self.rows(declared.table), what, lowest)
        else:
            expect(len(column) == rows, what)


FIELDS = [*declared_in(Corpus), *declared_in(SourceIds, "ids."), *declared_in(Origins, "origins.")]
OPTIONAL_FIELDS = [declared for declared in FIELDS if declared.optional]
