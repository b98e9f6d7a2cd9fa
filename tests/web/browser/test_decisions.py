"""A decision in the workbench does what the curator saw, once, and is told by names."""

import re

import pytest
from playwright.sync_api import expect

from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from tests.web.browser.steps import (
    apply,
    card,
    choice,
    confirm,
    expect_answer,
    expect_pending,
    go_to,
    mentions_of,
    open_person,
    persons_in,
    title,
)
from tests.web.conftest import REEFS, export_records

RAW = re.compile(r"#\d|--[a-z]|\b(move|merge|same|different),")  # a key, a flag or a row


def decide(folder, *rows):
    return Pending(folder).add(StoredResult.open(folder), rows)


def show_banner(page, height):
    page.evaluate(
        """(height) => {
          const banner = document.createElement("div");
          banner.style.height = `${height}px`;
          document.getElementById("notices").append(banner);
        }""",
        height,
    )


@pytest.mark.parametrize("window_height", [560, 900])
def test_keys_answer_the_outlined_question_under_a_banner(open_workbench, out, window_height):
    page = open_workbench(out, "review")
    page.set_viewport_size({"width": 1280, "height": window_height})
    questions, asked = page.locator(".question").all(), []
    for number, (letter, banner) in enumerate(zip("dsdd", (150, 0, 90, 0), strict=True)):
        show_banner(page, banner)
        expect(questions[number]).to_have_class(re.compile("current"))
        asked.append(({"s": "same", "d": "different"}[letter], *mentions_of(questions[number])))
        page.keyboard.press(letter)
        expect_answer(questions[number], asked[-1][0])
        assert page.locator(".current .asks").evaluate(
            "(asks) => asks.getBoundingClientRect().top >= "
            "document.getElementById('top').getBoundingClientRect().bottom"
        )
    assert [decision.rows[0].claim for decision in Pending(out).decisions()] == asked


def test_a_double_click_counts_once(open_workbench, out):
    page = open_workbench(out, "review")
    questions = page.locator(".question").all()[:3]
    for count, question in enumerate(questions, 1):
        choice(question, "different").dblclick(delay=150)
        expect_pending(page, count)
    go_to(page, "Corrections")
    page.get_by_role("main").get_by_role("button", name="Undo").first.dblclick(delay=150)
    expect_pending(page, 2)  # although the next Undo has moved under the pointer

    page.get_by_role("button", name="Apply", exact=True).dblclick()
    expect(title(page)).to_have_text("Changes")
    expect(page.locator(".failed")).to_have_count(0)
    assert len(StoredResult.open(out).corrections.rows) == 2

    go_to(page, "Corrections")
    card(page, "Stored").get_by_role("button", name="Undo").first.dblclick(delay=150)
    expect_pending(page, 1)  # although Keep has taken the place of Undo


def test_what_will_move_is_in_view(open_workbench, out):
    page = open_workbench(out)
    person = open_person(page, "wei chen")
    rows, selected = card(page, "Records").locator("tbody tr"), page.locator(".ticked b")
    page.get_by_role("checkbox", name="Select all").check()
    everything = f"{rows.count()} records selected"
    expect(selected).to_have_text(everything)
    page.keyboard.press("m")
    moving = page.get_by_role("list", name="Records to move").get_by_role("listitem")
    expect(moving).to_have_count(rows.count())
    page.keyboard.press("Escape")
    name = rows.last.get_by_role("link").first.inner_text()

    go_to(page, "Topics")
    page.goto(f"{page.url.partition('#')[0]}#person?id={person}&has={name}")
    expect(rows).to_have_count(1)
    expect(selected).to_be_hidden()
    rows.get_by_role("checkbox").check()
    expect(selected).to_have_text("1 record selected")
    page.keyboard.press("m")
    expect(moving).to_contain_text([name])
    page.get_by_role("radio", name="A new person").check()
    confirm(page, "Move")
    [decision] = Pending(out).decisions()
    assert [row.mention for row in decision.rows] == [rows.locator("code").inner_text()]


def test_stored_corrections_show_the_former_names_and_ids(open_workbench, cli, export_out):
    person = persons_in(export_out)
    ann, annika, bo = person["kelp#1"], person["mail#1"], person["kelp#2"]
    decide(export_out, ("merge", annika, ann))
    decide(export_out, ("name", bo, "Lund, Bosse"))
    cli("update", "--out", export_out)
    page = open_workbench(export_out, "corrections")
    expect(card(page, "Stored").locator(".decision > :first-child")).to_have_text(
        [
            f"Lund, Bo {bo} is named Lund, Bosse",
            f"Ostensen, Annika {annika} merges into Oste, Ann {ann}",
        ]
    )


def test_a_verdict_on_duplicates_shows_its_figures_and_stays_listed(open_workbench, export_out):
    page = open_workbench(export_out, "duplicates")
    pair = page.locator(".question")
    choice(pair, "two works").click()
    apply(page)
    verdicts = card(page, "Verdicts on duplicates")
    expect(verdicts).to_contain_text("Works in the result: 7 → 8")
    expect(verdicts.locator("tbody tr", has_text="Lund, Bo")).to_contain_text("3 → 4")

    go_to(page, "Duplicates")
    page.get_by_role("link", name="Left apart").click()
    expect(pair).to_contain_text([REEFS.upper()])
    expect_answer(pair, "two works")
    choice(pair, "one work").click()
    expect_pending(page, 1)
    choice(pair, "two works").click()
    expect_pending(page, 0)
    pair.get_by_role("button", name="Undo").click()
    apply(page)
    expect(verdicts).to_contain_text("Works in the result: 8 → 7")


