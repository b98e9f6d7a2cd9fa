"""The workbench in a browser, as a curator uses it."""

import re
import shutil

from playwright.sync_api import expect

from ldadual.store.folder import Destination
from ldadual.store.result import StoredResult
from tests.web.browser.steps import (
    SHARED_VIEWS,
    apply,
    card,
    choice,
    confirm,
    expect_answer,
    expect_pending,
    go_to,
    is_too_wide,
    mentions_of,
    open_person,
    persons_in,
    search,
    title,
)
from tests.web.conftest import MARKUP, REEFS

VIEWS = [*SHARED_VIEWS, "Duplicates", "Corrections", "Downloads"]


def test_move_merge_and_name_then_apply_and_withdraw(open_workbench, cli, out):
    page, before = open_workbench(out), persons_in(out)
    chen = open_person(page, "wei chen")
    rows = card(page, "Records").locator("tbody tr")
    moved = [rows.nth(row).locator("code").inner_text() for row in range(3)]
    rows.nth(0).get_by_role("checkbox").click()
    rows.nth(2).get_by_role("checkbox").click(modifiers=["Shift"])
    page.keyboard.press("m")
    page.get_by_role("radio", name="A new person").check()
    page.get_by_label("Note").fill("a namesake")
    confirm(page, "Move")
    expect(rows.nth(0)).to_contain_text("Pending: moves to a new person")
    expect(page.locator(".pending-note")).to_have_count(3)

    page.get_by_role("button", name="Rename").click()
    page.get_by_role("textbox", name="Display name").fill("Chen, Wei (networks)")
    confirm(page, "Save the name")

    miller = open_person(page, "david miller")
    card(page, "May be the same").get_by_role("link", name="Compare").first.click()
    expect(page.locator(".verdict")).to_contain_text("Two persons in this result")
    expect(page.locator(".weights")).to_contain_text("co-authors")
    page.get_by_role("button", name="Merge…").click()
    other = page.get_by_role("dialog").locator("code").nth(1).inner_text()
    confirm(page, "Merge")
    expect_pending(page, 3)
    assert persons_in(out) == before

    apply(page)
    after = persons_in(out)
    [fresh] = {after[mention] for mention in moved}
    expected = {m: miller if person == other else person for m, person in before.items()}
    assert after == expected | dict.fromkeys(moved, fresh) and fresh not in before.values()
    expect(page.locator("tbody .badge")).to_have_text(["merged", "split", "changed", "changed"])
    assert open_person(page, "networks chen") == chen
    assert open_person(page, other) == miller

    go_to(page, "Corrections")
    stored = card(page, "Stored").get_by_role("listitem")
    move = stored.filter(has_text="a namesake")
    expect(move.locator("time")).to_be_visible()
    for label, pending in (("Undo this one", 1), ("Keep", 0), ("Undo all 3", 1)):
        move.get_by_role("button", name=label).last.click()
        expect_pending(page, pending)
    open_person(page, chen)
    page.get_by_role("link", name="1 stored correction").click()
    expect(stored).to_contain_text(["is named"])
    stored.get_by_role("button", name="Undo").click()
    expect_pending(page, 2)
    cli("update", "--out", out)
    ids = StoredResult.open(out).ids
    assert ids.names[ids.find(chen)] == "Wei Chen"
    assert persons_in(out) == expected


def test_answers_reach_a_second_tab_and_a_nightly_run(
    open_workbench, open_tab, cli, out, sample_data
):
    page = open_workbench(out, "review")
    second_tab = open_tab(page.url)
    first, second, third = page.locator(".question").all()[:3]
    page.keyboard.type("jskdds")  # the first answer is changed at once
    expect_answer(third, "same")
    choice(third, "same").click()
    for number, action in enumerate(("different", "different", None)):
        expect_answer(second_tab.locator(".question").nth(number), action)
    page.reload()
    expect_pending(page, 2)
    answers = [("different", *mentions_of(question)) for question in (first, second)]

    cli("run", sample_data / "records.xml", "--out", out)
    assert [row.claim for row in StoredResult.open(out).corrections.rows] == answers
    expect(page.locator("#notices")).to_contain_text("A new result has been published")
    choice(third, "same").click()
    expect(page.locator("#toast")).to_contain_text("Not saved. A new result has been published")
    page.get_by_role("button", name="Show the new result").click()
    expect(page.locator("#notices")).to_be_empty()
    expect_pending(page, 0)
    assert mentions_of(first) != answers[0][1:]


