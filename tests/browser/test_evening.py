"""A club evening: the desk, a phone whose clock is wrong, and the projector."""

from playwright.sync_api import expect

from tests.browser.test_desk import press

AN_HOUR_FAST = "{ const now = Date.now; Date.now = () => now() + 3600000; }"


def test_an_evening_from_the_desk_and_a_phone_with_a_round_clock(site, new_page):
    ana, bea = site.python("""
        club.tournament([], "open-play", best_of=1, tables=1)
        return [club.player(name).pk for name in ("Ana", "Bea")]
    """)
    desk, phone, projector = new_page(), new_page(), new_page()
    site.sign_in(desk)
    desk.goto(f"{site.url}/admin/desk/1/")
    phone.add_init_script(AN_HOUR_FAST)
    site.sign_in(phone, ana)
    phone.goto(f"{site.url}/me/")
    phone.get_by_role("button", name="I am here").click()
    expect(desk.locator("#waiting")).to_contain_text("Ana")
    expect(phone.locator("live-clock span")).to_have_text("0 min")

    press(desk.locator(f"#roll-{bea}"), "Check in")
    expect(desk.locator("#round-on-tables")).to_contain_text("Bea")
    expect(desk.locator(f"#roll-{bea}")).to_be_focused()
    menu = desk.locator(".menu").last
    for keys in ("Enter", "Tab", "Escape"), ("Enter", "Shift+Tab", "Tab"):
        menu.locator("summary").focus()
        for key in keys:
            desk.keyboard.press(key)
        expect(desk.locator(".menu[open]")).to_have_count(0)
        expect(menu.locator("summary")).to_be_focused()
    press(desk, "Start 40 minutes")
    phone.reload()
    projector.goto(f"{site.url}/tournaments/1/projector/")
    for page in (desk, phone, projector):
        expect(page.locator(".round-clock span")).to_contain_text("39:")

    site.python("""
        from django.utils import timezone
        Tournament.objects.update(clock_ends_at=timezone.now())
    """)
    expect(desk.locator(".round-clock span")).to_have_text("Time is up")
    expect(desk.locator("[id^=cut-short]").get_by_role("button")).to_have_text("0–0")
    assert site.api("GET", "matches/1/")["status"] == "ready"
