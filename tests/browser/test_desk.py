import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations

# The desk takes no tap on a button that has been in its place for less than half a second.
SETTLE_MS = 600


def press(scope, name):
    button = scope.get_by_role("button", name=name, exact=True)
    button.wait_for()
    button.page.wait_for_timeout(SETTLE_MS)
    button.click()


def table(page, number):
    return page.locator("[data-in-play] .table-row").nth(number - 1)


def enter_elsewhere(site, match, score, token=None):
    site.api("POST", f"matches/{match['id']}/results/", {"score": score}, token)


@pytest.fixture
def swiss(site, page):
    """The organiser's desk on round 1 of 24 players. Gives the matches by table."""
    pk = site.python("return club.tournament(24, 'swiss').pk")
    site.sign_in(page)
    page.goto(f"{site.url}/admin/desk/{pk}/")
    return [pairing["match"] for pairing in site.api("GET", f"tournaments/{pk}/pairings/")["results"]]


def test_a_day_from_check_in_to_a_corrected_champion(site, page):
    pk = site.python("""
        field = [club.player(name) for name in ("Álvaro", "Berta", "Iñaki", "Zoe")]
        settings = {"check_in": True, "review_pairings": True, "options": {"rounds": 2}}
        return club.tournament(field, "swiss", started=False, **settings).pk
    """)
    site.sign_in(page)
    page.goto(f"{site.url}/admin/desk/{pk}/")
    search = page.get_by_label("Name or table")
    expect(page.locator("#start")).to_contain_text("Not ready to start")
    for count, name in enumerate(("alvaro", "BERTA", "inaki"), start=1):
        search.fill(name)
        press(page, "Check in")
        expect(page.locator("#bar")).to_contain_text(f"{count} checked in")
    search.fill("Nuria")
    page.get_by_role("link", name="Enter a player").click()
    press(page, "Enter “Nuria” as a new player")
    expect(page.locator("#bar")).to_contain_text("4 checked in")
    search.fill("")
    page.get_by_text("Start now").click()
    expect(page.locator("#absent")).to_have_text("Zoe")
    press(page, "Make the draw")

    seats = page.locator(".draft-seat")
    expect(seats).to_have_count(4)
    assert serious_violations(page) == []
    second = seats.nth(1).inner_text().split()[0]
    seats.nth(1).click()
    seats.nth(2).click()
    expect(seats.nth(2)).to_contain_text(second)
    press(page, "Publish round 1")
    press(table(page, 1), "2–1")
    press(table(page, 1), "Undo")
    press(table(page, 1), "2–0")
    table(page, 2).get_by_role("link", name="Forfeit").click()
    press(page, f"{second} did not play")
    press(page, "Publish round 2")
    press(table(page, 1), "2–0")
    assert serious_violations(page) == []
    winner, loser = table(page, 1).locator(".seat").all_inner_texts()
    press(table(page, 2), "2–0")
    expect(page.locator("#finished")).to_contain_text(f"{winner} is the champion")

    page.get_by_role("link", name="Correct").first.click()
    press(page, "0–2")
    expect(page.get_by_text(f"{loser} wins the tournament.")).to_be_visible()
    press(page, "Correct the result")
    expect(page.locator("#finished")).to_contain_text(f"{loser} is the champion")


def test_changes_from_elsewhere_move_no_button_and_wipe_nothing(site, page, swiss):
    button = table(page, 8).get_by_role("button", name="2–1")
    button.hover()
    place = button.bounding_box()
    enter_elsewhere(site, swiss[0], [2, 0])
    player = site.api("POST", f"players/{swiss[1]['players'][0]}/link/")["token"]
    enter_elsewhere(site, swiss[1], [2, 1], player)
    expect(page.locator(".claims")).to_have_count(1)
    assert button.bounding_box() == pytest.approx(place, abs=1)

    page.get_by_label("Name or table").press_sequentially("player 0")
    enter_elsewhere(site, swiss[2], [0, 2])
    expect(table(page, 3)).to_have_class(re.compile("finished"))
    page.keyboard.type("4")
    expect(page.get_by_label("Name or table")).to_have_value("player 04")

    page.get_by_label("Name or table").fill("4")
    table(page, 4).get_by_role("link", name="Forfeit").click()
    page.get_by_text("Drawn games, or any other score").click()
    page.get_by_label("Drawn games").fill("1")
    enter_elsewhere(site, swiss[4], [0, 2])
    expect(table(page, 5)).to_have_class(re.compile("finished"))
    page.get_by_label("Games won by").first.fill("2")
    press(page, "Save the result")
    expect(table(page, 4)).to_contain_text("Undo")
    assert site.api("GET", f"matches/{swiss[3]['id']}/")["result"]["draws"] == 1

    page.get_by_label("Name or table").fill("")
    press(page, "Accept")
    expect(table(page, 2).locator(".score")).to_have_text("2–1")


def test_a_double_tap_does_not_reach_the_undo_that_takes_its_place(page, swiss):
    table(page, 1).evaluate("""row => new MutationObserver((_, watcher) => {
        const undo = row.querySelector("[name=undo]");
        if (undo) { watcher.disconnect(); undo.click(); }
    }).observe(row, { childList: true })""")
    press(table(page, 1), "2–1")
    expect(page.locator(".toast")).to_contain_text("nothing was sent")
    expect(table(page, 1).locator(".score")).to_have_text("2–1")


def test_bad_wifi_and_a_rival_result(site, page, swiss):
    page.context.set_offline(True)
    press(table(page, 1), "2–0")
    expect(page.locator(".toast")).to_contain_text("may not have been saved")
    expect(page.get_by_text("Lost contact")).to_be_visible()
    press(table(page, 2), "0–2")
    expect(page.locator(".toast")).to_have_count(2)
    enter_elsewhere(site, swiss[1], [2, 1], site.scorer["token"])

    page.context.set_offline(False)
    press(page.locator(".toast").first, "Send again")
    expect(table(page, 1).locator(".score")).to_have_text("2–0")
    press(page, "Send again")
    expect(page.locator(".toast")).to_contain_text("Yours was not saved, because scorer entered a different result")
    expect(table(page, 2).locator(".score")).to_have_text("2–1")
    expect(page.get_by_text("Lost contact")).to_be_hidden()


def test_folded_rounds_open_and_can_be_searched(site, page):
    pk = site.python("return club.tournament([club.player('Íñigo'), *club.players(15)], 'round-robin').pk")
    site.sign_in(page)
    page.goto(f"{site.url}/admin/desk/{pk}/")
    rows, last = page.locator(".table-row:visible"), page.locator("#round-main-15")
    expect(rows).to_have_count(64)

    page.get_by_label("Name or table").fill("inigo")
    expect(rows).to_have_count(15)
    press(last, "2–1")
    expect(last.locator(".score")).to_have_text("2–1")
    page.get_by_label("Name or table").fill("")
    expect(page.locator(".table-row")).to_have_count(64)

    last.locator("summary").click()
    expect(rows).to_have_count(72)
    press(last, "Undo")
    expect(last).to_contain_text("8 results missing")
    expect(rows).to_have_count(72)


def test_a_phone_shows_every_missing_table(site, new_page):
    page = new_page(locale="es-ES", viewport={"width": 375, "height": 700})
    site.sign_in(page)
    page.goto(f"{site.url}/admin/desk/{site.python('return club.tournament(21).pk')}/")
    tables = page.locator("#missing a").all()
    assert len(tables) > 4
    for table in tables:
        expect(table).to_be_in_viewport(ratio=1)
