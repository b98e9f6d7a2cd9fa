"""Put labels in place of the names in one record's fields."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from ldadual.ingest.bylines import authors_in
from ldadual.ingest.formats.addresses import Byline, bare_surname
from ldadual.ingest.record import Author
from ldadual.names.parsing import parse_name
from ldadual.rewrite.persons import PersonNames
from ldadual.rewrite.references import parse_reference, reference_spans
from ldadual.rewrite.styles import AS_LABEL, style_of, written_like

_IN_BRACKETS = re.compile(r"(?<=\[)[^\[\]]*(?=])")
_IN_EITHER_BRACKETS = re.compile(rf"{_IN_BRACKETS.pattern}|(?<=\()(?:[^()]|\([^()]*\))*+(?=\))")
_WITHIN_ADDRESS = re.compile(r"\w \(")  # such a bracket holds a place or an acronym
_BETWEEN_COMMAS = re.compile(r"[^,\s][^,]*")
_BEFORE_ID = re.compile(r"([^;/\s][^;/]*+)(/[\w-]*)?")
_PIECE = re.compile(r"[^;\s][^;]*")
_LINE_OR_PIECE = re.compile(r"[^;\s][^;\n]*")


class Renamer:
    """One record's authors and their persons. An author whose person is -1 keeps its name.

    Rewrite the lists of authors first: they show how other fields abbreviate each name.
    `plain_lists` asks a table for lists that cannot be misread, in place of its own style.
    """

    def __init__(
        self,
        authors: Sequence[Author],
        persons: Sequence[int],
        names: PersonNames,
        plain_lists: bool,
    ) -> None:
        self.authors, self._persons, self._names = authors, persons, names
        self.plain_lists = plain_lists
        self.plain_initials = False  # see `PersonNames.name`
        self._byline = Byline(authors)
        self._position = {id(author): position for position, author in enumerate(authors)}
        self._spelled: dict[str, list[int]] = defaultdict(list)
        for position, author in enumerate(authors):
            self._spelled[author.name].append(position)

    def name(self, position: int, style: str = AS_LABEL) -> str:
        if (person := self._persons[position]) < 0:
            return self.authors[position].name
        return self._names.name(person, style, self.plain_initials)

    def vendor_id(self, position: int, vendor: str) -> str:
        """Return the id that this author's person has in rewritten files of that vendor, or ''."""
        person = self._persons[position]
        return self._names.vendor_id(person, vendor) if person >= 0 else ""

    def references(self, text: str, decode: Callable[[str], str] = str) -> str:
        """Rewrite the first author of each reference that cites a record of the result.

        Tools find a cited record by that name, so it must change as the record's own does.
        """
        pieces, done = [], 0
        for begin, end in reference_spans(text):
            reference = parse_reference(decode(text[begin:end]).rstrip(" .;"))
            old = reference.author
            at = text.find(old, begin, end) if old else -1
            if at >= 0 and (person := self._names.first_author_of(reference)) >= 0:
                style = written_like([old], "Lund BA") if reference.from_wos else style_of([old])
                new = self._names.name(person, style, self.plain_initials)
                pieces += [text[done:at], new.replace(".", "") if reference.from_wos else new]
                done = at + len(old)
        return "".join([*pieces, text[done:]])

    def positions(
        self,
        names: Sequence[str],
        read: Callable[[str], list[Author]] = authors_in,
        first: int = 0,
    ) -> list[Sequence[int]]:
        """Find which authors each name of a list stands for. The list starts at author `first`.

        `et al.` stands for none. A list that leaves out some persons is matched by name, not by
        order.
        """
        found: list[Sequence[int]] = []
        for name in names:
            found.append(range(first, first := first + len(read(name))))
        rest = self.authors[first:]
        if first > len(self.authors) or not all(author.group for author in rest):
            return [self._fitting(name)[:1] for name in names]
        for name, positions in zip(names, found, strict=True):
            known = self._spelled[" ".join(name.split())]
            known += [p for p in positions if len(positions) == 1 and p not in known]
        return found

    def listed(self, names: Sequence[str], style: str = AS_LABEL) -> list[list[str]]:
        """For each name in a whole list of authors, return the labels that replace it."""
        return [
            [self.name(position, style) for position in positions] or [name]
            for name, positions in zip(names, self.positions(names), strict=True)
        ]

    def in_brackets(self, text: str, style: str = AS_LABEL, round_too: bool = False) -> str:
        """Rewrite the names in addresses such as `[Lund, Bo; Oste, Al] Reef Lab`.

        Namesakes on one paper take turns, as addresses are listed in the order of their authors.
        """
        turns: Counter[str] = Counter()

        def one(match: re.Match[str]) -> str:
            name = match[0].rstrip()
            if "@" in name:  # Embase puts the e-mail address behind the name
                name = name.rpartition(",")[0]
            fitting = self._fitting(name)
            if not fitting:
                return match[0]
            turns[name] += 1
            position = fitting[(turns[name] - 1) % len(fitting)]
            return self.name(position, style) + match[0][len(name) :]

        def all_of(names: re.Match[str]) -> str:
            before = text[max(names.start() - 3, 0) : names.start()]
            leads = before.endswith("(") and not _WITHIN_ADDRESS.fullmatch(before)
            is_bare = leads and "." not in names[0] and not self._fitting(names[0])
            if is_bare and (authors := self._byline.with_surnames(names[0])):
                return self._surnames(names[0], authors, style)
            return _PIECE.sub(one, names[0])

        return (_IN_EITHER_BRACKETS if round_too else _IN_BRACKETS).sub(all_of, text)

    def before_ids(
        self, text: str, style: str = AS_LABEL, decode: Callable[[str], str] = str
    ) -> str:
        """Rewrite the names in lists such as `Lund, Bo/0000-0002-1825-0097; Oste, Al/...`."""

        def one(match: re.Match[str]) -> str:
            fitting = self._fitting(decode(match[1])) if match[2] else []
            return self.name(fitting[0], style) + match[2] if len(fitting) == 1 else match[0]

        return _BEFORE_ID.sub(one, text)

    def leading(
        self, text: str, style: str | None = None, decode: Callable[[str], str] = str
    ) -> str:
        """Rewrite names that start a line or follow a `;`, as in `Lund, B (corresponding), Lab`.

        Without a `style`, each name keeps the style that it has.
        """

        def one(match: re.Match[str]) -> str:
            head = match[0].partition(" (")[0].rstrip()
            parts = head.split(",", 3)
            names = [",".join(parts[:count]) for count in range(1, min(len(parts), 3) + 1)]
            known = (name for name in names[::-1] if self._spelled.get(decode(name)))
            commas = self._byline.leading_name(decode(head))[0].count(",")
            name = next(known, names[min(commas, len(names) - 1)])
            fitting = self._fitting(decode(name))
            if len(fitting) > 1:
                fitting = self._working_at(fitting, decode(match[0][len(name) :]))
            if len(fitting) != 1:
                return match[0]
            return self.name(fitting[0], style or style_of([name])) + match[0][len(name) :]

        return _LINE_OR_PIECE.sub(one, text)

    def _surnames(self, text: str, authors: list[Author], style: str) -> str:
        """Rewrite Ovid's list of bare surnames, `Lund, Oste`, which stands for these authors."""
        waiting: dict[str, list[int]] = defaultdict(list)
        for author in reversed(authors):
            waiting[parse_name(author.name).surname].append(self._position[id(author)])

        def one(match: re.Match[str]) -> str:
            positions = waiting[bare_surname(match[0])]
            if not positions or self._persons[position := positions.pop()] < 0:
                return match[0]
            return self.name(position, written_like([style], AS_LABEL)).partition(",")[0]

        return _BETWEEN_COMMAS.sub(one, text)

    def _fitting(self, name: str) -> list[int]:
        """List the authors that a name may stand for: several only if they are written alike."""
        name = " ".join(name.split())
        if self._spelled.get(name):
            return self._spelled[name]
        author = self._byline.find(name) if name else None
        return [self._position[id(author)]] if author else []

    def _working_at(self, positions: list[int], address: str) -> list[int]:
        """Keep those namesakes whose affiliations share most words with an address."""
        words = set(re.findall(r"\w+", address))
        shared = [
            len(words & {*re.findall(r"\w+", self.authors[p].affiliation)}) for p in positions
        ]
        return [p for p, count in zip(positions, shared, strict=True) if count == max(shared)]
