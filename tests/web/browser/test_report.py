"""The HTML report in a browser."""

import csv
import json
import shlex
from collections import Counter

import pytest
from playwright.sync_api import expect

from ldadual.query.search import Search
from ldadual.store.result import StoredResult
from ldadual.web import contents
from tests.web.browser.steps import (
    SHARED_VIEWS,
    card,
    choice,
    expect_answer,
    go_to,
    is_too_wide,
    mentions_of,
    search,
    title,
)
from tests.web.conftest import MARKUP


@pytest.fixture
def open_report(open_tab, cli, tmp_path):
    def open_page(folder, view="summary"):
        cli("report", folder, "-o", tmp_path / "report.html")
        page = open_tab(f"{(tmp_path / 'report.html').as_uri()}#{view}")
        expect(title(page)).to_be_visible()
        return page

    return open_page


def download(page, path):
    with page.expect_download() as started:
        page.get_by_role("button", name="Download").press("Enter")
    started.value.save_as(path)
    with open(path, newline="", encoding="utf-8-sig") as file:
        return [(row["action"], row["mention"], row["other"]) for row in csv.DictReader(file)]


def test_every_view_shows_the_result_on_a_phone_too(open_report, cli, sample_result):
    page, result = open_report(sample_result), StoredResult.open(sample_result)
    label = result.persons.label
    expect(page.locator(".tile").nth(2)).to_have_text(f"{result.persons.groups}persons")
    expect(page.locator(".trace")).to_have_count(result.topics.chains)

    go_to(page, "Authors")
    ranking = json.loads(cli("authors", sample_result, "--top", 50, "--json").stdout)
    expect(page.locator("tbody code")).to_have_text([row["person"] for row in ranking])
    page.get_by_role("link", name="First", exact=True).click()
    most = max(row["first_author"] for row in ranking)
    expect(page.locator("tbody td").nth(4)).to_have_text(str(most))

    go_to(page, "Shared names")
    chens = page.locator("article", has=page.get_by_role("heading", name="Wei Chen"))
    persons = set(label[result.corpus.name == result.corpus.names.find("wei chen")])
    expect(chens.get_by_role("img", name="Records by year")).to_have_count(len(persons))

    go_to(page, "Merged spellings")
    spellings = Counter(
        person for person, _ in set(zip(label, result.corpus.spelling, strict=True))
    )
    expect(page.locator("tbody tr")).to_have_count(sum(n > 1 for n in spellings.values()))

    go_to(page, "Topics")
    expect(page.locator("tbody tr")).to_have_count(len(set(result.topics.assignments[0])))
    first = page.locator("tbody a").first
    name = first.inner_text()
    first.click()
    expect(title(page)).to_have_text(name)

    page.set_viewport_size({"width": 380, "height": 700})
    assert not is_too_wide(page)
    for view in SHARED_VIEWS:
        go_to(page, view)
        assert not is_too_wide(page), view
    expect(page.locator("main")).to_contain_text("first run")


def test_answers_stay_on_their_questions_after_another_run(
    open_report, cli, sample_records, write_records, tmp_path
):
    def run_and_open(records):
        cli("run", write_records(tmp_path / "in.jsonl", records), "--out", tmp_path / "out")
        return open_report(tmp_path / "out", "review")

    page = run_and_open(sample_records)
    questions = page.locator(".question").all()[:3]
    for question in questions:
        choice(question, "different").click()
    names = [question.locator("h3 bdi").all_text_contents() for question in questions]

    page = run_and_open([*sample_records, {"key": "new", "title": "Moss", "authors": ["Ulf Nyby"]}])
    answered = page.locator(".question", has=page.locator("[aria-pressed=true]")).all()
    assert sorted(each.locator("h3 bdi").all_text_contents() for each in answered) == sorted(names)
    assert len(download(page, tmp_path / "got.csv")) == 3


def test_an_answer_whose_question_has_gone_is_still_downloaded(
    open_report, out, monkeypatch, tmp_path
):
    question = open_report(out, "review").locator(".question").nth(1)
    choice(question, "same").click()
    monkeypatch.setattr(contents, "_QUESTIONS", 1)
    page = open_report(out, "review")
    expect(page.locator("main")).to_contain_text("Answered in an earlier report")
    expect_answer(page.locator(".question").nth(1), "same")
    assert download(page, tmp_path / "got.csv") == [("same", *mentions_of(question))]


def test_answers_from_two_tabs_are_both_kept(open_report, open_tab, sample_result, tmp_path):
    one = open_report(sample_result, "review")
    other = open_tab(one.url)
    first, second, third = one.locator(".question").all()[:3]
    choice(first, "same").click()
    choice(other.locator(".question").nth(1), "different").click()
    choice(third, "same").dblclick()  # counts as one click, so the next takes the answer back
    choice(third, "same").click()
    expect_answer(second, "different")
    one.reload()
    expected = [("same", *mentions_of(first)), ("different", *mentions_of(second))]
    assert download(one, tmp_path / "got.csv") == expected


