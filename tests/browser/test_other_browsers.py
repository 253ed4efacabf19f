"""The main journeys outside Chromium, and what Safari 15 lacks."""

import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from selenium.webdriver import Keys

from games.notation import read_games
from tests.browser import engines
from tests.browser.phones import GAME, stored_games
from tests.browser.test_desk import SETTLE_MS, press, table
from tests.browser.test_hall import pages_printed
from tests.browser.test_viewer import STORE_A_GAME

AS_SAFARI_15 = """
delete AbortSignal.timeout;
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete HTMLDialogElement.prototype.showModal;
delete Array.prototype.at;
delete Element.prototype.requestFullscreen;
delete Element.prototype.checkVisibility;
"""


@pytest.fixture(params=[engines.webkit, engines.firefox], ids=lambda engine: engine.__name__)
def hall(request, installation):
    installation.env["ATARA_PUBLIC_URL"] = f"http://{engines.HOST}:{installation.port}"
    site = installation.serve()
    with request.param(site) as driver:
        driver.set_window_size(600, 900)
        yield site, engines.Window(driver, site)
    assert "Traceback" not in site.output


def sign_out(window):
    """Away from any live page, which would notice and reload, cutting short the way to the next."""
    window.open("/rules/")
    window.driver.delete_all_cookies()


def as_player(site, window, pk):
    sign_out(window)
    window.open(urlsplit(site.api("POST", f"players/{pk}/link/")["url"]).path)
    window.until(lambda: window.driver.current_url.endswith("/me/"), "the player's page")


def test_the_main_journeys(hall):
    site, window = hall
    ana, *_, dario = site.python("""
        field = [club.player(name) for name in ("Ana", "Bea", "Cruz", "Darío")]
        club.tournament(field, best_of=1)
        return [player.pk for player in field]
    """)

    as_player(site, window, ana)
    assert window.driver.execute_script("return isSecureContext") is False
    window.click("button", "I won 1–0")
    window.find(".notice", "Ana beats Darío")
    as_player(site, window, dario)
    window.click("button", "Confirm")
    window.find("a", "Ana beats Darío")

    sign_out(window)
    window.driver.add_cookie({"name": "sessionid", "value": site.organiser["session"], "path": "/"})
    window.open("/admin/desk/1/")
    window.click("[data-in-play] a[data-sheet]")
    window.click("#sheet[open] button", "Close")
    time.sleep(SETTLE_MS / 1000)
    window.click("[data-in-play] button", "1–0")
    window.until(lambda: site.api("GET", "matches/?status=finished")["count"] == 2, "two results")

    as_player(site, window, ana)
    final = site.python("return club.open_matches(Tournament.objects.get())[0].pk")
    window.open(f"/matches/{final}/submit/")
    first, *middle, last = next(read_games(GAME)).written_turns
    window.find("[data-hint]", "Tap a cell")
    window.tap(first)
    window.find("textarea").send_keys(Keys.END, " ".join(["", *middle]))
    window.until(
        lambda: window.driver.execute_script("return document.querySelectorAll('[data-piece]').length") == 6, ""
    )
    for cell in last.split("-"):
        window.tap(cell)
    window.find("[data-status]", "wins")
    window.click("button", "Check the record")
    window.click("button", "Store the game")
    window.until(lambda: stored_games(site), "a stored game")

    window.open(site.python("return Game.objects.get().get_absolute_url()"))
    window.click('[aria-label="To the start"]')
    window.until(lambda: window.driver.current_url.endswith("ply=0"), "the start")
    window.click('[aria-label="Next turn"]')
    window.find("[data-heading]", "Row 1")

    window.open("/tournaments/1/")
    window.find(".bracket")
    site.api("POST", f"matches/{final}/results/", {"score": [1, 0]})
    window.find(".champion")


def test_the_desk_viewer_and_projector_without_what_safari_15_lacks(site, page):
    site.python("club.tournament(6, 'swiss', review_pairings=True)")
    page.context.add_init_script(AS_SAFARI_15)
    site.sign_in(page)
    page.goto(f"{site.url}/admin/desk/1/")
    seats = page.locator(".draft-seat")
    second = seats.nth(1).inner_text().splitlines()[0]
    seats.nth(1).click()
    seats.nth(2).click()
    expect(seats.nth(2)).to_contain_text(second)
    press(page, "Publish round 1")
    press(table(page, 1), "2–1")
    expect(table(page, 1).get_by_role("button", name="Undo")).to_be_visible()
    table(page, 2).get_by_role("link", name="Forfeit").click()
    expect(page).not_to_have_url(re.compile(r"/desk/1/$"))

    page.goto(f"{site.url}/tournaments/1/projector/")
    page.locator("#full-screen").click()
    page.wait_for_function("() => document.webkitFullscreenElement")

    page.goto(site.url + site.python(STORE_A_GAME), wait_until="networkidle")
    page.context.set_offline(True)
    page.get_by_label("To the start").click()
    expect(page.locator("[data-piece]")).to_have_count(0)


def test_sheets_fit_the_paper_where_page_rules_are_ignored(site, page):
    def as_old_safari(route):
        rules = re.sub(r"@page[ a-z]*{[^}]*}", "", route.fetch().text())
        route.fulfill(content_type="text/css", body=re.sub(r"@supports \(-webkit-hyphens[^{]*", "@media all", rules))

    site.python("""
        field = club.players(41)
        club.tournament(field, "swiss"), club.tournament(field[:16]), club.tournament(field[:20], "round-robin")
    """)
    page.route("**/print*.css", as_old_safari)
    margins = dict.fromkeys(("top", "right", "bottom", "left"), "25mm")
    for pk, sheet in (1, "tables"), (1, "names"), (1, "slips"), (1, "scoresheets"), (2, "bracket"), (3, "crosstable"):
        page.goto(f"{site.url}/tournaments/{pk}/print/{sheet}/")
        upright = pages_printed(page, format="A4", margin=margins)
        assert upright == (4 if sheet == "slips" else 1), sheet
