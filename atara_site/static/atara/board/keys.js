// A board is one stop for the Tab key. Left and right go round a ring, up goes outwards and down inwards.
const CENTRE = "O";

export const cellOn = (board, name) => board.querySelector(`[data-cell="${name}"]`);

export function setTabStop(board, cell) {
  board.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  cell?.setAttribute("tabindex", "0");
}

function neighbour(board, name, key) {
  const sectors = Number(board.dataset.sectors);
  const rings = [...new Set([...board.querySelectorAll("[data-cell]")].map((cell) => cell.dataset.cell[0]))];
  const sector = name === CENTRE ? 1 : Number(name.slice(1));
  const [inwards, clockwise] = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[key];
  const ring = rings[rings.indexOf(name[0]) + inwards] ?? name[0];
  return ring === CENTRE ? CENTRE : ring + (((sector - 1 + clockwise + sectors) % sectors) + 1);
}

/** Handles a key pressed on a cell; Enter and Space tap it. */
export function pressOnCell(event, cell, tap) {
  const board = cell.ownerSVGElement;
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.startsWith("Arrow")) {
    const next = cellOn(board, neighbour(board, cell.dataset.cell, event.key));
    setTabStop(board, next);
    next.focus();
  } else if (event.key === "Enter" || event.key === " ") {
    tap(cell.dataset.cell);
  } else {
    return;
  }
  event.preventDefault();
}
