"""Institutions and countries in both pages, on invented records."""

import random

import pytest
from playwright.sync_api import expect

from ldadual import Result
from ldadual.web import report_works
from ldadual.web.page import write_page
from tests.query.test_places import (
    COLLEGE,
    HILLCREST,
    INSTITUTE,
    NORDHAVN,
    NORDHAVN_TOO,
    RECORDS,
    SKARVIK,
    UNIVERSITY,
)
from tests.web.browser.steps import (
    apply,
    card,
    confirm,
    expect_pending,
    go_to,
    is_too_wide,
    search,
    title,
)


@pytest.fixture
def report_of(tmp_path):
    def address(result):
        write_page(result, tmp_path / "report.html")
        return (tmp_path / "report.html").as_uri()

    return address


@pytest.mark.parametrize("kind", ["report", "workbench"])
def test_rankings_filters_networks_and_pages(kind, made_result, open_tab, report_of, serving):
    result = made_result(RECORDS)
    page = open_tab(report_of(result) if kind == "report" else serving(result.folder))
    listed = page.locator("tbody a")

    go_to(page, "Institutions")
    expect(listed).to_have_text([COLLEGE, UNIVERSITY, INSTITUTE])
    expect(page.locator("main")).to_contain_text("Of 4 works, 1 (25.0%) have no address.")
    page.get_by_label("Institution", exact=True).press_sequentially(INSTITUTE)
    page.get_by_role("link", name="Citations").click()
    expect(listed).to_have_text([INSTITUTE, UNIVERSITY])

    go_to(page, "Authors")
    expect(listed).to_have_text(["Cy Dorn"])
    page.get_by_label("Or institution").fill("Nowhere")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("no institution")
    page.get_by_label("Or institution").first.fill(COLLEGE)
    page.keyboard.press("Enter")
    expect(listed).to_have_text(["Cy Dorn", "Bo Lund"])
    page.get_by_role("link", name="Clear").click()
    expect(listed).to_have_count(3)
    page.get_by_label("Type", exact=True).select_option("erratum")
    expect(listed).to_have_text(["Cy Dorn"])
    expect(page.locator("main")).to_contain_text("leaves out the 4 works whose source gives none")
    page.get_by_role("link", name="Clear").click()
    expect(listed).to_have_count(3)

    go_to(page, "Countries")
    listed.get_by_text("Ireland").click()
    expect(listed).to_have_text([COLLEGE])
    page.get_by_label("Or country").select_option("Norway")
    expect(listed).to_have_count(3)

    go_to(page, "Collaboration")
    expect(page.locator(".arc")).to_have_count(2)
    page.locator(".tabs").get_by_role("link", name="Countries").click()
    expect(card(page, "Strongest ties").locator("li")).to_have_text(["IrelandNorway1"])

    search(page, "nordhavn")
    card(page, "Institutions").get_by_role("link", name=UNIVERSITY).click()
    expect(card(page, "Partners").locator("li")).to_have_text([f"{COLLEGE}1", f"{INSTITUTE}1"])
    expect(page.get_by_role("img", name="Works by year: 2001: 1, 2005: 1")).to_be_visible()
    card(page, "Persons").get_by_role("link", name="Bo Lund").click()
    card(page, "Affiliations over time").get_by_role("link", name=COLLEGE).click()
    expect(title(page)).to_have_text(COLLEGE)

    page.set_viewport_size({"width": 360, "height": 700})
    assert not is_too_wide(page)
    for view in ("Institutions", "Collaboration"):
        go_to(page, view)
        assert not is_too_wide(page)


def test_merge_split_and_rename_then_undo(cli, write_records, open_workbench, tmp_path):
    out = tmp_path / "out"
    cli("run", write_records(tmp_path / "records.jsonl", RECORDS), "--out", out)
    page, new_name = open_workbench(out), "<b>Nordhavn</b> #1"

    def institutions():
        return {row["institution"]: row["works"] for row in Result.open(out).institutions()}

    def open_institution(name):
        go_to(page, "Institutions")
        page.locator("tbody").get_by_role("link", name=name).click()

    before = institutions()
    open_institution(UNIVERSITY)
    page.get_by_role("button", name="Merge with…").click()
    page.get_by_label("Find an institution").fill("skarvik")
    page.get_by_role("checkbox", name=INSTITUTE).check()
    confirm(page, "Merge")
    page.get_by_label("Address has…").fill("zoology")
    page.keyboard.press("Enter")
    expect(card(page, "Addresses").locator("tbody tr")).to_have_count(1)
    page.get_by_role("button", name="Split off…").click()
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill("Zoological Museum")
    confirm(page, "Split off")
    page.get_by_role("button", name="Rename…").click()
    page.get_by_role("dialog").get_by_label("Name", exact=True).fill(new_name)
    confirm(page, "Save the name")
    expect(card(page, "Pending").locator("li")).to_have_count(3)
    apply(page)
    assert institutions() == {COLLEGE: 2, new_name: 2, "Zoological Museum": 1}
    open_institution(new_name)
    expect(title(page)).to_have_text(new_name)

    go_to(page, "Corrections")
    stored = card(page, "Stored")
    expect(stored).to_contain_text(f"{UNIVERSITY} belongs to the institution {new_name}")
    for pending in (1, 2, 3):
        stored.get_by_role("button", name="Undo", exact=True).first.click()
        expect_pending(page, pending)
    apply(page)
    assert institutions() == before


