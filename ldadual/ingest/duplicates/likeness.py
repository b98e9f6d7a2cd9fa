"""Judge whether two records are one publication. docs/duplicates.md states these rules in words.

Losing a work is worse than counting one twice, so a doubtful pair is left apart. The thresholds
were chosen by hand, on the two searches that the page reports.
"""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from rapidfuzz import fuzz, process

from ldadual.corpus import Corpus
from ldadual.ingest.duplicates.places import (
    Agreement,
    Pages,
    compare_issues,
    compare_pages,
    compare_venues,
    issue_in,
    pages_in,
    split_venue,
    volume_in,
)
from ldadual.ingest.duplicates.titles import Title, Wording
from ldadual.ingest.record import KeyKind, kind_of
from ldadual.names.parsing import Name
from ldadual.record_types import NOTICES

DIFFERENT, UNKNOWN, ALIKE, SAME = Agreement
_LONG_TITLE = 4  # words, less the smallest: two papers by one team rarely share so many by chance
_FRONT_PAGES = 20
_LONGEST_ISSUE = 200  # pages. A higher page number shows that pages run on through the volume
_WHOLE_BOOKS = {"book", "thesis"}
_MOST_RESPELT = 30  # authors; in longer lists, the names that are spelt alike are enough


def plain_doi(doi: str) -> str:
    """Strip from a DOI what a link adds. This is only for comparing: stored keys keep it."""
    return unquote(doi).rstrip("/")


class RecordView:
    """One record's fields, each worked out when a comparison first needs it."""

    def __init__(self, corpus: Corpus, row: int) -> None:
        self.corpus, self.row = corpus, row
        self.kind = kind_of(int(corpus.origins.key_kind[row]))
        self.year, self.pubmed = int(corpus.year[row]), int(corpus.origins.pubmed[row])

    @cached_property
    def key(self) -> str:
        return self.corpus.keys[self.row]

    @cached_property
    def doi(self) -> str:
        return plain_doi(self.corpus.dois[self.row])

    @cached_property
    def title(self) -> Title:
        return Title(self.corpus.titles[self.row])

    @cached_property
    def venue(self) -> tuple[str, str]:
        """The venue, and the meeting whose abstracts it printed, or ''."""
        venue = self.corpus.venue[self.row]
        return split_venue(self.corpus.venues[venue] if venue >= 0 else "")

    @cached_property
    def type(self) -> str:
        return self.corpus.type.text(self.row)

    @cached_property
    def issue(self) -> str:
        return self.corpus.issue.text(self.row) or issue_in(self.corpus.volume.text(self.row))

    @cached_property
    def volume(self) -> int:
        volume = volume_in(self.corpus.volume.text(self.row))
        return 0 if volume == self.year else volume

    @cached_property
    def pages(self) -> Pages:
        return pages_in(self.corpus.pages.text(self.row))

    @property
    def is_full_paper(self) -> bool:
        return self.pages.of_article and not self.venue[1]

    @cached_property
    def names(self) -> list[Name]:
        first, end = self.corpus.mention_start[self.row : self.row + 2]
        return list(map(Name.from_form, self.corpus.forms.take(self.corpus.spelling[first:end])))

    @cached_property
    def persons(self) -> list[Name]:
        return [name for name in self.names if not name.group and name.surname != "anonymous"]

    @cached_property
    def initials(self) -> dict[str, set[str]]:
        """For each word of the authors' names, the initials of the words that stand with it."""
        beside: dict[str, set[str]] = defaultdict(set)
        for name in self.persons:
            for word in name.words:
                beside[word].update(other[0] for other in name.words if other != word)
        return dict(beside)


class Finding(NamedTuple):
    strength: int  # above 0 for one work; 0 if too little is known; -1 if they cannot be one
    reason: str
    doubtful: bool = False  # they are left apart, though title and authors agree


