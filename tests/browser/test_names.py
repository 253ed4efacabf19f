"""No page, slide or sheet cuts a name, or breaks one inside a word."""

A_HALL = """
from games.records.services.storing import add_games
given = ["María del Carmen", "Francisco Javier", "Inmaculada"]
surnames = ["Fernández Rodríguez", "Fernández Rodrigo", "Goikoetxea Etxeberria", "Villaescusa de la Fuente",
            "Santamaría Domínguez", "Fernández-Villaverde y Ruiz de Alarcón", "Gil"]
field = [club.player(f"{first} {last}", club="Peña Atarista de Triana") for last in surnames for first in given]
name = "XXIV Campeonato Provincial de Otoño, Memorial Concepción Bustamante"
knockout = club.tournament(field, name=name, options={"third_place": True})
events = [knockout, club.tournament(field, "swiss", name=name), club.tournament(field[6:18], "round-robin", name=name)]
for event in events:
    for match in club.open_matches(event)[:3]:
        club.win(match, conceded=1)
add_games(match=match, content=club.record(), by=SYSTEM)
events.append(club.play_through(club.tournament(field[10:18], "double-elimination", name=name)))
events.append(club.tournament(field, name=name, started=False))
words = {word for player in field for word in player.name.replace("-", " ").split()}
return [event.pk for event in events], match.pk, match.first_id, sorted(words)
"""
# Each word of a name that lies on two lines, or outside a box that clips it or that it should have been fitted to.
SPOILT = """(words) => {
    const spoilt = new Set(), texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const text = texts.currentNode;
        if (!text.parentElement.checkVisibility() || text.parentElement.closest(".visually-hidden, select")) continue;
        for (const { 0: word, index } of text.data.matchAll(/\\p{L}+/gu)) {
            if (!words.includes(word)) continue;
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [line, ...others] = range.getClientRects(), middle = line.y + line.height / 2;
            if (others.some((other) => other.y > middle)) spoilt.add(`${word} is broken`);
            for (let box = text.parentElement; box; box = box.parentElement) {
                const { overflowX } = getComputedStyle(box), { left, right, top, bottom } = box.getBoundingClientRect();
                if (overflowX === "auto") break;
                const outside = line.left < left - 2 || line.right > right + 2 || middle < top || middle > bottom;
                const bounds = overflowX !== "visible" || box.matches("[data-fit], body");
                if (outside && bounds) spoilt.add(`${word} is cut`);
            }
        }
    }
    return [...spoilt];
}"""
SHEETS = ("tables", "names", "slips", "standings", "crosstable", "bracket")


def test_long_names_are_whole_everywhere(site, new_page):
    events, match, player, words = site.python(A_HALL)
    page, spoilt = new_page(locale="es-ES"), {}
    site.sign_in(page)

    def look(*where):
        page.evaluate("document.fonts.ready")
        if found := page.evaluate(SPOILT, words):
            spoilt[page.url, *where] = found

    page.set_viewport_size({"width": 360, "height": 740})
    lists = ["/", "/tournaments/", "/players/", "/ratings/", "/admin/", "/admin/games/player/", "/admin/games/match/"]
    own = [f"/matches/{match}/", f"/players/{player}/", f"/admin/desk/matches/{match}/"]
    for path in [*lists, *own, *(f"{under}/{pk}/" for pk in events for under in ("/tournaments", "/admin/desk"))]:
        assert page.goto(site.url + path).ok, path
        page.evaluate("document.querySelector('.standings details')?.setAttribute('open', '')")
        look()

    page.set_viewport_size({"width": 1024, "height": 768})
    for pk in events:
        page.goto(f"{site.url}/tournaments/{pk}/projector/")
        assert any(word in page.locator(".slide:visible").inner_text() for word in words)
        for number in range(page.locator(".slide").count()):
            look(number)
            page.keyboard.press("ArrowRight")

    page.emulate_media(media="print")
    for pk, sheet in ((pk, sheet) for pk in events[:3] for sheet in SHEETS):
        page.set_viewport_size({"width": 1046 if sheet in ("crosstable", "bracket") else 703, "height": 768})
        page.goto(f"{site.url}/tournaments/{pk}/print/{sheet}/")
        look()

    page = new_page(locale="es-ES", viewport={"width": 360, "height": 740})
    site.sign_in(page, player)
    page.wait_for_url("**/me/")
    look()
    assert spoilt == {}


def test_the_check_notices_a_cut_and_a_break(page):
    page.set_content("""<p style="width: 3em; overflow: hidden; white-space: nowrap">Ana Rodríguez</p>
        <p style="width: 2em; overflow-wrap: anywhere">Fernández</p>""")
    assert page.evaluate(SPOILT, ["Ana", "Rodríguez", "Fernández"]) == ["Rodríguez is cut", "Fernández is broken"]
