"""A club brings its past in, against a real site with its worker."""

from playwright.sync_api import expect

from tests.browser.test_roster import choose_file, press

SIZE = 3000


def test_a_long_import_outlives_its_page_and_a_kill_and_is_undone(site, page):
    rows = (f"14/03/2019;Liga {n // 150};{n % 150 + 1};Ana Gil;Rival Número{n % 7};2-1" for n in range(SIZE))
    site.sign_in(page)
    page.goto(f"{site.url}/admin/import/")
    choose_file(page, "past.csv", "\n".join(["Fecha;Torneo;Ronda;Jugador 1;Jugador 2;Resultado", *rows]).encode())
    press(page, "Preview")
    press(page, "Import")
    expect(page.get_by_text("You can close this page")).to_be_visible()
    address = page.url
    page.goto("about:blank")
    while not (stored := site.api("GET", "matches/?page_size=1")["count"]):
        page.wait_for_timeout(20)
    site.server.kill()
    assert stored < SIZE
    site.serve()
    page.goto(address)
    expect(page.get_by_text("The import has finished.")).to_be_visible(timeout=60_000)
    assert [site.api("GET", f"{what}/")["count"] for what in ("matches", "tournaments", "players")] == [SIZE, 20, 8]
    page.get_by_role("link", name="Undo this import").click()
    press(page, "Undo this import")
    expect(page.get_by_text("This import has been undone.")).to_be_visible(timeout=60_000)
    assert site.api("GET", "players/")["count"] == 0
