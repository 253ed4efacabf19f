"""How long a tap on the board takes to show, in Chromium at a phone's size with its processor slowed four times.

    python -m benchmarks.taps [VARIANT...]

A whole match is tapped into the record page, with the network off. Each tap is timed from its click until the scripts
have run and the page's styles and layout are done, which is all that stands between it and the next painting.
The match is tapped in a fresh page several times and each tap keeps its best, since slowing magnifies a busy machine.
"""

import sys
from random import Random
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from benchmarks.sites import served
from games.rules import Position, Rotation, Slide, Variant
from games.rules.playout import play_out
from tests.programs import need

FRAME_MS = 1000 / 60
SLOWDOWN = 4
ROUNDS = 5
VARIANTS = sys.argv[1:] or ["4x16"]
TAP = """async (selector) => {
    await new Promise((resolve) => setTimeout(resolve, 60));
    const control = document.querySelector(selector);
    const began = performance.now();
    control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    document.body.getBoundingClientRect();
    return performance.now() - began;
}"""


def taps_of(turn):
    if isinstance(turn, Rotation):
        nudges = [f'[data-nudge="{1 if turn.amount > 0 else -1}"]'] * abs(turn.amount)
        return [f'[data-choose-ring="{turn.ring}"]', *nudges, "[data-turn-ring]"]
    return [
        f'[data-cell="{cell}"]' for cell in ((turn.origin, turn.target) if isinstance(turn, Slide) else [turn.cell])
    ]


def tap_a_match(page, variant):
    rng, times = Random(1), []
    for game in range(3):
        taps = [tap for turn in play_out(Position.start(Variant.parse(variant)), rng) for tap in taps_of(turn)]
        times += [page.evaluate(TAP, tap) for tap in ["[data-next-game]"] * bool(game) + taps]
        assert page.get_attribute("[data-editor]", "data-finished") == "true"
    return times


def one_round(browser, site, match, variant):
    with browser.new_page(viewport={"width": 390, "height": 844}, has_touch=True, is_mobile=True) as page:
        site.sign_in(page)
        page.goto(f"{site.url}/matches/{match}/submit/", wait_until="networkidle")
        page.locator(".board").scroll_into_view_if_needed()
        page.context.set_offline(True)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        return tap_a_match(page, variant)


def main() -> int:
    fill = f"two = club.players(2)\nreturn [club.friendly(*two, variant=variant).pk for variant in {VARIANTS}]"
    slowest = []
    with served(fill) as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=need("chromium"), args=["--disable-gpu"])
        for variant, match in zip(VARIANTS, site.filled, strict=True):
            rounds = [one_round(browser, site, match, variant) for _ in range(ROUNDS)]
            times = [min(tap) for tap in zip(*rounds, strict=True)]
            slowest.append(quantiles(times, n=20)[-1])
            figures = f"median {median(times):.1f} ms, 95% within {slowest[-1]:.1f} ms, longest {max(times):.1f} ms"
            print(f"{variant}: {len(times)} taps, {figures}; {slowest[-1] / FRAME_MS:.2f} of a frame")
    return int(max(slowest) > FRAME_MS)


if __name__ == "__main__":
    sys.exit(main())
