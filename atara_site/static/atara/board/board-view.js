// Draws positions in an element. Only the layers that differ are drawn again, so the focus stays on its cell.
import * as diagram from "./diagram.js";
import { Geometry } from "./geometry.js";
import { animateTurn, durationOf } from "./motion.js";
import { say } from "./wording.js";

const LAYERS = ["frame", "rings", "ranges", "marks", "letters", "connections", "pieces", "buttons"];
const FIXED = ["frame", "letters", "buttons"];

/** Sets only the properties that differ, since setting one costs a layout even if it is the same. */
export function update(element, properties) {
  for (const [name, value] of Object.entries(properties)) if (element[name] !== value) element[name] = value;
}

/** `querySelector` for the parts that stay in the page, each looked for once. */
export function finder(root) {
  const found = {};
  return (selector) => (found[selector] ??= root.querySelector(selector));
}

export class BoardView {
  constructor(element) {
    this.element = element;
  }

  /** `marks`: `lastTurn`, `faulty` cells, the sides whose `ranges` show, `connections`, and a turn to `animate`, perhaps `backwards`. */
  show(position, marks = {}) {
    if (position.variant !== this.geometry?.variant) this.build(position.variant);
    const layer = (name) => diagram[name](this.geometry, position, marks);
    if (position.colours !== this.colours) this.layers.rings.innerHTML = layer("rings");
    this.colours = position.colours;
    this.fill("marks", layer("marks"));
    const gone = this.placePieces(layer("pieces"));
    this.label(position);
    // These belong to the position in which the pieces come to rest, and are the dearest to draw.
    const overlay = (shown) => ["ranges", "connections"].forEach((name) => this.fill(name, shown ? layer(name) : ""));
    const wait = marks.animate ? durationOf(marks.animate) : 0;
    clearTimeout(this.resting);
    overlay(!wait);
    if (!wait) return;
    animateTurn(this.svg, gone, marks.animate, marks.backwards);
    this.resting = setTimeout(overlay, wait, true);
  }

  fill(name, markup) {
    if (markup !== (this.drawn[name] ?? "")) this.layers[name].innerHTML = this.drawn[name] = markup;
  }

  /** Answers the pieces that it took away. */
  placePieces(wanted) {
    const gone = document.createDocumentFragment();
    for (const [markup, piece] of this.pieces) if (!wanted.includes(markup) && this.pieces.delete(markup)) gone.append(piece);
    for (const markup of wanted.filter((each) => !this.pieces.has(each))) {
      this.layers.pieces.insertAdjacentHTML("beforeend", markup);
      this.pieces.set(markup, this.layers.pieces.lastChild);
    }
    return gone;
  }

  build(variant) {
    this.geometry = new Geometry(variant);
    const layers = LAYERS.map((name) => `<g>${FIXED.includes(name) ? diagram[name](this.geometry) : ""}</g>`);
    this.element.innerHTML = `<svg class="board" viewBox="-500 -500 1000 1000" role="group" data-sectors="${variant.sectors}"
      font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle" stroke-linejoin="round">${layers.join("")}</svg>`;
    this.svg = this.element.firstChild;
    this.layers = Object.fromEntries(LAYERS.map((name, place) => [name, this.svg.children[place]]));
    this.cells = new Map(variant.cells.map((name, place) => [name, this.layers.buttons.children[place]]));
    this.drawn = {};
    this.pieces = new Map();
    this.colours = null;
    this.marked = {};
    this.labelled = null;
  }

  /** Gives a class to these cells, and takes it from the others. */
  markCells(className, names) {
    for (const name of this.marked[className] ?? []) if (!names.includes(name)) this.cells.get(name).classList.remove(className);
    for (const name of names) this.cells.get(name).classList.toggle(className, true);
    this.marked[className] = names;
  }

  label(position) {
    const { red, green } = position.pieces;
    this.svg.setAttribute("aria-label", say("board", { red: red.join(", ") || "–", green: green.join(", ") || "–" }));
    for (const name of [...(this.labelled?.own ?? []), ...(this.labelled?.rivals ?? []), ...red, ...green]) {
      const side = position.pieceAt(name);
      if (side !== this.labelled?.pieceAt(name)) this.cells.get(name).setAttribute("aria-label", side ? `${name}, ${say(side)}` : name);
    }
    this.labelled = position;
  }
}