def test_a_refusal_and_a_failure_are_told_and_lose_nothing(open_workbench, export_out):
    page = open_workbench(export_out)
    open_person(page, "Oste, Ann")
    page.get_by_role("button", name="Merge with").click()
    page.get_by_role("dialog").get_by_role("searchbox").fill("bo lund")
    page.get_by_role("checkbox", name="Lund, Bo").check()
    page.get_by_role("dialog").get_by_role("button", name="Merge").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("both authors of")
    page.keyboard.press("Escape")
    expect_pending(page, 0)

    go_to(page, "Duplicates")
    expect(page.locator(".question")).to_contain_text(REEFS.upper())
    choice(page.locator(".question"), "two works").click()
    expect_pending(page, 1)
    with Destination.hold(export_out):
        page.get_by_role("button", name="Apply", exact=True).click()
        expect(page.locator("#notices")).to_contain_text("Nothing was applied")
        expect(page.locator("#notices")).to_contain_text("Another run is writing")
    expect_pending(page, 1)


def test_the_keyboard_and_back_reach_every_view(open_workbench, out):
    page = open_workbench(out, "authors")
    page.get_by_role("link", name="Next").press("Enter")
    expect(page.locator("tbody td").first).to_have_text("51")
    page.keyboard.type("/jorg MUHLENAU\n")
    expect(page.locator("tbody a").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(title(page)).to_have_text("Jörg Mühlenau")

    spelling = card(page, "Spellings").get_by_role("listitem").last
    records = int(spelling.get_by_role("link").last.inner_text())
    spelling.get_by_role("link").first.press("Enter")
    # The list that is being replaced may have as many rows, so their count proves nothing yet.
    page.wait_for_url("**by=spelling**")
    expect(page.locator("main[aria-busy]")).to_have_count(0)
    expect(card(page, "Records").locator("tbody tr")).to_have_count(records)
    page.get_by_role("checkbox", name="Select all").press("Space")
    page.keyboard.type("m")
    page.keyboard.press("ArrowDown")  # from the search box to "A new person"
    page.keyboard.press("Enter")
    expect_pending(page, 1)
    card(page, "Pending").get_by_role("button", name="Undo").press("Enter")
    expect_pending(page, 0)

    for heading in ("Jörg Mühlenau", "Search for “jorg MUHLENAU”", "Authors"):
        page.go_back()
        expect(title(page)).to_have_text(heading)
    expect(page.locator("tbody td").first).to_have_text("51")


def test_every_view_keeps_text_as_text_and_fits_a_phone(open_workbench, export_result):
    page = open_workbench(export_result)
    page.set_viewport_size({"width": 380, "height": 700})
    page.emulate_media(color_scheme="dark")

    def check():
        assert not is_too_wide(page), page.url
        assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None

    for view in VIEWS:
        go_to(page, view)
        check()
    open_person(page, f"Cy {MARKUP}")
    check()
    page.get_by_role("link", name="Compare with…").click()
    suggested = page.get_by_role("radio", name="Dag").element_handle()
    suggested.check()
    page.get_by_role("searchbox", name="Find a person").fill("Dag")
    suggested.wait_for_element_state("hidden")  # the results replace it, and keep the choice
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".verdict")).to_be_visible()
    check()
    page.locator("tbody a", has_text=MARKUP).first.click()
    expect(title(page)).to_have_text(f"{MARKUP} 0")
    check()