def test_a_refusal_gives_names_and_leads_to_the_decision_in_the_way(open_workbench, export_out):
    person = persons_in(export_out)
    decide(export_out, ("name", person["kelp#2"], "Lund, Bosse"))
    decide(export_out, ("move", "mail#2", person["kelp#1"]))
    page = open_workbench(export_out, "record?key=mail")
    page.get_by_role("button", name="Move Ostensen").click()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("searchbox").fill(person["kelp#1"])
    dialog.get_by_role("radio", name=person["kelp#1"]).check()
    dialog.get_by_role("button", name="Move").click()
    refusal = dialog.get_by_role("alert")
    expect(refusal).to_contain_text("Ostensen, Annika and Oste, Anton are both authors of “Folding")
    expect(refusal).not_to_contain_text(RAW)
    refusal.get_by_role("link", name="Show this decision").click()
    in_the_way = card(page, "Pending").get_by_role("listitem")
    expect(in_the_way).to_have_text([re.compile("^Oste, Anton on .* moves to Oste, Ann")])
    in_the_way.get_by_role("button", name="Undo").click()
    expect_pending(page, 1)


def test_an_answer_that_overrules_an_id_is_no_cause_for_a_warning(open_workbench, export_out):
    decide(export_out, ("same", "brief#1", "kelp#1"))  # they have two ORCIDs
    decide(export_out, ("same", "mail#2", "reefs#1"))
    page = open_workbench(export_out)
    apply(page)
    expect(page.locator("#notices")).to_be_empty()


def test_warnings_and_rows_that_do_not_apply_give_names(open_workbench, cli, export_out, tmp_path):
    person = persons_in(export_out)
    decide(export_out, ("different", "brief#2", "kelp#2"))
    (tmp_path / "gone.txt").write_text("brief\n", encoding="utf-8")
    cli("update", "--out", export_out, "--remove", tmp_path / "gone.txt")
    decide(export_out, ("same", "kelp#3", person["mail#1"]))
    page = open_workbench(export_out)
    apply(page)
    warnings = page.locator("#notices")
    expect(warnings).to_contain_text(re.compile("other records? followed: Teng"))
    expect(warnings).not_to_contain_text(RAW)
    warnings.get_by_role("link", name="Show this decision").click()
    stored = card(page, "Stored").get_by_role("listitem")
    expect(stored).to_contain_text(["is the same person as Ostensen, Annika"])
    page.get_by_role("link", name="Show all").click()
    expect(stored.last).to_contain_text(re.compile("^Иван Тесков.*does not apply"))
    expect(stored.last).not_to_contain_text(RAW)


def test_a_decision_stays_on_its_mention(open_workbench, cli, write_records, export_out, tmp_path):
    records = export_records()
    decide(export_out, ("move", "kelp#2", "new"))
    records[3]["authors"].insert(0, "Vik, Siri")
    cli("update", write_records(tmp_path / "kelp.jsonl", records[3:4]), "--out", export_out)
    decide(export_out, ("move", "kelp#2", "new"))  # the same text, but now it means Oste

    page = open_workbench(export_out, "record?key=kelp")
    expect(page.locator("tbody tr", has=page.locator(".pending-note"))).to_contain_text(["Oste"])
    apply(page)
    go_to(page, "Corrections")
    moves = card(page, "Stored").get_by_role("listitem").filter(has_text="moves to")
    expect(moves).to_contain_text(["Oste, Ann on", "Lund, Bo on"])
    moves.last.get_by_role("button", name="Undo").click()
    expect_pending(page, 1)
    expect(moves.get_by_text("withdrawal pending")).to_have_count(1)
    page.goto(page.url.partition("#")[0] + "#record?key=kelp")
    expect(page.locator("tbody tr", has=page.locator(".pending-note"))).to_contain_text(["Lund"])


def test_a_nightly_tables_row_stays_undone(open_workbench, cli, export_out, tmp_path):
    table = tmp_path / "nightly.csv"
    table.write_text("action,mention,other\nmove,kelp#2,new\n", encoding="utf-8")
    before = persons_in(export_out)

    def night():
        cli("update", "--out", export_out, "--add-corrections", table)
        return persons_in(export_out)

    moved = night()
    page = open_workbench(export_out, "corrections")
    expect(card(page, "Stored")).to_contain_text("from nightly.csv")
    card(page, "Stored").get_by_role("button", name="Undo").click()
    expect_pending(page, 1)
    assert night() == night() == before != moved

    page.reload()
    expect(card(page, "Undone")).to_contain_text("Lund, Bo on “Kelp forests in winter” moves to")
    page.get_by_role("button", name="Restore").click()
    expect_pending(page, 1)
    assert night()["kelp#2"] != before["kelp#2"]
