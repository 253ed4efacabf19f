import pytest
from playwright.sync_api import expect

from tests.club import RECORDS

PLACED = "1. a11 a6 2. a14 a2 3. a8 a16 4. a8-b8 a2-a1"


class Board:
    def __init__(self, page):
        self.page = page
        self.record = page.get_by_label("The record")
        self.status = page.locator("[data-status]")
        self.hint = page.locator("[data-hint]")

    def type(self, text):
        self.record.fill(text)

    def tap(self, *cells):
        for cell in cells:
            dot = self.page.locator(f'[data-cell="{cell}"] .dot')
            dot.scroll_into_view_if_needed()
            box = dot.bounding_box()
            self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def press(self, name):
        self.page.locator(".editor-status, .editor-controls").get_by_role("button", name=name, exact=True).tap()

    def targets(self):
        return set(self.page.locator(".cell.target").evaluate_all("cells => cells.map(cell => cell.dataset.cell)"))


@pytest.fixture
def board(site, new_page):
    board = Board(new_page(has_touch=True))
    board.page.goto(f"{site.url}/board/")
    expect(board.hint).to_contain_text("Tap a cell")
    return board


def test_a_whole_game_is_tapped_in_and_undone(board):
    board.press("Green")
    board.tap("a5", "a11", "a2", "a15", "a8", "a13", "a8", "a9", "a11", "c13", "a9", "a10", "c13", "b14")
    expect(board.status).to_have_text("Red wins by connection")
    turns = "1. a5 a11 2. a2 a15 3. a8 a13 4. a8-a9 a11-c13 5. a9-a10"
    expect(board.record).to_have_value(f'[First "Green"]\n\n{turns} c13-b14')
    board.press("Undo")
    expect(board.status).to_have_text("Red to play")
    board.page.reload()
    expect(board.record).to_have_value(f'[First "Green"]\n\n{turns}')
    expect(board.page.locator("[data-piece]")).to_have_count(6)


def test_a_piece_shows_its_cells_and_a_closed_cell_says_why(board):
    board.type(PLACED)
    board.tap("b8")
    assert board.targets() == {"b9", "b7", "c9", "d10", "c7", "d6", "a9"}
    board.tap("a7")
    expect(board.hint).to_have_text("a7 is in range of the rival piece on a6.")
    innermost = board.page.locator('[data-cell="d4"] path').bounding_box()
    assert min(innermost["width"], innermost["height"]) >= 24
    board.press("d6")
    expect(board.record).to_have_value(f"{PLACED} 5. b8-d6")
    expect(board.page.locator('.ranges [fill="#dc3426"]').first).to_be_visible()
    expect(board.page.locator(".piece.red")).to_have_count(3)
    expect(board.page.locator('[data-cell="d6"]')).to_have_attribute("aria-label", "d6, Red")
    expect(board.page.locator('[data-cell="b8"]')).to_have_attribute("aria-label", "b8")


def test_a_ring_turns_in_preview_before_it_is_played(board):
    board.type(PLACED)
    board.press("a")
    expect(board.hint).to_contain_text("Ring a may not turn while a rival piece is on")
    board.press("b")
    board.press("One sector anticlockwise")
    expect(board.page.get_by_role("button", name="Play b-1")).to_be_disabled()
    expect(board.hint).to_contain_text("After b-1")
    board.tap("b10")
    expect(board.page.locator('.black[data-ring="b"]')).to_have_css("rotate", "45deg")
    expect(board.record).to_have_value(PLACED)
    board.press("Play b+2")
    expect(board.record).to_have_value(f"{PLACED} 5. b+2")
    expect(board.page.locator('[data-piece="b10"]')).to_be_visible()


def test_the_keyboard_plays_without_waiting_for_the_site(board):
    board.page.locator('.board [tabindex="0"]').focus()
    for key in "Enter", "ArrowRight", "ArrowRight", "Space", "ArrowRight", "ArrowRight", "Enter":
        board.page.keyboard.press(key)
    expect(board.record).to_have_value("1. a1 a3 2. a5")
    board.page.keyboard.press("ArrowDown")
    expect(board.page.locator('[data-cell="b5"]')).to_be_focused()


def test_a_slip_is_shown_on_the_board_and_mended_in_one_tap(board):
    game = (RECORDS / "connection.agn").read_text()
    board.type(game.replace("d8-c9", "d8-b9"))
    expect(board.page.locator("[data-fault]")).to_contain_text("b9 is out of range of the piece on d8.")
    expect(board.page.locator(".board .faulty")).to_be_visible()
    board.page.get_by_role("button", name="In row 6, Red may have played d8-c9").tap()
    expect(board.status).to_have_text("Lucía Núñez wins by connection")
    expect(board.record).to_have_value(game)


def test_a_whole_match_is_tapped_in_with_no_network_and_no_request(board):
    requests = []
    board.page.context.set_offline(True)
    board.page.on("request", lambda request: requests.append(request.url))
    board.tap("a5", "a6")
    expect(board.hint).to_contain_text("a6 is next to the piece on a5")
    board.tap("a11", "a2", "a15", "a8", "a13", "a8", "a9", "a11", "c13", "a9", "a10", "c13", "b14")
    expect(board.status).to_have_text("Green wins by connection")
    board.press("Add the next game")
    board.tap("a1", "a9")
    board.press("Undo")
    board.page.get_by_text("The game ended off the board").tap()
    board.press("Green resigned")
    expect(board.status).to_have_text("Red wins by resignation")
    expect(board.page.locator("[data-earlier] li")).to_have_text(["Green wins by connection"])
    assert board.record.input_value().endswith('c13-b14 0-1\n\n[Game "2"]\n\n1. a1 1-0')
    # The explorer beside the board does ask, and the board never waits for it.
    assert [url for url in requests if "/explorer/" not in url] == []


def test_a_typed_fault_is_explained_in_spanish_with_no_network_and_repaired_once_there_is_one(site, new_page):
    page = new_page(locale="es-ES")
    page.goto(f"{site.url}/board/")
    page.context.set_offline(True)
    page.locator("[name=record]").fill("1. a1 a2")
    expect(page.locator("[data-fault]")).to_contain_text("Fila 1 de las verdes: ")
    page.context.set_offline(False)
    page.locator("[data-edit]").first.click()
    expect(page.locator("[name=record]")).to_have_value("1. a1 a3")


def test_other_scripts_hear_the_position_and_can_play_a_turn(board):
    heard = board.page.evaluate("""() => new Promise((resolve) => {
        document.addEventListener("position", ({ detail }) => resolve([String(detail.position), detail.turns]));
        document.querySelector("[data-editor]").dispatchEvent(new CustomEvent("play", { detail: "a3" }));
    })""")
    assert heard == ["4x16 BWBW a3 - g - -", ["a3"]]


def test_a_record_is_checked_and_mended_without_javascript(site, new_page):
    page = new_page(java_script_enabled=False)
    page.goto(f"{site.url}/board/")
    page.get_by_label("The record").fill((RECORDS / "connection.agn").read_text().replace("d8-c9", "d8-b9"))
    page.get_by_role("button", name="Check the record").click()
    page.get_by_role("button", name="In row 6, Red may have played d8-c9").click()
    expect(page.locator("[data-status]")).to_have_text("Lucía Núñez wins by connection")
