import re

from playwright.sync_api import expect

from tests.browser.accessibility import serious_violations

OVERFLOWING = """(boxes) => boxes.filter((each) => {
    const { right, bottom } = each.getBoundingClientRect();
    return right > innerWidth || bottom > innerHeight || each.scrollHeight > each.clientHeight + 2;
}).length"""


def pages_printed(page, **paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True, **paper)))


def test_the_projector_turns_by_itself_follows_results_and_says_when_it_is_cut_off(site, new_page):
    pk = site.python("return club.tournament(41, 'swiss').pk")
    page = new_page(viewport={"width": 1280, "height": 720})
    page.clock.install()
    page.goto(f"{site.url}/tournaments/{pk}/projector/")
    slide, seen = page.locator(".slide:visible"), []
    page.keyboard.press("Space")
    assert serious_violations(page) == []
    for _ in range(3):
        seen += slide.locator(".who").all_inner_texts()
        page.keyboard.press("ArrowRight")
    assert seen == [f"Player {number:02}" for number in range(1, 42)]

    page.keyboard.press("ArrowRight")
    held = slide.get_attribute("data-slide")
    version = page.locator("#screen").get_attribute("hx-get")
    site.python("club.win(club.open_matches(Tournament.objects.get())[0])")
    expect(page.locator("#screen")).not_to_have_attribute("hx-get", version)
    expect(slide).to_have_attribute("data-slide", held)
    page.keyboard.press("Space")
    page.clock.fast_forward(12_000)
    expect(slide).not_to_have_attribute("data-slide", held)

    site.server.stop()
    expect(page.get_by_text("Lost contact")).to_be_visible()
    site.serve()
    expect(page.get_by_text("Lost contact")).to_be_hidden()


def test_slides_fit_the_screen_and_sheets_fit_the_paper(site, new_page):
    swiss, knockout, league = site.python("""
        field = club.players(64)
        events = club.tournament(field[:41], "swiss"), club.tournament(field, options={"third_place": True})
        for match in club.open_matches(events[1])[:20] + club.open_matches(events[0])[:1]:
            club.win(match)
        league = club.tournament(field[:20], "round-robin")
        club.win(club.open_matches(league)[0])
        return [event.pk for event in (*events, league)]
    """)
    page = new_page(viewport={"width": 1024, "height": 768})
    for pk in (swiss, knockout, league):
        page.goto(f"{site.url}/tournaments/{pk}/projector/")
        slides = page.locator(".slide").count()
        assert slides > 3
        for _ in range(slides):
            boxes = page.locator(".slide:visible").locator("li, .hall-box, [role=row]")
            assert boxes.count()
            assert boxes.evaluate_all(OVERFLOWING) == 0
            page.keyboard.press("ArrowRight")

    expected = {"tables": 1, "names": 1, "slips": 4, "scoresheets": 1, "standings": 1, "bracket": 3, "crosstable": 1}
    for sheet, pages in expected.items():
        pk = {"bracket": knockout, "crosstable": league}.get(sheet, swiss)
        page.goto(f"{site.url}/tournaments/{pk}/print/{sheet}/")
        assert pages_printed(page) == pages, sheet
        assert serious_violations(page) == [], sheet
