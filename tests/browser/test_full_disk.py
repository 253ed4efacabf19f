"""A disk that takes no more, as the desk and a phone meet it."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.phones import open_record_form, record_box
from tests.browser.test_desk import press
from tests.club import record

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@contextmanager
def no_room(site):
    pid, kind = site.server.process.pid, resource.RLIMIT_FSIZE
    before = resource.prlimit(pid, kind, (1, resource.getrlimit(kind)[1]))
    yield
    resource.prlimit(pid, kind, before)


@pytest.fixture
def page(browser):
    """Not the usual one, which takes any 503 for a fault."""
    with browser.new_context(locale="en-GB") as context:
        yield context.new_page()


def test_the_desk_says_why_a_result_was_not_saved_and_sends_it_again(installation, page):
    installation.python("club.tournament(2)")
    site = installation.serve()
    site.sign_in(page)
    page.goto(f"{site.url}/admin/desk/1/")
    with no_room(site):
        page.wait_for_timeout(600)
        page.locator("[data-in-play] form[data-tap] button").first.click()
        expect(page.locator("#toasts")).to_contain_text("This was not saved. The disk cannot be written")
        assert site.get("/healthz").text == "disk-failing\n"
    press(page, "Send again")
    expect(page.locator("#finished")).to_be_visible()
    assert site.get("/healthz").ok


def test_a_phone_says_why_a_record_was_not_saved_and_keeps_it(installation, page):
    site = installation.serve()
    open_record_form(site, page)
    record_box(page).fill(record())
    page.get_by_role("button", name="Check the record").click()
    store = page.get_by_role("button", name="Store the game")
    store.wait_for()
    with no_room(site):
        store.click()
        expect(page.locator("[data-sending]")).to_contain_text("This was not saved. The disk cannot be written")
    page.get_by_role("button", name="Send again").click()
    expect(page.get_by_text("Game 1 is stored.")).to_be_visible()
