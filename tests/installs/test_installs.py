"""Each way to install runs the main job outside the checkout. These compile and download."""

import sys

import pytest

from tests.pipeline.folders import persons
from tests.programs import ROOT, shell
from tests.sweeps import sweep

pytestmark = pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a git checkout")


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    shell(f"'{sys.executable}' -m venv .", folder)
    return folder


def wheel_from_sdist(folder):
    """Only the files that Git tracks are used, so one that was never added is missed here too."""
    (folder / "tracked").mkdir()
    shell(f"git ls-files | tar -cf - -T - | tar -xf - -C '{folder}/tracked'", ROOT)
    shell("python -m build --outdir dist tracked", folder)  # builds the wheel from the sdist
    return next(folder.glob("dist/*.whl"))


def last_commit(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", sweep([wheel_from_sdist], [wheel_from_sdist, last_commit]))
def test_an_installed_package_runs_the_main_job(
    source, environment, sample_data, tmp_path, monkeypatch
):
    monkeypatch.setenv("LDADUAL_OPTIMISE", "0")
    programs = environment / "bin"
    shell(f"'{programs}/pip' uninstall --yes ldadual", tmp_path)
    shell(f"'{programs}/pip' install --no-compile '{source(tmp_path)}'", tmp_path)
    found = shell(f"'{programs}/python' -c 'import ldadual; print(ldadual.__file__)'", tmp_path)
    assert found.startswith(str(environment))

    shell(f"'{programs}/ldadual' run '{sample_data}/records.xml' --out out", tmp_path)
    assert len(persons(tmp_path / "out")) == 1127
    assert "3 persons for Wei Chen" in shell(f"'{programs}/ldadual' show out 'Wei Chen'", tmp_path)
    shell(f"'{programs}/ldadual' report out -o report.html", tmp_path)
