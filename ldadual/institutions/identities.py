"""Deciding what each address names, from its words, the registry and the rest of the corpus."""

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, ranked
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.texts import look_up
from ldadual.corpus import Corpus
from ldadual.institutions.addresses import Addresses
from ldadual.institutions.choice import choose, hosts
from ldadual.institutions.claims import Claims, in_copies
from ldadual.institutions.grouping import group
from ldadual.institutions.usages import Usages
from ldadual.institutions.votes import majority


class Identities:
    """An *identity* is a number for what a phrase stands for. The groups of the corpus's names come
    first, then the organisations that sources claim, and then those of the registry."""

    item: Index  # the items that are institutions, with each address's main one first
    identity: Int32  # by such item
    spelling: Int32  # by such item; -1 for a unit that stands for its host

    def __init__(self, corpus: Corpus, listed: Lists, addresses: Addresses) -> None:
        self.addresses = addresses
        self.claims = Claims.of(corpus, listed)
        self.sites, self.site = addresses.sites(self.claims.countries)
        self.usages = Usages.of(addresses, self.sites, self.site)
        groups = np.array(group(self.usages.listed), np.int32)
        self.first_claimed = int(groups.max(initial=-1)) + 1
        self.first_linked = self.first_claimed + len(self.claims.organisations)

        identity = look_up(groups, self.usages.usage)
        parent = np.full(len(identity), -1, np.int32)
        self._choose(identity, parent)
        if self.claims.organisations:
            self._follow_claims()
        if corpus.folded or len(corpus.works.mention):
            self._follow_copies(corpus, listed)

    def _choose(self, identity: Int32, parent: Int32) -> None:
        addresses, address = self.addresses, self.addresses.address
        linked = identity >= self.first_linked
        item = choose(addresses, identity, linked, parent)
        cities = Labels.of([each.city and each.country + each.city for each in self.sites])
        guest, host = hosts(addresses, cities.index[self.site], item, identity)
        unlinked = ~np.isin(address[guest], address[item[linked[item]]])
        guest, spelling = guest[unlinked], self.usages.spelling.index.copy()
        identity[guest], spelling[guest] = host[unlinked], -1
        item = np.append(item[~np.isin(address[item], address[guest])], guest)
        self.item = item[np.argsort(address[item], kind="stable")]
        self.identity, self.spelling = identity[self.item], spelling[self.item]

    def _follow_claims(self) -> None:
        claimed = self.claims.about(self.addresses, self.item, self.identity)
        self.identity = np.where(claimed < 0, self.identity, claimed + self.first_claimed)

    def _follow_copies(self, corpus: Corpus, listed: Lists) -> None:
        """A group joins the institution that copies of its papers mostly give in its place, if
        that is of the same kind, in the same place, and larger or known to a source."""
        addresses, item, identity = self.addresses, self.item, self.identity
        affiliation, first, _ = ranked(addresses.affiliation[item])
        main = np.full(len(listed.values), -1, np.int32)
        main[affiliation] = identity[first]
        one, other = np.array([*in_copies(corpus, listed, main)], np.int32).reshape(-1, 2).T
        partner = majority(one, other, int(identity.max(initial=-1)) + 1)[0][: self.first_claimed]
        size, (known, example, _) = counts_of(identity), ranked(identity)
        examples = dict(zip(known.tolist(), item[example].tolist(), strict=True))
        target = np.arange(len(size), dtype=np.int32)
        # The largest go first, so that a partner has found its own institution already.
        for each in sorted(np.flatnonzero(partner >= 0), key=lambda each: (-size[each], each)):
            to = partner[each]
            larger = to >= self.first_claimed or (size[to], each) > (size[each], to)
            if larger and self._may_be_one(examples[each], examples[to]):
                target[each] = target[to]
        self.identity = target[identity]

    def _may_be_one(self, *items: int) -> bool:
        """A vendor may give the hospital where another gives the university beside it."""
        one, other = (self.sites[self.site[self.addresses.address[item]]] for item in items)
        kinds = {chr(self.addresses.kind[item]).upper() for item in items}
        return one.country == other.country and one.may_be_near(other) and kinds != {"U", "H"}
