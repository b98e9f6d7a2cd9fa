"""Deciding what each address names, from its words, the registry and the rest of the corpus."""

import numpy as np

from ldadual.columns.arrays import Index, Int32, counts_of, look_up, ranked
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all
from ldadual.corpus import Corpus
from ldadual.institutions.addresses import Addresses
from ldadual.institutions.choice import choose, hosts, wholes
from ldadual.institutions.claims import SourceClaims, in_copies
from ldadual.institutions.grouping import group
from ldadual.institutions.registry import Registry
from ldadual.institutions.usages import Usages
from ldadual.institutions.votes import majority


class Identities:
    """The institutions of each address.

    An *identity* is a number for what a phrase stands for. The groups of the corpus's names come
    first, then the organisations that sources claim, and then those of the registry.
    """

    item: Index  # the items that are institutions, with each address's main one first
    identity: Int32  # of each of those items
    spelling: Int32  # of each; -1 for a unit that stands in for its institution

    def __init__(
        self, corpus: Corpus, listed: Lists, addresses: Addresses, registry: Registry | None
    ) -> None:
        self.addresses, self.registry = addresses, registry
        self.claims = SourceClaims.of(corpus, listed)
        self.sites, self.site = addresses.sites(self.claims.countries)
        cities = Labels.of([each.city and each.country + each.city for each in self.sites])
        self.city = cities.index[self.site]  # by address
        self.usages = Usages.of(addresses, self.sites, self.site)
        groups = np.array(group(self.usages.listed), np.int32)
        self.first_claimed = int(groups.max(initial=-1)) + 1
        self.first_linked = self.first_claimed + len(self.claims.organisations)

        identity = look_up(groups, self.usages.usage)
        organisation = np.full(len(identity), -1, np.int32)
        if registry:
            from ldadual.institutions.linking import link  # it imports SciPy, which takes a while

            organisation = link(registry, addresses, self.sites, self.site, self.usages, groups)
            identity = np.where(organisation >= 0, organisation + self.first_linked, identity)
        self._choose(identity, organisation)
        if self.claims.organisations:
            self._follow_claims()
        if corpus.folded or len(corpus.works.mention):
            self._follow_copies(corpus, listed)

    def _choose(self, identity: Int32, organisation: Int32) -> None:
        """Choose the items that are institutions. A part or a lone unit counts as its whole."""
        addresses, address = self.addresses, self.addresses.address
        linked, spelling = organisation >= 0, self.usages.spelling.index.copy()
        whole = look_up(wholes(addresses, identity), identity)
        part = (whole >= 0) & ~linked
        identity[part], spelling[part] = whole[part], -1
        item = choose(addresses, identity, organisation, self.registry)
        guest, host = hosts(addresses, self.city, item, identity)
        unlinked = ~np.isin(address[guest], address[item[linked[item]]])
        guest = guest[unlinked]
        identity[guest], spelling[guest] = host[unlinked], -1
        item = np.append(item[~np.isin(address[item], address[guest])], guest)
        self.item = item[np.argsort(address[item], kind="stable")]
        self.identity, self.spelling = identity[self.item], spelling[self.item]

    def _follow_claims(self) -> None:
        """Give items their claimed organisation, or the registry's if that is the same one."""
        claimed = self.claims.about(self.addresses, self.item, self.identity, self.city)
        count, linked = len(self.claims.organisations), self.identity >= self.first_linked
        target = np.arange(count, dtype=np.int32) + self.first_claimed
        if self.registry:
            ids = Strings.of(each.id for each in self.claims.organisations)
            by_id = find_all(self.registry.ids, ids)
            usual = majority(claimed[linked], self.identity[linked], count)[0]
            target = np.where(by_id >= 0, by_id + self.first_linked, np.maximum(usual, target))
            linked &= look_up(by_id, claimed) < 0
        self.identity = np.where(linked | (claimed < 0), self.identity, target[claimed])

    def _follow_copies(self, corpus: Corpus, listed: Lists) -> None:
        """Join a group to the institution that copies of its papers mostly give in its place.

        That institution must be of the same kind, in the same place, and either larger or known to
        a source or the registry.
        """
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
        """Tell whether two items are close, and are not a university and its hospital."""
        one, other = (self.sites[self.site[self.addresses.address[item]]] for item in items)
        kinds = {chr(self.addresses.kind[item]).upper() for item in items}
        same_terms = len({self.addresses.keys[item] for item in items}) == 1
        together = one.country == other.country and (same_terms or one.may_be_near(other))
        return together and kinds != {"U", "H"}
