// Solving a puzzle. The page has its solutions and the reply to each first turn; the rules judge the last turn.
import { BoardView } from "./board-view.js";
import { Position, rivalOf } from "./rules.js";
import { TurnPicker } from "./turn-picker.js";

const REPLY_MS = 700;

const root = document.querySelector("[data-puzzle]");
const again = root.querySelector("[data-again]");
const following = root.querySelector("[data-following]");
const facts = JSON.parse(document.getElementById("puzzle-facts").textContent);
const start = Position.parse(facts.position);
const view = new BoardView(root.querySelector("[data-board]"));
const picker = new TurnPicker(root, view, play);
const tabStop = () => view.svg.querySelector('[tabindex="0"]');
// Where the solver is to play, and goes back to after a wrong turn.
let position = start;

function show(shown, { open = false, animate = false, verdict = "" }) {
  const lastTurn = shown.previous[rivalOf(shown.toPlay)];
  const ranges = open && !shown.placing ? [rivalOf(shown.toPlay)] : [];
  view.show(shown, { lastTurn, ranges, connections: shown.connected, animate });
  picker.offer(open ? shown : null);
  for (const notice of root.querySelectorAll("[data-verdict]")) notice.hidden = notice.dataset.verdict !== verdict;
  again.hidden = !["wrong", "refuted"].includes(verdict);
  following?.classList.toggle("primary", verdict === "solved");
  // A closed board cannot hold the focus, so each verdict says where it goes.
  if (verdict) (open ? tabStop() : verdict === "solved" ? following : again)?.focus({ preventScroll: true });
}

function play(turn, { previewed }) {
  const after = position.after(turn);
  const reply = position === start && facts.replies[turn];
  const ending = after.outcome ? "solved" : "wrong";
  show(after, { animate: !previewed && turn, verdict: reply ? "" : ending });
  if (reply) setTimeout(defend, REPLY_MS, after.after(reply), reply, facts.solutions.includes(turn));
}

function defend(after, reply, right) {
  if (right) position = after;
  for (const place of root.querySelectorAll("[data-verdict] .notation")) place.textContent = reply;
  show(after, { open: right, animate: reply, verdict: right ? "right" : "refuted" });
}

again.addEventListener("click", () => {
  show(position, { open: true, verdict: position === start ? "" : "right" });
  tabStop().focus({ preventScroll: true });
});
show(start, { open: true });