class Pair:
    def __init__(self, a: RecordView, b: RecordView) -> None:
        self.a, self.b = a, b
        self.title = a.title.match(b.title)
        self.pages = compare_pages(a.pages, b.pages)
        self.volume = _compare(a.volume, b.volume)
        self.issue = compare_issues(a.issue, b.issue)
        for one, other in ((a, b), (b, a)):
            # Where Embase leaves a field out, the volume, issue and pages slip into other fields.
            if self.volume != SAME and other.volume and one.issue == str(other.volume):
                self.issue = UNKNOWN
                if not one.volume or str(one.volume) == other.issue:
                    self.volume = SAME
                    if self.pages == DIFFERENT and str(one.pages.first) == other.issue:
                        self.pages = UNKNOWN
        self.years = abs(a.year - b.year) if a.year and b.year else None

    @cached_property
    def venue(self) -> Agreement:
        (ours, our_meeting), (theirs, their_meeting) = self.a.venue, self.b.venue
        if bool(our_meeting) == bool(their_meeting):
            return compare_venues(ours, theirs)
        # The record without the note may name the meeting, and not the journal.
        by_meeting = compare_venues(our_meeting or ours, their_meeting or theirs)
        return SAME if by_meeting == SAME else compare_venues(ours, theirs)

    @cached_property
    def authors(self) -> Agreement:
        return _compare_authors(self.a, self.b)

    def share_doi_rightly(self) -> bool:
        """Whether two records with one DOI are copies, not two items of a supplement or book."""
        a, b, title = self.a, self.b, self.title
        if _compare(a.pubmed, b.pubmed) == DIFFERENT or self.authors == DIFFERENT:
            return False
        if not a.title.words or not b.title.words:
            return True
        if self._notices_differ() or (title.extra_number and title.share >= 0.5):
            return self.pages >= ALIKE and self.authors == SAME and not title.numbers_clash
        if a.type == b.type == "chapter" and self.pages < ALIKE:  # it may be their book's DOI
            return title.plain and self.pages != DIFFERENT
        if title.wording >= Wording.PART:
            return title.wording == Wording.SAME or self.pages != DIFFERENT
        if self.pages == DIFFERENT or self.authors == ALIKE:
            return False
        if self._fill_one_article() or self._translated():
            return True
        supplement = "suppl" in a.doi or a.pages.lettered or b.pages.lettered
        return self._in_two_files() and not supplement and title.share >= 0.6  # reworded for print

    def finding(self) -> Finding:
        """Judge two records that share no id."""
        if obstacle := self._obstacle():
            return Finding(-1, obstacle, self._look_alike())
        if self.pages >= ALIKE and self._on_same_pages():
            return Finding(3 if self.title.wording >= Wording.PART else 2, self._agreements())
        if self.pages < ALIKE and self._same_but_for_pages():
            return Finding(2 if self.title.wording == Wording.SAME else 1, self._agreements())
        return Finding(0, "too little else agrees", self._look_alike())

    def _obstacle(self) -> str:
        """Name what shows the two to be different works, whatever else they share, or return ''."""
        a, b = self.a, self.b
        same_place = self.pages >= ALIKE and self.volume == SAME
        # Some papers were given a second DOI by an archive, or a second PubMed id by mistake.
        surely = same_place and self._fill_one_article() and self._look_alike()
        if a.kind == b.kind == KeyKind.DBLP:
            return "two dblp keys"
        if not (a.doi.startswith(b.doi) or b.doi.startswith(a.doi) or surely):
            return "different DOIs"
        if _compare(a.pubmed, b.pubmed) == DIFFERENT and not surely:
            return "different PubMed ids"
        if self._notices_differ():
            return f"one is a {a.title.notice or b.title.notice}"
        if self.title.numbers_clash and not (self._fill_one_article() and self.title.share < 0.7):
            return "different numbers in the titles"
        if not (self.title.plain or self._fill_one_article()) and a.title.contrasts_with(b.title):
            return "different words in the titles"
        if (self.years or 0) > 1 and not same_place:
            return "different years"
        unique = self._fill_one_article() or (self.pages == SAME and a.pages.first >= 1000)
        if self.volume == DIFFERENT and not (self.years == 0 and (unique or self._misfiled())):
            return "different volumes"
        if self.pages == DIFFERENT and not self._pages_mistyped():
            return "different pages"
        if self.issue == DIFFERENT and (self.pages < ALIKE or self._may_be_column()):
            return "different issues"
        return self._obstacle_without_pages() if self.pages == UNKNOWN else ""

    def _obstacle_without_pages(self) -> str:
        a, b, title = self.a, self.b, self.title
        types = {a.type, b.type} - {"", "other"}
        if len(types) == 2 and not types.isdisjoint({*_WHOLE_BOOKS, *NOTICES}):
            return "" if types == _WHOLE_BOOKS else "different types"
        if any(one.venue[1] and other.is_full_paper for one, other in ((a, b), (b, a))):
            return "one is a meeting's abstract"
        if compare_venues(a.venue[1], b.venue[1]) == DIFFERENT and self.volume != SAME:
            return "different meetings"
        unplaced = not a.pages.first and not b.pages.first
        if unplaced and a.type == b.type == "chapter" and not (a.venue[0] or b.venue[0]):
            return "the title may be their book's"
        # Both may match a third record that lacks the word, and must not be joined through it.
        reworded = title.wording in (Wording.SIMILAR, Wording.SAME) and not title.plain
        return "different words in the titles" if unplaced and reworded else ""

    def _on_same_pages(self) -> bool:
        """Judge two records that start on the same page."""
        a, b, title = self.a, self.b, self.title
        long = a.pages.of_article or b.pages.of_article
        one_volume = self.volume == SAME or (self.venue >= ALIKE and self.years == 0)
        if self.authors == DIFFERENT:
            return False
        if a.title.recurs or b.title.recurs:
            # Some journals count pages anew in each issue, and open each with an editorial.
            placed = self.pages == SAME and (a.pages.first > _FRONT_PAGES or self._in_two_files())
            return placed and one_volume and self.authors == SAME and title.wording >= Wording.PART
        if not (one_volume or (long and not self.years) or self._fill_one_article()):
            return self._same_but_for_pages()
        if a.pages.first == 1 and not title.plain:  # reports and online papers all start there
            return self._same_but_for_pages()
        if title.wording == Wording.SAME:
            return True
        if title.wording == Wording.PART and (a.pages.first > 1 or self.pages == SAME):
            return title.shared >= (2 if self.authors >= ALIKE else _LONG_TITLE)
        # Several abstracts by one team can stand on one page, but not several articles.
        if title.wording == Wording.SIMILAR and long and one_volume:
            return self.authors == SAME or (self._fill_one_article() and self.venue >= ALIKE)
        if self._fill_one_article():
            return one_volume and self.authors == SAME and self._translated()
        return self._same_but_for_pages()

    def _same_but_for_pages(self) -> bool:
        """Judge two records without relying on their pages."""
        a, b, title = self.a, self.b, self.title
        if title.wording < Wording.PART or title.extra_number or a.title.recurs or b.title.recurs:
            return False
        long = title.shared >= _LONG_TITLE
        one_venue = self.venue == SAME or (self.venue == ALIKE and self.volume == SAME)
        # A record without its pages may come from a careless citation, so its title may vary.
        # Otherwise a word that differs may name another country, disease or kind of study.
        half_cited = self.volume == SAME and bool(a.pages.first) != bool(b.pages.first)
        if not (title.plain or half_cited):
            return False
        if self.authors != SAME:
            whole = title.wording == Wording.SAME and title.shared >= 2 * _LONG_TITLE
            return self.authors != DIFFERENT and whole and one_venue and self.years == 0
        if title.wording == Wording.PART:
            return one_venue and self.years == 0 and long and title.share >= 0.5
        if self.years:
            # Online in one year and in an issue in the next; or else a yearly report.
            placed = [bool(entry.volume) + bool(entry.pages.first) for entry in (a, b)]
            return one_venue and long and (self.volume == SAME or placed[0] != placed[1])
        if self.venue == UNKNOWN:
            return long
        return one_venue and (long or self.years == 0)

    def _may_be_column(self) -> bool:
        """Whether they may be a column that stands on the same pages in each issue."""
        pages, own_title = self.a.pages, self.title.shared > _LONG_TITLE + 1
        by_team = bool(self.a.persons[1:] and self.b.persons[1:])
        if pages.lettered:  # as in a supplement, whose number databases give in several ways
            return not (own_title or by_team)
        return pages.first <= _LONGEST_ISSUE and not (own_title and by_team)

    def _misfiled(self) -> bool:
        """Tell whether all agrees but the volume, which may really be a supplement's number."""
        placed = self.pages >= ALIKE and self.venue >= ALIKE
        return placed and self._look_alike() and not self._may_be_column()

    def _translated(self) -> bool:
        return self.a.title.language != self.b.title.language

    def _in_two_files(self) -> bool:
        """Tell whether they come from two files, since one file seldom lists a paper twice."""
        return bool(self.a.corpus.source[self.a.row] != self.b.corpus.source[self.b.row])

    def _notices_differ(self) -> bool:
        return self.a.title.notice != self.b.title.notice

    def _fill_one_article(self) -> bool:
        """Tell whether both have the same range of pages, and it is as long as an article's."""
        return self.pages == SAME and self.a.pages.of_article

    def _pages_mistyped(self) -> bool:
        a, b = self.a.pages, self.b.pages
        overlap = a.of_article and b.of_article and max(a.first, b.first) < min(a.last, b.last)
        return overlap and self.volume == SAME

    def _look_alike(self) -> bool:
        worded = self.title.wording == Wording.SAME and self.title.shared >= _LONG_TITLE
        return worded and not self.a.title.recurs and self.authors == SAME

    def _agreements(self) -> str:
        agreeing = {
            "title": self.title.wording >= Wording.PART,
            "authors": self.authors >= ALIKE,
            "year": self.years == 0,
            "venue": self.venue >= ALIKE,
            "volume": self.volume == SAME,
            "pages": self.pages >= ALIKE,
        }
        *most, last = (field for field, agrees in agreeing.items() if agrees)
        return f"same {', '.join(most)} and {last}" if most else f"same {last}"


