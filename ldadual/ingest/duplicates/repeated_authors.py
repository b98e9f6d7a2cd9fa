"""Find the authors whom a record lists twice, as vendors do for one with two affiliations."""

import numpy as np

from ldadual.columns.arrays import Int32, counts_of, ranked
from ldadual.columns.packed import pack
from ldadual.corpus import Corpus


def first_listings(draft: Corpus) -> tuple[Int32, Int32]:
    """Find the mentions that repeat an earlier one of their record, and those earlier ones.

    Both have one name, and one author id or ORCID that no other name on the record has. OpenAlex
    gives namesakes one id, and with it one ORCID, so its mentions never count.
    """
    ids = draft.ids
    claim = np.where(ids.vendor >= 0, ids.vendor, ids.orcid)
    mentions = np.flatnonzero(claim >= 0).astype(np.int32)
    record = np.searchsorted(draft.mention_start, mentions, side="right") - 1
    _, first, listing = ranked(pack(record, claim[mentions]))
    earlier, name = mentions[first[listing]], draft.spelling_name[draft.spelling[mentions]]
    orcid = ids.orcid[mentions], ids.orcid[earlier]
    differs = (name != name[first[listing]]) | ((orcid[0] != orcid[1]) & (np.minimum(*orcid) >= 0))
    shared_by_others = counts_of(listing[differs], len(first)) > 0
    rows = np.flatnonzero((mentions != earlier) & ~shared_by_others[listing])
    texts = ids.values.take(claim[mentions[rows]])
    rows = rows[np.array([not text.startswith("openalex:") for text in texts], bool)]
    return mentions[rows], earlier[rows]
