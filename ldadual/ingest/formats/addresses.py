"""Give each author the addresses, e-mail and ids that a record lists apart from its authors."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from ldadual.corpus.affiliations import EMAIL, without_email
from ldadual.corpus.emails import fit, local_words
from ldadual.ingest.bylines import split_outside_brackets
from ldadual.ingest.formats.details import without_entities
from ldadual.ingest.record import (
    LONGEST_NAME,
    LONGEST_RECORD,
    Author,
    BadField,
    author_id,
    orcid_in,
)
from ldadual.names.parsing import Name, fold, parse_name

# Web of Science's `Lund, B; Oste, A (corresponding author), address`.
CORRESPONDING = re.compile(r" ?\((?:reprint|corresponding) author\),", re.IGNORECASE)
SEMICOLON = re.compile(";")

# Both chosen by hand, to keep the work on a list of thousands of authors in proportion to it.
_MOST_NAMESAKES = 100  # among more authors of one surname, only an equal name is trusted
_MOST_EMAIL_TRIALS = 100_000
_NAMES_FIRST = re.compile(r"\[([^]]*)](.*)|\(((?:[^()]|\([^()]*\))*+)\)(.*)", re.DOTALL)
_NEXT_NAMES = re.compile(r"(?<=\.)(?: ?,| ?;)? (?=[\[(])")
_MAYBE_NEXT_NAMES = re.compile(r"(?<=  )(?=\S)|(?<=[^\s(])(?=\()")
_END_OF_NAME = re.compile("[,.:]")
_NAME_THEN_ORCID = re.compile(r"([^;\n]+); ORCID: *(\S+)")
_LETTERS = re.compile("[a-z]+")


def add_own_addresses(author: Author, addresses: Iterable[str]) -> None:
    """Add addresses that are known to be this author's, and take the e-mail out of them."""
    found = [author.affiliation]
    for address in map(without_entities, addresses):
        if "@" in address and (email := EMAIL.search(address)):
            author.email = author.email or email[0]
            address = without_email(address)
        found.append(address.strip())
    author.affiliation = "; ".join(dict.fromkeys(filter(None, found)))


def add_in_order(authors: Sequence[Author], addresses: Sequence[Sequence[str]]) -> None:
    """Add each author's own addresses.

    PubMed repeats a corresponding author's e-mail in the addresses of the others. So an e-mail that
    several authors have goes to the one whose name it spells.
    """
    holders: dict[str, list[Author]] = defaultdict(list)
    for author, own in zip(authors, addresses, strict=True):
        add_own_addresses(author, map(without_email, own))
        for email in dict.fromkeys(e for text in own if "@" in text for e in EMAIL.findall(text)):
            holders[email].append(author)
    if not holders:
        return
    Byline(authors).add_emails(list(holders), in_order=False)
    taken = {author.email for author in authors}
    for email, sharing in holders.items():
        if len(sharing) == 1 and email not in taken:
            sharing[0].email = sharing[0].email or email


