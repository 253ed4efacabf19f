// Choosing one turn on a drawn board. It knows no rules: `choices` from the server lists what is legal and why not.
import { degrees, ringParts } from "./motion.js";

export class TurnPicker {
  piece = null;
  ring = null;
  amount = 0;

  constructor(editor, choices, play) {
    this.find = (selector) => editor.querySelector(selector);
    this.choices = choices;
    this.play = play;
    this.board = this.find(".board");
    this.sectors = Number(this.board.dataset.sectors);
    this.hint = this.find("[data-hint]");
    this.ringButtons = editor.querySelectorAll("[data-choose-ring]");
    this.show();
  }

  tap(cell) {
    const { placing, pieces, legal, refused, closed } = this.choices;
    if (cell[0] === this.ring) return this.carryTo(cell);
    if (!placing && pieces.includes(cell)) return this.choose({ piece: cell === this.piece ? null : cell });
    if (this.ring) return this.choose({});
    const turn = this.piece ? `${this.piece}-${cell}` : cell;
    if (legal.includes(turn)) return this.play(turn);
    const reason = refused[turn] ?? closed[cell] ?? (this.piece && this.hint.dataset.far);
    return this.show(reason);
  }

  chooseRing(ring) {
    if (this.amounts(ring).length) return this.choose({ ring: ring === this.ring ? null : ring });
    this.choose({});
    return this.show(this.choices.refused[`${ring}+1`]);
  }

  nudge(sectors) {
    this.amount += sectors;
    this.show();
  }

  turnRing() {
    if (this.choices.legal.includes(this.rotation)) this.play(this.rotation, { previewed: true });
  }

  choose({ piece = null, ring = null }) {
    Object.assign(this, { piece, ring, amount: 0 });
    this.show();
  }

  /** Turns the chosen ring so that the nearest piece on it lands on this cell. */
  carryTo(cell) {
    const carried = this.choices.pieces.filter((piece) => piece[0] === this.ring);
    const ways = carried.map((piece) => this.shorterWay(cell.slice(1) - piece.slice(1) - this.amount));
    this.nudge(ways.sort((a, b) => Math.abs(a) - Math.abs(b))[0]);
  }

  shorterWay(amount) {
    const clockwise = ((amount % this.sectors) + this.sectors) % this.sectors;
    return clockwise > this.sectors / 2 ? clockwise - this.sectors : clockwise;
  }

  amounts(ring) {
    return this.choices.legal.filter((turn) => turn[0] === ring && "+-".includes(turn[1]));
  }

  get rotation() {
    const amount = this.shorterWay(this.amount);
    return this.ring && amount ? `${this.ring}${amount > 0 ? "+" : ""}${amount}` : "";
  }

  get targets() {
    const { placing, legal } = this.choices;
    if (placing) return legal;
    return legal.filter((turn) => turn.startsWith(`${this.piece}-`)).map((turn) => turn.split("-")[1]);
  }

  show(reason = this.choices.refused[this.rotation]) {
    const { targets } = this;
    for (const cell of this.board.querySelectorAll("[data-cell]")) {
      const name = cell.dataset.cell;
      cell.classList.toggle("target", targets.includes(name));
      cell.classList.toggle("chosen", name === this.piece || name[0] === this.ring);
    }
    this.showTargets(this.piece ? targets : []);
    if (!this.choices.placing) this.showRing();
    const slide = targets.length ? "slide" : "stuck";
    const step = this.choices.placing ? "place" : this.ring ? "turn" : this.piece ? slide : "choose";
    this.hint.textContent = reason || this.hint.dataset[step];
    this.hint.classList.toggle("refusal", Boolean(reason));
  }

  /** The same cells again as buttons, which are larger than any cell of a crowded board. */
  showTargets(targets) {
    const list = this.find("[data-targets]");
    list.hidden = !targets.length;
    list.replaceChildren(...targets.map((cell) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "button", textContent: cell });
      button.dataset.target = cell;
      return button;
    }));
  }

  showRing() {
    for (const button of this.ringButtons) {
      const ring = button.dataset.chooseRing;
      button.setAttribute("aria-pressed", ring === this.ring);
      button.classList.toggle("unavailable", !this.amounts(ring).length);
      for (const part of ringParts(this.board, ring)) {
        part.style.rotate = degrees(this.board, ring === this.ring ? this.amount : 0);
      }
    }
    this.board.classList.toggle("previewing", Boolean(this.ring));
    this.find("[data-dial]").hidden = !this.ring;
    this.find("[data-turn-ring]").disabled = !this.choices.legal.includes(this.rotation);
    this.find("[data-turn-ring] span").textContent = this.rotation;
  }
}
