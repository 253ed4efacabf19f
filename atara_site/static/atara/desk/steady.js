// Keeping buttons still under a thumb while the page changes around them.
const REACTION_MS = 500;
const ROW = "#desk [data-search]";

const arrivedAt = new WeakMap();
let touched = null;

for (const name of ["pointerdown", "pointermove"]) {
  document.addEventListener(name, (event) => {
    touched = event.target.closest?.(ROW) ?? null;
  });
}

function inView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return element.checkVisibility?.() !== false && bottom > 0 && top < innerHeight;
}

function placesOf(selector) {
  const shown = [...document.querySelectorAll(selector)].filter(inView);
  return new Map(shown.map((element) => [element, element.getBoundingClientRect()]));
}

/** Makes a change, then scrolls so that the row last touched, or else the first on screen, is where it was. */
export function steadily(change) {
  const rows = placesOf(ROW);
  const buttons = placesOf("form[data-tap] button");
  change();
  const anchors = [touched, ...(scrollY > 0 ? rows.keys() : [])];
  const anchor = anchors.find((row) => rows.has(row) && row.isConnected && !row.hidden);
  if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - rows.get(anchor).top);
  for (const [button, now] of placesOf("form[data-tap] button")) {
    const before = buttons.get(button);
    if (!before || Math.hypot(now.x - before.x, now.y - before.y) > 8) arrivedAt.set(button, performance.now());
  }
}

/** Whether a button came to its place too recently for anybody to have aimed at it. */
export const justArrived = (button) => performance.now() - (arrivedAt.get(button) ?? -Infinity) < REACTION_MS;
