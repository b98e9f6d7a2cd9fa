"""A result holds its evidence, and answers the same without it."""

import json
import shutil

import numpy as np
import pytest

from ldadual.evidence import background
from ldadual.evidence.stored import EVIDENCE, StoredEvidence
from ldadual.evidence.tables import Evidence
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult


@pytest.fixture
def out(sample_result, tmp_path):
    return shutil.copytree(sample_result, tmp_path / "out", symlinks=True)


@pytest.fixture
def builds(monkeypatch):
    """One item for each time that evidence is built."""
    calls, build = [], Evidence.build
    monkeypatch.setattr(
        Evidence, "build", lambda *given, **more: calls.append(1) or build(*given, **more)
    )
    return calls


def explained(cli, out):
    """Two persons of the name that has most."""
    result = StoredResult.open(out)
    name, label = result.corpus.name, result.persons.label
    crowded = np.bincount(np.unique([name, label], axis=1)[0]).argmax()
    mentions = np.flatnonzero(name == crowded)
    firsts = mentions[np.unique(label[mentions], return_index=True)[1][:2]]
    return cli("explain", out, *map(result.corpus.mention_key, firsts), "--json")


def test_a_run_builds_it_once_and_a_rerun_or_a_look_up_never(cli, sample_data, tmp_path, builds):
    run = ("run", sample_data / "records.xml", "--out", tmp_path, "--iterations", 2)
    cli(*run)
    cli(*run)
    cli(*run, "--threshold", 0.6)
    explained(cli, tmp_path)
    assert len(builds) == 1


def test_what_is_mapped_is_what_would_be_built(out):
    result = StoredResult.open(out)
    stored = (out / EVIDENCE).read_bytes()
    (result.folder / EVIDENCE).unlink()
    StoredEvidence.of(StoredResult.open(out).evidence, result.topics).save(out / "built.npz")
    assert (out / "built.npz").read_bytes() == stored


def test_a_look_up_answers_the_same_if_it_is_damaged_or_missing(cli, out):
    expected, path = explained(cli, out).stdout, out / "current" / EVIDENCE
    stored = StoredEvidence.load(path)
    stored.related = stored.related._replace(name=stored.related.name + 1_000_000)
    stored.save(path)
    damaged = explained(cli, out)
    assert "damaged evidence file (bad related names)" in damaged.stderr
    path.unlink()
    assert damaged.stdout == explained(cli, out).stdout == expected


def test_a_run_replaces_a_file_with_one_wrong_bit(cli, sample_data, out):
    path = out / "current" / EVIDENCE
    sound = path.read_bytes()
    at = sound.index(StoredEvidence.load(path).space.terms.tobytes())
    path.write_bytes(sound[:at] + bytes([sound[at] ^ 1]) + sound[at + 1 :])
    cli("run", sample_data / "records.xml", "--out", out)
    assert path.read_bytes() == sound


@pytest.mark.parametrize("damaged", [False, True])
def test_an_update_carries_over_the_relations_of_names_and_gets_those_of_a_fresh_start(
    cli, out, tmp_path, monkeypatch, damaged
):
    old = StoredResult.open(out).corpus
    known = [text.split() for text in old.spellings if text.count(" ") == 1][:60]
    names = [f"{given[0]}. Q. {surname}" for given, surname in known]
    names += [f"{given[:2]}-{given[2:]} {surname}" for given, surname in known]  # a finer form
    names += ["Oste, Ann, III", "Quillon Marvendt, Jr.", "王小明", f"{known[0][1]} Tolvane"]
    lines = (json.dumps({"key": f"new/{n}", "authors": [name]}) for n, name in enumerate(names))
    (tmp_path / "new.jsonl").write_text("\n".join(lines))
    (tmp_path / "gone.txt").write_text("\n".join(list(old.keys)[::3]))
    if damaged:
        file = (out / EVIDENCE).resolve()
        data = bytearray(file.read_bytes())
        data[data.index(StoredEvidence.load(file).related.code.tobytes())] ^= 1
        file.write_bytes(data)
    carried, carry = [], background.carried_related
    monkeypatch.setattr(background, "carried_related", lambda *a: carried.append(1) or carry(*a))
    cli("update", tmp_path / "new.jsonl", "--remove", tmp_path / "gone.txt", "--out", out)

    result = StoredResult.open(out)
    assert len(carried) == (not damaged)
    needs = result.method.needs(result.classifier)
    fresh = Evidence.build(result.corpus, result.topics, needs, Workers())
    StoredEvidence.of(fresh, result.topics).save(tmp_path / "fresh.npz")
    assert (out / EVIDENCE).read_bytes() == (tmp_path / "fresh.npz").read_bytes()
