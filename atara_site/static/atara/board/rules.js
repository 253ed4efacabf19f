// The rules of Átara, for a board with no network. `games/rules` is the referee, and a test holds this module to it.
// Cells, turns and positions are spelt as in the notation; a side is "red" or "green".
export const CENTRE = "O";
export const SIDES = ["red", "green"];
export const rivalOf = (side) => (side === "red" ? "green" : "red");

const HOUSE_RULES = ["back", "jump", "step", "striped"];
// A direction is [rings inwards, sectors clockwise].
const ALONG = [[0, 1], [0, -1]];
const FROM_BLACK = [...ALONG, [1, 1], [1, -1], [-1, 1], [-1, -1]];
const FROM_WHITE = [...ALONG, [1, 0], [-1, 0]];

/** `{cell}` for a placement, `{origin, target}` for a slide, `{ring, amount}` for a rotation. */
export function partsOf(turn) {
  if (/^[a-z][+-]/.test(turn)) return { ring: turn[0], amount: Number(turn.slice(1)) };
  const [origin, target] = turn.split("-");
  return target ? { origin, target } : { cell: origin };
}

const variants = new Map();

/** A board size and its house rules. */
export class Variant {
  /** Null if the text names none. */
  static parse(text) {
    const [, rings, sectors, rules] = /^(\d{1,3})\s*[x×]\s*(\d{1,3})((?:-[a-z]+)*)$/.exec(text.trim().toLowerCase().replace(/[‐‑‒–—−]/g, "-")) ?? [];
    if (!(rings >= 3 && rings <= 8 && sectors >= 12 && sectors <= 32 && sectors % 2 === 0)) return null;
    const houseRules = [...new Set(rules.split("-").slice(1))].sort();
    if (!houseRules.every((rule) => HOUSE_RULES.includes(rule))) return null;
    const name = [`${Number(rings)}x${Number(sectors)}`, ...houseRules].join("-");
    if (!variants.has(name)) variants.set(name, new Variant(name, Number(rings), Number(sectors), houseRules));
    return variants.get(name);
  }

  constructor(name, rings, sectors, houseRules) {
    Object.assign(this, { name, sectors, houseRules, rings: [..."abcdefgh".slice(0, rings)], knownLines: new Map() });
    this.cells = [...this.rings.flatMap((ring) => this.ring(ring)), CENTRE];
    this.order = new Map(this.cells.map((cell, place) => [cell, place]));
    this.amounts = this.has("step") ? [1, -1] : Array.from({ length: sectors - 1 }, (_, amount) => amount + 1);
  }

  has(houseRule) { return this.houseRules.includes(houseRule); }
  ring(letter) { return Array.from({ length: this.sectors }, (_, sector) => letter + (sector + 1)); }
  sorted(cells) { return [...cells].sort((one, other) => this.order.get(one) - this.order.get(other)); }
  turned(cell, amount, ring = cell[0]) { return ring + (this.clockwise(cell.slice(1) - 1 + amount) + 1); }
  clockwise(amount) { return ((amount % this.sectors) + this.sectors) % this.sectors; }
  shorterWay(amount) { return this.clockwise(amount) - (this.clockwise(amount) > this.sectors / 2 ? this.sectors : 0); }
  rotation(ring, amount) { return ring + (this.shorterWay(amount) > 0 ? "+" : "") + this.shorterWay(amount); }
  allows(amount) { return Math.abs(amount) < this.sectors && this.amounts.some((each) => this.clockwise(each - amount) === 0); }

  /** The lines of cells that lead from a cell if it is black, or if it is white. */
  lines(cell, black) {
    const key = cell + black;
    if (!this.knownLines.has(key)) this.knownLines.set(key, this.findLines(cell, black ? FROM_BLACK : FROM_WHITE));
    return this.knownLines.get(key);
  }

  findLines(cell, directions) {
    const { rings } = this;
    const [depth, innermost] = [rings.indexOf(cell[0]), rings[rings.length - 1]];
    if (cell === CENTRE) return this.ring(innermost).map((inner) => [inner]);
    const lines = directions.map(([inwards, clockwise]) => {
      const crossed = inwards > 0 ? rings.slice(depth + 1) : inwards < 0 ? rings.slice(0, depth).reverse() : [cell[0]];
      return crossed.map((ring, step) => this.turned(cell, (step + 1) * clockwise, ring));
    });
    return [...lines.filter((line) => line.length), ...(cell[0] === innermost ? [[CENTRE]] : [])];
  }

  /** The cells that a slide covers. There are two ways on a deep, narrow board, where opposite diagonals meet. */
  ways(origin, target) {
    const lines = [...this.lines(origin, true), ...this.lines(origin, false)].filter((line) => line.includes(target));
    return lines.map((line) => this.sorted(line.slice(0, line.indexOf(target) + 1)));
  }

  /** How many more pieces fit on the outer ring, with an empty cell between any two. */
  room(pieces) {
    const taken = this.sorted(pieces).map((cell) => Number(cell.slice(1)));
    return taken.reduce((room, start, place) => room + Math.floor(((taken[place + 1] ?? taken[0] + this.sectors) - start) / 2) - 1, 0);
  }
}

