"""What every live part shares, seen on a tournament's page."""

import pytest
from playwright.sync_api import expect

START_AN_EVENT = """
event = club.tournament(10, "round-robin")
club.win(club.open_matches(event)[0])
return event.get_absolute_url()
"""
ENTER_A_RESULT = """
from tournaments.models import Tournament

club.win(club.open_matches(Tournament.objects.get())[0])
"""


@pytest.fixture
def watching(site, page):
    page.goto(site.url + site.python(START_AN_EVENT))
    return page


def test_lost_contact_is_shown_until_a_poll_succeeds(watching):
    watching.context.set_offline(True)
    expect(watching.get_by_text("Lost contact")).to_be_visible()
    expect(watching.locator("html")).to_have_attribute("data-offline", "")
    watching.context.set_offline(False)
    expect(watching.get_by_text("Lost contact")).to_be_hidden()


def test_an_update_keeps_what_was_scrolled_opened_and_focused(site, watching):
    table = watching.locator("#crosstable-main")
    details = watching.locator("[data-live] details[id]:not([open])").first
    details = watching.locator(f"#{details.get_attribute('id')}")
    details.locator("summary").first.press("Enter")
    table.evaluate("box => box.scrollTo(40, 0)")
    before = watching.locator("[data-live]").get_attribute("hx-get")
    site.python(ENTER_A_RESULT)
    expect(watching.locator("[data-live]")).not_to_have_attribute("hx-get", before)
    expect(table).to_have_js_property("scrollLeft", 40)
    expect(details).to_have_attribute("open", "")
    expect(details.locator("summary").first).to_be_focused()