def test_the_command_of_an_older_report_adds_its_rows(open_report, cli, out, tmp_path, monkeypatch):
    page = open_report(out, "review")
    started = json.loads((out / "run.json").read_text())["started"]
    expect(page.locator("main time")).to_have_attribute("datetime", started)
    question = page.locator(".question").first
    overturn = "different" if "Merged" in question.locator("h2").inner_text() else "same"
    choice(question, overturn).click()
    [answer] = download(page, tmp_path / "corrections.csv")

    since = ("different", "invented/001#1", "invented/002#2")
    (tmp_path / "since.csv").write_text(f"action,mention,other\n{','.join(since)}\n")
    cli("update", "--out", out, "--corrections", tmp_path / "since.csv")
    monkeypatch.chdir(tmp_path)
    cli(*shlex.split(page.locator(".notice code").inner_text().replace("DIR", "out"))[1:])
    result = StoredResult.open(out)
    assert [row.claim for row in result.corrections.rows] == [since, answer]
    one, other = (result.persons.label[result.corpus.find_mention(key)] for key in answer[1:])
    assert (one == other) == (overturn == "same")

    page = open_report(out, "changes")
    expect(page.locator("tbody")).to_contain_text("merged" if overturn == "same" else "split")
    expect(page.get_by_role("button", name="Download")).to_be_disabled()  # it is stored now


def test_a_partial_report_says_so_and_names_serve(open_report, sample_result, monkeypatch):
    monkeypatch.setattr(contents, "BUDGET", 3_000)
    page = open_report(sample_result)
    expect(page.locator("#left-out")).to_contain_text("The smallest persons")
    for view in SHARED_VIEWS:
        go_to(page, view)
    search(page, "Zaalberg")
    expect(page.locator("main")).to_contain_text("This report is partial")
    expect(page.locator("main")).to_contain_text("ldadual serve DIR")


def test_search_and_lists_of_names_in_a_vendors_export(open_report, export_result):
    page = open_report(export_result)
    for query, first in {
        "teng, luc": "Teng, Łucja",
        "тесков": "Иван Тесков",
        "kelp winter": "Kelp forests in winter",
        "tromdal": "Oste, Ann",
        "Lund, Bo": "Lund, Bo",
    }.items():
        search(page, query)
        expect(page.locator("tbody bdi").first).to_have_text(first)
    expect(page.locator("main")).not_to_contain_text("partial")
    expect(page.locator("tbody tr").first).to_contain_text("Oste, Ann; Teng, Łucja")
    go_to(page, "Merged spellings")
    expect(page.locator("tbody")).to_contain_text("Lund, Bo (3); Lund, B.")


def test_search_finds_the_persons_that_the_workbench_finds(open_report, made_result):
    wangs = ["Wei Wang", "W. Wang", "Xin Wang", "Wang Wu", "Wang, Xin Wei"]
    ciampis = ["Ivo Aldo Ciampi", "Ciampi, Ada I.", "Ciampi, I.A."]
    lund = {"name": "Bo Lund", "id": "57190000001"}
    result = made_result([[name] for name in (*wangs, *ciampis, lund)])
    page, workbench = open_report(result.folder), Search(result)
    for query in "W. Wang|Wang W|wang w|Ciampi IA|ciampi ia|I. A. Ciampi|57190000001".split("|"):
        search(page, query)
        hits = workbench.find(query, "persons")[0]
        shown = page.locator("tbody a[href^='#person']").all_text_contents()
        assert sorted(shown) == sorted(result.ids.names.take(hits.items)), query


def test_names_and_titles_stay_text(open_report, export_result):
    page = open_report(export_result)
    expect(page.locator("#subject")).to_have_text("<b>.jsonl")
    for view in SHARED_VIEWS:
        go_to(page, view)
    go_to(page, "Review")
    expect(page.locator("main")).to_contain_text(MARKUP)
    search(page, MARKUP)
    page.locator("tbody a").first.click()
    expect(card(page, "Records")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0 and page.locator("script").count() == 2
    assert page.evaluate("window.ran") is None


@pytest.mark.parametrize("width", [380, 500, 1280])
def test_nothing_covers_the_question_in_focus(open_report, sample_result, width):
    page = open_report(sample_result, "review")
    page.set_viewport_size({"width": width, "height": 600})
    for key in "jjjjkk":
        page.keyboard.press(key)
        assert page.locator(".current .asks").evaluate(
            """(asks) => {
              const { left, top, bottom } = asks.getBoundingClientRect();
              const onTop = (y) => asks.contains(document.elementFromPoint(left + 2, y));
              return onTop(top + 2) && onTop(bottom - 2);
            }"""
        )


def test_keys_act_on_what_is_in_view_up_to_the_last_question(open_report, sample_result):
    page = open_report(sample_result, "review")
    questions = page.locator(".question").all()
    page.keyboard.type("jdk")
    expect_answer(questions[0], "different")
    questions[2].evaluate("(question) => question.scrollIntoView()")
    page.keyboard.press("s")
    expect_answer(questions[2], "same")
    expect_answer(questions[0], "different")

    page.keyboard.type("j" * len(questions) + "sdj")
    expect(questions[-1]).to_be_focused()
    expect_answer(questions[-1], "different")


def test_a_partial_report_has_the_true_head_of_each_order(open_report, made_result, monkeypatch):
    monkeypatch.setattr(contents, "_ROWS", 2)
    monkeypatch.setattr(contents, "_OTHER_ROWS", 2)
    names = ["Wei Wang", "Xin Wang", "Ivo Aldo Ciampi", "Bo Lund"]
    records = [{"citations": 1, "authors": names[:3]}] * 2 + [
        {"citations": 9, "authors": names[3:]}
    ]
    merges = [(f"r000#{place}", f"r001#{place}", 1) for place in (1, 2, 3)]
    page = open_report(made_result(records, merges).folder, "authors")
    expect(page.locator("tbody")).not_to_contain_text("Bo Lund")
    page.get_by_role("link", name="Citations").click()
    expect(page.locator("tbody tr").first).to_contain_text("Bo Lund")