def _compare(one: int, other: int) -> Agreement:
    return UNKNOWN if not one or not other else SAME if one == other else DIFFERENT


def _compare_authors(a: RecordView, b: RecordView) -> Agreement:
    """Compare the authors. A list that is cut short can be SAME; two scripts give UNKNOWN."""
    if not a.persons or not b.persons:
        return SAME if a.names and a.names == b.names and a.names[0].words[1:] else UNKNOWN
    if a.persons[0].surname.isascii() != b.persons[0].surname.isascii():
        return UNKNOWN
    found = [[_is_on(name, other) for name in one.persons] for one, other in ((a, b), (b, a))]
    least, most = sorted(sum(side) / len(side) for side in found)
    firsts = min(side[0] for side in found)
    if least >= 0.75 or (most >= 0.75 and (firsts == 1 or a.persons[1:] and b.persons[1:])):
        return SAME
    return ALIKE if most >= 0.5 or firsts else DIFFERENT


def _is_on(name: Name, entry: RecordView) -> float:
    """Score 1 if the name seems to be on the record, in any word order, and 0.5 for a surname."""
    surname = name.surname
    if surname in entry.initials:
        ours, theirs = {word[0] for word in name.words[:-1]}, entry.initials[surname]
        return 1 if ours & theirs or not ours or not theirs else 0.5
    if any(len(word) > 1 and surname[0] in entry.initials.get(word, ()) for word in name.words):
        return 1 if len(entry.persons) > 1 or entry.persons[0].surname in name.words else 0
    if len(surname) < 4 or len(entry.persons) > _MOST_RESPELT:
        return 0
    words = [word for word in entry.initials if len(word) >= 4]
    if any(surname in word or word in surname for word in words):
        return 1
    return bool(process.extractOne(surname, words, scorer=fuzz.ratio, score_cutoff=80))
