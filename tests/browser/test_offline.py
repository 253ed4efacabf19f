import pytest
from playwright.sync_api import expect

from tests.browser.phones import GAME, open_link, press, record_box, stored_games, two_rivals
from tests.programs import eventually

NO_ANSWER = "No answer from the site."


@pytest.fixture
def page(new_page):
    """As on a hall's plain http, where browsers offer no service worker. On loopback they would."""
    page = new_page()
    page.context.add_init_script("delete Navigator.prototype.serviceWorker")
    return page


def lose_next_answer(page, url):
    """The site gets the form and acts on it, and the phone hears nothing."""

    def lose(route):
        if route.request.method != "POST":
            return route.fallback()
        assert route.fetch().status == 204
        route.abort()
        return page.unroute(url)

    page.route(url, lose)


def test_taps_survive_a_reload_in_their_own_match_until_they_are_stored(site, page):
    open_link(site, page, two_rivals(site, friendlies=2)).goto(f"{site.url}/matches/1/submit/")
    page.locator('[data-cell="a11"]').click()
    expect(record_box(page)).to_have_value("1. a11")
    page.reload()
    expect(record_box(page)).to_have_value("1. a11")
    expect(page.locator("[data-status]")).to_contain_text("Iker Peña")

    page.goto(f"{site.url}/matches/2/submit/")
    expect(record_box(page)).to_have_value("")

    page.goto(f"{site.url}/matches/1/submit/")
    press(page, "Check the record")
    press(page, "Store the game")
    expect(page.get_by_text("Game 1 is stored.")).to_be_visible()
    page.goto(f"{site.url}/matches/1/submit/")
    expect(record_box(page)).to_have_value("")


def test_a_send_with_no_connection_says_so_and_can_be_repeated(site, page):
    open_link(site, page, two_rivals(site)).goto(f"{site.url}/matches/1/submit/")
    page.context.set_offline(True)
    record_box(page).fill(GAME)
    press(page, "Check the record")
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()
    expect(record_box(page)).to_have_value(GAME)

    page.context.set_offline(False)
    press(page, "Send again")
    lose_next_answer(page, "**/submit/")
    press(page, "Store the game")
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()
    assert stored_games(site) == [[1, "Lucía Núñez"]]

    press(page, "Send again")
    expect(page.get_by_text("Game 1 is stored.")).to_be_visible()
    assert stored_games(site) == [[1, "Lucía Núñez"]]


def test_a_hanging_send_gives_up_and_can_be_repeated(site, page):
    page.clock.install()
    open_link(site, page, two_rivals(site))
    held = []
    page.route("**/report/", lambda route: held.append(route))
    press(page, "I won 2–1")
    page.clock.run_for(3_000)
    expect(page.get_by_text("Still sending…")).to_be_visible()
    page.clock.run_for(10_000)
    expect(page.get_by_text(NO_ANSWER)).to_be_visible()

    page.unroute("**/report/")
    press(page, "Send again")
    expect(page.get_by_text("You reported that Lucía Núñez beats Iker Peña 2–1.")).to_be_visible()
    assert site.python("return Claim.objects.count()") == 1


def test_a_friendly_whose_answer_was_lost_is_started_once(site, page):
    open_link(site, page, two_rivals(site, friendlies=0)).get_by_role("link", name="Start a friendly").click()
    page.get_by_label("Your opponent’s name").fill("pena")
    expect(page.get_by_label("Iker Peña")).to_be_checked()
    lose_next_answer(page, "**/friendly/*")
    press(page, "Start the match")
    press(page, "Send again")
    expect(page.get_by_text("You against Iker Peña")).to_be_visible()
    assert site.python("return Match.objects.count()") == 1


def test_with_a_service_worker_the_form_reloads_while_the_site_is_down(site, new_page):
    page = new_page()
    open_link(site, page, two_rivals(site)).goto(f"{site.url}/matches/1/submit/")
    record_box(page).fill(GAME)
    is_kept = """async () => {
        const copies = (await (await caches.open("atara-pages")).keys()).map((request) => request.url);
        const files = performance.getEntriesByType("resource").map((entry) => entry.name);
        return [location.href, ...files.filter((url) => url.endsWith(".js"))].every((url) => copies.includes(url));
    }"""
    eventually(lambda: page.evaluate(is_kept))
    site.server.kill()
    page.reload()
    expect(record_box(page)).to_have_value(GAME)

    site.serve()
    press(page, "Check the record")
    press(page, "Store the game")
    expect(page.get_by_text("Game 1 is stored.")).to_be_visible()


def test_on_plain_http_the_draft_waits_for_the_connection(site, page):
    open_link(site, page, two_rivals(site)).goto(f"{site.url}/matches/1/report/")
    page.context.set_offline(True)
    page.get_by_label("Games won by Iker Peña").fill("1")
    page.get_by_label("Cut short").check()
    with page.expect_event("requestfailed"):
        page.evaluate("location.reload()")

    page.context.set_offline(False)
    page = page.context.new_page()
    page.goto(f"{site.url}/matches/1/report/")
    press(page, "Report this score")
    expect(page.get_by_text("You reported that Iker Peña beats Lucía Núñez 1–0.")).to_be_visible()


def test_being_signed_out_keeps_the_draft(site, page):
    open_link(site, page, two_rivals(site)).goto(f"{site.url}/matches/1/submit/")
    record_box(page).fill(GAME)
    new_link = site.python("return club.token_for(club.as_player(Player.objects.get(pk=1)))")
    press(page, "Check the record")
    expect(page.get_by_text("you have been signed out")).to_be_visible()

    open_link(site, page, new_link).goto(f"{site.url}/matches/1/submit/")
    expect(record_box(page)).to_have_value(GAME)


def test_what_is_typed_before_the_script_arrives_is_kept_with_the_draft(site, page):
    open_link(site, page, two_rivals(site)).goto(f"{site.url}/matches/1/submit/")
    record_box(page).fill("a11 a6")
    held = []
    page.route("**/drafts.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    record_box(page).fill("a14")
    eventually(lambda: page.title() and held)
    held[0].continue_()
    expect(record_box(page)).to_have_value("a11 a6\n\na14")
