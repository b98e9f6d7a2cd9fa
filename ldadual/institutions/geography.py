"""How far the sites of addresses are from the organisations of a registry."""

from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Bool, Float64, Index, look_up
from ldadual.columns.dictionary import Labels
from ldadual.institutions.places import KILOMETRES_A_DEGREE, NEAR, Site
from ldadual.institutions.registry import Registry

SAME_TOWN = 0.88  # the `nearness` at 18 km


class Proximity(NamedTuple):
    """How pairs of a site and an organisation lie. What is not known counts as false, or 0."""

    abroad: Bool
    far: Bool
    nearness: Float64  # from 1 at the same spot to 2/3 at `NEAR`, and 0 beyond


class Geography:
    """The countries and coordinates of sites and organisations. A country of -1 is unknown."""

    def __init__(self, registry: Registry, sites: list[Site]) -> None:
        self.registry, self.sites = registry, sites
        # ROR and addresses alike put Hong Kong and Macao in China as often as not.
        codes = [*registry.country.values, *(site.country for site in sites)]
        numbers = Labels.of(["CN" if code in ("HK", "MO") else code for code in codes]).index
        self.organisation_country = look_up(numbers, registry.country.index)
        self.site_country = numbers[len(registry.country.values) :]
        self._guessed = np.array([site.guessed for site in sites], bool)
        self._where = np.array([(site.latitude, site.longitude) for site in sites]).reshape(-1, 2)

    def between(self, site: Index, organisation: Index) -> Proximity:
        latitude, longitude = self._where[site].T
        there = self.registry.latitude[organisation]
        east = (longitude - self.registry.longitude[organisation]) * np.cos(np.radians(latitude))
        distance = KILOMETRES_A_DEGREE * np.hypot(latitude - there, east)
        known = (latitude != 0) & (there != 0)
        near = known & (distance < NEAR)
        country, away = self.site_country[site], ~near & ~self._guessed[site]
        abroad = away & (country >= 0) & (country != self.organisation_country[organisation])
        return Proximity(abroad, away & known, np.where(near, 1 - distance / (3 * NEAR), 0))