/** Never changed once made. `pieces` and `previous` go by side. */
export class Position {
  static start(variant, first = "red") {
    const colours = variant.rings.map((_, depth) => (depth % 2 && !variant.has("striped") ? "W" : "B")).join("");
    return new Position({ variant, colours, toPlay: first, pieces: { red: [], green: [] }, previous: { red: null, green: null } });
  }

  /** Null if the text is not a position. Whether play could have led to it is for the referee to say. */
  static parse(text) {
    const [name, colours, red, green, side, ...turns] = text.trim().toLowerCase().replace(/\bo\b/g, CENTRE).split(/\s+/);
    const variant = Variant.parse(name);
    if (!variant || turns.length !== 2 || !/^[rg]$/.test(side) || !new RegExp(`^[bw]{${variant.rings.length}}$`).test(colours)) return null;
    const cells = (list) => (list === "-" ? [] : variant.sorted(list.split(",")));
    const last = (turn) => (turn === "-" ? null : canonical(variant, turn));
    const [toPlay, pieces] = [side === "r" ? "red" : "green", { red: cells(red), green: cells(green) }];
    const [own, rivals] = [pieces[toPlay], pieces[rivalOf(toPlay)]];
    const onBoard = new Set([...own, ...rivals].filter((cell) => variant.order.has(cell)));
    if (onBoard.size < own.length + rivals.length || rivals.length > 3 || ![0, 1].includes(rivals.length - own.length)) return null;
    return new Position({ variant, colours: colours.toUpperCase(), toPlay, pieces, previous: { red: last(turns[0]), green: last(turns[1]) } });
  }

  constructor({ variant, colours, toPlay, pieces, previous }) {
    Object.assign(this, { variant, colours, toPlay, pieces, previous, knownRanges: new Map() });
  }

  get own() { return this.pieces[this.toPlay]; }
  get rivals() { return this.pieces[rivalOf(this.toPlay)]; }
  get placing() { return this.own.length < 3; }
  pieceAt(cell) { return SIDES.find((side) => this.pieces[side].includes(cell)); }
  isBlack(cell) { return cell !== CENTRE && (this.colours[cell.charCodeAt(0) - 97] === "B") === (cell.slice(1) % 2 === 1); }
  sideRange(side) { return this.variant.sorted(new Set(this.pieces[side].flatMap((cell) => this.rangeOf(cell)))); }

  rangeOf(cell) {
    if (!this.knownRanges.has(cell)) {
      const black = this.isBlack(cell);
      this.knownRanges.set(cell, this.variant.lines(cell, black).flatMap((line) => {
        const change = line.findIndex((other) => this.isBlack(other) !== black);
        return change < 0 ? line : line.slice(0, change || 1);
      }));
    }
    return this.knownRanges.get(cell);
  }

  /** The first of these cells that is in range of one of these pieces, as `{cell, piece}`. */
  threat(pieces, cells) {
    for (const cell of cells) for (const piece of pieces) if (this.rangeOf(piece).includes(cell)) return { cell, piece };
    return null;
  }

  /** Each as [from, to]; the two ways between a pair count separately. */
  connections(side) {
    const found = [];
    for (const one of this.pieces[side]) {
      const lines = this.variant.lines(one, this.isBlack(one));
      for (const other of this.pieces[side]) if (lines.some((line) => line[0] === other)) found.push([one, other]);
    }
    return found;
  }

  /** The side that has won by connection, if any. */
  get connected() { return SIDES.find((side) => this.connections(side).length >= 4); }

  get outcome() {
    if (this.connected) return { winner: this.connected, termination: "connection" };
    return this.candidates().some((turn) => this.allows(turn)) ? null : { winner: rivalOf(this.toPlay), termination: "blockade" };
  }

  candidates() {
    const { variant, own, rivals } = this;
    if (this.placing) return variant.ring("a");
    const held = variant.rings.filter((ring) => own.some((cell) => cell[0] === ring) && !rivals.some((cell) => cell[0] === ring));
    const slides = own.flatMap((origin) => [...new Set(this.rangeOf(origin))].map((target) => `${origin}-${target}`));
    return [...slides, ...held.flatMap((ring) => variant.amounts.map((amount) => variant.rotation(ring, amount)))];
  }

  /** For a turn that is on the board, in a game that is not over. */
  allows(turn) { return !breach(this, turn); }
  legalTurns() { return this.connected ? [] : this.candidates().filter((turn) => this.allows(turn)); }

  /** Why a turn is illegal, or null: its `code`, the `cells` to point at, and a `reason` and `values` for `say`. */
  fault(turn) {
    const missing = offTheBoard(this.variant, partsOf(turn));
    if (missing) return missing;
    const found = breach(this, turn);
    const outcome = (found || this.connected) && this.outcome;
    return outcome ? fault("game-over", { side: outcome.winner }) : found;
  }

