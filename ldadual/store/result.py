"""Reading a result: the files of one run, or of the stage commands, in one folder."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, StrPath
from ldadual.files.links import STORE, follow
from ldadual.files.permissions import note_sources
from ldadual.resolve.resolution import EDITS, Persons, Profiles
from ldadual.store.layout import TABLES, current_result

if TYPE_CHECKING:
    from ldadual.classifier.classifier import Classifier
    from ldadual.corpus.institutions import Institutions
    from ldadual.corrections.artifact import Corrections
    from ldadual.evidence.tables import Evidence, Needs
    from ldadual.ids.artifact import Ids
    from ldadual.resolve.method import Method
    from ldadual.topics.model import Topics

Stored = TypeVar("Stored", bound=Artifact)

RESOLVED = "cache/resolved.npz"
_OTHER_FILES = ("changes.csv", "classifier.json", "run.json")


@dataclass(eq=False)
class StoredResult:
    """One result. Each artifact is mapped when first used, and must belong with the others."""

    folder: Path
    verify: bool = False
    _files: dict[str, Any] = field(default_factory=dict, init=False)

    @classmethod
    def open(cls, path: StrPath, *, verify: bool = False) -> "StoredResult":
        """The result published in `path`, or the one that `path` itself holds.

        Links are followed once, here, so a run that publishes meanwhile cannot mix two results.
        `verify` checks each artifact's checksum as well as its indices, which reads every byte.
        """
        folder = current_result(Path(path)) or follow(Path(path)).resolve()
        if (folder / "persons.npz").is_file():
            note_sources(*folder.glob("*.npz"), *folder.glob("*.csv"))
            return cls(folder, verify)
        if Path(path).is_file():
            raise UserError(f"{path}: this is a file; give the folder that `ldadual run` made")
        raise UserError(f"{path}: no result here; make one with `ldadual run INPUT --out {path}`")

    def afresh(self, unwritten: dict[str, Artifact]) -> "StoredResult":
        """Let go of all that was loaded but the corpus, which every step needs.

        The `unwritten` artifacts, by file, stand in for the files that are not yet in the folder.
        """
        result = StoredResult(self.folder, self.verify)
        result._files = {name: each for name, each in self._files.items() if name == "corpus.npz"}
        result._files |= unwritten
        return result

    def file(self, name: str) -> Path | None:
        """The result's file of that name, such as changes.csv or classifier.json, if it has one."""
        path = self.folder / name
        return path if path.is_file() else None

    def spare(self, output: StrPath) -> None:
        """Refuse an `output` that would replace a file of this result, or lie among its files."""
        target = Path(output).resolve()
        own = target.name in (*TABLES, *_OTHER_FILES) or target.suffix == ".npz"
        shown_in = self.folder.parent.parent if self.folder.parent.name == STORE else None
        copy = own and target.parent == shown_in and self.file(target.name)
        if STORE in target.parts or (own and target.parent == self.folder) or copy:
            raise UserError(f"{output} belongs to a result; write somewhere else")

    def load_all(self) -> None:
        """Load and check the four main files in parallel, which makes a look-up quicker."""
        from ldadual.ids.artifact import Ids
        from ldadual.runtime.workers import Workers
        from ldadual.topics.model import Topics

        kinds: list[type[Artifact]] = [Ids, Corpus, Persons, Topics]
        waiting = [kind for kind in kinds if kind.KIND not in vars(self)]
        Workers().side_by_side(*(partial(self.load, kind) for kind in waiting))

    def load(self, kind: type[Stored], file: str = "") -> Stored:
        """One artifact, not yet checked against the others."""
        file = file or f"{kind.KIND}.npz"
        if file not in self._files:
            self._files[file] = kind.load(self.folder / file, verify=self.verify)
        loaded: Stored = self._files[file]
        return loaded

    @cached_property
    def corpus(self) -> Corpus:
        return self.load(Corpus)

    @cached_property
    def topics(self) -> "Topics":
        from ldadual.topics.model import Topics

        topics = self.load(Topics)
        topics.require_made_from(self.corpus)
        return topics

    @cached_property
    def profiles(self) -> Profiles:
        return self.load(Profiles)

    @cached_property
    def resolved(self) -> Persons:
        """The persons as the resolver made them, before any `move` or `merge` row."""
        return self.load(Persons, RESOLVED)

    @cached_property
    def persons(self) -> Persons:
        persons = self.load(Persons)
        persons.require_corpus(self.corpus)
        return persons

    @cached_property
    def ids(self) -> "Ids":
        from ldadual.ids.artifact import Ids

        ids = self.load(Ids)
        ids.require_persons(self.persons)
        return ids

    @cached_property
    def labels(self) -> Strings:
        """Each person's label."""
        from ldadual.ids.labels import person_labels

        return person_labels(self.ids).text

    @cached_property
    def institutions(self) -> "Institutions":
        """The corpus's institutions, with the `institution` rows of the corrections applied."""
        from ldadual.institutions import corrected, institutions_of

        rows = self.persons.parameters.get(EDITS, {}).get("institutions", [])
        return corrected(institutions_of(self.corpus), rows)

    @cached_property
    def corrections(self) -> "Corrections | None":
        from ldadual.corrections.artifact import Corrections

        if not (path := self.file("corrections.npz")):
            return None
        corrections = Corrections.load(path)
        corrections.require_made_from(self.corpus)
        corrections.require_mentions(self.corpus.mentions)
        return corrections

    @cached_property
    def method(self) -> "Method":
        """The method that made the persons, with the settings that it had."""
        from ldadual.resolve.methods import choose_method

        given: dict[str, Any] = self.persons.parameters | {"k": self.file("k.csv")}
        method = choose_method(str(given.get("method")))
        names = (field.name for field in fields(method))
        return replace(method, **{name: given[name] for name in names if name in given})

    @cached_property
    def classifier(self) -> "Classifier":
        """The classifier that made the persons: the folder's own, or else the method's default."""
        from ldadual.classifier.classifier import Classifier

        if path := self.file("classifier.json"):
            classifier = Classifier.load(path)
        else:
            classifier = self.method.default_classifier(self.corpus, self.topics)
        if not classifier.made(self.persons):
            raise UserError(
                f"{self.folder}: the persons were made with a classifier that is not here; "
                "run again, or put it beside the stage files as classifier.json"
            )
        return classifier

    @cached_property
    def stored_evidence(self) -> "Evidence | None":
        """The evidence in the result's file. An older result, or the paper's method, has none."""
        return self.mapped_evidence(self.method.needs(self.classifier))

    def mapped_evidence(self, needs: "Needs | None") -> "Evidence | None":
        from ldadual.evidence.stored import EVIDENCE, StoredEvidence, mapped_evidence

        if EVIDENCE in self._files and needs:
            return self.load(StoredEvidence).evidence(self.corpus, needs)
        path = self.file(EVIDENCE)
        return mapped_evidence(path, self.corpus, self.topics, needs) if path and needs else None

    @cached_property
    def evidence(self) -> "Evidence | None":
        """The stored evidence, or else evidence built now. None if the method uses none."""
        from ldadual.evidence.tables import Evidence
        from ldadual.runtime.workers import Workers

        if not (needs := self.method.needs(self.classifier)):
            return None
        return self.stored_evidence or Evidence.build(self.corpus, self.topics, needs, Workers())


class HeldResult(StoredResult):
    """A result in memory. It is given the artifacts that would be loaded, and has no files."""

    def __init__(self, **artifacts: Any) -> None:
        super().__init__(Path("the result in memory"))
        vars(self).update(artifacts)

    def file(self, name: str) -> None:
        return None

    def load(self, kind: type[Stored], file: str = "") -> Stored:
        held: Stored = vars(self)[Path(file).stem or kind.KIND]
        return held
