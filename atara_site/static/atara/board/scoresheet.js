// A record while it is typed or tapped in. Each edit gives a new text, and changes as little of the old as it can.
import { readGames } from "./reader.js";

/** Of several games in the text, the one in hand is the first with a fault, else the last. */
export class Scoresheet {
  constructor(text, variant) {
    this.text = text;
    this.games = readGames(text, variant);
    this.game = this.games[this.games.length - 1];
    this.open = this.game.result === "*";
    this.finished = this.games.every((game) => !game.fault && game.result !== "*");
  }

  withTurn(turn) {
    const { closing, end, turns, numbers } = this.game;
    const point = closing?.start ?? end;
    const [before, after] = [this.text.slice(0, point).trimEnd(), this.text.slice(point).trimStart()];
    const needsNumber = turns.length % 2 === 0 && !numbers.some((number) => number.ply === turns.length);
    const gap = before && (before.endsWith("]") ? "\n\n" : " ");
    return before + gap + (needsNumber ? `${turns.length / 2 + 1}. ` : "") + turn + (after && ` ${after}`);
  }

  /** With a result that was reached off the board. */
  ended(result) {
    return `${this.without(this.resultTokens()).trimEnd()} ${result}`;
  }

  /** With the finished game closed by its result, and an empty one below on the same board. */
  withNextGame(number) {
    const { closing, result, tags, position } = this.game;
    const board = tags.has("variant") || tags.has("position") ? `\n[Variant "${position.variant.name}"]` : "";
    return `${this.text.trimEnd()}${closing ? "" : ` ${result}`}\n\n[Game "${number}"]${board}`;
  }

  /** Without its last step: a result reached off the board, else the last turn, else an empty game. Null if there is none. */
  undone() {
    const { written, numbers, fault, result, onBoard, start, end } = this.game;
    if (!fault && result !== "*" && !onBoard) return this.without(this.resultTokens()).trimEnd();
    if (fault && fault.ply !== written.length) return null;
    if (!written.length) return this.games.length > 1 ? this.text.slice(0, start).trimEnd() : null;
    const last = written[written.length - 1];
    const number = numbers.find((each) => each.ply === written.length - 1 && !(each.ply === 0 && each.opensForGreen));
    const cut = number && !this.text.slice(number.end, last.start).trim() ? number.start : last.start;
    return this.without([...(this.open ? [] : this.tagsNamed("result", "termination")), { start: cut, end }]).trimEnd();
  }

  /** With the same turns, opened by this side. */
  startedBy(side) {
    const { header, start, numbers } = this.game;
    const text = this.without([...this.tagsNamed("first"), ...numbers.filter((number) => number.ply === 0 && number.opensForGreen)]);
    const above = text.slice(0, header) + (header > start ? "\n" : "");
    return (above + (side === "green" ? '[First "Green"]\n' : "") + text.slice(header).trimStart()).trimStart();
  }

  tagsNamed(...names) {
    return this.game.tagTokens.filter((tag) => names.includes(tag.name));
  }

  resultTokens() {
    return [...this.tagsNamed("result", "termination"), ...(this.game.closing ? [this.game.closing] : [])];
  }

  /** A tag goes with the line break after it, so as to leave no empty line. */
  without(tokens) {
    const lastFirst = [...tokens].sort((one, other) => other.start - one.start);
    return lastFirst.reduce((text, { kind, start, end }) => text.slice(0, start) + text.slice(end + (kind === "tag" && text[end] === "\n")), this.text);
  }
}
