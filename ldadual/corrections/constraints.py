"""Turn corrections and known ids into constraints for the resolvers, settling conflicts by rank.

From the highest down, the ranks are: two mentions on one record are two persons; corrections; one
author's mentions on duplicate records; dblp's curated ids; a name conflict; an ORCID; a vendor's
id. A vendor's id outranks a name conflict too, if the names share a word or the mentions a
co-author.
"""

import hashlib
import json
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ldadual.columns.arrays import look_up
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.author_ids import author_ids
from ldadual.corrections.edits import Curated
from ldadual.corrections.known_ids import Conflict, Settled, apply_ids, join_second_orcids
from ldadual.corrections.links import apply_corrections
from ldadual.corrections.moves import rows_for_resolver
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.ids.artifact import id_texts
from ldadual.resolve.resolution import Cause, Constraints, Persons
from ldadual.runtime.progress import log

VENDORS = ("scopus", "wos", "openalex", "id")
KINDS = ("dblp", "orcid", *VENDORS)  # of known ids, from the highest rank down
# OpenAlex's ids are known to lump people together, so they bind only on request.
DEFAULT_KINDS = tuple(kind for kind in KINDS if kind != "openalex")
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

    Every kind of id binds but OpenAlex's, and none with `ignore_ids`. `trust_ids` names kinds that
    bind in either case: one or several of "scopus", "wos", "openalex" and "id".
    """
    constraints, conflicts = settle(
        corpus, corrections, ignore_ids=ignore_ids, trust_ids=trust_ids, warn=True
    )
    for vendor in vendors_in(trust_ids):
        if vendor not in constraints.parameters["known_ids"]:  # type: ignore[operator]
            log.warning(f"warning: --trust-ids {vendor}: no mention has such an id")
    # A correction is meant to outrank an id, so that is no cause for a warning.
    if corrected := sum(conflict.overruled_by == Cause.CORRECTION for conflict in conflicts):
        log.info(f"corrections overrule known ids in {corrected:,} case(s)")
    conflicts = [conflict for conflict in conflicts if conflict.overruled_by != Cause.CORRECTION]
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
    warn: bool = False,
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
        settled = apply_ids(corpus, settled, Cause.DUPLICATE, Labels(Strings.of([]), author), moved)
    binding = {*vendors_in(trust_ids), *(() if ignore_ids else DEFAULT_KINDS)}
    for kind in sorted(binding, key=KINDS.index):
        cause, ids = ids_of_kind(corpus, kind, warn=warn)
        if ids.index.max(initial=-1) < 0:
            continue
        known_ids.append(kind)
        if cause == Cause.VENDOR_ID and kind in DEFAULT_KINDS:
            settled = join_second_orcids(corpus, settled, ids.index, cause)
        settled = apply_ids(corpus, settled, cause, ids, moved)
        if cause == Cause.ORCID:
            settled = join_second_orcids(corpus, settled, corpus.email.index, Cause.SURE_LINK)
    parameters = {"known_ids": known_ids, **corrections_parameters(rows)}
    return Curated(settled.links, settled.marks, parameters, every_row), settled.conflicts


def kinds_used(persons: Persons) -> list[str]:
    """The kinds of id that bound these persons."""
    known = persons.parameters.get("known_ids")
    return known if isinstance(known, list) else []


def id_options(persons: Persons) -> dict[str, Any]:
    """Return the `ignore_ids` and `trust_ids` that select the kinds of id these persons used."""
    known = kinds_used(persons)
    trusted = [vendor for vendor in VENDORS if vendor in known]
    return {"ignore_ids": len(known) == len(trusted), "trust_ids": trusted}


def ids_of_kind(corpus: Corpus, kind: str, *, warn: bool = False) -> tuple[Cause, Labels]:
    """Return the cause to log for merges by this kind of id, and each mention's usable id."""
    ids = corpus.ids
    if kind == "dblp":
        curated = look_up(ids.curated, ids.dblp, False)
        return Cause.CURATED_ID, Labels(ids.values, np.where(curated, ids.dblp, -1))
    if kind == "orcid":
        return Cause.ORCID, Labels(ids.values, ids.orcid)
    usable, notes = author_ids(corpus, kind)
    for note in notes if warn else ():
        log.warning(f"warning: {note}")
    return Cause.VENDOR_ID, usable


def vendors_in(given: Vendors) -> list[str]:
    """The vendors that `trust_ids` names, in a fixed order."""
    named = {given} if isinstance(given, str) else set(given or ())
    if unknown := named.difference(VENDORS):
        raise UserError(f"--trust-ids takes {', '.join(VENDORS)}; not {min(unknown)!r}")
    return [vendor for vendor in VENDORS if vendor in named]


def corrections_parameters(rows: Sequence[Correction]) -> dict[str, object]:
    """Describe the rows for the persons' stamp: a hash, and the ids that `assign_ids` must heed.

    The hash covers no index of a mention, so it stays the same while other records come and go.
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
