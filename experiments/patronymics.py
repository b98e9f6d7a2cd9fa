"""A labelled bibliography in which the authors have been given Indian names.

No labelled set has many authors who publish under their own name and their father's initial. So the
persons of another set are renamed, with words drawn from the Indian authors of `journals`. How
often each way of writing occurs is a guess. Everything but the names is real.
"""

import csv
import gzip
import json
import lzma
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

_FULL_NAME = re.compile(r"([A-Z][a-z]{2,}), ([A-Z][a-z]{2,})\b.*")
_WITH_INITIALS = re.compile(r"([A-Z][a-z]{4,}), [A-Z]\.?(?: [A-Z]\.?)?")
_SECOND_WORDS = ("Kumar", "Kumar", "Kumar", "Raj", "Priya", "Devi", "Babu", "Prasad", "Kiran")
_MOST_AUTHORS, _MOST_RECORDS = 15, 9_000
_PATRONYMIC = 0.6  # the share of persons who have no family name
_HABIT = 0.75  # the share of a person's papers with its usual spelling

# Ways to write a name, each with its weight. `own` is one word or two.
_OF_PATRONYMICS = {
    "{own}, {f}.": 40,
    "{father}, {own}": 30,
    "{own}, {father}": 8,
    "{father}, {o}.": 5,
    "{f}, {own}": 6,
    "{last}, {f}. {first}": 6,
    "{joined}, {f}.": 3,
    "{own}, {own}": 2,
}
_OF_SURNAMES = {
    "{father}, {own}": 70,
    "{father}, {o}.": 15,
    "{father}, {first} {l}": 8,
    "{father}, {joined}": 3,
    "{own}, {father}": 3,
    "{own}, {own}": 1,
}


class _Person(NamedTuple):
    parts: dict[str, str]
    shapes: dict[str, int]
    usual: str

    def spelling(self, draw: Random) -> str:
        shape = self.usual if draw.random() < _HABIT else _one_of(self.shapes, draw)
        return shape.format(**self.parts).strip()


def rename(source: Path, journals: Path, target: Path) -> None:
    """Write the set in `source` as a new one. Its truth also has each person's full name."""
    draw, pools = Random(0), _words(journals)
    with gzip.open(source / "truth.csv.gz", "rt", encoding="utf-8", newline="") as file:
        label = {(r["record"], int(r["position"])): r["person"] for r in csv.DictReader(file)}
    persons: dict[str, _Person] = defaultdict(lambda: _invented(*pools, draw))
    records = [r for r in _records(source) if len(r["authors"]) <= _MOST_AUTHORS][:_MOST_RECORDS]
    truth = [("record", "position", "person", "full_name")]
    for record in records:
        for position, author in enumerate(record["authors"], 1):
            if known := label.get((record["key"], position)):
                author["name"] = persons[known].spelling(draw)
                full_name = "{father}, {own}".format(**persons[known].parts)
                truth.append((record["key"], str(position), known, full_name))
    target.mkdir(parents=True, exist_ok=True)
    (target / "records.jsonl").write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    with gzip.open(target / "truth.csv.gz", "wt", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(truth)


def _invented(given: list[str], surnames: list[str], personal: list[str], draw: Random) -> _Person:
    is_patronymic = draw.random() < _PATRONYMIC
    first = draw.choice(personal if is_patronymic else given)
    father = draw.choice(personal if is_patronymic else surnames)
    second = draw.choice(_SECOND_WORDS) if len(first) < 8 and draw.random() < 0.3 else ""
    parts = {
        "own": f"{first} {second}".strip(),
        "joined": first + second.lower(),
        "first": first if second or not is_patronymic else "",
        "last": second or first,
        "father": father,
        "f": father[0],
        "o": first[0],
        "l": second and f"{second[0]}.",
    }
    shapes = _OF_PATRONYMICS if is_patronymic else _OF_SURNAMES
    return _Person(parts, shapes, _one_of(shapes, draw))


def _words(journals: Path) -> tuple[list[str], list[str], list[str]]:
    """Given names, surnames, and words that may be anyone's own name, as often as they occur."""
    authors = (author for record in _records(journals) for author in record["authors"])
    indian = (a for a in authors if a.get("affiliation", "").endswith("India"))
    names = sorted({(a["name"], a["affiliation"].partition(",")[0]) for a in indian})
    full = [found for name, _ in names if (found := _FULL_NAME.fullmatch(name))]
    alone = [found[1] for name, _ in names if (found := _WITH_INITIALS.fullmatch(name))]
    given = [found[2] for found in full]
    return given, [found[1] for found in full], alone + given[::2]


def _records(folder: Path) -> Iterator[dict[str, Any]]:
    with lzma.open(folder / "records.jsonl.xz", "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def _one_of(weights: dict[str, int], draw: Random) -> str:
    return draw.choices(list(weights), list(weights.values()))[0]
