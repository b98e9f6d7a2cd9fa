"""The features of a pair of profiles: their evidence, their names, and their rivals.

The left profile of a pair is the larger. How ambiguous a name is shows in its commonness, in its
rivals and in the corpus's calibration. The last may move a score in one direction only, which keeps
a classifier from using it to tell its training corpora apart.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import Float32, Int32, group_by, owners
from ldadual.columns.packed import pack
from ldadual.evidence import careers
from ldadual.evidence.calibration import MEASURES
from ldadual.evidence.kind import MEASURES as OVERLAP_MEASURES
from ldadual.evidence.kinds import KINDS
from ldadual.evidence.tables import Needs
from ldadual.evidence.topic_space import lengths_of, unit_rows
from ldadual.kernels import comparing, joining
from ldadual.names.commonness import TRAITS, WORLD
from ldadual.resolve.profiles.state import State

CANDIDATES = 5  # rivals that each profile is scored against, besides the largest
_BUDGET = 250  # rivals that it is ranked against, besides those that share a token
TOPIC_WEIGHT = 0.5

# The columns of the summary that comparing.nearest gives for each profile.
RIVALRY = (
    "rivals",
    "rival_mentions",
    "rival_names",
    "largest",
    "loners",
    "solid",
    "strangers",
    "mean_topic",
    "mean_local",
    "best_local",
    "second_local",
    "best_topic",
    "second_topic",
    "best_both",
    "second_both",
)
_OVERLAPS = tuple(name for kind in KINDS for name in kind.features)
# These sum one of the overlap's measures over all kinds, each by its importance.
_SUMS = {
    name: OVERLAP_MEASURES.index(measure)
    for name, measure in (
        ("local", "cosine"),
        ("local_lift", "lift"),
        ("local_contrast", "contrast"),
    )
}
# A side's variety in a kind is the share of its tokens that are not repeats. A newcomer among its
# co-authors or venues says little against a person who is always meeting new ones.
_VARIED = ("coauthor_name", "title_word", "venue", "address_institution", "address_country")
LIKENESS = (
    "coauthor_bridges",
    "coauthor_bridge_share",
    "coauthor_bridge_weight",
    "coauthor_bridge_further",
    "local",
    "topic_text",
    "topic_coauthors",
    "topic_cosine",
    "topic_mean",
    "topic_and_local",
)
_MARGINS = ("local_margin", "topic_margin", "topic_and_local_margin", "topic_excess")
_OF_A_SIDE = (
    "size",
    "size_share",
    "coauthors_a_record",
    "topic_focus",
    "rivals",
    "rival_names",
    "rival_loners",
    "rival_solid",
    "rival_largest",
    "rival_local",
    "rival_excess",
    "topic_rivals",
    "topic_strangers",
    "name_profiles",
    "name_corpus_share",
    *careers.OF_A_SIDE,
    *(f"{name}_variety" for name in _VARIED),
)
_IN_MARGINS = [name for name in RIVALRY if name.startswith(("best", "second", "mean_topic"))]
_SIDES = ("left", "right")
FEATURES = (
    *_OVERLAPS,
    *LIKENESS,
    "local_lift",
    "local_contrast",
    "size_ratio",
    *(f"{name}_{side}" for side in _SIDES for name in _MARGINS + _OF_A_SIDE),
    *careers.FEATURES,
    "year_gap_elsewhere",
    "name_relation",
    "name_doubt",
    "name_namesakes",
    "name_excess",
    *(f"name_vaguer_{trait}" for trait in TRAITS),
    "name_given_splits",
    "name_surname_splits",
    "name_fuller_bearers",
    "name_vaguer_mentions",
    "name_fuller_mentions",
    "pass",
    *MEASURES,
    "topic_shortfall",
)
# More in common never makes one person less likely, nor a commoner name more.
MONOTONE = {
    **{name: kind.DIRECTION for kind in KINDS for name in kind.features},
    **dict.fromkeys((*LIKENESS, *_SUMS), 1),
    **{f"{name}_{side}": 1 for side in _SIDES for name in _MARGINS},
    **dict.fromkeys(("year_gap", "name_given_splits", "name_surname_splits"), -1),
    **dict.fromkeys(("name_doubt", "name_namesakes", "byline_team_difference"), -1),
    "year_rise": 1,
    **{"rare_linked": -1, "topic_rare": -1, "topic_shortfall": -1},
    **{"topic_peers": 1, "topic_peers_to_rare": 1, "peers_linked": 1},
    **{f"name_vaguer_{trait}": -1 for trait in TRAITS if trait.startswith("bearers")},
}


def needs_of(classifier: Classifier) -> Needs:
    return Needs(KINDS)


class Comparison:
    """The profiles of one state, laid out for the kernels."""

    def __init__(self, state: State) -> None:
        self.state, batch, tokens = state, state.batch, state.tokens
        start, token = (
            part.astype(np.int32, copy=False) for part in (tokens.indptr, tokens.indices)
        )
        self.kinds = batch.kinds
        value, (self.totals, self._distinct) = comparing.normalise(
            start, token, tokens.data, batch.kind, batch.weight, len(self.kinds)
        )
        self.rows, self._counts, self._postings = comparing.shared_tokens(
            start, token, value, tokens.data, len(batch.kind)
        )
        self._coauthors = comparing.translated(start, token, batch.graph.node)
        summed = state.text_topics + state.coauthor_topics
        self._length = lengths_of(summed)
        self.vector = unit_rows(summed, self._length)

    def nearest(self, asked: Int32) -> tuple[Int32, Float32]:
        """Find each asked profile's candidates, padded with -1, and its row of `RIVALRY`."""
        return self._nearest(asked, CANDIDATES, _BUDGET)

    def between(self, left: Int32, right: Int32) -> dict[str, Float32]:
        """The features of each pair that depend neither on its names nor on its rivals."""
        state = self.state
        columns = self._overlaps(left, right)
        columns |= careers.features(state.careers, state.size, left, right)
        for side, profile in zip(_SIDES, (left, right), strict=True):
            columns[f"size_{side}"] = state.size[profile].astype(np.float32)
            columns[f"coauthors_a_record_{side}"] = self.totals[profile, 0] / state.size[profile]
        return columns | self._likeness(left, right, columns)

    def features(
        self, names: Sequence[str], left: Int32, right: Int32, rivalry: Float32, number: int
    ) -> Float32:
        """Compute the features called `names`, a row a pair. `rivalry` has a row a profile."""
        columns = self.between(left, right) | self._names(left, right)
        elsewhere = columns.get("address_institution_shared", np.nan) == 0
        columns["year_gap_elsewhere"] = np.where(elsewhere, columns["year_gap"], np.nan)
        columns["topic_shortfall"] = columns["topic_rare"] - columns["topic_text"]
        rivals = dict(zip(RIVALRY, np.ascontiguousarray(rivalry.T), strict=True))
        sides = self._sides(rivals)
        for side, profile in zip(_SIDES, np.array([left, right], np.intp), strict=True):
            own = _margins(columns, {name: rivals[name][profile] for name in _IN_MARGINS})
            own |= {name: column[profile] for name, column in sides.items()}
            columns |= {f"{name}_{side}": column for name, column in own.items()}
        columns["size_ratio"] = columns["size_right"] / columns["size_left"]
        columns["pass"] = np.full(len(left), number, np.float32)
        return np.array([columns[name] for name in names], np.float32).T

    @cached_property
    def _nearest(self) -> Callable[[Int32, int, int], tuple[Int32, Float32]]:
        state, batch = self.state, self.state.batch
        name_start, name = state.names
        owner = owners(name_start)
        block_name = np.searchsorted(batch.block_names, pack(state.block[owner], name))
        holder_start, holders = group_by(block_name, len(batch.block_names))
        return partial(
            comparing.nearest,
            self.rows,
            self._postings,
            batch.importance,
            self.vector,
            state.size,
            (name_start, block_name.astype(np.int32)),
            batch.neighbours,
            (holder_start, owner[holders]),
        )

    def _overlaps(self, left: Int32, right: Int32) -> dict[str, Float32]:
        state, batch = self.state, self.state.batch
        block_size = np.bincount(state.block, state.size).astype(np.int32)[state.block]
        described = (batch.kind, batch.weight, batch.chance, state.size, block_size)
        shared = comparing.overlaps(
            self.rows, self._counts, *described, left, right, len(self.kinds)
        )
        columns = {name: np.zeros(len(left), np.float32) for name in _SUMS}
        nothing = np.broadcast_to(np.float32(np.nan), shared[:, 0].shape)
        sides = np.array([left, right], np.intp)
        for number, (kind, total) in enumerate(zip(self.kinds, self.totals.T.copy(), strict=True)):
            found = shared[:, number] if total.any() else nothing
            if found is not nothing:
                held = total[sides]
                found[2:] /= np.maximum(held[1], 1)
                for name, measure in _SUMS.items():
                    columns[name] += found[measure] * np.float32(kind.IMPORTANCE)
                found[:, np.flatnonzero(held.min(axis=0) == 0)] = np.nan
            measures = dict(zip(OVERLAP_MEASURES, found, strict=True))
            columns |= kind.columns(measures, columns)
        return columns

    def _likeness(
        self, left: Int32, right: Int32, columns: dict[str, Float32]
    ) -> dict[str, Float32]:
        state, batch = self.state, self.state.batch
        start, node = self._coauthors
        bridges, weight, further = comparing.bridges(
            start, node, batch.graph.start, batch.graph.neighbour, left, right
        )
        coauthors = np.diff(start).clip(1).astype(np.float32)[right]

        def cosine(vectors: Float32) -> Float32:
            length = lengths_of(vectors)
            unit, empty = unit_rows(vectors, length), length == 0
            found = comparing.dots(unit, unit, left, right)
            found[empty[left] | empty[right]] = np.nan
            return found

        topic = comparing.dots(self.vector, self.vector, left, right)
        return {
            "coauthor_bridges": bridges,
            "coauthor_bridge_share": bridges / coauthors,
            "coauthor_bridge_weight": weight / coauthors,
            "coauthor_bridge_further": further / coauthors.clip(max=8),
            "topic_text": cosine(state.text_topics),
            "topic_coauthors": cosine(state.coauthor_topics),
            "topic_cosine": topic,
            "topic_mean": topic * self._focus[left] * self._focus[right],
            "topic_and_local": columns["local"] + TOPIC_WEIGHT * topic,
        }

    @cached_property
    def _focus(self) -> Float32:
        """The length of a profile's mean topic vector: short if it is about many things."""
        return np.divide(self._length, self.state.size)

    def _sides(self, of: dict[str, Float32]) -> dict[str, Float32]:
        state, names = self.state, self.state.batch.names
        rivals, everyone = of["rivals"].clip(1), of["rival_mentions"] + state.size
        variety = self._distinct / np.where(self.totals > 0, self.totals, np.nan)
        return careers.of_sides(state.careers, state.size) | {
            **{
                f"{kind.NAME}_variety": column
                for kind, column in zip(self.kinds, variety.T, strict=True)
                if kind.NAME in _VARIED
            },
            "size_share": state.size / everyone,
            "topic_focus": self._focus,
            "rivals": of["rivals"],
            "rival_names": of["rival_names"],
            "rival_loners": of["loners"] / rivals,
            "rival_solid": of["solid"],
            "rival_largest": of["largest"] / everyone,
            "rival_local": of["mean_local"],
            "rival_excess": np.log1p(of["rivals"]) - names.bearers[state.name],
            "topic_rivals": of["mean_topic"],
            "topic_strangers": of["strangers"],
            "name_profiles": names.profiles[state.name],
            "name_corpus_share": names.mentions[state.name] / state.batch.records,
        }

    def _names(self, left: Int32, right: Int32) -> dict[str, Float32]:
        state, names = self.state, self.state.batch.names
        relation = joining.nearest_relation(state.batch.rules.related, *state.names, left, right)
        a, b, bearers = state.name[left], state.name[right], names.bearers
        left_vaguer = bearers[a] >= bearers[b]
        vaguer, fuller = np.where(left_vaguer, [a, b], [b, a]).astype(np.intp)
        # The logarithm of the bearers that a corpus of this size holds by chance.
        namesakes = bearers[vaguer] + np.float32(np.log(state.batch.distinct_names / WORLD))
        traits = zip(TRAITS, names.traits.take(vaguer, 0).T, strict=True)
        return {
            "name_relation": relation.astype(np.float32),
            "name_doubt": state.joiner.doubts(left, right).astype(np.float32),
            "name_namesakes": namesakes,
            "name_excess": np.log(names.mentions[vaguer], dtype=np.float32) - namesakes,
            **{f"name_vaguer_{trait}": column for trait, column in traits},
            "name_given_splits": names.given_splits[vaguer],
            "name_surname_splits": names.surname_splits[vaguer],
            **dict(zip(MEASURES, names.calibration.take(vaguer, 0).T, strict=True)),
            "name_fuller_bearers": bearers[fuller],
            "name_vaguer_mentions": names.mentions[vaguer].astype(np.float32),
            "name_fuller_mentions": names.mentions[fuller].astype(np.float32),
        }


def _margins(pair: dict[str, Float32], own: dict[str, Float32]) -> dict[str, Float32]:
    """By how much a pair beats one side's best alternative."""

    def margin(value: Float32, what: str) -> Float32:
        best, second = own[f"best_{what}"], own[f"second_{what}"]
        return value - np.where(value >= best - 1e-4, second, best)

    return {
        "local_margin": margin(pair["local"], "local"),
        "topic_margin": margin(pair["topic_cosine"], "topic"),
        "topic_and_local_margin": margin(pair["topic_and_local"], "both"),
        "topic_excess": pair["topic_cosine"] - own["mean_topic"],
    }
