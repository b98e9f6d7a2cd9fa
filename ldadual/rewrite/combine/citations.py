"""Write a work's references in one style, so that a cited work has one text throughout the file."""

from collections.abc import Iterator
from functools import lru_cache

from ldadual.names.parsing import letters
from ldadual.rewrite.cited import surname_key
from ldadual.rewrite.combine.works import CombinedWorks, Copy
from ldadual.rewrite.persons import PersonNames
from ldadual.rewrite.references import CitedReference, parse_reference, reference_spans


class Citations:
    """Writes references in Web of Science's style if `as_wos`, and otherwise in Scopus's.

    `mixed` means that the references come from several formats. One in another style is then
    replaced by the text with which some other record cites the same work in the wanted style.
    """

    def __init__(self, works: CombinedWorks, names: PersonNames, as_wos: bool, mixed: bool) -> None:
        self._works, self._names, self._as_wos = works, names, as_wos
        self._local = lru_cache(None)(self._reference_to)
        self._in_style: dict[int, str] = {}  # texts in the wanted style, by `_identities`
        # The wanted style's name for a source, by the letters of its name in another style.
        self._sources: dict[str, str] = {}
        if mixed:
            self._learn_texts()
        self.count = 0  # of the references so far that cite a work in the file

    def of(self, work: int) -> list[str]:
        """List the references of the copy with the most complete ones.

        From the other copies, only references to works in the combined file are added.
        """
        lists = [list(_references(copy)) for copy in self._works.copies[work]]
        lists.sort(key=lambda found: -sum(bool(r.year) + bool(r.doi) for r in found) - bool(found))
        texts: dict[str, None] = {}
        local = set()
        for references in lists:
            for reference in references:
                cited = self._names.cited.find(reference)
                if cited and cited.work in self._works.copies:
                    texts[self._local(cited.work)] = None
                    local.add(cited.work)
                elif references is lists[0]:
                    texts[self._outside(reference)] = None
        self.count += len(local)
        # In Scopus's style only a year ends a reference, so one without would swallow the next.
        return [*texts] if self._as_wos else sorted(texts, key=lambda text: text[-1] != ")")

    def _reference_to(self, number: int) -> str:
        """Cite a work in the file by its record's own details, so that tools match the two."""
        work = self._works[number]
        style = "Lund BA" if self._as_wos else "Lund B.A."
        author = self._names.name(work.listed[0].person, style) if work.authors else ""
        reference = CitedReference(
            year=work.year,
            source=work.short_venue if self._as_wos else work.venue,
            volume=work.volume,
            issue=work.issue,
            pages="-".join(filter(None, work.page_range)),
            doi=work.doi,
            middle=work.title,
        )
        return reference.as_wos(author) if self._as_wos else reference.as_scopus(author)

    def _outside(self, reference: CitedReference) -> str:
        """Write a reference to a work that is not in the file."""
        if self._in_style and not self._is_in_style(reference):
            twin = next(filter(None, map(self._in_style.get, _identities(reference))), None)
            source = self._sources.get(letters(reference.source), reference.source)
            reference = parse_reference(twin) if twin else reference._replace(source=source)
        is_bare_doi = self._as_wos and reference.doi and " " not in reference.text
        if (self._as_wos and reference.from_wos) or not (reference.year or is_bare_doi):
            return reference.text.replace("; ", ", ")
        return reference.as_wos() if self._as_wos else reference.as_scopus()

    def _is_in_style(self, reference: CitedReference) -> bool:
        return reference.from_wos if self._as_wos else bool(reference.middle)

    def _learn_texts(self) -> None:
        """Note how the wanted style writes each cited work and each source."""
        other_sources: dict[int, str] = {}
        for copy in (copy for copies in self._works.copies.values() for copy in copies):
            for reference in _references(copy):
                for identity in _identities(reference):
                    if self._is_in_style(reference):
                        self._in_style.setdefault(identity, reference.text)
                    elif reference.source:
                        other_sources.setdefault(identity, reference.source)
        for identity, source in other_sources.items():
            if identity in self._in_style and letters(source) not in self._sources:
                self._sources[letters(source)] = parse_reference(self._in_style[identity]).source


def _references(copy: Copy) -> Iterator[CitedReference]:
    for line in copy.references.splitlines():
        spans = reference_spans(line) if "; " in line else [(0, len(line))]
        yield from (parse_reference(line[begin:end]) for begin, end in spans if begin < end)


def _identities(reference: CitedReference) -> Iterator[int]:
    """Yield hashes that are equal for two vendors' references to one work."""
    if reference.doi:
        yield hash(reference.doi)
    if reference.author and reference.volume and reference.page not in ("", "1"):
        surname = surname_key(reference.name[0])
        yield hash((surname, reference.year, reference.volume, reference.page.lower()))
