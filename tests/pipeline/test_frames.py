"""Frames in place of files, and persons joined back onto them. All records are invented."""

import random

import pandas as pd
import polars as pl
import pytest

import ldadual

QUICK = {"chains": 1, "iterations": 2}
LIBRARIES = [pd.DataFrame, pl.DataFrame, list]
HEADERS = {"authors": "inventor", "affiliations": "firm"}
PATENTS = [
    ("Tidal turbine blades", 2018, ["Marit Haldovik", "Osric Pellam", "Bo Lund"]),
    ("Tidal turbine blades", 2020, ["Osric Pellam", "Marit Haldovik"]),
    ("Hinge for an oven door", 2020, ["Ilka Tesk"]),
    ("Cooled oven handle", None, ["Ilka Tesk", None]),
]
INVENTORS = [
    {"title": title, "year": year, "inventor": name, "firm": "Skerry", "classes": ["F03B", "B63B"]}
    for title, year, names in PATENTS
    for name in names
]
WOS = {
    "PT": ["J", "J"],
    "AU": ["Lund, B; Oste, A", "Velk, B"],
    "AF": ["Lund, Bo; Oste, Alma", "Velk, Bram"],
    "TI": ["Salt marsh creep", "Counting reefs"],
    "DI": ["10.1/a", None],
    "PY": [2019, None],
    "UT": ["WOS:000990000000001", "WOS:000990000000002"],
}
SCOPUS = {
    "Authors": ["Oste A.; Lund B."],
    "Author full names": ["Oste, Alma (7001); Lund, Bo (7002)"],
    "Author(s) ID": ["7001; 7002"],
    "Title": ["Salt marsh creep"],
    "Year": [2019],
    "Source title": ["Marine Notes"],
    "DOI": ["10.1/a"],
    "EID": ["2-s2.0-990001"],
}


def dicts(frame):
    if isinstance(frame, pd.DataFrame):
        return frame.astype(object).where(frame.notna(), None).to_dict("records")
    return frame.to_dicts() if isinstance(frame, pl.DataFrame) else frame


def shuffled(rows, seed):
    return random.Random(seed).sample(rows, len(rows))


@pytest.fixture(scope="module")
def patents():
    return ldadual.disambiguate(pd.DataFrame(shuffled(INVENTORS, 0)), columns=HEADERS, **QUICK)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("seed", range(3))
def test_each_row_gets_its_own_mention_in_any_order(patents, library, seed):
    given = shuffled(INVENTORS, seed)
    frame = library(given)
    joined = patents.join(frame)
    assert type(joined) is type(frame)
    mentions = {f"{row['record']}#{row['position']}": row for row in patents.mentions()}
    papers = {row["record"]: (row["title"], row["year"]) for row in patents.records()}
    for own, row in zip(given, dicts(joined), strict=True):
        assert {header: row[header] for header in own} == own
        if own["inventor"] is None:
            assert row["person"] is None
            continue
        mention = mentions.pop(row["mention"])
        assert (mention["name"], mention["person"]) == (own["inventor"], row["person"])
        assert papers[mention["record"]] == (own["title"], own["year"])
    assert not mentions
    assert max(row["position"] for row in patents.mentions()) == 3


def test_a_part_of_the_frame_keeps_its_index_and_a_stranger_gets_nobody(patents, caplog):
    frame = pd.DataFrame([*INVENTORS, INVENTORS[0] | {"title": "Moth trap"}], index=[*"abcdefghi"])
    whole, part = patents.join(frame), patents.join(frame.loc[["e", "b"]])
    assert whole.index.equals(frame.index) and part["mention"].equals(whole["mention"][["e", "b"]])
    assert pd.isna(whole.loc["i", "person"]) and "lacks the record 'Moth trap'" in caplog.text
    assert patents.join(frame[:0]).columns.equals(whole.columns)
    assert patents.join(pl.DataFrame(INVENTORS)[:0]).shape == (0, len(whole.columns))


def test_no_column_of_the_users_is_overwritten(patents):
    frame = pl.DataFrame(INVENTORS).with_columns(label=pl.lit("mine")).lazy()
    with pytest.raises(ldadual.UserError, match="label already.*prefix"):
        patents.join(frame)
    assert patents.join(frame, prefix="lda_").select("label", "lda_label").row(0) == (
        "mine",
        "Haldovik, Marit",
    )


def test_frames_of_several_vendors_give_what_their_files_give(tmp_path):
    frames = [
        pl.DataFrame(WOS),
        pd.DataFrame(SCOPUS),
        [{"authors": ["Ilka Tesk"], "title": "Moths"}],
    ]
    frames[0].write_csv(tmp_path / "wos.txt", separator="\t")
    frames[1].to_csv(tmp_path / "scopus.csv", index=False)
    files = [tmp_path / "wos.txt", tmp_path / "scopus.csv", frames[2]]
    result = ldadual.disambiguate(frames, **QUICK)
    assert result.mentions() == ldadual.disambiguate(files, **QUICK).mentions()

    wos, scopus, own = (dicts(result.join(frame)) for frame in frames)
    assert [(row["TI"][:4], row["label"]) for row in wos + [own[0] | {"TI": "Moth"}]] == [
        ("Salt", "Lund, Bo"),
        ("Salt", "Oste, Alma"),
        ("Coun", "Velk, Bram"),
        ("Moth", "Tesk, Ilka"),
    ]
    assert [row["mention"] for row in scopus] == [wos[1]["mention"], wos[0]["mention"]]


def test_a_folder_is_made_corrected_and_updated_from_frames(tmp_path):
    out, frames = tmp_path / "out", [pd.DataFrame(WOS), pl.DataFrame(SCOPUS)]
    lund, velk = (f"{key}#1" for key in WOS["UT"])
    fixes = {"action": ["move"], "mention": [velk], "other": [lund]}

    def labels():
        return ldadual.Result.open(out).join(frames[0])["label"].tolist()

    ldadual.run(frames, out, corrections=pd.DataFrame(fixes), **QUICK)
    assert len(set(labels())) == 2
    frames[0].loc[1, "PY"] = 2021  # the cache must notice a changed cell
    ldadual.run(frames, out, corrections=pl.DataFrame(fixes).clear(), **QUICK)
    assert len(set(labels())) == 3 and ldadual.Result.open(out).records()[-1]["year"] == 2021
    ldadual.update(
        pl.DataFrame(INVENTORS), out, columns=HEADERS, add_corrections=pl.DataFrame(fixes)
    )
    assert len(ldadual.Result.open(out).records()) == 6


@pytest.mark.parametrize(
    ("records", "corrections", "message"),
    [
        ([pd.DataFrame(WOS), 7], None, "must be a list of dicts.*not int"),
        ([pd.DataFrame(WOS), pl.DataFrame({"title": ["Moths"]})], None, "^records 2: "),
        (pd.DataFrame({"author": ["Bo Lund"] * 2, "year": [2019, "19 1"]}), None, "row 2: "),
        (pd.DataFrame([["a", "b"]], columns=["author"] * 2), None, "two columns called author"),
        (pd.DataFrame(WOS), pd.DataFrame({"action": ["same"]}), "^corrections: .*mention"),
        (pd.DataFrame(WOS), [{"action": "x", "mention": 1, "other": 2}], "^corrections:1: "),
        (pd.DataFrame(WOS), 7, "corrections must be a list of dicts"),
    ],
)
def test_a_fault_names_its_frame_and_row(records, corrections, message):
    with pytest.raises(ldadual.UserError, match=message):
        ldadual.disambiguate(records, corrections=corrections)
