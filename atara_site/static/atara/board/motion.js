// Shows a turn happening on a board that has just been drawn in its new position.
const TURN_MS = 550;
const SLIDE_MS = 260;
const ROTATION = /^([a-h])([+-]\d+)$/;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

const pieceOn = (board, cell) => board?.querySelector(`[data-piece="${cell}"]`);
const placeOf = (piece) => piece.transform.baseVal.getItem(0).matrix;

export const ringParts = (board, ring) => board.querySelectorAll(`[data-ring="${ring}"]`);
export const degrees = (board, sectors) => `${(sectors * 360) / board.dataset.sectors}deg`;
export const durationOf = (turn) => (stillness.matches ? 0 : ROTATION.test(turn) ? TURN_MS : SLIDE_MS);

/** `before` holds the piece that moved, as it was; `backwards` takes the turn back. */
export function animateTurn(board, before, turn, backwards = false) {
  const duration = durationOf(turn);
  if (!duration) return;
  const [, ring, amount] = turn.match(ROTATION) ?? [];
  if (ring) {
    const rotate = [degrees(board, backwards ? amount : -amount), "0deg"];
    for (const part of ringParts(board, ring)) part.animate({ rotate }, { duration, easing: "ease-in-out" });
  } else {
    const cells = backwards ? turn.split("-").reverse() : turn.split("-");
    const [left, arrived] = [pieceOn(before, cells[0]), pieceOn(board, cells[cells.length - 1])];
    if (left && arrived) {
      const [from, to] = [placeOf(left), placeOf(arrived)];
      arrived.animate({ translate: [`${from.e - to.e}px ${from.f - to.f}px`, "0 0"] }, { duration, easing: "ease-out" });
    } else {
      arrived?.animate({ opacity: [0, 1] }, duration);
    }
  }
  for (const layer of board.querySelectorAll(".ranges, .connections")) layer.animate({ opacity: [0, 0, 0, 1] }, duration);
}
