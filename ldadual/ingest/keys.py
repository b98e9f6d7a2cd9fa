"""Keys for records that have none or that share one, and fingerprints."""

import dataclasses
from collections import defaultdict

import numpy as np

from ldadual.columns.arrays import Index, UInt8, UInt64, look_up
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes, mix, replace, row_sums
from ldadual.corpus import Corpus
from ldadual.ingest.record import DERIVED_PREFIX, SUFFIXED, KeyKind
from ldadual.runtime.progress import log

_SUFFIX_DIGITS = 8


def with_keys(draft: Corpus) -> Corpus:
    """Give each record a fingerprint and, if it has no key, its DOI or a derived one."""
    kind = draft.origins.key_kind.copy()
    keyless = np.flatnonzero(kind == KeyKind.DERIVED)
    keys = draft.keys
    if len(keyless):
        dois = draft.dois.take(keyless)
        derived = _paper_hashes(draft)[keyless].tolist()
        made = (doi or f"{DERIVED_PREFIX}{h:016x}" for doi, h in zip(dois, derived, strict=True))
        keys = replace(keys, keyless, Strings.of(made))
        kind[keyless[np.diff(dois.start) > 0]] = KeyKind.DOI
    origins = dataclasses.replace(draft.origins, key_kind=kind)
    return with_fingerprints(dataclasses.replace(draft, keys=keys, origins=origins))


def with_fingerprints(draft: Corpus) -> Corpus:
    return dataclasses.replace(draft, fingerprint=_content_hashes(draft) ^ hashes(draft.keys))


def without_suffixes(corpus: Corpus) -> Corpus:
    """Take off the suffixes, so that records have the keys that their files gave them."""
    rows = np.flatnonzero(corpus.origins.key_kind & SUFFIXED)
    return _renamed(corpus, rows, [corpus.keys[row].rpartition("~")[0] for row in rows])


def with_suffixes(draft: Corpus, rows: Index) -> Corpus:
    """Suffix shared keys with a hash of the content, which does not depend on the files' order."""
    if not len(rows):
        return draft
    paper = _paper_hashes(draft)
    by_key = defaultdict(list)
    for row in rows[np.argsort(draft.fingerprint[rows])].tolist():
        by_key[draft.keys[row]].append(row)
    renamed: dict[int, str] = {}
    for key, sharers in sorted(by_key.items()):
        taken: set[int] = set()
        for row in sharers:
            suffix = int(paper[row]) % 16**_SUFFIX_DIGITS
            while suffix in taken:
                suffix += 1
            taken.add(suffix)
            renamed[row] = f"{key}~{suffix:0{_SUFFIX_DIGITS}x}"
    first = min(by_key)
    more = f"; so do the papers of {len(by_key) - 1:,} more keys" if len(by_key) > 1 else ""
    log.warning(
        "warning: %d different papers have the key %s, and are kept as %s%s",
        len(by_key[first]),
        first,
        ", ".join(renamed[row] for row in by_key[first][:3]),
        more,
    )
    return _renamed(draft, np.array(list(renamed)), list(renamed.values()))


def _renamed(corpus: Corpus, rows: Index, texts: list[str]) -> Corpus:
    """Put a suffix on the keys of `rows`, or take it off."""
    if not len(rows):
        return corpus
    keys = Strings.of(texts)
    fingerprint = corpus.fingerprint.copy()
    fingerprint[rows] ^= hashes(corpus.keys.take(rows)) ^ hashes(keys)
    kind: UInt8 = corpus.origins.key_kind.copy()
    kind[rows] ^= SUFFIXED
    return dataclasses.replace(
        corpus,
        keys=replace(corpus.keys, rows, keys),
        fingerprint=fingerprint,
        origins=dataclasses.replace(corpus.origins, key_kind=kind),
    )


def _paper_hashes(corpus: Corpus) -> UInt64:
    """Hash what a citation would give: the title, venue, year and names."""
    authors = _author_hashes(corpus, look_up(hashes(corpus.names), corpus.name, 0))
    venue = look_up(hashes(corpus.venues), corpus.venue, 0)
    return mix([hashes(corpus.titles), venue, corpus.year, authors])


def _content_hashes(corpus: Corpus) -> UInt64:
    """Hash a record's content, except its key and the optional fields that `revision` adds."""
    mention = look_up(mix([hashes(corpus.spellings), hashes(corpus.forms)]), corpus.spelling, 0)
    for table, column in (
        (corpus.affiliations, corpus.affiliation),
        (corpus.origins.claims, corpus.origins.claim),
        (corpus.ids.values, corpus.ids.orcid),
        (corpus.ids.values, corpus.ids.vendor),
    ):
        mention = mix([mention, look_up(hashes(table), column, 0)])
    authors = _author_hashes(corpus, mention)
    return mix([_paper_hashes(corpus), authors, hashes(corpus.dois), corpus.origins.pubmed])


def _author_hashes(corpus: Corpus, by_mention: UInt64) -> UInt64:
    start = corpus.mention_start
    position = np.arange(corpus.mentions) - np.repeat(start[:-1], np.diff(start))
    return row_sums(mix([by_mention, position]), start)
