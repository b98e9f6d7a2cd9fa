import ast
import dataclasses
import errno
import json
import os
import time

import numpy as np
import pytest

from ldadual.columns.arrays import Int32, Matrix
from ldadual.columns.checks import expect_indices
from ldadual.columns.strings import Strings
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, digests, whole_file
from ldadual.version import VERSION

OLDER_DIGEST = "cb514e11b90af6dd66aa6b805c145d916bc45ae4b6537c3d879d34e74568e514"  # of `shelf()`


@dataclasses.dataclass(kw_only=True, eq=False)
class Shelf(Artifact):
    KIND = "shelf"

    titles: Strings
    order: Int32
    weights: Matrix

    def check(self):
        expect_indices(self.order, len(self.titles), len(self.titles), "order")


class Crate(Shelf):
    KIND = "crate"


class LaterShelf(Shelf):
    FORMAT = 2


def shelf(kind=Shelf, **changed):
    parts = {
        "titles": Strings.of(["Tides", "Reefs", "Ebb"]),
        "order": np.array([2, 0, 1], np.int32),
        "weights": np.arange(6, dtype=np.float32).reshape(3, 2),
        "parameters": {"seed": 1},
    }
    return kind(**parts | changed)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "shelf.npz"


def test_a_loaded_artifact_equals_the_saved_one_and_is_mapped(path):
    shelf(inputs={"corpus": "abc"}).save(path)
    loaded = Shelf.load(path)
    assert list(loaded.titles) == ["Tides", "Reefs", "Ebb"]
    assert loaded.weights.tolist() == [[0, 1], [2, 3], [4, 5]]
    assert (loaded.parameters, loaded.inputs) == ({"seed": 1}, {"corpus": "abc"})
    assert not loaded.order.flags.owndata and not loaded.order.flags.writeable


def test_numpy_reads_the_file_and_its_stamp_without_pickle(path):
    shelf().save(path)
    with np.load(path, allow_pickle=False) as arrays:
        assert arrays["order"].tolist() == [2, 0, 1]
        stamp = json.loads(arrays["stamp"].tobytes())
        assert len(bytes.fromhex(stamp.pop("xxh3"))) == 16
        assert stamp == {
            "kind": "shelf",
            "format": 1,
            "producer": f"ldadual {VERSION}",
            "parameters": {"seed": 1},
            "inputs": {},
            "digest": shelf().digest,
        }


def test_the_bytes_depend_on_neither_the_time_nor_the_path(path, tmp_path, monkeypatch):
    shelf().save(path)
    monkeypatch.setattr(time, "time", lambda: 2e9)
    Shelf.load(path).save(tmp_path / "deeper" / "other.npz")
    assert (tmp_path / "deeper" / "other.npz").read_bytes() == path.read_bytes()


def test_the_digest_covers_every_part():
    others = [
        shelf(Crate),
        shelf(parameters={"seed": 2}),
        shelf(inputs={"corpus": "abc"}),
        shelf(order=np.array([2, 1, 0], np.int32)),
        shelf(weights=shelf().weights.reshape(2, 3)),
        shelf(titles=Strings.of(["Tide", "sReefs", "Ebb"])),
    ]
    assert len({artifact.digest for artifact in [shelf(), shelf(), *others]}) == len(others) + 1


def test_artifacts_that_do_not_belong_together_are_refused():
    crate = shelf(Crate, inputs=digests(shelf(), None))
    crate.require_made_from(shelf())
    with pytest.raises(UserError, match="crate file was not made from this shelf"):
        crate.require_made_from(shelf(parameters={}))


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "cannot read: No such file"),
        (lambda path: path.mkdir(), "cannot read: Is a directory"),
        (lambda path: path.write_bytes(b""), "not a shelf file"),
        (lambda path: path.write_text("record,position\n"), "not a shelf file"),
        (lambda path: np.savez(path, order=[1]), "not an ldadual file"),
        (lambda path: np.savez(path, stamp=np.array([{}])), "not a shelf file"),
        (lambda path: np.savez_compressed(path, order=[1]), "compressed"),
        (shelf(Crate).save, "this is a crate file; expected a shelf file"),
        (shelf(LaterShelf).save, "format 2 is newer .* upgrade"),
        (shelf(order=np.array([2, 0, 3], np.int32)).save, r"damaged shelf file \(bad order\)"),
        (shelf(order=np.array([2, 0, 1], np.int64)).save, r"damaged shelf file \(bad order\)"),
        (shelf(weights=np.zeros(6, np.float32)).save, r"damaged shelf file \(bad weights\)"),
    ],
)
@pytest.mark.parametrize("verify", [True, False])
def test_a_file_that_is_not_ours_is_named_with_the_cause(write, message, verify, path):
    write(path)
    with pytest.raises(UserError, match=f"shelf.npz: .*{message}"):
        Shelf.load(path, verify=verify)


