// The layers of a board's SVG, as text. A test holds them to what `games/board/diagram/svg.py` draws on the server.
import { BOARD_RADIUS } from "./geometry.js";
import { CENTRE, SIDES, partsOf } from "./rules.js";

const [FRAME, BRASS, BLACK, WHITE, MIDDLE, LAST_TURN, FAULT] = ["#1a2c49", "#e6b655", "#343c4b", "#f4ecda", "#c3b08a", "#ffc53d", "#e0189a"];
const COLOURS = { red: "#dc3426", green: "#14934f" };
const PIECES = {
  red: '<circle r="36"/><circle r="15" fill="none"/>',
  green: '<path d="M0-45L45 0 0 45-45 0Z" stroke-linejoin="round"/><path d="M-14 0H14M0-14V14"/>',
};
const RANGE_MARKS = {
  red: ([x, y], r) => `M${x} ${y}a${r} ${r} 0 0 0-${2 * r} 0a${r} ${r} 0 0 0 ${2 * r} 0`,
  green: ([x, y], r) => `M${x} ${y}l${r}-${r} ${r} ${r}-${r} ${r}z`,
};
const { round } = Math;
const each = (items, draw) => items.map(draw).join("");

const cells = (geometry, names, paint) => (names.length ? `<path ${paint} d="${each(names, (cell) => geometry.outlines.get(cell))}"/>` : "");
const onCell = (geometry, cell, shape, attributes = "") =>
  `<g ${attributes} transform="translate(${geometry.middle(cell).join(" ")})scale(${(geometry.ringWidth / 100).toFixed(2)})">${shape}</g>`;

function arrows(geometry, routes, colour, edge) {
  const path = each(routes, (route) => geometry.arrow(route));
  return each([[edge, 0.14], [colour, 0.08]], ([stroke, share]) =>
    `<path d="${path}" fill="none" stroke="${stroke}" stroke-width="${round(geometry.ringWidth * share)}" stroke-linecap="round"/>`);
}

export function frame(geometry) {
  const numbers = each(geometry.variant.ring("a"), (_, sector) => {
    const [x, y] = geometry.point(472, sector + 0.5);
    return `<text x="${x}" y="${y + 10}">${sector + 1}</text>`;
  });
  return `<circle class="frame" r="498" fill="${FRAME}" stroke="${BRASS}" stroke-width="4"/><g class="numbers" fill="${WHITE}" font-size="29">${numbers}</g>`
    + `<path d="M-13-486h26l-13 28Z" fill="${BRASS}"/><circle class="white" r="${BOARD_RADIUS}" fill="${WHITE}"/>`
    + `<circle class="centre" r="${geometry.centreRadius}" fill="${MIDDLE}"/><text y="18" font-size="52" fill="${FRAME}">${CENTRE}</text>`;
}

/** Whatever has `data-ring` turns with that ring. */
export function rings(geometry, position) {
  const { variant, ringWidth } = geometry;
  const black = (ring) => cells(geometry, variant.ring(ring).filter((cell) => position.isBlack(cell)), `class="black" data-ring="${ring}" fill="${BLACK}"`);
  const edges = [BOARD_RADIUS, ...variant.rings.map((ring) => geometry.radius(ring) - ringWidth / 2)];
  return `${each(variant.rings, black)}<g class="edges" fill="none" stroke="#a08a5c" stroke-width="3">${each(edges, (radius) => `<circle r="${round(radius)}"/>`)}</g>`;
}

export function marks(geometry, position, { lastTurn, faulty = [] }) {
  const fault = cells(geometry, faulty, `class="faulty" fill="${FAULT}" fill-opacity=".3" stroke="${FAULT}" stroke-width="9"`);
  return (lastTurn ? `<g class="last-turn">${trail(geometry, position, lastTurn)}</g>` : "") + fault;
}

export function ranges(geometry, position, { ranges: sides = [] }) {
  if (!sides.length) return "";
  const shades = each(sides, (side) => cells(geometry, position.sideRange(side), `fill="${COLOURS[side]}" fill-opacity=".3"`));
  const dots = each(sides, (side) => {
    const radius = round(geometry.ringWidth * (side === "red" ? 0.11 : 0.14));
    const path = each(position.sideRange(side), (cell) => RANGE_MARKS[side](geometry.middle(cell), radius));
    return path && `<path fill="${COLOURS[side]}" d="${path}"/>`;
  });
  return `<g class="ranges">${shades}<g stroke="#fff" stroke-width="2">${dots}</g></g>`;
}

function trail(geometry, position, turn) {
  const { cell, origin, target, ring, amount } = partsOf(turn);
  const paint = `fill="${LAST_TURN}" fill-opacity=".25" stroke="${LAST_TURN}" stroke-width="7"`;
  if (cell) return cells(geometry, [cell], paint);
  if (origin) return cells(geometry, [origin, target], paint) + arrows(geometry, [geometry.route(origin, target)], LAST_TURN, FRAME);
  const carried = position.variant.ring(ring).find((name) => position.pieceAt(name));
  const band = `<path d="${geometry.band(ring)}" fill="none" stroke="${LAST_TURN}" stroke-width="7"/>`;
  return band + arrows(geometry, [geometry.routeRound(carried, amount)], LAST_TURN, FRAME);
}

export function letters(geometry) {
  const size = Math.min(17, geometry.ringWidth * 0.34);
  const letter = (ring) => `<circle cy="${round(-geometry.radius(ring))}" r="${round(size)}" fill="${BRASS}"/><text y="${round(size / 2 - geometry.radius(ring))}">${ring}</text>`;
  return `<g class="letters" fill="${FRAME}" font-size="${round(size * 1.65)}">${each(geometry.variant.rings, letter)}</g>`;
}

export function connections(geometry, position, { connections: shown }) {
  const links = (side) => {
    const routes = position.connections(side).map((pair) => geometry.bowed(geometry.route(...pair)));
    return routes.length ? `<g class="connections">${arrows(geometry, routes, COLOURS[side], "#fff")}</g>` : "";
  };
  return shown ? each(SIDES, links) : "";
}

/** A list, so that those which have not moved can stay as they are. */
export function pieces(geometry, position) {
  const piece = (side, cell) => onCell(geometry, cell, PIECES[side], `class="piece ${side}" data-piece="${cell}"`);
  return SIDES.flatMap((side) => position.pieces[side].map((cell) => `<g data-ring="${cell[0]}" fill="${COLOURS[side]}" stroke="#fff" stroke-width="6">${piece(side, cell)}</g>`));
}

export function buttons(geometry) {
  return each(geometry.variant.cells, (cell) =>
    `<g class="cell" data-cell="${cell}" role="button" tabindex="-1" aria-label="${cell}" fill="none"><path d="${geometry.outlines.get(cell)}"/>${onCell(geometry, cell, '<circle class="dot" r="17"/>')}</g>`);
}
