// Keeps the board in step with the record's text. A tap only writes text; the server then draws what the text says.
import { cellOn, pressOnCell, setTabStop } from "./board-keys.js";
import { animateTurn } from "./motion.js";
import { TurnPicker } from "./turn-picker.js";

const TYPING_MS = 350;
const PATIENCE_MS = 8000;
const RETRY_MS = 5000;

const editor = document.querySelector("[data-editor]");
const record = (editor.closest("form") ?? document).querySelector('textarea[name="record"]');
const find = (selector) => editor.querySelector(selector);

let shown = { question: null, turns: [] };
let picker = null;
let timer = null;
let previewed = false;
// Taps made while the board waits for its next position, to be taken in order when it comes.
let waiting = [];

function question() {
  const { variant, red, green } = editor.dataset;
  return new URLSearchParams({ record: record.value, variant, red, green }).toString();
}

const inStep = () => shown.question === question();

async function ask(body) {
  const response = await fetch(editor.dataset.editor, {
    method: "POST",
    body: new URLSearchParams(body),
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
  if (!response.ok && response.status !== 400) throw new Error(`The board was answered with ${response.status}.`);
  return response.json();
}

async function refresh() {
  clearTimeout(timer);
  const asked = question();
  const answer = inStep() ? shown : await ask(asked).catch(() => null);
  if (asked !== question()) return;
  find("[data-unreachable]").hidden = Boolean(answer);
  editor.classList.toggle("behind", !answer?.html);
  if (!answer) {
    waiting = [];
    refreshIn(RETRY_MS);
  } else if (!answer.html) {
    waiting = [];
    find("[data-hint]").textContent = answer.message;
  } else if (!inStep()) {
    draw({ ...answer, question: asked });
  } else {
    picker?.show();
  }
  editor.setAttribute("aria-busy", "false");
  while (waiting.length && inStep()) waiting.shift()();
}

function refreshIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(refresh, delay);
}

function draw(answer) {
  const [before, earlier, focused] = [find(".board"), shown.turns, document.activeElement];
  const hadFocus = find("[data-state]").contains(focused);
  shown = answer;
  find("[data-state]").innerHTML = answer.html;
  find("[data-hint]").textContent = "";
  find("[data-announcement]").textContent = `${find("[data-status]").textContent}. ${find("[data-fault]")?.textContent ?? ""}`;
  picker = answer.next && new TurnPicker(editor, answer.next, play);

  const board = find(".board");
  const gained = answer.turns.length - earlier.length;
  if (gained === 1 && !previewed) animateTurn(board, before, answer.turns.at(-1));
  if (gained === -1) animateTurn(board, before, earlier.at(-1), true);
  previewed = false;

  const cell = cellOn(board, focused.dataset.cell ?? answer.next?.pieces[0] ?? "a1");
  setTabStop(board, cell);
  if (hadFocus) {
    const same = focused.id && find(`#${focused.id}:enabled`);
    (same || cell || find("#editor-undo")).focus({ preventScroll: true });
  }
}

function write(text) {
  record.value = text;
  record.scrollTop = record.scrollHeight;
  record.dispatchEvent(new Event("input", { bubbles: true }));
  refresh();
}

function play(turn, options = {}) {
  previewed = Boolean(options.previewed);
  write(shown.next.before + turn + shown.next.after);
}

function whenInStep(action) {
  if (inStep()) action();
  else if (!editor.classList.contains("behind")) waiting.push(action);
}

const tap = (cell) => whenInStep(() => picker?.tap(cell));

function edit(button) {
  // By the time a waiting tap is taken, the button has been drawn again with another text.
  const current = button.isConnected ? button : button.id && find(`#${button.id}:enabled`);
  if (current) write(current.value);
}

editor.addEventListener("click", (event) => {
  const control = event.target.closest("[data-cell], [data-state] button, [data-retry]");
  if (!control) return;
  event.preventDefault();
  const { cell, target, chooseRing, nudge } = control.dataset;
  if (cell || target) tap(cell ?? target);
  else if (chooseRing) whenInStep(() => picker?.chooseRing(chooseRing));
  else if (nudge) whenInStep(() => picker?.nudge(Number(nudge)));
  else if (control.matches("[data-turn-ring]")) whenInStep(() => picker?.turnRing());
  else if (control.matches("[data-edit]")) whenInStep(() => edit(control));
  else refresh();
});

editor.addEventListener("keydown", (event) => {
  if (event.key === "Escape") picker?.choose({});
  else if (event.target.matches("[data-cell]")) pressOnCell(event, event.target, tap);
});

record.addEventListener("input", () => {
  editor.setAttribute("aria-busy", "true");
  refreshIn(TYPING_MS);
});
window.addEventListener("online", refresh);
editor.setAttribute("aria-busy", "true");
refresh();