def test_downloads_and_what_cannot_be_shown(open_workbench, cli, export_out, tmp_path):
    page = open_workbench(export_out, "downloads")
    with page.expect_download() as started:
        page.get_by_role("link", name="persons.csv").click()
    assert started.value.path().read_bytes() == (export_out / "persons.csv").read_bytes()
    page.get_by_label("Top nodes").fill("2")
    with page.expect_download() as started:
        page.get_by_role("button", name="Pajek").click()
    cli("network", export_out, "--top", 2, "-o", tmp_path / "top.net")
    assert started.value.path().read_bytes() == (tmp_path / "top.net").read_bytes()

    search(page, "nobody at all")
    expect(page.locator("main")).to_contain_text("Nothing matches")
    page.goto(page.url.partition("#")[0] + "#person?id=pbbbbbbbbbb")
    expect(page.get_by_role("alert")).to_contain_text("no person 'pbbbbbbbbbb'")
    page.context.set_offline(True)
    expect(page.locator("#notices")).to_contain_text("The server does not answer")
    page.context.set_offline(False)
    expect(page.locator("#notices")).to_be_empty()


def test_typed_years_are_never_lost(open_workbench, out):
    page = open_workbench(out, "authors")
    since, until = page.get_by_label("From year"), page.get_by_label("To year")
    since.press_sequentially("2015")
    page.get_by_role("link", name="Fractional").click(delay=300)
    expect(page).to_have_url(re.compile(r"#authors\?(?=.*since=2015)(?=.*sort=fractional)"))

    since.fill("2016")
    page.keyboard.press("Tab")
    page.keyboard.type("20")
    expect(page).to_have_url(re.compile("since=2016"))
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    page.keyboard.type("10\n")
    expect(page.get_by_role("alert")).to_contain_text("2016, is later than the last, 2010")
    expect(since).to_have_value("2016")
    until.fill("2020")
    until.press("Enter")
    expect(page.locator("tbody tr").first).to_contain_text("2016–2020")


def test_a_year_is_kept_if_the_view_is_redrawn_just_after_its_box_is_left(open_workbench, out):
    page, held = open_workbench(out, "authors"), []
    page.route("**/views/authors?sort=fractional", lambda request: held.append(request))
    page.get_by_role("link", name="Fractional").click()
    page.get_by_label("From year").fill("2015")
    # A pressed button makes the box wait, so the answer is sure to arrive in between.
    title(page).hover()
    page.mouse.down()
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.locator("main")).not_to_have_attribute("aria-busy", "true")
    page.mouse.up()
    expect(page).to_have_url(re.compile(r"#authors\?(?=.*since=2015)(?=.*sort=fractional)"))


def test_downloads_follow_the_ranking_and_say_what_they_leave_out(open_workbench, cli, out):
    page = open_workbench(out, "authors?since=2015&sort=fractional")
    go_to(page, "Topics")
    go_to(page, "Downloads")
    expect(page.get_by_label("From year")).to_have_value("2015")

    def downloaded(button, command, name, *options):
        with page.expect_download() as started:
            page.get_by_role("button", name=button).click()
        cli(command, out, "--since", 2015, *options, "-o", out.parent / name)
        assert started.value.path().read_bytes() == (out.parent / name).read_bytes()

    downloaded("CSV", "authors", "a.csv", "--sort", "fractional")
    page.get_by_label("Most authors a paper").fill("2")
    downloaded("Pajek", "network", "two.net", "--max-authors", 2)
    expect(page.locator("#toast")).to_contain_text("works with more than 2 authors")


def test_a_folder_of_stage_files_is_read_only(open_workbench, sample_result, tmp_path):
    for name in ("corpus", "topics", "persons", "ids"):
        shutil.copy(sample_result / f"{name}.npz", tmp_path)
    page = open_workbench(tmp_path)
    expect(page.locator("#notices")).to_contain_text("can be browsed but not corrected")
    for view in VIEWS:
        go_to(page, view)
    open_person(page, "wei chen")
    expect(page.get_by_role("checkbox")).to_have_count(0)
