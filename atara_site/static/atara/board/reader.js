// Reads and replays a record's text as `games/notation` does, as far as a board needs: the position, and the ending or
// the turn at fault. Of any other fault it knows only that there is one.
import { CENTRE, Position, Variant, canonical } from "./rules.js";

const re = String.raw;
const INVISIBLE = re`\u200b-\u200f\u2060\ufeff\xad`;
const SPACE = re`[\s${INVISIBLE}]`;
const GAP = re`\s${INVISIBLE},;\x1a`;
const BLANK = re`[ \t\xa0\u2000-\u200a\u202f\u3000${INVISIBLE}]`;
const END = re`(?![^${GAP}\[{])`;
const DASH = "[-‐‑‒–—−]";
const SIGN = `(?:${DASH}{1,2}>?|[>→])`;
const RING = "[a-np-zA-NP-Z]";
const CELL = re`(?:${RING}[${INVISIBLE}]*\d{1,9}|[oO])`;
const TURN = re`(?:${CELL}|0)${SPACE}*${SIGN}${SPACE}*(?:${CELL}|0)|${RING}${SPACE}*(?:\+|${DASH})${SPACE}*\d{1,9}|${CELL}${CELL}|${CELL}(?!${SPACE}*${SIGN})`;
const DOTS = re`[.)]?${BLANK}*(?:(?: ?\.){3,9}|…)`;
const VERSUS = `${BLANK}*(?:${DASH}|:)${BLANK}*`;
const HALF = "(?:½|1[/⁄]2|0[.,]5)";
const RESULT = re`1${VERSUS}0|0${VERSUS}1|${HALF}(?:${VERSUS}${HALF})?|\*`;
const QUOTE = "[\"“”„«»'‘’]";
const LETTER = re`\w\u00c0-\u1fff\u3040-\ud7ff`;
const WORD = re`[^${GAP}\[{]`;
const INSIDE = re`[^(){}\[]|\{[^{}]*\}`;
const NESTED = [2, 3, 4].reduce((inner) => re`${INSIDE}|\((?:${inner})*\)`, INSIDE);
const NUMBER = re`\d{1,4}(?:${DOTS}|${BLANK}*(?:\.-|\.?\)|\.))|^[1-9]\d{0,3}(?=[${GAP}]+[a-hoA-HO])`;

