"""The evidence as a result holds it, so that later stages and look-ups map it and build nothing."""

from dataclasses import dataclass, fields
from pathlib import Path

from ldadual.columns.arrays import Int32, Int64, Matrix
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evidence.calibration import MEASURES
from ldadual.evidence.kind import Table
from ldadual.evidence.tables import Evidence, Needs
from ldadual.evidence.topic_space import TopicSpace
from ldadual.files.artifacts import Artifact, digests, reading
from ldadual.names.commonness import TRAITS, Commonness
from ldadual.names.index import Related
from ldadual.names.shared_words import SharedWords
from ldadual.names.words import NameWords
from ldadual.runtime.progress import log
from ldadual.topics.model import Topics

EVIDENCE = "evidence.npz"  # its name in a result


@dataclass(kw_only=True, eq=False)
class StoredEvidence(Artifact):
    """The arrays of an `Evidence`. Its parameters are the `Needs` that it meets."""

    KIND = "evidence"
    FORMAT = 2  # an older file has other parameters, so it never serves and is built again
    FINAL = True

    name_words: NameWords
    related: Related
    commonness: Commonness
    shared_words: SharedWords
    space: TopicSpace
    team_start: Int64
    team: Int32
    calibration: Matrix
    tables: dict[str, Table]  # by the name of the kind

    @classmethod
    def of(cls, evidence: Evidence, topics: Topics) -> "StoredEvidence":
        return cls(
            **{name: getattr(evidence, name) for name in _AS_THEY_ARE},
            tables={k.NAME: t for k, t in zip(evidence.kinds, evidence.tables, strict=True)},
            parameters=Needs(evidence.kinds).parameters,
            inputs=digests(evidence.corpus, topics),
        )

    @classmethod
    def serves(cls, path: Path, corpus: Corpus, topics: Topics, needs: Needs) -> bool:
        """Whether the file was made from this corpus and these topics, for these needs."""
        stamp = cls.read_stamp(path)
        return (stamp["inputs"], stamp["parameters"]) == (digests(corpus, topics), needs.parameters)

    def evidence(self, corpus: Corpus, needs: Needs) -> Evidence:
        return Evidence(
            corpus=corpus,
            kinds=needs.kinds,
            tables=list(self.tables.values()),
            **{name: getattr(self, name) for name in _AS_THEY_ARE},
        )

    def check_against(self, corpus: Corpus, path: Path) -> None:
        """Refuse what could lead a kernel astray. Tokens are checked as they are used."""
        with reading(path, self.KIND):
            self._check(corpus)

    def _check(self, corpus: Corpus) -> None:
        names, related, commonness = len(corpus.names), self.related, self.commonness
        expect_offsets(related.start, names, len(related.code), "related names")
        expect_indices(related.name, len(related.code), names, "related names")
        expect(len(related.outline) == 4 * names, "outlines of names")
        expect(commonness.traits.shape == (names, len(TRAITS)), "traits")
        expect_indices(commonness.short, names, len(commonness.short_bearers), "short names")
        expect(self.calibration.shape == (names, len(MEASURES)), "calibration")
        expect_offsets(self.team_start, corpus.records, len(self.team), "teams")
        expect_indices(self.team, len(self.team), corpus.mentions, "teams")
        self.space.check(corpus)
        self.shared_words.check(names)
        expect(list(self.tables) == self.parameters["kinds"], "kinds")
        for name, table in self.tables.items():
            expect(len(table.weight) == len(table.chance), name)


_AS_THEY_ARE = [
    field.name
    for field in fields(StoredEvidence)
    if field.name not in ("parameters", "inputs", "tables")
]


def mapped_evidence(path: Path, corpus: Corpus, topics: Topics, needs: Needs) -> Evidence | None:
    """The evidence in that file, if it was made from these for these needs.

    It can always be built again, so a damaged file only costs time.
    """
    try:
        if not StoredEvidence.serves(path, corpus, topics, needs):
            return None
        stored = StoredEvidence.load(path, verify=False)
        stored.check_against(corpus, path)
    except UserError as error:
        log.warning("warning: %s", str(error).replace("make it again", "doing without it"))
        return None
    return stored.evidence(corpus, needs)
