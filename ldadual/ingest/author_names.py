"""Parse the names of a draft: each distinct name once, and in parallel if there are many."""

import dataclasses
from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from ldadual.columns.arrays import Index, distinct, look_up
from ldadual.columns.dictionary import Labels, used_rows
from ldadual.columns.strings import Strings
from ldadual.columns.texts import column_of, join, numbered, tidy
from ldadual.corpus import Corpus, emails
from ldadual.corpus.selection import spelling_pairs
from ldadual.ingest import dblp_ids
from ldadual.names.parsing import (
    Name,
    NameOrder,
    order_shown,
    parse_name,
    plain_words,
    split_homonym,
)
from ldadual.runtime.progress import progress
from ldadual.runtime.workers import Workers

# How a mention's text is parsed.
_GIVEN_FIRST, _SURNAME_FIRST, _GROUP = range(3)
_CHUNK = 1 << 14
_WORTH_PROCESSES = 250_000  # names; parsing fewer takes about as long as starting a process
_MOST_VOTES = 20_000  # chosen by hand


def with_names(
    draft: Corpus, files: Sequence[tuple[int, NameOrder | None]], workers: Workers
) -> Corpus:
    """Parse a draft's names. `files` gives each file's number of mentions and order of names.

    E-mail addresses are hashed here, once they have been compared with the names.
    """
    reading = np.zeros(draft.mentions, np.int8)
    first = 0
    for mentions, order in files:
        span = slice(first, first + mentions)
        if (order or _prevailing_order(draft, draft.spelling[span])) != "given-first":
            reading[span] = _SURNAME_FIRST
        first += mentions
    reading[(np.diff(draft.forms.start) > 0)[draft.spelling]] = _GROUP
    case = draft.spelling * 3 + reading
    cases, moved = used_rows(3 * len(draft.spellings), case)
    case = moved[case]

    chunks = np.split(cases, range(_CHUNK, len(cases), _CHUNK))
    tasks = ((draft.spellings.take(chunk // 3), chunk % 3) for chunk in chunks)
    parsed = []
    with progress("parsing names", len(cases), "names") as bar:
        for columns in workers.map(_parse, None, tasks, processes=len(cases) > _WORTH_PROCESSES):
            parsed.append(columns)
            bar.update(len(columns[0]))
    spellings, forms, names, numbers = (join(*column) for column in zip(*parsed, strict=True))
    del parsed, reading

    (pairs, pair), (names, name), (numbers, number) = workers.side_by_side(
        lambda: numbered(spelling_pairs(spellings, forms)),
        partial(numbered, names),
        partial(numbered, numbers),
    )
    example = np.empty(len(pairs), np.int32)
    example[pair] = np.arange(len(pair))
    origins = draft.origins
    claims, claim = dblp_ids.claims(origins.claims, origins.claim, numbers, number[case])
    forms, spelling, email = forms.take(example), pair[case], draft.email
    if len(email.values):
        draft.email_owner = emails.owners_of(email, forms, spelling)
        values, moved = numbered(emails.hashed(email.values))
        email = Labels(values, look_up(moved, email.index))
    return dataclasses.replace(
        draft,
        email=email,
        spelling=spelling,
        spellings=spellings.take(example),
        forms=forms,
        spelling_name=name[example],
        names=names,
        origins=dataclasses.replace(origins, claim=claim, claims=claims),
    )


def _parse(_: None, task: tuple[Strings, Index]) -> list[Strings]:
    """Parse texts into four columns: spelling, form, name, and the text if it has a dblp number."""
    texts, readings = task
    columns: list[list[str]] = [[], [], [], []]
    spellings, forms, names, numbered_texts = columns
    for raw, reading in zip(texts, readings.tolist(), strict=True):
        order: NameOrder = "surname-first" if reading == _SURNAME_FIRST else "given-first"
        if reading != _GROUP and (words := plain_words(raw, order)):  # a shortcut for most names
            spelling, form, numbered_text = raw, " ".join(words), ""
            key = Name(tuple(words)).key if len(words) > 2 else form
        else:
            text = tidy(raw) or "?"
            spelling, number = (text, "") if reading == _GROUP else split_homonym(text)
            name = parse_name(spelling, order, reading == _GROUP)
            form, key, numbered_text = name.form, name.key, number and text
        spellings.append(spelling)
        forms.append(form)
        names.append(key)
        numbered_texts.append(numbered_text)
    return list(map(column_of, columns))


def _prevailing_order(draft: Corpus, spelling: Index) -> NameOrder:
    rows = distinct(spelling)
    sample = draft.spellings.take(rows[:: len(rows) // _MOST_VOTES + 1])
    votes = Counter(order_shown(split_homonym(text)[0]) for text in set(map(tidy, sample)))
    return "surname-first" if votes["surname-first"] > votes["given-first"] else "given-first"
