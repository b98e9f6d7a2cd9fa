"""Cut from a large result the small part that is needed to match some new records."""

from dataclasses import replace

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, UInt64, among, group_by, renumber, take_rows
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, hashes, join, mix
from ldadual.corpus import Corpus
from ldadual.files.artifacts import digests
from ldadual.ids.assignment import assign_ids
from ldadual.ingest.assembly import select_records
from ldadual.names.index import Focus, find_related
from ldadual.names.words import NameWords
from ldadual.query.portraits import records_of
from ldadual.resolve.resolution import Cause, Links, Persons
from ldadual.resolve.rules import spanning
from ldadual.store.result import HeldResult, StoredResult
from ldadual.topics.model import Topics

_OTHER_RECORDS = 5_000


def records_around(result: StoredResult, new: Corpus) -> Index:
    """Select the records of every person whom a name in `new` may stand for.

    An even sample of the other records is added, so that the evidence knows what is common.
    """
    corpus, label = result.corpus, result.persons.label
    candidate = np.zeros(len(label), bool)
    candidate[label[_related_names(corpus, new)[corpus.spelling_name][corpus.spelling]]] = True
    same_keys = [record for record in map(corpus.find_record, new.keys) if record >= 0]
    others = np.arange(0, corpus.records, 1 + corpus.records // _OTHER_RECORDS)
    theirs = records_of(corpus, np.flatnonzero(candidate[label]))
    return np.unique(np.concatenate([theirs, others, np.array(same_keys, np.int64)]))


def excerpt(result: StoredResult, records: Index) -> StoredResult:
    """Cut the result down to these sorted `records`. Persons keep their ids and corrections."""
    corpus = select_records(result.corpus, records)
    mentions = take_rows(result.corpus.mention_start, records)[1]
    persons = _persons(result.persons, mentions, corpus)
    number = np.empty(persons.groups, np.int64)
    number[persons.label] = result.ids.number[result.persons.label[mentions]]
    return HeldResult(
        corpus=corpus,
        topics=_topics(result.topics, result.corpus, records, corpus),
        persons=persons,
        ids=replace(assign_ids(corpus, persons), number=number),
        classifier=result.classifier,
        method=result.method,
    )


def _related_names(corpus: Corpus, new: Corpus) -> Bool:
    """Tell which names relate to one in `new`, and share its initial and surname in some order."""
    forms = [form.split() for form in new.forms]
    swapped = Strings.of(" ".join(words[-1:] + words[:-1]) for words in forms)
    near = among(_initial_and_surname(corpus.names), _initial_and_surname(join(new.forms, swapped)))
    spellings = np.flatnonzero(near[corpus.spelling_name])
    words = NameWords.of_forms(join(corpus.forms.take(spellings), new.forms))
    related = find_related(words, Focus(np.arange(len(words)) >= len(spellings), spellings[:0]))
    found = related.name[related.start[len(spellings)] :]
    wanted = np.zeros(len(corpus.names), bool)
    wanted[corpus.spelling_name[spellings[found[found < len(spellings)]]]] = True
    wanted[[name for name in map(corpus.names.find, new.names) if name >= 0]] = True
    return wanted


def _initial_and_surname(names: Strings) -> UInt64:
    first, end = names.start[:-1], names.start[1:]
    after_space = np.append(0, np.flatnonzero(names.data == ord(" ")) + 1)
    last_word = np.maximum(after_space[np.searchsorted(after_space, end) - 1], first)
    pieces = Strings(names.data, np.append(0, np.column_stack([last_word, end])))
    return mix([hashes(pieces)[1::2], names.data[first]])


def _persons(whole: Persons, mentions: Index, corpus: Corpus) -> Persons:
    label, place = renumber(whole.label[mentions]), np.full(len(whole.label), -1, np.int32)
    place[mentions] = np.arange(len(mentions))
    merges = whole.merges.take((place >= 0)[whole.merges.left]).through(place)
    # A person with records outside the excerpt may have been joined through those.
    members = group_by(label, 0)[1]
    follows = np.flatnonzero(np.diff(label[members]) == 0)
    rest = Links.of(members[follows], members[follows + 1], Cause.SCORE)
    return Persons(
        parameters={name: v for name, v in whole.parameters.items() if name not in _CORRECTED},
        inputs=whole.inputs | digests(corpus),
        label=label,
        confidence=whole.confidence[mentions],
        merges=spanning(len(label), Links.concatenate([merges.take(merges.right >= 0), rest])),
        near_misses=Links.of(),
    )


_CORRECTED = ("corrections", "claimed", "disowned")


def _topics(topics: Topics, whole: Corpus, records: Index, corpus: Corpus) -> Topics:
    words: Int32 = np.append(
        find_all(whole.vocabulary, corpus.vocabulary),
        find_all(whole.venues, corpus.venues) + len(whole.vocabulary),
    )
    names = np.empty(len(corpus.names), np.int32)
    names[corpus.name] = whole.spelling_name[
        whole.spelling[take_rows(whole.mention_start, records)[1]]
    ]
    terms = np.append(words, topics.beta.shape[1] + names)
    return replace(
        topics,
        inputs=digests(corpus),
        assignments=topics.assignments[:, take_rows(topics.document_start(whole), records)[1]],
        beta=topics.beta[:, words],
        gamma=topics.gamma[:, names],
        steps=topics.steps[:, np.append(np.arange(topics.topics), topics.topics + terms)],
    )