  /** The position after a turn that has no fault. */
  after(turn) {
    const { variant, toPlay, own } = this;
    const { cell, origin, target, ring, amount } = partsOf(turn);
    const carried = (piece) => (piece === origin ? target : piece[0] === ring ? variant.turned(piece, amount) : piece);
    const flipped = (colour, depth) => (variant.rings[depth] === ring && amount % 2 ? { B: "W", W: "B" }[colour] : colour);
    return new Position({
      variant,
      colours: [...this.colours].map(flipped).join(""),
      toPlay: rivalOf(toPlay),
      pieces: { ...this.pieces, [toPlay]: variant.sorted(cell ? [...own, cell] : own.map(carried)) },
      previous: { ...this.previous, [toPlay]: cell ? null : canonical(variant, turn) },
    });
  }

  toString() {
    const [pieces, turns] = [SIDES.map((side) => this.pieces[side].join() || "-"), SIDES.map((side) => this.previous[side] ?? "-")];
    return [this.variant.name, this.colours, ...pieces, this.toPlay[0], ...turns].join(" ");
  }
}

/** A rotation is written the shorter way round. */
export function canonical(variant, turn) {
  const { ring, amount } = partsOf(turn);
  return ring ? variant.rotation(ring, amount) : turn;
}

/** `reason` is the fault's code, and after a colon which of that code's sentences it takes. */
const fault = (reason, values = {}, cells = []) => ({ code: reason.split(":")[0], reason, values, cells });

function offTheBoard({ rings, order, sectors }, { ring, cell, origin, target }) {
  const last = rings[rings.length - 1];
  if (ring) return rings.includes(ring) ? null : fault("no-such-cell:ring", { ring, last });
  const missing = (cell ? [cell] : [origin, target]).find((each) => !order.has(each));
  return missing ? fault("no-such-cell", { cell: missing, last, sectors }) : null;
}

function breach(position, turn) {
  const { cell, origin, target, ring, amount } = partsOf(turn);
  if (position.placing) return cell ? placementFault(position, cell) : fault("wrong-phase:placing");
  if (cell) return fault("wrong-phase", { cell }, [cell]);
  return ring ? rotationFault(position, turn, ring, amount) : slideFault(position, turn, origin, target);
}

function placementFault(position, cell) {
  const placed = [...position.own, ...position.rivals];
  if (cell[0] !== "a") return fault("not-outer-ring", { cell }, [cell]);
  if (placed.includes(cell)) return fault("occupied", { cell }, [cell]);
  const other = position.threat([cell], placed)?.cell;
  if (other) return fault("too-close", { cell, other }, [cell, other]);
  return position.variant.room([...placed, cell]) < 5 - placed.length ? fault("no-room", { cell }, [cell]) : null;
}

function slideFault(position, turn, origin, target) {
  const { variant, own, rivals, previous, toPlay: side } = position;
  if (!own.includes(origin)) return fault("not-your-piece", { side, cell: origin, pieces: own.join(", ") }, [origin]);
  if (!position.rangeOf(origin).includes(target)) return fault("out-of-range", { origin, target }, [origin, target]);
  if (position.pieceAt(target)) return fault("occupied", { cell: target }, [target]);
  const ways = variant.ways(origin, target);
  const friendOn = (way) => !variant.has("jump") && way.find((cell) => own.includes(cell));
  const clear = ways.filter((way) => !friendOn(way));
  if (!clear.length) return fault("path-blocked", { turn, cell: friendOn(ways[0]) }, [origin, friendOn(ways[0]), target]);
  const closing = position.threat(rivals, [target])?.piece;
  if (closing) return fault("in-rival-range", { target, rival: closing }, [target, closing]);
  if (clear.every((way) => position.threat(rivals, way))) {
    const { cell, piece } = position.threat(rivals, clear[0]);
    return fault("crosses-rival-range", { turn, cell, rival: piece }, [origin, cell, piece]);
  }
  const rival = position.threat([target], rivals)?.cell;
  if (rival) return fault("conflict:slide", { target, rival }, [target, rival]);
  const mayReturn = variant.has("back") || partsOf(previous[rivalOf(side)] ?? "").ring === target[0];
  return previous[side] === `${target}-${origin}` && !mayReturn ? fault("take-back", { side, origin, target }, [origin, target]) : null;
}

function rotationFault(position, turn, ring, amount) {
  const { variant, own, rivals, previous, toPlay: side } = position;
  if (!variant.allows(amount)) return variant.has("step") ? fault("bad-amount:step") : fault("bad-amount", { most: variant.sectors - 1 });
  if (!own.some((cell) => cell[0] === ring)) return fault("ring-not-held", { side, ring }, variant.ring(ring));
  const sharing = rivals.filter((cell) => cell[0] === ring);
  if (sharing.length) return fault("ring-shared", { ring, cell: sharing[0] }, sharing);
  if (partsOf(previous[side] ?? "").ring === ring) return fault("ring-again", { side, ring }, variant.ring(ring));
  const after = position.after(turn);
  const moved = own.map((cell) => (cell[0] === ring ? variant.turned(cell, amount) : cell));
  const clash = after.threat(moved, rivals) ?? after.threat(rivals, moved);
  return clash && fault("conflict:rotation", { turn, ...clash }, [clash.cell, clash.piece]);
}
