"""No output is more open than its sources, or than the file that it replaces."""

import os
import stat

import pytest

from ldadual.files.artifacts import whole_file
from ldadual.files.permissions import derived_from

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def write(path, *sources):
    with derived_from(*sources), whole_file(path) as file:
        file.write(b"names")
        [partial] = path.parent.glob(".*.partial")
        while_written = mode(partial)
    assert mode(path) == while_written
    return mode(path)


@pytest.mark.parametrize(
    ("folder_mode", "file_mode", "expected"),
    [(0o755, 0o644, 0o644), (0o755, 0o600, 0o600), (0o700, 0o644, 0o600), (0o750, 0o444, 0o640)],
)
def test_a_copy_is_as_private_as_its_source_and_its_folder(
    folder_mode, file_mode, expected, tmp_path
):
    source = tmp_path / "exports" / "a.csv"
    source.parent.mkdir(folder_mode)
    source.touch(file_mode)
    assert write(tmp_path / "copies" / "a.csv", source, tmp_path / "missing") == expected


def test_a_private_folder_around_both_changes_nothing(tmp_path):
    tmp_path.chmod(0o700)
    (tmp_path / "a.csv").touch()
    assert write(tmp_path / "b.csv", tmp_path / "a.csv") == 0o644


@pytest.mark.parametrize("before", [0o600, 0o640, 0o664])
def test_a_replaced_file_keeps_its_mode(before, tmp_path):
    (tmp_path / "a.csv").touch()
    (tmp_path / "a.csv").chmod(before)
    assert write(tmp_path / "a.csv") == before


@pytest.mark.skipif(os.name == "posix" and os.geteuid() != 0, reason="needs a second group")
def test_another_groups_rights_are_not_given_to_ours(tmp_path):
    source = tmp_path / "a.csv"
    source.touch(0o640)
    os.chown(source, -1, 12345)
    assert write(tmp_path / "b.csv", source) == 0o600
    assert write(source) == 0o640 and source.stat().st_gid == 12345


def test_a_command_takes_its_sources_from_its_arguments(cli, write_records, tmp_path):
    (tmp_path / "exports").mkdir()
    write_records(tmp_path / "exports" / "a.jsonl", [["Ann Oste"]]).chmod(0o600)
    cli("ingest", tmp_path / "exports", "-o", tmp_path / "corpus.npz")
    cli("sample", tmp_path / "corpus.npz", "-o", tmp_path / "topics.npz", "--iterations", 1)
    assert mode(tmp_path / "corpus.npz") == mode(tmp_path / "topics.npz") == 0o600
