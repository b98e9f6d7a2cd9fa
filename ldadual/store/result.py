"""Reading a result: the files of one run, or of the stage commands, in one folder."""

from dataclasses import dataclass, fields, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ldadual.columns.mapped import map_small_pages
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, StrPath
from ldadual.resolve.resolution import Persons

if TYPE_CHECKING:
    from ldadual.classifier.classifier import Classifier
    from ldadual.corrections.artifact import Corrections
    from ldadual.evidence.tables import Evidence
    from ldadual.ids.artifact import Ids
    from ldadual.output.export import Tables
    from ldadual.resolve.method import Method
    from ldadual.topics.model import Topics

Stored = TypeVar("Stored", bound=Artifact)

CURRENT = "current"
TABLES = ("mentions.csv", "persons.csv", "records.csv", "retired.csv", "duplicates.csv")
_OTHER_FILES = ("changes.csv", "classifier.json", "run.json")
_STORE = ".ldadual"  # where `run` keeps its results


@dataclass(eq=False)
class StoredResult:
    """One result. Each artifact is mapped when first used, and must belong with the others."""

    folder: Path
    verify: bool = False

    @classmethod
    def open(cls, path: StrPath, *, verify: bool = False) -> "StoredResult":
        """The result published in `path`, or the one that `path` itself holds.

        Links are followed once, here, so a run that publishes meanwhile cannot mix two results.
        `verify` checks each artifact's checksum as well as its indices, which reads every byte.
        """
        for folder in (Path(path, CURRENT), Path(path)):
            if (folder / "persons.npz").is_file():
                return cls(folder.resolve(), verify)
        if any(Path(path, _STORE).glob("result-*")):
            raise UserError(
                f"{Path(path, CURRENT)} is missing; the next `ldadual run` into {path} goes on "
                f"from the newest result in {Path(path, _STORE)}, and makes the link again"
            )
        if Path(path).is_file():
            raise UserError(f"{path}: this is a file; give the folder that `ldadual run` made")
        raise UserError(f"{path}: no result here; make one with `ldadual run INPUT --out {path}`")

    def file(self, name: str) -> Path | None:
        """The result's file of that name, such as changes.csv or classifier.json, if it has one."""
        path = self.folder / name
        return path if path.is_file() else None

    def spare(self, output: StrPath) -> None:
        """Refuse an `output` that would replace a file of this result, or lie among its files."""
        target = Path(output).resolve()
        own = target.name in (*TABLES, *_OTHER_FILES) or target.suffix == ".npz"
        if _STORE in target.parts or (own and target.parent == self.folder):
            raise UserError(f"{output} belongs to a result; write somewhere else")

    def load_all(self) -> None:
        """For a look-up: check the four main files side by side, to read little of them after."""
        from ldadual.ids.artifact import Ids
        from ldadual.runtime.workers import Workers
        from ldadual.topics.model import Topics

        kinds: list[type[Artifact]] = [Ids, Corpus, Persons, Topics]
        waiting = [kind for kind in kinds if kind.KIND not in vars(self)]
        Workers().side_by_side(*(partial(self._loaded, kind) for kind in waiting))
        map_small_pages()

    def _loaded(self, kind: type[Stored]) -> Stored:
        files = vars(self).setdefault("_files", {})
        if kind not in files:
            files[kind] = kind.load(self.folder / f"{kind.KIND}.npz", verify=self.verify)
        loaded: Stored = files[kind]
        return loaded

    @cached_property
    def corpus(self) -> Corpus:
        return self._loaded(Corpus)

    @cached_property
    def topics(self) -> "Topics":
        from ldadual.topics.model import Topics

        topics = self._loaded(Topics)
        topics.require_made_from(self.corpus)
        return topics

    @cached_property
    def persons(self) -> Persons:
        persons = self._loaded(Persons)
        persons.require_corpus(self.corpus)
        return persons

    @cached_property
    def ids(self) -> "Ids":
        from ldadual.ids.artifact import Ids

        ids = self._loaded(Ids)
        ids.require_persons(self.persons)
        return ids

    @cached_property
    def tables(self) -> "Tables":
        from ldadual.output.export import Tables

        return Tables(self.corpus, self.persons, self.ids)

    @property
    def labels(self) -> Strings:
        """By person."""
        stored = self.ids.person_labels
        return stored.text if stored else self.tables.labels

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
        """Mapped from the result's file. An older result, or the paper's method, has none."""
        from ldadual.evidence.stored import EVIDENCE, mapped_evidence

        path, needs = self.file(EVIDENCE), self.method.needs(self.classifier)
        return mapped_evidence(path, self.corpus, self.topics, needs) if path and needs else None

    @cached_property
    def evidence(self) -> "Evidence | None":
        """The same, built here if the result lacks it and its method has any."""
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
