"""Rank what corrections and known ids claim, and hand the resolvers what is left standing.

The rank is: two mentions on one record are two persons; corrections; one author's mentions on
duplicate records; dblp's curated ids; a name conflict; an ORCID; a trusted vendor's id.
"""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.columns.texts import look_up
from ldadual.corpus import Corpus
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.edits import Curated
from ldadual.corrections.known_ids import Conflict, Settled, apply_ids
from ldadual.corrections.links import apply_corrections
from ldadual.corrections.moves import rows_for_resolver
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.ids.artifact import id_texts
from ldadual.resolve.resolution import Cause, Constraints, Persons
from ldadual.runtime.progress import log

VENDORS = ("scopus", "wos", "openalex", "id")
_CONFLICTS_LOGGED = 5

Vendors = str | Iterable[str] | None


def constraints_for(
    corpus: Corpus,
    corrections: Corrections | None = None,
    *,
    ignore_ids: bool = False,
    trust_ids: Vendors = None,
) -> Constraints:
    """The constraints that `corrections` and the corpus's own ids put on any resolver.

    `trust_ids` names one or several of "scopus", "wos", "openalex" and "id". Mentions that share
    such an id are then one person, while two such ids may still be one person too.
    """
    constraints, conflicts = settle(corpus, corrections, ignore_ids=ignore_ids, trust_ids=trust_ids)
    for vendor in vendors_in(trust_ids):
        if vendor not in constraints.parameters["known_ids"]:  # type: ignore[operator]
            log.warning(f"warning: --trust-ids {vendor}: no mention has such an id")
    for conflict in conflicts[:_CONFLICTS_LOGGED]:
        log.warning(f"warning: conflict of known ids: {conflict.describe(corpus)}")
    if len(conflicts) > _CONFLICTS_LOGGED:
        more = len(conflicts) - _CONFLICTS_LOGGED
        log.warning(f"warning: {more:,} more conflicts of known ids; `ldadual review` lists them")
    return constraints


def settle(
    corpus: Corpus,
    corrections: Corrections | None = None,
    *,
    ignore_ids: bool = False,
    trust_ids: Vendors = None,
) -> tuple[Constraints, list[Conflict]]:
    """The constraints, and each case in which a known id gave way to a higher rank."""
    if corrections is not None:
        corrections.require_made_from(corpus)
        corrections.require_mentions(corpus.mentions)
    every_row = corrections.rows if corrections else []
    rows = rows_for_resolver(every_row)
    settled = Settled(*apply_corrections(corpus, rows), [])
    moved, known_ids = {row.left for row in rows}, []
    if len(aligned := corpus.works.counterpart):
        author = np.where(np.isin(corpus.counterpart, aligned), corpus.counterpart, -1)
        settled = apply_ids(corpus, settled, Cause.DUPLICATE, author, moved)
    for name, kind, claim in _claims(corpus, ignore_ids, vendors_in(trust_ids)):
        if claim.max(initial=-1) >= 0:
            settled = apply_ids(corpus, settled, kind, claim, moved)
            known_ids.append(name)
    parameters = {"known_ids": known_ids, **corrections_parameters(rows)}
    return Curated(settled.links, settled.marks, parameters, every_row), settled.conflicts


def id_options(persons: Persons) -> dict[str, Any]:
    """The `ignore_ids` and `trust_ids` under which these persons were made."""
    known = persons.parameters.get("known_ids")
    known = known if isinstance(known, list) else []
    trusted = [vendor for vendor in VENDORS if vendor in known]
    return {"ignore_ids": len(known) == len(trusted), "trust_ids": trusted}


def vendors_in(given: Vendors) -> list[str]:
    """The vendors that `trust_ids` names, in a fixed order."""
    named = {given} if isinstance(given, str) else set(given or ())
    if unknown := named.difference(VENDORS):
        raise UserError(f"--trust-ids takes {', '.join(VENDORS)}; not {min(unknown)!r}")
    return [vendor for vendor in VENDORS if vendor in named]


def _claims(
    corpus: Corpus, ignore_ids: bool, vendors: list[str]
) -> Iterator[tuple[str, Cause, Index]]:
    """Each kind of id that binds, from the highest rank down, with each mention's id or -1."""
    ids = corpus.ids
    if not ignore_ids:
        curated = look_up(ids.curated, ids.dblp, False)
        yield "dblp", Cause.CURATED_ID, np.where(curated, ids.dblp, -1)
        yield "orcid", Cause.ORCID, ids.orcid
    for vendor in vendors:
        theirs = np.array([value.startswith(f"{vendor}:") for value in ids.values], bool)
        yield vendor, Cause.VENDOR_ID, np.where(look_up(theirs, ids.vendor, False), ids.vendor, -1)


def corrections_parameters(rows: Sequence[Correction]) -> dict[str, object]:
    """A hash of what the rows say, and for `assign_ids` the ids that they name, with mentions.

    The hash holds no index, so that it stays the same while other records come and go.
    """
    if not rows:
        return {}
    said = json.dumps(sorted({(*row.claim, len(row.right)) for row in rows}))
    by_id = [row for row in rows if row.person >= 0]
    named = list(
        zip(id_texts(np.array([row.person for row in by_id], np.int64)), by_id, strict=True)
    )
    return {
        "corrections": hashlib.sha256(said.encode()).hexdigest(),
        "claimed": [[text, row.left] for text, row in named if row.same],
        "disowned": [[text, row.left] for text, row in named if not row.same],
    }
