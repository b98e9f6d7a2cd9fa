"""One headless Chromium for all the tests of pages."""

import os
import shutil

import pytest

# The first is Chromium without its windows and services, which opens a page much sooner.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not path:
        stop = pytest.fail if os.environ.get("LDADUAL_NEED_BROWSER") else pytest.skip
        stop("needs Chromium on PATH, as from `apt-get install chromium`")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)  # for a busy machine; a test that passes does not wait
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def open_tab(browser):
    """`open_tab(address)` is a page. A script error, or a request elsewhere, fails the test."""
    context, faults = browser.new_context(reduced_motion="reduce"), []

    def on_console(message):
        refused = message.text.startswith("Failed to load resource")  # which the page tells of
        if message.type == "error" and not refused:
            faults.append(message.text)

    def open_page(address):
        page, own = context.new_page(), address.partition("#")[0]
        page.on("pageerror", faults.append)
        page.on("console", on_console)
        page.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
        page.goto(address)
        return page

    yield open_page
    context.close()
    assert faults == []


@pytest.fixture
def open_workbench(open_tab, serving):
    """`open_workbench(folder, view)` serves a result, and gives a page that shows the view."""

    def open_page(folder, view="summary"):
        page = open_tab(f"{serving(folder)}#{view}")
        page.get_by_role("heading", level=1).wait_for()
        return page

    return open_page
