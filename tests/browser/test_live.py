"""What every live part shares."""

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


A_SWISS_UNDER_WAY = """
event = club.tournament(24, "swiss")
for match in club.open_matches(event):
    club.win(match)
club.work()
match = club.open_matches(event)[0]
return event.pk, match.pk, match.first_id, [each.pk for each in club.open_matches(event)[1:]]
"""
READERS_PLACE = """() => ({
    scrolled: Math.round(scrollY),
    focused: document.activeElement === window.focused,
    open: [...document.querySelectorAll("details[open]")].map((each) => each.id),
    typed: [...document.querySelectorAll("input:not([type=hidden])")].map((each) => each.value),
})"""


def test_no_update_moves_the_reader_on_any_live_page(site, new_page):
    event, match, player, others = site.python(A_SWISS_UNDER_WAY)
    pages = {
        f"/tournaments/{event}/": ".standings summary >> nth=15",
        f"/tournaments/{event}/?stage=main&round=1#rounds-main": ".round-links [aria-current]",
        "/": ".match-row a.versus >> nth=0",
        f"/matches/{match}/": ".scoreboard a.name >> nth=1",
        f"/tournaments/{event}/projector/": "a.follow",
        "/me/": ".match-card button >> nth=0",
        f"/matches/{match}/report/": "#id_draws",
        f"/admin/desk/{event}/": "#search",
    }
    page = new_page(viewport={"width": 390, "height": 500})
    page.clock.install()
    site.sign_in(page, player)
    page.wait_for_url("**/me/")
    for (path, control), other in zip(pages.items(), others, strict=False):
        if "desk" in path:
            site.sign_in(page)
        page.goto(site.url + path)
        chosen = page.locator(control)
        chosen.evaluate("control => { window.focused = control; control.focus() }")
        if "summary" in control:
            chosen.click()
        elif control.startswith("#"):
            chosen.fill("1")
        part, version = ("#desk", "data-version") if "desk" in path else ("[data-live]", "hx-get")
        shown, before = page.locator(part).get_attribute(version), page.evaluate(READERS_PLACE)
        assert before["focused"], path

        site.api("POST", f"matches/{other}/results/", {"score": [0, 2]})
        page.clock.fast_forward(5000)

        expect(page.locator(part)).not_to_have_attribute(version, shown)
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        assert page.evaluate(READERS_PLACE) == before, path


def test_after_an_update_the_next_poll_asks_with_the_new_revision(site, watching):
    before = watching.locator("#live").get_attribute("hx-get")
    site.python(ENTER_A_RESULT)
    expect(watching.locator("#live")).not_to_have_attribute("hx-get", before)
    with watching.expect_response(lambda response: response.status == 204):
        pass


def test_my_page_stops_saying_reported_once_an_organiser_decides(site, page):
    match, player = site.python("match = club.open_matches(club.tournament(4))[0]; return match.pk, match.first_id")
    site.sign_in(page, player)
    page.locator(".match-card button").first.click()
    expect(page.get_by_text("Reported, for")).to_be_visible()
    site.api("POST", f"matches/{match}/results/", {"score": [0, 2]})
    expect(page.get_by_text("You are out of this tournament")).to_be_visible()
    expect(page.get_by_text("Reported, for")).to_have_count(0)
