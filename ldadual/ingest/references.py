"""Find the records of the corpus that its references cite."""

import numpy as np

from ldadual.columns.arrays import Int32, look_up
from ldadual.columns.texts import column_of, find_all, join
from ldadual.corpus import Corpus
from ldadual.ingest.record import reference_id


def cited_records(corpus: Corpus) -> Int32:
    """Find for each reference the record that has it as key, DOI or PubMed id, or -1."""
    if not len(corpus.references.values):
        return np.zeros(0, np.int32)
    holders = [(corpus, np.arange(corpus.records, dtype=np.int32))]
    if corpus.folded:
        holders.append((corpus.folded.copies, corpus.folded.record))
    ids, records = [], []
    for holder, record in holders:
        with_doi = np.flatnonzero(np.diff(holder.dois.start))
        with_pubmed = np.flatnonzero(holder.origins.pubmed)
        pubmed = (f"pmid:{number}" for number in holder.origins.pubmed[with_pubmed].tolist())
        for texts in (holder.keys, holder.dois.take(with_doi), pubmed):
            ids.append(column_of(map(reference_id, texts)))
        records += [record, record[with_doi], record[with_pubmed]]
    cited: Int32 = look_up(np.concatenate(records), find_all(join(*ids), corpus.references.values))
    return cited
