"""State whose arrays were altered, checksum and all, gives a result or a one-line error."""

from dataclasses import fields, is_dataclass, replace

import numpy as np

from ldadual.columns.checks import Damaged
from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import constraints_for
from ldadual.errors import UserError
from ldadual.ids.assignment import assign_ids
from ldadual.ids.changes import changes_since
from ldadual.output.export import export


def altered(value, draw):
    """A copy with one array cut short, or with one number of it changed."""
    if is_dataclass(value):
        parts = [f.name for f in fields(value) if getattr(value, f.name) is not None]
        name = draw.choice([name for name in parts if name not in ("parameters", "inputs")])
        return replace(value, **{name: altered(getattr(value, name), draw)})
    if len(value) == 0 or draw.random() < 0.2:
        return value[:-1]
    value = value.copy()
    number = draw.choice([-2, -1, 0, 1, 2, 3, 32, 44, 255, 2**31 - 1])
    value[draw.integers(len(value))] = number.astype(value.dtype)
    return value


def test_altered_ids_and_corrections(result_of, corpus_of, persons_of, table, tmp_path):
    first = result_of({"a": "xy", "b": "xz", "c": "w"})
    old = result_of({"a": "xy", "b": "xy", "c": "x"}, first)
    rows = table(f"different,a#1,{old.id['x']}", "same,a#2,b#2", "same,gone#1,a#1")
    state = [old.ids, bind_corrections(old.corpus, rows, previous=old.ids)]
    corpus = corpus_of([{"key": key, "authors": ["B. Lund", "Ann Oste"]} for key in "abd"])
    persons = persons_of(corpus, corpus.name)
    draw, refused = np.random.default_rng(0), 0
    for trial in range(200):
        loaded, which = list(state), trial % 2
        loaded[which] = altered(state[which], draw)
        try:
            loaded[which].check()
        except Damaged:
            refused += 1
            continue
        previous, stored = loaded
        try:
            constraints_for(corpus, bind_corrections(corpus, stored=stored, previous=previous))
            ids = assign_ids(corpus, persons, previous)
        except UserError:
            continue
        ids.check()
        assert changes_since(previous, ids).earlier == old.corpus.mentions
        export(corpus, persons, ids, tmp_path)
    assert 50 < refused < 180
