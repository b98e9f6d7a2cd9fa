"""The steps of one run.

Stages meet only in the files of the work folder. Each maps what it needs and lets go of it when it
ends, so a run's peak memory is that of its largest stage.
"""

import dataclasses
from collections.abc import Callable, Iterable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeVar

from ldadual.classifier.classifier import Classifier
from ldadual.corpus import Corpus
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.binder import bind_rows
from ldadual.corrections.constraints import constraints_for, corrections_parameters, vendors_in
from ldadual.corrections.edits import apply_rows, edited_alike
from ldadual.corrections.moves import rows_for_resolver
from ldadual.corrections.rows import Correction
from ldadual.corrections.table import verdicts_in
from ldadual.errors import UserError
from ldadual.evidence.stored import EVIDENCE, mapped_evidence
from ldadual.evidence.tables import Evidence, Needs
from ldadual.files.artifacts import Artifact, StrPath, whole_file
from ldadual.files.tables import read_keys
from ldadual.ids.artifact import Ids
from ldadual.ids.assignment import assign_ids
from ldadual.ids.changes import Changes, changes_since
from ldadual.ingest.assembly import judge, merge_corpora
from ldadual.ingest.stage import ingest, input_files
from ldadual.output.columns import Layout
from ldadual.output.export import OF_PERSONS, OF_RECORDS
from ldadual.pipeline.evidence import store_evidence
from ldadual.pipeline.settings import READING, SAMPLING, SHARING, VARIANTS, Settings
from ldadual.resolve import stages
from ldadual.resolve.method import Method, Problem
from ldadual.resolve.methods import choose_method
from ldadual.resolve.resolution import Constraints, Earlier, Persons, Profiles
from ldadual.runtime.progress import log
from ldadual.runtime.workers import Workers
from ldadual.store.cache import Journal, content_hash
from ldadual.store.folder import Destination
from ldadual.store.result import TABLES, StoredResult
from ldadual.store.state import Lasting, cause_of
from ldadual.topics import Topics, fold_in, sample

Inputs = StrPath | Iterable[StrPath]
Loaded = TypeVar("Loaded")


