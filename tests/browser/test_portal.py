from playwright.sync_api import expect

from games.notation import read_games
from tests import club
from tests.browser.accessibility import serious_violations
from tests.browser.phones import GAME, open_link, open_record_form, press, record_box, stored_games, two_rivals


def test_two_phones_enter_check_in_and_agree_on_a_result(site, new_page):
    links = site.python("""
        club.tournament([], started=False, check_in=True)
        return [club.token_for(club.as_player(club.player(name))) for name in ("Lucía Núñez", "Iker Peña")]
    """)
    lucia, iker = (open_link(site, new_page(), secret) for secret in links)
    for phone in (lucia, iker):
        press(phone, "Enter")
        press(phone, "Check in")
        expect(phone.get_by_text("You have checked in for Open.")).to_be_visible()
    site.python("club.start(tournament=Tournament.objects.get(), by=SYSTEM)")

    expect(lucia.get_by_text("You against Iker Peña")).to_be_visible()
    press(lucia, "I lost 1–2")
    expect(iker.get_by_text("Lucía Núñez reports that Iker Peña beats Lucía Núñez 2–1.")).to_be_visible()
    press(iker, "Confirm")
    expect(lucia.get_by_role("link", name="Iker Peña beats Lucía Núñez 2–1")).to_be_visible()


def test_a_game_is_tapped_in_and_its_colours_put_right(site, page):
    open_record_form(site, page)
    turns = next(read_games(GAME)).written_turns
    record_box(page).fill(" ".join(turns[:-1]))
    expect(page.locator("[data-piece]")).to_have_count(6)
    for cell in turns[-1].split("-"):
        page.locator(f'[data-cell="{cell}"]').click()
    expect(page.locator("[data-status]")).to_contain_text("wins")
    press(page, "Check the record")
    expect(page.get_by_role("heading", name="Lucía Núñez wins by connection")).to_be_visible()
    press(page, "Swap colours")
    expect(page.get_by_role("heading", name="Iker Peña wins by connection")).to_be_visible()
    press(page, "2")
    expect(page.locator(".sheet .eyebrow")).to_contain_text("Game 2")
    press(page, "Store the game")
    expect(page.get_by_text("Game 2 is stored.")).to_be_visible()
    assert stored_games(site) == [[2, "Iker Peña"]]


def test_a_file_is_checked_as_it_is_chosen_and_kept_as_sent(site, page):
    open_record_form(site, page)
    chooser, sent = page.get_by_label("Or choose a file"), ("\n" + GAME).replace("\n", "\r\n").encode("utf-16")
    chooser.set_input_files({"name": "huge.agn", "mimeType": "text/plain", "buffer": b"a1 " * 100_000})
    expect(page.get_by_role("alert")).to_contain_text("up to 100 kB")

    chooser.set_input_files({"name": "game.agn", "mimeType": "text/plain", "buffer": sent})
    expect(page.get_by_role("heading", name="Lucía Núñez wins by connection")).to_be_visible()
    page.reload()
    press(page, "Check the record")
    press(page, "Store the game")
    expect(page.get_by_text("Game 1 is stored.")).to_be_visible()
    assert site.python("return bytes(Submission.objects.get().content).hex()") == sent.hex()


def test_the_place_of_a_fault_leads_to_its_turn_in_the_text(site, page):
    open_record_form(site, page)
    record_box(page).fill(GAME.replace("a8-b8", "a8-b11"))
    press(page, "Check the record")
    page.get_by_role("link", name="Line 9, column 34").click()
    assert record_box(page).evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)") == "a8-b11"


def test_a_slip_is_mended_and_stored_without_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}/link/{two_rivals(site)}/")
    press(page, "Sign in as Lucía Núñez")
    page.get_by_role("link", name="Add a record").click()
    record_box(page).fill(GAME.replace("a8-b8", "a8-b11") + club.record("0-1"))
    press(page, "Check the record")
    press(page, "In row 4, Red may have played a8-b8; the rest then replays, and Lucía Núñez wins.")
    press(page, "Store the games")
    expect(page.get_by_text("Reported, for Iker Peña to confirm")).to_be_visible()
    assert stored_games(site) == [[1, "Lucía Núñez"], [2, "Lucía Núñez"]]


def test_the_pages_are_accessible_and_fit_a_phone_with_long_names(site, page):
    secret = site.python("""
        field = [club.player(letter * 100) for letter in "WM"]
        (match,) = club.open_matches(club.tournament(field, name="W" * 150))
        club.win(match, by=club.as_player(field[1]))
        club.win(club.friendly(*field))
        club.tournament(field, started=False, check_in=True, name="M" * 150)
        return club.token_for(club.as_player(field[0]))
    """)
    open_link(site, page, secret)

    def check():
        assert serious_violations(page) == [], page.url
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url

    for path in ("/me/", "/me/friendly/", "/submit/", "/sign-in/", "/matches/1/report/", "/matches/1/submit/"):
        page.goto(site.url + path)
        check()
    record_box(page).fill("a11 a6 a14 a2 a8 a16 a8-b11")
    press(page, "Check the record")
    expect(page.get_by_role("heading", name="The record has a fault")).to_be_visible()
    check()
