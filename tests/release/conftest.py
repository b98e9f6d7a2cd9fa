import tarfile
from pathlib import Path

import pytest


@pytest.fixture
def released(request, tmp_path, monkeypatch):
    """The working folder, with a test's own copy of the files that its RELEASE wrote."""
    with tarfile.open(Path(__file__).with_name(f"{request.module.RELEASE}.tar.xz")) as archive:
        archive.extractall(tmp_path, filter="tar")
    monkeypatch.chdir(tmp_path)
    return tmp_path
