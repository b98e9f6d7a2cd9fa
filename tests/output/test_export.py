import csv
import json
import random

import numpy as np
import polars
import pytest

from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.errors import UserError
from ldadual.files.tables import escape_cell, read_table
from ldadual.ids.assignment import assign_ids
from ldadual.output import tables
from ldadual.output.export import export, write_tables
from ldadual.query.tables import TABLES
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

RECORDS = [
    {"key": "a", "title": 'Reefs, "tides"', "venue": "Sea", "year": 2019, "doi": "10.1000/a"}
    | {"authors": ["Oste, Ann", "=Bo Lund"]},
    {"key": "-b", "title": "=1+1", "year": 2001, "citations": 7, "authors": ["Ann Oste"]},
    {"key": "c", "citations": 0, "authors": ["Ann Oste", "Zoë Harnevik"]},
    {"key": "d", "title": "Nobody's", "authors": []},
]


@pytest.fixture
def result(corpus_of, persons_of):
    corpus = corpus_of(RECORDS)
    persons = persons_of(corpus, list("aabaz"))
    return corpus, persons, assign_ids(corpus, persons)


def test_csv_tables(result, tmp_path):
    export(*result, tmp_path)
    ann, bo, zoe = result[2].texts()
    assert (tmp_path / "mentions.csv").read_text("utf-8").splitlines() == [
        "record,position,name,person,confidence",
        f"'-b,1,Ann Oste,{ann},1.000",
        f'a,1,"Oste, Ann",{ann},0.750',
        f"a,2,'=Bo Lund,{bo},0.500",
        f"c,1,Ann Oste,{ann},0.250",
        f"c,2,Zoë Harnevik,{zoe},0.000",
    ]
    assert (tmp_path / "persons.csv").read_text("utf-8").splitlines() == [
        "person,name,spellings,records,first_year,last_year,"
        "label,works,citations,h_index,orcid,source_ids,affiliation,country,institution",
        f'{ann},Ann Oste,"Ann Oste; Oste, Ann",3,2001,2019,"Oste, Ann",3,7,1,,,,,',
        f"{bo},'=Bo Lund,'=Bo Lund,1,2019,2019,\"Lund, Bo\",1,,,,,,,",
        f'{zoe},Zoë Harnevik,Zoë Harnevik,1,,,"Harnevik, Zoë",1,0,0,,,,,',
    ]
    assert (tmp_path / "records.csv").read_text("utf-8").splitlines() == [
        "record,source,doi,title,venue,year,work,citations,type,retracted,volume,issue,pages",
        "'-b,records.jsonl,,'=1+1,,2001,'-b,7,,,,,",
        'a,records.jsonl,10.1000/a,"Reefs, ""tides""",Sea,2019,a,,,,,,',
        "c,records.jsonl,,,,,c,0,,,,,",
        "d,records.jsonl,,Nobody's,,,d,,,,,,",
    ]


def test_json_lines_hold_plain_text_numbers_and_lists(result, tmp_path):
    export(*result, tmp_path, format="jsonl")
    mentions, persons, records, retired = (
        list(map(json.loads, (tmp_path / f"{name}.jsonl").read_bytes().splitlines()))
        for name in ("mentions", "persons", "records", "retired")
    )
    assert list(mentions[2].values()) == ["a", 2, "=Bo Lund", result[2][1], 0.5]
    assert persons[0]["spellings"] == ["Ann Oste", "Oste, Ann"]
    assert (persons[2]["records"], persons[2]["first_year"]) == (1, None)
    assert [record["title"] for record in records] == ["=1+1", 'Reefs, "tides"', "", "Nobody's"]
    assert retired == []


def test_parquet_holds_the_same_tables_with_types(result, tmp_path):
    for format in ("jsonl", "parquet"):
        export(*result, tmp_path, format=format)
    for path in tmp_path.glob("*.jsonl"):
        rows = map(json.loads, path.read_bytes().splitlines())
        assert polars.read_parquet(path.with_suffix(".parquet")).to_dicts() == [
            {name: None if cell == "" else cell for name, cell in row.items()} for row in rows
        ]
    types = polars.read_parquet_schema(tmp_path / "persons.parquet")
    assert types["citations"].is_integer() and types["orcid"] == polars.String
    assert types["spellings"] == polars.List(polars.String)


def test_retired_ids_are_listed_with_their_successors(result_of, read_csv, tmp_path):
    first = result_of({"a": "x", "b": "x", "c": "y", "d": "z"})
    second = result_of({"a": "x", "b": "x", "c": "x"}, first)
    export(second.corpus, second.persons, second.ids, tmp_path)
    assert read_csv(tmp_path / "retired.csv") == [
        {"person": first.id["y"], "successor": first.id["x"]},
        {"person": first.id["z"], "successor": ""},
    ]


def test_artifacts_that_do_not_belong_together_are_refused(result, result_of, tmp_path):
    with pytest.raises(UserError, match="ids file was not made from this persons file"):
        export(*result[:2], result_of({"a": "x"}).ids, tmp_path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("seed", range(4))
def test_columns_are_laid_out_as_plain_writers_would(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "_ROWS_A_PIECE", 7 if seed % 2 else 350)  # or more rows than texts
    draw = random.Random(seed)
    letters = "aé한1 ,;\"'\\=+-@\t\r\n\x01＝"
    texts = ["".join(draw.choices(letters, k=draw.randrange(5))) for _ in range(300)]
    rows = np.array([draw.randrange(-1, len(texts)) for _ in range(400)])
    cells = [[*texts, ""][row] for row in rows]

    def written(format):
        columns = {"row": rows, "text": Labels(Strings.of(texts), rows)}
        tables.write_table(tmp_path / format, columns, format)
        return open(tmp_path / format, encoding="utf-8", newline="")

    with written("jsonl") as file:
        assert [json.loads(line)["text"] for line in file] == cells
    with written("csv") as file:
        assert [row["text"] for row in csv.DictReader(file)] == list(map(escape_cell, cells))


def test_tables_written_in_small_parts_have_the_same_bytes(sample_result, tmp_path, monkeypatch):
    for name, make in TABLES.items():
        monkeypatch.setitem(TABLES, name, lambda r, make=make: make(r)._replace(rows_a_part=29))
    write_tables(StoredResult.open(sample_result), tmp_path, TABLES, workers=Workers(2))
    for file in (f"{name}.csv" for name in TABLES):
        assert (tmp_path / file).read_bytes() == (sample_result / file).read_bytes()


def test_our_own_reader_gets_the_text_back(result, tmp_path):
    export(*result, tmp_path)
    rows = [
        cells for _, cells in read_table(tmp_path / "mentions.csv", required=("record", "name"))
    ]
    assert (rows[0][0], rows[2][1]) == ("-b", "=Bo Lund")
