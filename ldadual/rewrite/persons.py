"""How each person of a result is written in a file that another tool will read."""

from collections import Counter, defaultdict
from functools import cached_property, lru_cache

from anyascii import anyascii

from ldadual.columns.arrays import look_up
from ldadual.names.parsing import fold
from ldadual.rewrite.cited import CitedRecords
from ldadual.rewrite.references import CitedReference
from ldadual.rewrite.styles import AS_LABEL, has_surname_last, styled
from ldadual.store.result import StoredResult

# An id that we make up has two more digits than the vendor's own, so it cannot be a real one.
_MADE_UP = {"scopus": "9{:012}", "openalex": "A9{:011}"}


class PersonNames:
    """Gives the names and ids to write for persons, each known by its number in the result."""

    def __init__(self, result: StoredResult) -> None:
        self._result, self._labels = result, result.labels
        self._vendor_ids: dict[str, dict[int, str]] = {}
        self.name = lru_cache(1 << 18)(self._name)

    def _name(self, person: int, style: str = AS_LABEL, plain_initial: bool = False) -> str:
        """Write the person's label in a style, adjusted where that would confuse two persons.

        `plain_initial` is for the formats of which bibliometrix keeps only A to Z as initials.
        """
        if style == AS_LABEL and not plain_initial:
            return self._labels[person]
        family, comma, given = self._labels[person].partition(", ")
        first = given[:1]
        latin = not "A" <= first <= "Z" and fold(first).isascii()
        if given and plain_initial and latin and len(self._initials_with(family)) > 1:
            given = anyascii(first).strip("'`").capitalize() + given[1:]
        # Tools take the last word for the surname, so `Ana da Silva` would be `Ana D. Silva`.
        words_last = given and " " in family and has_surname_last(style)
        if words_last and self._initials_with(family).count(fold(first)[:1]) > 1:
            family = family.replace(" ", "-")
        return styled(family + comma + given, style)

    def vendor_id(self, person: int, vendor: str) -> str:
        """Return the vendor id that the person uses most and more than others, or make one up."""
        if vendor not in self._vendor_ids:
            self._vendor_ids[vendor] = self._share_out(f"{vendor}:")
        made_up = _MADE_UP[vendor].format(self._result.ids.number[person])
        return self._vendor_ids[vendor].get(person, made_up)

    def first_author_of(self, reference: CitedReference) -> int:
        """Find the person who is the cited record's first author, or -1 if it is unknown."""
        fitting = [found] if (found := self.cited.find(reference)) else []
        if not found and reference.from_wos and not reference.doi:
            # Without a DOI, bibliometrix matches only on the author, the year and the source.
            fitting = self.cited.namesakes(reference)
        mentions = [cited.first_author for cited in fitting]
        persons = {int(self._result.persons.label[mention]) for mention in mentions if mention >= 0}
        return persons.pop() if len(persons) == 1 else -1

    @cached_property
    def cited(self) -> CitedRecords:
        return CitedRecords(self._result.corpus)

    def _initials_with(self, family: str) -> str:
        """Collect the first initials of all persons whose surnames end with the same word."""
        return self._initials[fold(family.rpartition(" ")[2])]

    @cached_property
    def _initials(self) -> dict[str, str]:
        initials: dict[str, str] = defaultdict(str)
        for label in self._labels:
            family, _, given = fold(label).partition(", ")
            initials[family.rpartition(" ")[2]] += given[:1] or " "
        return initials

    def _share_out(self, prefix: str) -> dict[int, str]:
        """Give each of the ids with this prefix to the person that uses it most."""
        corpus, label = self._result.corpus, self._result.persons.label
        sources = [(corpus, label)]
        if corpus.folded:  # a combined mention keeps the id of only one of its copies
            sources.append((corpus.folded.copies, look_up(label, corpus.folded.mention)))
        uses: Counter[tuple[str, int]] = Counter()
        for source, person in sources:
            values, vendor = list(source.ids.values), source.ids.vendor
            known = (vendor >= 0) & (person >= 0)
            pairs = zip(vendor[known].tolist(), person[known].tolist(), strict=True)
            uses.update((values[v], p) for v, p in pairs if values[v].startswith(prefix))
        given: dict[int, str] = {}
        taken = set()
        for value, holder in sorted(uses, key=lambda pair: (-uses[pair], pair)):
            if holder not in given and value not in taken:
                given[holder] = value.removeprefix(prefix)
                taken.add(value)
        return given
