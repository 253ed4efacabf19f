import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations

STORE_A_GAME = """
from games.base.actors import SYSTEM
from games.records.services.storing import add_games
from games.analysis.services import review_game

match = club.friendly(club.player("Lucía Núñez"), club.player("Iker Peña"))
add_games(match=match, content=(club.RECORDS / "connection.agn").read_text(), by=SYSTEM)
game = match.games.get()
review_game(game_id=game.pk)
return game.get_absolute_url()
"""
# Keeps the first frame of every animation, since one may be over before a test looks.
WATCH_ANIMATIONS = """
window.animated = [];
const animate = Element.prototype.animate;
Element.prototype.animate = function (frames, timing) {
  if (frames.rotate) animated.push([this.dataset.ring, frames.rotate[0]]);
  return animate.call(this, frames, timing);
};
"""


@pytest.fixture
def game_url(site):
    return site.url + site.python(STORE_A_GAME)


def heading(page):
    return page.locator("[data-heading]")


def test_a_game_is_stepped_by_button_key_and_list_even_offline(page, game_url):
    page.goto(game_url, wait_until="networkidle")
    expect(heading(page)).to_contain_text("Row 13: Lucía Núñez")
    page.context.set_offline(True)
    page.get_by_label("To the start").click()
    expect(page.locator("[data-piece]")).to_have_count(0)
    page.get_by_label("Next turn").click()
    for key in "ArrowRight", "ArrowRight", "ArrowLeft":
        page.keyboard.press(key)
    expect(heading(page)).to_contain_text("Row 1: Iker Peña")
    expect(page.get_by_label("Next turn")).to_be_focused()
    page.get_by_role("link", name="a11-d8").click()
    expect(page).to_have_url(f"{game_url}?ply=9")
    expect(page.locator("[data-turns] [aria-current]")).to_contain_text("a11-d8")
    expect(page.locator(".last-turn")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.locator('[data-turns] [data-ply="10"]')).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator("[data-turns] :focus")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


@pytest.mark.parametrize(
    ("motion", "turned"), [("no-preference", {("b", "157.5deg"), ("b", "-157.5deg")}), ("reduce", set())]
)
def test_a_ring_visibly_turns_both_ways_unless_motion_is_reduced(new_page, game_url, motion, turned):
    page = new_page(reduced_motion=motion)
    page.add_init_script(WATCH_ANIMATIONS)
    page.goto(f"{game_url}?ply=12")
    page.keyboard.press("ArrowRight")
    expect(heading(page)).to_contain_text("b-7")
    page.keyboard.press("ArrowLeft")
    expect(heading(page)).to_contain_text("Row 6: Iker")
    assert set(map(tuple, page.evaluate("animated"))) == turned


def test_ranges_and_connections_are_kept_in_the_link(page, game_url):
    page.goto(f"{game_url}?ply=23")
    for layer in "Ranges", "Connections":
        expect(page.locator(f".{layer.lower()}").first).to_be_hidden()
        page.get_by_label(layer).check()
    page.keyboard.press("ArrowRight")
    expect(heading(page)).to_contain_text("Row 12: Iker")
    page.reload()
    expect(heading(page)).to_contain_text("Row 12: Iker")
    expect(page.locator(".ranges")).to_be_visible()
    expect(page.locator(".connections").first).to_be_visible()


@pytest.mark.parametrize("javascript", [True, False])
def test_a_winning_line_is_stepped_through_and_left(new_page, game_url, javascript):
    page = new_page(java_script_enabled=javascript)
    page.goto(game_url)
    page.get_by_role("link", name="missed a win in 2 turns").click()
    page.get_by_role("link", name="Show the winning line").click()
    for _ in range(2):
        page.get_by_label("Next turn").click()
    expect(page.locator("[data-notes]")).to_contain_text("Lucía Núñez would have won")
    page.get_by_role("link", name="Back to the game").click()
    expect(heading(page)).to_contain_text("Row 7: Lucía")
    page.get_by_role("link", name="Try other turns from here").click()
    expect(page.locator("[data-status]")).to_have_text("Green to play")
    expect(page.locator('[data-piece="b1"]')).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_game_board_rules_and_error_pages_are_accessible(site, new_page, game_url, scheme):
    page = new_page(color_scheme=scheme, reduced_motion="reduce")
    pages = {
        f"{game_url}?ply=13&line=missed&step=1": "[data-notes] .notice",
        f"{site.url}/board/?record=a11 a6 a14 a2 a8 a16 a8-b8 a2-a1": "[data-choose-ring]",
        f"{site.url}/board/?record=a11 a12": "[data-fault]",
        f"{site.url}/rules/": "#open-points",
        f"{site.url}/nowhere/": ".hero",
    }
    for url, drawn in pages.items():
        page.goto(url)
        expect(page.locator(drawn).first).to_be_visible()
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert serious_violations(page) == [], url
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], url