const TOKENS = Object.entries({
  tag: re`\[${SPACE}*([${LETTER}][${LETTER} -]*)[:=]?${SPACE}*(?:"((?:[^"\\\r\n]|\\[^\r\n])*)"|${QUOTE}([^\[\]\r\n]*)${QUOTE})${SPACE}*\]`,
  turn: `(${TURN})(?:[!?#]*(?:${BLANK}+[!#]+)?${END}|[!?#]*[#!](?=${RESULT}))`,
  result: re`(${RESULT})\.?${END}`,
  number: NUMBER,
  comment: re`\{[^{}]*\}`,
  variation: re`\((?=[${GAP}]*(?:\{[^{}]*\}[${GAP}]*)?(?:(?:${NUMBER})[${GAP}]*)?(?:${TURN}))(?:${NESTED})*\)`,
  brokenTag: re`\[[^\[\]\r\n]*\]?`,
  unreadable: `[^]${WORD}*(?:${BLANK}+${SIGN}${BLANK}*${WORD}*)*`,
}).map(([kind, pattern]) => [kind, new RegExp(pattern, "my")]);
const [GAPS, SPACES, WHOLE_RESULT] = [new RegExp(`[${GAP}]*`, "y"), new RegExp(SPACE, "g"), new RegExp(`^(?:${RESULT})$`)];
const GREEN_OPENS = new RegExp(re`^\d+${DOTS}`);
const LIKE_A_RECORD = /^(?:[[{]|\d{1,3} ?[.)…](?![\dºª])|(?:1 ?)?[a-hA-H]\W?\d)/;

const SPELLINGS = {
  red: "rojo rojas rojos roja", green: "verde verdes", result: "resultado", game: "juego", variant: "variante",
  first: "primero empieza", termination: "terminacion finalizacion", position: "posicion",
  resignation: "abandono rendicion", time: "tiempo", adjudication: "adjudicacion", connection: "conexion", blockade: "bloqueo",
};
const IN_ENGLISH = new Map(Object.entries(SPELLINGS).flatMap(([word, others]) => others.split(" ").map((other) => [other, word])));
const RULING_TAGS = ["result", "variant", "first", "termination", "position"];
export const WINS = { red: "1-0", green: "0-1" };

function inEnglish(text) {
  const word = text.trim().normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  return IN_ENGLISH.get(word) ?? word;
}

function readTurn(text) {
  const plain = text.replace(SPACES, "").toLowerCase();
  if (/^[a-np-z]\D/.test(plain)) return plain[0] + (plain[1] === "+" || !Number(plain.slice(2)) ? "+" : "-") + Number(plain.slice(2));
  return plain.match(/[a-np-z]\d+|[o0]/g).map((cell) => (cell.length > 1 ? cell[0] + Number(cell.slice(1)) : CENTRE)).join("-");
}

function readResult(text) {
  return WHOLE_RESULT.test(text) ? ({ 10: "1-0", "01": "0-1", "**": "*" }[text[0] + text.slice(-1)] ?? "1/2-1/2") : null;
}

/** The first token from an offset on. `breaks` counts the line breaks before it. */
function tokenAt(text, offset) {
  GAPS.lastIndex = offset;
  const gap = GAPS.exec(text)[0];
  const [start, breaks] = [offset + gap.length, gap.split("\n").length - 1];
  for (const [kind, pattern] of TOKENS) {
    pattern.lastIndex = start;
    const found = pattern.exec(text);
    if (found) return { kind, start, breaks, found, end: pattern.lastIndex };
  }
  return { kind: "end", start, breaks, end: start };
}

/** Where a line ends, if it is a title: it neither begins like a record nor can be read as part of one. */
function endOfTitle(text, start) {
  if (LIKE_A_RECORD.test(text.slice(start, start + 8))) return null;
  for (let token = tokenAt(text, start), count = 0; count < 8 && !token.breaks; token = tokenAt(text, token.end), count++) {
    if (token.kind === "unreadable") return start + text.slice(start).search(/\n|$/);
  }
  return null;
}

function readTag({ found: [, written, exact, loose] }) {
  const [name, value] = [inEnglish(written), (exact?.replace(/\\(["\\])/g, "$1") ?? loose).trim()];
  if (!RULING_TAGS.includes(name)) return { name, value };
  if (["", "?", "-"].includes(value)) return { name, value: null };
  return { name, value: (name === "result" && readResult(value)) || (name === "variant" && Variant.parse(value)?.name) || inEnglish(value) };
}

function readGame(text, start) {
  const game = { start, end: endOfTitle(text, start) ?? start, tags: new Map(), tagTokens: [], written: [], numbers: [] };
  let token = tokenAt(text, game.end);
  const take = () => ([game.end, token] = [token.end, tokenAt(text, token.end)]);
  const titlesNextGame = () => {
    const end = token.kind === "unreadable" && game.written.length && token.breaks > 1 && endOfTitle(text, token.start);
    return end && text[tokenAt(text, end).start] === "[";
  };
  game.header = game.end;
  for (; ["tag", "brokenTag", "comment"].includes(token.kind); take()) {
    game.unclear ||= token.kind === "brokenTag";
    if (token.kind !== "tag") continue;
    const { name, value } = readTag(token);
    if (value !== null && game.tags.has(name)) {
      if (token.breaks > 1) return game;
      game.unclear ||= name in SPELLINGS && value !== game.tags.get(name);
    } else if (value !== null) game.tags.set(name, value);
    game.tagTokens.push({ ...token, name });
  }
  for (; ["turn", "unreadable", "number", "comment", "variation"].includes(token.kind) && !titlesNextGame(); take()) {
    if (token.kind === "number") game.numbers.push({ ...token, ply: game.written.length, opensForGreen: GREEN_OPENS.test(token.found[0]) });
    else if (["turn", "unreadable"].includes(token.kind)) game.written.push(token);
  }
  if (token.kind === "result") {
    game.closing = { ...token, result: readResult(token.found[1]) };
    for (take(); token.kind === "comment" && (!token.breaks || onlyCommentsFrom(text, token)); ) take();
  }
  return game;
}

function onlyCommentsFrom(text, token) {
  while (token.kind === "comment") token = tokenAt(text, token.end);
  return token.kind === "end";
}

function startOf({ tags, numbers }, variant) {
  const greenOpens = numbers[0]?.ply === 0 && numbers[0].opensForGreen;
  const [board, first] = [tags.has("variant") ? Variant.parse(tags.get("variant")) : variant, tags.get("first") ?? (greenOpens ? "green" : "red")];
  if (!board || !["red", "green"].includes(first)) return null;
  const start = tags.has("position") ? Position.parse(tags.get("position")) : Position.start(board, first);
  return (greenOpens && start?.toPlay === "red") || (tags.has("variant") && start?.variant !== board) ? null : start;
}

/** The result and how it came about, or null if what is written contradicts itself or the board. */
function endingOf({ tags, closing }, outcome) {
  const stated = [tags.get("result"), closing?.result].filter(Boolean);
  const result = outcome ? WINS[outcome.winner] : (stated[0] ?? "*");
  if (!readResult(result) || stated.some((each) => each !== result && !(outcome && each === "*"))) return null;
  const winner = Object.keys(WINS).find((side) => WINS[side] === result);
  const said = ["time", "adjudication", "connection", "blockade"].find((word) => word === tags.get("termination"));
  return { result, winner, termination: outcome?.termination ?? said ?? "resignation", onBoard: Boolean(outcome) };
}

const lastLine = [];

/** A tap adds one turn to the game last replayed, so the steps that they share are not judged again. */
function step(ply, position, written) {
  const known = lastLine[ply];
  if (known?.written === written && (ply ? known.before === position : String(known.before) === String(position))) return known;
  const turn = readTurn(written);
  const fault = position.fault(turn);
  lastLine[ply] = { before: position, written, fault, turn: canonical(position.variant, turn), after: fault ? null : position.after(turn) };
  return lastLine[ply];
}

function replay(game, variant) {
  const start = startOf(game, variant);
  const played = { ...game, first: start?.toPlay, position: start ?? Position.start(variant), turns: [], fault: null };
  const unclear = () => ({ ...played, fault: { reason: "unclear", cells: [] } });
  if (!start || game.unclear || !(game.tags.size || game.written.length || game.numbers.length || game.start === game.end)) return unclear();
  for (const { kind, found } of game.written) {
    const unreadable = { code: "unreadable", reason: "unreadable", values: { text: found[0].slice(0, 60) }, cells: [] };
    const { fault, turn, after } = kind === "turn" ? step(played.turns.length, played.position, found[1]) : { fault: unreadable };
    if (fault) return { ...played, fault: { ...fault, ply: played.turns.length + 1 } };
    played.turns.push(turn);
    played.position = after;
  }
  const ending = endingOf(game, played.position.outcome);
  return ending ? { ...played, ...ending } : unclear();
}

let remembered = new Map();

/** The games of a text, replayed, as far as the first with a fault. An empty text is one empty game. */
export function readGames(text, variant) {
  const [games, earlier] = [[], remembered];
  remembered = new Map();
  for (let start = tokenAt(text, 0).start; !games.length || (start < text.length && !games[games.length - 1].fault); ) {
    const game = readGame(text, start);
    // A tap changes one game, so the others of a long match are not replayed again.
    const key = `${variant.name} ${start} ${text.slice(start, game.end)}`;
    games.push(earlier.get(key) ?? replay(game, variant));
    remembered.set(key, games[games.length - 1]);
    start = tokenAt(text, game.end).start;
  }
  return games;
}
