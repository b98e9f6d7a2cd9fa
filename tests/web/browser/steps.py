"""What tests of both pages do."""

import csv
import re

from playwright.sync_api import expect

SHARED_VIEWS = [
    "Summary",
    "Authors",
    "Shared names",
    "Merged spellings",
    "Topics",
    "Review",
    "Changes",
]


def title(page):
    return page.get_by_role("heading", level=1)


def go_to(page, view):
    page.get_by_role("navigation").get_by_role("link", name=view).click()
    expect(title(page)).to_have_text(view)


def search(page, query):
    page.get_by_role("searchbox", name="Search").fill(query)
    expect(title(page)).to_have_text(f"Search for “{query}”")


def card(page, heading):
    return page.locator(
        "section.card", has=page.get_by_role("heading", name=re.compile(f"^{heading}"))
    )


def choice(question, action):
    return question.get_by_role("button", name=action, exact=True)


def expect_answer(question, action):
    expect(question.locator("[aria-pressed=true]")).to_have_text([action] if action else [])


def mentions_of(question):
    return tuple(question.locator("code.soft").all_text_contents())


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


def persons_in(folder):
    with open(folder / "mentions.csv", newline="", encoding="utf-8") as file:
        return {f"{row['record']}#{row['position']}": row["person"] for row in csv.DictReader(file)}


def open_person(page, query, nth=0):
    """Returns the person's id."""
    search(page, query)
    page.locator("tbody tr").nth(nth).get_by_role("link").first.click()
    expect(card(page, "Records")).to_be_visible()
    return page.locator(".heading code").first.inner_text()


def confirm(page, label):
    page.get_by_role("dialog").get_by_role("button", name=label, exact=True).click()
    expect(page.get_by_role("dialog")).to_be_hidden()


def expect_pending(page, count):
    expect(page.locator("#tools a")).to_have_text(f"{count or 'Nothing'} pending")


def apply(page):
    page.get_by_role("button", name="Apply", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(title(page)).to_have_text("Changes", timeout=120_000)  # a whole update runs first
    expect_pending(page, 0)