def random_records(rng):
    """With copies of a work, notices, groups, cut lists, and addresses that are tied to nobody."""
    addresses = [NORDHAVN, NORDHAVN_TOO, SKARVIK, HILLCREST, "Lyon, France", "Room 12"]
    orcids = {"Ann Oste": 17, "Bo Lund": 25, "Cy Dorn": 33, "Dag Eide": 41, "Eva Falk": 68}

    def author(name):
        own = "; ".join(rng.sample(addresses, rng.randint(0, 2)))
        return {"name": name, "orcid": f"0009-0000-0000-00{orcids[name]}", "affiliation": own}

    for number in range(40):
        names = rng.sample(list(orcids), rng.randint(1, 4))
        group = [{"name": "The Reef Consortium", "group": True}] * (number % 7 == 0)
        work = {
            "title": " ".join(f"{word}{number:02}x" for word in "tidal reefs of a shelf".split()),
            "year": rng.choice([2001, 2002, 2003, None]),
            "type": rng.choice(["article", "article", "review", "erratum", ""]),
            "retracted": number % 9 == 0,
            "truncated": number % 11 == 0,
            "venue": "Shelf Research",
            "volume": str(number + 1),
            "pages": "101-119",
        }
        for _ in range(rng.choice([1, 1, 2])):
            yield work | {
                "citations": rng.choice([None, 0, 1, 3, 8]),
                "authors": [*group, *map(author, names)],
                "affiliations": rng.sample(addresses, rng.randint(0, 1)),
            }


def test_the_report_counts_under_a_filter_as_the_commands_do(made_result, open_tab, report_of):
    stored = made_result(list(random_records(random.Random(0))))
    assert len(stored.corpus.works.duplicate) > 0
    result, page = Result(stored), open_tab(report_of(stored))

    def counted(function, of, options):
        params = {n: "\n".join(v) if isinstance(v, list) else str(v) for n, v in options.items()}
        return page.evaluate(
            f"""async (given) => JSON.parse(JSON.stringify(
                await modules["report/counting.js"].{function}(...given),
                (name, value) => name === "credits" ? undefined : value))""",
            [of, params, 25],
        )

    for filters in (
        {"since": 2002, "until": 2003},
        {"type": ["erratum", "review"]},
        {"institution": [INSTITUTE, COLLEGE]},
        {"country": ["Norway", "France"], "institution": [COLLEGE], "until": 2002},
    ):
        for of, key, own in (
            ("authors", "person", "first_author last_author"),
            ("institutions", "institution", "persons international"),
            ("countries", "country", "persons international"),
        ):
            options = filters | {"sort": "citations"}
            found, rows = counted("countRanking", of, options), getattr(result, of)(**options)
            assert rows
            assert [row.get("id") or row["key"] for row in found["rows"]] == [r[key] for r in rows]
            names = f"works fractional citations h_index retracted first_year last_year {own}"
            for name in names.split():
                expected = pytest.approx([row[name] for row in rows], abs=0.0011)
                assert [row[name] for row in found["rows"]] == expected, (of, filters, name)
            if of != "authors":
                assert found["coverage"] == result.coverage(of, **filters)
                network = counted("countNetwork", of, filters)
                keys = [node["key"] for node in network["nodes"]]
                assert result.network(of=of, **filters).edges == [
                    edge | {end: keys[edge[end]] for end in ("source", "target")}
                    for edge in network["edges"]
                ]


def test_a_report_too_large_for_filters_says_so(made_result, open_tab, report_of, monkeypatch):
    monkeypatch.setattr(report_works, "_MOST_MENTIONS", 3)
    page = open_tab(report_of(made_result(RECORDS)))
    expect(page.locator("#left-out")).to_contain_text("The filters")
    go_to(page, "Collaboration")
    expect(page.locator(".arc")).to_have_count(2)
    expect(page.get_by_role("group", name="Filters")).to_have_count(0)