def test_loading_does_not_use_the_parser_that_threads_cannot_share(path, monkeypatch):
    shelf().save(path)
    with monkeypatch.context() as patch:
        patch.setattr(ast, "parse", None)
        loaded = Shelf.load(path)
    assert loaded.weights.shape == (3, 2)


@pytest.mark.parametrize(
    ("error", "raised", "message"),
    [
        (SystemError("a fault in Python"), SystemError, "a fault in Python"),
        (RuntimeError("can't start new thread"), RuntimeError, "can't start new thread"),
        (OSError(errno.EMFILE, "Too many open files"), UserError, "cannot read: Too many open"),
        (OSError(errno.EIO, "Input/output error"), UserError, "cannot read: Input/output"),
    ],
)
def test_a_whole_file_is_not_blamed_for_other_failures(error, raised, message, path, monkeypatch):
    def fail(self):
        raise error

    shelf().save(path)
    monkeypatch.setattr(Shelf, "check", fail)
    with pytest.raises(raised, match=message):
        Shelf.load(path)


def test_no_changed_byte_is_silently_misread(path):
    shelf().save(path)
    whole = path.read_bytes()
    refused = 0
    for place in range(len(whole)):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :])
        try:
            assert dataclasses.replace(Shelf.load(path)).digest == shelf().digest
        except UserError:
            refused += 1
    assert refused > len(whole) / 3  # the rest is padding, and zip fields that nothing reads


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(28, "No space left on device"), UserError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_earlier_file_and_nothing_else(fault, raised, path):
    path.write_bytes(b"earlier")
    with pytest.raises(raised), whole_file(path) as file:
        file.write(b"half")
        raise fault
    assert path.read_bytes() == b"earlier"
    assert os.listdir(path.parent) == [path.name]


def _rename_order(arrays, parameters):
    arrays["rank"] = arrays.pop("order")
    parameters["stride"] = parameters.pop("seed")


@dataclasses.dataclass(kw_only=True, eq=False)
class RankedShelf(Artifact):
    KIND, FORMAT, MIGRATIONS = "shelf", 3, {1: _rename_order}  # format 3 only adds `notes`

    titles: Strings
    rank: Int32
    weights: Matrix
    notes: Strings | None = None


def test_an_older_file_is_migrated_and_keeps_its_digest_and_its_bytes(path, tmp_path):
    shelf().save(path)
    stored = path.read_bytes()
    RankedShelf.load(path).save(tmp_path / "again.npz")
    for loaded in map(RankedShelf.load, (path, tmp_path / "again.npz")):
        assert (loaded.rank.tolist(), loaded.parameters) == ([2, 0, 1], {"stride": 1})
        assert loaded.notes is None
        shelf(Crate, inputs=digests(shelf())).require_made_from(loaded)
    assert path.read_bytes() == stored


@pytest.mark.parametrize("saved_again", [False, True])
def test_damage_to_a_migrated_file_is_noticed(path, saved_again):
    shelf().save(path)
    if saved_again:
        RankedShelf.load(path).save(path)
    whole = path.read_bytes()
    for good, bad in ((b"Tides", b"Tidal"), (shelf().digest.encode(), b"0" * 32)):
        path.write_bytes(whole.replace(good, bad))
        with pytest.raises(UserError, match="bad checksum"):
            RankedShelf.load(path)


def test_an_older_file_without_a_checksum_is_checked_by_its_sha256_digest(path):
    shelf().save(path)
    arrays = dict(np.load(path))
    stamp = json.loads(arrays["stamp"].tobytes())
    del stamp["xxh3"]
    stamp["digest"] = OLDER_DIGEST
    arrays["stamp"] = np.frombuffer(json.dumps(stamp).encode(), np.uint8)
    np.savez(path, **arrays)
    assert Shelf.load(path).digest == OLDER_DIGEST
    path.write_bytes(path.read_bytes().replace(b"Tides", b"Tidal"))
    with pytest.raises(UserError, match="bad checksum"):
        Shelf.load(path)


def test_damage_is_noticed_where_the_digest_skips_the_arrays(path, monkeypatch):
    usual = shelf().digest
    monkeypatch.setattr(Shelf, "FINAL", True)
    shelf().save(path)
    assert Shelf.load(path).digest != usual
    path.write_bytes(path.read_bytes().replace(b"Tides", b"Tidal"))
    with pytest.raises(UserError, match="bad checksum"):
        Shelf.load(path)


def test_an_optional_part_is_stored_when_it_is_there(path):
    parts = shelf()
    notes = Strings.of(["worn"])
    RankedShelf(titles=notes, rank=parts.order, weights=parts.weights, notes=notes).save(path)
    assert list(RankedShelf.load(path).notes) == ["worn"]