class Build:
    """One run. Each step leaves its files in the work folder for the next."""

    settings: Settings
    method: Method
    constraints: Constraints
    changes: Changes

    def __init__(self, destination: Destination, lasting: Lasting, workers: Workers) -> None:
        self.destination, self.lasting, self.workers = destination, lasting, workers
        self.work = destination.work
        self.journal = Journal(self.work, destination.current, workers)
        self.verdicts = verdicts_in(lasting.rows)
        self.corrections: Corrections | None = None
        self.classifier: Classifier | None = None
        # Each of its files is checked against its digest once, when it is first used.
        current = destination.current
        self.previous = StoredResult(current, verify=True) if current else None
        self.hashes: dict[str, str | None] = {}  # of the input files; a pipe has none
        self.kept = ["changes.csv"]  # the result's files that no stage writes

    @property
    def made(self) -> StoredResult:
        """The files so far, mapped anew."""
        return StoredResult(self.work)

    def adopt(self, settings: Settings) -> None:
        """Copy in the classifier and the table of K, for a later `update` or `explain`."""
        self.settings = dataclasses.replace(settings, trust_ids=vendors_in(settings.trust_ids))
        if settings.k:
            table = Path(settings.k).read_bytes()
            with whole_file(self._keep("k.csv")) as copy:
                copy.write(table)
            if not Path(settings.k).is_file():  # a pipe, which is empty now
                self.settings = dataclasses.replace(self.settings, k=self.work / "k.csv")
        self.method = choose_method(**self.settings.take(SHARING + VARIANTS))
        if settings.classifier:
            self.classifier = Classifier.load(settings.classifier)
        else:
            self.classifier = self.method.shipped_classifier()
        if self.classifier:
            self.method.require(self.classifier)
            self.classifier.save(self._keep("classifier.json"))

    def find(self, inputs: Inputs, *tables: StrPath | None) -> list[Path]:
        """The files to read. A folder gives neither the result's folder nor the run's tables."""
        out = self.destination.folder.resolve()
        named = (*tables, self.settings.classifier, self.settings.k)
        others = {Path(table).resolve() for table in named if table}
        files: list[Path] = []
        for given in map(Path, [inputs] if isinstance(inputs, str | PathLike) else inputs):
            around = not given.resolve().is_relative_to(out)
            files += [
                file
                for file in input_files([given])
                if not self.destination.owns(file)
                and not (around and file.parent.resolve().is_relative_to(out) and file != given)
                and (file == given or file.resolve() not in others)
            ]
        if not files:
            raise UserError(f"no input files, other than the result's own in {out}")
        return files

    def ingest(self, files: list[Path]) -> None:
        self._read("ingest", files, lambda: self._records_in(files))

    def merge(self, previous: StoredResult, files: list[Path], remove: StrPath | None) -> None:
        keys = read_keys(remove) if remove else []

        def merged() -> Corpus:
            with self.workers.meanwhile(lambda: previous.corpus):
                new = self._records_in(files) if files else None
            return merge_corpora(previous.corpus, new, keys, self.workers)

        self._read("merge", files, merged, remove=keys)

    def _records_in(self, files: list[Path]) -> Corpus:
        return ingest(files, workers=self.workers, **self.settings.take(READING))

    def keep_records(self) -> bool:
        """Take over the corpus and the topics, unless the rows about duplicates have changed."""
        if verdicts_in(self.lasting.before) != self.verdicts:
            return False
        resolved = ("profiles.npz", "persons.npz")
        return self.journal.carry_over(before=resolved, needed=("corpus.npz", "topics.npz"))

    def keep_persons(self) -> bool:
        """Take over the persons, unless the rows that bind the resolver have changed."""
        assert self.destination.current is not None
        then = Persons.read_stamp(self.destination.current / "persons.npz")["parameters"]
        now = corrections_parameters(rows_for_resolver(self._rows()))
        if any(then.get(key) != now.get(key) for key in ("corrections", *now)):
            return False
        return self.journal.carry_over(before=["ids.npz"], needed=["persons.npz"])

    def bind(self) -> None:
        """Never skipped, so that every run warns of the rows that do not apply."""
        lasting = self.lasting
        if lasting.has_corrections:
            self.corrections = bind_rows(
                self.made.corpus, lasting.rows, lasting.stored, lasting.ids
            )
            self.corrections.save(self._keep("corrections.npz"))

    def constrain(self) -> None:
        options = self.settings.take(("ignore_ids", "trust_ids"))
        self.constraints = constraints_for(self.made.corpus, self.corrections, **options)

    def sample(self) -> None:
        options = self.settings.take(SAMPLING)

        def make() -> Topics:
            corpus = self.made.corpus
            self.method.check(corpus)
            return sample(
                corpus,
                previous=self._from_previous(lambda result: (result.corpus, result.topics)),
                checkpoint=self.work / "topics.checkpoint",
                workers=self.workers,
                **options,
            )

        self._stage("sample", make, "topics.npz", ["corpus.npz"], options)

    def fold_in(self, previous: StoredResult) -> None:
        def make() -> Topics:
            corpus, ids = self.made.corpus, self.lasting.ids
            with self.workers.meanwhile(lambda: ids and ids.follow(corpus)):  # for the next stage
                return fold_in(previous.topics, previous.corpus, corpus, workers=self.workers)

        self._stage("fold-in", make, "topics.npz", ["corpus.npz"], {})
        if Topics.load(self.work / "topics.npz", verify=False).stale:
            log.warning(
                "warning: the topics have grown stale; `ldadual run` on the whole bibliography "
                "samples them again"
            )

    def resolve(self) -> None:
        made = self.made
        if not self.classifier:
            options = self.settings.take(("method", "seed"))
            self._stage(
                "train-classifier",
                lambda: self.method.default_classifier(made.corpus, made.topics),
                "classifier.json",
                ["corpus.npz", "topics.npz"],
                options,
            )
            self.classifier = Classifier.load(self.work / "classifier.json")

        @cache
        def problem() -> Problem:
            earlier = self._from_previous(lambda result: self._earlier(result, made.corpus))
            return self._problem(made, earlier)

        def split() -> Profiles:
            return stages.resolve_sharing(self.method, problem())

        def join() -> Persons:
            profiles = Profiles.load(self.work / "profiles.npz", verify=False)
            return stages.resolve_variants(self.method, problem(), profiles)

        self._resolve("resolve-sharing", split, "profiles.npz", SHARING)
        self._resolve("resolve-variants", join, "persons.npz", VARIANTS, "profiles.npz")

    def revise(self, previous: StoredResult) -> None:
        def make() -> Persons:
            made = self.made
            earlier = self._earlier(previous, made.corpus)
            return stages.resolve_update(self.method, self._problem(made, earlier))

        self._resolve("resolve-update", make, "persons.npz", SHARING + VARIANTS)

    def edit(self) -> None:
        """Apply the moves, merges and names. They are no part of any stage's key, so a change of
        them alone never has the resolver run again."""
        made = self.made
        edited = apply_rows(made.corpus, made.persons, self._rows())
        if not edited_alike(edited, made.persons):
            edited.save(self.work / "persons.npz")
            self.journal.rewritten("persons.npz")

    def assign_ids(self) -> None:
        previous = self.lasting.ids

        def make() -> Ids:
            made = self.made
            return assign_ids(made.corpus, made.persons, previous, workers=self.workers)

        self._stage("assign-ids", make, "ids.npz", ["corpus.npz", "persons.npz"], {})
        self.changes = changes_since(previous, Ids.load(self.work / "ids.npz", verify=False))
        self.changes.save(self.work / "changes.csv")
        self.lasting.ids = None  # the largest thing that a run holds from start to end
        log.info("%s", self.changes.summary())

    def export(self) -> None:
        def make() -> None:
            reused = self.journal.reuse([f"{name}.csv" for name in OF_RECORDS], "corpus.npz")
            names = OF_PERSONS + (() if reused else OF_RECORDS)
            self.made.tables.write(self.work, Layout(), names, self.workers)

        reads = ["corpus.npz", "persons.npz", "ids.npz"]
        self.journal.stage("export", make, writes=TABLES, reads=reads)
        if EVIDENCE not in self.kept:  # the resolve stages were skipped
            self._store_evidence(self.made)

    def publish(self, **facts: Any) -> None:
        self.journal.close(
            self.kept,
            **facts,
            parameters=dataclasses.asdict(self.settings),
            inputs=self.hashes,
            changes=self.changes.counts() | {"share": self.changes.share},
            topics_stale=Topics.load(self.work / "topics.npz", verify=False).stale,
        )
        self.destination.publish(repeat=self.lasting.unchanged and self.journal.repeats())

    def _rows(self) -> list[Correction]:
        return self.corrections.rows if self.corrections else []

    def _evidence(self, made: StoredResult) -> Evidence | None:
        """Mapped from the result's file, which the first call makes."""
        needs = self._store_evidence(made)
        return needs and mapped_evidence(self.work / EVIDENCE, made.corpus, made.topics, needs)

    def _store_evidence(self, made: StoredResult) -> Needs | None:
        needs = self.method.needs(self.classifier) if self.classifier else None
        if needs and EVIDENCE not in self.kept:
            store_evidence(made, self.previous, needs, self.workers)
            self._keep(EVIDENCE)
        return needs

    def _keep(self, name: str) -> Path:
        self.kept.append(name)
        return self.work / name

    def _stage(
        self,
        name: str,
        make: Callable[[], Artifact],
        file: str,
        reads: list[str],
        parameters: dict[str, Any] | None,
    ) -> None:
        self.journal.stage(
            name,
            lambda: make().save(self.work / file),
            writes=[file],
            reads=reads,
            parameters=parameters,
            repeatable=parameters is not None,
        )

    def _read(self, name: str, files: list[Path], make: Callable[[], Corpus], **more: Any) -> None:
        hashes = [content_hash(f) if f.is_file() and str(f) != "-" else None for f in files]
        self.hashes = {str(f.absolute()): h for f, h in zip(files, hashes, strict=True)}
        more |= {"names": [f.name for f in files], "hashes": hashes, "verdicts": self.verdicts}
        parameters = self.settings.take(READING) | more if all(hashes) else None
        self._stage(name, lambda: judge(make(), self.verdicts), "corpus.npz", [], parameters)

    def _resolve(
        self,
        name: str,
        make: Callable[[], Artifact],
        file: str,
        names: tuple[str, ...],
        *more: str,
    ) -> None:
        assert self.classifier is not None
        options = self.settings.take(names)
        parameters = options | self.constraints.parameters | {"classifier": self.classifier.digest}
        if options.get("k"):
            parameters["k"] = content_hash(self.work / "k.csv")
        reads = ["corpus.npz", "topics.npz", *more]
        self._stage(name, make, file, reads, parameters)

    def _problem(self, made: StoredResult, earlier: Earlier | None) -> Problem:
        assert self.classifier is not None
        given = (self.classifier, self.constraints, earlier, self.workers, self._evidence(made))
        return Problem(made.corpus, made.topics, *given)

    def _from_previous(self, load: Callable[[StoredResult], Loaded]) -> Loaded | None:
        """A part of the previous result that only keeps persons steady, so a run can do without."""
        try:
            return load(self.previous) if self.previous else None
        except UserError as error:
            log.warning("warning: persons may be less steady: %s", cause_of(error))
            return None

    def _earlier(self, previous: StoredResult, corpus: Corpus) -> Earlier:
        assert self.lasting.ids is not None
        return self.lasting.ids.earlier(corpus, Persons.load(previous.folder / "persons.npz"))