class Byline:
    """A record's authors, to be found by the names that its other fields give them."""

    def __init__(self, authors: Sequence[Author]) -> None:
        self.authors = authors
        self._contacts: list[Author] = []

    def find(self, spelling: str) -> Author | None:
        """Find the one author that a fuller or shorter spelling can stand for, or return None."""
        wanted = parse_name(spelling[:LONGEST_NAME])
        fitting = self._by_key.get(wanted.key, [])
        rivals = self._by_surname.get(wanted.surname, [])
        if not fitting and len(rivals) <= _MOST_NAMESAKES:
            fitting = [author for name, author in rivals if _may_shorten(name, wanted)]
            # Initials such as `Lund, BA` can tell Bo Arne Lund from Bo Lund. `Lund, Bo` could be
            # either.
            if len(fitting) > 1 and len(wanted.words[0]) == 1:
                fitting = [a for name, a in rivals if name.initials == wanted.initials]
        return fitting[0] if len(fitting) == 1 else None

    def all_spelled(self, spelling: str) -> list[Author]:
        """List all authors with exactly this spelling, or else the one that `find` gives."""
        return self._spelled.get(spelling) or list(filter(None, [self.find(spelling)]))

    def leading_name(self, text: str) -> tuple[str, str]:
        """Split an author's name off the start of `Lund, Bo, Reef Lab`. It is '' if none fits."""
        parts = text.split(",", 3)
        names = [",".join(parts[:count]) for count in range(1, min(len(parts), 3) + 1)]
        exact = (n for n in names[::-1] if parse_name(n[:LONGEST_NAME]).key in self._by_key)
        name = next(exact, "") or next(filter(self.find, names), "")
        return name, text[len(name) :].lstrip(", ")

    def owners(self, entries: Iterable[str]) -> Iterator[tuple[Author, str]]:
        """Yield the author and id of each `Name/ID`. An author whom two names fit gets no id."""
        claims: dict[int, list[tuple[Author, str, str]]] = defaultdict(list)
        for entry in entries:
            spelling, _, value = entry.rpartition("/")
            if spelling and (author := self.find(spelling)):
                claims[id(author)].append((author, value.strip(), parse_name(spelling).key))
        for found in claims.values():
            if len({key for _, _, key in found}) == 1 or len({v for _, v, _ in found}) == 1:
                yield found[0][0], min(value for _, value, _ in found)

    def add_ids(self, orcids: Iterable[str], ids: Iterable[str] = (), scheme: str = "") -> None:
        """Give the authors their ORCIDs and their ids, from entries written `Name/ID`."""
        for author, orcid in self.owners(orcids):
            author.orcid = orcid
        for author, own in self.owners(ids):
            author.vendor = author_id(own, scheme)

    def add_named_orcids(self, text: str) -> None:
        """Read Ovid's `Lund, Bo; ORCID: https://orcid.org/...`, which may come several times."""
        found = _NAME_THEN_ORCID.findall(text) if "ORCID" in text else ()
        self.add_ids(f"{name}/{orcid_in(link)}" for name, link in found)

    def add_addresses(self, addresses: Iterable[str], one_for_all: bool = False) -> list[str]:
        """Tie addresses to the authors who are named before them, and return the other addresses.

        An address without names belongs to a sole author. With `one_for_all`, a record's only
        address belongs to all its authors.
        """
        runs = (run for text in addresses for run in _NEXT_NAMES.split(without_entities(text)))
        lines = [line.strip() for run in runs for line in self._split_run(run)]
        reprints = [line for line in lines if CORRESPONDING.search(line)]
        lines = [line for line in lines if line and not CORRESPONDING.search(line)]
        everyones = len(self.authors) == 1 or (one_for_all and len(lines) == 1)
        found: dict[int, list[str]] = defaultdict(list)
        untied, size = [], 0
        for line in lines:
            owners, address = self._named_owners(line)
            if address is line and everyones:
                owners = list(self.authors)
            size += len(owners) * (len(address) + 1)
            if size > LONGEST_RECORD:
                raise BadField(
                    f"the authors' addresses add up to over {LONGEST_RECORD:,} characters"
                )
            for author in owners:
                found[id(author)].append(address.strip(" ."))
            if not owners:
                untied.append(without_email(address).strip(" ."))
        add_in_order(self.authors, [found[id(author)] for author in self.authors])
        for line in reprints:
            self.add_reprint_addresses(line)
        self.add_emails([e for line in lines if "@" in line for e in EMAIL.findall(line)], False)
        return list(filter(None, untied))

    def add_reprint_addresses(self, text: str) -> None:
        """Note the corresponding authors, and give their address to those who have no other."""
        names, *rest = CORRESPONDING.split(text)
        for number, part in enumerate(rest, 1):
            address, _, following = part.partition(";") if number < len(rest) else (part, "", "")
            for author in filter(None, map(self.find, names.split(";"))):
                self._contacts.append(author)
                if not author.affiliation:
                    add_own_addresses(author, [address.strip(" .")])
            names = following

    def add_correspondence(self, text: str) -> None:
        """Read `B. Lund; address; email: bo@example.org`, which may come several times."""
        begin, emails = 0, []
        for email in EMAIL.finditer(text):
            before, begin = text[begin : email.start()].lstrip(" ;,."), email.end()
            name = self.leading_name(before.partition(";")[0])[0]
            if name and (author := self.find(name)):
                author.email = author.email or email[0]
            else:
                emails.append(email[0])
        self.add_emails(emails, in_order=False)

    def add_emails(self, emails: Sequence[str], in_order: bool = True) -> None:
        """Give each e-mail address to the one author whose name it spells best.

        With `in_order`, a list of one for each author, or for each corresponding author, is
        assigned by position, unless a name contradicts that.
        """
        if not emails or len(emails) * len(self.authors) > _MOST_EMAIL_TRIALS:
            return
        owners = [self._spelled_by(email) for email in emails]
        contacts = list({id(author): author for author in self._contacts}.values())
        for listed in (self.authors, contacts) if in_order else ():
            pairs = zip(owners, listed, strict=False)
            if len(listed) == len(emails) and all(o is None or o is a for o, a in pairs):
                owners = list(listed)
                break
        for email, owner in zip(emails, owners, strict=True):
            if owner:
                owner.email = owner.email or email

    def _split_run(self, text: str) -> list[str]:
        """Split the addresses that Ovid runs together, at each place where authors are named."""
        lines: list[list[str]] = []
        for piece in _MAYBE_NEXT_NAMES.split(text):
            if not lines or self._named_owners(piece.strip())[0]:
                lines.append([])
            lines[-1].append(piece)
        return list(map("".join, lines))

    def _spelled_by(self, email: str) -> Author | None:
        words = local_words(email)
        fits = [fit(name, words) for name in self._names]
        best = max(fits, default=0)
        return self.authors[fits.index(best)] if best and fits.count(best) == 1 else None

    def _named_owners(self, line: str) -> tuple[list[Author], str]:
        """Return the authors who are named at the start of a line, and the address after them."""
        match = _NAMES_FIRST.fullmatch(line)
        if match is None:
            return self._owner_without_brackets(line)
        if match[3] and (by_surname := self.with_surnames(match[3])) is not None:
            return by_surname, match[4]
        owners = []
        for entry in dict.fromkeys(split_outside_brackets(match[1] or match[3] or "", SEMICOLON)):
            named = self.all_spelled(EMAIL.sub("", entry).strip(" ,"))
            owners += named
            if len(named) == 1 and (email := EMAIL.search(entry)):
                named[0].email = named[0].email or email[0]
        if line[0] == "(" and not owners:
            return [], line
        return owners, match[2] or match[4] or ""

    def _owner_without_brackets(self, line: str) -> tuple[list[Author], str]:
        """Read `Lund, Bo. Reef Lab`, with a full stop, a colon or a comma after the name."""
        if self._by_surname.keys().isdisjoint(_LETTERS.findall(fold(line[:50]))):
            return [], line
        ends = [end.end() for end in _END_OF_NAME.finditer(line, 0, 100)][:6]
        for end in ends[::-1]:
            if named := self._by_key.get(parse_name(line[:end]).key):
                return named, line[end:].lstrip(" .:,")
        # `Johns Hopkins, Baltimore` would fit an author `Hopkins, J.`, so a spelling that is not
        # the author's own counts only in the form `Family, Given`.
        end = line.find(":", 0, 60) + 1 or next((end for end in ends if line[end - 1] == "."), 0)
        if line.count(",", 0, end) == 1 and (author := self.find(line[:end])):
            return [author], line[end:].lstrip(" .:,")
        return [], line

    def with_surnames(self, text: str) -> list[Author] | None:
        """Find the authors in a list of surnames, as Ovid's `Lund, Oste`. None means no such list.

        If the record has more authors of a surname than the list does, it is unclear who is meant,
        and they are left out.
        """
        if ";" in text or "@" in text:
            return None
        listed = Counter(map(bare_surname, text.split(",")))
        known = {surname: self._by_surname.get(surname, []) for surname in listed}
        if 2 * sum(map(bool, known.values())) <= len(listed):
            return None
        return [a for s, found in known.items() if len(found) == listed[s] for _, a in found]

    @cached_property
    def _names(self) -> list[Name]:
        return [parse_name(author.name[:LONGEST_NAME]) for author in self.authors]

    @cached_property
    def _spelled(self) -> dict[str, list[Author]]:
        found = defaultdict(list)
        for author in self.authors:
            found[author.name].append(author)
        return found

    @cached_property
    def _by_key(self) -> dict[str, list[Author]]:
        found = defaultdict(list)
        for name, author in zip(self._names, self.authors, strict=True):
            found[name.key].append(author)
        return found

    @cached_property
    def _by_surname(self) -> dict[str, list[tuple[Name, Author]]]:
        found = defaultdict(list)
        for name, author in zip(self._names, self.authors, strict=True):
            found[name.surname].append((name, author))
        return found


def bare_surname(text: str) -> str:
    """Parse a surname that stands alone. In a rewritten file it may have its label's number."""
    return parse_name(text[:LONGEST_NAME].rstrip(" -0123456789")).surname


def _may_shorten(one: Name, other: Name) -> bool:
    if len(one.words) < 2 or len(other.words) < 2:
        return False
    shorter, longer = sorted((one.words[0], other.words[0]), key=len)
    return longer.startswith(shorter)
