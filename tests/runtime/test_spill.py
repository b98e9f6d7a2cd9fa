import mmap
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from click.testing import CliRunner

import ldadual
from ldadual.cli import cli
from ldadual.columns.dictionary import Labels, Lists
from ldadual.errors import UserError
from ldadual.ingest import inputs
from ldadual.runtime import spill
from ldadual.runtime.spill import spilled, spilling_into
from ldadual.runtime.workers import Workers
from ldadual.store import cache

SAMPLE = Path(__file__).parents[2] / "sample_data" / "records.xml"


@pytest.fixture
def eagerly(monkeypatch):
    monkeypatch.setattr(spill, "SMALLEST", 1)
    monkeypatch.setattr(inputs, "_MOST_HELD", 1)


def is_mapped(array):
    while isinstance(array, np.ndarray):
        array = array.base
    return isinstance(getattr(array, "obj", array), mmap.mmap)


def test_spilled_arrays_are_mapped_and_equal(tmp_path, eagerly):
    matrix = np.arange(12, dtype=np.float32).reshape(3, 4)
    labels = Labels.of(["b", "", "a", "b"])
    with spilling_into(tmp_path):
        (turned, column), [same, blank] = spilled(((matrix.T, matrix[:, 1]), [labels, None]))
    assert np.array_equal(turned, matrix.T) and np.array_equal(column, matrix[:, 1])
    assert [same.text(row) for row in range(4)] == ["b", "", "a", "b"] and blank is None
    assert all(map(is_mapped, (turned, column, labels.index, labels.values.start)))


def test_small_blank_and_mapped_arrays_stay(tmp_path):
    small, blank = np.arange(5), Lists.blank(spill.SMALLEST)
    with spilling_into(tmp_path):
        assert spilled(small) is small and not is_mapped(spilled(blank).start)
        large = spilled(np.ones(spill.SMALLEST, np.uint8))
        assert is_mapped(large) and spilled(large) is large


def test_tasks_spill_only_where_their_caller_may(tmp_path, eagerly):
    def task():
        return is_mapped(spilled(np.arange(5)))

    with spilling_into(tmp_path):
        assert Workers(2).side_by_side(task, task) == [True, True]
    assert Workers(2).side_by_side(task, task) == [False, False]


def test_a_folder_that_cannot_be_written_is_named(tmp_path, eagerly):
    with spilling_into(tmp_path / "gone"), pytest.raises(UserError, match="gone: cannot write"):
        spilled(np.arange(5))


def test_a_stage_command_spills_where_it_writes(tmp_path, eagerly, monkeypatch):
    monkeypatch.setattr(spill, "TemporaryFile", opened := Mock(wraps=spill.TemporaryFile))
    arguments = ["ingest", str(SAMPLE), "-o", str(tmp_path / "new" / "corpus.npz")]
    assert CliRunner().invoke(cli, arguments).exit_code == 0
    assert {call.kwargs["dir"] for call in opened.call_args_list} == {tmp_path}


def test_spilling_and_writing_in_the_background_change_no_file(tmp_path, request, monkeypatch):
    def files(out):
        ldadual.run([SAMPLE], out, workers=Workers(2))
        added = [{"title": "Tides", "authors": ["Wei Chen", "Ida Quillon"]}]
        ldadual.update(added, out, workers=Workers(2))
        return {
            path.relative_to(out): path.suffix in (".npz", ".csv") and path.read_bytes()
            for path in out.rglob("*")
        }

    in_memory = files(tmp_path / "in memory")
    request.getfixturevalue("eagerly")
    monkeypatch.setattr(cache, "LARGE", 0)
    assert files(tmp_path / "spilled") == in_memory
